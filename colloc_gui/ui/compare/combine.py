"""One ranker at a time: what it is made of, its weights, and saving it."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QComboBox, QGridLayout, QLabel, QSlider, QWidget

from colloc_gui.measures.catalogue import PRESETS
from colloc_gui.ranking.columns import RANKERS
from colloc_gui.ranking.curves import missing_labels
from colloc_gui.ui.candidates.chooser import ColumnChooser
from colloc_gui.ui.candidates.columns import OPENING_MEASURES, entries
from colloc_gui.ui.compare.files import choose_ranker, save_ranker
from colloc_gui.ui.compare.rankers import EXPLANATIONS, SAVED_EXPLANATION
from colloc_gui.ui.dialogs import present
from colloc_gui.ui.view import when_visible
from colloc_gui.ui.widgets.layout import across, button, down, framed, scrolled
from colloc_gui.ui.widgets.table import Column, DataTable
from colloc_gui.ui.widgets.text import format_number, plain_label

if TYPE_CHECKING:
    from colloc_gui.ranking.model import Model
    from colloc_gui.ui.compare.comparison import Comparison

NOTCHES = 100
REST_MILLISECONDS = 30
WEIGHT_TIP = "What the attribute adds to the score. Measures are on one scale, but near-twins share their weight."


class CombinePanel(QWidget):
    def __init__(self, comparison: Comparison) -> None:
        super().__init__()
        self._comparison, self._workspace, self._rankers = comparison, comparison.workspace, comparison.rankers
        self._listed: Model | None = None
        self.ranker = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.ranker.setAccessibleName("Ranker")
        self.ranker.activated.connect(lambda: self.choose(self.ranker.currentData()))
        self._about, self.figures = plain_label(role="muted", wrap=True), plain_label(wrap=True)
        self._measures = button("Measures…", self._choose_measures)
        self._fit_weights = button("Fit the weights", lambda: self._set_measures(list(self.sliders)))
        self._remove = button("Remove", lambda: self._rankers.forget(self.name))
        self.sliders: dict[str, QSlider] = {}
        self._weights: dict[str, QLabel] = {}
        self._slider_area = scrolled(QWidget())
        self._rest = QTimer(self, singleShot=True, interval=REST_MILLISECONDS)
        self._rest.timeout.connect(self._set_weights)
        self.table = DataTable("Coefficients")
        self._show = button("Sort the table by it", lambda: self._rankers.show_in_table(self.name), "primary")
        self._save = button("Save…", self._save_ranker)
        top = across(self.ranker, self._measures, self._fit_weights, self._remove, None)
        foot = across(
            self._show, None, self._save, button("Apply a saved ranker…", lambda: choose_ranker(self._workspace))
        )
        middle = down(self._slider_area, self.table)
        self.setLayout(down(top, self._about, self.figures, middle, foot, grow=middle, margin=4))
        self._refresh = when_visible(self, self._show_ranker)
        self._rankers.waiting_changed.connect(self._refresh)
        comparison.board_changed.connect(self._refresh)
        self._refresh()

    @property
    def name(self) -> str:
        return self._rankers.remembered("ranker")

    def choose(self, name: str) -> None:
        self._workspace.set_state("ranker", name)
        self._comparison.tick(name)
        self._rankers.fit([name], first=True)

    def _show_ranker(self) -> None:
        rankers, name = self._rankers, self.name
        rankers.offer(self.ranker, name)
        ranking = rankers.ranking(name)
        self._about.setText(EXPLANATIONS.get(name, SAVED_EXPLANATION))
        self.figures.setText(self._summary(name))
        self._measures.setVisible(name in ("linear", "vote"))
        self._fit_weights.setVisible("weights" in rankers.recipe(name))
        self._remove.setVisible(name not in RANKERS)
        self._slider_area.setVisible(name == "linear")
        self.table.setVisible(name != "linear")
        for control in (self._show, self._save):
            control.setEnabled(ranking is not None)
        if name == "linear":
            self._show_sliders()
        elif (model := ranking.model if ranking else None) is not self._listed:
            self._listed = model
            self.table.set_columns(self._columns(model) if model else [])

    def _summary(self, name: str) -> str:
        rankers, board = self._rankers, self._comparison.board
        if rankers.ranking(name) is None:
            if name in rankers.waiting:
                return "Fitting…"
            fit, needed = rankers.fits.get(name), missing_labels(board.positive) if board else ""
            problem = fit.problem if fit else needed or "It is not fitted yet: choose it again above."
            return problem + " Or set the weights yourself." * (name == "linear")
        caveat = self._comparison.caveat(name)
        if board is None or name not in board.curves:
            return caveat.capitalize() or (missing_labels(board.positive) if board else "")
        best = board.best_first(board.measures)[0]
        rival = f"The best single measure, {rankers.title(best)}, has {board.curves[best].ap:.3f}."
        how = f" ({caveat})" if caveat else ", out of fold" * (name in RANKERS)
        return f"Average precision {board.curves[name].ap:.3f}{how}. {rival}"

    def _columns(self, model: Model) -> list[Column]:
        from colloc_gui.ranking.explanation import coefficients  # Loaded by the fit.

        title = self._rankers.title
        if model.votes:
            rules = [f"{'≤' if low else '≥'} {format_number(threshold)}" for threshold, low in model.votes.values()]
            return [Column("name", "Measure", [*map(title, model.votes)], width=40), Column("rule", "Accepts", rules)]
        found = coefficients(model, title)
        return [
            Column("name", "Attribute", [each.text for each in found], width=50),
            Column("weight", "Coefficient", np.array([each.effect for each in found]), WEIGHT_TIP),
        ]

    # The weighted sum

    def _present_weights(self) -> dict[str, float]:
        """From −1 to 1: the user's own, or else the fitted ones, or else equal ones to start from."""
        recipe, ranking = self._rankers.recipe("linear"), self._rankers.ranking("linear")
        if "weights" in recipe:
            return recipe["weights"]
        if ranking and (largest := max(map(abs, ranking.model.weights.values()), default=0)):
            return {name: weight / largest for name, weight in ranking.model.weights.items()}
        return dict.fromkeys(recipe.get("measures") or OPENING_MEASURES, 0.0)

    def _show_sliders(self) -> None:
        if self._rest.isActive():
            return
        weights = self._present_weights()
        if list(weights) != list(self.sliders):
            grid = QGridLayout()
            self.sliders = {name: QSlider(Qt.Orientation.Horizontal) for name in weights}
            self._weights = {name: plain_label() for name in weights}
            for place, (name, slider) in enumerate(self.sliders.items()):
                slider.setAccessibleName(f"Weight of {self._rankers.title(name)}")
                slider.setRange(-NOTCHES, NOTCHES)
                slider.setSingleStep(5)
                slider.valueChanged.connect(self._slid)
                self._weights[name].setMinimumWidth(self.fontMetrics().horizontalAdvance("+0.000"))
                for column, part in enumerate((plain_label(self._rankers.title(name)), slider, self._weights[name])):
                    grid.addWidget(part, place, column)
            grid.setRowStretch(len(weights), 1)
            self._slider_area.setWidget(content := framed(grid))
            content.setAutoFillBackground(False)
        for name, slider in self.sliders.items():
            with QSignalBlocker(slider):
                slider.setValue(round(weights[name] * NOTCHES))
        self._show_weights()

    def _show_weights(self) -> None:
        for name, slider in self.sliders.items():
            self._weights[name].setText(f"{slider.value() / NOTCHES:+.2f}".replace("-", "−"))

    def _slid(self) -> None:
        self._show_weights()
        if not self._rest.isActive():
            self._rest.start()

    def _set_weights(self) -> None:
        weights = {name: slider.value() / NOTCHES for name, slider in self.sliders.items()}
        self._rankers.set_recipe("linear", {"measures": list(weights), "weights": weights})

    def _set_measures(self, measures: list[str]) -> None:
        self._rankers.set_recipe(self.name, {"measures": measures} if measures else {})

    def _choose_measures(self) -> None:
        rankers, name, ranking = self._rankers, self.name, self._rankers.ranking(self.name)
        chosen = list(self.sliders if name == "linear" else ranking.model.votes if ranking else ())

        def changed(measures: list[str]) -> None:
            if (weights := rankers.recipe(name).get("weights")) and measures:
                rankers.set_recipe(name, {"measures": measures, "weights": {m: weights.get(m, 0.0) for m in measures}})
            else:
                self._set_measures(measures)

        offered = [entry for entry in entries(self._workspace).values() if entry.id in rankers.scores.names]
        present(ColumnChooser(self, "Measures to combine (none: the best five)", offered, chosen, PRESETS, changed))

    def _save_ranker(self) -> None:
        if ranking := self._rankers.ranking(self.name):
            save_ranker(self._workspace, ranking)
