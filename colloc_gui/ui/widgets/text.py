"""Showing users' text as text, and numbers as people read them."""

import html
import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from colloc_gui.ui.theme import styled


def plain_label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    label = styled(QLabel(), role)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
    label.setWordWrap(wrap)
    return label


class ElidedLabel(QLabel):
    """One line of plain text that is cut short rather than widening the window."""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        styled(self, role).setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment() | Qt.AlignmentFlag.AlignAbsolute, text)


def plain_tip(text: str) -> str:
    """A tooltip that wraps, and shows `<s>` as it is."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def literal(text: str) -> str:
    """For buttons and menus, which read & as the mark of a key."""
    return text.replace("&", "&&")


def format_number(value: float) -> str:
    if isinstance(value, int):
        return f"{value:,}"
    if math.isnan(value):
        return ""
    size = abs(value)
    if size >= 1e10 or 0 < size < 1e-3:
        return f"{value:.2e}"
    return f"{value:,.2f}" if size >= 1 or size == 0 else f"{value:.3f}" if size >= 0.1 else f"{value:.4f}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
