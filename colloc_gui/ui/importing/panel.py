"""The card on the Corpus tab that says how the files were read."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame

from colloc_gui.corpus.faults import Fault
from colloc_gui.corpus.report import PARTLY_PARSED, ReadingReport, reading_report
from colloc_gui.ui.importing.faults_dialog import FaultsDialog
from colloc_gui.ui.importing.parts import read_again, skipped_notice
from colloc_gui.ui.theme import styled
from colloc_gui.ui.view import when_visible
from colloc_gui.ui.widgets.layout import across, button, down
from colloc_gui.ui.widgets.text import counted, plain_label

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

MOST_LISTED = 4


def _listed(parts: list[str]) -> str:
    return " · ".join(parts[:MOST_LISTED]) + (f" · {len(parts) - MOST_LISTED} more" if parts[MOST_LISTED:] else "")


class ReadingPanel(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._faults: list[Fault] = []
        self.summary, self.warning = plain_label(wrap=True), plain_label(role="warning", wrap=True)
        preview = button("Import preview…", lambda: workspace.trigger("import_preview"), "", "mdi6.file-eye-outline")
        self._choose = button("Subcorpus…", lambda: workspace.trigger("subcorpus"), "", "mdi6.filter-variant")
        self._whole = button("Whole corpus", lambda: read_again(workspace, subcorpus=()))
        self._skipped = button("Skipped…", lambda: FaultsDialog(workspace, self._faults, skipped=True))
        buttons = across(preview, self._choose, self._whole, self._skipped, None)
        parts = plain_label("Reading", "heading"), self.summary, self.warning, buttons
        styled(self, "card").setLayout(down(*parts, margin=14, spacing=8))
        workspace.loader.changed.connect(self._fit)
        workspace.loader.changed.connect(refresh := when_visible(self, self._refresh))
        self._fit()
        refresh()

    def _fit(self) -> None:
        """A table of counts and a package have no files to read."""
        extraction = self._workspace.extraction
        if (hidden := extraction is not None and extraction.corpus is None) or self.parent():
            self.setHidden(hidden)

    def _refresh(self) -> None:
        corpus, conditions = self._workspace.corpus, self._workspace.settings.reading.subcorpus
        report = ReadingReport({}, [], False) if corpus is None else reading_report(corpus)
        self._faults = report.faults
        lines = [_listed([f"{counted(count, 'file')}: {kind}" for kind, count in report.readings.items()])]
        lines += [f"Subcorpus: {_listed(list(conditions))}"] if conditions else []
        self.summary.setText("\n".join(filter(None, lines)) or "See and correct how the files are read.")
        warnings = [skipped_notice(report.faults)] if report.faults else []
        self.warning.setText(" ".join(warnings + [PARTLY_PARSED] * report.partly_parsed))
        self.warning.setVisible(bool(self.warning.text()))
        self._choose.setEnabled(corpus is not None)
        self._whole.setVisible(bool(conditions))
        self._skipped.setVisible(bool(report.faults))
