"""The collocates as a network."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from colloc_gui.common.errors import CollocError
from colloc_gui.common.tables import atomic_output
from colloc_gui.lexicon.network import MOST_WORDS, Network, expand, fitted
from colloc_gui.ui.dialogs import choose_save_path
from colloc_gui.ui.errors import EXPECTED, report_error
from colloc_gui.ui.sketch.exporting import file_name
from colloc_gui.ui.sketch.page import TASK, Page, Pick, Query
from colloc_gui.ui.theme import LIGHT, Colours, theme, tinted
from colloc_gui.ui.widgets.layout import across, button, down
from colloc_gui.ui.widgets.text import ElidedLabel

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

PADDING, CLEARANCE, WIDEST_WORD = QSizeF(18, 8), 6, 180
PRINT_SCALE = 3
HINT = "Click a word to add its collocates; double-click for its own graph. Thicker lines rank higher."
_STEPS = {Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1}


class Canvas(QWidget):
    selected_changed = Signal()
    expansion_requested = Signal(int)
    word_activated = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.network: Network | None = None
        self.selected = 0
        self._pressed: int | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Network of collocates. Arrow keys select a word, Space adds its collocates")
        self.setMinimumSize(200, 160)

    def show_network(self, network: Network | None, selected: int) -> None:
        self.network = network
        self.select(selected)

    def select(self, number: int) -> None:
        self.selected = number % len(self.network.words) if self.network else 0
        self.setAccessibleDescription(str(self.network.words[self.selected]) if self.network else "")
        self.update()
        self.selected_changed.emit()

    def _font(self, network: Network, number: int) -> QFont:
        font = self.font()
        font.setPixelSize(round(self.fontInfo().pixelSize() * (1 if number else 1.3)))  # The same in a picture.
        font.setBold(number in network.expanded)
        return font

    def boxes(self) -> list[QRectF]:
        if (network := self.network) is None:
            return []
        sizes = [
            QFontMetricsF(self._font(network, number)).size(0, word.text).boundedTo(QSizeF(WIDEST_WORD, 50)) + PADDING
            for number, word in enumerate(network.words)
        ]
        room = np.array([(size.width(), size.height()) for size in sizes]) + CLEARANCE
        centres = fitted(network.points, room, np.array([self.width(), self.height()])).tolist()
        corners = (QPointF(x - s.width() / 2, y - s.height() / 2) for (x, y), s in zip(centres, sizes, strict=True))
        return list(map(QRectF, corners, sizes))

    def draw(self, painter: QPainter, colours: Colours, selected: int | None = None) -> None:
        painter.fillRect(self.rect(), QColor(colours.base))
        if (network := self.network) is None:
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        boxes, chosen = self.boxes(), network.link_to(selected or 0)
        for link in network.links:
            ink = QColor(colours.accent) if link is chosen else tinted(colours.muted, 110)
            painter.setPen(QPen(ink, 0.7 + 2.5 * link.strength))
            painter.drawLine(boxes[link.source].center(), boxes[link.target].center())
        for number, (word, box) in enumerate(zip(network.words, boxes, strict=True)):
            painter.setPen(QPen(QColor(colours.accent), 2) if number == selected else QPen(QColor(colours.border)))
            painter.setBrush(QColor(colours.selection if number in network.expanded else colours.window))
            painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
            painter.setPen(QColor(colours.text))
            painter.setFont(self._font(network, number))
            text = painter.fontMetrics().elidedText(word.text, Qt.TextElideMode.ElideRight, WIDEST_WORD)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def save(self, path: Path) -> None:
        """On white, whatever the theme."""
        picture: QImage | QSvgGenerator
        if path.suffix.lower() == ".svg":
            picture = QSvgGenerator()
            picture.setFileName(str(path))
            picture.setSize(self.size())
            picture.setViewBox(self.rect())
        elif path.suffix.lower() == ".png":
            picture = QImage(self.size() * PRINT_SCALE, QImage.Format.Format_RGB32)
            picture.setDevicePixelRatio(PRINT_SCALE)
        else:
            raise CollocError("The picture's name must end in .png or .svg.")
        with QPainter(picture) as painter:
            self.draw(painter, LIGHT)
        if isinstance(picture, QImage) and not picture.save(str(path)):
            raise CollocError("The picture could not be written. Is the disk full?")

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.draw(painter, theme().colours, self.selected)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = next((n for n, box in enumerate(self.boxes()) if box.contains(event.position())), None)
        if self._pressed is not None:
            self.select(self._pressed)
            self.expansion_requested.emit(self._pressed)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have moved the word from under the pointer."""
        if self.network and self._pressed:
            self.word_activated.emit(self.network.words[self.selected])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self.select(self.selected + _STEPS[Qt.Key(event.key())])
        elif event.key() == Qt.Key.Key_Space:
            self.expansion_requested.emit(self.selected)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.network:
            self.word_activated.emit(self.network.words[self.selected])
        else:
            super().keyPressEvent(event)


class GraphPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.canvas, self.hint = Canvas(), ElidedLabel("muted")
        again = button("Start again", self._start_again, "quiet")
        save = button("Save picture…", self._save, icon_name="mdi6.image-outline")
        self.setLayout(down(across(self.hint, again, save, grow=self.hint, margin=6), self.canvas, grow=self.canvas))
        self.canvas.selected_changed.connect(self.pick_changed)
        self.canvas.word_activated.connect(self.word_activated)
        self.canvas.expansion_requested.connect(self._expand)
        self.setFocusProxy(self.canvas)

    @property
    def pick(self) -> Pick | None:
        network = self.canvas.network
        if network and self.query and (link := network.link_to(self.canvas.selected)):
            return Pick(link.collocation, network.words[link.source], self.query.sketcher)
        return None

    def clear(self) -> None:
        self.canvas.show_network(None, 0)

    def step(self, distance: int) -> None:
        self.canvas.select(self.canvas.selected + distance)

    def show_query(self, query: Query) -> None:
        """What was expanded is kept while the user looks at another page."""
        same, self.query = query == self.query, query
        if not (same and self.canvas.network):
            self._start_again()

    def _start_again(self) -> None:
        if self.query:
            self.clear()
            self._grow(self.query, Network((self.query.headword,)), 0)

    def _expand(self, number: int) -> None:
        if self.query and (network := self.canvas.network) and number not in network.expanded:
            self._grow(self.query, network, number)

    def _grow(self, query: Query, network: Network, number: int) -> None:
        def show(grown: Network) -> None:
            hint = HINT
            if len(grown.words) == MOST_WORDS:
                hint = f"A graph holds {MOST_WORDS} words. Start again, or double-click a word for its own graph."
            elif len(grown.links) == len(network.links):
                hint = f"{grown.words[number]} has no more collocates. Try a lower frequency."
            self.hint.setText(hint)
            self.canvas.show_network(grown, self.canvas.selected or 1)

        self.workspace.tasks.start(TASK, lambda _: expand(network, number, query.sketcher, query.choices), show)

    def _save(self) -> None:
        if self.query:
            name = file_name(self.query.headword.text, ".png")
            choose_save_path(self.window(), "Save the picture", name, "PNG (*.png);;SVG (*.svg)", self._write)

    def _write(self, path: Path) -> None:
        try:
            with atomic_output(path, [self.workspace.project.path, *self.workspace.paths]) as temporary:
                self.canvas.save(temporary)
        except EXPECTED as error:
            report_error(self.window(), error)
        else:
            self.workspace.tell(f"Saved the picture as {path}.")
