"""The path of backward selection: quality against the number of attributes."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
import polars as pl
import pyqtgraph as pg
from PySide6.QtCore import Qt

from colloc_gui.ui.compare.figure import Figure, Point
from colloc_gui.ui.compare.rankers import PRESET
from colloc_gui.ui.theme import tinted
from colloc_gui.ui.widgets.layout import across, button
from colloc_gui.ui.widgets.legend import Style, legend
from colloc_gui.ui.widgets.plot import Plot
from colloc_gui.ui.widgets.text import counted, plain_label

if TYPE_CHECKING:
    from colloc_gui.ranking.model import SelectionPath
    from colloc_gui.ui.compare.comparison import Comparison

RANKER = "logistic_selected"


class SelectionFigure(Figure):
    title = "Selection"
    hint = "Attributes are dropped one by one, from right to left. Point at the line to see which."

    def __init__(self, comparison: Comparison) -> None:
        super().__init__(comparison)
        self._path: SelectionPath | None = None
        self._basis, self._size = "", 1
        self.chosen = plain_label(role="small", wrap=True)
        self.arrange(below=across(self.chosen, button("Show these columns", self.entered), grow=self.chosen))
        self.rankers.waiting_changed.connect(self.refresh)

    def redraw(self) -> None:
        fit = self.rankers.fits.get(RANKER)
        self._path = path = fit.ranking.model.path if fit and fit.ranking else None
        if path and fit and fit.labels is not None:
            labels = f"{counted(int((fit.labels >= 0).sum()), 'label')}, {(fit.labels == 1).sum():,} positive"
            self._basis, self._size = f"Fitted on all {labels}; restrictions do not apply.", path.size
            self.chosen.setText("Chosen: " + "; ".join(map(self.rankers.title, path.chosen)))
            self.show_plot()
        elif RANKER in self.rankers.waiting:
            self.placeholder.show_message("Selecting attributes…", "", "Cancel", self.rankers.stop)
        elif fit:
            text = fit.problem or "Selection needs a few more labels of both kinds."
            self.placeholder.show_message(
                "No selection yet", text, "Annotate", lambda: self.workspace.show_tab("annotate")
            )
        else:
            self.placeholder.show_message(
                "No selection yet",
                "It finds the few measures that do as well as all.",
                "Select attributes",
                lambda: self.rankers.fit([RANKER]),
            )

    def draw(self, plot: Plot) -> tuple[str, str]:
        path, item, colours = self._path, plot.getPlotItem(), plot.colours
        assert path is not None
        sizes, line, chosen = np.arange(len(path.order)) + 1, *colours.series[:2]
        item.clear()
        edges = [pg.PlotCurveItem(sizes, path.quality + sign * path.error) for sign in (-1, 1)]
        item.addItem(pg.FillBetweenItem(*edges, brush=tinted(line, 40)))
        item.addItem(pg.PlotCurveItem(sizes, path.quality, pen=plot.pen(line, 2), antialias=True))
        item.addItem(pg.InfiniteLine(path.size, pen=plot.pen(chosen, style=Qt.PenStyle.DashLine)))
        item.addItem(pg.ScatterPlotItem([path.size], [path.quality[path.size - 1]], size=11, brush=chosen, pen=None))
        heights = (path.quality - path.error).min(), (path.quality + path.error).max()
        item.setRange(xRange=(0, len(sizes) + 1), yRange=heights, padding=0.03)
        plot.name_axes("Attributes kept", "MAP, cross-validated")
        keys = [
            (Style(line, "━"), "MAP with its standard error", ""),
            (Style(chosen, "●"), f"Chosen: {path.size} of {len(sizes)}", f"{path.quality[path.size - 1]:.3f}"),
        ]
        return legend(keys, colours), self._basis

    def data(self) -> Callable[[], pl.DataFrame]:
        path, basis = self._path, self._basis
        assert path is not None
        sizes = np.arange(len(path.order)) + 1
        columns = {"attributes": sizes, "adds": path.order, "map": path.quality, "standard_error": path.error}
        return lambda: pl.DataFrame({**columns, "chosen": np.where(sizes <= path.size, "yes", "no"), "labels": basis})

    def hovered(self, point: Point) -> str:
        if (path := self._path) is None or not 1 <= (size := round(point.x)) <= len(path.order):
            return ""
        self._size, last = size, self.rankers.title(path.order[size - 1])
        return f"{counted(size, 'attribute')}: MAP {path.quality[size - 1]:.3f}. Next to go: {last}"

    def stepped(self, across: int, up: int, shift: bool) -> None:
        self.readout.setText(self.hovered(Point(self._size + across, 0)) or self.readout.text())

    def entered(self) -> None:
        self.workspace.show_columns(self.workspace.column_presets.get(PRESET, ()))
        self.workspace.show_tab("candidates")
