import pytest

from colloc_gui.common.progress import Progress
from colloc_gui.compositionality.items import typed_items
from colloc_gui.compositionality.options import Options
from colloc_gui.compositionality.scoring import Request
from colloc_gui.corpus.indexing import open_corpus
from colloc_gui.corpus.options import ReadOptions
from tests.compositionality.planted import write_planted


@pytest.fixture(scope="session")
def planted(tmp_path_factory):
    return write_planted(tmp_path_factory.mktemp("planted") / "planted.conllu")


@pytest.fixture
def request_for():
    def make(path, expressions, base="lemma", **options):
        entries = [(each, "") if isinstance(each, str) else each for each in expressions]
        return Request(open_corpus([path], ReadOptions(), Progress()), typed_items(entries), Options(base, **options))

    return make
