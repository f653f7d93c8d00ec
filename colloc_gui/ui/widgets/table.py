"""The sortable table that every view uses. It stays quick with a million rows and a hundred columns."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import polars as pl
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QMenu, QTableView

from colloc_gui.ui.tasks import TaskRunner
from colloc_gui.ui.widgets.clipboard import MOST_COPIED_CELLS, copy_table
from colloc_gui.ui.widgets.ordering import stable_order
from colloc_gui.ui.widgets.table_model import Column, ColumnModel, Index
from colloc_gui.ui.widgets.table_painter import PADDING, RowPainter
from colloc_gui.ui.widgets.text import literal

__all__ = ["Column", "DataTable"]

MOST_RESELECTED = 1000
ENSURE_VISIBLE = QAbstractItemView.ScrollHint.EnsureVisible
SIDEWAYS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
SELECT_ROWS = QItemSelectionModel.SelectionFlag.ClearAndSelect | QItemSelectionModel.SelectionFlag.Rows


class DataTable(QTableView):
    """A row is always an index into the columns' values. A position is a place on the screen."""

    row_changed = Signal(object)
    cell_clicked = Signal(object, str)
    cell_activated = Signal(object, str)
    sort_changed = Signal()

    def __init__(self, name: str, tasks: TaskRunner | None = None) -> None:
        """With a task runner, a very long column of words is put in order in the background."""
        super().__init__()
        self.tasks, self._sort_task = tasks, f"sorting {name}"
        self.language = ""
        self.sorting: tuple[str, bool] | None = None
        # Widths that the user chose, by column id.
        self.widths: dict[str, int] = {}
        self._sorted = np.empty(0, np.int64)
        self._mask: np.ndarray | None = None
        self._announced: int | None = None
        self._arranging = False
        self._pinned: QHeaderView | None = None
        self._model = ColumnModel(self)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader()
        # With the real selection, a header asks about every selected row on each repaint.
        for each in (header, self.verticalHeader()):
            each.setSelectionModel(QItemSelectionModel(self._model, self))
        header.setHighlightSections(False)
        header.setSortIndicatorShown(True)
        header.setResizeContentsPrecision(0)
        header.sectionPressed.disconnect()  # Qt would select the whole column.
        header.sectionEntered.disconnect()
        header.sectionClicked.connect(self._header_clicked)
        header.sectionResized.connect(self._remember_width)
        self.clicked.connect(lambda index: self.cell_clicked.emit(*self._cell(index)))
        self.doubleClicked.connect(lambda index: self.cell_activated.emit(*self._cell(index)))
        self._fit_to_font()

    @property
    def order(self) -> np.ndarray:
        return self._model.order

    @property
    def unfiltered_order(self) -> np.ndarray:
        return self._sorted

    @property
    def columns(self) -> list[Column]:
        return self._model.columns

    def set_columns(self, columns: Sequence[Column], keep_order: bool = False, order: np.ndarray | None = None) -> None:
        """Show other columns. With `keep_order` they describe the same rows, which stay where they are.

        Give `order` if the rows were sorted beforehand, in the background.
        """
        count = len(columns[0].values) if columns else 0
        if keep_order and count == len(self._sorted):
            scroll = self.verticalScrollBar().value(), self.horizontalScrollBar().value()
            self._arrange(list(columns), self.order, self.current_row(), self.selected_rows())
            self.updateGeometries()
            self.verticalScrollBar().setValue(scroll[0])
            self.horizontalScrollBar().setValue(scroll[1])
            return
        self._mask = None
        self._sorted = self._sorted_rows(columns, count) if order is None else order
        self._arrange(list(columns), self._sorted, None, self.order[:0])

    def set_filter(self, mask: np.ndarray | None) -> None:
        self._mask = mask
        self._rearrange()
        self.scrollTo(self.currentIndex())

    def sort_by(self, column_id: str, descending: bool | None = None) -> None:
        """With no direction given: strongest first, or A to Z."""
        column = next(column for column in self.columns if column.id == column_id)
        if self.tasks:
            self.tasks.drop(self._sort_task)
        self.sorting = column_id, not (column.low or column.is_text) if descending is None else descending
        self._sorted = self._sorted_rows(self.columns, len(self._sorted))
        self._rearrange()
        self.scrollToTop()
        self.sort_changed.emit()

    def offer_sorting(self) -> None:
        """The keyboard's way to a header."""
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for section, column in enumerate(self.columns):
            entry = menu.addAction(literal(column.title), partial(self._header_clicked, section))
            if self.sorting and self.sorting[0] == column.id:
                menu.setDefaultAction(entry)
                menu.setActiveAction(entry)
        menu.popup(self.viewport().mapToGlobal(self.viewport().rect().topLeft()))

    def pin_first_column(self) -> None:
        """Keep it in sight while the others scroll sideways."""
        self._pinned = QHeaderView(Qt.Orientation.Horizontal, self)
        self._pinned.setModel(self._model)
        self._pinned.setSectionsClickable(True)
        self._pinned.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self._pinned.sectionClicked.connect(self._header_clicked)
        self._place_pinned()

    def _pinned_width(self) -> int:
        width = self.columnWidth(0) if self._pinned and self.horizontalOffset() else 0
        return width if width < self.viewport().width() // 2 else 0

    def _place_pinned(self) -> None:
        if self._pinned:
            header, width = self.horizontalHeader(), self._pinned_width()
            self._pinned.resizeSection(0, self.columnWidth(0))
            self._pinned.setGeometry(header.x(), header.y(), width, header.height())
            self._pinned.setVisible(width > 0)

    def current_row(self) -> int | None:
        position = self.currentIndex().row()
        return int(self.order[position]) if 0 <= position < len(self.order) else None

    def selected_rows(self) -> np.ndarray:
        chosen = np.zeros(len(self.order), bool)
        for top, bottom in self._selected_spans():
            chosen[top : bottom + 1] = True
        return self.order[chosen]

    def selected_count(self) -> int:
        return sum(bottom + 1 - top for top, bottom in self._selected_spans())

    def go_to(self, row: int) -> bool:
        """Select a row. False if it is not shown."""
        positions = np.flatnonzero(self.order == row)
        if len(positions):
            self._select(int(positions[0]))
        return len(positions) > 0

    def step(self, distance: int) -> None:
        """Move on from the edge of the selection."""
        if len(self.order):
            edges = [edge for span in self._selected_spans() for edge in span] or [self.currentIndex().row()]
            position = (max(edges) if distance > 0 else min(edges)) + distance
            self._select(min(max(position, 0), len(self.order) - 1))

    def refresh(self) -> None:
        self.viewport().update()

    def copy(self) -> None:
        """Put the selected rows on the clipboard, ready for a spreadsheet."""
        rows = self.selected_rows()
        if len(rows):
            whole = len(rows) * len(self.columns) <= MOST_COPIED_CELLS
            rows = rows[: MOST_COPIED_CELLS // len(self.columns)]
            cells = [column.texts(rows.tolist()) if column.text else column.values[rows] for column in self.columns]
            copy_table(self, [column.title for column in self.columns], [pl.Series(each) for each in cells], whole)

    def _selected_spans(self) -> list[tuple[int, int]]:
        selection = self.selectionModel().selection()
        return [(span.top(), span.bottom()) for span in map(selection.at, range(selection.count()))]

    def _select(self, position: int) -> None:
        index = self._model.index(position, 0)
        self.selectionModel().setCurrentIndex(index, SELECT_ROWS)
        # Keeping the next rows in sight shows the user what is coming.
        self.scrollTo(index.siblingAtRow(min(position + 2, len(self.order) - 1)))
        self.scrollTo(index)

    def _cell(self, index: Index) -> tuple[int, str]:
        return int(self.order[index.row()]), self.columns[index.column()].id

    def _sorted_rows(self, columns: Sequence[Column], count: int) -> np.ndarray:
        for column in columns:
            if self.sorting and column.id == self.sorting[0]:
                return stable_order(column.sort_keys(self.language), self.sorting[1])
        return np.arange(count)

    def _rearrange(self) -> None:
        order = self._sorted if self._mask is None else self._sorted[np.flatnonzero(self._mask.take(self._sorted))]
        sideways = self.horizontalScrollBar().value()
        self._arrange(self.columns, order, self.current_row(), self.selected_rows())
        self.horizontalScrollBar().setValue(sideways)

    def _arrange(self, columns: list[Column], order: np.ndarray, current: int | None, selected: np.ndarray) -> None:
        """Show the rows in this order. The selection follows its rows."""
        self._arranging = True
        self._model.replace(columns, order)
        self._size_columns()
        self._show_sorting()
        if current is not None and len(positions := np.flatnonzero(order == current)):
            self.setAutoScroll(False)
            self.selectionModel().setCurrentIndex(self._model.index(int(positions[0]), 0), SELECT_ROWS)
            self.setAutoScroll(True)
            if 1 < len(selected) <= MOST_RESELECTED:
                selection = QItemSelection()
                for position in np.flatnonzero(np.isin(order, selected)).tolist():
                    selection.select(self._model.index(position, 0), self._model.index(position, 0))
                self.selectionModel().select(selection, SELECT_ROWS)
        self._arranging = False
        self._announce()

    def _size_columns(self) -> None:
        metrics = self.fontMetrics()
        for section, column in enumerate(self.columns):
            content = (column.width or (14 if column.is_text else 8)) * metrics.horizontalAdvance("0")
            usual = max(content, metrics.horizontalAdvance(column.title) + PADDING + 4) + 2 * PADDING
            self.setColumnWidth(section, self.widths.get(column.id, usual))
        if self._pinned and self.columns and self.columns[0].id not in self.widths:
            # It takes up the slack, or gives way if that spares a scroll bar.
            usual, room = self.columnWidth(0), self.width() - self.verticalScrollBar().sizeHint().width() - 2
            fitting = room - (self.horizontalHeader().length() - usual)
            if fitting > usual * 0.7:
                self.setColumnWidth(0, min(fitting, 2 * usual))

    def _remember_width(self, section: int, _old: int, width: int) -> None:
        stretched = self.horizontalHeader().stretchLastSection() and section == len(self.columns) - 1
        if not self._arranging and not stretched and section < len(self.columns):
            self.widths[self.columns[section].id] = width

    def _show_sorting(self) -> None:
        column_id, descending = self.sorting or ("", False)
        section = next((index for index, column in enumerate(self.columns) if column.id == column_id), -1)
        with QSignalBlocker(self.horizontalHeader()):
            order = Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder
            self.horizontalHeader().setSortIndicator(section, order)

    def _header_clicked(self, section: int) -> None:
        if section >= len(self.columns):  # The columns changed under an open menu.
            return
        column = self.columns[section]
        descending = not self.sorting[1] if self.sorting and self.sorting[0] == column.id else None
        if self.tasks and column.slow_to_sort:
            self._show_sorting()
            self.tasks.start(
                self._sort_task,
                lambda _: column.sort_keys(self.language),
                lambda _: self.sort_by(column.id, descending) if column in self.columns else None,
                title="Sorting",
            )
        else:
            self.sort_by(column.id, descending)

    def _announce(self) -> None:
        if not self._arranging and (row := self.current_row()) != self._announced:
            self._announced = row
            self.row_changed.emit(row)

    def _fit_to_font(self) -> None:
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self._arranging = True
        self._size_columns()
        self._arranging = False

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self._announce()

    def scrollTo(self, index: Index, hint: QAbstractItemView.ScrollHint = ENSURE_VISIBLE) -> None:
        """Only up and down: moving to another row must not lose the columns that the user has scrolled to."""
        if index.isValid():
            bar, sideways = self.horizontalScrollBar(), self.horizontalScrollBar().value()
            super().scrollTo(index, hint)
            bar.setValue(sideways)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        if dx and self._pinned:
            self._place_pinned()
            self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._pinned and not self._arranging:
            self._fit_to_font()
        super().resizeEvent(event)

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self._place_pinned()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.model():
            self._fit_to_font()

    def keyboardSearch(self, search: str) -> None:
        """Qt's search reads every row, which freezes a large table."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self.cell_activated.emit(*self._cell(self.currentIndex()))
        elif event.key() in SIDEWAYS:
            bar = self.horizontalScrollBar()
            bar.setValue(bar.value() + SIDEWAYS[event.key()] * self.viewport().width() // 4)
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End) and not event.modifiers() and len(self.order):
            self._select(0 if event.key() == Qt.Key.Key_Home else len(self.order) - 1)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draw whole columns at once: Qt's own way calls into Python eight times for each cell."""
        area = event.rect()
        first, first_column = self.rowAt(area.top()), self.columnAt(area.left())
        if first < 0:
            return
        height, top = self.rowHeight(first), self.rowViewportPosition(first)
        rows = self.order[first : first + (area.bottom() - top) // height + 1].tolist()
        with RowPainter(self.viewport(), rows, first, top, height, self._selected_spans()) as painter:
            painter.backgrounds(self.viewport().width())
            for section in range(first_column, len(self.columns)) if first_column >= 0 else ():
                if (left := self.columnViewportPosition(section)) > area.right():
                    break
                painter.column(self.columns[section], left, self.columnWidth(section))
            if width := self._pinned_width():
                painter.cover(self.columns[0], width)
            if self.hasFocus() and (width or not self.horizontalOffset()):
                painter.mark_current(self.currentIndex().row())
