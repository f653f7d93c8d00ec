"""The projects that were open lately, and every untitled one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from colloc_gui.ui.preferences import preference, set_preference
from colloc_gui.ui.widgets.text import literal

if TYPE_CHECKING:
    from colloc_gui.project.project import Project
    from colloc_gui.ui.shell.main_window import MainWindow

MOST_REMEMBERED, MOST_IN_MENU = 30, 10


@dataclass(frozen=True)
class Recent:
    path: Path
    name: str
    untitled: bool = True
    corpus: tuple[Path, ...] = ()


def _stored() -> list[dict]:
    return [
        entry
        for entry in preference("recent", [])
        if isinstance(entry, dict) and isinstance(entry.get("path"), str) and isinstance(entry.get("corpus"), list)
    ]


def remember(project: Project) -> None:
    corpus = [str(path) for path in project.corpus_paths]
    entry = {"path": str(project.path), "name": project.name, "untitled": project.untitled, "corpus": corpus}
    others = [other for other in _stored() if other["path"] != entry["path"]]
    set_preference("recent", [entry, *others][:MOST_REMEMBERED])


def recent_projects() -> list[Recent]:
    """Newest first. Untitled projects are listed even if the settings file has forgotten them."""
    from colloc_gui.project.project import untitled_projects

    known = {
        Path(entry["path"]): Recent(
            Path(entry["path"]),
            str(entry.get("name")),
            bool(entry.get("untitled")),
            tuple(Path(str(path)) for path in entry["corpus"]),
        )
        for entry in _stored()
    }
    forgotten = [Recent(path, path.stem) for path in untitled_projects() if path not in known]
    return [recent for recent in [*known.values(), *forgotten] if recent.path.is_file()]


def project_for(corpus: Sequence[Path]) -> Path | None:
    """The latest project made from exactly these files."""
    wanted = {path.resolve() for path in corpus}  # A project holds its paths with links resolved.
    return next((recent.path for recent in recent_projects() if set(recent.corpus) == wanted), None)


def add_menu(window: MainWindow) -> None:
    file_menu = window.commands.menus["File"]
    menu = QMenu("Open &recent", file_menu)

    def fill() -> None:
        menu.clear()
        for recent in recent_projects()[:MOST_IN_MENU]:
            place = "untitled" if recent.untitled else recent.path.parent
            menu.addAction(literal(f"{recent.name} ({place})"), partial(window.open_paths, [recent.path]))
        if menu.isEmpty():
            menu.addAction("No projects yet").setEnabled(False)

    menu.aboutToShow.connect(fill)
    file_menu.insertMenu(window.commands.qt["open_sample"], menu)
