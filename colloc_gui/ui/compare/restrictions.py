"""The bar that says which labels and which candidates are compared."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from colloc_gui.ui.compare.basis import AUTOMATIC, BIAS_ADVICE, ENOUGH_OF_A_CLASS, EVERY_LABEL, UNBIASED, basis_of
from colloc_gui.ui.compare.comparison import Scope
from colloc_gui.ui.widgets.layout import across, button
from colloc_gui.ui.widgets.text import plain_tip

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

CHOICES = {"pos_pattern": "pattern", "relation": "relation"}
LABELS = {AUTOMATIC: "Labels: automatic", EVERY_LABEL: "All labels", UNBIASED: "Random sample or gold set"}
MOST_CHOICES, HIGHEST_FREQUENCY = 300, 999_999_999


def _commonest(table: pl.DataFrame) -> dict[str, list[str]]:
    ranked = {name: table[name].value_counts().sort("count", name, descending=[True, False])[name] for name in CHOICES}
    return {name: [each for each in values[:MOST_CHOICES] if each.strip(":")] for name, values in ranked.items()}


class Restrictions(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._within: tuple[dict[str, Any], np.ndarray | None] = {}, None
        self.labels = QComboBox()
        self.labels.setAccessibleName("Labels to compare on")
        rule = f"Automatic takes it, or a gold set, once that has {ENOUGH_OF_A_CLASS} positives and as many negatives."
        self.labels.setToolTip(plain_tip(f"{BIAS_ADVICE} {rule}"))
        for choice, title in LABELS.items():
            self.labels.addItem(title, choice)
        self.labels.setCurrentIndex(max(0, self.labels.findData(workspace.state("compare labels", AUTOMATIC))))
        self.boxes = {name: QComboBox(maxVisibleItems=20, minimumContentsLength=10) for name in CHOICES}
        for name, box in self.boxes.items():
            box.setAccessibleName(f"Restrict by {CHOICES[name]}")
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.lowest = QSpinBox(prefix="Frequency ≥ ")
        self.highest = QSpinBox(prefix="Frequency ≤ ")
        for spin, name in ((self.lowest, "Lowest frequency"), (self.highest, "Highest frequency")):
            spin.setMaximum(HIGHEST_FREQUENCY)
            spin.setAccessibleName(name)
            spin.setSpecialValueText(f"No {name.lower()}")
            spin.setMinimumWidth(self.fontMetrics().horizontalAdvance("Frequency ≥ 00"))
            spin.setKeyboardTracking(False)
            spin.valueChanged.connect(self._edited)
        for box in (self.labels, *self.boxes.values()):
            box.currentIndexChanged.connect(self._edited)
        self.positive = button("", lambda: workspace.trigger("positive"), icon_name="mdi6.plus-minus-variant")
        self.positive.setToolTip(plain_tip("Choose which categories count as collocations."))
        self._clear = button("Clear restrictions", self._reset, "chip")
        parts = self.labels, self.positive, *self.boxes.values(), self.lowest, self.highest, self._clear
        self.setLayout(across(*parts, None))
        self.follow_table()

    def follow_table(self) -> None:
        table, saved = self._workspace.table, self._workspace.state("restrictions", {})
        self._within = {}, None
        for name in CHOICES:
            wanted = str(saved.get(name, ""))
            self._fill(name, [wanted] if wanted and table[name].eq(wanted).any() else [], wanted)
        for spin, name in ((self.lowest, "lowest"), (self.highest, "highest")):
            with QSignalBlocker(spin):
                spin.setValue(saved[name] if isinstance(saved.get(name), int) else 0)
        self._workspace.tasks.start("restrictions", lambda _: _commonest(table), self._offer)

    def _offer(self, choices: dict[str, list[str]]) -> None:
        for name, values in choices.items():
            self._fill(name, values, self.boxes[name].currentData())
            self.boxes[name].setVisible(bool(values))

    def _fill(self, name: str, values: list[str], chosen: str) -> None:
        with QSignalBlocker(box := self.boxes[name]):
            box.clear()
            box.addItem(f"Any {CHOICES[name]}", "")
            for value in values:
                box.addItem(value, value)
            box.setCurrentIndex(max(0, box.findData(chosen)))

    def _values(self) -> dict[str, Any]:
        chosen = {name: box.currentData() for name, box in self.boxes.items()}
        chosen |= {"lowest": self.lowest.value(), "highest": self.highest.value()}
        return {name: value for name, value in chosen.items() if value}

    def _edited(self) -> None:
        self._workspace.set_state("compare labels", self.labels.currentData())
        self._workspace.set_state("restrictions", self._values())
        self.changed.emit()

    def _reset(self) -> None:
        self._workspace.set_state("restrictions", {})
        self.follow_table()
        self.changed.emit()

    def scope(self) -> Scope:
        workspace, values = self._workspace, self._values()
        if values != self._within[0]:
            frequency = pl.col("f_xy")
            band = frequency.is_between(values.get("lowest", 0), values.get("highest", frequency))
            fits = pl.all_horizontal(band, *(pl.col(name) == values[name] for name in CHOICES if name in values))
            self._within = values, workspace.table.select(fits).to_series().to_numpy() if values else None
        basis = basis_of(workspace, self.labels.currentData(), self._within[1])
        positive = ", ".join(map(str, sorted(workspace.project.positive))) or "none"
        self.positive.setText(f"Positive: {positive}")
        self._clear.setVisible(bool(values))
        words = CHOICES | {"lowest": "frequency at least", "highest": "frequency at most"}
        limits = "".join(f"; {words[name]} {value}" for name, value in values.items())
        bias = f"; {basis.bias}" if len(basis.rows) else ""
        bias += f", without {basis.left_out}" * bool(bias and basis.left_out)
        bias += "; includes model-labelled candidates" * workspace.is_sample
        return Scope(basis, self._within[1], f"{basis.count} (categories {positive}){bias}{limits}.")
