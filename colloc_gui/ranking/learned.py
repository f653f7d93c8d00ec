"""The default ranker: logistic regression on the scores and the words' traits, corrected by boosted trees."""

import numpy as np

from colloc_gui.common.progress import Progress
from colloc_gui.ranking.attributes import Attributes
from colloc_gui.ranking.columns import STARTING_MEASURE
from colloc_gui.ranking.folds import split
from colloc_gui.ranking.logistic import fit_with_traits, with_intercept
from colloc_gui.ranking.model import SIDES, SUMMARY_INPUTS, Model
from colloc_gui.ranking.trees import fit_trees

_STARTING_WEIGHT = 0.5  # The penalty pulls towards the starting ranking, so a few labels cannot wreck it.
_NUMBER_SCALE = 0.3  # The many measures repeat each other, so each is held back more than a word is.
_LABELS_FOR_TREES = 50  # In the smaller class.
_TREES = 100


def fit_linear_stage(attributes: Attributes, rows: np.ndarray, positive: np.ndarray, progress: Progress) -> Model:
    numbers = attributes.matrix(attributes.names, rows)
    start = np.array([_STARTING_WEIGHT * (name == STARTING_MEASURE) for name in attributes.names], dtype=np.float32)
    facets = [(facet.matrix, facet.codes[rows]) for facet in attributes.facets.values()]
    design = with_intercept(numbers * _NUMBER_SCALE)
    weights, traits = fit_with_traits(design, facets, positive, numbers @ start, progress)
    model = Model("learned", attributes, float(weights[0]))
    model.weights = dict(zip(attributes.names, (start + _NUMBER_SCALE * weights[1:]).tolist(), strict=True))
    model.traits = dict(zip(attributes.facets, traits, strict=True))
    for side in SIDES:
        if facet := attributes.facets.get(side):
            codes = facet.codes[rows]
            model.tallies[side] = np.array(
                [np.bincount(c, minlength=len(facet.levels)) for c in (codes, codes[positive])]
            )
    return model


def fit_learned(
    attributes: Attributes, rows: np.ndarray, positive: np.ndarray, progress: Progress, workers: int = 0
) -> Model:
    enough = min(positive.sum(), (~positive).sum()) >= _LABELS_FOR_TREES
    folds = split(attributes.groups(rows), positive, seed=1) if enough else []

    def fit_without(held: np.ndarray) -> Model:
        return fit_linear_stage(attributes, rows[~held], positive[~held], progress)

    model, *others = progress.map(None, fit_without, [np.zeros(len(rows), dtype=bool), *folds], workers)
    if not folds:
        return model
    # The trees must see the first stage as it does on new candidates, not on labels that it has learned by heart.
    summary = np.empty((SUMMARY_INPUTS, len(rows)), dtype=np.float32)
    for held, other in zip(folds, others, strict=True):
        summary[:, held] = other.summary(rows[held], other.numbers(rows[held]))
    inputs = np.vstack([summary, *model.numbers(rows)])
    model.trees = fit_trees(inputs, SUMMARY_INPUTS, positive, summary[0], _TREES, progress)
    return model
