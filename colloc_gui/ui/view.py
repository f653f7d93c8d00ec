"""The base of every tab."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from colloc_gui.project.model import UNLABELLED

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Target, Workspace


class _WhenVisible(QObject):
    def __init__(self, widget: QWidget, refresh: Callable[[], Any]) -> None:
        super().__init__(widget)
        self._widget, self._refresh = widget, refresh

    def request(self, *_: Any) -> None:
        if self._widget.isVisible():
            self._refresh()
        else:
            self._widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            watched.removeEventFilter(self)
            self._refresh()
        return False


def when_visible(widget: QWidget, refresh: Callable[[], Any]) -> Callable[..., None]:
    """A slot that refreshes now if the widget is showing, and otherwise once when it next shows."""
    return _WhenVisible(widget, refresh).request


class View(QWidget):
    """The label keys act on the view that is showing, through these methods."""

    queue_name = "table"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace

    def label_targets(self) -> list[Target]:
        return []

    def advance(self) -> None:
        """Move to the next candidate."""

    def go_back(self) -> None:
        """Move to the previous candidate."""

    def reveal(self, row: int) -> None:
        """Move to a candidate whose label was just undone or redone."""

    def give_label(self, status: int) -> None:
        if self.workspace.label(self.label_targets(), status, self.queue_name) and status != UNLABELLED:
            self.advance()

    def skip(self) -> None:
        self.workspace.mark_skipped(self.label_targets())
        self.advance()

    def when_visible(self, refresh: Callable[[], Any]) -> Callable[..., None]:
        return when_visible(self, refresh)
