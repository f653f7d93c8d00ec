"""Choosing and ordering a candidate's corpus lines."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from colloc_gui.corpus.concordance import Line, concordance
from colloc_gui.corpus.corpus import Corpus
from colloc_gui.lexicon.examples import best_first
from colloc_gui.ui.widgets.ordering import WORDS_COMPARED, collation_ranks, stable_order

ORDERS = {
    "best": "Best examples first",
    "corpus": "Corpus order",
    "left": "By left context",
    "right": "By right context",
}
# Beyond this many occurrences, sorting by context works on an evenly spread selection.
MOST_SORTED = 5000


def context_order(lines: Sequence[Line], side: str, language: str) -> np.ndarray:
    """Alphabetical, by the words nearest to the pair first."""
    nearest = (line.left.split()[::-1] if side == "left" else line.right.split() for line in lines)
    keys = pl.Series([" ".join(words[:WORDS_COMPARED]).lower() for words in nearest], dtype=pl.String)
    return stable_order(collation_ranks(keys, language), descending=False)


def ordered_occurrences(corpus: Corpus, xs: np.ndarray, ys: np.ndarray, order: str) -> np.ndarray:
    """Indexes of the occurrences to show, in order."""
    if order in ("left", "right"):
        spread = np.linspace(0, len(xs) - 1, min(len(xs), MOST_SORTED)).round().astype(np.int64)
        return spread[context_order(concordance(corpus, xs[spread], ys[spread]), order, corpus.language)]
    return best_first(corpus, xs, ys) if order == "best" else np.arange(len(xs))


def sentence(line: Line) -> str:
    return line.left + line.first + line.between + line.second + line.right
