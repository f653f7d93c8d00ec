"""A candidate's corpus lines, with their order and context, their spread, and what a lexicographer keeps of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QWidget

from colloc_gui.common.progress import Progress
from colloc_gui.corpus.concordance import Line, concordance
from colloc_gui.lexicon.collocation import Collocation
from colloc_gui.lexicon.entries import Example
from colloc_gui.lexicon.forms import collocation_of_row
from colloc_gui.lexicon.headwords import Headword
from colloc_gui.lexicon.longer import longer_expression
from colloc_gui.lexicon.spread import Spread, spread
from colloc_gui.pipeline.result import Extraction
from colloc_gui.ui.decisions import decisions
from colloc_gui.ui.widgets.empty_state import Placeholder
from colloc_gui.ui.widgets.keeping import KeepBar, LongerButton
from colloc_gui.ui.widgets.layout import across, down, icon_button
from colloc_gui.ui.widgets.line_list import LineList
from colloc_gui.ui.widgets.lines import ORDERS, context_order, ordered_occurrences
from colloc_gui.ui.widgets.spread_strip import SpreadStrip
from colloc_gui.ui.widgets.text import ElidedLabel, counted, plain_tip

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

# Each width with the number of sentences on either side.
WIDTHS = {"Aligned lines": 0, "Whole sentences": 0, "± 1 sentence": 1, "± 3 sentences": 3}
FIRST_LINES, MORE_LINES = 14, 40
PREFETCH_MILLISECONDS = 15
MOST_CACHED = 64

# Gives the positions of the two words, and the collocation if they are those of one.
Subject = Callable[[], tuple[np.ndarray, np.ndarray, Collocation | None]]


@dataclass(frozen=True)
class _Found:
    """The first lines, and the positions of all that can be shown."""

    lines: list[Line]
    xs: np.ndarray
    ys: np.ndarray
    total: int
    spread: Spread | None = None
    collocation: Collocation | None = None
    longer: Collocation | None = None


def _row(extraction: Extraction, row: int) -> tuple[np.ndarray, np.ndarray, Collocation]:
    xs, ys = extraction.occurrences(row)
    return xs, ys, collocation_of_row(extraction, row, xs, ys)


def _find(extraction: Extraction, subject: Subject, order: str, around: int) -> _Found:
    (xs, ys, collocation), corpus = subject(), extraction.corpus
    if corpus is None or not len(xs):
        return _Found([], xs, ys, 0, collocation=collocation)
    shown = ordered_occurrences(corpus, xs, ys, order)
    lines = concordance(corpus, xs[shown[:FIRST_LINES]], ys[shown[:FIRST_LINES]], around)
    longer = collocation and not collocation.longer and longer_expression(extraction.words, xs, ys, collocation)
    where = spread(corpus, np.sort(xs, kind="stable"))
    return _Found(lines, xs[shown], ys[shown], len(xs), where, collocation, longer.collocation if longer else None)


class Concordance(QWidget):
    """Lines are found in the background. Those of a row that was prefetched show at once."""

    def __init__(
        self, workspace: Workspace, name: str = "lines", whole_sentences: bool = False, narrow: bool = False
    ) -> None:
        super().__init__()
        self._decisions, self._narrow = decisions(workspace), narrow
        self._headword: Headword | None = None
        self._workspace, self._name = workspace, name
        self._task = f"concordance {id(self)}"
        self._cache: dict[int, _Found] = {}
        self._found: _Found | None = None
        self._show_again: Callable[[], None] = lambda: None
        self._upcoming: list[int] = []
        self._prefetch_timer = QTimer(self, singleShot=True, interval=PREFETCH_MILLISECONDS)
        self._prefetch_timer.timeout.connect(self._prefetch)

        self.list = LineList()
        self.list.word_activated.connect(workspace.show_sketch)
        self.list.tick_requested.connect(self.tick)
        self.list.verticalScrollBar().valueChanged.connect(self._fill)
        self.list.verticalScrollBar().rangeChanged.connect(self._fill)
        self._lines_or_none = Placeholder(self.list, "mdi6.text")
        self.summary, self.warning = ElidedLabel("muted"), ElidedLabel("warning")
        self.strip, self.keeping, self.longer = SpreadStrip(), KeepBar(workspace), LongerButton(workspace)
        self.order_box, self.width_box = QComboBox(), QComboBox()
        for box, title, choices, usual in (
            (self.order_box, "Order of the lines", ORDERS.values(), 0),
            (self.width_box, "Width of the context", WIDTHS, int(whole_sentences)),
        ):
            box.addItems(list(choices))
            box.setAccessibleName(title)
            box.setCurrentIndex(workspace.state(f"{name}: {title}", usual) % box.count())
            box.currentIndexChanged.connect(self._choice_changed)
        copy = icon_button("mdi6.content-copy", "Copy the selected lines, or all that are loaded", self.list.copy)
        if narrow:
            top = down(self.keeping, across(self.order_box, self.width_box, None, copy))
            foot = down(across(self.longer, None), self.warning, self.summary, self.strip, spacing=3)
        else:
            self.strip.setFixedWidth(130)
            top = down(across(keeping := across(self.keeping), self.order_box, self.width_box, copy, grow=keeping))
            # The warning takes the summary's place, and the button sets the height, so that the lines stand still.
            self.summary.setMinimumHeight(self.longer.sizeHint().height())
            self.warning.setMinimumHeight(self.longer.sizeHint().height())
            texts = down(self.summary, self.warning)
            foot = down(across(self.strip, texts, self.longer, grow=texts, spacing=8))
        for bar in (top, foot):
            bar.setContentsMargins(8, 0, 8 if narrow else 0, 0)
        self.setLayout(down(top, self._lines_or_none, foot, grow=self._lines_or_none, spacing=4))
        workspace.table_changed.connect(self._forget)
        self._decisions.changed.connect(self._show_ticks)
        self.show_row(None)

    @property
    def lines(self) -> list[Line]:
        return self.list.lines

    def show_row(self, row: int | None) -> None:
        workspace = self._workspace
        if row is None or workspace.extraction is None:
            self._say("No candidate is selected", "Select one to see it in the corpus.")
        elif workspace.package:
            self.show_lines(workspace.package.lines(row))
        else:
            self._show(partial(_row, workspace.extraction, row), row)

    def show_occurrences(self, xs: np.ndarray, ys: np.ndarray) -> None:
        self._show(lambda: (xs, ys, None), None)

    def show_collocation(
        self, collocation: Collocation, headword: Headword, occurrences: Callable[[], tuple[np.ndarray, np.ndarray]]
    ) -> None:
        """What is kept here goes into this headword's entry."""
        self._show(lambda: (*occurrences(), collocation), None, headword)
        self.keeping.show_collocation(collocation, headword)

    def show_lines(self, lines: list[Line]) -> None:
        self._begin(partial(self.show_lines, lines))
        if lines and self._order in ("left", "right"):
            lines = [lines[index] for index in context_order(lines, self._order, self._workspace.language)]
        self._present(_Found(lines, np.empty(0), np.empty(0), len(lines)))

    def prefetch(self, rows: Iterable[int]) -> None:
        """Find the lines of the rows that are likely to come next, once this one is painted."""
        self._upcoming = [int(row) for row in rows]
        self._prefetch_timer.start()

    def widen(self) -> None:
        """More context; after the widest, the narrowest again."""
        self.width_box.setCurrentIndex((self.width_box.currentIndex() + 1) % self.width_box.count())

    def tick(self, row: int | None = None) -> None:
        """Keep a line as an example, or give it up. By default the current line, or else the first."""
        found, corpus, headword = self._found, self._workspace.corpus, self.keeping.headword
        if not (found and found.collocation and corpus and headword):
            return
        row = max(self.list.currentIndex().row(), 0) if row is None else row
        example = Example.of(concordance(corpus, found.xs[row : row + 1], found.ys[row : row + 1])[0])
        self._decisions.tick(headword, found.collocation, example, not self.list.is_ticked(row))

    def _show_ticks(self) -> None:
        collocation = self._found and self._found.collocation
        self.list.ticked = self._decisions.notebook.examples(collocation) if collocation else None
        self.list.viewport().update()

    def _show_about(self, found: _Found | None) -> None:
        where, collocation = (found.spread, found.collocation) if found else (None, None)
        text = where.summary if where else counted(found.total, "corpus line") if found else ""
        if found and 0 < len(found.xs) < found.total:
            text += f" · {len(found.xs):,} of them are listed"
        warning = where.warning if where else ""
        for label, said in ((self.summary, text), (self.warning, warning and f"⚠ {warning}")):
            label.setText(said)
            label.setToolTip(plain_tip(f"{text}\n{warning}".strip()))
        self.summary.setVisible(self._narrow or not warning)
        self.warning.setVisible(bool(warning))
        self.strip.show_spread(where)
        self.keeping.show_collocation(collocation, self._headword or (collocation.base if collocation else None))
        self.longer.offer(found.longer if found else None, self.keeping.headword)

    @property
    def _order(self) -> str:
        return list(ORDERS)[self.order_box.currentIndex()]

    @property
    def _around(self) -> int:
        return WIDTHS[self.width_box.currentText()]

    def _begin(self, show_again: Callable[[], None]) -> None:
        self._workspace.tasks.drop(self._task)
        self._found, self._show_again = None, show_again

    def _say(self, title: str, text: str) -> None:
        self._begin(lambda: None)
        self.list.set_lines([], False)
        self._show_about(None)
        self._lines_or_none.show_message(title, text)

    def _show(self, subject: Subject, row: int | None, headword: Headword | None = None) -> None:
        if (extraction := self._workspace.extraction) is None or extraction.corpus is None:
            self._say("There are no corpus lines", "This table was made from counts, without the text behind them.")
            return
        self._begin(partial(self._show, subject, row, headword))
        self._headword = headword
        if row in self._cache:
            self._present(self._cache[row])
            return
        self.list.set_lines([], False)  # The last candidate's lines must never stand under this one.
        self._show_about(None)
        find = partial(_find, extraction, subject, self._order, self._around)
        self._workspace.tasks.start(self._task, lambda _: find(), partial(self._arrived, row))

    def _arrived(self, row: int | None, found: _Found) -> None:
        if row is not None:
            self._keep((row, found))
        self._present(found)

    def _keep(self, entry: tuple[int, _Found]) -> None:
        self._cache[entry[0]] = entry[1]
        if len(self._cache) > MOST_CACHED:
            del self._cache[next(iter(self._cache))]

    def _present(self, found: _Found) -> None:
        if not found.lines:
            self._say("There are no corpus lines", "These words do not occur together here.")
            self._show_about(found)
            return
        text = self._workspace.package or self._workspace.corpus
        backwards = text is not None and text.right_to_left
        self.list.setLayoutDirection(Qt.LayoutDirection.RightToLeft if backwards else Qt.LayoutDirection.LeftToRight)
        self._found = found
        self._show_ticks()
        self.list.set_lines(found.lines, wrapped=self.width_box.currentIndex() > 0)
        self._show_about(found)
        self._lines_or_none.show_content()
        self._fill()

    def _fill(self) -> None:
        """Add lines while the end of the list is in sight."""
        found, corpus, tasks, bar = (
            self._found,
            self._workspace.corpus,
            self._workspace.tasks,
            self.list.verticalScrollBar(),
        )
        if not (found and corpus) or len(self.lines) >= len(found.xs) or tasks.is_running(self._task):
            return
        if self.list.isVisible() and bar.value() >= bar.maximum() - bar.pageStep() // 8:
            more, around = slice(len(self.lines), len(self.lines) + MORE_LINES), self._around
            tasks.start(
                self._task, lambda _: concordance(corpus, found.xs[more], found.ys[more], around), self.list.add_lines
            )

    def _prefetch(self) -> None:
        workspace, order, around = self._workspace, self._order, self._around
        extraction, corpus, key = workspace.extraction, workspace.corpus, f"{self._task} ahead"
        rows = [row for row in self._upcoming if row not in self._cache]
        if not (rows and extraction and corpus) or workspace.tasks.is_running(key):
            return

        def find_each(progress: Progress) -> None:
            for row in rows:
                progress.check()
                progress.publish((row, _find(extraction, partial(_row, extraction, row), order, around)))

        # A failure is reported if the row is ever shown.
        workspace.tasks.start(key, find_each, on_partial=self._keep, on_error=lambda _: None)

    def _drop_cache(self) -> None:
        self._workspace.tasks.drop(f"{self._task} ahead")
        self._cache.clear()

    def _choice_changed(self) -> None:
        for box in (self.order_box, self.width_box):
            self._workspace.set_state(f"{self._name}: {box.accessibleName()}", box.currentIndex())
        self._drop_cache()
        self._show_again()
        self._prefetch_timer.start()

    def _forget(self) -> None:
        self._drop_cache()
        self._upcoming = []
        self.show_row(None)
