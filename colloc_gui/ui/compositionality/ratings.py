"""Ratings given in the window: the project's records of them, and the field that takes one."""

from __future__ import annotations

from typing import Any, cast

import numpy as np
import polars as pl
from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from colloc_gui.compositionality.items import LISTED, SCHEMA
from colloc_gui.project.model import to_json
from colloc_gui.project.project import Project
from colloc_gui.ui.widgets.text import plain_tip

KIND = "rating"
_DESCRIPTION = ("type", "expression", "first", "second", "head_first")


def _key(first: str, second: str) -> str:
    """By the words alone, so that a rating holds for the candidate, the listed and the typed expression alike."""
    return to_json([first.lower(), second.lower()])


def store_rating(project: Project, item: dict[str, Any], rating: int | None) -> None:
    value = None if rating is None else {name: item[name] for name in _DESCRIPTION} | {"rating": rating}
    project.put_undoable(KIND, _key(item["first"], item["second"]), value)


def rated_items(project: Project) -> pl.DataFrame:
    """Whatever anyone has rated, whether or not it is still a candidate."""
    values = (next(iter(voices.values())) for _, voices in sorted(project.values_by_annotator(KIND).items()))
    return pl.DataFrame([[*(value[name] for name in _DESCRIPTION), LISTED] for value in values], SCHEMA, orient="row")


def project_ratings(project: Project, items: pl.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """For each item, the user's own rating and the mean of everyone's."""
    own, mean = np.full((2, items.height), np.nan)
    stored = project.values_by_annotator(KIND)
    # Sifting first keeps the loop short in a table of every candidate.
    values = [value for voices in stored.values() for value in voices.values()]
    sifts = [
        pl.col(side).str.to_lowercase().is_in([value[side].lower() for value in values]) for side in ("first", "second")
    ]
    likely = items.select("first", "second").with_row_index().filter(sifts if values else False)
    for row, first, second in likely.rows():
        if voices := stored.get(_key(first, second)):
            mean[row] = np.mean([value["rating"] for value in voices.values()])
            own[row] = voices.get(project.annotator, {}).get("rating", np.nan)
    return own, mean


class RatingField(QLineEdit):
    """Enter gives the number, or None if the field is empty."""

    rated = Signal(object)
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__(placeholderText="0–100")
        self.setAccessibleName("Your rating, from 0 to 100")
        self.setToolTip(
            plain_tip("0: an idiom. 100: the sum of its words.\nEnter saves and moves on; an empty field clears.")
        )
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 9)
        self.returnPressed.connect(self._give)

    def show_rating(self, rating: float) -> None:
        self.setText("" if np.isnan(rating) else f"{rating:.0f}")
        if self.hasFocus():
            self.selectAll()

    def event(self, event: QEvent) -> bool:
        """With nothing typed to take back, Undo and Redo go to the project, where the last rating is."""
        keys = QKeySequence.StandardKey
        is_override = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
        if is_override and not self.isModified() and any(map(cast(QKeyEvent, event).matches, (keys.Undo, keys.Redo))):
            return False
        return super().event(event)

    def _give(self) -> None:
        text = self.text().strip()
        if not text or (text.isdecimal() and len(text) <= 3 and int(text) <= 100):
            self.rated.emit(int(text) if text else None)
        else:
            self.selectAll()
            self.refused.emit("Not saved: a rating is a whole number from 0 to 100.")
