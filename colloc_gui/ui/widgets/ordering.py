"""Sorting a million rows quickly: numbers by value, words by the alphabet of the corpus's language."""

from functools import cmp_to_key

import numpy as np
import polars as pl
from PySide6.QtCore import QCollator, QLocale

# Longer texts that agree in this many words keep the order of their code points.
WORDS_COMPARED = 4


def stable_order(values: np.ndarray, descending: bool) -> np.ndarray:
    """Row numbers by value. Ties keep their order, and missing values come last in either direction."""
    keys = np.multiply(values, -1.0 if descending else 1.0, dtype=np.float64)
    keys[np.isnan(keys)] = np.inf
    if (keys[1:] >= keys[:-1]).all():
        return np.arange(len(keys))
    # Two vectorised unstable sorts take half the time of one stable sort.
    order = np.argsort(keys)
    keys = keys[order]
    order[1:] |= np.cumsum(keys[1:] != keys[:-1], dtype=np.int64) << 32
    order.sort()
    order &= 0xFFFFFFFF
    return order


def collation_ranks(texts: pl.Series, language: str) -> np.ndarray:
    """Each text's place in the language's alphabetical order, word by word; NaN for an empty text."""
    collator = QCollator(QLocale(language or "en"))
    parts = texts.str.splitn(" ", WORDS_COMPARED + 1).struct.unnest()
    names = parts.columns[:WORDS_COMPARED]
    distinct = pl.concat([parts[name] for name in names]).drop_nulls().unique()

    def compare(first: str, second: str) -> int:
        """Being Python, this lets the window's thread run between comparisons."""
        return collator.compare(first, second)

    # Nearly sorted input needs few comparisons.
    nearly_sorted = distinct.gather(distinct.str.to_lowercase().arg_sort()).to_list()
    words = pl.Series(sorted(nearly_sorted, key=cmp_to_key(compare)), dtype=pl.String)
    places = pl.int_range(1, len(words) + 1, dtype=pl.UInt32, eager=True)
    keys = parts.with_columns(pl.col(names).replace_strict(words, places, default=0, return_dtype=pl.UInt32))
    ranks = keys.select(pl.struct(pl.all()).rank("dense")).to_series().to_numpy().astype(np.float64)
    ranks[(texts == "").to_numpy()] = np.nan
    return ranks
