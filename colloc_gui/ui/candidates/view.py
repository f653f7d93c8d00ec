"""The Candidates tab."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QMenu

from colloc_gui.common.progress import Progress
from colloc_gui.measures.catalogue import PRESETS
from colloc_gui.ui.candidates.chooser import ColumnChooser
from colloc_gui.ui.candidates.columns import entries, make_column, opening_columns, saved_sorting
from colloc_gui.ui.candidates.curves import CurvesPane
from colloc_gui.ui.candidates.details import Details
from colloc_gui.ui.candidates.filters import FilterBar
from colloc_gui.ui.candidates.pane import AnnotationPane
from colloc_gui.ui.dialogs import present
from colloc_gui.ui.view import View
from colloc_gui.ui.widgets.concordance import Concordance
from colloc_gui.ui.widgets.empty_state import Placeholder
from colloc_gui.ui.widgets.layout import down, framed, scrolled, split
from colloc_gui.ui.widgets.table import Column, DataTable
from colloc_gui.ui.widgets.text import literal

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Target, Workspace

ROWS_AHEAD = 3
AFTER_PAINT_MILLISECONDS = 100


class CandidatesView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._chosen: list[str] = []
        # Kept because each holds the alphabetical order of its words.
        self._word_columns: dict[str, Column] = {}
        # The length of the log when the table was to be sorted by a column that it does not have yet.
        self._sort_waits_since: int | None = None
        self._in_pane: tuple[int | None, int] | None = None
        self.filters = FilterBar(workspace)
        self.table = DataTable("Candidates", workspace.tasks)
        self.table.pin_first_column()
        self.concordance = Concordance(workspace)
        self.pane = AnnotationPane(workspace, self)
        self.curves = CurvesPane(workspace)
        self.details = Details(workspace)
        self._table_or_none = Placeholder(self.table, "mdi6.filter-off-outline")
        self._prepare_soon = QTimer(self, singleShot=True, interval=AFTER_PAINT_MILLISECONDS)
        self._prepare_soon.timeout.connect(self._prepare)
        self._arrange()

        self.table.row_changed.connect(workspace.set_current_row)
        self.table.selectionModel().selectionChanged.connect(self.when_visible(self._show_selection))
        self.table.sort_changed.connect(self._remember)
        self.table.horizontalHeader().sectionResized.connect(self._remember_widths)
        self.table.cell_activated.connect(self._show_sketch)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._show_menu)
        self.filters.changed.connect(self._filter)
        self.filters.left.connect(self.table.setFocus)
        workspace.current_row_changed.connect(self._remember_row)
        workspace.current_row_changed.connect(self.when_visible(self._show_current))
        workspace.columns_changed.connect(self._show_columns)
        workspace.blind_changed.connect(self._show_columns)
        for signal in (workspace.labels_changed, workspace.blind_changed):
            signal.connect(self.when_visible(self._show_labels))

    def _arrange(self) -> None:
        across_, down_ = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        table = framed(down(self.filters, framed(down(self._table_or_none, margin=4), "card"), spacing=4))
        lines = framed(down(self.concordance, margin=4), "card")
        details = framed(down(self.details, margin=4), "card")
        evidence = split(across_, "candidates: evidence", {lines: 68, details: 32})
        left = split(down_, "candidates: table", {table: 65, evidence: 35})
        # In a small window or with large text the side scrolls, and forces no size on the window.
        side = scrolled(framed(down(self.pane, self.curves, grow=self.curves, spacing=8)))
        self.setLayout(down(split(across_, "candidates: side", {left: 73, side: 27}), margin=8))
        self.setFocusProxy(self.table)
        self.workspace.blind_changed.connect(lambda: details.setVisible(self.details.has_panels()))
        self.workspace.table_changed.connect(lambda: details.setVisible(self.details.has_panels()))

    # Labelling

    def label_targets(self) -> list[Target]:
        return self.table.selected_rows().tolist()

    def advance(self) -> None:
        self.table.step(1)

    def go_back(self) -> None:
        self.table.step(-1)

    def reveal(self, row: int) -> None:
        self.table.go_to(row)

    # What other views ask for

    def show_row(self, row: int) -> None:
        if not self.table.go_to(row):
            self.filters.reset()
            self.table.go_to(row)

    def show_column(self, column_id: str) -> None:
        if column_id not in self._chosen:
            self._choose([*self._chosen, column_id])

    def show_measures(self, column_ids: Sequence[str]) -> None:
        offered = entries(self.workspace)
        self._choose([*(name for name in self._chosen if name in offered and not offered[name].score), *column_ids])

    def choose_columns(self) -> None:
        offered = [entry for entry in entries(self.workspace).values() if entry.id != "expression"]
        presets = PRESETS | self.workspace.column_presets
        present(ColumnChooser(self, "Columns", offered, self._chosen, presets, self._choose))

    def reset(self) -> None:
        self.filters.reset()
        for key in ("columns", "sort", "widths", "row"):
            self.workspace.set_state(key, None)
        self.follow_table()

    # Keeping the screen in step

    def follow_table(self, order: np.ndarray | None = None) -> None:
        workspace, table = self.workspace, self.table
        saved_row = workspace.state("row", [])
        self._word_columns, self._in_pane = {}, None
        self._chosen = [str(name) for name in workspace.state("columns", [])] or opening_columns(workspace)
        table.language = workspace.language
        table.widths = {name: width for name, width in workspace.state("widths", {}).items() if isinstance(width, int)}
        table.sorting = saved_sorting(workspace)
        table.set_columns(self._columns(), order=order)
        self._note_waiting_sort()
        self.filters.follow_table()
        self._filter()
        if (row := workspace.row_of_bookmark(saved_row)) is not None:
            table.go_to(row)
        self._prepare_soon.start()

    def _prepare(self) -> None:
        """Once the table has been painted, make ready what filtering and sorting by words will need."""
        slow, language = [column for column in self.table.columns if column.slow_to_sort], self.workspace.language

        def put_in_order(progress: Progress) -> None:
            for column in slow:
                progress.check()
                column.sort_keys(language)

        self.filters.survey()
        self.workspace.tasks.start("alphabetical order", put_in_order)

    def _columns(self) -> list[Column]:
        offered, columns = entries(self.workspace), []
        for name in dict.fromkeys(["expression", *self._chosen]):
            if name in offered and not (self.workspace.blind and offered[name].score):
                columns.append(self._word_columns.get(name) or make_column(self.workspace, offered[name]))
                if columns[-1].is_text:
                    self._word_columns[name] = columns[-1]
        # Words and counts stay in front of the scores, in their usual order.
        places = {name: place for place, name in enumerate(offered) if not offered[name].score}
        return sorted(columns, key=lambda column: places.get(column.id, len(offered)))

    def _show_columns(self) -> None:
        self.table.set_columns(self._columns(), keep_order=True)
        self._prepare_soon.start()
        self._sort_if_arrived()

    def _note_waiting_sort(self) -> None:
        workspace, sorting = self.workspace, self.table.sorting
        waits = sorting is not None and sorting[0] not in (*workspace.table.columns, "label", "note")
        self._sort_waits_since = len(workspace.project.log) if waits else None
        workspace.dismiss("sort")

    def _sort_if_arrived(self) -> None:
        """Rows stay where they are under someone who has begun to label them."""
        workspace, table = self.workspace, self.table
        if self._sort_waits_since is None or table.sorting is None or table.sorting[0] not in workspace.shown_columns():
            return
        sorting, untouched = table.sorting, self._sort_waits_since == len(workspace.project.log)
        self._sort_waits_since = None

        def sort() -> None:
            workspace.dismiss("sort")
            if sorting[0] in workspace.shown_columns():
                table.sort_by(*sorting)
                table.scrollTo(table.currentIndex())

        if untouched:
            sort()
        else:
            workspace.notify("sort", f"{entries(workspace)[sorting[0]].title} is ready.", {"Sort by it": sort})

    def _choose(self, column_ids: list[str]) -> None:
        self._chosen = column_ids
        self.workspace.set_state("columns", column_ids)
        self._show_columns()

    def _filter(self) -> None:
        self.table.set_filter(self.filters.matching())
        self.filters.show_count(len(self.table.order))
        if not len(self.table.order):
            self._table_or_none.show_message("No candidate matches", "", "Clear the filters", self.filters.reset)
            return
        self._table_or_none.show_content()
        if self.table.current_row() is None:
            self.table.go_to(int(self.table.order[0]))

    def _show_current(self) -> None:
        row = self.workspace.current_row
        if row is not None and row != self.table.current_row():
            self.table.go_to(row)
        self.concordance.show_row(row)
        position = self.table.currentIndex().row()
        self.concordance.prefetch(self.table.order[position + 1 : position + 1 + ROWS_AHEAD])
        self._show_selection()

    def _show_pane(self) -> None:
        self._in_pane = self.table.current_row(), self.table.selected_count()
        self.pane.show_row(*self._in_pane)

    def _show_selection(self) -> None:
        """A step to the next row changes both the current row and the selection, and is shown once."""
        if self._in_pane != (self.table.current_row(), self.table.selected_count()):
            self._show_pane()

    def _show_labels(self) -> None:
        self.table.refresh()
        self._show_pane()

    def _remember(self) -> None:
        self.workspace.set_state("sort", list(self.table.sorting or ()))
        self._note_waiting_sort()

    def _remember_widths(self) -> None:
        self.workspace.set_state("widths", dict(self.table.widths))

    def _remember_row(self, row: int | None) -> None:
        if row is not None:
            self.workspace.set_state("row", self.workspace.bookmark(row))

    def _word(self, row: int, side: str) -> tuple[str, str]:
        return self.workspace.table[side][row], self.workspace.table[f"{side}_pos"][row]

    def _show_sketch(self, row: int, column_id: str) -> None:
        self.workspace.show_sketch(*self._word(row, "x" if column_id.startswith("x") else "y"))

    def _show_menu(self, point: QPoint) -> None:
        if (row := self.table.current_row()) is None:
            return
        commands, menu = self.workspace.window.commands, QMenu(self)
        commands.refresh()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions([commands.qt[name] for name in commands.table if name.startswith("label_") or name == "note"])
        menu.addSeparator()
        for side in ("x", "y") if self.workspace.corpus else ():
            menu.addAction(literal(f"Sketch of “{self._word(row, side)[0]}”"), partial(self._show_sketch, row, side))
        menu.addAction("Copy", self.table.copy)
        menu.addAction(commands.qt["columns"])
        menu.popup(self.table.viewport().mapToGlobal(point))
