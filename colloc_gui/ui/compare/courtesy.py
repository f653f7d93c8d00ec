"""Background work that stands still for a moment after each label, so that the window answers first."""

import time
from collections.abc import Callable
from typing import Any

from colloc_gui.common.progress import Progress

PAUSE_SECONDS = 0.05
Work = Callable[[Progress], Any]


class Courtesy:
    """A fit is thousands of short steps, and at each one it would take Python's lock from the painting."""

    def __init__(self) -> None:
        self._resume_at = 0.0

    def pause(self) -> None:
        self._resume_at = time.monotonic() + PAUSE_SECONDS

    def wait(self) -> None:
        if (left := self._resume_at - time.monotonic()) > 0:
            time.sleep(left)

    def __call__(self, work: Work) -> Work:
        return lambda progress: work(_Waiting(progress, self))


class _Waiting(Progress):
    def __init__(self, outer: Progress, courtesy: Courtesy) -> None:
        super().__init__(outer.report, outer.publish)
        self._outer, self._courtesy = outer, courtesy

    def check(self) -> None:
        self._courtesy.wait()
        self._outer.check()
