"""Fitting the five rankers, with out-of-fold scores. Labels are one number a row: 1, 0, or −1 for neither."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from colloc_gui.common.errors import CollocError
from colloc_gui.common.progress import Progress, worker_count
from colloc_gui.ranking.attributes import Attributes
from colloc_gui.ranking.columns import alike_columns, first_distinct, title_of, values_of
from colloc_gui.ranking.curves import Curve, measure_curve
from colloc_gui.ranking.folds import FOLDS, split
from colloc_gui.ranking.learned import fit_learned
from colloc_gui.ranking.model import Model
from colloc_gui.ranking.selection import fit_logistic, fit_selected, source_attributes
from colloc_gui.ranking.threads import one_blas_thread

BEST_MEASURES = 5  # How many `vote` and `linear` take when none are chosen.
# Where fitting is cheap, out-of-fold scores are averaged over several splits, so that less hangs on the luck of one.
_SPLITS = {"logistic": 3}


class TooFewLabels(CollocError):
    def __str__(self) -> str:
        return "A ranker needs at least two collocations and two other candidates among the labels."


@dataclass(frozen=True, eq=False)
class Ranking:
    """A score for every row. That of a labelled row comes from a model that never saw its label."""

    model: Model  # Fitted on all labels.
    scores: np.ndarray
    held_out: Sequence[tuple[np.ndarray, Model]] = ()
    # The rows whose labels the model has seen.
    taught: np.ndarray = field(default_factory=lambda: np.empty(0, dtype=int))

    def models_for(self, row: int) -> list[Model]:
        """The row's score is the mean of theirs."""
        return [model for rows, model in self.held_out if row in rows] or [self.model]


def _measure_curves(
    attributes: Attributes, measures: Sequence[str], rows: np.ndarray, positive: np.ndarray
) -> dict[str, Curve]:
    """The curves of the chosen measures, or else of the best few that do not rank alike."""
    usable = [name for name in measures if name in attributes.measures]
    if measures and not usable:
        raise CollocError("The chosen measures have the same value for every candidate, so they cannot rank them.")
    curves = {
        name: ranked
        for name in usable or attributes.measures
        if (ranked := measure_curve(name, values_of(attributes.table, name, rows), positive))
    }
    if usable:
        return curves
    best = sorted(curves, key=lambda name: -curves[name].ap)
    return {name: curves[name] for name in first_distinct(best, alike_columns(attributes.table, best), BEST_MEASURES)}


def fit(
    kind: str,
    attributes: Attributes,
    rows: np.ndarray,
    positive: np.ndarray,
    progress: Progress,
    measures: Sequence[str] = (),
) -> Model:
    """One model from labels of both classes. `measures` are those that `vote` and `linear` combine."""
    if kind == "learned":
        # Its own folds get the cores that the outer ones leave.
        return fit_learned(attributes, rows, positive, progress, workers=max(1, worker_count() // FOLDS))
    if kind == "logistic_selected":
        return fit_selected(attributes, rows, positive, progress)
    if kind == "logistic":
        return fit_logistic(kind, attributes, source_attributes(attributes), rows, positive)
    curves = _measure_curves(attributes, measures, rows, positive)
    if kind == "linear":
        return fit_logistic(kind, attributes, list(curves), rows, positive)
    return Model(kind, attributes, votes={name: (ranked.best_f1[1], ranked.low) for name, ranked in curves.items()})


def cross_validate(
    kind: str, attributes: Attributes, labels: np.ndarray, progress: Progress, measures: Sequence[str] = ()
) -> Ranking:
    rows = np.flatnonzero(labels >= 0)
    positive = labels[rows] == 1
    splits = _SPLITS.get(kind, 1)
    folds = [held for seed in range(splits) for held in split(attributes.groups(rows), positive, seed)]
    if not folds:
        raise TooFewLabels

    def fit_without(held: np.ndarray) -> Model:
        return fit(kind, attributes, rows[~held], positive[~held], progress, measures)

    with one_blas_thread():
        nothing = np.zeros(len(rows), dtype=bool)
        model, *others = progress.map(f"Fitting “{title_of(kind)}”", fit_without, [nothing, *folds])
        scores = model.score_all(progress)
    held_out = [(rows[held], other) for held, other in zip(folds, others, strict=True)]
    scores[rows] = 0
    for held, other in held_out:
        scores[held] += other.score(held) / splits
    return Ranking(model, scores, held_out, rows)


def weighted_sum(attributes: Attributes, weights: Mapping[str, float], progress: Progress) -> Ranking:
    """`linear` with the user's own weights, which needs no labels."""
    model = Model("linear", attributes, weights={name: weights[name] for name in weights if name in attributes.index})
    return Ranking(model, model.score_all(progress))
