import pytest

from colloc_gui.common.progress import Progress
from colloc_gui.lexicon.index import build_index


@pytest.fixture
def open_sketch(settle):
    def open_(workspace, word):
        """The index is put in the cache first, which spares each test a process."""
        build_index(workspace.extraction.folder, None, Progress())
        workspace.show_sketch(word)
        settle()
        return workspace.page.view("sketch")

    return open_


@pytest.fixture
def view(workspace, open_sketch):
    return open_sketch(workspace, "decision")
