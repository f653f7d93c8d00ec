"""Draws a table's visible rows a column at a time."""

from typing import Self

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from colloc_gui.ui.theme import theme, tinted
from colloc_gui.ui.widgets.table_model import LEFT, RIGHT, Column

PADDING = 8
ELIDE = Qt.TextElideMode.ElideRight


class RowPainter:
    """`first` is the position of the first of `rows`; `selected` holds spans of positions."""

    def __init__(
        self, viewport: QWidget, rows: list[int], first: int, top: int, height: int, selected: list[tuple[int, int]]
    ) -> None:
        self._painter, self._colours = QPainter(viewport), theme().colours
        self._rows, self._first, self._top, self._height, self._selected = rows, first, top, height, selected

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._painter.end()

    def _fill(self, start: int, end: int, left: int, width: int, colour: str) -> None:
        """From one position to another, both included."""
        start, end = max(start - self._first, 0), min(end - self._first + 1, len(self._rows))
        if start < end:
            top, height = self._top + start * self._height, (end - start) * self._height
            self._painter.fillRect(left, top, width, height, QColor(colour))

    def backgrounds(self, width: int) -> None:
        for position in range(self._first | 1, self._first + len(self._rows), 2):
            self._fill(position, position, 0, width, self._colours.alternate)
        for start, end in self._selected:
            self._fill(start, end, 0, width, self._colours.selection)

    def mark_current(self, position: int) -> None:
        self._fill(position, position, 0, 3, self._colours.accent)

    def cover(self, column: Column, width: int) -> None:
        """Draw a column at the left edge, over whatever has scrolled there."""
        last = self._first + len(self._rows)
        self._fill(self._first, last, 0, width, self._colours.base)
        self.backgrounds(width)
        self.column(column, 0, width)
        self._fill(self._first, last, width - 1, 1, self._colours.border)

    def column(self, column: Column, left: int, width: int) -> None:
        painter, height, width = self._painter, self._height, width - 2 * PADDING
        cell = QRect(left + PADDING, self._top, width, height)
        metrics, ink = painter.fontMetrics(), QColor(self._colours.text)
        alignment = (RIGHT if column.right_aligned else LEFT).value | Qt.TextFlag.TextSingleLine.value
        always_fits = width // metrics.height()
        painter.setPen(ink)
        for row, text in zip(self._rows, column.texts(self._rows), strict=True):
            if len(text) > always_fits:
                text = metrics.elidedText(text, ELIDE, width)
            if text and column.chip and (colour := column.chip(row)):
                pill = QRect(cell.left() - 6, cell.top() + 2, metrics.horizontalAdvance(text) + 12, height - 4)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(tinted(colour, 95))
                painter.drawRoundedRect(pill, 6, 6)
                painter.setPen(ink)
            if text:
                painter.drawText(cell, alignment, text)
            cell.translate(0, height)
