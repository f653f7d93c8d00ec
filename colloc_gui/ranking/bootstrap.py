"""How far `ap` could differ on another sample of labels, by stratified bootstrap."""

from dataclasses import dataclass

import numpy as np

from colloc_gui.common.progress import Progress
from colloc_gui.ranking.curves import Curve

_ROUNDS = (200, 2000)
_DRAWS_AT_ONCE = 400_000  # Short steps leave the window its turn.
_DRAWS = 4_000_000  # The rounds times the labels, within those bounds.
FEW_LABELS = 10  # In the smaller class. Below this, resampling cannot show how much samples vary.


@dataclass(frozen=True)
class PairedTest:
    difference: float  # In ap, first minus second.
    low: float
    high: float
    p: float
    smaller_class: int

    def in_words(self, first: str, second: str) -> str:
        if self.low == self.high == 0:
            return f"{first} and {second} do exactly as well as each other on these labels."
        ahead, behind = (first, second) if self.difference >= 0 else (second, first)
        low, high = (self.low, self.high) if self.difference >= 0 else (-self.high, -self.low)
        lead = f"its average precision is {abs(self.difference):.3f} higher"
        if self.smaller_class < FEW_LABELS:
            return (
                f"{ahead} is ahead of {behind}: {lead}. Whether that is chance cannot be told "
                f"before there are {FEW_LABELS} positive and {FEW_LABELS} negative labels."
            )
        # The smallest values are only as fine as the number of rounds allows.
        chance = f"p ≤ {np.ceil(self.p * 1000) / 1000:.3f}" if self.p < 0.01 else f"p = {self.p:.3f}"
        figures = f"{lead} (95% interval {low:.3f} to {high:.3f}, {chance})".replace("-", "−")
        if self.p < 0.05:
            return f"{ahead} is better than {behind}: {figures}. That is unlikely to be chance."
        return f"{ahead} is ahead of {behind}, but that may be chance: {figures}."


class Bootstrap:
    """Resamples of one set of labels. Every ranking is judged on the same ones, which pairs them."""

    def __init__(self, positive: np.ndarray, progress: Progress | None = None) -> None:
        rounds = int(np.clip(_DRAWS // len(positive), *_ROUNDS))
        progress = progress or Progress()
        random = np.random.default_rng(0)
        self._positive = positive
        self._copies = np.empty((rounds, len(positive)), dtype=np.uint8)
        for members in map(np.flatnonzero, (positive, ~positive)):
            for copies in self._copies:
                progress.check()
                copies[members] = np.bincount(random.integers(len(members), size=len(members)), minlength=len(members))

    def _precisions(self, curve: Curve) -> np.ndarray:
        """`ap` in each round. Only the points where positives enter contribute."""
        rises = np.flatnonzero(np.diff(curve.found, prepend=0))
        accepted_ends, found_ends = curve.accepted[rises], curve.found[rises]
        ranked = curve.order[: accepted_ends[-1]]
        positives = ranked[self._positive[ranked]]

        def gains(copies: np.ndarray, members: np.ndarray, ends: np.ndarray) -> np.ndarray:
            return np.add.reduceat(copies.take(members, axis=1), np.r_[0, ends[:-1]], axis=1, dtype=np.int32)

        results = []
        for copies in np.array_split(self._copies, 1 + self._copies.size // _DRAWS_AT_ONCE):
            found, accepted = gains(copies, positives, found_ends), gains(copies, ranked, accepted_ends)
            precision = found.cumsum(axis=1) / np.maximum(accepted.cumsum(axis=1), 1)
            results.append((found * precision).sum(axis=1) / len(positives))
        return np.concatenate(results)

    def interval(self, curve: Curve) -> tuple[float, float]:
        low, high = np.quantile(self._precisions(curve), [0.025, 0.975])
        return float(low), float(high)

    def compare(self, first: Curve, second: Curve) -> PairedTest:
        differences = (self._precisions(first) - self._precisions(second)).round(12)
        against = min((differences <= 0).sum(), (differences >= 0).sum())
        p = min(1.0, 2 * (int(against) + 1) / (len(differences) + 1))
        low, high = np.quantile(differences, [0.025, 0.975])
        smaller_class = int(min(self._positive.sum(), (~self._positive).sum()))
        return PairedTest(first.ap - second.ap, float(low), float(high), p, smaller_class)
