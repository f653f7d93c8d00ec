"""A lexicographer's decisions in the open project, for every view that shows or changes them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from PySide6.QtCore import QObject, Signal

from colloc_gui.lexicon.collocation import Collocation
from colloc_gui.lexicon.entries import Example, Kept
from colloc_gui.lexicon.headwords import Headword
from colloc_gui.lexicon.notebook import Notebook

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace


class Decisions(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.notebook = Notebook(workspace.project)
        workspace.labels_changed.connect(self._follow_project)
        workspace.table_changed.connect(lambda: self.follow(None))

    def write(self, change: Callable[[], Any]) -> None:
        if not self._workspace.saver.write(change, lambda _: self.changed.emit()):
            self.changed.emit()  # A control that was clicked must go back to what is stored.

    def keep(self, headword: Headword, collocation: Collocation, kept: bool) -> None:
        self.write(lambda: self.notebook.keep(headword, collocation, kept, self._workspace.language))

    def toggle(self, headword: Headword, collocation: Collocation) -> None:
        self.keep(headword, collocation, not self.notebook.is_kept(headword, collocation))

    def tick(self, headword: Headword, collocation: Collocation, example: Example, ticked: bool) -> None:
        self.write(lambda: self.notebook.tick(headword, collocation, example, ticked, self._workspace.language))

    def follow(self, carried: Mapping[Kept, Kept] | None) -> None:
        self.notebook.follow(carried)
        if carried is not None:  # Otherwise the table has just changed, and every view starts afresh.
            self.changed.emit()

    def _follow_project(self, rows: np.ndarray | None) -> None:
        """Undoing a decision touches no row, and a merge may touch anything."""
        if rows is None:
            self.notebook.index_examples()
        if rows is None or not len(rows):
            self.changed.emit()


def decisions(workspace: Workspace) -> Decisions:
    return workspace.findChild(Decisions) or Decisions(workspace)
