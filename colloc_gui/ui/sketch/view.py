"""The Sketch tab: a headword, a page about it, and the lines of the selected collocation."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QMenu, QPushButton, QTabWidget

from colloc_gui.common.progress import Progress
from colloc_gui.lexicon.carrying import carry_over
from colloc_gui.lexicon.collocation import Collocation, Names
from colloc_gui.lexicon.entries import Entry
from colloc_gui.lexicon.headwords import Headword
from colloc_gui.lexicon.sketch import Sketcher
from colloc_gui.project.model import SKETCH_QUEUE, UNLABELLED
from colloc_gui.ui.decisions import decisions
from colloc_gui.ui.errors import explain, report_error
from colloc_gui.ui.shell.status import describe
from colloc_gui.ui.sketch.collocates import CollocatesPage
from colloc_gui.ui.sketch.contrast import ContrastPage
from colloc_gui.ui.sketch.entry import EntryPage
from colloc_gui.ui.sketch.exporting import copy_entries, export_all_entries, export_entries, export_sketch
from colloc_gui.ui.sketch.graph import GraphPage
from colloc_gui.ui.sketch.indexes import open_index
from colloc_gui.ui.sketch.key_buttons import KeyButtons
from colloc_gui.ui.sketch.known import known_lists
from colloc_gui.ui.sketch.options import Options
from colloc_gui.ui.sketch.page import TASK, Page, Pick, Query
from colloc_gui.ui.sketch.word_box import WordBox
from colloc_gui.ui.theme import icon
from colloc_gui.ui.view import View
from colloc_gui.ui.widgets.concordance import Concordance
from colloc_gui.ui.widgets.empty_state import Placeholder
from colloc_gui.ui.widgets.label_bar import LabelBar
from colloc_gui.ui.widgets.layout import across, down, framed, icon_button, split

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Target, Workspace

PREPARING, CARRYING = "sketch index", "sketch marks"
MOST_READINGS = 8


class SketchView(View):
    queue_name = SKETCH_QUEUE

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.sketcher: Sketcher | None = None
        self.history: list[Headword] = []
        self._place = -1
        self._wanted: tuple[str, str] | None = None
        self._readings: list[Headword] = []
        self._back = icon_button("mdi6.arrow-left", "Previous sketch", partial(self.travel, -1))
        self._forward = icon_button("mdi6.arrow-right", "Next sketch", partial(self.travel, 1))
        self.word = WordBox("Type a word")
        self.reading = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.reading.setAccessibleName("Which word is meant")
        self.options = Options(workspace)
        self.collocates, self.contrast = CollocatesPage(workspace), ContrastPage(workspace)
        self.graph, self.entry = GraphPage(workspace), EntryPage(workspace)
        self._pages = {
            "Collocates": self.collocates,
            "Compare words": self.contrast,
            "Graph": self.graph,
            "Entry": self.entry,
        }
        self.pages = QTabWidget()
        self.pages.setCornerWidget(KeyButtons(workspace))
        self.pages.tabBar().setAccessibleName("Pages about the word")
        for title, page in self._pages.items():
            self.pages.addTab(page, title)
            page.pick_changed.connect(self._show_pick)
            page.word_activated.connect(self.go_to)
        self.pages.setCurrentIndex(workspace.state("sketch page", 0))
        self.concordance = Concordance(workspace, "sketch", whole_sentences=True, narrow=True)
        self.bar = LabelBar(workspace, self)
        self._arrange()

        self.word.asked.connect(self.look_up)
        self.reading.activated.connect(lambda index: self.go_to(self._readings[index]))
        self.pages.currentChanged.connect(self._page_changed)
        refresh = self.when_visible(self._refresh)
        self.options.changed.connect(refresh)
        workspace.blind_changed.connect(refresh)
        workspace.sketch_requested.connect(self.look_up)
        workspace.labels_changed.connect(self._show_status)
        workspace.tasks.changed.connect(self._show_progress)
        self._prepare_soon = self.when_visible(self._prepare)
        workspace.table_changed.connect(self._follow_table)
        self._follow_table()

    def _arrange(self) -> None:
        self.export_menu = menu = QMenu(self)
        menu.addAction("&Copy this entry", lambda: copy_entries(self.workspace, self._entries()))
        menu.addAction("Export this &entry…", lambda: export_entries(self.workspace, self._entries()))
        menu.addAction("Export &all entries…", partial(export_all_entries, self.workspace))
        menu.addSeparator()
        menu.addAction("Export the whole &sketch…", self._export_sketch)
        publish = QPushButton(icon("mdi6.book-arrow-right-outline"), "Publish ▾")
        publish.setMenu(menu)
        self.word.setFixedWidth(30 * self.fontMetrics().horizontalAdvance("0"))
        top = across(self._back, self._forward, self.word, self.reading, None, self.options, publish)
        left = framed(down(self.pages, self.bar, grow=self.pages, margin=6, spacing=2), "card")
        right = framed(down(self.concordance, margin=6), "card")
        halves = split(Qt.Orientation.Horizontal, "sketch: side", {left: 68, right: 32})
        self.placeholder = Placeholder(halves, "mdi6.book-open-variant")
        self.setLayout(down(top, self.placeholder, grow=self.placeholder, margin=8, spacing=8))
        self.setFocusProxy(self.page)

    @property
    def page(self) -> Page:
        return list(self._pages.values())[self.pages.currentIndex()]

    @property
    def headword(self) -> Headword | None:
        return self.history[self._place] if self.history else None

    @property
    def pick(self) -> Pick | None:
        return self.page.pick if self.placeholder.currentWidget() is self.placeholder.content else None

    # Labelling

    def label_targets(self) -> list[Target]:
        return [self.pick.target] if self.pick else []

    def give_label(self, status: int) -> None:
        if self.workspace.label(self.label_targets(), status, self.queue_name) and status != UNLABELLED:
            self.advance()

    def advance(self) -> None:
        self.page.step(1)

    def go_back(self) -> None:
        self.page.step(-1)

    def reveal(self, row: int) -> None:
        self.page.reveal(row)

    # Going from word to word

    def look_up(self, typed: str, pos: str = "") -> None:
        if self.sketcher is None:
            self._wanted = typed, pos
            self.word.setText(typed)
        elif found := self.sketcher.headwords.find(typed, pos):
            self.go_to(found[0], found)
        else:
            self.word.setText(typed)
            hint = self.sketcher.headwords.hint(typed) or "Try another word."
            back = (f"Back to {self.headword}", partial(self.travel, 0)) if self.headword else ()
            self.placeholder.show_message(f"“{typed}” is not in the corpus", hint, *back)
            self.word.begin()

    def go_to(self, headword: Headword, readings: list[Headword] | None = None) -> None:
        if headword != self.headword:
            self.history[self._place + 1 :] = [headword]
            self._place = len(self.history) - 1
        self._readings = readings or self._readings
        self.travel(0)

    def travel(self, distance: int) -> None:
        if self.sketcher is None or not 0 <= self._place + distance < len(self.history):
            return
        self._place += distance
        headword = self.history[self._place]
        self.workspace.set_state("sketch word", [headword.text, headword.pos])
        if headword not in self._readings:
            self._readings = self.sketcher.headwords.find(headword.text)
        self._readings = list(dict.fromkeys([*self._readings[:MOST_READINGS], headword]))
        self.word.setText(headword.text)
        self._show_navigation()
        self.placeholder.show_content()
        self._refresh()
        if self.isVisible() and not self.reading.hasFocus():
            self.page.setFocus()

    def _show_navigation(self) -> None:
        self._back.setEnabled(self._place > 0)
        self._forward.setEnabled(self._place < len(self.history) - 1)
        with QSignalBlocker(self.reading):
            self.reading.clear()
            self.reading.addItems(list(map(str, self._readings)))
            self.reading.setCurrentText(str(self.headword))
        self.reading.setVisible(len(self._readings) > 1)

    # Keeping the screen in step

    def _follow_table(self) -> None:
        for key in (PREPARING, CARRYING, TASK, f"{TASK}: more"):
            self.workspace.tasks.drop(key)
        self.sketcher = self.word.headwords = None
        for page in self._pages.values():
            with QSignalBlocker(page):  # The pages that are not cleared yet still hold rows of the old table.
                page.query = None
                page.clear()
        self._show_pick()
        self._show_navigation()
        self._prepare_soon()

    def _prepare(self) -> None:
        workspace, extraction = self.workspace, self.workspace.extraction
        if extraction is None or extraction.corpus is None:
            text = "This table came without the text behind it. Open a corpus to see its words' collocates."
            self.placeholder.show_message("Sketches need a corpus", text)
            return

        def stopped(cause: str) -> None:
            self.placeholder.show_message("The index for sketches was not made", cause, "Start again", self._prepare)

        def failed(error: Exception) -> None:
            stopped(explain(error))
            report_error(workspace.window, error)

        def work(progress: Progress) -> Sketcher:
            return Sketcher(open_index(extraction, None, progress)).prepare()

        workspace.tasks.start(
            PREPARING,
            work,
            self._prepared,
            title="Preparing sketches",
            on_error=failed,
            on_cancelled=partial(stopped, "It was cancelled."),
        )

    def _show_progress(self) -> None:
        tasks = self.workspace.tasks
        for task in tasks.titled:
            if task.key == PREPARING:
                text = f"{describe(task)}\nThe index is made once for each corpus."
                self.placeholder.empty.show_progress(task.title, text, task.fraction, partial(tasks.cancel, PREPARING))
                self.placeholder.setCurrentWidget(self.placeholder.empty)

    def _prepared(self, sketcher: Sketcher) -> None:
        """Go on with the word that was asked for, else the last one, else one of the current candidate's."""
        self.sketcher, self.word.headwords = sketcher, sketcher.headwords
        decided = decisions(self.workspace)
        self.workspace.tasks.start(CARRYING, partial(carry_over, sketcher, decided.notebook.marks()), decided.follow)
        # Other settings may name their words in other ways.
        self.history = [word for word in self.history if len(sketcher.headwords.words_of(word))]
        self._place, self._readings = len(self.history) - 1, []
        wanted, self._wanted = self._wanted, None
        last, row = self.workspace.state("sketch word", []), self.workspace.current_row
        if self.word.isModified():  # The user is typing.
            self.placeholder.show_message("Type a word", "Any of its forms will do. Enter shows its collocates.")
        elif wanted:
            self.look_up(*wanted)
        elif len(last) == 2 and sketcher.headwords.find(str(last[0])):
            self.look_up(*map(str, last))
        elif self.workspace.table.height:
            word = Collocation(Names.of_row(self.workspace.table, row or 0), "", 0, 0).base
            self.look_up(word.text, word.pos)

    def _query(self) -> Query | None:
        if not (self.sketcher and self.headword):
            return None
        return Query(self.sketcher, self.headword, self.options.choices(), known_lists(self.workspace).known)

    def _refresh(self) -> None:
        if query := self._query():
            self.page.show_query(query)

    def _page_changed(self, index: int) -> None:
        self.workspace.set_state("sketch page", index)
        self.workspace.tasks.drop(TASK)
        self.setFocusProxy(self.page)
        if not self.pages.tabBar().hasFocus():
            self.page.setFocus()
        if self.page.query and self.page.query.headword != self.headword:
            self.page.clear()
        self._refresh()
        self._show_pick()

    def _show_pick(self) -> None:
        if pick := self.page.pick:
            occurrences = partial(pick.sketcher.occurrences, pick.collocation)
            self.concordance.show_collocation(pick.collocation, pick.headword, occurrences)
        else:
            self.concordance.show_row(None)
        self._show_status()

    def _show_status(self, _rows: np.ndarray | None = None) -> None:
        self.bar.show_status(self.workspace.status_of(self.pick.target) if self.pick else None)

    def _entries(self) -> list[Entry]:
        return decisions(self.workspace).notebook.entries_of(self.headword) if self.headword else []

    def _export_sketch(self) -> None:
        if query := self._query():
            export_sketch(self.workspace, query)
