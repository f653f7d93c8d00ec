"""c3: cluster the contexts of an expression and of its words, and take c1 within each cluster."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from colloc_gui.common import store
from colloc_gui.common.progress import Progress
from colloc_gui.compositionality.bisection import fit_splits
from colloc_gui.compositionality.options import ENOUGH_OCCURRENCES, VOCABULARY, Options
from colloc_gui.compositionality.usages import Usage
from colloc_gui.compositionality.vectors import cosines, frequent_words, summed_rows, window_sums
from colloc_gui.corpus.words import Words
from colloc_gui.extraction.contexts import POSITIONS_PER_BLOCK, ContextSpace, context_vectors, word_vectors

EXPRESSION, MODIFIER, HEAD = SOURCES = range(3)
SAMPLE_SIZE = 1_000
_WORDS_PER_STEP = 1_000


@dataclass(frozen=True)
class Clustering:
    """A context for each occurrence of the expression and each token of its two words."""

    firsts: np.ndarray
    lasts: np.ndarray
    sources: np.ndarray
    clusters: np.ndarray
    sizes: np.ndarray  # contexts, by cluster and source
    sums: np.ndarray  # first-order counts, by cluster, source and dimension

    @property
    def c1_by_cluster(self) -> np.ndarray:
        return 100 * np.nan_to_num(cosines(self.sums[:, [EXPRESSION]], self.sums[:, [MODIFIER, HEAD]])).mean(axis=1)

    @property
    def c3(self) -> float:
        return float(np.average(self.c1_by_cluster, weights=self.sizes.sum(axis=1)))

    @property
    def thin(self) -> bool:
        used = self.sizes[self.sizes[:, EXPRESSION] > 0]
        return bool(((used > 0) & (used < ENOUGH_OCCURRENCES)).any())


class SecondOrderSpace:
    """Holds the first-order vector of every word that can enter a second-order context; cached for the corpus."""

    def __init__(self, words: Words, options: Options, progress: Progress) -> None:
        self.words, self._clusters = words, options.clusters
        span, paper = options.context_span, options.paper
        self.dimensions = ContextSpace(words, frequent_words(words, paper)[: options.dimensions], span)
        self._members = ContextSpace(words, frequent_words(words, paper, function_words=True)[:VOCABULARY], span)
        shape = self._members.size, self.dimensions.size

        def build(draft: Path) -> None:
            vectors = word_vectors(self.dimensions, self._members.context_words, progress)
            for start in range(0, shape[0], _WORDS_PER_STEP):
                progress.check()
                rows = [[row] for row in range(start, min(start + _WORDS_PER_STEP, shape[0]))]
                store.append_column(draft, "vectors", summed_rows(vectors, rows, shape[1]).astype(np.float32))

        folder = words.folder / "word-vectors" / store.cache_key(span, options.dimensions, paper)
        self._table = store.load_column(store.built(folder, build), "vectors").astype(np.float32, copy=False)
        self._table = self._table.reshape(shape)

    def _windows(self, firsts: np.ndarray, lasts: np.ndarray) -> csr_array:
        found = context_vectors(self._members, firsts, lasts, np.arange(len(firsts) + 1))
        entries = found.counts.astype(np.float32), found.dimensions.astype(np.int64), found.bounds
        return csr_array(entries, shape=(len(firsts), self._members.size))

    def vectors(self, firsts: np.ndarray, lasts: np.ndarray) -> np.ndarray:
        """The second-order vector of each span."""
        return self._windows(firsts, lasts) @ self._table

    def cluster(self, usage: Usage, progress: Progress) -> Clustering:
        """For an expression that occurs. The seed is its own, so the rest of a list has no effect on it."""
        tokens = [self.words.positions(part.words) for part in (usage.modifier, usage.head)]
        firsts, lasts = (np.concatenate([ends, *tokens]) for ends in usage.spans)
        sources = np.repeat(np.array(SOURCES, np.int8), [len(usage), *map(len, tokens)])
        random = np.random.default_rng(0)
        sample = random.choice(len(firsts), min(SAMPLE_SIZE, len(firsts)), replace=False)
        splits = fit_splits(self.vectors(firsts[sample], lasts[sample]), self._clusters, random)
        # A context's product with a direction is the sum of its words' products.
        word_products = np.ascontiguousarray((splits.directions.T @ self._table.T).T)
        clusters = np.empty(len(firsts), np.int8)
        shape = len(splits.parents) + 1, len(SOURCES)
        sizes, sums = np.zeros(shape, np.int64), np.zeros((*shape, self.dimensions.size))
        for start in range(0, len(firsts), POSITIONS_PER_BLOCK):
            progress.check()
            block = slice(start, start + POSITIONS_PER_BLOCK)
            clusters[block] = splits.assign(self._windows(firsts[block], lasts[block]) @ word_products)
            cells = clusters[block] * len(SOURCES) + sources[block]
            members = [start + np.flatnonzero(cells == cell) for cell in range(sizes.size)]
            sizes += np.reshape([len(chosen) for chosen in members], shape)
            sums += window_sums(self.dimensions, [(firsts[m], lasts[m]) for m in members]).reshape(sums.shape)
        return Clustering(firsts, lasts, sources, clusters, sizes, sums)


def c3_columns(words: Words, usages: Sequence[Usage], options: Options, progress: Progress) -> pl.DataFrame:
    space = SecondOrderSpace(words, options, progress)

    def score(usage: Usage) -> tuple[float, bool]:
        if not len(usage):
            return np.nan, False
        clustering = space.cluster(usage, progress)
        return clustering.c3, clustering.thin

    return pl.DataFrame(list(progress.map("Clustering contexts", score, usages)), ["c3", "c3_thin"], orient="row")
