"""Lists of judgements: the whole history, and the labels that fit no candidate."""

from datetime import datetime

import polars as pl
from PySide6.QtWidgets import QCheckBox, QLineEdit

from colloc_gui.project.model import UNLABELLED, Judgement
from colloc_gui.ui.team.parts import TeamDialog, label_columns, listing, local_time, text_column
from colloc_gui.ui.widgets.layout import Part, across, button
from colloc_gui.ui.widgets.table import Column
from colloc_gui.ui.widgets.text import counted, plain_label
from colloc_gui.ui.workspace import Workspace

ORPHANS = (
    "These labels fit no candidate of the present table, or their candidate has a label of its own. "
    "They are kept, come last in exports, and apply again when their candidate is back."
)


def show_history(workspace: Workspace) -> None:
    HistoryDialog(workspace)


def show_orphans(workspace: Workspace) -> None:
    OrphansDialog(workspace)


def _change(judgement: Judgement) -> str:
    if judgement.action != "label":
        return judgement.action
    return "cleared" if judgement.status == UNLABELLED and not judgement.note else judgement.queue


class _JudgementList(TeamDialog):
    def __init__(self, workspace: Workspace, title: str) -> None:
        super().__init__(workspace, title)
        self.judgements: list[Judgement] = []
        self._texts = pl.Series(dtype=pl.String)
        self.search = QLineEdit(placeholderText="Find an expression, annotator or note", clearButtonEnabled=True)
        self.search.setAccessibleName("Find an expression, annotator or note")
        self.search.textChanged.connect(self._filter)
        self.table = listing(title)
        self.count = plain_label(role="muted")

    def show_judgements(self, judgements: list[Judgement]) -> None:
        me, blind = self.workspace.project.annotator, self.workspace.blind
        visible = (each for each in judgements if not blind or each.annotator == me)
        self.judgements = listed = sorted(visible, key=lambda each: each.order, reverse=True)
        times = [each.time for each in listed]
        texts = [f"{each.item.expression}\n{each.annotator}\n{each.note}" for each in listed]
        self._texts = pl.Series(texts, dtype=pl.String).str.to_lowercase()
        self.table.set_columns(
            [
                Column(
                    "time",
                    "When",
                    pl.Series(times, dtype=pl.String),
                    width=18,
                    text=lambda row: local_time(datetime.fromisoformat(times[row])),
                ),
                *label_columns(self.workspace.project, listed),
                text_column("How", [_change(each) for each in listed], 11),
                text_column("Note", [each.note for each in listed], 8),
            ]
        )
        self._filter()

    def _filter(self) -> None:
        self.table.set_filter(self._texts.str.contains(self.search.text().strip().lower(), literal=True).to_numpy())
        hidden = " (blind mode: only your own)" if self.workspace.blind else ""
        self.count.setText(counted(len(self.table.order), "judgement") + hidden)


class HistoryDialog(_JudgementList):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "History")
        self._row = workspace.current_row
        self.only_current = QCheckBox("Only the selected candidate")
        self.only_current.setEnabled(self._row is not None)
        self.only_current.toggled.connect(self._reload)
        self.restore = button("Restore this label", self._restore, "primary")
        self.restore.setEnabled(False)
        self.restore.setAutoDefault(False)
        self.table.row_changed.connect(lambda row: self.restore.setEnabled(row is not None))
        self.table.cell_activated.connect(self._go_to_candidate)
        workspace.labels_changed.connect(self._reload)
        self._reload()
        parts: list[Part] = [
            across(self.search, self.only_current, self.count, grow=self.search, spacing=12),
            self.table,
        ]
        self.show_parts(parts, [self.restore], (1060, 560), self.table, "Close")

    def _reload(self) -> None:
        log, row_of = self.workspace.project.log, self.workspace.labels.row_of_judged
        self.show_judgements(
            [each for each in log if row_of(each.item) == self._row] if self.only_current.isChecked() else log
        )

    def _restore(self) -> None:
        workspace = self.workspace
        chosen = [self.judgements[index] for index in self.table.selected_rows()]
        workspace.change_labels(lambda labels: labels.restore(chosen))

    def _go_to_candidate(self, index: int) -> None:
        if (row := self.workspace.labels.row_of_judged(self.judgements[index].item)) is not None:
            self.accept()
            self.workspace.show_row(row)


class OrphansDialog(_JudgementList):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Labels without a candidate")
        self.show_judgements(workspace.labels.orphans())
        parts: list[Part] = [
            plain_label(ORPHANS, wrap=True),
            across(self.search, self.count, grow=self.search, spacing=12),
            self.table,
        ]
        export = button("Export…", self._export)
        export.setAutoDefault(False)
        self.show_parts(parts, [export], (1060, 480), self.table, "Close")

    def _export(self) -> None:
        self.accept()
        self.workspace.trigger("export")
