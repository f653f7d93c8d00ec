"""A fitted ranker. Every kind is a sum of the same few sorts of terms, which is all there is to score or save."""

from dataclasses import dataclass, field

import numpy as np

from colloc_gui.common.progress import Progress
from colloc_gui.ranking.attributes import Attributes
from colloc_gui.ranking.columns import Rows, values_of
from colloc_gui.ranking.curves import accepts
from colloc_gui.ranking.trees import Trees

SIDES = ("x", "y")
SUMMARY_INPUTS = 8  # The height of Model.summary.


@dataclass(frozen=True)
class SelectionPath:
    """Cross-validated `map`, with its standard error, for 1, 2, … attributes."""

    order: list[str]  # The attribute dropped last comes first.
    quality: np.ndarray
    error: np.ndarray
    size: int

    @property
    def chosen(self) -> list[str]:
        return self.order[: self.size]


@dataclass(eq=False)
class Model:
    kind: str
    attributes: Attributes
    intercept: float = 0.0
    weights: dict[str, float] = field(default_factory=dict)  # Of normalised numbers.
    traits: dict[str, np.ndarray] = field(default_factory=dict)  # For each facet, a weight for each trait.
    votes: dict[str, tuple[float, bool]] = field(default_factory=dict)  # A threshold, and whether low is accepted.
    tallies: dict[str, np.ndarray] = field(default_factory=dict)  # For each side: labels and positives of each word.
    trees: Trees | None = None  # On the summary, followed by the numbers in `weights`.
    path: SelectionPath | None = None
    _effects: dict[str, np.ndarray] = field(default_factory=dict, init=False)

    def effect(self, name: str, rows: Rows) -> np.ndarray:
        """What one facet adds to the scores."""
        if name not in self.traits:
            return np.zeros(self.attributes.count(rows), dtype=np.float32)
        facet = self.attributes.facets[name]
        if name not in self._effects:
            self._effects[name] = facet.matrix @ self.traits[name]
        return self._effects[name][facet.codes[rows]]

    def numbers(self, rows: Rows) -> list[np.ndarray]:
        return self.attributes.columns(list(self.weights), rows)

    def summary(self, rows: Rows, numbers: list[np.ndarray]) -> np.ndarray:
        """The linear score, its parts, and how well each word is known: what the trees mostly build on."""
        measured = np.full(self.attributes.count(rows), self.intercept, dtype=np.float32)
        for column, weight in zip(numbers, self.weights.values(), strict=True):
            measured += weight * column  # Not a matrix product, whose rounding could differ between equal rows.
        columns = [measured + sum(self.effect(name, rows) for name in self.traits), measured]
        for side in SIDES:
            labels = positives = np.zeros(len(measured))
            if side in self.tallies:
                labels, positives = self.tallies[side].take(self.attributes.facets[side].codes[rows], axis=1)
            columns += [self.effect(side, rows), labels, (positives + 0.1) / (labels + 1)]
        return np.array(columns, dtype=np.float32)

    def ballots(self, rows: Rows) -> dict[str, np.ndarray]:
        table = self.attributes.table
        return {name: accepts(values_of(table, name, rows), *rule) for name, rule in self.votes.items()}

    def score(self, rows: Rows) -> np.ndarray:
        """The share of votes, the weighted sum, or the log odds of being a collocation."""
        if self.votes:
            return np.mean(list(self.ballots(rows).values()), axis=0)
        numbers = self.numbers(rows)
        summary = self.summary(rows, numbers)
        correction = self.trees.predict([*summary, *numbers]) if self.trees else 0
        return (summary[0] + correction).astype(float)

    def score_all(self, progress: Progress) -> np.ndarray:
        return np.concatenate([np.empty(0), *progress.map("Scoring", self.score, self.attributes.blocks())])
