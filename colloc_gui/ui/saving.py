"""Keeping the project on disk: writes that fail, saving elsewhere, and what other programs wrote meanwhile."""

from __future__ import annotations

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer

from colloc_gui.common.errors import CollocError
from colloc_gui.project.storage import StorageError
from colloc_gui.ui.dialogs import ask, choose_save_path
from colloc_gui.ui.errors import explain

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

SYNC_MILLISECONDS = 2000
# How the window stands goes with each label. On its own it is written seldom, as each write wakes a sync program.
STATE_SECONDS = 30
SUFFIX = ".colloc"


class Saver(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._told_of_failure = False
        self._state_due = 0.0
        self.timer = QTimer(self, interval=SYNC_MILLISECONDS)
        self.timer.timeout.connect(self.sync)
        self.timer.start()

    def write(self, change: Callable[[], Any], on_saved: Callable[[Any], Any] | None = None) -> bool:
        """True if the change is on disk. If not, it is tried again wherever the user saves the project."""
        try:
            result = change()
        except StorageError as error:

            def again() -> None:
                self.write(change, on_saved or (lambda _: self._workspace.reload_labels()))

            ask(
                self._workspace.window,
                "This change was not saved",
                f"{error}\n\nEverything before it is safe. Save the project in another place to go on.",
                {"Save elsewhere…": lambda: self.choose_place(again), "Try again": again, "Cancel": None},
            )
            return False
        if on_saved:
            on_saved(result)
        return True

    def save(self) -> None:
        """For the habit of pressing Ctrl+S, which must not start a second copy of a named project."""
        workspace = self._workspace
        if workspace.project.untitled:
            self.choose_place()
        elif self.write(workspace.project.append):
            workspace.tell(f"Everything is saved in {workspace.project.path}, as each label is when you give it.")

    def choose_place(self, then: Callable[[], Any] | None = None) -> None:
        choose_save_path(
            self._workspace.window,
            "Save the project as",
            self._workspace.project.name + SUFFIX,
            f"Colloc projects (*{SUFFIX})",
            lambda path: self.save_as(path, then),
            may_replace=False,
        )

    def save_as(self, path: Path, then: Callable[[], Any] | None = None) -> None:
        workspace = self._workspace
        try:
            workspace.project.save_as(path if path.suffix == SUFFIX else path.with_name(path.name + SUFFIX))
        except (CollocError, OSError) as error:
            choices = {"Choose another place…": lambda: self.choose_place(then), "Cancel": None}
            ask(workspace.window, "The project was not saved there", explain(error), choices)
            return
        workspace.dismiss("storage")
        workspace.project_moved.emit()
        workspace.tell(f"Saved as {workspace.project.path}. Each label is saved there as you give it.")
        if then:
            then()

    def sync(self) -> None:
        workspace = self._workspace
        # While an extraction keeps the disk busy, waiting for it would stall the window.
        with_state = self._told_of_failure or (time.monotonic() > self._state_due and not workspace.loader.busy)
        if with_state:
            self._state_due = time.monotonic() + STATE_SECONDS
        try:
            arrived = workspace.project.sync(with_state)
        except StorageError as error:
            if not self._told_of_failure:
                workspace.notify("storage", str(error), {"Save elsewhere…": self.choose_place})
            self._told_of_failure = True
            return
        self._told_of_failure = False
        workspace.dismiss("storage")
        if arrived:
            workspace.reload_labels()
            workspace.tell("Merged changes that another window or a sync program made to this project.")
