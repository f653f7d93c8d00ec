"""How a part of the product joins the window: its tab, actions, queues and panels, declared as data."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QWidget

from colloc_gui import ui

if TYPE_CHECKING:
    import numpy as np

    from colloc_gui.ui.actions import Action
    from colloc_gui.ui.view import View
    from colloc_gui.ui.workspace import Workspace


@dataclass(frozen=True)
class Tab:
    id: str
    title: str
    icon: str
    build: Callable[[Workspace], View]
    position: int


@dataclass(frozen=True)
class Queue:
    """An order in which to annotate. A live one is asked for its rows again at each step."""

    id: str
    title: str
    explanation: str
    rows: Callable[[Workspace], np.ndarray]
    live: bool = False
    blind: bool = False


class CandidateDetail(QWidget):
    """A panel about the selected candidate."""

    def show_row(self, row: int) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Detail:
    """One that shows scores is hidden in blind mode."""

    title: str
    build: Callable[[Workspace], CandidateDetail]
    scores: bool = True


@dataclass(frozen=True)
class Feature:
    tabs: tuple[Tab, ...] = ()
    actions: tuple[Action, ...] = ()
    queues: tuple[Queue, ...] = ()
    details: tuple[Detail, ...] = ()
    filters: tuple[Callable[[Workspace], QWidget], ...] = ()
    corpus_panels: tuple[Callable[[Workspace], QWidget], ...] = ()
    # Called once for each project, after its first table shows.
    attach: Callable[[Workspace], None] | None = None
    # Called when an extraction has failed, and the window has said so.
    on_failure: Callable[[Workspace, Exception], None] | None = None


def later(module: str, name: str) -> Callable[[Any], Any]:
    """A function or class of a module under `ui`, imported when it is first called."""
    return lambda subject: getattr(import_module(f"{__package__}.{module}"), name)(subject)


@cache
def features() -> tuple[Feature, ...]:
    """The FEATURE in feature.py of each folder under `ui`. It imports its views late, which keeps the start quick."""
    folders = (entry.name for entry in iter_modules(ui.__path__, f"{ui.__name__}.") if entry.ispkg)
    modules = (f"{folder}.feature" for folder in folders)
    return tuple(import_module(module).FEATURE for module in modules if find_spec(module))


def all_tabs() -> list[Tab]:
    return sorted((tab for feature in features() for tab in feature.tabs), key=lambda tab: tab.position)
