"""The columns that the candidate table can show."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import polars as pl

from colloc_gui.common.errors import InputError
from colloc_gui.common.tables import numbers
from colloc_gui.measures.catalogue import FEATURES, MEASURES, PRESETS
from colloc_gui.ui.widgets.label_bar import label_column
from colloc_gui.ui.widgets.ordering import stable_order
from colloc_gui.ui.widgets.table_model import Column

if TYPE_CHECKING:
    from colloc_gui.pipeline.result import Extraction
    from colloc_gui.ui.workspace import Workspace


class Entry(NamedTuple):
    id: str
    title: str
    family: str
    tooltip: str
    low: bool = False
    width: int = 0
    score: bool = False


WORDS, COUNTS, FROM_FILE = "Words and labels", "Counts", "From the file"
_DESCRIPTIVE = (
    Entry("expression", "Expression", WORDS, "The commonest spelling of the pair in the corpus.", width=23),
    Entry("label", "Label", WORDS, "Your label, or else your team's."),
    Entry("note", "Note", WORDS, "Your note on the candidate.", width=22),
    Entry("x", "x", WORDS, "The first word; in dependency pairs, the dependent.", width=12),
    Entry("x_pos", "x's tag", WORDS, "The part of speech of x.", width=6),
    Entry("x_feats", "x's features", WORDS, "The chosen features of x."),
    Entry("y", "y", WORDS, "The second word; in dependency pairs, the head.", width=12),
    Entry("y_pos", "y's tag", WORDS, "The part of speech of y.", width=6),
    Entry("y_feats", "y's features", WORDS, "The chosen features of y."),
    Entry("pos_pattern", "Pattern", WORDS, FEATURES["pos_pattern"].description, width=14),
    Entry("relation", "Relation", WORDS, FEATURES["relation"].description, width=12),
    Entry("direction", "Direction", WORDS, FEATURES["direction"].description, width=9),
    Entry("f_xy", "Frequency", COUNTS, "How often the pair occurs."),
    Entry("f_x", "Pairs with x", COUNTS, "How many pairs have this x, with this relation."),
    Entry("f_y", "Pairs with y", COUNTS, "How many pairs have this y."),
    Entry("n", "All pairs", COUNTS, "How many pairs the corpus has.", width=10),
)
OPENING_SORT = ("signed_log_likelihood", True)
OPENING_MEASURES = next(iter(PRESETS.values()))


def entries(workspace: Workspace) -> dict[str, Entry]:
    """Every column on offer, in table order. Context measures are listed while they are still being computed."""
    present = dict.fromkeys(workspace.table.columns)
    found = {entry.id: entry for entry in _DESCRIPTIVE if entry.id in present or entry.id in ("label", "note")}
    for extra in workspace.extra_columns.values():
        tooltip = f"{extra.title}\n{extra.explanation}".strip()
        found[extra.id] = Entry(extra.id, extra.title, extra.family, tooltip, extra.low, score=True)
    for measure in MEASURES.values():
        if measure.id in present or workspace.corpus:
            found[measure.id] = Entry(
                measure.id, measure.name, measure.family, measure.description, measure.low, score=True
            )
    carried = (name for name in present if name not in found)
    return found | {name: Entry(name, name, FROM_FILE, "A column of the counts file.", score=True) for name in carried}


def opening_columns(workspace: Workspace) -> list[str]:
    table = workspace.table
    filled = [name for name in ("pos_pattern", "relation") if table[name].head(1000).str.strip_chars(":").ne("").any()]
    return ["expression", "label", *filled, "f_xy", *OPENING_MEASURES]


def saved_sorting(workspace: Workspace) -> tuple[str, bool] | None:
    """The column and direction last chosen. A package opens in the order of its random sample."""
    if len(saved := workspace.state("sort", [])) == 2:
        return str(saved[0]), bool(saved[1])
    return None if workspace.package else OPENING_SORT


def opening_order(extraction: Extraction, sorting: tuple[str, bool] | None) -> np.ndarray | None:
    """The rows in that order, for a worker to find; None if the column is not one of the extraction's own."""
    if sorting is None or sorting[0] not in extraction.table.columns:
        return None
    column = Column(sorting[0], "", extraction.table[sorting[0]])
    return stable_order(column.sort_keys(extraction.corpus.language if extraction.corpus else ""), sorting[1])


def make_column(workspace: Workspace, entry: Entry) -> Column:
    table = workspace.table
    if entry.id == "label":
        return label_column(workspace)
    if entry.id == "note":
        return _note_column(workspace, entry)
    if entry.id not in table.columns:
        waiting = np.broadcast_to(np.nan, table.height)
        return Column(
            entry.id, entry.title, waiting, f"{entry.tooltip}\nNot computed yet.", entry.low, text=lambda _: "…"
        )
    values = as_numbers(table[entry.id]) if entry.family == FROM_FILE else table[entry.id]
    # The one measure that is a count.
    text = (lambda row: f"{values[row]:,.0f}") if entry.id == "documents" else None
    return Column(entry.id, entry.title, values, entry.tooltip, entry.low, entry.width, text)


def as_numbers(texts: pl.Series) -> pl.Series:
    """A counts file's own columns arrive as text. One that holds numbers must sort as numbers."""
    if texts.dtype == pl.String:
        with suppress(InputError):
            numbers(texts.head(100).to_frame(), texts.name, "")  # Turns a column of words away quickly.
            return pl.Series(texts.name, numbers(texts.to_frame(), texts.name, ""))
    return texts


def _note_column(workspace: Workspace, entry: Entry) -> Column:
    def noted() -> np.ndarray:
        keys = np.zeros(workspace.table.height)
        keys[[row for row in workspace.labels.by_row if workspace.labels.note(row)]] = 1
        return keys

    def text(row: int) -> str:
        return " ".join(workspace.labels.note(row).split())

    nothing = np.empty(workspace.table.height, bool)
    return Column(entry.id, entry.title, nothing, entry.tooltip, width=entry.width, text=text, keys=noted)
