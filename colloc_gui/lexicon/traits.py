"""What the index notes about each pair, so that a sketch can leave out the dull ones without reading any."""

import numpy as np

from colloc_gui.common.arrays import bounds_of
from colloc_gui.corpus.corpus import Corpus
from colloc_gui.corpus.shard import NO_SPACE_AFTER
from colloc_gui.lexicon.relations import split_relation

CLOSE = 1  # The two words often stand near each other.
FRAGMENT = 2  # x is mostly the end of a hyphenated word: the point of floating-point number.
INFINITIVE = 4  # x is mostly an infinitive, or follows a marker: a decision to leave, the idea of leaving.
ATTRACTED = 8  # Significantly more frequent than chance in its relation, and at least…
STRONGLY_ATTRACTED = 16
_TIMES_CHANCE = {ATTRACTED: 2, STRONGLY_ATTRACTED: 5}
_SIGNIFICANT = 3.84  # Log-likelihood at p = 0.05.
_CLOSE_DISTANCE, _CLOSE_SHARE = 3, 0.25


class OccurrenceTraits:
    def __init__(self, corpus: Corpus, dependencies: bool) -> None:
        self._corpus, self._dependencies = corpus, dependencies
        self._is_hyphen = (corpus.types["form"] == "-").to_numpy()
        self._is_infinitive = corpus.types["feats"].str.contains("VerbForm=Inf", literal=True).to_numpy()
        self._marks_clause = np.array([split_relation(name)[0] == "mark" for name in corpus.relation_names])

    def of(self, xs: np.ndarray, ys: np.ndarray, bounds: np.ndarray) -> np.ndarray:
        """For each run of occurrences."""

        def often(trait: int, holds: np.ndarray, share: float = 0.5) -> np.ndarray:
            return np.uint8(trait) * (np.diff(bounds_of(holds)[bounds]) >= share * np.diff(bounds))

        corpus, traits = self._corpus, often(CLOSE, np.abs(ys - xs) <= _CLOSE_DISTANCE, _CLOSE_SHARE)
        if self._dependencies:
            before = np.maximum(xs - 1, 0)
            joined = self._is_hyphen[corpus.tokens[before]] & (corpus.marks[before] & NO_SPACE_AFTER > 0)
            traits |= often(FRAGMENT, joined & (ys > xs))
            traits |= often(
                INFINITIVE, self._is_infinitive[corpus.tokens[xs]] | self._marks_clause[corpus.relations[before]]
            )
        return traits


def attraction(observed: np.ndarray, expected: np.ndarray) -> np.ndarray:
    significant = 2 * (observed * np.log(observed / expected) - observed + expected) >= _SIGNIFICANT
    traits = np.zeros(len(observed), np.uint8)
    for trait, times in _TIMES_CHANCE.items():
        traits[significant & (observed >= times * expected)] |= trait
    return traits
