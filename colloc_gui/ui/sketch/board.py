"""Columns of collocations under headings, as one grid that the arrow keys cross."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import polars as pl
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPointF, QRect, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from colloc_gui.project.model import CATEGORIES, UNLABELLED, status_text
from colloc_gui.ui.decisions import decisions
from colloc_gui.ui.sketch.page import Pick
from colloc_gui.ui.theme import icon, status_colour, theme, tinted
from colloc_gui.ui.widgets.clipboard import copy_table
from colloc_gui.ui.widgets.label_bar import status_name
from colloc_gui.ui.widgets.line_list import paint_tick_box
from colloc_gui.ui.widgets.table_model import DISPLAY, LEFT, RIGHT, ROOT, TOOLTIP, Index
from colloc_gui.ui.widgets.text import format_number, plain_tip

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

GUTTER, BOX, GAP = 12, 24, 6
SPOKEN = Qt.ItemDataRole.AccessibleTextRole
_SIDEWAYS = {QAbstractItemView.CursorAction.MoveLeft: -1, QAbstractItemView.CursorAction.MoveRight: 1}
_USABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


@dataclass(frozen=True, eq=False)
class Cell:
    """A collocation, a link that shows more, or with neither a heading."""

    text: str = ""
    pick: Pick | None = None
    more: Callable[[], Any] | None = None
    figures: tuple[str, ...] = ()
    about: str = ""
    known: bool = False


Place = tuple[int, int]  # row and column


def score_text(score: float) -> str:
    return f"{score:,.0f}" if 1000 <= abs(score) < math.inf else format_number(score)


class _Model(QAbstractTableModel):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._board = board
        self.cells: dict[Place, Cell] = {}
        self.titles: Sequence[str] = ()
        self.size = (0, 0)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.size[0]

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.size[1]

    def cell(self, index: Index) -> Cell | None:
        return self.cells.get((index.row(), index.column()))

    def flags(self, index: Index) -> Qt.ItemFlag:
        cell = self.cell(index)
        return _USABLE if cell and (cell.pick or cell.more) else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if (role != TOOLTIP and role != SPOKEN) or (cell := self.cell(index)) is None:
            return None
        text = self._board.description(cell)
        return plain_tip(text) if role == TOOLTIP else text

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        named = role == DISPLAY and orientation == Qt.Orientation.Horizontal and section < len(self.titles)
        return self.titles[section] if named else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, board: Board, workspace: Workspace) -> None:
        super().__init__(board)
        self._board, self._workspace = board, workspace
        self._known_icon = icon("mdi6.book-check-outline")

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if (cell := self._board.cells.get((index.row(), index.column()))) is None:
            return
        colours, area, font = theme().colours, option.rect.adjusted(0, 0, -GUTTER, 0), self._board.font()
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, QColor(colours.selection))
            if self._board.hasFocus():
                painter.fillRect(area.left(), area.top(), 3, area.height(), QColor(colours.accent))
        text, ink = cell.text, colours.accent
        if cell.pick:
            text, ink = self._board.form(cell.pick), colours.muted if cell.known else colours.text
            self._paint_marks(painter, cell, cell.pick, area)
        elif not cell.more:
            painter.fillRect(area.left(), area.bottom(), area.width(), 1, QColor(colours.border))
            font.setWeight(QFont.Weight.DemiBold)
            ink = colours.text
        area.setLeft(area.left() + (BOX + 2 if cell.pick or cell.more else GAP))
        painter.setFont(font)
        painter.setPen(QColor(ink))
        painter.drawText(area, LEFT, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, area.width()))
        painter.restore()

    def _paint_marks(self, painter: QPainter, cell: Cell, pick: Pick, area: QRect) -> None:
        """From the right. The area shrinks to what is left for the form."""
        colours, small = theme().colours, self._board.font()
        paint_tick_box(painter, QPointF(area.left() + BOX / 2 + 2, area.center().y() + 1), self._board.is_kept(pick))
        small.setPointSizeF(small.pointSizeF() * 0.9)
        painter.setFont(small)
        painter.setPen(QColor(colours.muted))
        metrics = painter.fontMetrics()

        def take(width: int) -> QRect:
            area.setRight(area.right() - width - GAP)
            return QRect(area.right() + GAP // 2, area.top(), width, area.height())

        for place, figure in enumerate(reversed(cell.figures)):
            aligned = place < len(cell.figures) - 1
            painter.drawText(take(metrics.horizontalAdvance(figure.rjust(5 * aligned, "0"))), RIGHT, figure)
        if (status := self._workspace.status_of(pick.target)) != UNLABELLED:
            label = status_text(status) if status in CATEGORIES else status_text(status)[0].upper()
            chip = take(metrics.height()).adjusted(0, 3, 0, -3)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(tinted(status_colour(status), 110))
            painter.drawRoundedRect(chip, 4, 4)
            painter.setPen(QColor(colours.text))
            painter.drawText(chip, Qt.AlignmentFlag.AlignCenter, label)
        if cell.known:
            self._known_icon.paint(painter, take(metrics.height() - 2))


class Board(QTableView):
    pick_changed = Signal()
    word_activated = Signal(object)
    resized = Signal()

    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__()
        self._workspace, self._decisions = workspace, decisions(workspace)
        self._model = _Model(self)
        self._pressed_link = False
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self, workspace))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setDefaultAlignment(LEFT)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        for signal in (workspace.labels_changed, workspace.blind_changed, self._decisions.changed):
            signal.connect(self._repaint)

    @property
    def cells(self) -> dict[Place, Cell]:
        """In reading order."""
        return self._model.cells

    @property
    def pick(self) -> Pick | None:
        cell = self._model.cell(self.currentIndex())
        return cell.pick if cell else None

    def show_cells(self, cells: dict[Place, Cell], columns: int, titles: Sequence[str] = ()) -> None:
        """The selection and the scroll bar stay where they are if the same collocation is still there."""
        before, scroll, spot = self.pick, self.verticalScrollBar().value(), self._place
        stays = spot in self.cells and before is None  # It is on a link, where the next collocation now appears.
        with QSignalBlocker(self):
            self._model.beginResetModel()
            self._model.cells, self._model.titles = cells, titles
            self._model.size = max((row for row, _ in cells), default=-1) + 1, columns
            self._model.endResetModel()
            self.clearSpans()
            self.horizontalHeader().setVisible(bool(titles))
            self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
            places = [place for place, cell in cells.items() if cell.pick]
            same = [place for place in places if cells[place].pick == before or (stays and place == spot)]
            self.updateGeometries()
            self.verticalScrollBar().setValue(scroll if same else 0)
            for place in (same or places)[:1]:
                self.setCurrentIndex(self._model.index(*place))
        if self.pick != before:
            self.pick_changed.emit()

    def step(self, distance: int) -> None:
        places = [place for place, cell in self.cells.items() if cell.pick or place == self._place]
        if self._place in places and 0 <= (wanted := places.index(self._place) + distance) < len(places):
            self.setCurrentIndex(self._model.index(*places[wanted]))

    def reveal(self, row: int) -> None:
        for place, cell in self.cells.items():
            if cell.pick and cell.pick.collocation.row == row:
                self.setCurrentIndex(self._model.index(*place))

    def form(self, pick: Pick) -> str:
        return self._decisions.notebook.form(pick.collocation)

    def is_kept(self, pick: Pick) -> bool:
        return self._decisions.notebook.is_kept(pick.headword, pick.collocation)

    def description(self, cell: Cell) -> str:
        if cell.pick is None:
            return cell.text
        marks = (
            status_name(self._workspace, self._workspace.status_of(cell.pick.target)),
            "Kept in the entry" * self.is_kept(cell.pick),
            "Already in the dictionary" * cell.known,
        )
        return "\n".join(filter(None, [self.form(cell.pick), cell.about, *marks]))

    def copy(self) -> None:
        """Everything listed, as columns for a spreadsheet."""
        picks = [cell.pick for cell in self.cells.values() if cell.pick]
        rows = [(p.collocation.group_title(p.headword), self.form(p), p.collocation.frequency) for p in picks]
        if rows:
            copy_table(self, ("Group", "Expression", "Frequency"), [pl.Series(c) for c in zip(*rows, strict=True)])

    @property
    def _place(self) -> Place:
        return self.currentIndex().row(), self.currentIndex().column()

    def _repaint(self) -> None:
        self.viewport().update()

    def _activate(self, cell: Cell | None) -> None:
        if cell and cell.more:
            cell.more()
        elif cell and cell.pick:
            self.word_activated.emit(cell.pick.collocation.collocate(cell.pick.headword))

    def _on_box(self, event: QMouseEvent) -> bool:
        point = event.position().toPoint()
        return point.x() - self.visualRect(self.indexAt(point)).left() < BOX

    def moveCursor(self, action: QAbstractItemView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Sideways, go to the nearest collocation, since columns differ in length."""
        if (step := _SIDEWAYS.get(action)) is None:
            return super().moveCursor(action, modifiers)
        row, column = self._place
        ahead = [place for place, cell in self.cells.items() if cell.pick and (place[1] - column) * step > 0]
        return self._model.index(*min(ahead, key=lambda p: (abs(p[1] - column), abs(p[0] - row)), default=self._place))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.pick_changed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cell = self._model.cell(self.indexAt(event.position().toPoint()))
        self._pressed_link = bool(cell and cell.more)
        if not (cell and (cell.pick or cell.more)) or event.button() != Qt.MouseButton.LeftButton:
            return
        super().mousePressEvent(event)
        if cell.more:
            cell.more()
        elif cell.pick and self._on_box(event):
            self._decisions.toggle(cell.pick.headword, cell.pick.collocation)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not (self._on_box(event) or self._pressed_link):  # A collocation may have taken the link's place.
            self._activate(self._model.cell(self.indexAt(event.position().toPoint())))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._activate(self._model.cell(self.currentIndex()))
        elif event.key() == Qt.Key.Key_Space and (pick := self.pick):
            self._decisions.toggle(pick.headword, pick.collocation)
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Letters are the label keys here."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resized.emit()
