"""Dense rows of context counts, and the cosine between them."""

from collections.abc import Sequence

import numpy as np

from colloc_gui.common.arrays import bounds_of
from colloc_gui.corpus.languages import as_listed, language
from colloc_gui.corpus.words import Words
from colloc_gui.extraction.contexts import ContextSpace, Vectors, context_vectors

Spans = tuple[np.ndarray, np.ndarray]


def frequent_words(words: Words, paper: bool, function_words: bool = False) -> np.ndarray:
    """Content words, most frequent first. The paper tells them by a stop list, and sometimes lets the rest in."""
    if not paper:
        return words.content_by_frequency
    texts, lists = words.table["text"], language(words.corpus.language)
    wanted = texts.str.contains(r"\pL")
    if not function_words:
        wanted &= ~as_listed(texts).is_in([*lists.function_words, *lists.particles])
    chosen = words.table.with_columns(word=np.arange(len(words)), rarity=-words.counts).filter(wanted)
    return chosen.sort("rarity", *words.table.columns)["word"].to_numpy()


def summed_rows(vectors: Vectors, groups: Sequence[Sequence[int]], size: int) -> np.ndarray:
    """A dense row for each group of sparse ones."""
    dense = np.zeros((len(groups), size), np.uint32)
    for total, rows in zip(dense, groups, strict=True):
        for number, row in enumerate(rows):
            entries = slice(vectors.bounds[row], vectors.bounds[row + 1])
            dimensions = vectors.dimensions[entries].astype(np.intp)
            total[dimensions] = vectors.counts[entries] + total[dimensions] if number else vectors.counts[entries]
    return dense


def window_sums(space: ContextSpace, runs: Sequence[Spans]) -> np.ndarray:
    """A dense row for each run of spans: the context words in their windows."""
    firsts, lasts = (np.concatenate(ends) for ends in zip(*runs, strict=True))
    vectors = context_vectors(space, firsts, lasts, bounds_of(np.array([len(run[0]) for run in runs])))
    return summed_rows(vectors, [[row] for row in range(len(runs))], space.size)


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    lengths = np.sqrt(np.vecdot(vectors, vectors))[:, None]
    return vectors / np.where(lengths > 0, lengths, 1)


def cosines(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Row by row; missing where either is empty."""
    kind = np.float32 if left.dtype == np.float32 else np.float64
    left, right = left.astype(kind, copy=False), right.astype(kind, copy=False)
    lengths = np.sqrt(np.vecdot(left, left) * np.vecdot(right, right))
    ratios = np.divide(np.vecdot(left, right), lengths, out=np.full(lengths.shape, np.nan), where=lengths > 0)
    return np.minimum(ratios, 1)
