"""The pair index: nearly every pair of a corpus with its counts and occurrences, to be looked up by either word."""

from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from colloc_gui.common import store
from colloc_gui.common.arrays import ranges
from colloc_gui.common.progress import Progress
from colloc_gui.lexicon.sampling import even_samples
from colloc_gui.pipeline.result import Extraction, open_extraction

# Pairs seen once are most pairs. A large corpus keeps them only for rare words, which have little else.
LARGE_CORPUS_TOKENS = 10_000_000
RARE_WORD = 100
_FORMAT = 3


class PairIndex:
    """A pair is its number here. Pairs are sorted by key, and so by x."""

    def __init__(self, extraction: Extraction, documents: np.ndarray | None = None) -> None:
        """Open what `build_index` made for the extraction's kind of pairs, or for some documents only."""
        self.extraction = extraction
        self.words = extraction.words
        self.corpus = self.words.corpus
        self.dependencies = extraction.settings.pairs == "dependency"
        self.folder = index_folder(extraction, documents)

        def column(name: str) -> np.ndarray:
            return store.load_column(self.folder, name)

        self.keys, self.f_xy, self.f_x, self.documents = map(column, ("keys", "f_xy", "f_x", "documents"))
        self.traits = column("traits")
        self.word_counts, self.f_y = column("word_counts"), column("f_y")  # for each word
        self.n = int(self.f_y.sum())
        self.tokens = int(self.word_counts.sum())
        self._by_y, self._y_bounds = column("by_y"), column("y_bounds")
        self._first, self._positions, self._offsets = map(column, ("first", "positions", "offsets"))

    def lowest_floor(self, word_count: int) -> int:
        """The lowest frequency down to which the pairs of a word with this count are all here."""
        return 2 if self.tokens > LARGE_CORPUS_TOKENS and word_count > RARE_WORD else 1

    def parts(self, pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The word x, the word y and the relation of each pair."""
        both, relations = np.divmod(self.keys[pairs], len(self.corpus.relation_names))
        xs, ys = np.divmod(both, len(self.words))
        return xs, ys, relations

    def with_x(self, words: np.ndarray) -> np.ndarray:
        step = len(self.words) * len(self.corpus.relation_names)
        starts, ends = np.searchsorted(self.keys, np.stack([words, words + 1]).astype(np.int64) * step)
        return ranges(starts, ends - starts)

    def with_y(self, words: np.ndarray) -> np.ndarray:
        starts = self._y_bounds[words]
        return self._by_y[ranges(starts, self._y_bounds[words + 1] - starts)].astype(np.int64)

    def counts(self, pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, int]:
        """f_xy, f_x, f_y and n."""
        return self.f_xy[pairs].astype(np.int64), self.f_x[pairs], self.f_y[self.parts(pairs)[1]], self.n

    def named(self, pairs: np.ndarray) -> pl.DataFrame:
        """The columns that name the pairs in a candidate table."""
        xs, ys, relations = self.parts(pairs)
        x, y = self.words.table[xs], self.words.table[ys]
        return pl.DataFrame(
            {
                **{"x": x["text"], "x_pos": x["pos"], "x_feats": x["feats"]},
                **{"y": y["text"], "y_pos": y["pos"], "y_feats": y["feats"]},
                "relation": self._relation_names.gather(relations),
            }
        )

    def between(self, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        """The pairs of any of the first words as x with any of the second as y."""
        relations = len(self.corpus.relation_names)
        lowest = pair_keys(xs[:, None], ys, np.zeros(1, np.int64), self.extraction).ravel()
        starts, ends = np.searchsorted(self.keys, np.stack([lowest, lowest + relations]))
        return ranges(starts, ends - starts)

    def find(self, xs: np.ndarray, ys: np.ndarray, names: tuple[str, ...]) -> int | None:
        """The pair with these names, given the words that its x and its y may be."""
        pairs = self.between(xs, ys)
        named = zip(pairs.tolist(), self.named(pairs).iter_rows(), strict=True)
        return next((pair for pair, own in named if own == names), None)

    def occurrences(self, pair: int) -> tuple[np.ndarray, np.ndarray]:
        """The positions of x and of y, in corpus order."""
        entries = slice(self._first[pair], self._first[pair] + self.f_xy[pair])
        xs = self._positions[entries].astype(np.int64)
        return xs, xs + self._offsets[entries]

    def sample(self, pairs: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The positions of x and of y for up to `most` occurrences of each pair, and how many each gave."""
        picked, sizes = even_samples(self.f_xy[pairs], most)
        entries = np.repeat(self._first[pairs], sizes) + picked
        xs = self._positions[entries].astype(np.int64)
        return xs, xs + self._offsets[entries], sizes

    @cached_property
    def _relation_names(self) -> pl.Series:
        return pl.Series(self.corpus.relation_names)

    @cached_property
    def row_of_pair(self) -> np.ndarray:
        """Each pair's row in the candidate table, or -1."""
        rows = np.full(len(self.keys), -1, np.int32)
        if len(rows):
            links, names = self.extraction.links, self.corpus.relation_names
            relations = self.extraction.table["relation"].cast(pl.Enum(names)).to_physical().to_numpy()
            keys = pair_keys(links["x_word"].to_numpy(), links["y_word"].to_numpy(), relations, self.extraction)
            order = np.argsort(keys)  # Sorted needles are found several times faster.
            pairs = np.searchsorted(self.keys, keys[order]).clip(max=len(rows) - 1)
            found = self.keys[pairs] == keys[order]
            rows[pairs[found]] = order[found]
        return rows


def pair_keys(xs: np.ndarray, ys: np.ndarray, relations: np.ndarray, extraction: Extraction) -> np.ndarray:
    words = extraction.words
    return (xs.astype(np.int64) * len(words) + ys) * len(words.corpus.relation_names) + relations


def index_folder(extraction: Extraction, documents: np.ndarray | None = None) -> Path:
    """Filters do not change it, so extractions that differ only in those share one index."""
    settings = extraction.settings
    window = settings.window if settings.pairs == "window" else None
    chosen = None if documents is None else documents.tolist()
    return extraction.words.folder / "pairs" / store.cache_key(_FORMAT, settings.pairs, window, chosen)


def build_index(extraction_folder: Path, documents: np.ndarray | None, progress: Progress) -> None:
    """Make the index unless it is cached. This compiles kernels, so the window calls it in another process."""
    extraction = open_extraction(extraction_folder)

    def build(draft: Path) -> None:
        from colloc_gui.lexicon.indexing import write_index

        write_index(extraction, documents, draft, progress)

    store.built(index_folder(extraction, documents), build)
