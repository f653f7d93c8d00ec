"""A strip plot of where in the corpus something occurs."""

import numpy as np
from PySide6.QtCore import QLineF
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from colloc_gui.lexicon.spread import Spread
from colloc_gui.ui.theme import theme, tinted
from colloc_gui.ui.widgets.text import plain_tip

HEIGHT, SHORTEST_MARK = 16, 0.35


class SpreadStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.spread: Spread | None = None
        self.setFixedHeight(HEIGHT)
        self.setAccessibleName("Spread over the corpus")
        self.setToolTip(plain_tip("Where it occurs, from the corpus's start to its end. Taller marks are more often."))

    def show_spread(self, spread: Spread | None) -> None:
        self.spread = spread
        self.setAccessibleDescription(spread.summary if spread else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.spread is None:
            return
        colours, counts = theme().colours, self.spread.strip
        filled, step = np.flatnonzero(counts), (self.width() - 2) / len(counts)
        tops = HEIGHT * (1 - SHORTEST_MARK) * (1 - counts[filled] / counts.max())
        marks = zip((1 + (filled + 0.5) * step).tolist(), tops.tolist(), strict=True)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), tinted(colours.border, 110))
            painter.setPen(QPen(QColor(colours.accent), max(int(step), 1)))
            painter.drawLines([QLineF(x, top, x, HEIGHT) for x, top in marks])
