"""The keys that make an entry, shown as buttons so that a newcomer finds them."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from colloc_gui.ui.widgets.layout import across, button
from colloc_gui.ui.widgets.text import literal

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

TITLES = {"keep": "Keep", "tick": "Tick an example", "edit_form": "Edit the form"}


class KeyButtons(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._commands = workspace.window.commands
        self._buttons = {
            name: button(title, partial(workspace.trigger, name), "quiet") for name, title in TITLES.items()
        }
        for each in self._buttons.values():
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard with the collocates.
        self.setLayout(across(*self._buttons.values(), spacing=0))
        self._commands.keys_changed.connect(self._show_keys)
        self._show_keys()

    def _show_keys(self) -> None:
        for name, title in TITLES.items():
            key = self._commands.key_text(name)
            self._buttons[name].setText(literal(f"{title} ({key})" if key else title))
