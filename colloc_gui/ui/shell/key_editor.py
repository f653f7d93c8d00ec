"""Lists every action's key, and changes it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QHeaderView, QKeySequenceEdit, QTreeWidgetItem

from colloc_gui.ui.actions import MENUS
from colloc_gui.ui.dialogs import present
from colloc_gui.ui.widgets.layout import across, button, down, plain_tree
from colloc_gui.ui.widgets.text import plain_label

if TYPE_CHECKING:
    from colloc_gui.ui.shell.main_window import MainWindow

ACTION_ID = Qt.ItemDataRole.UserRole


class KeyEditor(QDialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.setWindowTitle("Keys")
        self.resize(520, 600)
        self._commands = window.commands
        self.tree = plain_tree("Actions and their keys", columns=2)
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.items: dict[str, QTreeWidgetItem] = {}
        for menu in dict.fromkeys(["Label", *MENUS, ""]):
            if members := [action for action in self._commands.table.values() if action.menu == menu]:
                group = QTreeWidgetItem(self.tree, [menu or "Other"])
                for action in members:
                    self.items[action.id] = QTreeWidgetItem(group, [self._commands.qt[action.id].iconText()])
                    self.items[action.id].setData(0, ACTION_ID, action.id)
        self.tree.expandAll()

        self.editor = QKeySequenceEdit(maximumSequenceLength=1)
        self.editor.setEnabled(False)
        self.editor.setAccessibleName("New key")
        self.editor.editingFinished.connect(self._key_typed)
        self.tree.currentItemChanged.connect(lambda: self.editor.setEnabled(self._chosen() is not None))
        self.tree.itemActivated.connect(lambda: self.editor.setFocus())
        self._outcome = plain_label("Choose an action, click the field and press the new key.", "muted", wrap=True)
        remove = button("No key", lambda: self._rebind(QKeySequence()))
        closing = across(button("Restore the defaults", self._commands.reset_keys), None, button("Close", self.accept))
        remove.setAutoDefault(False)
        change = across(plain_label("New key"), self.editor, remove, grow=self.editor)
        self.setLayout(down(self.tree, change, self._outcome, closing, margin=12, spacing=8))
        self._commands.keys_changed.connect(self._show_keys)
        self._show_keys()

    def _chosen(self) -> str | None:
        item = self.tree.currentItem()
        return item.data(0, ACTION_ID) if item else None

    def _key_typed(self) -> None:
        if not (key := self.editor.keySequence()).isEmpty():
            self.editor.clear()
            self._rebind(key)

    def _rebind(self, key: QKeySequence) -> None:
        if action_id := self._chosen():
            holder = self._commands.holder_of(key)
            self._commands.rebind(action_id, key)
            taken = holder not in (None, action_id)
            self._outcome.setText(
                f"Changed. “{self.items[holder].text(0)}” lost that key." if holder and taken else "Changed."
            )

    def _show_keys(self) -> None:
        for action_id, item in self.items.items():
            keys = self._commands.qt[action_id].shortcuts()
            item.setText(1, ", ".join(key.toString(QKeySequence.SequenceFormat.NativeText) for key in keys))


def show_keys(window: MainWindow) -> None:
    present(KeyEditor(window))
