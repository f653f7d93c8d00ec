"""The annotation pane: the selected candidate, the categories, and how far the work has come."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame

from colloc_gui.project.model import UNLABELLED
from colloc_gui.ui.decisions import decisions
from colloc_gui.ui.theme import styled
from colloc_gui.ui.widgets.candidate_text import WordLabel, remarks_on, words_of
from colloc_gui.ui.widgets.label_bar import LabelBar
from colloc_gui.ui.widgets.layout import across, down, icon_button
from colloc_gui.ui.widgets.text import ElidedLabel, plain_tip

if TYPE_CHECKING:
    from colloc_gui.ui.view import View
    from colloc_gui.ui.workspace import Workspace


class AnnotationPane(QFrame):
    def __init__(self, workspace: Workspace, view: View) -> None:
        super().__init__()
        styled(self, "card")
        self._workspace = workspace
        self.expression, self.words = WordLabel(workspace, "title"), WordLabel(workspace, "muted")
        self.remarks, self.progress = ElidedLabel(), ElidedLabel("muted")
        self.bar = LabelBar(workspace, view, lines=2)
        self._undo = icon_button("mdi6.undo", "Undo", workspace.undo)
        self._redo = icon_button("mdi6.redo", "Redo", workspace.redo)
        note = icon_button("mdi6.pencil-outline", "Write a note", lambda: workspace.trigger("note"))
        clear = icon_button("mdi6.eraser", "Clear the label", lambda: view.give_label(UNLABELLED))
        for label in (self.expression, self.words, self.remarks, self.progress):
            label.setContentsMargins(5, 0, 5, 0)
        foot = across(self.progress, note, clear, self._undo, self._redo, grow=self.progress, spacing=2)
        self.setLayout(down(self.expression, self.words, self.remarks, self.bar, foot, None, margin=7, spacing=1))
        decisions(workspace).changed.connect(self._enable_undo)

    def show_row(self, row: int | None, selected: int) -> None:
        workspace = self._workspace
        if row is None:
            texts = "No candidate", "Select one in the table.", ""
        elif selected > 1:
            texts = f"{selected:,} selected", "A label goes to all of them, as one step to undo.", ""
        else:
            texts = workspace.table["expression"][row], words_of(workspace, row), remarks_on(workspace, row)
        for label, text in zip((self.expression, self.words, self.remarks), texts, strict=True):
            label.setText(text)
            label.setToolTip(plain_tip(text))
        self.bar.show_status(UNLABELLED if row is None or selected > 1 else workspace.status_of(row))
        labelled = workspace.labels.counts(workspace.blind).total()
        self.progress.setText(f"{labelled:,} of {workspace.table.height:,} labelled")
        self._enable_undo()

    def _enable_undo(self) -> None:
        self._undo.setEnabled(self._workspace.project.can_undo)
        self._redo.setEnabled(self._workspace.project.can_redo)
