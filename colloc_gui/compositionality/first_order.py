"""The scores that compare an expression's contexts with its words': c1, c2 and the cosines behind `score`."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from colloc_gui.common.arrays import blocks_of
from colloc_gui.common.progress import Progress
from colloc_gui.compositionality.options import VOCABULARY, Options
from colloc_gui.compositionality.topics import topic_basis
from colloc_gui.compositionality.usages import Part, Usage
from colloc_gui.compositionality.vectors import cosines, frequent_words, summed_rows, window_sums
from colloc_gui.corpus.words import Words
from colloc_gui.extraction.contexts import POSITIONS_PER_BLOCK, ContextSpace, word_vectors

# `score` keeps the window that it was calibrated with.
SCORE_SPAN = 10
# The usual exponent, which keeps rare context words from getting the highest PMI.
CONTEXT_SMOOTHING = 0.75
_ROWS_PER_BLOCK = 32


@dataclass(frozen=True)
class WordCounts:
    """Context counts of one word of each expression: around all its tokens, and around those in an occurrence."""

    everywhere: np.ndarray
    inside: np.ndarray

    @property
    def elsewhere(self) -> np.ndarray:
        return self.everywhere - self.inside


class ContextCounter:
    """Counts the contexts of these usages. Each word's are collected once, whatever the number that share it."""

    def __init__(self, words: Words, usages: Sequence[Usage], paper: bool, span: int, progress: Progress) -> None:
        self.space = ContextSpace(words, frequent_words(words, paper)[:VOCABULARY], span)
        self._words = np.unique(np.concatenate([part.words for use in usages for part in (use.modifier, use.head)]))
        self._vectors = word_vectors(self.space, self._words, progress)
        smoothed = words.counts[self.space.context_words] ** CONTEXT_SMOOTHING
        self._rarity = (smoothed.sum() / smoothed).astype(np.float32)

    def count(self, usages: Sequence[Usage]) -> tuple[np.ndarray, WordCounts, WordCounts]:
        """Those of the expressions, of their modifiers and of their headwords."""
        return (
            window_sums(self.space, [usage.spans for usage in usages]),
            self._word_counts(usages, [usage.modifier for usage in usages]),
            self._word_counts(usages, [usage.head for usage in usages]),
        )

    def _word_counts(self, usages: Sequence[Usage], parts: Sequence[Part]) -> WordCounts:
        rows = [np.searchsorted(self._words, part.words).tolist() for part in parts]
        own = [usage.own_tokens(part) for usage, part in zip(usages, parts, strict=True)]
        return WordCounts(
            summed_rows(self._vectors, rows, self.space.size),
            window_sums(self.space, [(positions, positions) for positions in own]),
        )

    def positive_pmi(self, counts: np.ndarray) -> np.ndarray:
        """Single-precision counts are overwritten."""
        weights = counts.astype(np.float32, copy=False)
        weights /= np.maximum(weights.sum(axis=-1, keepdims=True), 1)
        weights *= self._rarity
        return np.log(np.maximum(weights, 1, out=weights), out=weights)


def _raw_cosines(expression: np.ndarray, modifier: WordCounts, head: WordCounts, size: int) -> dict[str, np.ndarray]:
    raw = np.s_[:, :size]
    return {
        "modifier_cosine": cosines(expression[raw], modifier.everywhere[raw]),
        "head_cosine": cosines(expression[raw], head.everywhere[raw]),
        "c2": cosines(head.inside[raw], head.everywhere[raw] - head.inside[raw]),
    }


def _weighted_cosines(weights: np.ndarray, basis: np.ndarray) -> dict[str, np.ndarray]:
    """`weights` has three layers: the expressions, and their modifiers and headwords elsewhere."""
    rows = weights.reshape(3 * weights.shape[1], weights.shape[2])
    topics = (rows[:, : len(basis)] @ basis).reshape(*weights.shape[:2], basis.shape[1])
    return {
        f"{part}_{kind}_cosine": cosines(vectors[0], vectors[layer])
        for kind, vectors in (("pmi", weights), ("topic", topics))
        for layer, part in enumerate(("modifier", "head"), 1)
    }


def _cosines(words: Words, usages: Sequence[Usage], options: Options, progress: Progress) -> pl.DataFrame:
    counter = raw_counter = ContextCounter(words, usages, options.paper, SCORE_SPAN, progress)
    if options.context_span != SCORE_SPAN:
        raw_counter = ContextCounter(words, usages, options.paper, options.context_span, progress)
    basis = topic_basis(counter.space, counter.positive_pmi, f"paper: {options.paper}", progress)

    def compare(block: slice) -> pl.DataFrame:
        expression, modifier, head = counts = counter.count(usages[block])
        columns = _raw_cosines(
            *(counts if raw_counter is counter else raw_counter.count(usages[block])), options.dimensions
        )
        layers = np.stack([expression, modifier.elsewhere, head.elsewhere], dtype=np.float32)
        columns |= _weighted_cosines(counter.positive_pmi(layers), basis)
        return pl.DataFrame({name: 100 * values for name, values in columns.items()})

    costs = np.array([len(usage) for usage in usages]) + POSITIONS_PER_BLOCK // _ROWS_PER_BLOCK
    return pl.concat(progress.map("Comparing contexts", compare, blocks_of(costs, POSITIONS_PER_BLOCK)))


def _tallies(words: Words, usage: Usage) -> tuple[int, float, int, int, int]:
    heads, modifiers = len(usage.own_tokens(usage.head)), len(usage.own_tokens(usage.modifier))
    distance = int(np.abs(usage.head.positions - usage.modifier.positions).sum())
    return (
        len(usage),
        distance / len(usage) - 1 if len(usage) else np.nan,
        heads,
        int(words.counts[usage.head.words].sum()) - heads,
        int(words.counts[usage.modifier.words].sum()) - modifiers,
    )


def _use_as_name(words: Words, usages: Sequence[Usage]) -> np.ndarray:
    """How much more often the later word has a capital here than it usually has. Titles are seldom literal."""
    corpus = words.corpus
    capital = corpus.types["form"].str.contains(r"^\p{Lu}").to_numpy()
    capitals = np.bincount(words.of_type, corpus.type_counts * capital, len(words))

    def surplus(usage: Usage) -> float:
        modifier_last = np.mean(usage.modifier.positions > usage.head.positions) > 0.5
        part = usage.modifier if modifier_last else usage.head
        usual = capitals[part.words].sum() / words.counts[part.words].sum()
        return max(0.0, capital[corpus.tokens[part.positions]].mean() - usual)

    return np.array([surplus(usage) if len(usage) else 0.0 for usage in usages])


def first_order_columns(words: Words, usages: Sequence[Usage], options: Options, progress: Progress) -> pl.DataFrame:
    """The cosines × 100, and how many tokens each vector was built from."""
    names = ["occurrences", "intervening", "heads_inside", "heads_elsewhere", "modifiers_elsewhere"]
    tallies = pl.DataFrame([_tallies(words, usage) for usage in usages], names, orient="row")
    return tallies.hstack(_cosines(words, usages, options, progress)).with_columns(
        c1=(pl.col("modifier_cosine") + pl.col("head_cosine")) / 2, as_name=_use_as_name(words, usages)
    )
