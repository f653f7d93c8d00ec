"""How far annotators agree. Undefined figures are NaN."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from colloc_gui.project.model import CATEGORIES

MISSING = -1


class Figure(NamedTuple):
    id: str
    title: str
    annotators: str  # Empty for a figure of the whole team.
    categories: float
    binary: float
    items: int


@dataclass(frozen=True)
class Ratings:
    """The items that at least two annotators gave a category: one row each, a column for each annotator."""

    items: list
    annotators: list[str]
    matrix: np.ndarray

    @classmethod
    def of(cls, labels: Mapping[Any, Mapping[str, int]]) -> "Ratings":
        given = {item: {who: s for who, s in said.items() if s in CATEGORIES} for item, said in labels.items()}
        shared = {item: said for item, said in given.items() if len(said) > 1}
        annotators = sorted({who for said in shared.values() for who in said})
        cells = [[said.get(who, MISSING) for who in annotators] for said in shared.values()]
        return cls(list(shared), annotators, np.array(cells, np.int8).reshape(len(shared), len(annotators)))

    @property
    def pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.annotators)), 2))


def _counts(matrix: np.ndarray) -> np.ndarray:
    """How many annotators put each item in each category."""
    return (matrix[:, :, None] == np.array(CATEGORIES)).sum(axis=1).astype(float)


def _agreeing_share(counts: np.ndarray) -> np.ndarray:
    raters = counts.sum(axis=1)
    return (counts * (counts - 1)).sum(axis=1) / (raters * (raters - 1))


def _above_chance(observed: float, expected: float) -> float:
    return float((observed - expected) / (1 - expected)) if expected < 1 - 1e-12 else np.nan


def raw_agreement(matrix: np.ndarray) -> float:
    """The share of pairs of annotators who agree on an item, averaged over the items."""
    return float(_agreeing_share(_counts(matrix)).mean()) if len(matrix) else np.nan


def confusion(matrix: np.ndarray, pairs: Collection[tuple[int, int]]) -> np.ndarray:
    """Cell (i, j) counts how often the first of a pair said i and the second j."""
    table = np.zeros((len(CATEGORIES), len(CATEGORIES)), np.int64)
    for pair in pairs:
        both = _complete(matrix[:, pair])
        np.add.at(table, (both[:, 0], both[:, 1]), 1)
    return table


def _complete(matrix: np.ndarray) -> np.ndarray:
    return matrix[(matrix != MISSING).all(axis=1)]


def cohen_kappa(two_columns: np.ndarray) -> float:
    table = confusion(two_columns, [(0, 1)])
    if not table.any():
        return np.nan
    shares = table / table.sum()
    return _above_chance(shares.trace(), shares.sum(axis=0) @ shares.sum(axis=1))


def fleiss_kappa(matrix: np.ndarray) -> float:
    counts = _counts(_complete(matrix))
    if not counts.any():
        return np.nan
    return _above_chance(_agreeing_share(counts).mean(), ((counts.sum(axis=0) / counts.sum()) ** 2).sum())


def krippendorff_alpha(matrix: np.ndarray) -> float:
    counts = _counts(matrix)
    if not counts.any():
        return np.nan
    observed = np.average(_agreeing_share(counts), weights=counts.sum(axis=1))
    return _above_chance(observed, _agreeing_share(counts.sum(axis=0, keepdims=True))[0])


def figures(ratings: Ratings, positive: Collection[int]) -> list[Figure]:
    """Every figure, on the five categories and on positive against negative."""
    five = ratings.matrix
    two = np.where(five == MISSING, MISSING, np.isin(five, list(positive)))
    found = [
        Figure("raw_agreement", "Raw agreement", "", raw_agreement(five), raw_agreement(two), len(five)),
        Figure("fleiss_kappa", "Fleiss's κ", "", fleiss_kappa(five), fleiss_kappa(two), len(_complete(five))),
        Figure(
            "krippendorff_alpha", "Krippendorff's α", "", krippendorff_alpha(five), krippendorff_alpha(two), len(five)
        ),
    ]
    for pair in ratings.pairs:
        names = " and ".join(ratings.annotators[index] for index in pair)
        kappas = cohen_kappa(five[:, pair]), cohen_kappa(two[:, pair])
        found.append(Figure("cohen_kappa", "Cohen's κ", names, *kappas, len(_complete(five[:, pair]))))
    return found


def figures_table(found: list[Figure]) -> pl.DataFrame:
    return pl.DataFrame(found).drop("title").rename({"id": "figure"})


def figure_text(value: float) -> str:
    return "undefined" if np.isnan(value) else f"{value:.4f}"
