from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from colloc_gui.ui.actions import Action
from colloc_gui.ui.dialogs import choose_files, choose_folder
from colloc_gui.ui.features import Feature, Tab, later

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace


def add_to_corpus(workspace: Workspace, paths: list[Path]) -> None:
    workspace.extract(list(dict.fromkeys([*workspace.paths, *paths])))


def _add_files(workspace: Workspace) -> None:
    choose_files(workspace.window, "Add files to the corpus", "", lambda paths: add_to_corpus(workspace, paths))


def _add_folder(workspace: Workspace) -> None:
    choose_folder(workspace.window, "Add a folder to the corpus", lambda folder: add_to_corpus(workspace, [folder]))


FEATURE = Feature(
    tabs=(Tab("corpus", "Corpus", "mdi6.bookshelf", later("corpus.view", "CorpusView"), 10),),
    actions=(
        Action(
            "add_files", "Add &files…", _add_files, "Corpus", icon="mdi6.file-plus-outline", group=10, needs="project"
        ),
        Action(
            "add_folder",
            "Add a f&older…",
            _add_folder,
            "Corpus",
            icon="mdi6.folder-plus-outline",
            group=10,
            needs="project",
        ),
        Action(
            "extract",
            "&Extract again",
            lambda workspace: workspace.extract(),
            "Corpus",
            ("Ctrl+R",),
            "mdi6.refresh",
            20,
            "project",
        ),
    ),
)
