"""The panels about a whole list: the overview, and the agreement with ratings."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import polars as pl
from PySide6.QtWidgets import QSpinBox, QWidget

from colloc_gui.compositionality.calibration import calibration_note
from colloc_gui.compositionality.evaluation import FITTING_NOTE, evaluate_scores
from colloc_gui.compositionality.items import IS_RATED
from colloc_gui.compositionality.scoring import cosine_columns
from colloc_gui.ui.compositionality.plots import BIN_LEGEND, SCALE_TICKS, Distributions, Histogram, Scatter
from colloc_gui.ui.compositionality.results import THIN_MEANING, Results, number_column
from colloc_gui.ui.widgets.empty_state import Placeholder
from colloc_gui.ui.widgets.layout import across, down, framed
from colloc_gui.ui.widgets.table import Column, DataTable
from colloc_gui.ui.widgets.text import ElidedLabel, plain_label

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

FEWEST = "compositionality: fewest"
EVALUATION = "compositionality: evaluation"


class Overview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.heading, self.caption = ElidedLabel(), ElidedLabel("small")
        self.histogram = Histogram()
        self.scatter = Scatter("Cosine with the modifier", "Cosine with the headword")
        self.note = plain_label(role="small", wrap=True)
        column = down(self.heading, self.histogram, self.scatter, self.caption, self.note, margin=8, spacing=2)
        column.setStretch(1, 4)
        column.setStretch(2, 5)
        self.setLayout(column)

    def show_results(self, results: Results, score: str) -> None:
        table, corpus = results.table, results.request.corpus
        self.heading.setText(f"{score} in “{results.source.title}”")
        self.histogram.show_scores(results.values(score), table["type"], results.limits(score))
        modifiers, heads = map(results.values, cosine_columns(score))
        left_out = self.scatter.show_points(modifiers, heads, results.bins(score), table["expression"])
        sampled = f" {left_out:,} more are not drawn." if left_out else ""
        self.caption.setText(f"{BIN_LEGEND}   Click a point to select it.{sampled}")
        relative = f"The thresholds are thirds of the highest {score} in this list."
        note = calibration_note(corpus.language, len(corpus)) if score == "score" else relative
        self.note.setText(f"{note} {THIN_MEANING}")


def _evaluation_columns(found: pl.DataFrame) -> list[Column]:
    def figure(name: str, title: str, meaning: str, digits: int) -> Column:
        return number_column(name, title, found[name].to_numpy(), meaning, digits=digits)

    intervals = [
        f"{low:.2f} to {high:.2f}" if low is not None else ""
        for low, high in found.select("rho_low", "rho_high").fill_nan(None).rows()
    ]
    return [
        Column("type", "Type", found["type"], width=3),
        Column("method", "Method", found["method"], FITTING_NOTE, width=15),
        figure("difference", "Diff.", "The mean absolute difference from the ratings. Lower is better.", 1),
        figure("coarse_precision", "Prec.", "Coarse precision: the share that is in the right bin.", 2),
        figure("rho", "ρ", "Spearman's rank correlation with the ratings.", 2),
        Column("interval", "95% interval", intervals, width=11),
        Column("covered", "Covered", found["covered"], "The rated items that have a value.", width=4),
        Column("items", "Rated", found["items"], width=4),
        Column("occurrences", "Occurrences", found["occurrences"]),
        figure("intervening", "Between", "The mean number of words between the two.", 2),
    ]


class Agreement(Placeholder):
    def __init__(self, workspace: Workspace, open_list: Callable[[], Any]) -> None:
        table, fewest = DataTable("Agreement with the ratings"), QSpinBox(minimum=1, maximum=10**6)
        scatter, distributions = Scatter("Rating", "Score"), Distributions()
        note = plain_label(role="small", wrap=True)
        threshold = across(plain_label("Expressions with at least"), fewest, plain_label("occurrences"), None)
        plots = across(scatter, distributions)
        plots.setStretch(0, 1)
        plots.setStretch(1, 1)
        column = down(threshold, table, plots, note, margin=8, spacing=4)
        column.setStretch(1, 6)
        column.setStretch(2, 5)
        super().__init__(framed(column), "mdi6.account-check-outline")
        self._workspace, self._open_list = workspace, open_list
        self.table, self.fewest, self.scatter, self.distributions = table, fewest, scatter, distributions
        self.note = note
        for side in ("left", "bottom"):
            scatter.getPlotItem().getAxis(side).setTicks(SCALE_TICKS)
        fewest.setAccessibleName("Fewest occurrences of an evaluated expression")
        fewest.setValue(workspace.state(FEWEST, 1))
        fewest.valueChanged.connect(lambda value: workspace.set_state(FEWEST, value))

    def show_results(self, results: Results, rated: pl.DataFrame, score: str) -> None:
        """`rated` is the results' table with the ratings that count."""
        tasks, fewest = self._workspace.tasks, self.fewest.value()
        if not rated.select(IS_RATED.any()).item():
            tasks.drop(EVALUATION)
            text = "Rate some in the field under the table, or open a list that has a rating column."
            self.show_message("None of these expressions is rated", text, "Open a list…", self._open_list)
            return
        counted = pl.when(pl.col("occurrences") >= fewest).then("rating").otherwise(float("nan"))
        ratings, values = rated.select(counted).to_series().to_numpy(), results.values(score)
        self.scatter.show_points(ratings, values, results.bins(score), rated["expression"], 100)
        self.distributions.show_values(ratings, values, rated["type"])
        whose = "the list's ratings" if results.rated_in_file else "the mean of the project's ratings"
        self.note.setText(f"The plots show {score} against {whose}. {FITTING_NOTE} {results.note}")
        self.show_content()
        tasks.start(
            EVALUATION,
            lambda _: evaluate_scores(rated, fewest),
            lambda found: self.table.set_columns(_evaluation_columns(found)),
        )
