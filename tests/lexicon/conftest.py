import pytest

from colloc_gui.common.folders import RESOURCES
from colloc_gui.pipeline.settings import Settings
from tests.lexicon.sketching import sketcher_of


@pytest.fixture(scope="session")
def sample():
    return sketcher_of(RESOURCES / "sample" / "sample.conllu.xz", Settings(min_freq=None))
