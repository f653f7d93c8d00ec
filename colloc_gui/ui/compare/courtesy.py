"""Background work that stands still for a moment after each label, so that the window answers first."""

import threading
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QTimer

from colloc_gui.common.progress import Progress

PAINTED_MILLISECONDS = 30
LONGEST_WAIT_SECONDS = 0.2  # So that work also ends if the window is gone.
Work = Callable[[Progress], Any]


class Courtesy(QObject):
    """A fit is thousands of short steps, and at each one it would take Python's lock from the painting."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._free = threading.Event()
        self._free.set()
        self._painted = QTimer(self, singleShot=True, interval=PAINTED_MILLISECONDS)
        self._painted.timeout.connect(self._free.set)

    def pause(self) -> None:
        """Until a moment after the window has dealt with the present event."""
        self._free.clear()
        QTimer.singleShot(0, self._painted, self._painted.start)

    def __call__(self, work: Work) -> Work:
        return lambda progress: work(_Waiting(progress, self._free))


class _Waiting(Progress):
    def __init__(self, outer: Progress, free: threading.Event) -> None:
        super().__init__(outer.report, outer.publish)
        self._outer, self._free = outer, free

    def check(self) -> None:
        self._outer.check()
        if not self._free.wait(LONGEST_WAIT_SECONDS):
            self._free.set()
