"""Pecina's model: logistic regression on his attributes, whole or after greedy backward selection."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from colloc_gui.common.progress import Progress
from colloc_gui.measures.catalogue import FEATURES, MEASURES
from colloc_gui.ranking.attributes import Attributes
from colloc_gui.ranking.columns import spread_sample
from colloc_gui.ranking.curves import curve
from colloc_gui.ranking.folds import split
from colloc_gui.ranking.logistic import fit_dense, with_intercept
from colloc_gui.ranking.model import Model, SelectionPath

_LEVELS = 20  # A feature's commonest values get a weight each; the rare ones share the intercept.
# The standard error mostly shows that some folds are harder than others; alone, it would give away real quality.
_LARGEST_LOSS = 0.01
_SELECTION_LABELS = 10_000  # Of each class. More would only slow the choice; the final fit uses them all.


@dataclass(frozen=True)
class _Design:
    matrix: np.ndarray
    owners: np.ndarray  # For each column, the attribute that it belongs to; −1 for the intercept.
    levels: dict[str, np.ndarray]  # For each feature, the levels behind its columns.


def source_attributes(attributes: Attributes) -> list[str]:
    """Measures 1–84, the features and the table's own scores; the newer measures too where the table is partial."""
    whole = all(m.id in attributes.table for m in MEASURES.values() if m.number and m.needs == "table")
    measures = [name for name in attributes.measures if not whole or name not in MEASURES or MEASURES[name].number]
    return measures + [name for name in FEATURES if name in attributes.facets]


def _design(attributes: Attributes, names: Sequence[str], rows: np.ndarray) -> _Design:
    blocks, levels = [np.empty((len(rows), 0))], {}
    for name in names:
        if name in FEATURES:
            codes = attributes.facets[name].codes[rows]
            seen, counts = np.unique(codes, return_counts=True)
            levels[name] = seen[np.argsort(-counts, kind="stable")[:_LEVELS]]
            blocks.append(codes[:, None] == levels[name])
        else:
            blocks.append(attributes.matrix([name], rows))
    owners = np.repeat(np.arange(len(names)), [block.shape[1] for block in blocks[1:]])
    return _Design(with_intercept(np.hstack(blocks, dtype=np.float32)), np.r_[-1, owners], levels)


def fit_logistic(
    kind: str, attributes: Attributes, names: Sequence[str], rows: np.ndarray, positive: np.ndarray
) -> Model:
    design = _design(attributes, names, rows)
    weights, _ = fit_dense(design.matrix, positive)
    model = Model(kind, attributes, float(weights[0]))
    for owner, name in enumerate(names):
        own = weights[design.owners == owner]
        if name in design.levels:
            model.traits[name] = np.zeros(len(attributes.facets[name].traits), dtype=np.float32)
            model.traits[name][design.levels[name]] = own
        else:
            model.weights[name] = float(own[0])
    return model


def _eliminate(
    matrix: np.ndarray, owners: np.ndarray, positive: np.ndarray, progress: Progress
) -> Iterator[tuple[np.ndarray, int]]:
    """Yield the weights of all columns and the attribute that goes next, until none is left."""
    columns = np.arange(len(owners))
    weights, covariance = fit_dense(matrix, positive)
    while len(columns) > 1:
        progress.check()
        left = owners[columns]
        sizes = np.bincount(left[1:])
        wald = np.bincount(left[1:], (weights**2 / np.diag(covariance))[1:])
        for owner in np.flatnonzero(sizes > 1):
            own = left == owner
            # Each further column earns about 1 by chance alone.
            wald[owner] = weights[own] @ np.linalg.solve(covariance[np.ix_(own, own)], weights[own]) - sizes[owner] + 1
        dropped = int(np.where(sizes > 0, wald, np.inf).argmin())
        spread_out = np.zeros(len(owners), dtype=np.float32)
        spread_out[columns] = weights
        yield spread_out, dropped
        # The refit starts where the other weights make up for the lost ones, so one Newton step mostly suffices.
        gone = left == dropped
        start = weights - covariance[:, gone] @ np.linalg.solve(covariance[np.ix_(gone, gone)], weights[gone])
        columns, matrix = columns[~gone], matrix[:, ~gone]
        weights, covariance = fit_dense(matrix, positive, start[~gone], tolerance=0.5)


def fit_selected(attributes: Attributes, rows: np.ndarray, positive: np.ndarray, progress: Progress) -> Model:
    names = source_attributes(attributes)
    sample = np.concatenate([spread_sample(np.flatnonzero(side), _SELECTION_LABELS) for side in (positive, ~positive)])
    design, truth = _design(attributes, names, rows[sample]), positive[sample]
    folds = split(attributes.groups(rows[sample]), truth, seed=1)
    if not folds or not names:
        return fit_logistic("logistic_selected", attributes, names, rows, positive)
    # Each fold runs its own elimination: judging one order on the labels that produced it would flatter small sets.
    quality = np.empty((len(folds), len(names)))
    for fold, held in enumerate(folds):
        steps = _eliminate(np.asfortranarray(design.matrix[~held]), design.owners, truth[~held], progress)
        scores = np.array([weights for weights, _ in steps]) @ design.matrix[held].T
        quality[fold] = [ranked.map if (ranked := curve(row, truth[held])) else np.nan for row in scores[::-1]]
    mean, error = quality.mean(axis=0), quality.std(axis=0, ddof=1) / np.sqrt(len(folds))
    size = int(np.argmax(mean >= mean.max() - min(error[mean.argmax()], _LARGEST_LOSS * mean.max()))) + 1
    order = [names[dropped] for _, dropped in _eliminate(design.matrix, design.owners, truth, progress)][::-1]
    model = fit_logistic("logistic_selected", attributes, order[:size], rows, positive)
    model.path = SelectionPath(order, mean, error, size)
    return model
