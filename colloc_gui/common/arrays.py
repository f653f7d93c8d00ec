"""Small helpers for arrays that are cut into runs."""

from itertools import pairwise

import numpy as np
import polars as pl


def bounds_of(sizes: np.ndarray) -> np.ndarray:
    """Run i of the given sizes lies from bounds[i] to bounds[i + 1]."""
    bounds = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=bounds[1:])
    return bounds


def ranges(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """start, start + 1, … for each start and size, end to end."""
    bounds = bounds_of(sizes)
    values = np.repeat(starts - bounds[:-1], sizes).astype(np.int64, copy=False)
    values += np.arange(bounds[-1])
    return values


def blocks_of(sizes: np.ndarray, budget: int) -> list[slice]:
    """Cut the items into slices whose sizes add up to about the budget."""
    block_of_item = bounds_of(sizes)[:-1] // budget
    cuts = [0, *(np.flatnonzero(np.diff(block_of_item)) + 1).tolist(), len(sizes)]
    return [slice(start, end) for start, end in pairwise(cuts) if end > start]


def position_type(token_count: int) -> type[np.integer]:
    return np.uint32 if token_count < 2**32 else np.int64


def distinct_rows(frame: pl.DataFrame) -> tuple[pl.DataFrame, np.ndarray]:
    """The distinct rows in order of first appearance, and for each row its number among them."""
    # Columns that say the same throughout, as the tags of plain text do, would only slow the grouping.
    varying = [column for column in frame if not column.eq_missing(column.first()).all()]
    numbered = pl.int_range(frame.height, dtype=pl.Int32, eager=True).to_frame("row").hstack(varying)
    first_row = np.zeros(frame.height, np.int32)
    if varying:
        first_row = numbered.select(pl.col("row").min().over(numbered.columns[1:])).to_series().to_numpy()
    is_first = first_row == np.arange(frame.height)
    return frame.filter(is_first), (np.cumsum(is_first, dtype=np.int32) - 1)[first_row]
