"""What a candidate's occurrences say about it: spelling, tags, word order and spread."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from colloc_gui.common.kernel import inline_kernel, kernel
from colloc_gui.corpus.corpus import SIGNPOST_BITS, Corpus
from colloc_gui.extraction.pairs import Pairs
from colloc_gui.extraction.tally import tally


@dataclass(frozen=True)
class Occurrences:
    """The positions of x and y for several candidates end to end, each in corpus order and with at least one."""

    xs: np.ndarray
    ys: np.ndarray
    bounds: np.ndarray


@inline_kernel
def document_at(documents: np.ndarray, signposts: np.ndarray, position: int) -> int:
    """The document of a position, given a corpus's `document_bounds` and `signposts`."""
    document = signposts[position >> SIGNPOST_BITS]
    while documents[document + 1] <= position:
        document += 1
    return document


@kernel
def _position_statistics(
    xs: np.ndarray, ys: np.ndarray, bounds: np.ndarray, documents: np.ndarray, signposts: np.ndarray
) -> np.ndarray:
    statistics = np.empty((4, len(bounds) - 1))
    for run in range(len(bounds) - 1):
        count = bounds[run + 1] - bounds[run]
        origin = ys[bounds[run]] - xs[bounds[run]]  # Sums about an actual offset lose no precision.
        total = squares = forward = spread = 0
        previous = -1
        for index in range(bounds[run], bounds[run + 1]):
            offset = ys[index] - xs[index]
            total += offset - origin
            squares += (offset - origin) ** 2
            forward += offset > 0
            document = document_at(documents, signposts, xs[index])
            spread += document != previous
            previous = document
        statistics[0, run] = origin + total / count
        statistics[1, run] = (squares - total / count * total) / max(count - 1, 1)
        statistics[2, run] = forward / count
        statistics[3, run] = spread
    return statistics


def describe(corpus: Corpus, pairs: Pairs, bounds: np.ndarray) -> dict[str, np.ndarray]:
    """Numeric columns, a row for each candidate; `span_text` and `pattern_names` turn some into text."""
    xs, ys = pairs.xs, pairs.ys
    spans = np.abs(ys - xs)
    typical = tally(pairs.spellings, bounds).commonest(spans)
    names, tag_of_type = corpus.tags
    patterns = np.zeros(len(typical), np.int64)
    if len(names) > 1:
        keys = tag_of_type[pairs.x_types].astype(np.int64) * len(names) + tag_of_type[pairs.y_types]
        patterns = keys[tally(keys, bounds).commonest(spans)]
    mean, variance, forward, documents = _position_statistics(xs, ys, bounds, corpus.document_bounds, corpus.signposts)
    return {
        "typical_x": xs[typical],
        "typical_y": ys[typical],
        "pattern": patterns,
        "head_last": forward >= 0.5,
        "offset_mean": mean,
        "offset_variance": variance,
        "documents": documents.astype(np.int64),
    }


def span_text(corpus: Corpus, xs: np.ndarray, ys: np.ndarray) -> pl.Series:
    """The text from one word to the other, as written."""
    return corpus.text(corpus.spelt_from(np.minimum(xs, ys)), np.maximum(xs, ys) + 1).str.strip_chars_end()


def pattern_names(corpus: Corpus, patterns: np.ndarray) -> pl.Series:
    names, _ = corpus.tags
    return (names.gather(patterns // len(names)) + ":" + names.gather(patterns % len(names))).replace(":", "")
