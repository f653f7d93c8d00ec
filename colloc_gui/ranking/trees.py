"""Boosted oblivious trees: each asks the same few questions of every candidate.

That makes a model three plain arrays, which can be saved as data and score a million rows in a second.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from colloc_gui.common.progress import Progress

DEPTH = 4
_BINS = 32
_TRIED = 12  # Inputs drawn for each tree, besides the leading ones.
_PENALTY = 10.0
_RATE = 0.1


@dataclass(frozen=True, eq=False)
class Trees:
    inputs: np.ndarray  # Trees by questions: which input is asked about,
    cuts: np.ndarray  # and the value that it must exceed.
    leaves: np.ndarray  # Trees by combinations of answers.

    def predict(self, columns: Sequence[np.ndarray]) -> np.ndarray:
        total = np.zeros(len(columns[0]), dtype=np.float32)
        for inputs, cuts, leaves in zip(self.inputs, self.cuts, self.leaves, strict=True):
            leaf = np.zeros(len(total), dtype=np.uint8)
            for column, cut in zip(inputs, cuts, strict=True):
                leaf += leaf
                leaf += (columns[column] > cut).view(np.uint8)
            total += leaves.take(leaf, mode="wrap")  # Quicker than checking the bounds.
        return total


def fit_trees(
    columns: np.ndarray, leading: int, positive: np.ndarray, logits: np.ndarray, count: int, progress: Progress
) -> Trees:
    """Trees that correct `logits`. Each may use the first `leading` inputs and a random draw of the others."""
    random = np.random.default_rng(0)
    edges = np.sort(columns, axis=1)[:, np.arange(1, _BINS) * len(logits) // _BINS]
    binned = np.zeros(columns.shape, dtype=np.uint8)
    for edge in edges.T:
        binned += edge[:, None] < columns
    inputs, cuts = np.zeros((count, DEPTH), dtype=int), np.zeros((count, DEPTH), dtype=np.float32)
    leaves = np.zeros((count, 2**DEPTH), dtype=np.float32)
    logits = logits.astype(float)
    for tree in range(count):
        progress.check()
        chance = expit(logits)
        error, spread = positive - chance, chance * (1 - chance)
        tried = np.r_[:leading, leading + random.permutation(len(binned) - leading)[:_TRIED]]
        # Questions are chosen on a sample that favours the labels still in doubt, weighted to stay unbiased.
        share = np.minimum(1, 0.03 + 1.5 * np.abs(error))
        sample = np.flatnonzero(random.random(len(share)) < share)
        slots = binned[tried].take(sample, axis=1) + _BINS * np.arange(len(tried))[:, None]
        sums = [np.tile(values[sample] / share[sample], len(tried)) for values in (error, spread)]
        leaf = np.zeros(len(logits), dtype=np.intp)
        for depth in range(DEPTH):
            column, edge = _best_question(slots, leaf[sample], sums, 2**depth)
            inputs[tree, depth], cuts[tree, depth] = tried[column], edges[tried[column], edge]
            leaf = 2 * leaf + (binned[tried[column]] > edge)
        errors, spreads = (np.bincount(leaf, values, 2**DEPTH) for values in (error, spread))
        leaves[tree] = _RATE * errors / (spreads + _PENALTY)
        logits += leaves[tree, leaf]
    return Trees(inputs, cuts, leaves)


def _best_question(slots: np.ndarray, leaf: np.ndarray, sums: list[np.ndarray], leaves: int) -> tuple[int, int]:
    size = len(slots) * _BINS
    places = (slots + size * leaf).ravel()
    error, spread = (np.bincount(places, v, size * leaves).reshape(leaves, -1, _BINS).cumsum(axis=2) for v in sums)
    below = error**2 / (spread + _PENALTY)
    above = (error[..., -1:] - error) ** 2 / (spread[..., -1:] - spread + _PENALTY)
    return divmod(int((below + above).sum(axis=0)[:, :-1].argmax()), _BINS - 1)
