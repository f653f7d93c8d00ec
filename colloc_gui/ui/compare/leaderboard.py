"""The table of every measure and ranker, and the paired test between two of them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
import polars as pl
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QSpinBox, QWidget

from colloc_gui.ranking.curves import Curve, missing_labels
from colloc_gui.ui.compare.files import export_table
from colloc_gui.ui.theme import theme
from colloc_gui.ui.widgets.empty_state import Placeholder
from colloc_gui.ui.widgets.layout import across, button, down, framed, icon_button
from colloc_gui.ui.widgets.legend import series_style
from colloc_gui.ui.widgets.table import Column, DataTable
from colloc_gui.ui.widgets.text import plain_label, plain_tip

if TYPE_CHECKING:
    from colloc_gui.ranking.leaderboard import Leaderboard
    from colloc_gui.ui.compare.comparison import Comparison

TEST = "paired test"
BUSY, STALE = "fitting…", "outdated"
PICK_TWO = "Select two rows (Ctrl+click) to test whether one is really better than the other."
TIPS = {
    "tick": "Click here, or press Space, to draw the curve.",
    "title": "★ marks a ranker, which combines measures; ≈ a measure that ranks like another; † a caveat. "
    "Select the row to read more. Double-click to sort the candidates by it.",
    "ap": "Average precision: the area under the precision–recall curve. Rankers are tested out of fold.",
    "interval": "Where average precision would lie for 95% of samples of labels like these. Needs 10 of each class.",
    "map": "Mean precision between 10% and 90% recall, which leaves out the unstable ends.",
    "top": "The share of collocations among the highest-ranked labelled candidates.",
    "f1": "The best balance of precision and recall that a threshold can reach.",
    "direction": "Whether high or low scores come first. * marks a direction that was chosen on these labels.",
}


class LeaderboardPanel(QWidget):
    def __init__(self, comparison: Comparison) -> None:
        super().__init__()
        self._comparison, self._workspace, self._rankers = comparison, comparison.workspace, comparison.rankers
        self.names: list[str] = []
        self._tested: list[Curve] = []
        self._ticked: dict[str, int] = {}
        self._states: dict[str, str] = {}
        self.table = DataTable("Leaderboard")
        saved = self._workspace.state("leaderboard sort", [])
        self.table.sorting = (str(saved[0]), bool(saved[1])) if len(saved) == 2 and saved[0] in TIPS else ("ap", True)
        self.table.sort_changed.connect(lambda: self._workspace.set_state("leaderboard sort", self.table.sorting))
        self.table.cell_clicked.connect(lambda row, column: self._toggle([row]) if column == "tick" else None)
        self.table.cell_activated.connect(lambda row, column: None if column == "tick" else self._sort_candidates(row))
        self.table.selectionModel().selectionChanged.connect(self._test)
        space = QShortcut(QKeySequence(Qt.Key.Key_Space), self.table, context=Qt.ShortcutContext.WidgetShortcut)
        space.activated.connect(lambda: self._toggle(self.table.selected_rows().tolist()))
        self.all = button("All", lambda: comparison.show_all(self.all.isChecked()))
        self.all.setCheckable(True)
        self.all.setChecked(comparison.shows_all)
        self.all.setToolTip(plain_tip("Draw every curve faintly, with the ticked ones on top."))
        self.top = QSpinBox(prefix="Top ", minimum=1, maximum=99_999, singleStep=10)
        self.top.setKeyboardTracking(False)
        self.top.setAccessibleName("Length of the top list")
        self.top.valueChanged.connect(comparison.set_top)
        self.refit = button("Refit rankers", lambda: self._rankers.fit(self._rankers.names), "chip")
        self.verdict = plain_label(PICK_TWO, "muted", wrap=True)
        self.verdict.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        buttons = button("Best five", comparison.tick_best), self.all, button("None", comparison.tick_none)
        export = icon_button("mdi6.export-variant", "Export the leaderboard", self._export)
        controls = across(plain_label("Draw"), *buttons, None, self.refit, self.top, export)
        content = framed(down(controls, self.table, self.verdict, grow=self.table))
        self.placeholder = Placeholder(content, "mdi6.podium")
        self.placeholder.show_message("Comparing…")
        self.setLayout(down(self.placeholder, margin=4))
        self.setFocusProxy(self.table)
        comparison.board_changed.connect(self._show_board)
        comparison.drawn_changed.connect(self._follow_ticks)
        self._rankers.waiting_changed.connect(self._follow_rankers)

    def _toggle(self, rows: list[int]) -> None:
        ticked = self._comparison.ticked
        wanted = any(self.names[row] not in ticked for row in rows)
        for row in rows:
            self._comparison.tick(self.names[row], wanted)

    def _sort_candidates(self, row: int) -> None:
        if (board := self._comparison.board) and (curve := board.curves.get(self.names[row])):
            self._rankers.show_in_table(self.names[row], curve.low)

    def _follow_ticks(self) -> None:
        self._ticked = self._comparison.ticked
        self.table.refresh()
        self._test()

    def _follow_rankers(self) -> None:
        rankers = self._rankers
        self._states = {name: self._state_of(name) for name in rankers.names}
        self.refit.setVisible(STALE in self._states.values())
        self.table.refresh()

    def _state_of(self, name: str) -> str:
        rankers = self._rankers
        if name in rankers.waiting:
            return BUSY
        if not rankers.is_current(name):
            return STALE
        return rankers.fits[name].problem or self._comparison.caveat(name)

    def _show_board(self) -> None:
        board, table = self._comparison.board, self.table
        if board is None:
            self.placeholder.show_message("Comparing…")
            return
        if needed := missing_labels(board.positive):
            sample = "New random sample…", lambda: self._workspace.trigger("random_sample")
            self.placeholder.show_message(
                "No figures yet", f"{needed}\nA random sample gives the fairest ones.", *sample
            )
            return
        same, self.names = self.names == board.names, board.names
        self._ticked = self._comparison.ticked
        self.placeholder.show_content()
        self._follow_rankers()
        if not self.top.hasFocus():
            with QSignalBlocker(self.top):
                self.top.setValue(self._comparison.top)
        scrolled = table.verticalScrollBar().value()
        table.set_columns(self._columns(board), keep_order=same)
        table.sort_by(*(table.sorting or ("ap", True)))
        table.updateGeometries()
        table.verticalScrollBar().setValue(scrolled)
        self._test()

    def _columns(self, board: Leaderboard) -> list[Column]:
        names, title, top = self.names, self._rankers.title, min(self._comparison.top, len(board.rows))
        curves = [board.curves.get(name) for name in names]

        def figure(column_id: str, heading: str, of: Callable[[Curve], float]) -> Column:
            values = np.array([of(curve) if curve else np.nan for curve in curves])
            texts = ["" if np.isnan(value) else f"{value:.3f}" for value in values]
            return Column(column_id, heading, values, TIPS[column_id], width=5, text=texts.__getitem__)

        def chip(row: int) -> str | None:
            number = self._ticked.get(names[row])
            return None if number is None else series_style(theme().colours, number).colour

        def interval(row: int) -> str:
            bounds, state = board.intervals.get(names[row]), self._states.get(names[row], "")
            if state in (BUSY, STALE) or (state and not curves[row]):
                return state
            if board.too_few_to_resample:
                return "few labels"
            return "{:.2f}–{:.2f}".format(*bounds) if bounds else "…" if curves[row] else ""

        def marked(name: str) -> str:
            if name in board.rankers:
                return f"★ {title(name)}" + " †" * bool(name in board.curves and self._comparison.caveat(name))
            return title(name) + " ≈" * bool(board.alike.get(name))

        directions = [curve.direction + "*" * curve.direction_chosen if curve else "" for curve in curves]
        lower = np.array([board.intervals.get(name, (np.nan,))[0] for name in names])
        return [
            Column(
                "tick",
                "",
                np.zeros(len(names), bool),
                TIPS["tick"],
                width=2,
                text=lambda row: "☑" if names[row] in self._ticked else "☐",
                chip=chip,
                keys=lambda: np.array([name in self._ticked for name in names], float),
            ),
            Column("title", "Measure or ranker", [*map(marked, names)], TIPS["title"], width=27),
            figure("ap", "AP", lambda curve: curve.ap),
            Column("interval", "Interval", lower, TIPS["interval"], width=9, text=interval),
            figure("map", "MAP", lambda curve: curve.map),
            figure("top", f"Top {top:,}", lambda curve: curve.precision_at(top)),
            figure("f1", "F1", lambda curve: curve.best_f1[0]),
            Column("direction", "First", directions, TIPS["direction"], width=5),
        ]

    def _remark(self, board: Leaderboard, name: str) -> str:
        alike = board.alike.get(name)
        return "ranks like " + "; ".join(map(self._rankers.title, alike)) if alike else self._states.get(name, "")

    def _test(self) -> None:
        """Of the two selected rows; or else of the ticked ones, if those are two."""
        board, tasks = self._comparison.board, self._workspace.tasks
        selected = [self.names[row] for row in self.table.selected_rows()]
        pair = selected if len(selected) == 2 else list(self._comparison.ticked)
        curves = [board.curves[name] for name in pair if name in board.curves] if board else []
        if board is None or len(pair) != 2 or len(curves) != 2:
            tasks.drop(TEST)
            self._tested = []
            remark = self._remark(board, selected[0]) if board and len(selected) == 1 else ""
            self.verdict.setText(f"{self._rankers.title(selected[0])}: {remark}" if remark else PICK_TWO)
        elif curves != self._tested:
            self._tested, titles = curves, [self._rankers.title(name) for name in pair]
            self.verdict.setText("Testing…")
            tasks.start(
                TEST,
                lambda progress: board.bootstrap(progress).compare(*curves).in_words(*titles),
                self.verdict.setText,
            )

    def _export(self) -> None:
        if board := self._comparison.board:
            figures = board.figures([self.names[row] for row in self.table.order], [self._comparison.top])
            figures = figures.with_columns(basis=pl.lit(self._comparison.caption))
            export_table(self._workspace, "Export the leaderboard", "leaderboard.tsv", figures)
