"""The leaderboard of the chosen labels, worked out in stages: drawn curves, every measure, rankers, intervals."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QObject, Signal

from colloc_gui.common.progress import Progress
from colloc_gui.ranking.columns import RANKERS, first_distinct
from colloc_gui.ranking.curves import curve
from colloc_gui.ranking.leaderboard import Leaderboard, rank_all, rank_some
from colloc_gui.ui.compare.basis import Basis
from colloc_gui.ui.compare.rankers import rankers_of
from colloc_gui.ui.widgets.text import counted

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

RANKING, INTERVALS = "comparing", "intervals"
BEST, INTERVALS_AT_ONCE = 5, 25
DRAWN_AT_ONCE = 100_000  # Labels times ticked curves. So few take less time than a busy worker would to answer.


@dataclass(frozen=True, eq=False)
class Scope:
    basis: Basis
    within: np.ndarray | None  # The candidates that the restrictions leave.
    caption: str


class Comparison(QObject):
    """`drawn` holds at least the ticked curves, and runs ahead of `board`, which holds all."""

    forgotten = Signal()
    scope_changed = Signal()
    drawn_changed = Signal()
    board_changed = Signal()

    def __init__(self, parent: QObject, workspace: Workspace) -> None:
        super().__init__(parent)
        self.workspace, self.rankers = workspace, rankers_of(workspace)
        self._courteously = self.rankers.scores.courteously
        self.scope: Scope | None = None
        self.board: Leaderboard | None = None
        self.drawn: Leaderboard | None = None
        self.caption = ""  # Of what is drawn.
        self.rankers.changed.connect(self._follow_ranker)

    def forget(self) -> None:
        """The rows are others now."""
        for task in (RANKING, INTERVALS):
            self.workspace.tasks.drop(task)
        self.scope = self.board = self.drawn = None
        self.forgotten.emit()
        self.board_changed.emit()
        self.drawn_changed.emit()

    def compare(self, scope: Scope) -> None:
        self.scope = scope
        self.scope_changed.emit()
        table, basis, ticked = self.rankers.scores.table, scope.basis, list(self.ticked)
        scores = {name: values for name in self.rankers.names if (values := self._testable(name, basis)) is not None}

        self.workspace.tasks.drop(INTERVALS)
        if 0 < len(ticked) * len(basis.rows) <= DRAWN_AT_ONCE:
            self._take_drawn(scope, rank_some(table, basis.rows, basis.positive, scores, ticked, Progress()))
        work = self._courteously(partial(rank_all, table, basis.rows, basis.positive, scores))
        self.workspace.tasks.start(RANKING, work, partial(self._take, scope))

    def _seen(self, name: str) -> int:
        """How many of the labelled pairs a saved ranker was taught with. Other rankers are tested out of fold."""
        ranking = self.rankers.ranking(name)
        if name in RANKERS or not (ranking and self.scope):
            return 0
        return int(np.isin(self.scope.basis.rows, ranking.taught).sum())

    def caveat(self, name: str) -> str:
        """What the user should know about a fitted ranker's figures."""
        if name in RANKERS:
            return "your own weights" if "weights" in self.rankers.recipe(name) else ""
        remarks = []
        if seen := self._seen(name):
            withheld = self.scope and self._testable(name, self.scope.basis) is None
            remarks.append(f"{'no fair test: ' if withheld else ''}it was taught with {seen:,} of these labelled pairs")
        if (fit := self.rankers.fits.get(name)) and (missing := fit.missing):
            remarks.append(f"this table lacks {counted(len(missing), 'score')} that it uses")
        return "; ".join(remarks)

    def _testable(self, name: str, basis: Basis) -> np.ndarray | None:
        ranking = self.rankers.ranking(name)
        return ranking.scores if ranking and 2 * self._seen(name) <= len(basis.rows) else None

    def _take_drawn(self, scope: Scope, drawn: Leaderboard) -> None:
        self.drawn, self.caption = drawn, scope.caption
        self.drawn_changed.emit()

    def _take(self, scope: Scope, board: Leaderboard) -> None:
        self._courteously.pause()
        board.rankers = self.rankers.names
        self.board = board
        self.board_changed.emit()
        self._take_drawn(scope, board)
        self._find_intervals(board)

    def _find_intervals(self, board: Leaderboard) -> None:
        """A few at a time, best first, so that the rows in sight fill in soon."""
        names = board.best_first([name for name in board.curves if name not in board.intervals])[:INTERVALS_AT_ONCE]
        asked = {name: board.curves[name] for name in names}

        def take(found: dict[str, tuple[float, float]]) -> None:
            board.intervals |= {name: found[name] for name in found if board.curves.get(name) is asked[name]}
            self._courteously.pause()
            self.board_changed.emit()
            self._find_intervals(board)

        if names and not board.too_few_to_resample and not self.workspace.tasks.is_running(INTERVALS):
            work = partial(board.find_intervals, names, workers=1)  # The rankers are at work too.
            self.workspace.tasks.start(INTERVALS, self._courteously(work), take)

    def _follow_ranker(self, name: str) -> None:
        board, scope = self.board, self.scope
        if scope is None:
            return
        if board is None or self.workspace.tasks.is_running(RANKING):
            self.compare(scope)
            return
        board.curves.pop(name, None)
        board.intervals.pop(name, None)
        scores = self._testable(name, scope.basis)
        if scores is not None and (ranked := curve(scores[board.rows], board.positive)):
            board.curves[name] = ranked
        self._take(scope, board)

    # Which rankings are drawn

    @property
    def ticked(self) -> dict[str, int]:
        """Each with the number of its colour. Until the user chooses: the default ranker and the best measures."""
        chosen = self.workspace.state("compared")
        if isinstance(chosen, dict):
            return {name: number for name, number in chosen.items() if isinstance(number, int)}
        if self.board is None or not self.board.curves:
            return {}
        best = self._best(self.board.measures)[: BEST - 1]
        return {name: number for number, name in enumerate(["learned", *best])}

    @property
    def shows_all(self) -> bool:
        return self.workspace.state("compare all", False)

    @property
    def top(self) -> int:
        """Until the user chooses: a round number that is short enough to tell the rankings apart."""
        labels = len(self.scope.basis.rows) if self.scope else 0
        usual = next((size for size in (100, 50, 20, 10) if 4 * size <= labels), 5)
        return max(1, self.workspace.state("top", usual))

    def set_top(self, top: int) -> None:
        self.workspace.set_state("top", top)
        self.board_changed.emit()
        self.drawn_changed.emit()

    def _best(self, names: list[str]) -> list[str]:
        board = self.board
        if board is None:
            return []
        return first_distinct(board.best_first([name for name in names if name in board.curves]), board.alike, BEST)

    def _set_ticked(self, ticked: dict[str, int]) -> None:
        self.workspace.set_state("compared", ticked)
        self.drawn_changed.emit()

    def tick(self, name: str, on: bool = True) -> None:
        ticked = self.ticked
        if not on:
            ticked.pop(name, None)
        elif name not in ticked:
            ticked[name] = min(set(range(len(ticked) + 1)) - set(ticked.values()))
        self._set_ticked(ticked)

    def tick_best(self) -> None:
        if self.board:
            self._set_ticked({name: number for number, name in enumerate(self._best(self.board.names))})

    def tick_none(self) -> None:
        self._set_ticked({})

    def show_all(self, on: bool) -> None:
        self.workspace.set_state("compare all", on)
        self.drawn_changed.emit()
