"""The precision–recall and top-n plots, with a threshold to drag."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
import polars as pl
import pyqtgraph as pg
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit

from colloc_gui.ranking.curves import Curve, missing_labels, random_band, random_top_band
from colloc_gui.ui.compare.figure import Figure, Point
from colloc_gui.ui.widgets.curve_plot import Band, CurvePlot, DrawnCurve, Line
from colloc_gui.ui.widgets.layout import across
from colloc_gui.ui.widgets.legend import Style, legend, series_style
from colloc_gui.ui.widgets.text import ElidedLabel, format_number, plain_label, plain_tip

if TYPE_CHECKING:
    from colloc_gui.ranking.leaderboard import Leaderboard
    from colloc_gui.ui.compare.comparison import Comparison

NEAR_PIXELS, FAINT_HANDICAP = 14, 4
STEPS, FAINT_STEPS = 300, 60
MAJORITY = 0.5001


class RecallFigure(Figure):
    title = "Precision–recall"
    hint = "Point at a curve to see its candidates, and click to go to one. Drag the dotted line to set a threshold."
    plot: CurvePlot

    def __init__(self, comparison: Comparison) -> None:
        super().__init__(comparison)
        self._line = pg.InfiniteLine(angle=90)
        self._dot, self._pointer = pg.ScatterPlotItem(size=12), pg.ScatterPlotItem(size=9)
        for item in (self._line, self._dot, self._pointer):
            item.setZValue(4)
            self.plot.getPlotItem().addItem(item)
        self.ranking = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.ranking.setMinimumContentsLength(11)
        self.ranking.setAccessibleName("Ranking that the threshold is on")
        self.ranking.activated.connect(lambda: self._choose(self.ranking.currentData()))
        self._sign = plain_label()
        self.value = QLineEdit()
        self.value.setMaximumWidth(self.fontMetrics().horizontalAdvance("0" * 11))
        self.value.setAccessibleName("Threshold")
        self.value.setToolTip(plain_tip("Type a threshold. Leave it empty for the one with the best F1."))
        self.value.editingFinished.connect(self._typed)
        self.outcome = ElidedLabel("muted")
        self.column = QCheckBox("Yes/no column")
        self.column.setToolTip(plain_tip("Add a column to the Candidates tab that says what this threshold accepts."))
        self.column.clicked.connect(self._keep)
        parts = plain_label("Threshold"), self.ranking, self._sign, self.value, self.outcome, self.column
        self.arrange(below=across(*parts, grow=self.outcome))
        comparison.drawn_changed.connect(self.refresh)

    # What the two plots differ in

    def places(self, curve: Curve) -> np.ndarray:
        """Where each of the curve's points lies on the lower axis."""
        return curve.recall

    def height_at(self, curve: Curve, x: float, point: int) -> float:
        return float(curve.precision[point])

    def line_of(self, curve: Curve, steps: int) -> Line:
        return curve.steps(steps)

    def figure_of(self, curve: Curve) -> tuple[str, float]:
        return "average precision", curve.ap

    def frame(self, plot: CurvePlot, total: int, positives: int) -> Band:
        return random_band(total, positives)

    # Drawing

    def new_plot(self, paper: bool) -> CurvePlot:
        return CurvePlot(paper)

    def _bold(self) -> dict[str, Curve]:
        drawn, ticked = self.comparison.drawn, self.comparison.ticked
        return (
            {name: drawn.curves[name] for name in drawn.best_first(list(ticked)) if name in drawn.curves}
            if drawn
            else {}
        )

    def _shown(self) -> dict[str, tuple[Curve, Leaderboard]]:
        """The bold curves, then the faint ones, which may be a moment behind."""
        board, drawn = self.comparison.board, self.comparison.drawn
        bold = {name: (curve, drawn) for name, curve in self._bold().items() if drawn}
        if not (board and self.comparison.shows_all):
            return bold
        return bold | {name: (curve, board) for name, curve in board.curves.items() if name not in bold}

    def redraw(self) -> None:
        drawn = self.comparison.drawn
        if drawn is None:
            self.placeholder.show_message("Comparing…")
        elif needed := missing_labels(drawn.positive):
            text = f"{needed}\n{self.comparison.caption}"
            self.placeholder.show_message(
                "No curves yet", text, "Annotate", lambda: self.workspace.show_tab("annotate")
            )
        elif not self._shown():
            text = "Tick rows of the leaderboard to draw them."
            self.placeholder.show_message("Nothing to draw", text, "Draw the best five", self.comparison.tick_best)
        else:
            self.show_plot()
            self._pointer.clear()
            self._show_threshold()

    def draw(self, plot: CurvePlot) -> tuple[str, str]:
        bold, ticked, shown = self._bold(), self.comparison.ticked, self._shown()
        first = next(iter(shown.values()))[0]
        band = self.frame(plot, int(first.accepted[-1]), int(first.found[-1]))
        styles = {name: series_style(plot.colours, ticked[name]) for name in bold}
        faint = [self.line_of(curve, FAINT_STEPS) for name, (curve, _) in shown.items() if name not in bold]
        lines = [DrawnCurve(*self.line_of(curve, STEPS), styles[name]) for name, curve in bold.items()]
        plot.show_curves(lines, first.baseline, band, faint)
        keys = [(styles[name], self._title(name, c), f"{self.figure_of(c)[1]:.3f}") for name, c in bold.items()]
        keys.append((Style(plot.colours.muted, "╌"), "Chance", f"{first.baseline:.3f}"))
        notes = f"Figures are {self.figure_of(first)[0]}; the band holds 95% of random rankings."
        return legend(keys, plot.colours), f"{self.comparison.caption} {notes}"

    def _title(self, name: str, curve: Curve) -> str:
        return self.rankers.title(name) + (f" ({curve.direction} first, by these labels)" * curve.direction_chosen)

    def data(self) -> Callable[[], pl.DataFrame]:
        shown, caption, expressions = self._shown(), self.comparison.caption, self.workspace.table["expression"]

        def points(name: str, curve: Curve, board: Leaderboard) -> pl.DataFrame:
            columns = {
                "ranking": name,
                "direction": curve.direction,
                "threshold": curve.thresholds,
                "accepted": curve.accepted,
                "found": curve.found,
                "precision": curve.precision,
                "recall": curve.recall,
                "expression": expressions.gather(board.rows[curve.order[curve.accepted - 1]]),
                "labels": caption,
            }
            return pl.DataFrame(columns)

        return lambda: pl.concat(points(name, *pair) for name, pair in shown.items())

    # Pointing

    def _point_at(self, curve: Curve, x: float) -> int:
        return min(int(np.searchsorted(self.places(curve), x)), len(curve.accepted) - 1)

    def _nearest(self, point: Point) -> tuple[str, int] | None:
        bold, pixel, found = self._bold(), self.pixel().y, []
        (left, right), _ = self.plot.getPlotItem().viewRange()
        for name, (curve, _) in self._shown().items() if left < point.x <= right else ():
            index = self._point_at(curve, point.x)
            distance = abs(self.height_at(curve, point.x, index) - point.y) / pixel
            if distance < NEAR_PIXELS:
                found.append((distance + FAINT_HANDICAP * (name not in bold), name, index))
        return min(found)[1:] if found else None

    def _candidate(self, name: str, index: int) -> tuple[int, int]:
        """The row that enters at a point, a collocation if one does, and how many others tie with it."""
        curve, board = self._shown()[name]
        tie = curve.order[curve.accepted[index - 1] if index else 0 : curve.accepted[index]]
        return int(board.rows[tie[board.positive[tie].argmax()]]), len(tie) - 1

    def _describe(self, name: str, index: int) -> str:
        curve, (row, tied) = self._shown()[name][0], self._candidate(name, index)
        rule = format_number(float(curve.thresholds[index]))
        rule = f"{'≤' if curve.low else '≥'} {rule}" if rule else "has no score"
        candidate = f"“\u2068{self.workspace.table['expression'][row]}\u2069”" + f" and {tied:,} tied" * bool(tied)
        figures = (
            f"top {curve.accepted[index]:,}, precision {curve.precision[index]:.0%}, recall {curve.recall[index]:.0%}"
        )
        return f"{self.rankers.title(name)} {rule} · {candidate} · {figures}"

    def hovered(self, point: Point) -> str:
        on_line = self._is_on_line(point)
        self.plot.viewport().setCursor(Qt.CursorShape.SplitHCursor if on_line else Qt.CursorShape.ArrowCursor)
        if (nearest := self._nearest(point)) is None:
            self._pointer.clear()
            return ""
        height = self.height_at(self._shown()[nearest[0]][0], point.x, nearest[1])
        self._pointer.setData([point.x], [height], brush=self.plot.colours.text, pen=self.plot.colours.base)
        return self._describe(*nearest)

    def clicked(self, point: Point) -> None:
        if nearest := self._nearest(point):
            self.workspace.show_row(self._candidate(*nearest)[0])

    # The threshold

    def _threshold(self) -> tuple[str, Curve, float, int] | None:
        """Its ranking, curve and value, and the last point that it accepts: −1 if there is none."""
        if not (bold := self._bold()):
            return None
        name, value = (*self.workspace.state("threshold", []), None, None)[:2]
        if name not in bold:
            name, value = next(iter(bold)), None
        curve = bold[name]
        if value is None:
            value = self.rankers.thresholds.get(name, [MAJORITY if name == "vote" else curve.best_f1[1]])[0]
        return name, curve, value, curve.last_accepted(value)

    def _show_threshold(self) -> None:
        threshold = self._threshold()
        for part in (self.ranking, self.value, self.column):
            part.setEnabled(threshold is not None)
        self._line.setVisible(threshold is not None)
        self._dot.clear()
        self.outcome.setText("")
        if threshold is None:
            return
        name, curve, value, index = threshold
        with QSignalBlocker(self.ranking):
            self.ranking.clear()
            for each in self._bold():
                self.ranking.addItem(self.rankers.title(each), each)
            self.ranking.setCurrentIndex(self.ranking.findData(name))
        self._sign.setText("≤" if curve.low else "≥")
        if not self.value.isModified():
            self.value.setText(f"{value:.4g}")
        self.column.setChecked(name in self.rankers.thresholds)
        colour = series_style(self.plot.colours, self.comparison.ticked[name]).colour
        self._line.setPen(self.plot.pen(colour, 2, Qt.PenStyle.DotLine))
        self._line.setValue(self.places(curve)[index] if index >= 0 else 0)
        if index < 0:
            self.outcome.setText("accepts none")
            return
        precision, recall = curve.precision[index], curve.recall[index]
        self._dot.setData([self._line.value()], [precision], brush=self.plot.colours.base, pen=self.plot.pen(colour, 2))
        self.outcome.setText(f"precision {precision:.0%}, recall {recall:.0%}, F1 {curve.f1[index]:.2f}")
        self.outcome.setToolTip(plain_tip(f"It accepts {curve.accepted[index]:,} of the labelled candidates."))

    def _choose(self, name: str, value: float | None = None, settled: bool = True) -> None:
        self.workspace.set_state("threshold", [name, value])
        if settled and value is not None and name in self.rankers.thresholds:
            self._keep(True)
        self._show_threshold()

    def _keep(self, wanted: bool) -> None:
        if threshold := self._threshold():
            name, curve, value, _ = threshold
            self.rankers.set_threshold(name, (value, curve.low) if wanted and not np.isnan(value) else None)

    def _typed(self) -> None:
        if self.value.isModified() and (threshold := self._threshold()):
            self.value.setModified(False)
            text = self.value.text().strip().replace(",", ".").replace("−", "-")
            value = pl.Series([text]).cast(pl.Float64, strict=False)[0] if text else threshold[1].best_f1[1]
            if value is None or not np.isfinite(value):
                self.workspace.tell(f"“{self.value.text()}” is not a number, so the threshold stays as it was.")
                value = threshold[2]
            self._choose(threshold[0], value)

    def _move_to(self, name: str, curve: Curve, index: int, settled: bool = True) -> None:
        index = max(0, min(index, int(np.count_nonzero(~np.isnan(curve.thresholds))) - 1))
        self._choose(name, float(curve.thresholds[index]), settled)
        self.readout.setText(self._describe(name, index))

    def _is_on_line(self, point: Point) -> bool:
        return self._line.isVisible() and abs(point.x - self._line.value()) < NEAR_PIXELS / 2 * self.pixel().x

    def dragged(self, start: Point, point: Point, done: bool) -> None:
        if threshold := self._threshold():
            self._move_to(threshold[0], threshold[1], self._point_at(threshold[1], point.x), done)

    def stepped(self, across: int, up: int, shift: bool) -> None:
        if threshold := self._threshold():
            name, curve, _, index = threshold
            if up:
                names = list(self._bold())
                self._choose(names[(names.index(name) - up) % len(names)])
            else:
                self._move_to(name, curve, index + across * (max(2, len(curve.accepted) // 100) if shift else 1))

    def entered(self) -> None:
        if threshold := self._threshold():
            self.workspace.show_row(self._candidate(threshold[0], max(threshold[3], 0))[0])


class TopFigure(RecallFigure):
    """Reaches ten times as far as the leaderboard's top n."""

    title = "Top n"

    def _reach(self, total: int) -> int:
        return min(total, 10 * self.comparison.top)

    def _sizes(self, total: int, steps: int) -> np.ndarray:
        return np.unique(np.linspace(1, self._reach(total), steps).round().astype(int))

    def places(self, curve: Curve) -> np.ndarray:
        return curve.accepted

    def height_at(self, curve: Curve, x: float, point: int) -> float:
        return curve.precision_at(int(np.clip(np.ceil(x), 1, curve.accepted[-1])))

    def line_of(self, curve: Curve, steps: int) -> Line:
        sizes = self._sizes(int(curve.accepted[-1]), 2 * steps)
        return sizes, curve.precisions_at(sizes)

    def _top(self, curve: Curve) -> int:
        return min(self.comparison.top, int(curve.accepted[-1]))

    def figure_of(self, curve: Curve) -> tuple[str, float]:
        return f"precision in the top {self._top(curve):,}", curve.precision_at(self._top(curve))

    def frame(self, plot: CurvePlot, total: int, positives: int) -> Band:
        plot.count_along("Length of the list, in labelled candidates", self._reach(total))
        return random_top_band(total, positives, self._sizes(total, 60))
