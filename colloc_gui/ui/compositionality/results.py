"""A scored list, and the columns that show it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from colloc_gui.common.progress import Progress
from colloc_gui.compositionality.bins import BINS, bin_numbers, thresholds
from colloc_gui.compositionality.items import IS_RATED
from colloc_gui.compositionality.options import ENOUGH_OCCURRENCES, SCORES, Options
from colloc_gui.compositionality.project_settings import QUICK_SCORES
from colloc_gui.compositionality.scoring import Request, cosine_columns, request_for, scores_in
from colloc_gui.project.model import UNLABELLED, Item, Word
from colloc_gui.ui.compositionality.jobs import score_singly, score_together
from colloc_gui.ui.compositionality.sources import Source
from colloc_gui.ui.theme import theme
from colloc_gui.ui.widgets.label_bar import label_column
from colloc_gui.ui.widgets.table_model import Column

if TYPE_CHECKING:
    from colloc_gui.pipeline.result import Extraction
    from colloc_gui.project.labels import Labels
    from colloc_gui.ui.workspace import Target, Workspace

# A list or typed expressions get c3 unasked, up to this many.
SHORT_LIST = 500
THIN_MEANING = f"(Brackets) mark thin evidence: a vector from fewer than {ENOUGH_OCCURRENCES} occurrences."


@dataclass(frozen=True, eq=False)
class Results:
    """`targets` are what the label keys act on, one for each row of `table`."""

    source: Source
    request: Request
    table: pl.DataFrame
    targets: list[Target]
    note: str

    @property
    def rated_in_file(self) -> bool:
        return "rating" in self.table.columns and self.table.select(IS_RATED.any()).item()

    def values(self, name: str) -> np.ndarray:
        return self.table[name].to_numpy()

    def limits(self, score: str) -> tuple[float, float]:
        return thresholds(score, self.values(score))

    def bins(self, score: str) -> np.ndarray:
        return bin_numbers(self.values(score), self.limits(score))


def _targets(source: Source, items: pl.DataFrame, labels: Labels) -> list[Target]:
    """A listed expression that is also a candidate shares its label."""
    if source.of_candidates:
        return items["row"].to_list()
    named = [Item((Word(x), Word(y)), "", text) for x, y, text in items.select("first", "second", "expression").rows()]
    return [row if row >= 0 else item for item, row in zip(named, labels.rows_of(named).tolist(), strict=True)]


def compute_results(
    source: Source, extraction: Extraction, labels: Labels, options: Options, with_c3: bool, progress: Progress
) -> Results:
    """What is ready before c3 is published."""
    items, note = source.load(extraction)
    request, targets = request_for(extraction, items, options), _targets(source, items, labels)
    score = score_singly if source.kind == "typed" else score_together
    results = Results(source, request, score(request, QUICK_SCORES, progress), targets, note)
    if not with_c3 and (source.of_candidates or items.height > SHORT_LIST):
        return results
    progress.publish(results)
    return Results(source, request, score(request, list(SCORES), progress), targets, note)


def bin_colour(number: int) -> str:
    series = theme().colours.series
    return (series[1], theme().colours.muted, series[0])[number]


def number_column(
    column_id: str, title: str, values: np.ndarray, tooltip: str = "", thin: np.ndarray | None = None, digits: int = 0
) -> Column:
    def text(row: int) -> str:
        figure = "" if np.isnan(values[row]) else f"{values[row]:.{digits}f}"
        return f"({figure})" if thin is not None and thin[row] else figure

    return Column(column_id, title, values, tooltip, width=4 + bool(digits), text=text)


def _score_columns(results: Results, shown: str) -> list[Column]:
    def score(name: str) -> Column:
        thin = results.values(f"{name}_thin")
        return number_column(name, name, results.values(name), f"{SCORES[name]}\n{THIN_MEANING}", thin)

    bins = results.bins(shown)
    coloured = Column(
        "bin",
        "Bin",
        results.values(shown),
        f"How compositional the expression is by {shown}.",
        width=8,
        text=lambda row: BINS[bins[row]] if bins[row] >= 0 else "",
        chip=lambda row: bin_colour(bins[row]),
    )
    cosines = [
        number_column(part, title, results.values(name), f"The cosine with the {part} × 100: {name}.")
        for part, title, name in zip(("modifier", "headword"), ("Mod.", "Head"), cosine_columns(shown), strict=True)
    ]
    others = [name for name in scores_in(results.table) if name != "score"]
    return [coloured, *map(score, ("score", *others)), *cosines]


def result_columns(
    workspace: Workspace, results: Results, shown: str, own: np.ndarray, everyone: np.ndarray
) -> list[Column]:
    """In blind mode there are no scores, and no ratings but the user's own."""
    table, label = results.table, label_column(workspace, results.targets)
    if results.source.of_candidates:
        rows = results.values("row")
        label.keys = lambda: np.where(workspace.statuses[rows] == UNLABELLED, np.nan, workspace.statuses[rows])
    ratings = [] if np.isnan(own).all() else [number_column("own rating", "Yours", own, "Your own rating.")]
    if not workspace.blind and not np.array_equal(own, everyone, equal_nan=True) and not np.isnan(everyone).all():
        meaning = "The rating in the list." if results.rated_in_file else "The mean of your team's ratings."
        ratings.insert(0, number_column("rating", "Rating", everyone, meaning))
    kind = Column("type", "Type", table["type"], "Adjective-noun, subject-verb, verb-object or noun-noun.", width=4)
    return [
        Column("expression", "Expression", table["expression"], width=18),
        *([kind] if (table["type"] != "").any() else []),
        Column("occurrences", "Count", table["occurrences"], "How often the expression occurs.", width=5),
        *([] if workspace.blind else _score_columns(results, shown)),
        *ratings,
        label,
    ]
