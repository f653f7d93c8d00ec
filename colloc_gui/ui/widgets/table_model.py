"""Columns of arrays, and the Qt model that shows them through a permutation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from colloc_gui.ui.widgets.ordering import collation_ranks
from colloc_gui.ui.widgets.text import format_number, plain_tip

Index = QModelIndex | QPersistentModelIndex
# Looking these up on Qt costs microseconds each time.
DISPLAY, TOOLTIP, ALIGNMENT = (
    Qt.ItemDataRole.DisplayRole,
    Qt.ItemDataRole.ToolTipRole,
    Qt.ItemDataRole.TextAlignmentRole,
)
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignAbsolute
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignAbsolute
HORIZONTAL = Qt.Orientation.Horizontal
ROOT = QModelIndex()
MANY_WORDS = 20_000


@dataclass(eq=False)
class Column:
    """`values` sort the column, and are what it shows unless `text` is given. `width` is in characters."""

    id: str
    title: str
    values: Any
    tooltip: str = ""
    low: bool = False
    width: int = 0
    text: Callable[[int], str] | None = None
    chip: Callable[[int], str | None] | None = None
    # What to sort by, for a column whose values change while it is shown.
    keys: Callable[[], np.ndarray] | None = None
    _ranks: np.ndarray | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        if isinstance(self.values, pl.Series):
            if self.values.dtype != pl.String:
                self.values = self.values.to_numpy()
        elif (array := np.asarray(self.values)).dtype.kind in "OUST":
            self.values = pl.Series([str(value) for value in array], dtype=pl.String)
        else:
            self.values = array

    @property
    def is_text(self) -> bool:
        return isinstance(self.values, pl.Series)

    @property
    def right_aligned(self) -> bool:
        return not (self.is_text or self.chip or self.values.dtype == bool)

    @property
    def slow_to_sort(self) -> bool:
        return self.is_text and self._ranks is None and len(self.values) > MANY_WORDS

    def sort_keys(self, language: str) -> np.ndarray:
        if self.keys:
            return self.keys()
        if not self.is_text:
            return self.values
        if self._ranks is None:
            self._ranks = collation_ranks(self.values, language)
        return self._ranks

    def texts(self, rows: Sequence[int]) -> list[str]:
        if self.text:
            return [self.text(row) for row in rows]
        if self.is_text:
            return [self.values.item(row) or "" for row in rows]
        values = self.values[rows].tolist()
        if self.values.dtype == bool:
            return ["yes" if value else "no" for value in values]
        return [format_number(value) for value in values]


class ColumnModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.columns: list[Column] = []
        self.order = np.empty(0, np.int64)

    def replace(self, columns: list[Column], order: np.ndarray) -> None:
        self.beginResetModel()
        self.columns, self.order = columns, order
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if (role != DISPLAY and role != TOOLTIP) or not index.isValid():
            return None
        column = self.columns[index.column()]
        row = int(self.order[index.row()])
        text = column.texts([row])[0]
        if role == DISPLAY:
            return text
        return plain_tip(f"{column.values[row]:,.10g}" if text and not (column.text or column.is_text) else text)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation != HORIZONTAL or not 0 <= section < len(self.columns):
            return None
        column = self.columns[section]
        if role == DISPLAY:
            return column.title
        if role == ALIGNMENT:
            return RIGHT if column.right_aligned else LEFT
        return plain_tip(column.tooltip) if role == TOOLTIP else None
