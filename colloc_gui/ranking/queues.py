"""Learning while the user labels: what to offer next, and which category to suggest."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl
from scipy.special import expit

from colloc_gui.common.progress import Progress
from colloc_gui.ranking.attributes import Attributes
from colloc_gui.ranking.columns import STARTING_MEASURE, measure_order, refit_interval, score_columns
from colloc_gui.ranking.curves import missing_labels
from colloc_gui.ranking.learned import fit_learned, fit_linear_stage
from colloc_gui.ranking.model import Model
from colloc_gui.ranking.threads import one_blas_thread

LEARNING_QUEUES = ("likely", "uncertain")
_EXAMPLES_OF_A_CATEGORY = 2


@dataclass(frozen=True, eq=False)
class Lesson:
    """What was learned from the labels so far. Both queues hold every row, labelled or not."""

    likely: np.ndarray
    uncertain: np.ndarray


def learn(attributes: Attributes, labels: np.ndarray, progress: Progress) -> Lesson | None:
    """None until there are labels of both classes."""
    rows = np.flatnonzero(labels >= 0)
    positive = labels[rows] == 1
    if missing_labels(positive):
        return None
    with one_blas_thread():
        odds = fit_learned(attributes, rows, positive, progress).score_all(progress)
    return Lesson(*progress.map(None, partial(np.argsort, kind="stable"), [-odds, np.abs(odds)]))


@dataclass(frozen=True, eq=False)
class Suggester:
    models: dict[int, Model]  # Each category against the rest.

    def suggest(self, row: int) -> tuple[int, float]:
        """The likeliest category, and its estimated chance."""
        chances = expit([model.score(np.array([row]))[0] for model in self.models.values()])
        return list(self.models)[chances.argmax()], float(chances.max() / chances.sum())


def learn_categories(attributes: Attributes, categories: np.ndarray, progress: Progress) -> Suggester | None:
    """`categories` is negative where a row has none. None until two categories have a few examples."""
    rows = np.flatnonzero(categories >= 0)
    known = np.flatnonzero(np.bincount(categories[rows]) >= _EXAMPLES_OF_A_CATEGORY)
    if len(known) < 2:
        return None
    models = {}
    with one_blas_thread():
        for category in known.tolist():
            models[category] = fit_linear_stage(attributes, rows, categories[rows] == category, progress)
            models[category].score(rows[:1])  # The first score prepares the others, so it is done here.
    return Suggester(models)


def simulate(
    table: pl.DataFrame, labels: np.ndarray, queue: str, progress: Progress, limit: int | None = None
) -> np.ndarray:
    """The rows in the order that a queue offers them to someone who starts with no labels and answers as `labels` do.

    `queue` is "likely", "uncertain" or a column. Rows without a known label are passed over.
    """
    # Ties are broken by seeded chance, as a file may well be sorted by its labels.
    shuffled = np.random.default_rng(0).permutation(len(table))
    table, labels = table[shuffled], labels[shuffled]
    waiting = labels >= 0
    total = min(int(waiting.sum()), limit or len(labels))
    if queue not in LEARNING_QUEUES:
        order = measure_order(table, queue)
        return shuffled[order[waiting[order]][:total]]
    order = measure_order(table, STARTING_MEASURE if STARTING_MEASURE in table else score_columns(table)[0])
    attributes = Attributes(table, progress)
    given = np.full(len(table), -1, dtype=np.int8)
    offered: list[int] = []
    while len(offered) < total:
        progress.report("Replaying the labels", len(offered) / total)
        # Once one class is used up, the order of the rest cannot matter.
        undecided = not missing_labels(labels[waiting] == 1)
        if undecided and (lesson := learn(attributes, given, Progress(lambda *_: progress.check()))):
            order = getattr(lesson, queue)
        batch = order[waiting[order]][: refit_interval(len(offered)) if undecided else total]
        given[batch], waiting[batch] = labels[batch], False
        offered += batch.tolist()
    return shuffled[offered[:total]]
