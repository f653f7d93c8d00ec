"""The lists of what a dictionary already has, and the marks and filter that they give."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QCheckBox

from colloc_gui.common.progress import Progress
from colloc_gui.lexicon.known import Known, KnownList, read_known
from colloc_gui.ui.decisions import decisions
from colloc_gui.ui.dialogs import choose_files
from colloc_gui.ui.widgets.text import counted, plain_tip
from colloc_gui.ui.workspace import ExtraColumn

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

COLUMN, FILTER, TASK = "known", "Not in the dictionary", "known lists"


class KnownLists(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._decisions = workspace, decisions(workspace)
        self.lists: dict[str, KnownList] = {}
        self.known: Known | None = None
        self.rows: np.ndarray | None = None  # which candidates are known
        workspace.table_changed.connect(self._follow_table)
        workspace.labels_changed.connect(self._follow_merges)
        self._follow_table()

    def load(self, paths: list[Path]) -> None:
        """A list with the name of an earlier one replaces it."""

        def store(lists: dict[str, KnownList]) -> None:
            for name, known in lists.items():
                self.set_list(name, known)
            self._workspace.tell(
                f"Loaded {counted(sum(each['count'] for each in lists.values()), 'known expression')}."
            )

        self._workspace.tasks.start(
            "reading a list", lambda _: {path.name: read_known(path) for path in paths}, store, title="Reading the list"
        )

    def set_list(self, name: str, known: KnownList | None) -> None:
        self._decisions.write(partial(self._decisions.notebook.set_known_list, name, known))
        self._follow_merges(None)

    def _follow_table(self) -> None:
        self.lists, self.known, self.rows = {}, None, None
        self._workspace.tasks.drop(TASK)
        self._follow_merges(None)

    def _follow_merges(self, rows: np.ndarray | None) -> None:
        workspace, extraction = self._workspace, self._workspace.extraction
        if rows is not None or extraction is None or (lists := self._decisions.notebook.known_lists()) == self.lists:
            return
        self.lists, language = lists, workspace.language

        def match(_: Progress) -> tuple[Known | None, np.ndarray | None]:
            if not lists:
                return None, None
            words = extraction.words if extraction.corpus else None
            known = Known(list(lists.values()), words, language)
            return known, known.mask(extraction.table)

        workspace.tasks.start(TASK, match, self._show, title="Marking what is known")

    def _show(self, found: tuple[Known | None, np.ndarray | None]) -> None:
        self.known, self.rows = found
        if self.rows is None:
            self._workspace.remove_column(COLUMN)
        else:
            about = "Whether a list of what the dictionary already has names it."
            first = not self._workspace.state("known shown", False)
            self._workspace.add_column(ExtraColumn(COLUMN, "Known", self.rows, about, "Dictionary"), first)
            self._workspace.set_state("known shown", True)
        self.changed.emit()


def known_lists(workspace: Workspace) -> KnownLists:
    return workspace.findChild(KnownLists) or KnownLists(workspace)


def load_list(workspace: Workspace) -> None:
    choose_files(workspace.window, "Load a list of what the dictionary has", "", known_lists(workspace).load)


class OnlyNewBox(QCheckBox):
    """The candidate table's filter. It shows once a list is loaded."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Only new")
        self._workspace, self._lists = workspace, known_lists(workspace)
        self.setToolTip(plain_tip("Leave out what the dictionary already has."))
        self.hide()
        self.clicked.connect(self._filter)
        self._lists.changed.connect(self._follow_lists)
        workspace.row_filters_changed.connect(self._follow_filters)

    def _follow_lists(self) -> None:
        self.setVisible(self._lists.rows is not None)
        self._filter(self._workspace.state("only new candidates", False))

    def _filter(self, wanted: bool) -> None:
        rows = self._lists.rows
        self._workspace.set_row_filter(FILTER, ~rows if wanted and rows is not None else None)

    def _follow_filters(self) -> None:
        self.setChecked(FILTER in self._workspace.row_filters)
        if self._lists.rows is not None:
            self._workspace.set_state("only new candidates", self.isChecked())
