"""A plot with its caption as a figure for print: a sharp PNG, or a PDF or SVG of plain shapes and text."""

import html
from collections.abc import Callable

import pyqtgraph as pg
from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QFontInfo,
    QImage,
    QPageSize,
    QPaintDevice,
    QPainter,
    QPainterPath,
    QPdfWriter,
    QPen,
    QTextDocument,
)
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QGraphicsPathItem

from colloc_gui.ui.widgets.plot import PAPER, PAPER_POINTS, Plot

PIXELS_PER_INCH, METRES_PER_INCH = 96, 0.0254
PRINT_SCALE = 4
MARGIN = 8
EXACT_SIZE = QPageSize.SizeMatchPolicy.ExactMatch


class Page:
    """`draw` fills the plot and returns its caption. A page can be written once."""

    def __init__(self, plot: Plot, size: QSize, draw: Callable[[], str]) -> None:
        self._plot, self._caption = plot, QTextDocument()
        plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        plot.resize(size)
        plot.show()
        font = QApplication.font()
        font.setPointSizeF(PAPER_POINTS - 1)
        self._caption.setDefaultFont(font)
        self._caption.setHtml(f'<div style="color:{PAPER.muted}">{draw()}</div>')
        self._caption.setTextWidth(plot.width())
        self._area = QRectF(plot.rect())
        self._page = self._area.marginsAdded(QMarginsF(MARGIN, MARGIN, MARGIN, MARGIN + self._caption.size().height()))
        for _ in range(2):  # An axis learns its width only by being painted.
            plot.grab()
            plot.getPlotItem().layout.activate()
        for item in plot.scene().items():
            _make_scalable(item)

    def picture(self) -> QImage:
        picture = QImage(self._page.size().toSize() * PRINT_SCALE, QImage.Format.Format_RGB32)
        picture.setDevicePixelRatio(PRINT_SCALE)
        self._paint(picture)
        # Set only now, since type would grow with it.
        picture.setDotsPerMeterX(dots := round(PIXELS_PER_INCH * PRINT_SCALE / METRES_PER_INCH))
        picture.setDotsPerMeterY(dots)
        return picture

    def svg(self, title: str) -> bytes:
        drawing, output = QSvgGenerator(), QBuffer()
        drawing.setOutputDevice(output)
        drawing.setResolution(self._plot.logicalDpiY())
        drawing.setSize(self._page.size().toSize())
        drawing.setViewBox(QRectF(0, 0, self._page.width(), self._page.height()))
        drawing.setTitle(title)
        drawing.setDescription("Drawn by Colloc")
        self._paint(drawing)
        # Qt writes its own alias for the font, such as "Sans Serif", for which other programs may show no text.
        font = QApplication.font()
        families = html.escape(f"'{QFontInfo(font).family()}', Arial, sans-serif")
        written, wanted = (f'font-family="{name}"'.encode() for name in (font.family(), families))
        return bytes(output.data().data()).replace(written, wanted)

    def pdf(self, title: str) -> bytes:
        output = QBuffer()
        output.open(QBuffer.OpenModeFlag.WriteOnly)
        document, resolution = QPdfWriter(output), self._plot.logicalDpiY()
        document.setResolution(resolution)
        document.setPageSize(QPageSize(self._page.size() / resolution, QPageSize.Unit.Inch, "", EXACT_SIZE))
        document.setPageMargins(QMarginsF())
        document.setTitle(title)
        document.setCreator("Colloc")
        self._paint(document)
        return bytes(output.data().data())

    def _paint(self, device: QPaintDevice) -> None:
        with QPainter(device) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-self._page.topLeft())
            painter.fillRect(self._page, PAPER.base)
            self._plot.scene().render(painter, self._area, self._area)
            painter.translate(self._area.bottomLeft())
            self._caption.drawContents(painter)
        self._plot.hide()
        self._plot.deleteLater()


def _scaling(pen: QPen) -> QPen:
    pen = QPen(pen)
    pen.setCosmetic(False)
    pen.setWidthF(0.8 * max(pen.widthF(), 1))
    return pen


def _make_scalable(item: pg.GraphicsItem) -> None:
    """pyqtgraph's lines keep their width in pixels: hairlines in a large picture, and unknown to many SVG readers."""
    if isinstance(item, pg.AxisItem):
        item.setPen(_scaling(item.pen()))
    elif isinstance(item, pg.ScatterPlotItem):
        item.setPen([pg.mkPen(None)] * len(item.data))  # One pen for all would leave each mark its own.
        item.setExportMode(True, {"antialias": True})  # Marks are then shapes, not small pictures.
    elif isinstance(item, pg.PlotCurveItem | pg.InfiniteLine) and item.isVisible():
        if isinstance(item, pg.InfiniteLine):
            path, pen = QPainterPath(), item.pen
            path.moveTo(item.boundingRect().left(), 0)
            path.lineTo(item.boundingRect().right(), 0)
        else:
            path, pen = item.getPath(), item.opts["pen"]
        line = QGraphicsPathItem(item.sceneTransform().map(path))
        line.setParentItem(item.parentItem())
        line.setTransform(item.parentItem().sceneTransform().inverted()[0])
        line.setZValue(item.zValue())
        line.setPen(_scaling(pen))
        item.hide()
