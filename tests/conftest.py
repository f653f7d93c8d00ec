import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """One cache for the whole run, so that a corpus is indexed once."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COLLOC_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("COLLOC_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def shared():
    """The folder of real corpora and expected values."""
    folder = Path(os.environ.get("COLLOC_DATA", Path(__file__).parents[2] / "shared"))
    if not (folder / "golden").is_dir():
        pytest.skip("needs the real data: set COLLOC_DATA to its folder")
    return folder


@pytest.fixture(scope="session")
def noun_tagger(tmp_path_factory):
    """A real spaCy pipeline in a folder, which calls every word a noun."""
    import spacy

    pipeline = spacy.blank("en")
    pipeline.add_pipe("attribute_ruler").add([[{}]], {"POS": "NOUN"})
    pipeline.to_disk(folder := tmp_path_factory.mktemp("model"))
    return str(folder)
