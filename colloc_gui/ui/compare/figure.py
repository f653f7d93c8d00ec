"""What the plots of the Compare tab share: a caption, a line that reads out the pointer, and export."""

from __future__ import annotations

import html
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl
from PySide6.QtCore import QEvent, QObject, QPointF, QSize, Qt
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from colloc_gui.common.errors import CollocError
from colloc_gui.common.tables import atomic_output, write_table
from colloc_gui.ui.compare.files import save_in_background
from colloc_gui.ui.compare.paper import Page
from colloc_gui.ui.dialogs import choose_save_path
from colloc_gui.ui.errors import EXPECTED, report_error
from colloc_gui.ui.theme import styled, theme
from colloc_gui.ui.view import when_visible
from colloc_gui.ui.widgets.empty_state import Placeholder
from colloc_gui.ui.widgets.layout import Part, down, framed
from colloc_gui.ui.widgets.plot import Plot
from colloc_gui.ui.widgets.text import ElidedLabel

if TYPE_CHECKING:
    from colloc_gui.ui.compare.comparison import Comparison

FORMATS = "PNG picture (*.png);;PDF drawing (*.pdf);;SVG drawing (*.svg);;Its data (*.tsv)"
DRAG_PIXELS = 4
STEPS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}


@dataclass(frozen=True)
class Point:
    x: float
    y: float


class Figure(QWidget):
    """A subclass draws on any plot that it is handed: the one on screen, or a new one for a file."""

    title = ""
    hint = ""
    paper_size = QSize(640, 420)

    def __init__(self, comparison: Comparison) -> None:
        super().__init__()
        self.comparison, self.workspace, self.rankers = comparison, comparison.workspace, comparison.rankers
        self.plot: Any = self.new_plot(paper=False)
        self.plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.plot.setMinimumHeight(140)
        self.plot.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.plot.setAccessibleDescription(self.hint)
        self._viewport = self.plot.viewport()
        for watched in (self.plot, self._viewport):
            watched.installEventFilter(self)
        self.caption = styled(QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True), "small")
        self.readout = ElidedLabel("muted")
        self.readout.setText(self.hint)
        self._pressed: QPointF | None = None
        self._dragging = False
        self.refresh = when_visible(self, self.redraw)
        theme().changed.connect(self._follow_theme)

    def _follow_theme(self) -> None:
        self.refresh()

    def arrange(self, above: Part = None, below: Part = None) -> None:
        parts = filter(None, [self.readout, self.plot, self.caption, below])
        self.placeholder = Placeholder(framed(down(*parts, grow=self.plot, spacing=4)), "mdi6.chart-line")
        self.placeholder.show_message("")
        self.setLayout(down(*filter(None, [above, self.placeholder]), grow=self.placeholder, margin=4))

    def new_plot(self, paper: bool) -> Plot:
        plot = Plot(paper=paper)
        plot.getPlotItem().setMouseEnabled(False, False)
        for side in ("left", "bottom"):
            plot.getPlotItem().getAxis(side).setStyle(maxTickLevel=1, hideOverlappingLabels=30)
        return plot

    def redraw(self) -> None:
        """Show the plot, or say what it needs."""
        raise NotImplementedError

    def draw(self, plot: Any) -> tuple[str, str]:
        """Returns the legend, as rich text, and what the plot rests on."""
        raise NotImplementedError

    def data(self) -> Callable[[], pl.DataFrame]:
        """A function that a worker can call for the numbers behind the plot as it is now."""
        raise NotImplementedError

    def _captioned(self, plot: Plot) -> str:
        legend, basis = self.draw(plot)
        return "<br>".join(filter(None, [legend, html.escape(basis)]))

    def show_plot(self) -> None:
        self.caption.setText(self._captioned(self.plot))
        self.placeholder.show_content()

    @property
    def is_drawn(self) -> bool:
        return self.placeholder.currentWidget() is self.placeholder.content

    # The pointer and the keyboard, in the plot's own units

    def hovered(self, point: Point) -> str:
        return ""

    def clicked(self, point: Point) -> None:
        """A press and release in one place."""

    def dragged(self, start: Point, point: Point, done: bool) -> None:
        """Called all along a drag."""

    def stepped(self, across: int, up: int, shift: bool) -> None:
        """An arrow key."""

    def entered(self) -> None:
        """The Enter key."""

    def pixel(self) -> Point:
        return Point(*self.plot.getPlotItem().vb.viewPixelSize())

    def _point(self, position: QPointF) -> Point:
        point = self.plot.getPlotItem().vb.mapSceneToView(self.plot.mapToScene(position.toPoint()))
        return Point(point.x(), point.y())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and watched is self._viewport:
            self._follow_mouse(event)
            return True
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in STEPS:
                self.stepped(*STEPS[Qt.Key(event.key())], bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
                return True
            if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                self.entered()
                return True
        elif event.type() == QEvent.Type.Leave:
            self.readout.setText(self.hint)
        return False

    def _follow_mouse(self, event: QMouseEvent) -> None:
        position, pressed = event.position(), self._pressed
        if event.type() == QEvent.Type.MouseButtonPress and event.button() == Qt.MouseButton.LeftButton:
            self._pressed, self._dragging = position, False
        elif pressed is None:
            self.readout.setText(self.hovered(self._point(position)) or self.hint)
        else:
            done = event.type() == QEvent.Type.MouseButtonRelease
            self._pressed = None if done else pressed
            self._dragging |= (position - pressed).manhattanLength() > DRAG_PIXELS
            if self._dragging:
                self.dragged(self._point(pressed), self._point(position), done)
            elif done:
                self.clicked(self._point(position))

    # Files

    def choose_export(self) -> None:
        def chosen(path: Path) -> None:
            try:
                self.export(path)
            except EXPECTED as error:
                report_error(self.workspace.window, error)

        if self.is_drawn:
            name = re.sub(r"\W", "-", self.title.lower()) + ".png"  # LaTeX trips over spaces and dashes.
            choose_save_path(self.workspace.window, "Export the plot", name, FORMATS, chosen)
        else:
            self.workspace.tell("There is no plot to export yet.")

    def export(self, path: Path) -> None:
        workspace, suffix = self.workspace, path.suffix.lower()

        def save(picture: QImage) -> None:
            with atomic_output(path, workspace.paths) as temporary:
                if not picture.save(str(temporary)):
                    raise CollocError(f"{path} cannot be written: the disk may be full")

        if suffix == ".png":
            picture = self._on_paper().picture()
            save_in_background(workspace, path, lambda: save(picture))
        elif suffix in (".svg", ".pdf"):
            page = self._on_paper()
            drawing = page.svg(self.title) if suffix == ".svg" else page.pdf(self.title)
            with atomic_output(path, workspace.paths) as temporary:
                temporary.write_bytes(drawing)
            workspace.tell(f"Saved {path}")
        elif suffix in (".tsv", ".csv", ".xlsx"):
            data = self.data()
            save_in_background(workspace, path, lambda: write_table(data(), path, inputs=workspace.paths))
        else:
            raise CollocError(f"{path.name}: a plot is saved as .png, .pdf or .svg, and its data as .tsv")

    def _on_paper(self) -> Page:
        plot = self.new_plot(paper=True)
        return Page(plot, self.paper_size, lambda: self._captioned(plot))
