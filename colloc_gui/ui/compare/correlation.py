"""A map of how alike the measures rank the candidates."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl
import pyqtgraph as pg
from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QComboBox, QGraphicsRectItem

from colloc_gui.ranking.columns import COMPARED_ROWS, correlations, first_distinct
from colloc_gui.ui.compare.figure import Figure, Point
from colloc_gui.ui.widgets.layout import across
from colloc_gui.ui.widgets.legend import Style, legend
from colloc_gui.ui.widgets.plot import Plot

if TYPE_CHECKING:
    from colloc_gui.ui.compare.comparison import Comparison

TASK = "correlation map"
BEST, SHADES = 20, 16
LONGEST_TITLE = 30


@dataclass(frozen=True, eq=False)
class _Map:
    names: list[str]
    rho: np.ndarray
    caption: str


def _map(table: pl.DataFrame, names: list[str], within: np.ndarray | None, chosen_by: str) -> _Map:
    from scipy.cluster.hierarchy import leaves_list, linkage

    rows = np.arange(len(table)) if within is None else np.flatnonzero(within)
    rho = correlations(table, names, rows)
    order = np.flatnonzero(~np.isnan(np.diag(rho)))
    if len(order) > 2:
        distances = 1 - np.abs(rho[np.ix_(order, order)])[np.triu_indices(len(order), 1)]
        order = order[leaves_list(linkage(distances, "average", optimal_ordering=True))]
    sample = f"{COMPARED_ROWS:,} of " * (len(rows) > COMPARED_ROWS)
    caption = f"Spearman's ρ over {sample}{len(rows):,} candidates, labelled or not. {chosen_by}"
    return _Map([names[index] for index in order], rho[np.ix_(order, order)], caption)


def _depth(rho: Any) -> Any:
    """Most measures correlate strongly, so most of the shades go to the high values."""
    return rho**3


class CorrelationFigure(Figure):
    title = "Correlations"
    hint = "Measures that rank alike stand together. Point at a square for its figure; click it for the scatter plot."
    paper_size = QSize(640, 520)
    pair_chosen = Signal(str, str)

    def __init__(self, comparison: Comparison) -> None:
        super().__init__(comparison)
        self._map = _Map([], np.empty((0, 0)), "")
        self._cursor = QGraphicsRectItem(0, 0, 1, 1)
        self._cursor.setZValue(9)
        self.plot.getPlotItem().vb.addItem(self._cursor, ignoreBounds=True)
        self.extent = QComboBox()
        self.extent.setAccessibleName("Measures on the map")
        self.extent.addItems([f"The best {BEST} that rank differently", "Every measure"])
        self.extent.setCurrentIndex(self.workspace.state("correlations", 0) % 2)
        self.extent.currentIndexChanged.connect(self.refresh)
        self.arrange(across(self.extent, None))
        self._asked: tuple[object, ...] = ()
        comparison.board_changed.connect(self.refresh)

    def redraw(self) -> None:
        board, scope, table = self.comparison.board, self.comparison.scope, self.rankers.scores.table
        if board is None or scope is None:
            return
        self.workspace.set_state("correlations", self.extent.currentIndex())
        names, chosen_by = board.measures, ""
        if not self.extent.currentIndex():
            names = first_distinct(board.best_first(names), board.alike, BEST)
            chosen_by = f"Measures chosen on {scope.caption}" if board.curves else ""
        if self._asked == (asked := (names, scope)):
            self._take(self._map)
            return

        def take(found: _Map) -> None:
            self._asked = asked
            self._take(found)

        self.workspace.tasks.start(TASK, lambda _: _map(table, names, scope.within, chosen_by), take)

    def _take(self, found: _Map) -> None:
        self._map = found
        self._cursor.hide()
        if len(found.names) > 1:
            self.show_plot()
        else:
            self.placeholder.show_message("Nothing to draw", "These candidates are too few or too alike to map.")

    def draw(self, plot: Plot) -> tuple[str, str]:
        item, colours, count = plot.getPlotItem(), plot.colours, len(self._map.names)
        shades = pg.ColorMap([-1, 0, 1], [colours.series[1], colours.alternate, colours.series[0]])
        item.clear()
        # One item for each shade paints far more quickly than a brush for each square.
        levels = np.round(_depth(self._map.rho) * SHADES)
        for level in np.unique(levels):
            up, along = np.nonzero(levels == level)
            # Squares that rank in reverse are smaller, so that the sign does not hang on colour.
            side = 1.0 if level >= 0 else 0.7
            brush = shades.map(level / SHADES, "qcolor")
            item.addItem(
                pg.BarGraphItem(x=along + 0.5, y=up + 0.5, width=side, height=side, brush=brush, pen=pg.mkPen(None))
            )
        item.invertY(True)
        item.setRange(xRange=(0, count), yRange=(0, count), padding=0)
        named = range(0, count, 1 + (count - 1) // (BEST + 4))
        titles = [self.rankers.title(self._map.names[place]) for place in named]
        titles = [title if len(title) <= LONGEST_TITLE else title[: LONGEST_TITLE - 1] + "…" for title in titles]
        item.getAxis("left").setTicks([[(p + 0.5, f"{t}  {p + 1}") for p, t in zip(named, titles, strict=True)]])
        item.getAxis("bottom").setTicks([[(place + 0.5, str(place + 1)) for place in named]])
        for side_name in ("left", "bottom"):
            item.getAxis(side_name).setStyle(tickLength=0, hideOverlappingLabels=False)
        plot.setAccessibleName("Map of the correlations between measures")
        steps = {-1: "−1, the reverse order", -0.7: "−0.7", 0.5: "0.5", 0.7: "0.7", 0.9: "0.9", 1: "1, the same order"}
        keys = [
            (Style(shades.map(_depth(v), "qcolor").name(), "▪" if v < 0 else "■"), text, "")
            for v, text in steps.items()
        ]
        return legend(keys, colours), self._map.caption

    def data(self) -> Callable[[], pl.DataFrame]:
        found = self._map
        return lambda: pl.DataFrame({"ranking": found.names, **dict(zip(found.names, found.rho, strict=True))})

    def _visit(self, along: int, down: int) -> str:
        names = self._map.names
        if not (0 <= along < len(names) and 0 <= down < len(names)):
            self._cursor.hide()
            return ""
        self._cursor.setPos(along, down)
        self._cursor.setPen(self.plot.pen(self.plot.colours.text, 2))
        self._cursor.show()
        first, second = (self.rankers.title(names[place]) for place in (down, along))
        return f"{first} and {second}: ρ = {self._map.rho[down, along]:.3f}"

    def hovered(self, point: Point) -> str:
        return self._visit(int(np.floor(point.x)), int(np.floor(point.y)))

    def clicked(self, point: Point) -> None:
        self.hovered(point)
        self.entered()

    def stepped(self, across: int, up: int, shift: bool) -> None:
        count = len(self._map.names)
        self.readout.setText(
            self._visit((int(self._cursor.x()) + across) % count, (int(self._cursor.y()) - up) % count)
        )

    def entered(self) -> None:
        if self._cursor.isVisible():
            self.pair_chosen.emit(*(self._map.names[int(place)] for place in (self._cursor.x(), self._cursor.y())))
