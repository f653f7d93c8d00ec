"""The bar that narrows the candidate table."""

from __future__ import annotations

import unicodedata
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QWidget

from colloc_gui.pipeline.settings import DEFAULT_MIN_FREQ
from colloc_gui.project.model import CATEGORIES, ERROR, UNLABELLED, UNSURE
from colloc_gui.ui.features import features
from colloc_gui.ui.theme import icon
from colloc_gui.ui.widgets.label_bar import status_name
from colloc_gui.ui.widgets.layout import across, button, down
from colloc_gui.ui.widgets.text import ElidedLabel, counted

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

CHOICES = {"pos_pattern": "Any pattern", "relation": "Any relation"}
LABEL_GROUPS = {
    "": "Any label",
    "unlabelled": "Unlabelled",
    "labelled": "Labelled",
    "positive": "Positive",
    "negative": "Negative",
}


def _searchable(table: pl.DataFrame) -> pl.Series:
    return table.select(pl.concat_str("expression", "x", "y", separator="\t").str.to_lowercase()).to_series()


def _survey(table: pl.DataFrame) -> tuple[pl.Series, dict[str, list[str]]]:
    """The text to search, and each choice's values, commonest first."""
    ranked = {name: table[name].value_counts().sort("count", name, descending=[True, False])[name] for name in CHOICES}
    return _searchable(table), {name: [each for each in values if each.strip(":")] for name, values in ranked.items()}


class FilterBar(QWidget):
    """The label filter is applied when it is chosen, so a row does not vanish as it is labelled."""

    changed = Signal()
    left = Signal()  # The keyboard should go back to the table.

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._searchable: pl.Series | None = None
        self._is_surveyed = False
        self._masks: dict[tuple[str, Any], np.ndarray] = {}
        self.text = QLineEdit(placeholderText="Find a word or expression", clearButtonEnabled=True)
        self.text.addAction(icon("mdi6.magnify"), QLineEdit.ActionPosition.LeadingPosition)
        self.text.setAccessibleName("Find a word or expression")
        self.text.setMinimumWidth(120)
        self.text.textChanged.connect(self._edited)
        self.boxes = {name: QComboBox(maxVisibleItems=20) for name in (*CHOICES, "label")}
        for name, box in self.boxes.items():
            box.setAccessibleName(f"Filter by {name.removeprefix('pos_')}")
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(8)
            box.view().setMinimumWidth(180)
            box.currentIndexChanged.connect(self._edited)
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard with the table.
        self.frequency = QSpinBox(prefix="Frequency ≥ ", minimum=1, maximum=99_999)
        self.frequency.setAccessibleName("Filter by lowest frequency")
        self.frequency.valueChanged.connect(self._edited)
        columns = button("Columns…", lambda: workspace.trigger("columns"), icon_name="mdi6.view-column-outline")
        pattern, relation, label = self.boxes.values()

        self.summary = ElidedLabel("muted")
        self._chips = across()
        self._clear = button("Clear filters", self.reset, "chip")
        extras = [build(workspace) for feature in features() for build in feature.filters]
        controls = across(self.text, pattern, relation, self.frequency, label, columns, grow=self.text)
        self.setLayout(
            down(controls, across(self.summary, self._chips, self._clear, *extras, grow=self.summary), spacing=4)
        )
        self.summary.setMinimumHeight(self._clear.sizeHint().height())
        self.summary.setContentsMargins(4, 0, 0, 0)
        workspace.row_filters_changed.connect(self._edited)
        workspace.blind_changed.connect(self._show_chips)
        workspace.labels_changed.connect(self._labels_changed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Receives the keys that the fields have no use for."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape, Qt.Key.Key_Down):
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def follow_table(self) -> None:
        """Take up a new table, with the filters as they were last left."""
        table, saved = self._workspace.table, self._workspace.state("filters", {})
        self._workspace.tasks.drop("survey")
        self._searchable, self._masks, self._is_surveyed = None, {}, False
        for name in CHOICES:
            wanted = str(saved.get(name, ""))
            self._fill(name, {wanted: wanted} if wanted and table[name].eq(wanted).any() else {}, wanted)
        self._fill_labels(saved.get("label", ""))
        with QSignalBlocker(self.text), QSignalBlocker(self.frequency):
            self.text.setText(str(saved.get("text", "")))
            self.frequency.setMinimum(int(table["f_xy"].to_numpy().min(initial=self.frequency.maximum())))
            self.frequency.setValue(saved["frequency"] if isinstance(saved.get("frequency"), int) else 0)
        self._show_chips()

    def survey(self) -> None:
        if not self._is_surveyed:
            table = self._workspace.table
            self._workspace.tasks.start("survey", lambda _: _survey(table), self._surveyed)

    def _surveyed(self, survey: tuple[pl.Series, dict[str, list[str]]]) -> None:
        self._searchable, self._is_surveyed = survey[0], True
        for name, values in survey[1].items():
            self._fill(name, dict(zip(values, values, strict=True)), self.boxes[name].currentData())
            self.boxes[name].setVisible(bool(values))

    def _fill(self, name: str, titles: dict[Any, str], chosen: Any) -> None:
        box = self.boxes[name]
        with QSignalBlocker(box):
            box.clear()
            for value, title in ({"": CHOICES.get(name, "")} | titles).items():
                box.addItem(title, value)
            box.setCurrentIndex(max(0, box.findData(chosen)))

    def _fill_labels(self, chosen: Any) -> None:
        statuses = {status: status_name(self._workspace, status) for status in (*CATEGORIES, UNSURE, ERROR)}
        self._fill("label", {**LABEL_GROUPS, **statuses}, chosen)

    def _labels_changed(self, rows: np.ndarray | None) -> None:
        if rows is None:
            self._fill_labels(self.boxes["label"].currentData())

    def values(self) -> dict[str, Any]:
        """The filters that are in force."""
        floor = self.frequency.value() if self.frequency.value() > self.frequency.minimum() else ""
        chosen = {"text": self.text.text(), "frequency": floor} | {
            name: box.currentData() for name, box in self.boxes.items()
        }
        return {name: value for name, value in chosen.items() if value not in ("", None)}

    def describe(self) -> str:
        names = {"text": "containing", "frequency": "frequency at least", "pos_pattern": "pattern"}
        values = self.values() | ({"label": self.boxes["label"].currentText()} if "label" in self.values() else {})
        parts = [f"{names.get(name, name)} {value}" for name, value in values.items()]
        return ", ".join([*parts, *self._workspace.row_filters]) or "all candidates"

    def matching(self) -> np.ndarray | None:
        chosen = self.values()
        words = unicodedata.normalize("NFC", chosen.pop("text", "")).lower().split()
        # Each mask is kept while its own control or word is left alone, which makes a keystroke quick.
        self._masks = {
            test: self._masks[test] if test in self._masks else self._mask_of(*test)
            for test in [*chosen.items(), *(("text", word) for word in words)]
        }
        masks = [*self._masks.values(), *self._workspace.row_filters.values()]
        return np.logical_and.reduce(masks) if masks else None

    def _mask_of(self, name: str, value: Any) -> np.ndarray:
        workspace, table = self._workspace, self._workspace.table
        if name == "text":
            if self._searchable is None:
                self._searchable = _searchable(table)
            found = self._searchable.to_frame().lazy().select(pl.first().str.contains(value, literal=True))
            return found.collect(engine="streaming").to_series().to_numpy()  # That engine uses every core.
        if name == "frequency":
            return table["f_xy"].to_numpy() >= value
        if name in CHOICES:
            return table[name].eq(value).to_numpy()
        if value == "labelled":
            return workspace.statuses != UNLABELLED
        positive = workspace.project.positive
        groups = {"unlabelled": {UNLABELLED}, "positive": positive, "negative": set(CATEGORIES) - positive}
        return np.isin(workspace.statuses, list(groups.get(value, {value})))

    def show_count(self, shown: int) -> None:
        workspace = self._workspace
        total, floor = (
            workspace.table.height,
            workspace.extraction.settings.min_freq if workspace.corpus and workspace.extraction else None,
        )
        text = counted(total, "candidate") if shown == total else f"{shown:,} of {counted(total, 'candidate')}"
        if floor and floor > 1:
            lowered = (
                " (lowered for this small corpus)"
                if workspace.settings.min_freq is None and floor < DEFAULT_MIN_FREQ
                else ""
            )
            text += f" · pairs that occur at least {floor} times{lowered}"
        self.summary.setText(text)

    def reset(self) -> None:
        with QSignalBlocker(self):
            self.text.clear()
            self.frequency.setValue(0)
            for box in self.boxes.values():
                box.setCurrentIndex(0)
            for title in list(self._workspace.row_filters):
                self._workspace.set_row_filter(title, None)
        self.changed.emit()

    def _edited(self) -> None:
        self._workspace.set_state("filters", self.values())
        self._show_chips()
        self.changed.emit()

    def _show_chips(self) -> None:
        workspace = self._workspace
        while item := self._chips.takeAt(0):
            if chip := item.widget():
                chip.hide()
                chip.deleteLater()
        removers = {title: partial(workspace.set_row_filter, title, None) for title in workspace.row_filters}
        if workspace.blind:
            removers["Blind mode"] = partial(workspace.set_blind, False)
        for title, remove in removers.items():
            self._chips.addWidget(button(f"{title}  ×", remove, "chip"))
        self._clear.setVisible(bool(self.values() or workspace.row_filters))
