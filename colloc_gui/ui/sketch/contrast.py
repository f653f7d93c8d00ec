"""Two words side by side, or one word in two parts of the corpus."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox

from colloc_gui.common.errors import CollocError
from colloc_gui.common.progress import Progress
from colloc_gui.lexicon.comparison import DISTINCTIVE_RATIO, FIRST, SECOND, SHARED, Contrast, Side, compare
from colloc_gui.lexicon.headwords import Headword
from colloc_gui.lexicon.sketch import Sketcher
from colloc_gui.lexicon.subcorpora import OTHERS, WHOLE, Subcorpora
from colloc_gui.ui.sketch.board import Cell, Place
from colloc_gui.ui.sketch.collocates import BoardPage, cells_of
from colloc_gui.ui.sketch.indexes import open_index
from colloc_gui.ui.sketch.page import TASK, Query
from colloc_gui.ui.sketch.word_box import WordBox
from colloc_gui.ui.widgets.layout import across, down
from colloc_gui.ui.widgets.text import plain_label, plain_tip

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

FIRST_ROWS, MORE_ROWS = 6, 20
# Each column of the board: which collocates it lists, and for which side.
COLUMNS = ((FIRST, 0), (SHARED, 0), (SHARED, 1), (SECOND, 1))


class ContrastPage(BoardPage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Shared and distinctive collocates")
        self._subcorpora: Subcorpora | None = None
        self._sketchers: dict[bytes, Sketcher] = {}
        self._rows: dict[str, int] = {}  # for the headings that were opened further
        self._first = plain_label()
        self.second = WordBox("Another word")
        self.parts = (QComboBox(editable=True), QComboBox(editable=True))
        saved = [*map(str, workspace.state("sketch contrast", [])), "", "", "", ""]
        self._typed = saved[0], saved[1]
        self.second.setText(saved[0])
        for box, side, name in zip(self.parts, ("first", "second"), saved[2:], strict=False):
            box.setAccessibleName(f"Documents of the {side} word")
            box.setToolTip(plain_tip("Choose documents, or type a part of their names and press Enter."))
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(16)
            box.setCompleter(None)  # type: ignore[arg-type]
            box.addItem(name or WHOLE)
            box.activated.connect(self._ask_again)
        first_part, second_part = self.parts
        words = (self._first, first_part, plain_label("against"), self.second, plain_label("in"), second_part)
        self.setLayout(down(across(*words, grow=self.second, margin=6), self.summary, self.placeholder, spacing=2))
        self.second.asked.connect(self._second_chosen)
        self.second.textEdited.connect(lambda text: None if text else self._second_chosen("", ""))
        workspace.table_changed.connect(self._forget_corpus)

    def _forget_corpus(self) -> None:
        self._subcorpora, self._sketchers = None, {}

    def _second_chosen(self, typed: str, pos: str) -> None:
        self._typed = typed, pos
        self.second.setText(typed)
        self._ask_again()

    def _ask_again(self) -> None:
        self._rows = {}
        if self.query:
            self.show_query(self.query)

    def _say(self, title: str, text: str) -> None:
        self.clear()
        self.placeholder.show_message(title, text)

    def _offer(self, subcorpora: Subcorpora) -> None:
        self._subcorpora = subcorpora
        for box in self.parts:
            with QSignalBlocker(box):
                chosen = box.currentText()
                box.clear()
                box.addItems(list(dict.fromkeys([WHOLE, OTHERS, *subcorpora.named, chosen])))
                box.setCurrentIndex(box.findText(chosen))
        self._ask_again()

    def show_query(self, query: Query) -> None:
        self.query, self.second.headwords = query, query.sketcher.headwords
        self._first.setText(f"{query.headword} in")
        tasks, headwords, (typed, pos) = self.workspace.tasks, query.sketcher.headwords, self._typed
        parts = [box.currentText().strip() or WHOLE for box in self.parts]
        self.workspace.set_state("sketch contrast", [typed, pos, *parts])
        tasks.drop(TASK)
        if self._subcorpora is None:
            tasks.start(TASK, lambda _: Subcorpora(query.sketcher.index.corpus), self._offer)
            return
        found = headwords.find(typed, pos or query.headword.pos) if typed else [query.headword]
        if not found:
            self._say(f"“{typed}” is not in the corpus", headwords.hint(typed) or "Try another word.")
        elif found[0] == query.headword and parts[0] == parts[1]:
            self._say("Compare two words", "Type another word above, or choose two parts of the corpus for this one.")
        else:
            try:
                documents = self._subcorpora.pair(*parts)
            except CollocError as error:
                self._say("These parts cannot be compared", str(error))
                return
            words = query.headword, found[0]
            names = [
                word.text + ("" if part == WHOLE else f" in {part}") for word, part in zip(words, parts, strict=True)
            ]
            tasks.start(
                TASK,
                partial(self._compare, query, words, documents, dict(self._rows), self.workspace.blind),
                partial(self._show, names),
                title="Comparing" if parts != [WHOLE, WHOLE] else "",
                on_cancelled=partial(self._say, "The comparison was cancelled", "Choose the parts again to go on."),
            )

    def _compare(
        self,
        query: Query,
        words: tuple[Headword, Headword],
        documents: list[np.ndarray | None],
        rows: dict[str, int],
        blind: bool,
        progress: Progress,
    ) -> tuple[dict[Place, Cell], str]:
        """In a task's thread."""
        whole, sketchers = query.sketcher, self._sketchers
        for chosen in documents:
            if chosen is not None and chosen.tobytes() not in sketchers:
                sketchers[chosen.tobytes()] = whole.within(open_index(whole.index.extraction, chosen, progress))
        first, second = (whole if chosen is None else sketchers[chosen.tobytes()] for chosen in documents)
        sides = (first, words[0]), (second, words[1])
        comparison = compare(*sides, query.choices)
        placed: dict[Place, Cell] = {}
        top = 0
        for contrast in comparison.contrasts:
            progress.check()
            template = contrast.heading.template
            most, longest = rows.get(template, FIRST_ROWS), max(map(len, contrast.columns))
            placed[top, 0] = Cell(contrast.heading.title(" / ".join(dict.fromkeys(word.text for word in words))))
            for column, (kind, side) in enumerate(COLUMNS):
                cells = _cells(query, contrast, contrast.columns[kind][:most], sides, side, blind)
                if left := len(contrast.columns[kind]) - len(cells):
                    cells.append(Cell(f"{left:,} more…", more=partial(self._show_more, template, most + MORE_ROWS)))
                placed |= {(row, column): cell for row, cell in enumerate(cells, top + 1)}
            top += min(longest, most + 1) + 2
        one, other = (f"{sketch.frequency:,}" for sketch in comparison.sketches)
        return placed, (
            f"{one} against {other} occurrences. Figures are this side's frequency : the other's. "
            f"“Mostly” is at least {DISTINCTIVE_RATIO} times as likely."
        )

    def _show_more(self, template: str, most: int) -> None:
        self._rows[template] = most
        if self.query:
            self.show_query(self.query)

    def _show(self, names: list[str], found: tuple[dict[Place, Cell], str]) -> None:
        cells, summary = found
        if not cells:
            self._say("There is nothing to compare", "Neither side has a collocate. Try a lower frequency.")
            return
        first, second = names
        self.say(summary)
        self.placeholder.show_content()
        titles = (f"Mostly {first}", f"Shared: {first}", f"Shared: {second}", f"Mostly {second}")
        self.board.show_cells(cells, len(COLUMNS), titles)
        for (row, column), cell in cells.items():
            if not (cell.pick or cell.more):
                self.board.setSpan(row, column, 1, len(COLUMNS))


def _cells(
    query: Query, contrast: Contrast, members: np.ndarray, sides: tuple[Side, Side], side: int, blind: bool
) -> list[Cell]:
    if not len(members):
        return []
    cells = cells_of(query, *sides[side], contrast.pairs[side, members], contrast.scores[side, members], blind)
    others = contrast.frequencies[1 - side, members].tolist()
    return [
        replace(cell, figures=(f"{cell.figures[0]} : {other:,}",)) for cell, other in zip(cells, others, strict=True)
    ]
