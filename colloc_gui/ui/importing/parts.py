"""What the dialogs about reading share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPushButton

from colloc_gui.corpus.faults import REST_UNREAD, Fault
from colloc_gui.ui.theme import styled
from colloc_gui.ui.widgets.text import counted

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace


def read_again(workspace: Workspace, **changes: Any) -> None:
    settings = workspace.settings
    workspace.extract(settings=replace(settings, reading=replace(settings.reading, **changes)))


def dialog_buttons(dialog: QDialog, accept: str, reject: str = "Cancel") -> tuple[QDialogButtonBox, QPushButton]:
    box = QDialogButtonBox()
    box.addButton(reject, QDialogButtonBox.ButtonRole.RejectRole)
    main = styled(box.addButton(accept, QDialogButtonBox.ButtonRole.AcceptRole), "primary")
    main.setDefault(True)
    box.accepted.connect(dialog.accept)
    box.rejected.connect(dialog.reject)
    return box, main


def skipped_notice(faults: Sequence[Fault]) -> str:
    return f"Skipped {amount_of(faults)} that could not be read."


def amount_of(faults: Sequence[Fault]) -> str:
    """Such as “3 sentences and 1 file”."""
    files = sum(fault.whole_file or fault.cause.endswith(REST_UNREAD) for fault in faults)
    counts = ((len(faults) - files, "sentence"), (files, "file"))
    return " and ".join(counted(count, noun) for count, noun in counts if count)
