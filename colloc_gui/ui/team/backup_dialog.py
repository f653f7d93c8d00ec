"""Choosing one of the automatic backups to restore."""

from contextlib import suppress
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QCheckBox

from colloc_gui.common.errors import CollocError
from colloc_gui.common.progress import Progress
from colloc_gui.project import backups, storage
from colloc_gui.project.merging import restore_backup
from colloc_gui.ui.dialogs import ask
from colloc_gui.ui.team.parts import TeamDialog, listing, local_time, text_column
from colloc_gui.ui.widgets.layout import button
from colloc_gui.ui.widgets.table import Column
from colloc_gui.ui.widgets.text import counted, plain_label
from colloc_gui.ui.workspace import Workspace

ABOUT = "Restoring brings back whatever the backup holds and the project has lost. Labels given since then are kept."
WHEN = "A backup is made every ten minutes while you work, and when the project is closed."
Summary = tuple[Path, int, int]  # A backup, its judgements, and how many of them the project lacks.


def show_backups(workspace: Workspace) -> None:
    identity, present = workspace.project.identity, set(workspace.project.ids)

    def summarise(progress: Progress) -> list[Summary]:
        found = []
        for path in backups.list_backups(identity):
            progress.check()
            with suppress(CollocError), storage.reading(path) as database:
                held = storage.ids(database, ["judgements"])
                found.append((path, len(held), len(held - present)))
        return found

    def show(found: list[Summary]) -> None:
        if found:
            BackupDialog(workspace, found)
        else:
            ask(workspace.window, "This project has no backup yet", WHEN, {"Close": None})

    workspace.tasks.start("backups", summarise, show, title="Looking for backups")


class BackupDialog(TeamDialog):
    def __init__(self, workspace: Workspace, found: list[Summary]) -> None:
        super().__init__(workspace, "Restore a backup")
        self._paths, held, lost = zip(*found, strict=True)
        self.table = listing("Backups")
        self.table.set_columns(
            [
                text_column("Made", [local_time(backups.backup_time(path)) for path in self._paths], 20),
                Column("held", "Judgements", held),
                Column("lost", "Missing from the project", lost),
            ]
        )
        self.table.go_to(int(np.argmax(lost)))
        self.revert = QCheckBox("Also set labels changed since then back to what they were (can be undone)")
        self.go = button("Restore", self._restore, "primary")
        self.show_parts(
            [plain_label(f"{ABOUT} {WHEN}", wrap=True), self.table, self.revert], [self.go], (620, 420), self.table
        )

    def _restore(self) -> None:
        workspace, project = self.workspace, self.workspace.project
        path, revert, before = self._paths[self.table.current_row() or 0], self.revert.isChecked(), len(project.log)
        self.accept()
        if workspace.write(lambda: restore_backup(project, path, revert)):
            workspace.reload_labels()
            workspace.tell(f"Restored {counted(len(project.log) - before, 'judgement')}.")
