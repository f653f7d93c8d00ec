"""What rankers can know of a table's candidates. Nothing here looks at labels."""

from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np
import polars as pl
from scipy.special import ndtri

from colloc_gui.common.progress import Progress
from colloc_gui.measures.catalogue import FEATURES
from colloc_gui.ranking.columns import Rows, centred_ranks, score_columns, values_of
from colloc_gui.ranking.facets import Facet, category_facet, word_facet

_BLOCK = 65_536


class Attributes:
    """Built once for a table, in the background, and then shared by every fit.

    `numbers` has one row for each of `names`: ranks in the whole table, mapped to normal quantiles, with missing
    values at the median. The first names are the table's `measures`; the others are statistics of the words.
    """

    def __init__(self, table: pl.DataFrame, progress: Progress | None = None, one_core: bool = False) -> None:
        progress = progress or Progress()
        progress.report("Preparing the scores")
        self.table = table
        self.pairs = _word_pairs(table)
        columns = {name: values_of(table, name) for name in score_columns(table)} | _word_statistics(self.pairs)
        columns = {name: values for name, values in columns.items() if _varies(values)}
        self.names = list(columns)
        self.index = {name: position for position, name in enumerate(self.names)}
        self.measures = [name for name in score_columns(table) if name in columns]
        self.numbers = np.empty((len(columns), len(table)), dtype=np.float32)
        each = map if one_core else partial(progress.map, None)
        for position, normal in enumerate(each(_normalised, columns.values())):
            progress.report("Preparing the scores", position / len(columns))
            self.numbers[position] = normal
        self.facets: dict[str, Facet] = {
            name: category_facet(table[name]) for name in FEATURES if name in table and table[name].n_unique() > 1
        }
        if "x" in self.pairs:
            self.facets |= {side: word_facet(self.pairs, side, partner) for side, partner in ("xy", "yx")}

    def __len__(self) -> int:
        return len(self.table)

    def columns(self, names: Sequence[str], rows: Rows) -> list[np.ndarray]:
        """What this table lacks stands at the median. A slice of rows costs no copy."""
        numbers, median = self.numbers, np.broadcast_to(np.float32(0), len(self))
        return [(numbers[self.index[name]] if name in self.index else median)[rows] for name in names]

    def matrix(self, names: Sequence[str], rows: np.ndarray) -> np.ndarray:
        """One row for each candidate, one column for each name."""
        return np.array(self.columns(names, rows), dtype=np.float32).reshape(len(names), len(rows)).T

    def blocks(self) -> list[slice]:
        """All rows, in pieces that bound the memory of scoring them."""
        return [slice(start, start + _BLOCK) for start in range(0, len(self), _BLOCK)]

    def count(self, rows: Rows) -> int:
        return len(range(len(self))[rows] if isinstance(rows, slice) else rows)

    @cached_property
    def pair_keys(self) -> pl.Series:
        """Equal for candidates with the same two words, in either order and any letter case."""
        if "x" not in self.pairs:
            return pl.int_range(len(self), eager=True).cast(pl.String)
        words = [pl.col(side).str.to_lowercase() for side in "xy"]
        key = pl.concat_str(pl.min_horizontal(words), pl.max_horizontal(words), separator="\t")
        return self.pairs.select(key).to_series()

    def groups(self, rows: np.ndarray) -> np.ndarray:
        return self.pair_keys.gather(rows).rank("dense").to_numpy()


def _varies(values: np.ndarray) -> bool:
    return bool(len(values) and np.fmax.reduce(values) > np.fmin.reduce(values))


def _normalised(values: np.ndarray) -> np.ndarray:
    return ndtri(centred_ranks(values) + 0.5)


def _word_pairs(table: pl.DataFrame) -> pl.DataFrame:
    """The two words, and the columns that describe them, as far as the table has them."""
    if "x" in table and "y" in table:
        pairs = table.select("x", "y")
    elif "expression" in table:
        words = pl.col("expression").str.split(" ")
        pairs = table.select(x=words.list.first(), y=words.list.last())
    else:
        return pl.DataFrame()
    kept = [name for name in ("x_pos", "y_pos", "f_xy", "f_x", "f_y", "pmi") if name in table]
    return pairs.with_columns(table[name] for name in kept)


def _word_statistics(pairs: pl.DataFrame) -> dict[str, np.ndarray]:
    """How each word behaves across all of its candidates, which no measure of a single pair can see."""
    if "x" not in pairs:
        return {}
    statistics: dict[str, pl.Expr] = {}
    for side, other in ("xy", "yx"):
        partners = pl.len().over(side)
        opposite = pairs[other].value_counts(name="count")
        elsewhere = pl.col(side).replace_strict(opposite[other], opposite["count"], default=0)
        statistics[f"Number of partners of {side}"] = partners
        statistics[f"How often {side} takes the other place"] = (elsewhere + 0.5) / (partners + 0.5)
        compared = {"PMI": pl.col("pmi").fill_nan(None)} if "pmi" in pairs else {}
        if "f_xy" in pairs and f"f_{side}" in pairs:
            compared["frequency"] = pl.col("f_xy").log1p()
            statistics[f"Frequency of {side}"] = pl.col(f"f_{side}")
            statistics[f"Share of {side} in recurring pairs"] = pl.col("f_xy").sum().over(side) / pl.col(f"f_{side}")
        for title, values in compared.items():
            # Rounded, since the order of a parallel sum would otherwise split ties.
            statistics[f"Usual {title} of {side}"] = values.mean().over(side).round(9)
            statistics[f"Lead in {title} among the partners of {side}"] = (values - values.mean().over(side)).round(9)
    frame = pairs.select(**statistics)
    return {name: values_of(frame, name) for name in frame.columns}
