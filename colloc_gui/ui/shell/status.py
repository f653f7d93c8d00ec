"""What the window says without interrupting: the running task, and banners."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QAbstractButton, QApplication, QFrame, QWidget

from colloc_gui.ui.dialogs import Choices
from colloc_gui.ui.tasks import Task, TaskRunner
from colloc_gui.ui.widgets.empty_state import FractionBar
from colloc_gui.ui.widgets.layout import across, button, down, framed, icon_button
from colloc_gui.ui.widgets.text import plain_label


def describe(task: Task) -> str:
    parts = [task.stage or task.title]
    if (seconds := task.seconds_left()) is not None:
        parts.append(f"about {round(seconds / 60)} min left" if seconds > 90 else f"about {round(seconds) + 1} s left")
    return " · ".join(parts)


class TaskStatus(QWidget):
    """The newest task that has a title: its stage, its time left and a way to cancel it."""

    def __init__(self, tasks: TaskRunner) -> None:
        super().__init__()
        self._tasks = tasks
        self.label = plain_label()
        self.bar = FractionBar(160)
        self.cancel_button = icon_button("mdi6.close-circle-outline", "Cancel", self._cancel)
        self.setLayout(across(None, self.label, self.bar, self.cancel_button, spacing=8))
        tasks.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        running = self._tasks.titled
        self.setVisible(bool(running))
        if running:
            more = f" (and {len(running) - 1} more)" if len(running) > 1 else ""
            self.label.setText(describe(running[-1]) + more)
            self.bar.show_fraction(running[-1].fraction)

    def _cancel(self) -> None:
        for task in self._tasks.titled[-1:]:
            self._tasks.cancel(task.key)


class Banners(QWidget):
    """Questions and warnings that wait for the user above the view. Each key has at most one."""

    focus_freed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.shown: dict[str, QFrame] = {}
        self._column = down(spacing=0)
        self.setLayout(self._column)

    def show_banner(self, key: str, text: str, choices: Choices) -> None:
        self.dismiss(key)
        label = plain_label(text, wrap=True)
        buttons = [button(name, callback or (lambda: self.dismiss(key))) for name, callback in choices.items()]
        row = across(label, *buttons, icon_button("mdi6.close", "Dismiss", lambda: self.dismiss(key)), grow=label)
        row.setContentsMargins(14, 4, 8, 4)
        self.shown[key] = framed(row, "banner")
        for each in self.shown[key].findChildren(QAbstractButton):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard with the view.
        self._column.addWidget(self.shown[key])
        self.shown[key].show()

    def dismiss(self, key: str) -> None:
        if banner := self.shown.pop(key, None):
            if (focused := QApplication.focusWidget()) and banner.isAncestorOf(focused):
                self.focus_freed.emit()
            banner.hide()
            banner.deleteLater()

    def clear(self) -> None:
        for key in list(self.shown):
            self.dismiss(key)
