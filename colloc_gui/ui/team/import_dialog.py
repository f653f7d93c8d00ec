"""Importing labels from a table, after a look at what would change."""

from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QTabBar

from colloc_gui.project import importing
from colloc_gui.project.importing import CONFLICT, CONTRADICTED, NEW, UNCHANGED, UNMATCHED, MatchedFile
from colloc_gui.project.model import UNLABELLED, status_text
from colloc_gui.ui.dialogs import choose_files
from colloc_gui.ui.team.parts import TeamDialog, check_box, label_columns, listing, text_column
from colloc_gui.ui.widgets.layout import Part, button
from colloc_gui.ui.widgets.table import Column
from colloc_gui.ui.widgets.text import counted, plain_label
from colloc_gui.ui.workspace import Workspace

OUTCOMES = {
    NEW: ("Matched", "These fit a candidate, and add to what their annotator has said."),
    CONFLICT: ("Conflicts", "The project holds another label or note under the same name."),
    UNMATCHED: ("No candidate", "These fit no candidate now. If kept, they apply when one appears, and are exported."),
    UNCHANGED: ("Already there", "These change nothing."),
    CONTRADICTED: ("Contradicted", "An earlier line of the file says otherwise, so these are left out."),
}


def choose_labels(workspace: Workspace) -> None:
    kinds = "Tables (*.tsv *.csv *.txt *.xlsx *.xls *.ods);;All files (*)"
    choose_files(workspace.window, "Import labels", kinds, lambda paths: preview(workspace, paths))


def preview(workspace: Workspace, paths: list[Path]) -> None:
    """Show a preview of each file in turn."""
    labels = workspace.labels

    def show(matched: MatchedFile) -> None:
        if workspace.labels is not labels:  # The table changed meanwhile.
            preview(workspace, paths)
        elif (dialog := ImportDialog(workspace, paths[0], matched)) and paths[1:]:
            dialog.accepted.connect(lambda: preview(workspace, paths[1:]))

    workspace.tasks.start(
        "import", lambda _: importing.match_file(labels, paths[0]), show, title=f"Reading {paths[0].name}"
    )


class ImportDialog(TeamDialog):
    def __init__(self, workspace: Workspace, path: Path, matched: MatchedFile) -> None:
        super().__init__(workspace, f"Import labels from {path.name}")
        self._matched, self._stem = matched, path.stem
        file = matched.file
        self.annotator = QLineEdit(path.stem, placeholderText=path.stem)
        self.yes = QComboBox()
        self.yes.addItems([f"{each.number} {each.name}" for each in workspace.project.categories[1:]])
        self.yes.setCurrentIndex(max(importing.yes_category(workspace.labels) - 1, 0))
        form = QFormLayout()
        form.addRow("Annotator, where the file names none:", self.annotator)
        form.addRow("Category for every row:" if file.listed_only else "Category for a 1 (0 stays 0):", self.yes)
        form.setRowVisible(0, bool((file.rows["annotator"] == "").any()))
        form.setRowVisible(1, file.binary)
        self.gold_set = QCheckBox("This is a gold set, judged without regard to any ranking: compare measures on it")
        self.gold_set.setChecked(file.binary and not file.listed_only)
        self.keep_unmatched = check_box("Keep the labels that fit no candidate", not file.listed_only)
        self.replace = QCheckBox("Where they conflict, take the file's labels (the earlier ones stay in the history)")
        self.tabs = QTabBar(expanding=False)
        for title, _ in OUTCOMES.values():
            self.tabs.addTab(title)
        self.explanation = plain_label(role="muted", wrap=True)
        self.table = listing("The file's labels")
        self.go = button("Import", self._import, "primary")
        self.go.setAutoDefault(False)  # Enter in the name field shows the new preview first.

        self._replan()
        self.annotator.editingFinished.connect(self._replan)
        self.yes.activated.connect(self._replan)
        self.tabs.currentChanged.connect(self._show_outcome)
        for box in (self.keep_unmatched, self.replace):
            box.toggled.connect(self._count)
        parts: list[Part] = [
            form,
            self.tabs,
            self.explanation,
            self.table,
            self.replace,
            self.keep_unmatched,
            self.gold_set,
        ]
        self.show_parts(parts, [self.go], (940, 580), self.table)

    def _plan(self) -> importing.ImportPlan:
        name, yes = self.annotator.text().strip() or self._stem, self.yes.currentIndex() + 1
        return importing.plan_matched(self.workspace.labels, self._matched, name, self.gold_set.isChecked(), yes)

    def _replan(self) -> None:
        self.plan = plan = self._plan()
        entries, project = plan.entries, self.workspace.project
        self._outcomes = np.array([entry.outcome for entry in entries], str)
        against = [
            f"{'' if e.standing.status == UNLABELLED else status_text(e.standing.status)} {e.standing.note}".strip()
            for e in entries
        ]
        self.table.set_columns(
            [
                Column("line", "Line", np.array([entry.line for entry in entries], int), low=True, width=5),
                *label_columns(project, [entry.label for entry in entries]),
                text_column("Until now", against, 10),
                text_column("Note", [entry.label.note for entry in entries], 8),
            ]
        )
        counts = {outcome: plan.count(outcome) for outcome in OUTCOMES}
        for index, (outcome, (title, _)) in enumerate(OUTCOMES.items()):
            self.tabs.setTabText(index, f"{title} ({counts[outcome]:,})")
        first = next((outcome for outcome in (CONFLICT, *OUTCOMES) if counts[outcome]), NEW)
        self.tabs.setCurrentIndex(list(OUTCOMES).index(first))
        self.replace.setEnabled(counts[CONFLICT] > 0)
        self.keep_unmatched.setEnabled(counts[UNMATCHED] > 0)
        self._show_outcome()
        self._count()

    def _show_outcome(self) -> None:
        outcome = list(OUTCOMES)[self.tabs.currentIndex()]
        text = OUTCOMES[outcome][1] if self.plan.entries else "The file holds no labels."
        if outcome == NEW and (differing := self.plan.disagreements()):
            text += (
                f" For {counted(differing, 'candidate')} another annotator says otherwise: settle that on the Team tab."
            )
        self.explanation.setText(text)
        self.table.set_filter(self._outcomes == outcome)

    def _count(self) -> None:
        count = len(self.plan.accepted(self.replace.isChecked(), self.keep_unmatched.isChecked()))
        self.go.setText(f"Import {counted(count, 'label')}" if count else "Nothing to import")
        self.go.setEnabled(count > 0)

    def _import(self) -> None:
        # Planned again, in case another window has labelled something since the preview.
        workspace, plan = self.workspace, self._plan()
        choices = self.replace.isChecked(), self.keep_unmatched.isChecked()
        self.accept()
        if workspace.write(lambda: plan.apply(*choices)):
            workspace.reload_labels()
            workspace.tell(f"Imported {counted(len(plan.accepted(*choices)), 'label')}. Undo takes them back.")
