"""Every ranking's figures on one set of labels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from colloc_gui.common.progress import Progress
from colloc_gui.ranking.bootstrap import Bootstrap
from colloc_gui.ranking.columns import alike_columns, score_columns, values_of
from colloc_gui.ranking.curves import Curve, curve, measure_curve, missing_labels


@dataclass(eq=False)
class Leaderboard:
    rows: np.ndarray  # The labelled rows of the table; a curve's `order` indexes these.
    positive: np.ndarray
    measures: list[str]
    rankers: list[str]
    curves: dict[str, Curve]  # Empty with labels of one class only.
    alike: dict[str, list[str]]
    intervals: dict[str, tuple[float, float]] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return self.rankers + self.measures

    def best_first(self, names: Sequence[str]) -> list[str]:
        return sorted(names, key=lambda name: -self.curves[name].ap if name in self.curves else 0)

    def find_intervals(self, progress: Progress) -> dict[str, tuple[float, float]]:
        if not self.curves:
            return {}
        found = progress.map("Estimating intervals", Bootstrap(self.positive).interval, list(self.curves.values()))
        return dict(zip(self.curves, found, strict=True))

    def figures(self, names: Sequence[str], tops: Sequence[int]) -> pl.DataFrame:
        """One row for each name; NaN where a figure cannot be had."""
        curves = [self.curves.get(name) for name in names]
        low, high = np.array([self.intervals.get(name, (np.nan, np.nan)) for name in names]).reshape(-1, 2).T
        return pl.DataFrame(
            {
                "ranking": pl.Series(names, dtype=pl.String),
                "direction": [c.direction if c else "" for c in curves],
                "ap": [c.ap if c else np.nan for c in curves],
                "map": [c.map if c else np.nan for c in curves],
                "ap_low": low,
                "ap_high": high,
                **{f"precision_at_{n}": [c.precision_at(n) if c else np.nan for c in curves] for n in tops},
                "best_f1": [c.best_f1[0] if c else np.nan for c in curves],
                "threshold": [c.best_f1[1] if c else np.nan for c in curves],
                "direction_chosen": ["yes" if c and c.direction_chosen else "no" for c in curves],
                "kind": ["ranker" if name in self.rankers else "measure" for name in names],
                "ranks_like": [",".join(self.alike.get(name, ())) for name in names],
                "baseline": [c.baseline if c else np.nan for c in curves],
                "labels": [len(self.rows)] * len(names),
                "positives": [int(self.positive.sum())] * len(names),
            }
        )


def rank_all(
    table: pl.DataFrame, labels: np.ndarray, rankers: Mapping[str, np.ndarray], progress: Progress
) -> Leaderboard:
    """Curves for the table's scores and for the rankers' scores, which hold one value for each row."""
    rows = np.flatnonzero(labels >= 0)
    positive = labels[rows] == 1
    measures = score_columns(table)
    curves: dict[str, Curve | None] = {}
    if not missing_labels(positive):
        curves = {name: curve(scores[rows], positive) for name, scores in rankers.items()}
        for name in measures:
            progress.check()
            curves[name] = measure_curve(name, values_of(table, name)[rows], positive)
    drawn = {name: ranked for name, ranked in curves.items() if ranked}
    return Leaderboard(rows, positive, measures, list(rankers), drawn, alike_columns(table, measures))
