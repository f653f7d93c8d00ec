"""Seeded, stratified folds that keep each group of candidates together."""

import numpy as np

FOLDS = 5


def split(groups: np.ndarray, positive: np.ndarray, seed: int = 0) -> list[np.ndarray]:
    """A mask of the held-out labels for each fold; no folds unless each class is in two groups or more."""
    _, group = np.unique(groups, return_inverse=True)
    has_positive = np.bincount(group, positive) > 0
    has_negative = np.bincount(group, ~positive) > 0
    count = min(FOLDS, int(has_positive.sum()), int(has_negative.sum()))
    if count < 2:
        return []
    # Dealt in the order negative, mixed, positive: each class is one unbroken run, so every fold gets its share.
    chance = np.random.default_rng(seed).random(len(has_positive))
    order = np.lexsort((chance, has_positive.astype(int) - has_negative))
    fold = np.empty(len(order), dtype=int)
    fold[order] = np.arange(len(order)) % count
    return [fold[group] == held_out for held_out in range(count)]
