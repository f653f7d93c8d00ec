"""The live precision–recall curves beside the annotation pane."""

from __future__ import annotations

import html
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

import numpy as np
import polars as pl
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QFrame, QLabel, QSizePolicy

from colloc_gui.measures.catalogue import MEASURES, PRESETS
from colloc_gui.ranking.curves import Curve, measure_curve, missing_labels, random_band
from colloc_gui.ui.candidates.chooser import ColumnChooser
from colloc_gui.ui.candidates.columns import OPENING_MEASURES, entries
from colloc_gui.ui.dialogs import present
from colloc_gui.ui.theme import styled, theme
from colloc_gui.ui.view import when_visible
from colloc_gui.ui.widgets.empty_state import Placeholder
from colloc_gui.ui.widgets.layout import across, down, framed, icon_button
from colloc_gui.ui.widgets.text import ElidedLabel, counted, plain_tip

if TYPE_CHECKING:
    from colloc_gui.ui.widgets.curve_plot import Band, CurvePlot
    from colloc_gui.ui.workspace import Workspace

# Long enough for the next candidate to be painted first.
AFTER_KEY_MILLISECONDS = 30
MOST_NAMED = 5
TASK = "live curves"


@dataclass(frozen=True)
class _Drawing:
    curves: dict[str, Curve]
    band: Band | None
    basis: str
    missing: str


def _compute(
    table: pl.DataFrame, measures: list[str], binary: np.ndarray, unbiased: np.ndarray, only_unbiased: bool
) -> _Drawing:
    import_module("colloc_gui.ui.widgets.curve_plot")  # It is slow to import, and here that stalls nothing.
    rows = np.flatnonzero((binary >= 0) & unbiased if only_unbiased else binary >= 0)
    positive = binary[rows] == 1
    bias = "random sample or gold set" if unbiased[rows].all() else "may be biased"
    basis = f"{counted(len(rows), 'label')}, {positive.sum():,} positive · {bias}"
    if missing := missing_labels(positive):
        return _Drawing({}, None, basis, missing)
    curves = {name: measure_curve(name, table[name].to_numpy()[rows], positive) for name in measures}
    ranked = dict(sorted(((name, curve) for name, curve in curves.items() if curve), key=lambda entry: -entry[1].ap))
    return _Drawing(
        ranked, random_band(len(rows), int(positive.sum())), basis, "" if ranked else "Choose a measure to draw."
    )


class CurvesPane(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        styled(self, "card")
        self._workspace = workspace
        self.plot: CurvePlot | None = None
        self.legend = styled(QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True), "small")
        self.basis = ElidedLabel("small")
        self.basis.setToolTip(
            plain_tip("Labels given down one ranking flatter that measure. A random sample (Annotate tab) does not.")
        )
        self.labels_box = QComboBox()
        self.labels_box.addItems(["All labels", "Random sample"])
        self.labels_box.setAccessibleName("Labels behind the curves")
        self.labels_box.currentIndexChanged.connect(self._update)
        self._drawn = down(self.legend, self.basis, spacing=1)
        self.placeholder = Placeholder(framed(self._drawn), "mdi6.chart-line")
        self.placeholder.show_message("")
        title = ElidedLabel("heading")
        title.setText("Precision and recall")
        measures = icon_button("mdi6.tune-variant", "Choose the measures to draw", self.choose_measures)
        positives = icon_button(
            "mdi6.plus-minus-variant", "Choose the positive categories", lambda: workspace.trigger("positive")
        )
        top = across(title, self.labels_box, positives, measures, grow=title, spacing=2)
        self.setLayout(down(top, self.placeholder, margin=8, spacing=2))

        self._soon = QTimer(self, singleShot=True, interval=AFTER_KEY_MILLISECONDS)
        self._soon.timeout.connect(when_visible(self, self._update))
        workspace.table_changed.connect(self._update)
        for signal in (workspace.labels_changed, workspace.columns_changed, workspace.blind_changed, theme().changed):
            signal.connect(self._update_soon)
        self._update_soon()

    @property
    def measures(self) -> list[str]:
        return [name for name in self._workspace.state("curves", list(OPENING_MEASURES)) if name in MEASURES]

    def choose_measures(self) -> None:
        def chosen(ids: list[str]) -> None:
            self._workspace.set_state("curves", ids)
            self._update()

        offered = [entry for entry in entries(self._workspace).values() if entry.id in MEASURES]
        present(ColumnChooser(self, "Measures to draw", offered, self.measures, PRESETS, chosen))

    def _update_soon(self) -> None:
        self._soon.start()

    def _update(self) -> None:
        workspace, labels = self._workspace, self._workspace.labels
        if workspace.blind:
            workspace.tasks.drop(TASK)
            self.placeholder.show_message(
                "Hidden in blind mode", "", "Leave blind mode", lambda: workspace.set_blind(False)
            )
            return
        table, binary, unbiased = workspace.table, labels.binary(), labels.sampled() | labels.gold_set
        self.labels_box.setVisible(has_sample := bool(labels.sampled().any()))
        only_unbiased = has_sample and self.labels_box.currentIndex() == 1
        measures = [name for name in self.measures if name in table.columns]
        workspace.tasks.start(TASK, lambda _: _compute(table, measures, binary, unbiased, only_unbiased), self._draw)

    def _draw(self, drawing: _Drawing) -> None:
        if drawing.missing:
            self.placeholder.show_message("No curves yet", drawing.missing)
            return
        from colloc_gui.ui.widgets.curve_plot import CurvePlot, DrawnCurve

        if self.plot is None:
            self.plot = CurvePlot(legend=False)
            self.plot.setMinimumHeight(120)
            self.plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self._drawn.insertWidget(0, self.plot, 1)
        colours = theme().colours
        # Colours go by the order of choosing, so that they do not swap as the ranking of the measures changes.
        named = [name for name in self.measures if name in list(drawing.curves)[:MOST_NAMED]]
        colour_of = dict(zip(named, colours.series, strict=False))
        baseline = next(iter(drawing.curves.values())).baseline
        drawn = [
            DrawnCurve(name, *curve.steps(), colour_of.get(name, colours.muted), name not in named)
            for name, curve in drawing.curves.items()
        ]
        self.plot.show_curves(drawn, baseline, drawing.band)
        keys = [
            _legend_entry("━", colour_of[name], _title(name, drawing.curves[name]), drawing.curves[name].ap)
            for name in named
        ]
        self.legend.setText(" &nbsp; ".join([*keys, _legend_entry("╌", colours.muted, "Chance", baseline)]))
        self.legend.setToolTip(plain_tip("AP is average precision. The grey band holds 95% of random rankings."))
        self.basis.setText(drawing.basis)
        self.placeholder.show_content()


def _title(name: str, curve: Curve) -> str:
    return MEASURES[name].name + (f" ({curve.direction} first, by these labels)" if curve.direction_chosen else "")


def _legend_entry(line: str, colour: str, title: str, ap: float) -> str:
    words = html.escape(f"{title} AP").replace(" ", "&nbsp;").replace("-", "&#8209;")
    return (
        f'<b style="color:{colour}">{line}</b>&nbsp;{words}&nbsp;<b style="color:{theme().colours.text}">{ap:.2f}</b>'
    )
