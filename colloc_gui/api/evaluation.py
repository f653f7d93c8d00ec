"""`colloc_gui.evaluate`, and what the evaluate and simulate commands share with it."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
import polars as pl

from colloc_gui.api.frames import SOURCE, from_pandas, to_pandas
from colloc_gui.common.errors import InputError, OptionError
from colloc_gui.common.progress import Progress
from colloc_gui.common.tables import LINE, numbers, read_table
from colloc_gui.measures.catalogue import MEASURES
from colloc_gui.measures.table import score_table
from colloc_gui.pipeline.counts import REQUIRED, counts_table
from colloc_gui.pipeline.result import COUNTS
from colloc_gui.project.gold import gold_labels, own_labels
from colloc_gui.project.model import parse_positive
from colloc_gui.ranking.attributes import Attributes
from colloc_gui.ranking.columns import RANKERS, TEXT_COLUMNS, may_be_score, score_columns
from colloc_gui.ranking.curves import missing_labels
from colloc_gui.ranking.leaderboard import rank_all
from colloc_gui.ranking.rankers import TooFewLabels, cross_validate

if TYPE_CHECKING:
    import pandas as pd

Source: TypeAlias = "str | PathLike[str] | pd.DataFrame"
Choice: TypeAlias = str | int | Iterable[str | int]  # "a,b" as on the command line, or a collection.
Note: TypeAlias = Callable[[str], None]
_HEADERS = [("x", "y"), ("expression",), ("category",), ("collocation",)]


def _items(choice: Choice) -> list[str]:
    text = str(choice) if isinstance(choice, str | int) else ",".join(map(str, choice))
    return list(dict.fromkeys(text.lower().replace(",", " ").split()))


def choose_rankers(choice: Choice) -> list[str]:
    names = _items(choice)
    if names in (["all"], ["none"], []):
        return list(RANKERS) if names == ["all"] else []
    if unknown := [name for name in names if name not in RANKERS]:
        raise OptionError(f"There is no ranker called {unknown[0]!r}: give all, none, or some of {','.join(RANKERS)}")
    return names


def choose_tops(choice: Choice) -> list[int]:
    items = _items(choice)
    if not items or not all(item.isdecimal() and 0 < int(item) < 10**9 for item in items):
        raise OptionError(f"top takes list lengths such as 100,200,500, not {','.join(items)!r}")
    return list(dict.fromkeys(map(int, items)))


def choose_scores(choice: Choice, table: pl.DataFrame) -> list[str]:
    parts = choice.split(",") if isinstance(choice, str) else [choice] if isinstance(choice, int) else choice
    names = list(dict.fromkeys(filter(None, (str(part).strip().lower() for part in parts))))  # They may hold spaces.
    if unknown := [name for name in names if name not in score_columns(table)]:
        raise OptionError(f"The table has no score called {unknown[0]!r}")
    return names


def _cells(frame: "pd.DataFrame") -> pl.DataFrame:
    return from_pandas(frame).rename(str.lower)


def _scored_table(cells: pl.DataFrame, origin: Path | str) -> pl.DataFrame:
    """Every column of numbers is a score. Bare counts get the measures of the contingency table."""
    if set(REQUIRED) <= set(cells.columns) and not set(cells.columns) & set(MEASURES):
        cells = counts_table(cells, origin)
        cells = cells.with_columns(**score_table(*cells.select(COUNTS)))
    columns = [cells[name].cast(pl.String) for name in TEXT_COLUMNS if name in cells]
    for name in cells.columns:
        if name == LINE or not (may_be_score(name) or name in COUNTS):
            continue
        try:
            values = cells[name].to_numpy() if cells[name].dtype.is_numeric() else numbers(cells, name, origin)
        except InputError:
            # In a column of text that merely travels along, numbers are the exception.
            if name in MEASURES or name in COUNTS or _mostly_numbers(cells[name]):
                raise
        else:
            if name in MEASURES or not np.isnan(values).all():
                columns.append(pl.Series(name, values))
    table = pl.DataFrame(columns)
    if not score_columns(table):
        raise InputError(origin, "it has no column of scores, nor the counts f_xy, f_x, f_y and n to compute them from")
    return table


def _mostly_numbers(column: pl.Series) -> bool:
    filled = column.cast(pl.String).replace("", None).drop_nulls()
    return filled.str.contains(r"^[+\-−]?\d*[.,]?\d+([eE][+\-]?\d+)?$").sum() > 0.9 * len(filled)


def read_labelled(
    scored: Source, gold: "Source | None", positive: Choice, unlisted_negative: bool, note: Note
) -> tuple[pl.DataFrame, np.ndarray]:
    """The candidates with their scores, and for each 1, 0, or −1 if it has no label."""
    categories = parse_positive(",".join(_items(positive)))
    if unlisted_negative and gold is None:
        raise OptionError("Counting unlisted candidates as negative needs a gold file that lists the positive ones")
    origin: Path | str
    if isinstance(scored, str | PathLike):
        origin = Path(scored)
        cells = read_table(origin, _HEADERS)
    else:
        origin, cells = SOURCE, _cells(scored).with_row_index(LINE, offset=1)
    if cells.is_empty():
        raise InputError(origin, "it has no candidates")
    table = _scored_table(cells, origin)
    if gold is None:
        labels = own_labels(cells, origin, categories)
        if labels is None:
            raise InputError(origin, "it has no column category or collocation: add one, or give a gold file")
        return table, labels
    matched = gold_labels(
        table, Path(gold) if isinstance(gold, str | PathLike) else _cells(gold), categories, unlisted_negative
    )
    if matched.unmatched and not (unlisted_negative and matched.matched):  # A lexicon is bound to list much more.
        note(f"{matched.unmatched:,} of {matched.matched + matched.unmatched:,} gold rows match no candidate.")
    return table, matched.binary


def evaluate_table(
    table: pl.DataFrame,
    labels: np.ndarray,
    rankers: Sequence[str],
    combine: Choice,
    tops: Sequence[int],
    progress: Progress,
    note: Note,
) -> pl.DataFrame:
    measures = choose_scores(combine, table)
    rows, scores = np.flatnonzero(labels >= 0), {}
    if needed := missing_labels(labels[rows] == 1):
        note(f"There are no figures yet. {needed}")
    elif rankers:
        attributes = Attributes(table, progress)
        try:
            scores = {kind: cross_validate(kind, attributes, labels, progress, measures).scores for kind in rankers}
        except TooFewLabels as error:
            note(str(error))
    board = rank_all(table, rows, labels[rows] == 1, scores, progress)
    board.rankers = list(rankers)  # One that could not be fitted keeps its row, with no figures.
    board.intervals = board.find_intervals(board.names, progress)
    return board.figures(board.best_first(board.names), tops)


def evaluate(
    scored: Source,
    *,
    gold: "Source | None" = None,
    positive: Choice = (2, 3, 4),
    rankers: Choice = "all",
    unlisted_negative: bool = False,
    combine: Choice = (),
    top: Choice = (100, 200, 500),
) -> "pd.DataFrame":
    """One row for each measure and ranker, best first. The options are those of `colloc evaluate`."""
    kinds, tops = choose_rankers(rankers), choose_tops(top)
    notes: list[str] = []
    table, labels = read_labelled(scored, gold, positive, unlisted_negative, notes.append)
    figures = evaluate_table(table, labels, kinds, combine, tops, Progress(), notes.append)
    for text in notes:
        warnings.warn(text, stacklevel=2)
    return to_pandas(figures)
