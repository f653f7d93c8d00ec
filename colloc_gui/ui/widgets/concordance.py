"""A candidate's corpus lines, with their order and the width of their context."""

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
from colloc_gui.corpus.corpus import Corpus
from colloc_gui.ui.widgets.empty_state import Placeholder
from colloc_gui.ui.widgets.layout import across, down, icon_button
from colloc_gui.ui.widgets.line_list import LineList
from colloc_gui.ui.widgets.lines import ORDERS, context_order, ordered_occurrences
from colloc_gui.ui.widgets.text import ElidedLabel, counted

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

# Each width with the number of sentences on either side.
WIDTHS = {"Aligned lines": 0, "Whole sentences": 0, "± 1 sentence": 1, "± 3 sentences": 3}
FIRST_LINES, MORE_LINES = 14, 40
PREFETCH_MILLISECONDS = 15
MOST_CACHED = 64

Occurrences = Callable[[], tuple[np.ndarray, np.ndarray]]


@dataclass(frozen=True)
class _Found:
    """The first lines, and the positions of all that can be shown."""

    lines: list[Line]
    xs: np.ndarray
    ys: np.ndarray
    total: int


def _find(corpus: Corpus, occurrences: Occurrences, order: str, around: int) -> _Found:
    xs, ys = occurrences()
    shown = ordered_occurrences(corpus, xs, ys, order) if len(xs) else np.empty(0, np.int64)
    first = shown[:FIRST_LINES]
    return _Found(concordance(corpus, xs[first], ys[first], around) if len(xs) else [], xs[shown], ys[shown], len(xs))


class Concordance(QWidget):
    """Lines are found in the background. Those of a row that was prefetched show at once."""

    def __init__(self, workspace: Workspace, name: str = "lines", whole_sentences: bool = False) -> None:
        super().__init__()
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
        self.list.verticalScrollBar().valueChanged.connect(self._fill)
        self.list.verticalScrollBar().rangeChanged.connect(self._fill)
        self._lines_or_none = Placeholder(self.list, "mdi6.text")
        self.summary = ElidedLabel("muted")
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
        bar = across(self.summary, self.order_box, self.width_box, copy, grow=self.summary)
        bar.setContentsMargins(8, 0, 0, 0)
        self.setLayout(down(bar, self._lines_or_none, spacing=4))
        workspace.table_changed.connect(self._forget)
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
            self._show(partial(workspace.extraction.occurrences, row), row)

    def show_occurrences(self, xs: np.ndarray, ys: np.ndarray) -> None:
        self._show(lambda: (xs, ys), None)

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
        self.summary.clear()
        self._lines_or_none.show_message(title, text)

    def _show(self, occurrences: Occurrences, row: int | None) -> None:
        if (corpus := self._workspace.corpus) is None:
            self._say("There are no corpus lines", "This table was made from counts, without the text behind them.")
            return
        self._begin(partial(self._show, occurrences, row))
        if row in self._cache:
            self._present(self._cache[row])
            return
        self.list.set_lines([], False)  # The last candidate's lines must never stand under this one.
        find = partial(_find, corpus, occurrences, self._order, self._around)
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
            return
        text = self._workspace.package or self._workspace.corpus
        backwards = text is not None and text.right_to_left
        self.list.setLayoutDirection(Qt.LayoutDirection.RightToLeft if backwards else Qt.LayoutDirection.LeftToRight)
        self.list.set_lines(found.lines, wrapped=self.width_box.currentIndex() > 0)
        self._found = found
        thinned = f"{len(found.xs):,} spread over " if 0 < len(found.xs) < found.total else ""
        self.summary.setText(thinned + counted(found.total, "corpus line"))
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
                progress.publish((row, _find(corpus, partial(extraction.occurrences, row), order, around)))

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
