"""The sketch itself: a headword's groups, side by side."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from colloc_gui.common.progress import Progress
from colloc_gui.lexicon.headwords import Headword
from colloc_gui.lexicon.sketch import Sketch, Sketcher
from colloc_gui.ui.sketch.board import Board, Cell, Place, score_text
from colloc_gui.ui.sketch.page import TASK, Page, Pick, Query
from colloc_gui.ui.widgets.empty_state import Placeholder
from colloc_gui.ui.widgets.layout import across, button, down, framed
from colloc_gui.ui.widgets.text import ElidedLabel, counted, plain_label, plain_tip

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

FIRST_COLLOCATES, MORE_COLLOCATES = 8, 20
FEW_GROUPS = 3  # They have a column each, and room for more.
# Natural forms take most of a sketch's time, so the groups in sight are shown before the others are ready.
GROUPS_AT_FIRST = 6
COLUMN_CHARACTERS = 34


def cells_of(
    query: Query, sketcher: Sketcher, headword: Headword, pairs: np.ndarray, scores: np.ndarray, blind: bool
) -> list[Cell]:
    collocations = sketcher.describe(pairs)
    known = query.known.has(collocations) if query.known else [False] * len(pairs)
    cells = []
    for each, score, is_known in zip(collocations, scores.tolist(), known, strict=True):
        about = f"{counted(each.frequency, 'time')} in {counted(each.documents, 'document')}"
        figures = [f"{each.frequency:,}"]
        if not blind:
            about += f"\n{query.choices.ranking.title}: {score_text(score) or 'none'}"
            figures.append(score_text(score))
        cells.append(Cell(pick=Pick(each, headword, sketcher), figures=tuple(figures), about=about, known=is_known))
    return cells


class BoardPage(Page):
    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__(workspace)
        self.board = Board(workspace, name)
        self.placeholder = Placeholder(self.board, "mdi6.book-open-variant")
        self.summary = ElidedLabel("muted")
        self.summary.setContentsMargins(6, 0, 0, 0)
        self.board.pick_changed.connect(self.pick_changed)
        self.board.word_activated.connect(self.word_activated)
        self.setFocusProxy(self.board)

    @property
    def pick(self) -> Pick | None:
        return self.board.pick

    def clear(self) -> None:
        self.board.show_cells({}, 1)
        self.summary.clear()

    def step(self, distance: int) -> None:
        self.board.step(distance)

    def reveal(self, row: int) -> None:
        self.board.reveal(row)

    def say(self, summary: str) -> None:
        self.summary.setText(summary)
        self.summary.setToolTip(plain_tip(summary))


class CollocatesPage(BoardPage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Collocates")
        self.sketch: Sketch | None = None
        self._groups: list[list[Cell]] = []
        self._column_of: list[int] = []
        self._columns = 0
        parse = button("Tag and parse…", partial(workspace.trigger, "parse"), icon_name="mdi6.file-tree-outline")
        why = plain_label(
            "With a parse, collocates are grouped by grammar, and found at any distance.", "muted", wrap=True
        )
        self.parse_offer = framed(across(why, parse, grow=why, margin=6))
        self.parse_offer.hide()
        self.setLayout(down(self.summary, self.placeholder, self.parse_offer, grow=self.placeholder, spacing=4))
        self.board.resized.connect(self._follow_width)

    def clear(self) -> None:
        self.sketch, self._groups = None, []
        super().clear()

    def show_query(self, query: Query) -> None:
        self.query, blind = query, self.workspace.blind
        self.parse_offer.setHidden(query.sketcher.index.corpus.parsed)

        def work(progress: Progress) -> tuple[Sketch, list[list[Cell]]]:
            sketch, groups = query.sketch(), []
            most = MORE_COLLOCATES if len(sketch.groups) <= FEW_GROUPS else FIRST_COLLOCATES
            for start in range(0, len(sketch.groups), GROUPS_AT_FIRST):
                progress.check()
                batch = sketch.groups[start : start + GROUPS_AT_FIRST]
                pairs = np.concatenate([group.pairs[:most] for group in batch])
                scores = np.concatenate([group.scores[:most] for group in batch])
                cells = iter(cells_of(query, query.sketcher, query.headword, pairs, scores, blind))
                groups += [[next(cells) for _ in group.pairs[:most]] for group in batch]
                if not start and len(sketch.groups) > GROUPS_AT_FIRST:
                    progress.publish((sketch, list(groups)))
            return sketch, groups

        self.workspace.tasks.start(TASK, work, partial(self._show, query), on_partial=partial(self._show, query))

    def _show(self, query: Query, found: tuple[Sketch, list[list[Cell]]]) -> None:
        sketch, groups = found
        if sketch is self.sketch:
            self._groups += groups[len(self._groups) :]
        else:
            self.sketch, self._groups, self._column_of = sketch, groups, []
        if groups:
            score = "" if self.workspace.blind else f" and {query.choices.ranking.title}"
            self.say(f"{sketch.summary}, with their frequency{score}.")
            self.placeholder.show_content()
        else:
            self.say("")
            self.placeholder.show_message("There is nothing to list", sketch.why_empty)
        self._lay_out()

    def _show_more(self, number: int) -> None:
        if not ((query := self.query) and (sketch := self.sketch)):
            return
        group, cells, blind = sketch.groups[number], self._groups[number], self.workspace.blind
        wanted = slice(len(cells), len(cells) + MORE_COLLOCATES)

        def add(more: list[Cell]) -> None:
            cells.extend(more)
            self._lay_out()

        self.workspace.tasks.start(
            f"{TASK}: more",
            lambda _: cells_of(
                query, query.sketcher, sketch.headword, group.pairs[wanted], group.scores[wanted], blind
            ),
            add,
        )

    def _follow_width(self) -> None:
        if self._columns != self._columns_that_fit():
            self._column_of = []
            self._lay_out()

    def _columns_that_fit(self) -> int:
        return max(self.board.width() // (COLUMN_CHARACTERS * self.fontMetrics().horizontalAdvance("0")), 1)

    def _lay_out(self) -> None:
        """Each group goes to the shortest column, and stays there when it or another grows."""
        self._columns = self._columns_that_fit()
        heights = [0] * self._columns
        placed: dict[Place, Cell] = {}
        for number, cells in enumerate(self._groups):
            assert self.sketch
            group = self.sketch.groups[number]
            if number == len(self._column_of):
                self._column_of.append(heights.index(min(heights)))
            column, left = self._column_of[number], len(group.pairs) - len(cells)
            block = [Cell(group.heading.title(self.sketch.headword.text)), *cells]
            block += [Cell(f"{left:,} more…", more=partial(self._show_more, number))] if left else []
            placed |= {(row, column): cell for row, cell in enumerate(block, heights[column])}
            heights[column] += len(block) + 1
        self.board.show_cells(placed, self._columns)
