"""Actions as data. One table of them feeds the menus, the keys and the key help."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from colloc_gui.ui.errors import EXPECTED, report_error
from colloc_gui.ui.preferences import preference, set_preference
from colloc_gui.ui.theme import icon
from colloc_gui.ui.widgets.text import literal

if TYPE_CHECKING:
    from colloc_gui.ui.shell.main_window import MainWindow
    from colloc_gui.ui.workspace import Workspace

MENUS = ("File", "Edit", "View", "Corpus", "Label", "Team", "Help")


@dataclass(frozen=True)
class Action:
    """`needs` is "project", "table" or "corpus"; with "window", `run` gets the main window in place of a workspace."""

    id: str
    text: str
    run: Callable[[Workspace], Any] | Callable[[MainWindow], Any]
    menu: str = ""
    keys: tuple[str, ...] = ()
    icon: str = ""
    group: int = 50
    needs: str = "table"
    checked: Callable[[Any], bool] | None = None
    title: Callable[[Workspace], str] | None = None  # Replaces `text` while a project is open.


class ActionSet(QObject):
    """A window's actions, with the user's own keys."""

    keys_changed = Signal()

    def __init__(self, window: MainWindow, actions: Iterable[Action]) -> None:
        super().__init__(window)
        self._window = window
        self.table = {action.id: action for action in sorted(actions, key=lambda action: action.group)}
        self.qt = {action.id: self._make(action) for action in self.table.values()}
        self._bind_keys()
        self.menus: dict[str, QMenu] = {}
        for name in MENUS:
            if members := [action for action in self.table.values() if action.menu == name]:
                self.menus[name] = window.menuBar().addMenu(f"&{name}")
                self._fill(self.menus[name], members)

    def _make(self, action: Action) -> QAction:
        made = QAction(action.text, self)
        made.setAutoRepeat(False)  # A held key labels once.
        made.setCheckable(action.checked is not None)
        if action.icon:
            made.setIcon(icon(action.icon))
        made.triggered.connect(partial(self._triggered, action.id))
        self._window.addAction(made)
        return made

    def _fill(self, menu: QMenu, members: list[Action]) -> None:
        for _, group in groupby(members, key=lambda action: action.group):
            menu.addSeparator()
            menu.addActions([self.qt[action.id] for action in group])
        menu.aboutToShow.connect(self.refresh)

    def _triggered(self, action_id: str, _checked: bool = False) -> None:
        self.trigger(action_id)

    def trigger(self, action_id: str) -> None:
        action = self.table[action_id]
        if (subject := self._subject(action)) is not None:
            try:
                action.run(subject)
            except EXPECTED as error:
                report_error(self._window, error)

    def _subject(self, action: Action) -> Any:
        """What the action works on, or None while that is not there."""
        if action.needs == "window":
            return self._window
        if (workspace := self._window.workspace) is None:
            return None
        present = {"project": True, "table": workspace.table.height > 0, "corpus": workspace.corpus is not None}
        return workspace if present[action.needs] else None

    def refresh(self) -> None:
        for action in self.table.values():
            subject = self._subject(action)
            self.qt[action.id].setEnabled(subject is not None)
            if action.title:
                self.qt[action.id].setText(action.text if subject is None else literal(action.title(subject)))
            if action.checked:
                self.qt[action.id].setChecked(subject is not None and action.checked(subject))

    def key_text(self, action_id: str) -> str:
        return self.qt[action_id].shortcut().toString(QKeySequence.SequenceFormat.NativeText)

    def holder_of(self, key: QKeySequence) -> str | None:
        return next((name for name, action in self.qt.items() if key in action.shortcuts()), None)

    def rebind(self, action_id: str, key: QKeySequence) -> None:
        """Give an action this key (none if it is empty), taking it from any action that had it."""
        own = preference("keys", {})
        if holder := self.holder_of(key):
            own[holder] = [other.toString() for other in self.qt[holder].shortcuts() if other != key]
        own[action_id] = [] if key.isEmpty() else [key.toString()]
        set_preference("keys", own)
        self._bind_keys()

    def reset_keys(self) -> None:
        set_preference("keys", {})
        self._bind_keys()

    def _bind_keys(self) -> None:
        own = preference("keys", {})
        for action in self.table.values():
            keys = own[action.id] if isinstance(own.get(action.id), list) else action.keys
            self.qt[action.id].setShortcuts([QKeySequence(str(key)) for key in keys])
        self.keys_changed.emit()
