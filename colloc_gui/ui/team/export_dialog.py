"""Choosing what to export, and writing it in the background."""

from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QListWidget, QListWidgetItem

from colloc_gui.common.progress import Progress
from colloc_gui.pipeline.result import LEADING
from colloc_gui.project.export import Snapshot, export_annotated
from colloc_gui.project.matching import NAMES
from colloc_gui.ui.candidates.columns import entries
from colloc_gui.ui.dialogs import choose_save_path
from colloc_gui.ui.team.parts import TeamDialog, check_box, named
from colloc_gui.ui.widgets.layout import Part, across, button
from colloc_gui.ui.widgets.text import counted, plain_label
from colloc_gui.ui.workspace import Workspace

FORMATS = {".tsv": "Tab-separated text", ".xlsx": "Excel workbook", ".csv": "Comma-separated text"}
CHECKED, UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


def show_export(workspace: Workspace) -> None:
    ExportDialog(workspace)


class ExportDialog(TeamDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Export")
        self._table, self._snapshot = workspace.table, Snapshot.of(workspace.labels)
        table, snapshot = self._table, self._snapshot
        shown = workspace.shown_rows() if table.height else np.empty(0, np.int64)
        everything = workspace.sorted_rows() if len(shown) < table.height else shown
        labelled = everything[np.isin(everything, list(snapshot.by_row))]
        self._row_sets = {"All candidates": everything, "As filtered in the table": shown, "Labelled": labelled}
        self.rows = QComboBox()
        self.rows.addItems([f"{title} ({len(rows):,})" for title, rows in self._row_sets.items()])
        self.format = QComboBox()
        self.format.addItems([f"{title} ({suffix})" for suffix, title in FORMATS.items()])
        self.format.setCurrentIndex(workspace.state("export format", 0) % len(FORMATS))
        form = QFormLayout()
        form.addRow("Rows, in the table's order:", self.rows)
        form.addRow("Format:", self.format)

        self.columns = named(QListWidget(), "Columns")
        on_screen = workspace.shown_columns() if table.height else []
        leading = [name for name in LEADING if name in table.columns]
        self._names = list(dict.fromkeys([*leading, *on_screen, *table.columns]))
        titles = {name: entry.title for name, entry in entries(workspace).items() if entry.title.lower() != name}
        for name in self._names:
            QListWidgetItem(f"{name} – {titles[name]}" if name in titles else name, self.columns)
        self._tick(self._names)
        presets = across(
            plain_label("Columns, besides the labels:"),
            None,
            button("All", lambda: self._tick(self._names)),
            button("As on screen", lambda: self._tick([*NAMES, *on_screen])),
            button("Words only", lambda: self._tick(list(NAMES))),
        )
        self.per_annotator = check_box("A column for each annotator", len(snapshot.voices) > 1)
        orphans = counted(len(snapshot.orphans), "labelled expression")
        self.orphans = check_box(f"Add the {orphans} without a candidate", True)
        self.rows.currentIndexChanged.connect(lambda index: self.orphans.setChecked(index != 1))
        unfinished = workspace.extraction is not None and not workspace.extraction.complete
        warning = plain_label("The context measures are not computed yet, and will be missing.", "warning", wrap=True)
        parts: list[Part] = [form, presets, self.columns, self.per_annotator, self.orphans, warning]
        go = button("Export…", self._choose_file, "primary")
        go.setDefault(True)
        self.show_parts(parts, [go], (560, 560), self.columns)
        self.orphans.setVisible(bool(snapshot.orphans))
        warning.setVisible(unfinished)

    def _tick(self, names: list[str]) -> None:
        for index, name in enumerate(self._names):
            self.columns.item(index).setCheckState(CHECKED if name in names else UNCHECKED)

    def _choose_file(self) -> None:
        suffix, title = list(FORMATS.items())[self.format.currentIndex()]
        choose_save_path(self, "Export to", self.workspace.project.name + suffix, f"{title} (*{suffix})", self.export)

    def export(self, path: Path) -> None:
        workspace, table, snapshot = self.workspace, self._table, self._snapshot
        rows = list(self._row_sets.values())[self.rows.currentIndex()]
        columns = [name for index, name in enumerate(self._names) if self.columns.item(index).checkState() == CHECKED]
        choices = self.per_annotator.isChecked(), self.orphans.isChecked()
        workspace.set_state("export format", self.format.currentIndex())

        def write(progress: Progress) -> int:
            return export_annotated(table, snapshot, path, rows, columns or ["expression"], *choices, progress=progress)

        def done(count: int) -> None:
            workspace.tell(f"Exported {counted(count, 'row')} to {path}")

        workspace.tasks.start(f"export {path}", write, done, title="Exporting", writes_file=True)
        self.accept()
