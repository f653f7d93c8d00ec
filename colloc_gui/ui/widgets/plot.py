"""A plot that follows the theme."""

import pyqtgraph as pg
from PySide6.QtWidgets import QApplication

from colloc_gui.ui.theme import theme


class Plot(pg.PlotWidget):
    def __init__(self, x_label: str = "", y_label: str = "") -> None:
        super().__init__(enableMenu=False)
        self._axis_labels = {"bottom": x_label, "left": y_label}
        self.setAccessibleName(f"Plot of {y_label} against {x_label}")
        self.setAntialiasing(True)
        self.getPlotItem().hideButtons()
        self.getPlotItem().setContentsMargins(0, 6, 10, 0)
        theme().changed.connect(self._follow_theme)
        self._follow_theme()

    def _follow_theme(self) -> None:
        colours, font = theme().colours, QApplication.font()
        font.setPointSizeF(font.pointSizeF() * 0.9)
        self.setBackground(colours.base)
        for side, label in self._axis_labels.items():
            axis = self.getPlotItem().getAxis(side)
            axis.setPen(colours.border)
            axis.setTextPen(colours.muted)
            axis.setTickFont(font)
            axis.enableAutoSIPrefix(False)
            if label:
                axis.setLabel(label, **{"color": colours.muted, "font-size": f"{font.pointSizeF():.0f}pt"})
