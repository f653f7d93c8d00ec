"""Precision along rankings, with the baseline and the band that random rankings reach."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from colloc_gui.ui.theme import tinted
from colloc_gui.ui.widgets.legend import MARKS, Style
from colloc_gui.ui.widgets.plot import Plot

Band = tuple[np.ndarray, np.ndarray, np.ndarray]
Line = tuple[np.ndarray, np.ndarray]
# The later groups are labelled only where there is room.
TICKS = [[(step / 100, f"{step}%") for step in group] for group in ((0, 100), (50,), (25, 75))]
MARKS_ON_A_CURVE = 5


@dataclass(frozen=True, eq=False)
class DrawnCurve:
    x: np.ndarray
    y: np.ndarray
    style: Style


class CurvePlot(Plot):
    """Each curve carries marks of its own shape, so that it can be told from the others without colour."""

    def __init__(self, paper: bool = False) -> None:
        super().__init__("Recall", "Precision", paper)
        self.curves: list[DrawnCurve] = []
        self._lines: list[pg.PlotCurveItem] = []
        self._right = 1.0
        item = self.getPlotItem()
        item.setMouseEnabled(False, False)
        item.setRange(xRange=(0, 1.01), yRange=(0, 1.03), padding=0)
        for side in ("left", "bottom"):
            item.getAxis(side).setTicks(TICKS)
            item.getAxis(side).setStyle(hideOverlappingLabels=30, textFillLimits=[(0, 0.9)])  # Labels may stick out.
        item.setContentsMargins(0, 6, 18, 0)
        self._band_edges = pg.PlotCurveItem(), pg.PlotCurveItem()
        self._band = pg.FillBetweenItem(*self._band_edges)
        self._baseline = pg.InfiniteLine(angle=0)
        self._faint = self._new_line(1)
        self._marks = pg.ScatterPlotItem()
        self._marks.setZValue(3)
        for part in (self._band, self._baseline, self._marks):
            item.addItem(part)

    def _new_line(self, height: int) -> pg.PlotCurveItem:
        line = pg.PlotCurveItem()
        line.setSegmentedLineMode("on")  # Qt strokes a long, wide path a hundred times more slowly.
        line.setZValue(height)
        self.getPlotItem().addItem(line)
        return line

    def count_along(self, label: str, right: int) -> None:
        """Put a count on the lower axis, in place of recall."""
        self._right = right
        self.name_axes(label, "Precision")
        self.getPlotItem().getAxis("bottom").setTicks(None)
        self.getPlotItem().getAxis("bottom").setStyle(maxTextLevel=1, textFillLimits=[(0, 0.4)])
        self.getPlotItem().setXRange(0, 1.01 * right, padding=0)

    def show_curves(
        self, curves: Sequence[DrawnCurve], baseline: float, band: Band, faint: Sequence[Line] = ()
    ) -> None:
        colours, marks = self.colours, []
        self.curves = list(curves)
        self._lines += [self._new_line(2) for _ in curves[len(self._lines) :]]
        for line in self._lines[len(curves) :]:
            line.hide()
        for number, (line, curve) in enumerate(zip(self._lines, curves, strict=False)):
            colour, symbol = curve.style.colour, MARKS[curve.style.mark]
            line.setData(curve.x, curve.y, pen=self.pen(colour, 2), antialias=True, skipFiniteCheck=True)
            line.show()
            look = {"symbol": symbol, "brush": pg.mkBrush(colour), "pen": pg.mkPen(colours.base, width=0.5)}
            look["size"] = 8 if symbol in ("o", "s") else 11  # The others fill less of their square.
            places = (np.arange(MARKS_ON_A_CURVE) + (number + 0.5) / len(curves)) / MARKS_ON_A_CURVE * self._right
            marks += [{"pos": (x, np.interp(x, curve.x, curve.y)), **look} for x in places if x >= curve.x[0]]
        self._marks.setData(marks)
        self._faint.setVisible(bool(faint))
        if faint:
            x, y = (np.concatenate([np.r_[line[axis], np.nan] for line in faint]) for axis in (0, 1))
            pen = self.pen(tinted(colours.muted, 60))
            self._faint.setData(x, y, pen=pen, connect="finite", antialias=False)
        self._baseline.setPen(self.pen(colours.muted, style=Qt.PenStyle.DashLine))
        self._baseline.setValue(baseline)
        self._band.setBrush(tinted(colours.muted, 35))
        for edge, heights in zip(self._band_edges, band[1:], strict=True):
            edge.setData(band[0], heights)
