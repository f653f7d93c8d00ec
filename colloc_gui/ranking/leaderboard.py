"""Every ranking's figures on one set of labels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from colloc_gui.common.progress import Progress
from colloc_gui.ranking.bootstrap import FEW_LABELS, Bootstrap
from colloc_gui.ranking.columns import alike_columns, score_columns, values_of
from colloc_gui.ranking.curves import Curve, curve, measure_curve


@dataclass(eq=False)
class Leaderboard:
    rows: np.ndarray  # The labelled rows of the table; a curve's `order` indexes these.
    positive: np.ndarray
    measures: list[str]
    rankers: list[str]
    curves: dict[str, Curve] = field(default_factory=dict)  # Empty with labels of one class only.
    alike: dict[str, list[str]] = field(default_factory=dict)
    intervals: dict[str, tuple[float, float]] = field(default_factory=dict)
    _bootstrap: Bootstrap | None = field(default=None, init=False)

    @property
    def names(self) -> list[str]:
        return self.rankers + self.measures

    @property
    def too_few_to_resample(self) -> bool:
        return min(self.positive.sum(), (~self.positive).sum()) < FEW_LABELS

    def bootstrap(self, progress: Progress) -> Bootstrap:
        self._bootstrap = self._bootstrap or Bootstrap(self.positive, progress)
        return self._bootstrap

    def best_first(self, names: Sequence[str]) -> list[str]:
        return sorted(names, key=lambda name: -self.curves[name].ap if name in self.curves else 0)

    def find_intervals(
        self, names: Sequence[str], progress: Progress, workers: int = 0
    ) -> dict[str, tuple[float, float]]:
        curves = {name: ranked for name in names if (ranked := self.curves.get(name))}
        if not curves or self.too_few_to_resample:
            return {}
        found = progress.map("Estimating intervals", self.bootstrap(progress).interval, list(curves.values()), workers)
        return dict(zip(curves, found, strict=True))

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


def rank_some(
    table: pl.DataFrame,
    rows: np.ndarray,
    positive: np.ndarray,
    rankers: Mapping[str, np.ndarray],
    names: Sequence[str],
    progress: Progress,
) -> Leaderboard:
    """Curves for those of the names that are the table's scores or rankers. These hold one value for each row."""
    board = Leaderboard(rows, positive, score_columns(table), list(rankers))
    for name in names:
        progress.check()
        if name in rankers:
            ranked = curve(rankers[name][rows], positive)
        else:
            ranked = measure_curve(name, values_of(table, name, rows), positive) if name in board.measures else None
        if ranked:
            board.curves[name] = ranked
            _ = ranked.ap, ranked.map, ranked.best_f1  # Worked out here, where it holds up no window.
    return board


def rank_all(
    table: pl.DataFrame, rows: np.ndarray, positive: np.ndarray, rankers: Mapping[str, np.ndarray], progress: Progress
) -> Leaderboard:
    board = rank_some(table, rows, positive, rankers, [*rankers, *score_columns(table)], progress)
    board.alike = alike_columns(table, board.measures)
    return board
