"""The orders in which candidates are offered, and the user's place in one."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from colloc_gui.project.model import UNLABELLED, UNSURE, Item, Sample
from colloc_gui.ui.features import Queue, features

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

SAMPLE_QUEUE = "sample"
SAMPLE_PREFIX = f"{SAMPLE_QUEUE} "
_SEARCHED_AT_ONCE = 4096


def _unlabelled(workspace: Workspace) -> np.ndarray:
    rows = workspace.shown_rows()
    return rows[workspace.statuses[rows] == UNLABELLED]


def _put_off(workspace: Workspace) -> np.ndarray:
    labels, me = workspace.labels, workspace.project.annotator
    keys = [key for key, people in workspace.project.values_by_annotator("skipped").items() if me in people]
    skipped = labels.rows_of([Item.from_key(key) for key in keys])
    skipped = skipped[skipped >= 0]
    return np.union1d(skipped[labels.mine[skipped] == UNLABELLED], np.flatnonzero(labels.mine == UNSURE))


def _members(sample: Sample, workspace: Workspace) -> np.ndarray:
    rows = workspace.labels.rows_of(sample.members)
    return rows[rows >= 0]


TABLE = Queue(
    "table",
    "The table's order",
    "The rows of the Candidates tab, as it is sorted and filtered.",
    lambda workspace: workspace.shown_rows(),
)
_BUILT_IN = (
    TABLE,
    Queue("unlabelled", "Unlabelled", "The rows of the Candidates tab that have no label yet.", _unlabelled),
    Queue("skipped", "Skipped or unsure", "Candidates that you skipped or marked as unsure.", _put_off),
    Queue(
        "disagreements",
        "Disagreements",
        "Candidates that annotators labelled differently.",
        lambda workspace: np.flatnonzero(workspace.labels.disagreed),
    ),
)


def all_queues(workspace: Workspace) -> dict[str, Queue]:
    samples = [
        Queue(
            f"{SAMPLE_PREFIX}{number}",
            f"Random sample {number} ({len(sample.members):,})",
            f"Drawn with seed {sample.seed} from {sample.population_size:,}: {sample.population}.",
            partial(_members, sample),
            blind=True,
        )
        for number, sample in enumerate(workspace.project.samples, 1)
    ]
    declared = [queue for feature in features() for queue in feature.queues]
    return {queue.id: queue for queue in (*_BUILT_IN, *declared, *samples)}


class Walk:
    """A place in a queue. Its rows are fixed when it is made, so none moves as it is labelled.

    A live queue's rows are those offered so far, and each step past them asks the queue afresh.
    """

    def __init__(self, workspace: Workspace, queue: Queue, start: int | None = None) -> None:
        self._workspace, self.queue = workspace, queue
        self.position = 0
        if queue.live:
            self.rows = np.array([] if start is None else [start], np.int64)
            self._extend()
        else:
            self.rows = np.asarray(queue.rows(workspace))
            if (start is None or not self.go_to(start)) and queue.blind:
                self.go_to_unlabelled()

    @property
    def row(self) -> int | None:
        """None past the end."""
        return int(self.rows[self.position]) if self.position < len(self.rows) else None

    def step(self, distance: int) -> None:
        self.position = min(max(self.position + distance, 0), len(self.rows))
        self._extend()

    def go_to(self, row: int) -> bool:
        if len(positions := np.flatnonzero(self.rows == row)):
            self.position = int(positions[0])
        return len(positions) > 0

    def unlabelled(self) -> np.ndarray:
        """The positions that the user has not labelled."""
        return np.flatnonzero(self._workspace.labels.mine[self.rows] == UNLABELLED)

    def go_to_unlabelled(self) -> None:
        self.position = int(next(iter(self.unlabelled()), len(self.rows)))

    def upcoming(self, count: int) -> np.ndarray:
        return self._fresh()[:count] if self.queue.live else self.rows[self.position + 1 : self.position + 1 + count]

    def _extend(self) -> None:
        if self.queue.live and self.position == len(self.rows):
            self.rows = np.append(self.rows, self._fresh()[:1])

    def _fresh(self) -> np.ndarray:
        """The first few of a live queue's rows that are neither labelled nor offered already."""
        ranked = np.asarray(self.queue.rows(self._workspace), np.int64)
        for start in range(0, len(ranked), _SEARCHED_AT_ONCE):
            block = ranked[start : start + _SEARCHED_AT_ONCE]
            if len(fresh := block[(self._workspace.statuses[block] == UNLABELLED) & ~np.isin(block, self.rows)]):
                return fresh
        return ranked[:0]
