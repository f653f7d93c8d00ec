"""The selected candidate's contingency table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from colloc_gui.ui.features import CandidateDetail
from colloc_gui.ui.widgets.layout import down
from colloc_gui.ui.widgets.text import ElidedLabel, counted, format_number, plain_label

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace


class ContingencyTable(CandidateDetail):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        grid = QGridLayout()
        grid.setSpacing(5)
        self.cells = [
            [ElidedLabel("" if 0 < row < 3 and 0 < column < 3 else "muted") for column in range(4)] for row in range(4)
        ]
        for row, cells in enumerate(self.cells):
            for column, cell in enumerate(cells):
                side = Qt.AlignmentFlag.AlignRight if column else Qt.AlignmentFlag.AlignLeft
                cell.setAlignment(side | Qt.AlignmentFlag.AlignVCenter)
                grid.addWidget(cell, row, column)
        for column, share in enumerate((5, 5, 7, 7)):
            grid.setColumnStretch(column, share)
        self._reading = plain_label(role="muted", wrap=True)
        self.setLayout(down(grid, self._reading, None, margin=8, spacing=10))

    def show_row(self, row: int) -> None:
        x, y, both, with_x, with_y, total = (
            self._workspace.table[name][row] for name in ("x", "y", "f_xy", "f_x", "f_y", "n")
        )
        table = (
            ("", y, "other", "total"),
            (x, both, with_x - both, with_x),
            ("other", with_y - both, total - with_x - with_y + both, total - with_x),
            ("total", with_y, total - with_y, total),
        )
        for cells, values in zip(self.cells, table, strict=True):
            for cell, value in zip(cells, values, strict=True):
                cell.setText(value if isinstance(value, str) else f"{value:,}")
        expected = format_number(with_x * with_y / total) if total else "0"
        self._reading.setText(f"Seen together {counted(both, 'time')}, where chance alone would give {expected}.")
