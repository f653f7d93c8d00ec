"""The attributes that are text: each candidate's words, pattern and relation, as weighted traits."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

_PARTNERS = 40  # A word's strongest partners stand for it: words that share them are its neighbours.
_LETTERS = r"[\p{L}\p{M}\p{N}]+"


@dataclass(frozen=True, eq=False)
class Facet:
    """Traits belong to a level (a distinct word or pattern), so they are stored and scored once for each level."""

    codes: np.ndarray  # The level of each candidate.
    levels: pl.Series
    traits: pl.Series  # Names as users read them, such as "ends in “ung”". Trait i says that it is level i.
    matrix: sparse.csr_array  # Levels by traits.


def _levels(column: pl.Series) -> tuple[pl.Series, np.ndarray]:
    levels = column.unique().sort()
    return levels, column.cast(pl.Enum(levels)).to_physical().to_numpy().astype(np.intp)


def category_facet(column: pl.Series) -> Facet:
    levels, codes = _levels(column)
    return Facet(codes, levels, "is " + levels, sparse.eye_array(len(levels), format="csr", dtype=np.float32))


def word_facet(pairs: pl.DataFrame, side: str, partner: str) -> Facet:
    """A word's traits let what is learned about it carry over to words that look or behave like it."""
    levels, codes = _levels(pairs[side])
    words = pl.DataFrame({"word": levels}).with_row_index("level")
    shared = [words.select("level", trait=trait, weight=pl.lit(weight)) for trait, weight in _spelling()]
    pairs = pairs.with_columns(level=pl.Series(codes, dtype=pl.UInt32))
    shared.append(_partners(pairs, partner))
    entries = pl.concat(frame.cast({"weight": pl.Float32}) for frame in shared).drop_nulls()
    names, columns = _levels(entries["trait"])
    similar = sparse.csr_array(
        (entries["weight"].to_numpy(), (entries["level"].to_numpy(), columns)), shape=(len(levels), len(names))
    )
    itself = 1.5 * sparse.eye_array(len(levels), format="csr", dtype=np.float32)
    traits = pl.concat(["is “" + levels + "”", names])
    return Facet(codes, levels, traits, sparse.hstack([itself, similar], format="csr"))


def _quoting(phrase: str, text: pl.Expr) -> pl.Expr:
    return f"{phrase} “" + text + "”"


def _spelling() -> list[tuple[pl.Expr, float]]:
    """Traits with their weights; a heavier trait is held back less by the penalty."""
    word = pl.col("word")
    lower = word.str.to_lowercase()
    parts = lower.str.extract_all(_LETTERS)
    compound = parts.list.len() > 1
    shape = word.str.replace_all(r"[\p{Ll}\p{Lo}\p{M}]+", "a").str.replace_all(r"\p{Lu}+", "A")
    traits = [
        (pl.when(compound).then(_quoting("has the first part", parts.list.first())), 1.5),
        (pl.when(compound).then(_quoting("has the last part", parts.list.last())), 1.5),
        ("has the shape " + shape.str.replace_all(r"\p{N}+", "9"), 1.0),
        ("has the length " + word.str.len_chars().clip(0, 15).cast(pl.String), 0.3),
    ]
    for size in (1, 2, 3, 4, 5):
        long_enough = pl.when(lower.str.len_chars() >= size)
        traits.append((long_enough.then(_quoting("ends in", lower.str.tail(size))), 0.5))
        if size > 2:
            traits.append((long_enough.then(_quoting("starts with", lower.str.head(size))), 0.4))
    return traits


def _partners(pairs: pl.DataFrame, partner: str) -> pl.DataFrame:
    strength = pl.col("pmi").fill_nan(0).clip(0.1) if "pmi" in pairs else pl.lit(1.0)
    support = pl.col("f_xy").log1p() if "f_xy" in pairs else pl.lit(1.0)
    strongest = (
        pairs.select("level", partner, weight=strength, merit=strength * support)
        .sort("merit", partner, descending=True)
        .filter(pl.int_range(pl.len()).over("level") < _PARTNERS)
    )
    length = (pl.col("weight") ** 2).sum().over("level").sqrt()
    trait = _quoting("also goes with", pl.col(partner))
    return strongest.select("level", trait=trait, weight=2 * pl.col("weight") / length)
