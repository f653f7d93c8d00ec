"""The words of a corpus under one base form, and where each occurs."""

from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from colloc_gui.common import store
from colloc_gui.common.arrays import ranges
from colloc_gui.common.progress import Progress
from colloc_gui.corpus.corpus import Corpus

# Bits of a type's kind. A function word has none of the first two.
PUNCTUATION = 1
CONTENT = 2
LISTED_PARTICLE = 4


class Words:
    """A word is its row in `table`. Punctuation marks have rows too."""

    def __init__(self, corpus: Corpus, folder: Path) -> None:
        self.corpus = corpus
        self.folder = folder
        self.of_type = store.load_column(folder, "of_type")
        self.kind_of_type = store.load_column(folder, "kind_of_type")
        self.counts = store.load_column(folder, "counts")
        # Content words, most frequent first; ties by text, then tag.
        self.content_by_frequency = store.load_column(folder, "content_by_frequency")
        # The positions of word w, ascending, are index[index_bounds[w] : index_bounds[w + 1]].
        self.index = store.load_column(folder, "index")
        self.index_bounds = store.load_column(folder, "index_bounds")

    def __len__(self) -> int:
        return len(self.counts)

    @cached_property
    def table(self) -> pl.DataFrame:
        """text, pos and feats of each word; the last two are empty where the base form has none."""
        return store.load_frame(self.folder, "words")

    def at(self, positions: np.ndarray) -> np.ndarray:
        return self.of_type.take(self.corpus.tokens.take(positions))

    def kinds_at(self, positions: np.ndarray) -> np.ndarray:
        return self.kind_of_type.take(self.corpus.tokens.take(positions))

    def positions(self, words: np.ndarray | int) -> np.ndarray:
        """The positions of one word, or of several end to end."""
        words = np.atleast_1d(words)
        return store.take_once(self.index, ranges(self.index_bounds[words], self.counts[words])).astype(np.int64)


def open_words(corpus: Corpus, base: str, features: tuple[str, ...], progress: Progress) -> Words:
    """The words under this base form, from the cache if they were worked out before."""

    def build(draft: Path) -> None:
        from colloc_gui.corpus.word_index import write_words

        # A corpus object of its own lets go of the vocabulary afterwards.
        write_words(Corpus(corpus.folder), base, features, draft, progress)

    key = store.cache_key(base, sorted(features) if base == "lemma+pos+feats" else [])
    return Words(corpus, store.built(corpus.folder / "words" / key, build))
