"""The manual, read offline from the pages that ship with the app."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QDesktopServices,
    QImage,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextTable,
    QTextTableFormat,
)
from PySide6.QtWidgets import QDialog, QLineEdit, QTextBrowser

from colloc_gui.common.folders import RESOURCES
from colloc_gui.ui.theme import theme
from colloc_gui.ui.widgets.layout import across, down, plain_list

if TYPE_CHECKING:
    from colloc_gui.ui.shell.main_window import MainWindow

# A wheel carries the pages among its resources; a checkout keeps them in docs.
FOLDER = RESOURCES / "manual" if (RESOURCES / "manual").is_dir() else RESOURCES.parent / "docs"
READING_ORDER = ("tutorial", "formats", "candidates", "annotating", "teams", "compare", "compositionality", "sketch")
PAGE_OF_TAB = {"corpus": "formats", "annotate": "annotating", "team": "teams"}
PICTURE_WIDTH = 720


def _title(name: str, page: str) -> str:
    return next((line[2:] for line in page.splitlines() if line.startswith("# ")), name)


def _anchor_headings(document: QTextDocument) -> None:
    """Qt gives Markdown headings no anchors."""
    for block in map(document.findBlockByNumber, range(document.blockCount())):
        if block.blockFormat().headingLevel():
            cursor, anchor = QTextCursor(block), QTextCharFormat()
            anchor.setAnchor(True)
            anchor.setAnchorNames(["-".join(re.findall(r"\w+", block.text().lower()))])
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            cursor.mergeCharFormat(anchor)


def _rule_tables(document: QTextDocument) -> None:
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            style = frame.format()
            style.setCellPadding(5)
            style.setCellSpacing(0)
            style.setBorder(1)
            style.setBorderStyle(QTextTableFormat.BorderStyle.BorderStyle_Solid)
            style.setBorderCollapse(True)
            style.setBorderBrush(QColor(theme().colours.border))
            frame.setFormat(style)


class _Browser(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        picture = QImage(str(FOLDER / QUrl(name).path()))
        if picture.width() > PICTURE_WIDTH:
            scale = self.devicePixelRatioF()
            picture = picture.scaledToWidth(round(PICTURE_WIDTH * scale), Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(scale)
        return picture


class Manual(QDialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.setWindowTitle("Colloc manual")
        self.resize(1060, 680)
        place = {name: index for index, name in enumerate(READING_ORDER)}
        paths = sorted(FOLDER.glob("*.md"), key=lambda path: (place.get(path.stem, len(place)), path.stem))
        self._pages = {path.stem: path.read_text(encoding="utf-8") for path in paths}
        self.contents = plain_list("Pages", spacing=2)
        self.contents.setFixedWidth(240)
        self.contents.addItems([_title(name, text) for name, text in self._pages.items()])
        self.contents.currentRowChanged.connect(self._show)
        self.search = QLineEdit(placeholderText="Search the manual", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the manual")
        self.search.setFixedWidth(240)
        self.search.textChanged.connect(self._narrow)
        self.browser = _Browser(openLinks=False)
        self.browser.setAccessibleName("Page")
        self.browser.document().setDocumentMargin(24)
        self.browser.anchorClicked.connect(self._follow)
        self.search.returnPressed.connect(lambda: self.browser.find(self.search.text()))
        self.setLayout(across(down(self.search, self.contents), self.browser, margin=10, spacing=10))

    def show_page(self, name: str) -> None:
        self.contents.setCurrentRow(list(self._pages).index(name) if name in self._pages else 0)

    def _show(self, index: int) -> None:
        if index < 0:
            return
        document = self.browser.document()
        document.setLayoutEnabled(False)  # A change to a page that is half laid out leaves paragraphs undrawn.
        self.browser.setMarkdown(list(self._pages.values())[index])
        _anchor_headings(document)
        _rule_tables(document)
        document.setLayoutEnabled(True)
        self.browser.find(self.search.text())

    def _narrow(self, wanted: str) -> None:
        matches = [wanted.casefold() in text.casefold() for text in self._pages.values()]
        for index, matched in enumerate(matches):
            self.contents.setRowHidden(index, not matched)
        if any(matches) and not matches[self.contents.currentRow()]:
            self.contents.setCurrentRow(matches.index(True))

    def _follow(self, link: QUrl) -> None:
        if link.scheme() in ("http", "https"):
            QDesktopServices.openUrl(link)
            return
        if (name := Path(link.path()).stem) in self._pages:
            self.show_page(name)
        self.browser.scrollToAnchor(link.fragment())


def show_manual(window: MainWindow) -> None:
    """Open at the page about the view that is showing."""
    manual = window.findChild(Manual) or Manual(window)
    tab_id = window.workspace.page.tab_id if window.workspace else "tutorial"
    manual.show_page(PAGE_OF_TAB.get(tab_id, tab_id))
    manual.show()
    manual.raise_()
