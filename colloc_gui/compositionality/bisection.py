"""Repeated bisection under the cosine."""

from dataclasses import dataclass

import numpy as np

from colloc_gui.compositionality.vectors import unit_rows

_TRIALS = 8
_MOST_ROUNDS = 15


@dataclass(frozen=True)
class Splits:
    """Step i moves to cluster i + 1 those members of `parents[i]` that point away from column i of `directions`.

    Only the sign of a product decides, so a vector can be assigned without being normalised, or even built.
    """

    parents: list[int]
    directions: np.ndarray

    def assign(self, products: np.ndarray) -> np.ndarray:
        """The clusters of vectors, from their products with `directions`."""
        clusters = np.zeros(len(products), np.int8)
        for step, parent in enumerate(self.parents):
            clusters[(clusters == parent) & (products[:, step] < 0)] = step + 1
        return clusters


def _bisect(units: np.ndarray, random: np.random.Generator) -> np.ndarray | None:
    """The best direction of several runs of spherical 2-means, which go on side by side; None if none divides."""
    seeds = units[random.integers(len(units), size=(2, _TRIALS))]
    directions, total = seeds[0] - seeds[1], units.sum(axis=0)
    moved = directions @ units.T < 0
    for _ in range(_MOST_ROUNDS):
        sums = moved.astype(units.dtype) @ units
        directions = unit_rows(total - sums) - unit_rows(sums)
        before, moved = moved, directions @ units.T < 0
        if np.array_equal(before, moved):
            break
    divides = moved.any(axis=1) & ~moved.all(axis=1)
    cohesion = np.linalg.norm(sums, axis=1) + np.linalg.norm(total - sums, axis=1)
    return directions[np.argmax(cohesion * divides)] if divides.any() else None


def fit_splits(vectors: np.ndarray, clusters: int, random: np.random.Generator) -> Splits:
    """Split the largest cluster until there are enough, or until all that remain hold one direction each."""
    units = unit_rows(vectors[vectors.any(axis=1)])
    splits = Splits([], np.zeros((vectors.shape[1], 0), vectors.dtype))
    indivisible: list[int] = []
    while len(splits.parents) < clusters - 1:
        assigned = splits.assign(units @ splits.directions)
        sizes = np.bincount(assigned, minlength=len(splits.parents) + 1)
        sizes[indivisible] = 0
        if sizes[largest := int(sizes.argmax())] < 2:
            break
        if (direction := _bisect(units[assigned == largest], random)) is None:
            indivisible.append(largest)
        else:
            splits = Splits([*splits.parents, largest], np.column_stack([splits.directions, direction]))
    return splits
