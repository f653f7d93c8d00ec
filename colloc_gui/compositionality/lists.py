"""Lists of expressions, with any ratings, from a file or a table of text cells."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from colloc_gui.common.errors import CollocError, InputError
from colloc_gui.common.tables import LINE, numbers, read_rows, read_table
from colloc_gui.compositionality.bins import BINS
from colloc_gui.compositionality.items import IS_RATED, SCHEMA, item_row, type_named

MOST_ITEMS = 200_000
_TWO_WORDS = r"\S[\s_]+\S"
# Ratings that never pass this were given on a short scale, such as 0 to 5.
_LONGEST_SHORT_SCALE = 10


@dataclass(frozen=True)
class Listing:
    """`items` also has `rating` (0-100 or NaN) and `rating_bin` (the file's own, or empty)."""

    items: pl.DataFrame
    scale: tuple[float, float]

    @property
    def rated(self) -> bool:
        return bool(self.items.select(IS_RATED.any()).item())

    @property
    def note(self) -> str:
        low, high = self.scale
        return "" if self.scale == (0, 100) else f"The ratings were rescaled from {low:g}–{high:g} to 0–100."


def read_list(path: Path, scale: tuple[float, float] | None = None) -> Listing:
    """A table with an `expression` column; or, with no header, a DiSCo file or an expression on each line."""
    try:
        cells = read_table(path, [["expression"]])
    except InputError as error:
        if error.line:
            raise
        cells = _named(read_rows(path), error)
    return listing_of(cells, path, scale)


def _named(rows: pl.DataFrame, no_header: InputError) -> pl.DataFrame:
    names = ["expression", "rating"]
    typed = [index for index, cell in enumerate(rows["0"].head(10)) if type_named(cell)]
    if rows.width > 2 and typed:
        names.insert(0, "type")
        # Above the first row with a type, one without an expression is a title.
        rows = rows.filter((pl.int_range(pl.len()) >= typed[0]) | pl.col("1").str.contains(_TWO_WORDS))
    elif rows.width > 3 or not rows["0"].head(10).str.contains(_TWO_WORDS).any():
        raise no_header
    cells = rows.rename({str(number): name for number, name in enumerate(names)}, strict=False)
    is_coarse = "rating" in cells.columns and cells["rating"].str.to_lowercase().is_in(BINS).any()
    return cells.rename({"rating": "rating_bin"}) if is_coarse else cells


def listing_of(cells: pl.DataFrame, source: Path | str, scale: tuple[float, float] | None = None) -> Listing:
    """From text cells with their LINE."""
    if not cells.height:
        raise InputError(source, "the list has no expressions")
    if cells.height > MOST_ITEMS:
        raise InputError(source, f"the list has more than {MOST_ITEMS:,} expressions")
    if "rating_bin" not in cells.columns:
        cells = cells.rename({"bin": "rating_bin"}, strict=False)
    absent = [name for name in ("type", "head", "rating", "rating_bin") if name not in cells.columns]
    cells = cells.with_columns(pl.lit("").alias(name) for name in absent)
    items = []
    for line, expression, kind, head, coarse in cells.select(LINE, "expression", "type", "head", "rating_bin").rows():
        try:
            items.append(item_row(expression, kind, head))
        except CollocError as error:
            raise InputError(source, str(error), line) from None
        if coarse and coarse.lower() not in BINS:
            raise InputError(source, f"the bin “{coarse[:40]}” is none of {', '.join(BINS)}", line)
    ratings = numbers(cells, "rating", source)
    low, high = scale = scale or _scale_of(ratings[~np.isnan(ratings)])
    for index in np.flatnonzero((ratings < low) | (ratings > high))[:1].tolist():
        raise InputError(source, f"the rating {ratings[index]:g} is not from {low:g} to {high:g}", cells[LINE][index])
    frame = pl.DataFrame(items, SCHEMA, orient="row").with_columns(
        rating=(ratings - low) * (100 / (high - low)), rating_bin=cells["rating_bin"].str.to_lowercase()
    )
    return Listing(frame, scale)


def _scale_of(ratings: np.ndarray) -> tuple[float, float]:
    if len(ratings) < 5 or not 0 < ratings.max() <= _LONGEST_SHORT_SCALE:
        return 0, 100
    top = math.ceil(ratings.max())
    return int(ratings.min() >= 1 and top > 1), top
