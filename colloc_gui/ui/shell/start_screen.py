"""What the window shows while no project is open."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QDateTime, QLocale, QSize, Qt
from PySide6.QtWidgets import QLabel, QListWidgetItem, QWidget

from colloc_gui.ui.sample import SAMPLE_CORPUS, SAMPLE_NOTICE
from colloc_gui.ui.shell.recent import recent_projects
from colloc_gui.ui.theme import application_icon, icon
from colloc_gui.ui.widgets.empty_state import Placeholder
from colloc_gui.ui.widgets.layout import across, button, down, framed, plain_list
from colloc_gui.ui.widgets.text import plain_label, plain_tip

if TYPE_CHECKING:
    from colloc_gui.ui.shell.main_window import MainWindow

PATH = Qt.ItemDataRole.UserRole


def _card(heading: str, text: str, *buttons: QWidget) -> QWidget:
    parts = plain_label(heading, "heading"), plain_label(text, "muted", wrap=True), across(*buttons, None)
    return framed(down(*parts, margin=20, spacing=10), "card")


class StartScreen(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window = window
        logo = QLabel()
        logo.setPixmap(application_icon().pixmap(QSize(64, 64), self.devicePixelRatioF()))
        names = down(
            plain_label("Colloc", "display"), plain_label("Find, judge and publish collocations", "muted"), spacing=0
        )
        self.open_button = button("Open files…", lambda: window.commands.trigger("open_corpus"), "primary")
        self.sample_button = button("Try the sample", lambda: window.open_paths([SAMPLE_CORPUS]))
        corpus = _card(
            "Start from a corpus",
            "Plain text, documents, tagged or parsed corpora, or a table of counts. "
            "You can also drop files or a folder anywhere on this window.",
            self.open_button,
            button("Open a folder…", lambda: window.commands.trigger("open_folder"), icon_name="mdi6.folder-outline"),
        )
        sample = _card(
            "New here?",
            f"A small English corpus with some labels, so that every view has something to show. {SAMPLE_NOTICE}.",
            self.sample_button,
            button("Read the manual", lambda: window.commands.trigger("manual")),
        )

        self.recent = plain_list("Recent projects", spacing=3)
        self.recent.setIconSize(QSize(22, 22))
        self.recent.itemClicked.connect(self._open)
        self.recent.itemActivated.connect(self._open)
        self._recent_or_none = Placeholder(self.recent, "mdi6.history")
        other = button("Open a project…", lambda: window.commands.trigger("open_project"))
        heading = across(plain_label("Recent projects", "heading"), None, other)
        recent = framed(down(heading, self._recent_or_none, margin=20, spacing=10), "card")

        cards = across(down(corpus, sample, spacing=16), recent, spacing=16)
        cards.setStretch(0, 1)
        cards.setStretch(1, 1)
        content = framed(down(across(logo, names, None, spacing=16), cards, spacing=24))
        content.setMaximumWidth(920)
        row = across(None, content, None)
        row.setStretch(1, 100)
        self.setLayout(down(None, row, None, margin=24))
        self.setFocusProxy(self.open_button)

    def refresh(self) -> None:
        self.recent.clear()
        for recent in recent_projects():
            changed = QDateTime.fromSecsSinceEpoch(int(recent.path.stat().st_mtime))
            place = "Untitled" if recent.untitled else str(recent.path.parent)
            if SAMPLE_CORPUS in recent.corpus:
                place = SAMPLE_NOTICE
            when = QLocale().toString(changed, "d MMM yyyy, HH:mm")
            item = QListWidgetItem(icon("mdi6.book-open-outline"), f"{recent.name}\n{when} · {place}", self.recent)
            item.setData(PATH, str(recent.path))
            item.setToolTip(plain_tip(str(recent.path)))
        if self.recent.count():
            self._recent_or_none.show_content()
        else:
            self._recent_or_none.show_message("No projects yet", "Open a corpus, and your work on it is kept here.")

    def _open(self, item: QListWidgetItem) -> None:
        if self.isVisible():  # A double click would otherwise open it twice.
            self._window.open_paths([Path(item.data(PATH))])
