"""From paths to an open project, with a way forward for each thing that can be wrong with them."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from colloc_gui.common.errors import CollocError, InputError
from colloc_gui.pipeline.settings import Settings
from colloc_gui.ui.corpus.feature import add_to_corpus
from colloc_gui.ui.dialogs import ask
from colloc_gui.ui.errors import EXPECTED, explain, report_error
from colloc_gui.ui.shell import recent

if TYPE_CHECKING:
    from colloc_gui.ui.shell.main_window import MainWindow

LABEL_TABLES = (".tsv", ".csv", ".xlsx", ".xls", ".ods")


def _is_project(path: Path) -> bool:
    from colloc_gui.common.tables import is_project

    return path.suffix.lower() == ".colloc" or is_project(path)


def open_paths(window: MainWindow, paths: list[Path]) -> None:
    try:
        if missing := [path for path in paths if not path.exists()]:
            raise InputError(missing[0], "there is no such file or folder")
        if not any(map(_is_project, paths)):
            _open_corpus(window, paths)
        elif len(paths) == 1:
            _open_project(window, paths[0])
        else:
            raise CollocError("Open one project at a time, without other files.")
    except EXPECTED as error:
        report_error(window, error)


def open_dropped(window: MainWindow, paths: list[Path]) -> None:
    workspace = window.workspace
    if workspace is None or not workspace.table.height:
        window.open_paths(paths)
        return
    from colloc_gui.ui.team.merging import merge

    choices: dict[str, Callable[[], Any]] = {"Open as another project": lambda: window.open_paths(paths)}
    projects = [path for path in paths if _is_project(path)]
    if all(path in projects or path.suffix.lower() in LABEL_TABLES for path in paths):
        choices["Take in the labels"] = lambda: merge(workspace, paths)
    if workspace.corpus and not projects:
        choices["Add to this corpus"] = lambda: add_to_corpus(workspace, paths)
    title = f"What should be done with {paths[0].name if len(paths) == 1 else 'these files'}?"
    ask(window, title, "Whichever you choose, your labels are kept.", {**choices, "Cancel": None})


def new_project(window: MainWindow, paths: list[Path]) -> None:
    from colloc_gui.project.project import Project

    try:
        window.show_project(Project.create(None, paths, Settings(min_freq=None)))
    except EXPECTED as error:
        report_error(window, error)


def _open_corpus(window: MainWindow, paths: list[Path]) -> None:
    """Opening a corpus again must not hide the labels already given to it."""
    earlier = recent.project_for(paths)
    if earlier is None or not _open_project(window, earlier):
        new_project(window, paths)
    elif (workspace := window.workspace) and workspace.project.holds_work and not workspace.is_sample:
        text = "This is your earlier project for this corpus, with its labels and entries."
        workspace.notify("earlier", text, {"Start a new project instead": lambda: new_project(window, paths)})


def _open_project(window: MainWindow, path: Path) -> bool:
    from colloc_gui.project.project import Project
    from colloc_gui.project.storage import DamagedProject, NewerProject

    if window.workspace and window.workspace.project.path.resolve() == path.resolve():
        return True
    try:
        project = Project.open(path)
    except NewerProject as error:
        ask(
            window,
            "This project needs a newer Colloc",
            f"{explain(error)}\n\nThe file was not changed.",
            {"Close": None},
        )
    except DamagedProject as error:
        text = f"{explain(error)}\n\nA new project can be made from what is readable and from its backups."
        ask(window, "This project is damaged", text, {"Recover": lambda: _recover(window, path), "Cancel": None})
    else:
        window.show_project(project)
        return True
    return False


def _recover(window: MainWindow, damaged: Path) -> None:
    from colloc_gui.project.backups import recover

    try:
        recovered = recover(damaged)
    except EXPECTED as error:
        report_error(window, error)
    else:
        window.open_paths([recovered])
        window.tell("Recovered as a new project. The damaged file was left as it is.")
