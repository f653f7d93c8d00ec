"""The live precision–recall curves beside the annotation pane."""

from __future__ import annotations

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

import polars as pl
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QFrame, QLabel, QSizePolicy

from colloc_gui.measures.catalogue import MEASURES, PRESETS
from colloc_gui.ranking.columns import values_of
from colloc_gui.ranking.curves import Curve, measure_curve, missing_labels, random_band
from colloc_gui.ui.candidates.chooser import ColumnChooser
from colloc_gui.ui.candidates.columns import OPENING_MEASURES, entries
from colloc_gui.ui.compare.basis import BIAS_ADVICE, EVERY_LABEL, UNBIASED, Basis, basis_of
from colloc_gui.ui.dialogs import present
from colloc_gui.ui.theme import styled, theme
from colloc_gui.ui.view import when_visible
from colloc_gui.ui.widgets.empty_state import Placeholder
from colloc_gui.ui.widgets.layout import across, down, framed, icon_button
from colloc_gui.ui.widgets.legend import Style, legend, series_style
from colloc_gui.ui.widgets.text import ElidedLabel, plain_tip

if TYPE_CHECKING:
    from colloc_gui.ui.widgets.curve_plot import Band, CurvePlot
    from colloc_gui.ui.workspace import Workspace

# Long enough for the next candidate to be painted first.
AFTER_KEY_MILLISECONDS = 30
MOST_NAMED, STEPS, FAINT_STEPS = 5, 150, 50
TASK = "live curves"


@dataclass(frozen=True)
class _Drawing:
    curves: dict[str, Curve]
    band: Band | None
    basis: str
    missing: str


def _compute(table: pl.DataFrame, measures: list[str], basis: Basis) -> _Drawing:
    import_module("colloc_gui.ui.widgets.curve_plot")  # It is slow to import, and here that stalls nothing.
    rows, positive, caption = basis.rows, basis.positive, f"{basis.count} · {basis.bias}"
    if missing := missing_labels(positive):
        return _Drawing({}, None, caption, missing)
    curves = {name: measure_curve(name, values_of(table, name, rows), positive) for name in measures}
    ranked = dict(sorted(((name, curve) for name, curve in curves.items() if curve), key=lambda entry: -entry[1].ap))
    band = random_band(len(rows), int(positive.sum()))
    return _Drawing(ranked, band, caption, "" if ranked else "Choose a measure to draw.")


class CurvesPane(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        styled(self, "card")
        self._workspace = workspace
        self.plot: CurvePlot | None = None
        self.legend = styled(QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True), "small")
        self.basis = ElidedLabel("small")
        self.basis.setToolTip(plain_tip(BIAS_ADVICE))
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
        self.labels_box.setVisible(has_sample := bool(labels.sampled().any()))
        table = workspace.table
        basis = basis_of(workspace, UNBIASED if has_sample and self.labels_box.currentIndex() else EVERY_LABEL)
        measures = [name for name in self.measures if name in table.columns]
        workspace.tasks.start(TASK, lambda _: _compute(table, measures, basis), self._draw)

    def _draw(self, drawing: _Drawing) -> None:
        if drawing.missing or drawing.band is None:
            self.placeholder.show_message("No curves yet", drawing.missing)
            return
        from colloc_gui.ui.widgets.curve_plot import CurvePlot, DrawnCurve

        if self.plot is None:
            self.plot = CurvePlot()
            self.plot.setMinimumHeight(120)
            self.plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self._drawn.insertWidget(0, self.plot, 1)
        colours, curves = theme().colours, drawing.curves
        # Styles go by the order of choosing, so that they do not swap as the ranking of the measures changes.
        named = [name for name in self.measures if name in list(curves)[:MOST_NAMED]]
        styles = {name: series_style(colours, number) for number, name in enumerate(named)}
        baseline = next(iter(curves.values())).baseline
        bold = [DrawnCurve(*curves[name].steps(STEPS), style) for name, style in styles.items()]
        faint = [curve.steps(FAINT_STEPS) for name, curve in curves.items() if name not in styles]
        self.plot.show_curves(bold, baseline, drawing.band, faint)
        keys = [(styles[name], f"{_title(name, curves[name])} AP", f"{curves[name].ap:.2f}") for name in named]
        self.legend.setText(legend([*keys, (Style(colours.muted, "╌"), "Chance AP", f"{baseline:.2f}")], colours))
        self.legend.setToolTip(plain_tip("AP is average precision. The grey band holds 95% of random rankings."))
        self.basis.setText(drawing.basis)
        self.placeholder.show_content()


def _title(name: str, curve: Curve) -> str:
    return MEASURES[name].name + (f" ({curve.direction} first, by these labels)" if curve.direction_chosen else "")
