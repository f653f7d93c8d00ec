"""The sentences and files that cannot be read, each by file and line."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING

import numpy as np
import polars as pl
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox

from colloc_gui.corpus.faults import Fault
from colloc_gui.ui.dialogs import present
from colloc_gui.ui.importing.parts import amount_of, dialog_buttons, read_again
from colloc_gui.ui.widgets.layout import down
from colloc_gui.ui.widgets.table import DataTable
from colloc_gui.ui.widgets.table_model import Column
from colloc_gui.ui.widgets.text import plain_label

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace


class FaultsDialog(QDialog):
    """Asks whether to go on without them or, once they are `skipped`, only lists them."""

    def __init__(self, workspace: Workspace, faults: Sequence[Fault], skipped: bool) -> None:
        super().__init__(workspace.window)
        self.setWindowTitle("Skipped parts of the corpus" if skipped else "Parts of the corpus cannot be read")
        heading = plain_label(f"{'Skipped' if skipped else 'Colloc cannot read'} {amount_of(faults)}", "heading")
        advice = "They count in no figure." if skipped else "You can go on without them: their number stays in view."
        text = plain_label(f"{advice} To have them read, mend the files and extract again.", wrap=True)
        self.table = DataTable("What cannot be read")
        lines = np.array([fault.line or 0 for fault in faults])
        files = pl.Series([fault.file for fault in faults], dtype=pl.String)
        names = files.replace({file: PurePath(file).name for file in files.unique()})
        self.table.set_columns(
            [
                Column("file", "File", names, width=24),
                Column("line", "Line", lines, low=True, width=9, text=lambda row: str(lines[row] or "")),
                Column("cause", "Cause", pl.Series([fault.cause for fault in faults], dtype=pl.String), width=70),
            ]
        )
        self.table.horizontalHeader().setStretchLastSection(True)
        self.detail = plain_label(role="muted", wrap=True)
        self.table.row_changed.connect(lambda row: self.detail.setText("" if row is None else str(faults[row])))

        box, main = dialog_buttons(self, "Go on without them", "Close" if skipped else "Cancel")
        if skipped:
            box.removeButton(main)
            main.deleteLater()
        copy = box.addButton("Copy the list", QDialogButtonBox.ButtonRole.ActionRole)
        copy.clicked.connect(lambda: QApplication.clipboard().setText("\n".join(map(str, faults))))
        preview = box.addButton("Import preview…", QDialogButtonBox.ButtonRole.ActionRole)
        preview.clicked.connect(self.reject)
        preview.clicked.connect(lambda: workspace.trigger("import_preview"))
        self.accepted.connect(lambda: read_again(workspace, skip_bad=True))
        self.setLayout(down(heading, text, self.table, self.detail, box, grow=self.table, margin=14, spacing=10))
        self.resize(860, 440)
        self.table.go_to(0)
        present(self)
