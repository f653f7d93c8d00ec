"""Gold files against a table of candidates."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from colloc_gui.common.errors import InputError
from colloc_gui.project.label_files import LabelFile, label_column, read_labels, statuses
from colloc_gui.project.matching import DETAILS, IDENTITY, NAMES, text_columns
from colloc_gui.project.model import POSITIVE_PRESETS


class GoldLabels(NamedTuple):
    binary: np.ndarray  # For each candidate: 1, 0, or -1 if it stays out of the evaluation.
    matched: int
    unmatched: int


def folded(text: pl.Expr) -> pl.Expr:
    return text.str.normalize("NFC").str.to_lowercase().str.replace_all(r"\s{2,}|[^\S ]", " ").str.replace_all("’", "'")


def _spellings(table: pl.DataFrame) -> tuple[pl.LazyFrame, pl.LazyFrame]:
    """The ways to name each row: (row, x, y) and (row, expression), as written and in base form."""
    texts = text_columns(table, ["x", "y", "expression", "direction"]).with_row_index("row")
    rows = texts.with_columns(folded(pl.col("x", "y", "expression"))).lazy()
    head_first = pl.col("direction") == "head-first"

    def ordered(one: pl.Expr, other: pl.Expr) -> tuple[pl.Expr, pl.Expr]:
        return pl.when(head_first).then(other).otherwise(one), pl.when(head_first).then(one).otherwise(other)

    words = pl.col("expression").str.split(" ")
    form_x, form_y = ordered(words.list.first(), words.list.last())
    first, second = ordered(pl.col("x"), pl.col("y"))
    between = words.list.slice(1, words.list.len() - 2).list.join(" ")
    pairs = [rows.select("row", "x", "y"), rows.filter(words.list.len() > 1).select("row", x=form_x, y=form_y)]
    expressions = [
        rows.select("row", "expression"),
        rows.select("row", expression=first + " " + second),
        rows.filter(words.list.len() > 2).select("row", expression=first + " " + between + " " + second),
    ]
    return pl.concat(pairs), pl.concat(expressions)


def match_rows(table: pl.DataFrame, labels: LabelFile) -> pl.DataFrame:
    """Every match as (index in the file's rows, row of the table, chosen). Each matched label has one chosen row."""
    asked = labels.rows.select(NAMES).with_row_index("index")
    keys = asked.select("index", folded(pl.col("x", "y", "expression")))
    pairs, expressions = _spellings(table)
    candidates = text_columns(table)

    def find(wanted: pl.DataFrame, spellings: pl.LazyFrame, on: list[str]) -> pl.DataFrame:
        named = wanted.lazy().filter(pl.col(name) != "" for name in on)
        found = spellings.join(named, on=on).select("index", "row").unique().collect()
        found = found.hstack(candidates[found["row"]]).join(asked, on="index", suffix="_asked")
        for name in DETAILS:
            mine, theirs = pl.col(name).str.to_lowercase(), pl.col(f"{name}_asked").str.to_lowercase()
            found = found.filter((mine == theirs) | (mine == "") | (theirs == ""))
        return found

    found = find(keys, pairs, ["x", "y"])
    found = pl.concat([found, find(keys.join(found, on="index", how="anti"), expressions, ["expression"])])

    def same(*names: str) -> pl.Expr:
        return pl.all_horizontal(pl.col(name) == pl.col(f"{name}_asked") for name in names)

    # Spelling decides before frequency where a row names one candidate in full, or where rows that are spelt
    # differently (Red Cross, red cross) would otherwise label the same one.
    spelling = pl.struct(f"{name}_asked" for name in NAMES)
    contested = (spelling.n_unique().over("row") > 1) & (same("x", "y") | same("expression"))
    counts = text_columns(table, ["f_xy"])["f_xy"].cast(pl.Float64, strict=False).fill_null(0)
    found = found.with_columns(full=same(*IDENTITY) & labels.fully_named, spelt=contested, count=counts[found["row"]])
    found = found.filter(pl.col("full") | ~pl.col("full").any().over("index"))
    found = found.sort("index", "spelt", "count", "row", descending=[False, True, True, False])
    return found.select("index", "row", chosen=pl.col("index").is_first_distinct())


def _outcomes(status: np.ndarray, binary: bool, positive: Collection[int]) -> np.ndarray:
    return np.where(status < 0, -1, status if binary else np.isin(status, list(positive))).astype(np.int8)


def gold_labels(
    table: pl.DataFrame,
    source: Path | str | pl.DataFrame,
    positive: Collection[int] = POSITIVE_PRESETS["Pecina"],
    unlisted_negative: bool = False,
) -> GoldLabels:
    """Label the table from a gold file. Rows that label the same candidate decide by majority; a tie stays out."""
    labels = read_labels(source, per_annotator=False)
    if labels.rows.is_empty():
        raise InputError("the labels" if isinstance(source, pl.DataFrame) else source, "there are no labels in it")
    matches = match_rows(table, labels)
    chosen = matches.filter("chosen")
    said = _outcomes(labels.rows["status"].to_numpy(), labels.binary, positive)[chosen["index"].to_numpy()]
    balance = np.bincount(chosen["row"].to_numpy(), (said == 1) * 1.0 - (said == 0), table.height)
    binary = np.full(table.height, 0 if unlisted_negative else -1, np.int8)
    binary[matches["row"].to_numpy()] = -1
    binary[balance > 0] = 1
    binary[balance < 0] = 0
    return GoldLabels(binary, chosen.height, labels.rows.height - chosen.height)


def own_labels(
    frame: pl.DataFrame, path: Path | str, positive: Collection[int] = POSITIVE_PRESETS["Pecina"]
) -> np.ndarray | None:
    """1, 0 or -1 for each row, from the table's own label column."""
    column = label_column(frame)
    return _outcomes(statuses(frame, column, path).to_numpy(), column == "collocation", positive) if column else None
