"""How a part of the product joins the window: its tab, actions, queues and panels, declared as data."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

if TYPE_CHECKING:
    import numpy as np

    from colloc_gui.ui.actions import Action
    from colloc_gui.ui.view import View
    from colloc_gui.ui.workspace import Workspace

# Each module defines FEATURE and imports its views only when they are built, which keeps the start quick.
FEATURE_MODULES = (
    "colloc_gui.ui.corpus.feature",
    "colloc_gui.ui.candidates.feature",
    "colloc_gui.ui.annotate.feature",
    "colloc_gui.ui.team.feature",
)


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


@cache
def features() -> tuple[Feature, ...]:
    return tuple(import_module(name).FEATURE for name in FEATURE_MODULES)


def all_tabs() -> list[Tab]:
    return sorted((tab for feature in features() for tab in feature.tabs), key=lambda tab: tab.position)
