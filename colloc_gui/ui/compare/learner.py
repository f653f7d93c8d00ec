"""Learning while the user labels. Key presses only read what the last background refit left here."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QObject, QTimer

from colloc_gui.common.progress import Progress
from colloc_gui.ranking.columns import STARTING_MEASURE, refit_interval, values_of
from colloc_gui.ui.compare.feature import FEATURE, SUGGESTING, suggesting
from colloc_gui.ui.compare.rankers import rankers_of
from colloc_gui.ui.widgets.label_bar import status_name

if TYPE_CHECKING:
    from colloc_gui.ranking.attributes import Attributes
    from colloc_gui.ranking.queues import Lesson, Suggester
    from colloc_gui.ui.workspace import Workspace

LEARNING = "learning"
AFTER_KEY_MILLISECONDS = 60  # Long enough for the next candidate to be painted first.
LABELS_FOR_SUGGESTIONS = 10
# A larger table takes many seconds to prepare, which is spent only once somebody labels.
PREPARED_UNASKED = 50_000
STARTING_ROWS = 25_000


def _learn(
    attributes: Attributes, binary: np.ndarray | None, categories: np.ndarray | None, progress: Progress
) -> Suggester | None:
    from colloc_gui.ranking.queues import learn, learn_categories

    if binary is not None:
        progress.publish(learn(attributes, binary, progress))
    return None if categories is None else learn_categories(attributes, categories, progress)


class Learner(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._scores = workspace, rankers_of(workspace).scores
        self.lesson: Lesson | None = None
        self._suggester: Suggester | None = None
        self._queue_in_use = self._declined = False
        # The categories at the last refit, and all else that it depended on.
        self._learned: tuple[np.ndarray, tuple[object, ...]] | None = None
        self._order: tuple[str, np.ndarray, np.ndarray] | None = None
        self._soon = QTimer(self, singleShot=True, interval=AFTER_KEY_MILLISECONDS)
        self._soon.timeout.connect(self._refit_if_due)
        workspace.suggest = self._suggest
        workspace.table_changed.connect(self._start_afresh)
        for signal in (workspace.labels_changed, workspace.blind_changed, self._scores.prepared):
            signal.connect(self.refit_soon)
        self._scores.abandoned.connect(self._decline)
        self._rows_of = workspace.labels
        self._start_afresh()

    def _start_afresh(self) -> None:
        workspace = self._workspace
        workspace.tasks.drop(LEARNING)
        self._rows_of = workspace.labels
        self.lesson = self._suggester = self._learned = self._order = None
        if workspace.table.height <= PREPARED_UNASKED or self._queue_in_use:
            self.refit_soon()

    def _decline(self) -> None:
        self._declined = True

    def refit_soon(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def order(self, queue: str) -> np.ndarray:
        """The rows that the Candidates tab shows, in the order of a learning queue."""
        workspace = self._workspace
        if self._rows_of is not workspace.labels:  # Another view heard of the new table first.
            self._start_afresh()
        if not self._queue_in_use:
            self._queue_in_use, self._declined = True, False
            self.refit_soon()
            if self.lesson is None and workspace.labels.by_row:
                workspace.tell("Learning from your labels. Until then the queue follows signed log-likelihood.")
        shown = workspace.shown_rows()
        if self._order is None or self._order[0] != queue or self._order[1] is not shown:
            self._order = queue, shown, self._ordered(queue, shown)
        return self._order[2]

    def _ordered(self, queue: str, shown: np.ndarray) -> np.ndarray:
        table = self._workspace.table
        if self.lesson is None:
            if STARTING_MEASURE not in table:
                return shown
            # Sorting a million rows would hold up the key press, and a lesson comes long before these run out.
            weakness = -values_of(table, STARTING_MEASURE, shown)
            strongest = np.argpartition(weakness, STARTING_ROWS)[:STARTING_ROWS] if len(shown) > STARTING_ROWS else ...
            return shown[strongest][np.argsort(weakness[strongest], kind="stable")]
        order = getattr(self.lesson, queue)
        if len(shown) == table.height:
            return order
        is_shown = np.zeros(table.height, bool)
        is_shown[shown] = True
        return order[is_shown[order]]

    def _refit_if_due(self) -> None:
        workspace, attributes = self._workspace, self._scores.attributes
        categories = workspace.labels.gold
        self._queue_in_use &= workspace.state("queue") in [queue.id for queue in FEATURE.queues]
        labelled = int(np.count_nonzero(categories >= 0))
        suggest = suggesting(workspace) and not workspace.blind and labelled >= LABELS_FOR_SUGGESTIONS
        if workspace.tasks.is_running(LEARNING) or not (suggest or self._queue_in_use):
            return
        if attributes is None:
            if not self._declined:
                self._scores.prepare(while_labelling=True)
            return
        conditions = attributes, workspace.project.positive, self._queue_in_use, suggest
        known, then = self._learned or (categories, ())
        if then == conditions and np.count_nonzero(categories != known) < refit_interval(labelled):
            return
        self._learned = categories.copy(), conditions
        binary = workspace.labels.binary() if self._queue_in_use else None
        work = partial(_learn, attributes, binary, self._learned[0] if suggest else None)
        workspace.tasks.start(
            LEARNING, self._scores.courteously(work), self._take_suggester, on_partial=self._take_lesson
        )

    def _take_lesson(self, lesson: Lesson | None) -> None:
        self.lesson, self._order = lesson, None

    def _take_suggester(self, suggester: Suggester | None) -> None:
        self._suggester = suggester
        self.refit_soon()

    def _suggest(self, row: int) -> str:
        workspace = self._workspace
        if self._suggester is None or self._rows_of is not workspace.labels or not suggesting(workspace):
            return ""
        category, chance = self._suggester.suggest(row)
        return f"Suggested: {status_name(workspace, category)} ({min(chance, 0.99):.0%})"


def learner_of(workspace: Workspace) -> Learner:
    return workspace.findChild(Learner) or Learner(workspace)


def most_likely(workspace: Workspace) -> np.ndarray:
    return learner_of(workspace).order("likely")


def most_uncertain(workspace: Workspace) -> np.ndarray:
    return learner_of(workspace).order("uncertain")


def toggle_suggestions(workspace: Workspace) -> None:
    workspace.set_state(SUGGESTING, not suggesting(workspace))
    workspace.labels_changed.emit(np.empty(0, np.int64))
