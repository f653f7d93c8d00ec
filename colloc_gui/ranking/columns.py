"""Which columns of a table are scores, and how alike they rank."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from colloc_gui.measures.catalogue import FEATURES, MEASURES
from colloc_gui.pipeline.result import COUNTS

Rows = np.ndarray | slice
RANKERS = {
    "learned": "Learned",
    "logistic": "Logistic",
    "logistic_selected": "Logistic, selected",
    "linear": "Weighted sum",
    "vote": "Vote",
}
SAVED_PREFIX = "saved_"  # Of a column from a ranker's file.
ACCEPTS_PREFIX = "accepts_"  # Of a threshold's yes/no column.
TEXT_COLUMNS = ("expression", "x", "x_pos", "x_feats", "y", "y_pos", "y_feats", *FEATURES)
_ANNOTATIONS = ("collocation", "rating", "annotator", "labelled_at", "queue", "status", "id")
_ANNOTATION_PREFIXES = ("category", "note", "adjudicated")  # A team's export has these for each annotator.
STARTING_MEASURE = "signed_log_likelihood"  # Followed until labels teach something better.
ALIKE = 0.999  # The rank correlation from which two rankings count as one.
COMPARED_ROWS = 5000


def may_be_score(name: str) -> bool:
    """False also for whatever was made from labels, which would give the answers away."""
    if name.startswith((SAVED_PREFIX, ACCEPTS_PREFIX, *_ANNOTATION_PREFIXES)):
        return False
    return name not in (*_ANNOTATIONS, *RANKERS, *COUNTS, *TEXT_COLUMNS)


def score_columns(table: pl.DataFrame) -> list[str]:
    return [name for name, kind in table.schema.items() if kind.is_numeric() and may_be_score(name)]


def values_of(table: pl.DataFrame, name: str, rows: Rows | None = None) -> np.ndarray:
    values = table[name].to_numpy()
    return np.asarray(values if rows is None else values[rows], dtype=np.float64)


def title_of(name: str) -> str:
    entry = MEASURES.get(name) or FEATURES.get(name)
    return entry.name if entry else RANKERS.get(name, name)


def measure_order(table: pl.DataFrame, name: str) -> np.ndarray:
    """Rows strongest first in the catalogue's direction, missing values last."""
    values = values_of(table, name)
    return np.argsort(values if name in MEASURES and MEASURES[name].low else -values, kind="stable")


def refit_interval(labelled: int) -> int:
    """How many new labels call for a refit. Past what people label by hand, only a replay asks, and it must end."""
    return max(5, min(labelled // 50, 20)) if labelled < 20_000 else labelled // 20


def centred_ranks(values: np.ndarray) -> np.ndarray:
    """Ranks scaled to lie between −½ and ½. Ties share their mean rank, and missing values take the median."""
    known = np.flatnonzero(~np.isnan(values))
    _, level, sizes = np.unique(values[known], return_inverse=True, return_counts=True)
    ranks = np.zeros(len(values))
    ranks[known] = ((np.cumsum(sizes) - sizes / 2) / len(known) - 0.5)[level]
    return ranks


def spread_sample(rows: np.ndarray, size: int) -> np.ndarray:
    """At most `size` of the rows, always the same ones, in their order."""
    if len(rows) <= size:
        return rows
    return rows[np.sort(np.random.default_rng(0).choice(len(rows), size, replace=False))]


def correlations(table: pl.DataFrame, names: Sequence[str], rows: np.ndarray) -> np.ndarray:
    """Spearman's ρ between each two columns, on a sample of the rows; NaN for a constant column."""
    sample = spread_sample(rows, COMPARED_ROWS)
    ranks = np.array([centred_ranks(values_of(table, name, sample)) for name in names]).reshape(len(names), len(sample))
    lengths = np.linalg.norm(ranks, axis=1)
    ranks /= np.where(lengths > 0, lengths, np.nan)[:, None]
    return np.clip(ranks @ ranks.T, -1, 1)


def alike_columns(table: pl.DataFrame, names: Sequence[str]) -> dict[str, list[str]]:
    """For each column, the others that put the candidates in practically the same order, or its reverse."""
    close = np.abs(correlations(table, names, np.arange(len(table)))) >= ALIKE
    return {name: [names[j] for j in np.flatnonzero(close[i]).tolist() if j != i] for i, name in enumerate(names)}


def first_distinct(names: Sequence[str], alike: dict[str, list[str]], count: int) -> list[str]:
    """The first `count` names, passing over those that rank like an earlier one."""
    chosen: list[str] = []
    for name in names:
        if len(chosen) < count and not set(alike.get(name, ())) & set(chosen):
            chosen.append(name)
    return chosen
