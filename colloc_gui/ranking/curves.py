"""Precision–recall curves. Every function takes the labelled candidates only."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from colloc_gui.measures.catalogue import MEASURES

MAP_RECALL = (0.1, 0.9)


@dataclass(frozen=True, eq=False)
class Curve:
    """One point for each distinct score, best first. Missing scores form the last point, whose threshold is NaN."""

    order: np.ndarray  # Indexes of the scores, best first.
    thresholds: np.ndarray
    accepted: np.ndarray  # Candidates at or beyond each threshold.
    found: np.ndarray  # The positives among them.
    low: bool = False
    direction_chosen: bool = False  # On these very labels, which flatters the curve a little.

    @property
    def precision(self) -> np.ndarray:
        return self.found / self.accepted

    @property
    def recall(self) -> np.ndarray:
        return self.found / self.found[-1]

    @property
    def baseline(self) -> float:
        return float(self.found[-1] / self.accepted[-1])

    @property
    def direction(self) -> str:
        return "low" if self.low else "high"

    @cached_property
    def ap(self) -> float:
        return self._mean_precision(0, 1)

    @cached_property
    def map(self) -> float:
        return self._mean_precision(*MAP_RECALL)

    def _mean_precision(self, start: float, stop: float) -> float:
        first, last = start * self.found[-1], stop * self.found[-1]
        widths = np.diff(np.clip(self.found, first, last), prepend=first)
        return float((widths * self.precision).sum() / widths.sum())

    def precision_at(self, n: int) -> float:
        """Precision in the top n; NaN if there are fewer."""
        near = slice(max(0, (point := int(np.searchsorted(self.accepted, n))) - 1), point + 1)
        return float(np.interp(n, [0, *self.accepted[near]], [0, *self.found[near]], right=np.nan) / n)

    def precisions_at(self, sizes: np.ndarray) -> np.ndarray:
        """A tie that a list's end cuts through adds its positives pro rata, so row order never matters."""
        return np.interp(sizes, np.r_[0, self.accepted], np.r_[0, self.found], right=np.nan) / sizes

    @property
    def f1(self) -> np.ndarray:
        return 2 * self.found / (self.accepted + self.found[-1])

    def last_accepted(self, threshold: float) -> int:
        """The last point that a threshold accepts; −1 if it accepts none."""
        return int(np.count_nonzero(accepts(self.thresholds, threshold, self.low))) - 1

    @cached_property
    def best_f1(self) -> tuple[float, float]:
        """The best F1 that a threshold can reach, and that threshold. No threshold accepts a missing score."""
        f1 = np.where(np.isnan(self.thresholds), 0, self.f1)
        best = int(f1.argmax())
        return float(f1[best]), float(self.thresholds[best])

    def steps(self, most: int = 400) -> tuple[np.ndarray, np.ndarray]:
        """Recall and precision along the step curve whose area is `ap`, thinned to what a screen can show."""
        rises = np.flatnonzero(np.diff(self.found, prepend=0))
        if len(rises) > most:
            rises = rises[np.linspace(0, len(rises) - 1, most).astype(int)]
        return np.r_[0, np.repeat(self.recall[rises], 2)[:-1]], np.repeat(self.precision[rises], 2)


def missing_labels(positive: np.ndarray) -> str:
    """What is needed before there can be a curve; empty if nothing is."""
    if not len(positive):
        return "Label at least one collocation and one candidate that is not one."
    if positive.all():
        return "Every label so far is positive: label at least one candidate that is not a collocation."
    if not positive.any():
        return "Every label so far is negative: label at least one collocation, or change which categories count."
    return ""


def curve(scores: np.ndarray, positive: np.ndarray, low: bool = False) -> Curve | None:
    """None unless there are both positives and negatives."""
    if missing_labels(positive):
        return None
    scores = np.asarray(scores, dtype=np.float64)
    order = np.argsort(scores if low else -scores)  # NaN sorts last.
    ranked = scores[order]
    ends = np.flatnonzero(np.r_[(ranked[1:] != ranked[:-1]) & ~np.isnan(ranked[:-1]), True])
    # Narrow types, since a leaderboard holds a hundred curves and a lexicon labels every candidate.
    found = np.cumsum(positive[order], dtype=np.int32)[ends]
    return Curve(order.astype(np.int32), ranked[ends], ends.astype(np.int32) + 1, found, low)


def measure_curve(name: str, scores: np.ndarray, positive: np.ndarray) -> Curve | None:
    """The curve in the catalogue's direction; in the better one where that is uncertain or the column is unknown."""
    measure = MEASURES.get(name)
    usual = curve(scores, positive, low=bool(measure and measure.low))
    if usual is None or (measure and not measure.uncertain_direction):
        return usual
    opposite = curve(scores, positive, low=not usual.low)
    return replace(opposite if opposite and opposite.ap > usual.ap else usual, direction_chosen=True)


def accepts(scores: np.ndarray, threshold: float, low: bool) -> np.ndarray:
    """Which candidates a threshold classes as collocations."""
    return scores <= threshold if low else scores >= threshold


def random_top_band(total: int, positives: int, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """List lengths, and the precisions between which 95% of random rankings lie there."""
    found = np.random.default_rng(0).hypergeometric(positives, total - positives, sizes, size=(1000, len(sizes)))
    lower, upper = np.quantile(found / sizes, [0.025, 0.975], axis=0)
    return sizes, lower, upper


@lru_cache(maxsize=4)
def random_band(total: int, positives: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Recall, and the precisions between which 95% of random rankings lie there."""
    found = np.unique(np.r_[np.geomspace(1, positives, 25), np.linspace(1, positives, 25)].round())
    # Seen as points on a line, the negatives before the k-th positive are binomial with a beta-distributed chance.
    random = np.random.default_rng(0)
    chance = random.beta(found, positives + 1 - found, size=(400, len(found)))
    precision = found / (found + random.binomial(total - positives, chance))
    lower, upper = np.quantile(precision, [0.025, 0.975], axis=0)
    return np.r_[0, found / positives], np.r_[lower[0], lower], np.r_[upper[0], upper]
