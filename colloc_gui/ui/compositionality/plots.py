"""The plots of a whole list. None tells anything by colour alone."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy

from colloc_gui.compositionality.bins import BINS, bin_numbers
from colloc_gui.compositionality.items import TYPES
from colloc_gui.ranking.columns import spread_sample
from colloc_gui.ui.compositionality.results import bin_colour
from colloc_gui.ui.theme import theme, tinted
from colloc_gui.ui.widgets.plot import Plot
from colloc_gui.ui.widgets.text import plain_tip

BIN_SYMBOLS = ("t", "s", "t1")
BIN_LEGEND = "▼ low   ■ medium   ▲ high"
MOST_POINTS = 1_500
SCALE_TICKS = [[(value, str(value)) for value in range(0, 101, 25)]]


def rows_by_type(types: pl.Series, usable: np.ndarray) -> dict[str, np.ndarray]:
    groups = {kind or "other": np.flatnonzero((types == kind).to_numpy() & usable) for kind in (*TYPES, "")}
    groups = {kind: rows for kind, rows in groups.items() if len(rows)}
    return {"all": groups["other"]} if list(groups) == ["other"] else groups


class StillPlot(Plot):
    """Drawn afresh each time, and neither panned nor zoomed."""

    def __init__(self, x_label: str = "", y_label: str = "") -> None:
        super().__init__(x_label, y_label)
        self.getPlotItem().setMouseEnabled(False, False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumSize(120, 100)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        for side in ("left", "bottom"):
            self.getPlotItem().getAxis(side).setStyle(hideOverlappingLabels=30, maxTextLevel=0)

    def begin(self, x_range: tuple[float, float], y_range: tuple[float, float]) -> None:
        self.getPlotItem().clear()
        self.getPlotItem().setRange(xRange=[*map(float, x_range)], yRange=[*map(float, y_range)], padding=0.03)

    def write(self, text: str, x: float, y: float, anchor: tuple[float, float] = (0.5, 0.5), **style: Any) -> None:
        label = pg.TextItem(text, **{"color": theme().colours.muted, "anchor": anchor} | style)
        label.setPos(x, y)
        self.addItem(label)

    def rule(self, position: Any, angle: int) -> None:
        self.addItem(pg.InfiniteLine(position, angle, pg.mkPen(theme().colours.muted, style=Qt.PenStyle.DashLine)))


class Histogram(StillPlot):
    """A row of bars for each type, each scaled to its own tallest."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Histogram of the scores, by type")
        self.counts: dict[str, np.ndarray] = {}

    def show_scores(self, values: np.ndarray, types: pl.Series, limits: tuple[float, float]) -> None:
        groups = rows_by_type(types, ~np.isnan(values))
        # Ten bars to a bin, so that none lies across a threshold.
        edges = np.linspace(0, max(3 * limits[0], 1) + 1e-9, 31)
        middles, width = (edges[1:] + edges[:-1]) / 2, edges[1]
        brushes = [tinted(bin_colour(number), 200) for number in bin_numbers(middles, limits)]
        self.begin((0, edges[-1]), (0, 1.18 * max(len(groups), 1)))
        self.counts = {kind: np.histogram(values[rows], edges)[0] for kind, rows in groups.items()}
        ticks = []
        for level, (kind, counts) in enumerate(reversed(self.counts.items())):
            heights = 0.85 * counts / counts.max()
            self.addItem(
                pg.BarGraphItem(
                    x=middles, y0=level, height=heights, width=0.85 * width, brushes=brushes, pen=pg.mkPen(None)
                )
            )
            ticks.append((level + 0.4, f"{kind} ({counts.sum():,})"))
        self.getPlotItem().getAxis("left").setTicks([ticks])
        for limit in limits:
            self.rule(limit, 90)
        names = (f"low ≤ {limits[0]:.1f}", "medium", f"high ≥ {limits[1]:.1f}")
        for number, name in enumerate(names):
            self.write(name, edges[5 + 10 * number], 1.1 * max(len(groups), 1))


class Scatter(StillPlot):
    """A point for each row, shaped and coloured by its bin. Clicking one picks its row."""

    picked = Signal(object)

    def __init__(self, x_label: str, y_label: str) -> None:
        super().__init__(x_label, y_label)
        self.points: list[pg.ScatterPlotItem] = []
        self.marker = pg.ScatterPlotItem(size=17, brush=None)
        self._xs = self._ys = np.empty(0)
        self._names = pl.Series(dtype=pl.String)

    def show_points(self, xs: np.ndarray, ys: np.ndarray, bins: np.ndarray, names: pl.Series, top: float = 0) -> int:
        """Both axes run to `top`, or to the highest value. Returns how many points were left out."""
        self._xs, self._ys, self._names = xs, ys, names
        known = np.flatnonzero(~np.isnan(xs + ys))
        drawn = spread_sample(known, MOST_POINTS)
        top = top or max(xs[known].max(initial=1), ys[known].max(initial=1))
        self.begin((0, top), (0, top))
        self.rule((0, 0), 45)
        self.points = []
        for number in range(len(BINS)):
            rows = drawn[bins[drawn] == number]
            style = {"symbol": BIN_SYMBOLS[number], "size": 6 if number == 1 else 8, "pen": None}
            points = pg.ScatterPlotItem(
                xs[rows],
                ys[rows],
                data=rows,
                brush=tinted(bin_colour(number), 170),
                hoverable=True,
                tip=self._tip,
                **style,
            )
            points.sigClicked.connect(self._clicked)
            self.points.append(points)
            self.addItem(points)
        self.marker.setPen(pg.mkPen(theme().colours.text, width=2))
        self.marker.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.addItem(self.marker)
        return len(known) - len(drawn)

    def mark(self, row: int | None) -> None:
        rows = [] if row is None or row >= len(self._xs) or np.isnan(self._xs[row] + self._ys[row]) else [row]
        self.marker.setData(self._xs[rows], self._ys[rows])

    def _tip(self, x: float, y: float, data: int) -> str:
        return plain_tip(f"{self._names[int(data)]} ({x:.0f}, {y:.0f})")

    def _clicked(self, _item: object, spots: Sequence[Any], _event: object = None) -> None:
        self.picked.emit(int(spots[0].data()))


class Distributions(StillPlot):
    """For each type, the ratings to the left of a line and the scores to its right."""

    def __init__(self) -> None:
        super().__init__("ratings ◀ | ▶ scores")
        self.setAccessibleName("Distributions of ratings and scores, by type")
        self.getPlotItem().getAxis("left").setTicks(SCALE_TICKS)

    def show_values(self, ratings: np.ndarray, values: np.ndarray, types: pl.Series) -> None:
        groups = rows_by_type(types, ~np.isnan(ratings + values))
        edges, colours = np.linspace(0, 100, 11), theme().colours
        self.begin((-0.5, max(len(groups), 1) - 0.5), (0, 100))
        for place, rows in enumerate(groups.values()):
            counts = np.array([np.histogram(column[rows], edges)[0] for column in (ratings, values)])
            for sizes, side, colour in zip(counts, (-1, 1), colours.series[2:4], strict=True):
                ends = place + side * (0.005 + 0.45 * sizes / counts.max())
                starts = np.full(len(ends), place + side * 0.005)
                bars = {"x0": np.minimum(starts, ends), "x1": np.maximum(starts, ends), "y0": edges[:-1], "height": 9}
                self.addItem(pg.BarGraphItem(**bars, brush=tinted(colour, 200), pen=pg.mkPen(None)))
        self.getPlotItem().getAxis("bottom").setTicks([list(enumerate(groups))])
