"""Sentences about one candidate, shared by the annotation pane and the focus mode."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF
from PySide6.QtGui import QMouseEvent, QTextLayout, QTextOption

from colloc_gui.project.model import UNLABELLED
from colloc_gui.ui.widgets.label_bar import status_name
from colloc_gui.ui.widgets.line_list import word_at
from colloc_gui.ui.widgets.text import ElidedLabel

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace


class WordLabel(ElidedLabel):
    """A double click on one of its words opens that word's sketch."""

    def __init__(self, workspace: Workspace, role: str = "") -> None:
        super().__init__(role)
        self._workspace = workspace

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        area, layout = self.contentsRect(), QTextLayout(self.text(), self.font())
        layout.setTextOption(QTextOption(self.alignment()))
        layout.beginLayout()
        layout.createLine().setLineWidth(area.width())
        layout.endLayout()
        if word := word_at(layout, QPointF(event.position().x() - area.left(), 1)):
            self._workspace.show_sketch(word)


def words_of(workspace: Workspace, row: int) -> str:
    item = workspace.labels.item(row)
    # Isolating each word keeps right-to-left ones from changing places with their tags.
    words = " + ".join(f"\u2068{word.text}\u2069 {word.tag}".strip() for word in item.words)
    return f"{words} · {item.relation}" if item.relation else words


def remarks_on(workspace: Workspace, row: int) -> str:
    """The user's note; and, unless blind, what others said and what the model suggests."""
    note = workspace.labels.note(row)
    remarks = [f"✎ {note}"] if note else []
    if not workspace.blind:
        for each in workspace.labels.judgements(row):
            if each.voice != workspace.project.annotator:
                said = " ".join(filter(None, [status_name(workspace, each.status), each.note and f"“{each.note}”"]))
                remarks.append(f"{'Adjudicated' if each.adjudication else each.annotator}: {said}")
        if workspace.suggest and workspace.statuses[row] == UNLABELLED:
            remarks.append(workspace.suggest(row))
    return " · ".join(" ".join(remark.split()) for remark in remarks if remark)
