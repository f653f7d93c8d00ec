"""A plot that follows the theme."""

import html
from dataclasses import replace

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen
from PySide6.QtWidgets import QApplication

from colloc_gui.ui.theme import LIGHT, Colours, theme

PAPER = replace(LIGHT, muted="#303640", border="#303640")
PAPER_POINTS = 10


class Plot(pg.PlotWidget):
    """One for `paper` is black on white and has its own size of type, whatever the theme."""

    def __init__(self, x_label: str = "", y_label: str = "", paper: bool = False) -> None:
        super().__init__(enableMenu=False)
        self.paper = paper
        self.setAntialiasing(True)
        self.getPlotItem().hideButtons()
        self.getPlotItem().setContentsMargins(0, 6, 10, 0)
        theme().changed.connect(self._follow_theme)
        self.name_axes(x_label, y_label)

    @property
    def colours(self) -> Colours:
        return PAPER if self.paper else theme().colours

    def pen(self, colour: str | QColor, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
        """As wide on a dense screen as on any other: pyqtgraph counts the screen's own pixels."""
        return pg.mkPen(colour, width=width * (1 if self.paper else self.devicePixelRatioF()), style=style)

    def name_axes(self, x_label: str, y_label: str) -> None:
        self._axis_labels = {"bottom": x_label, "left": y_label}
        self.setAccessibleName(f"Plot of {y_label} against {x_label}")
        self._follow_theme()

    def _follow_theme(self) -> None:
        colours, font = self.colours, QApplication.font()
        font.setPointSizeF(PAPER_POINTS if self.paper else font.pointSizeF() * 0.9)
        self.setBackground(colours.base)
        for side, label in self._axis_labels.items():
            axis = self.getPlotItem().getAxis(side)
            axis.setPen(colours.border)
            axis.setTextPen(colours.muted)
            axis.setTickFont(font)
            axis.enableAutoSIPrefix(False)
            if label:
                style = {"color": colours.muted, "font-size": f"{font.pointSizeF():.0f}pt"}
                axis.setLabel(html.escape(label), **style)
