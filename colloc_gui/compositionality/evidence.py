"""Why an expression scored as it did: the context words that it shares, and the clusters behind c3."""

from dataclasses import dataclass

import numpy as np

from colloc_gui.common.progress import Progress
from colloc_gui.compositionality.first_order import SCORE_SPAN, ContextCounter
from colloc_gui.compositionality.options import Options
from colloc_gui.compositionality.second_order import EXPRESSION, SOURCES, Clustering, SecondOrderSpace
from colloc_gui.compositionality.usages import Usage
from colloc_gui.compositionality.vectors import unit_rows
from colloc_gui.corpus.words import Words
from colloc_gui.extraction.contexts import ContextSpace

WORDS_SHOWN = 25
TYPICAL_WORDS = 8
POINTS_PER_SOURCE = 400
_POWER_ROUNDS = 20


@dataclass(frozen=True)
class ContextWords:
    """Words around the expression, most telling first, each with its count there."""

    with_modifier: list[tuple[str, int]]
    with_head: list[tuple[str, int]]
    own: list[tuple[str, int]]


@dataclass(frozen=True)
class Senses:
    """The clusters, and a picture of some of their contexts: `points[i]` shows context `drawn[i]`."""

    clustering: Clustering
    typical_words: list[list[str]]
    drawn: np.ndarray
    points: np.ndarray

    def spans(self, cluster: int, source: int) -> tuple[np.ndarray, np.ndarray]:
        found = self.clustering
        chosen = (found.clusters == cluster) & (found.sources == source)
        return found.firsts[chosen], found.lasts[chosen]


def _strongest(space: ContextSpace, weights: np.ndarray, most: int) -> dict[str, int]:
    """The text and dimension of the context words with the highest positive weights."""
    best = np.argsort(-weights, kind="stable")[:most]
    best = best[weights[best] > 0]
    found: dict[str, int] = {}
    for text, dimension in zip(space.words.table["text"].gather(space.context_words[best]), best, strict=True):
        found.setdefault(text, int(dimension))
    return found


def context_words(words: Words, usage: Usage, options: Options, progress: Progress) -> ContextWords:
    """A word is shared if both are drawn to it, as it then counts towards `score`."""
    counter = ContextCounter(words, [usage], options.paper, SCORE_SPAN, progress)
    (counts,), modifier, head = counter.count([usage])
    (by_modifier,), (by_head,) = (counter.positive_pmi(word.elsewhere) for word in (modifier, head))
    # PMI alone would put first the rare words that were seen once.
    telling = counter.positive_pmi(counts) * np.log1p(counts)
    telling[np.isin(counter.space.context_words, np.append(usage.modifier.words, usage.head.words))] = 0

    def listed(weights: np.ndarray) -> list[tuple[str, int]]:
        return [(text, int(counts[at])) for text, at in _strongest(counter.space, weights, WORDS_SHOWN).items()]

    own = telling * (by_modifier + by_head == 0)
    return ContextWords(listed(telling * by_modifier), listed(telling * by_head), listed(own))


def _plane(vectors: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """The first two principal components of the vectors' directions, by power iteration."""
    centred = unit_rows(vectors) - unit_rows(vectors).mean(axis=0)
    points = random.standard_normal((len(vectors), 2), np.float32)
    for _ in range(_POWER_ROUNDS):
        points = np.linalg.qr(centred @ (centred.T @ points))[0]
    return points


def senses(words: Words, usage: Usage, options: Options, progress: Progress) -> Senses:
    """For an expression that occurs; the clusters are the very ones that its c3 comes from."""
    space = SecondOrderSpace(words, options, progress)
    found = space.cluster(usage, progress)
    counts = found.sums.sum(axis=1)
    counts[:, np.isin(space.dimensions.context_words, np.append(usage.modifier.words, usage.head.words))] = 0
    expected = counts.sum(axis=1, keepdims=True) * counts.sum(axis=0) / max(counts.sum(), 1)
    # With the plain counts as weights, the commonest words would come first in every cluster.
    surplus = np.sqrt(counts) * np.log((counts + 1) / (expected + 1))
    random = np.random.default_rng(0)
    # The expression comes last, so that it is drawn on top.
    order = sorted(SOURCES, key=lambda source: source == EXPRESSION)
    members = [np.flatnonzero(found.sources == source) for source in order]
    drawn = np.concatenate([random.choice(own, min(len(own), POINTS_PER_SOURCE), replace=False) for own in members])
    typical = [list(_strongest(space.dimensions, weights, TYPICAL_WORDS)) for weights in surplus]
    return Senses(found, typical, drawn, _plane(space.vectors(found.firsts[drawn], found.lasts[drawn]), random))
