"""A lexicographer's decisions in the open project, for every view that shows or changes them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from PySide6.QtCore import QObject, Signal

from colloc_gui.lexicon.collocation import Collocation
from colloc_gui.lexicon.entries import Example, Notebook
from colloc_gui.lexicon.headwords import Headword

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace


class Decisions(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.notebook = Notebook(workspace.project)
        workspace.labels_changed.connect(self._follow_merges)

    def write(self, change: Callable[[], Any]) -> None:
        if not self._workspace.saver.write(change, lambda _: self.changed.emit()):
            self.changed.emit()  # A control that was clicked must go back to what is stored.

    def keep(self, headword: Headword, collocation: Collocation, kept: bool) -> None:
        self.write(lambda: self.notebook.keep(headword, collocation, kept, self._workspace.language))

    def toggle(self, headword: Headword, collocation: Collocation) -> None:
        self.keep(headword, collocation, not self.notebook.is_kept(headword, collocation))

    def tick(self, headword: Headword, collocation: Collocation, example: Example, ticked: bool) -> None:
        """An example needs its collocation, so ticking keeps that too."""

        def change() -> None:
            self.notebook.tick(collocation, example, ticked)
            if ticked and not self.notebook.is_kept(headword, collocation):
                self.notebook.keep(headword, collocation, True, self._workspace.language)

        self.write(change)

    def _follow_merges(self, rows: np.ndarray | None) -> None:
        if rows is None:
            self.notebook = Notebook(self._workspace.project)
            self.changed.emit()


def decisions(workspace: Workspace) -> Decisions:
    return workspace.findChild(Decisions) or Decisions(workspace)
