"""Precision against recall, with the baseline and the band that random rankings reach."""

import html
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from colloc_gui.ui.theme import theme, tinted
from colloc_gui.ui.widgets.plot import Plot

Band = tuple[np.ndarray, np.ndarray, np.ndarray]
TICKS = [[(step / 4, f"{step * 25}%") for step in range(5)]]


@dataclass(frozen=True, eq=False)
class DrawnCurve:
    name: str
    x: np.ndarray
    y: np.ndarray
    colour: str
    faint: bool = False


class CurvePlot(Plot):
    """Faint curves lie underneath and stay out of the legend."""

    def __init__(self, x_label: str = "Recall", y_label: str = "Precision", legend: bool = True) -> None:
        super().__init__(x_label, y_label)
        self.curves: list[DrawnCurve] = []
        self._lines: list[pg.PlotCurveItem] = []
        item = self.getPlotItem()
        item.setMouseEnabled(False, False)
        item.setRange(xRange=(0, 1.01), yRange=(0, 1.03), padding=0)
        item.getAxis("left").setTicks(TICKS)
        if x_label == "Recall":
            item.getAxis("bottom").setTicks(TICKS)
        for side in ("left", "bottom"):
            item.getAxis(side).setStyle(hideOverlappingLabels=30)  # The pixels by which a label may stick out.
        item.setContentsMargins(0, 6, 18, 0)
        self._band_edges = pg.PlotCurveItem(), pg.PlotCurveItem()
        self._band = pg.FillBetweenItem(*self._band_edges)
        self._baseline = pg.InfiniteLine(angle=0)
        self.legend = pg.LegendItem(offset=(-6, 4), verSpacing=-6)
        self.legend.setParentItem(item.vb)
        self.legend.setVisible(legend)
        item.addItem(self._band)
        item.addItem(self._baseline)

    def show_curves(
        self, curves: Sequence[DrawnCurve], baseline: float | None = None, band: Band | None = None
    ) -> None:
        colours = theme().colours
        self.curves = list(curves)
        while len(self._lines) < len(curves):
            self._lines.append(pg.PlotCurveItem(antialias=True, skipFiniteCheck=True))
            self._lines[-1].setSegmentedLineMode("on")  # Qt strokes a long, wide path a hundred times more slowly.
            self.getPlotItem().addItem(self._lines[-1])
        for line in self._lines[len(curves) :]:
            line.hide()
        for line, curve in zip(self._lines, curves, strict=False):
            pen = pg.mkPen(tinted(curve.colour, 70) if curve.faint else curve.colour, width=1 if curve.faint else 2)
            line.setData(curve.x, curve.y, pen=pen)
            line.setZValue(1 if curve.faint else 2)
            line.show()
        self._baseline.setVisible(baseline is not None)
        self._baseline.setPen(pg.mkPen(colours.muted, style=Qt.PenStyle.DashLine))
        self._baseline.setValue(baseline or 0)
        self._band.setVisible(band is not None)
        self._band.setBrush(tinted(colours.muted, 35))
        for edge, heights in zip(self._band_edges, band[1:] if band else (), strict=False):
            edge.setData(band[0] if band else None, heights)
        if self.legend.isVisible():
            self._fill_legend()

    def _fill_legend(self) -> None:
        colours = theme().colours
        self.legend.clear()
        self.legend.setBrush(tinted(colours.base, 215))
        self.legend.setLabelTextColor(colours.text)
        self.legend.setLabelTextSize(f"{QApplication.font().pointSizeF() * 0.9:.0f}pt")
        for line, curve in zip(self._lines, self.curves, strict=False):
            if not curve.faint:
                self.legend.addItem(line, html.escape(curve.name))
