"""Draws corpus lines with both words marked: aligned on the pair, or as whole wrapped sentences."""

from typing import Any, cast

import polars as pl
from PySide6.QtCore import QAbstractListModel, QModelIndex, QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QKeyEvent,
    QLinearGradient,
    QMouseEvent,
    QPainter,
    QPen,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from colloc_gui.corpus.concordance import Line
from colloc_gui.lexicon.entries import Example
from colloc_gui.lexicon.examples import source
from colloc_gui.ui.theme import theme, tinted
from colloc_gui.ui.widgets.clipboard import copy_table
from colloc_gui.ui.widgets.lines import sentence
from colloc_gui.ui.widgets.table_model import DISPLAY, ROOT, TOOLTIP, Index
from colloc_gui.ui.widgets.text import plain_tip

MARGIN, FADE, TICK_BOX = 8, 28, 14
CHECK_STATE = Qt.ItemDataRole.CheckStateRole
# An aligned line shows no more than this on either side, and laying out text is the costly part of drawing it.
ALIGNED_CHARACTERS = 110
UNWRAPPED_WIDTH = 20_000
PAIR_STARTS_AT = 0.42


def _units(text: str) -> int:
    """Qt counts UTF-16 units."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def word_at(layout: QTextLayout, point: QPointF) -> str:
    import regex

    for text_line in map(layout.lineAt, range(layout.lineCount())):
        if text_line.naturalTextRect().contains(point):
            cursor, text = text_line.xToCursor(point.x()), layout.text()
            words = regex.finditer(r"\w+(?:-\w+)*", text)
            return next((word[0] for word in words if _units(text[: word.end()]) >= cursor), "")
    return ""


def paint_tick_box(painter: QPainter, centre: QPointF, ticked: bool) -> None:
    colours, box = theme().colours, QRectF(0, 0, TICK_BOX - 1, TICK_BOX - 1)
    box.moveCenter(centre)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(colours.accent) if ticked else tinted(colours.muted, 150))
    painter.setBrush(QColor(colours.accent if ticked else colours.base))
    painter.drawRoundedRect(box, 3, 3)
    if ticked:
        painter.setPen(QPen(QColor(colours.base), 1.8))
        painter.drawPolyline([centre + QPointF(*step) for step in ((-3.5, 0), (-1, 2.7), (3.5, -2.7))])
    painter.restore()


class _LineModel(QAbstractListModel):
    def __init__(self, view: "LineList") -> None:
        super().__init__(view)
        self.lines: list[Line] = []
        self._view = view

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == DISPLAY:
            return sentence(self.lines[index.row()])
        if role == CHECK_STATE and self._view.ticked is not None:
            return Qt.CheckState.Checked if self._view.is_ticked(index.row()) else Qt.CheckState.Unchecked
        if role == TOOLTIP:
            line = self.lines[index.row()]
            return plain_tip(f"{sentence(line)}\n\nDocument: {line.document}\nSentence: {line.sentence_id}")
        return None


class _LineDelegate(QStyledItemDelegate):
    def __init__(self, view: "LineList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        view = self._view
        if not view.wrapped:
            return QSize(1, view.fontMetrics().height() + 5)
        return QSize(1, round(view.text_layout(index.row())[0].boundingRect().height()) + 14)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours, row = self._view, theme().colours, index.row()
        selected = option.state & QStyle.StateFlag.State_Selected
        background = colours.selection if selected else colours.alternate if row % 2 else colours.base
        text_area, source_area = view.areas(option.rect)
        painter.save()
        painter.fillRect(option.rect, QColor(background))
        if view.ticked is not None:
            paint_tick_box(painter, QRectF(view.tick_area(option.rect)).center(), view.is_ticked(row))
        painter.setPen(QColor(colours.muted))
        painter.setFont(view.small_font())
        name = painter.fontMetrics().elidedText(
            source(view.lines[row]), Qt.TextElideMode.ElideMiddle, source_area.width()
        )
        painter.drawText(source_area, Qt.AlignmentFlag.AlignTrailing | Qt.AlignmentFlag.AlignVCenter, name)
        painter.setPen(QColor(colours.text))
        painter.setClipRect(text_area, Qt.ClipOperation.IntersectClip)
        view.text_layout(row)[0].draw(painter, view.text_origin(row, text_area))
        for edge, inwards in () if view.wrapped else ((text_area.left(), FADE), (text_area.right() + 1, -FADE)):
            fade = QLinearGradient(edge, 0, edge + inwards, 0)
            fade.setStops([(0.0, QColor(background)), (1.0, tinted(background, 0))])
            painter.fillRect(min(edge, edge + inwards), text_area.top(), FADE, text_area.height(), fade)
        painter.restore()


class LineList(QListView):
    word_activated = Signal(str)
    tick_requested = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.wrapped = False
        self.ticked: tuple[Example, ...] | None = None  # With None, the lines have no boxes.
        self._layouts: dict[int, tuple[QTextLayout, int]] = {}
        self._laid_out_for: tuple[Any, ...] = ()
        self._model = _LineModel(self)
        self.setModel(self._model)
        self.setItemDelegate(_LineDelegate(self))
        self.setAccessibleName("Corpus lines")
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A bar that came and went would change the width, and every line would be wrapped twice.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setWordWrap(True)  # Makes the view ask for heights again when its width changes.

    @property
    def lines(self) -> list[Line]:
        return self._model.lines

    def set_lines(self, lines: list[Line], wrapped: bool) -> None:
        self._model.beginResetModel()
        self._model.lines, self.wrapped, self._layouts = list(lines), wrapped, {}
        self.setUniformItemSizes(not wrapped)
        self._model.endResetModel()
        self.scrollToTop()

    def add_lines(self, lines: list[Line]) -> None:
        if lines:
            self._model.beginInsertRows(QModelIndex(), len(self.lines), len(self.lines) + len(lines) - 1)
            self._model.lines += lines
            self._model.endInsertRows()

    def copy(self) -> None:
        """The selected lines, or all of them, as columns for a spreadsheet."""
        rows = sorted(index.row() for index in self.selectedIndexes()) or range(len(self.lines))
        cells = [
            (
                line.left.strip(),
                line.first + line.between + line.second,
                line.right.strip(),
                line.document,
                line.sentence_id,
            )
            for line in map(self.lines.__getitem__, rows)
        ]
        if cells:
            titles = ("Before", "Expression", "After", "Document", "Sentence")
            copy_table(self, titles, [pl.Series(column) for column in zip(*cells, strict=True)])

    def is_ticked(self, row: int) -> bool:
        return any(example.is_in(self.lines[row]) for example in self.ticked or ())

    def tick_area(self, row_area: QRect) -> QRect:
        whole = QRect(0, row_area.top(), self.viewport().width(), row_area.height())
        box = QRect(0, whole.top(), 0 if self.ticked is None else TICK_BOX + 2 * MARGIN, whole.height())
        return QStyle.visualRect(self.layoutDirection(), whole, box)

    def small_font(self) -> QFont:
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 0.8)
        return font

    def areas(self, row_area: QRect) -> tuple[QRect, QRect]:
        """Where a row's text and its source go."""
        whole = QRect(0, row_area.top(), self.viewport().width(), row_area.height())
        source_width = min(whole.width() // 6, 9 * self.fontMetrics().height())
        text = whole.adjusted(max(self.tick_area(row_area).width(), MARGIN), 0, -source_width - 2 * MARGIN, 0)
        name = whole.adjusted(whole.width() - source_width - MARGIN, 0, -MARGIN, 0)
        return QStyle.visualRect(self.layoutDirection(), whole, text), QStyle.visualRect(
            self.layoutDirection(), whole, name
        )

    def text_layout(self, row: int) -> tuple[QTextLayout, int]:
        """A line's laid-out text, and where in it the pair starts."""
        if self._laid_out_for != (conditions := (self.viewport().width(), self.font(), theme().colours.dark)):
            self._laid_out_for, self._layouts = conditions, {}
        if row not in self._layouts:
            self._layouts[row] = self._lay_out(self.lines[row])
        return self._layouts[row]

    def _lay_out(self, line: Line) -> tuple[QTextLayout, int]:
        left, right = line.left, line.right
        if not self.wrapped:
            left, right = left[-ALIGNED_CHARACTERS:], right[:ALIGNED_CHARACTERS]
        layout = QTextLayout(left + line.first + line.between + line.second + right, self.font())
        option = QTextOption(QStyle.visualAlignment(self.layoutDirection(), Qt.AlignmentFlag.AlignLeading))
        option.setTextDirection(self.layoutDirection())
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        mark = QTextCharFormat()
        mark.setFontWeight(QFont.Weight.Bold)
        mark.setBackground(QColor(theme().colours.mark))
        marks = []
        for before, word in ((left, line.first), (left + line.first + line.between, line.second)):
            marks.append(marked := QTextLayout.FormatRange())
            marked.start, marked.length, marked.format = _units(before), _units(word), mark
        layout.setFormats(marks)
        width, top = self.areas(QRect())[0].width() if self.wrapped else UNWRAPPED_WIDTH, 0.0
        layout.beginLayout()
        while (text_line := layout.createLine()).isValid():
            text_line.setLineWidth(max(width, 50))
            text_line.setPosition(QPointF(0, top))
            top += text_line.height()
        layout.endLayout()
        return layout, _units(left)

    def text_origin(self, row: int, area: QRect) -> QPointF:
        layout, pair_start = self.text_layout(row)
        top = area.top() + (area.height() - layout.boundingRect().height()) / 2
        if self.wrapped:
            return QPointF(area.left(), top)
        share = 1 - PAIR_STARTS_AT if self.isRightToLeft() else PAIR_STARTS_AT
        pair_x, _ = cast("tuple[float, int]", layout.lineAt(0).cursorToX(pair_start))
        return QPointF(area.left() + share * area.width() - pair_x, top)

    def word_at(self, point: QPoint) -> str:
        index = self.indexAt(point)
        area = self.areas(self.visualRect(index))[0]
        if not (index.isValid() and area.contains(point)):
            return ""
        return word_at(self.text_layout(index.row())[0], QPointF(point) - self.text_origin(index.row(), area))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        index = self.indexAt(point := event.position().toPoint())
        on_box = index.isValid() and self.tick_area(self.visualRect(index)).contains(point)
        if on_box and event.button() == Qt.MouseButton.LeftButton:
            self.tick_requested.emit(index.row())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.ticked is not None and self.currentIndex().isValid():
            self.tick_requested.emit(self.currentIndex().row())
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if word := self.word_at(event.position().toPoint()):
            self.word_activated.emit(word)

    def keyboardSearch(self, search: str) -> None:
        """Letters are the label keys here."""
