"""The one runner of background work.

A task is a plain function of a Progress. It ends in exactly one of result, error or cancelled, and its
callbacks run in the window's thread.
"""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from colloc_gui.common.errors import Cancelled
from colloc_gui.common.progress import Progress
from colloc_gui.ui.errors import report_error

THREAD_NAME = "colloc-task"
WARM_UP = "warm-up"  # The key of the task that compiles the kernels, once after installing.
REPORT_SECONDS = 0.1


@dataclass(eq=False)
class Task:
    key: str
    title: str
    callbacks: dict[str, Callable[..., Any] | None]
    writes_file: bool = False
    progress: Progress = field(init=False)
    stage: str = ""
    fraction: float = 0.0
    stage_began: float = field(default_factory=time.monotonic)

    def seconds_left(self) -> float | None:
        """For the present stage, once enough of it is done to tell."""
        elapsed = time.monotonic() - self.stage_began
        return elapsed * (1 - self.fraction) / self.fraction if self.fraction > 0.02 and elapsed > 1 else None


class TaskRunner(QObject):
    changed = Signal()
    _message = Signal(object)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._tasks: dict[str, Task] = {}
        self._threads: list[threading.Thread] = []
        self._message.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        key: str,
        work: Callable[[Progress], Any],
        on_result: Callable[[Any], Any] | None = None,
        *,
        title: str = "",
        on_partial: Callable[[Any], Any] | None = None,
        on_error: Callable[[Exception], Any] | None = None,
        on_cancelled: Callable[[], Any] | None = None,
        process: bool = False,
        writes_file: bool = False,
    ) -> None:
        """Run `work`, silently dropping a task of the same key. One with a title shows in the status bar.

        One that writes a file for the user outlives its project, and the window asks before quitting under it.
        """
        self.drop(key)
        on_error = on_error or (lambda error: report_error(self._window, error))
        callbacks = {"result": on_result, "partial": on_partial, "error": on_error, "cancelled": on_cancelled}
        task = self._tasks[key] = Task(key, title, callbacks, writes_file)
        task.progress = Progress(self._reporter(task), lambda partial: self._post(task, "partial", partial))
        thread = threading.Thread(target=self._run, args=(task, work, process), name=THREAD_NAME, daemon=True)
        self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]
        thread.start()
        if title:
            self.changed.emit()

    def cancel(self, key: str) -> None:
        """Takes effect at once: the work winds down by itself, and nothing more is heard of it."""
        if task := self._tasks.get(key):
            self._deliver((task, "cancelled", ()))

    def drop_all(self, keep: tuple[str, ...] = ()) -> None:
        for key in set(self._tasks) - set(keep):
            self.drop(key)

    def wait(self, seconds: float) -> None:
        """Give dropped tasks a moment to clean up."""
        deadline = time.monotonic() + seconds
        for thread in self._threads:
            thread.join(max(0.0, deadline - time.monotonic()))

    def is_running(self, key: str) -> bool:
        return key in self._tasks

    @property
    def idle(self) -> bool:
        return not self._tasks

    @property
    def titled(self) -> list[Task]:
        return [task for task in self._tasks.values() if task.title]

    @property
    def writing(self) -> list[Task]:
        return [task for task in self._tasks.values() if task.writes_file]

    def drop(self, key: str) -> None:
        """Cancel a task without calling any of its callbacks."""
        if task := self._tasks.pop(key, None):
            task.progress.cancel()
            task.callbacks = {}
            if task.title:
                self.changed.emit()

    def _reporter(self, task: Task) -> Callable[[str, float], None]:
        last_stage, last_time = "", 0.0

        def report(stage: str, fraction: float) -> None:
            nonlocal last_stage, last_time
            if task.title and (stage != last_stage or time.monotonic() - last_time > REPORT_SECONDS):
                last_stage, last_time = stage, time.monotonic()
                self._post(task, "report", stage, fraction)

        return report

    def _run(self, task: Task, work: Callable[[Progress], Any], process: bool) -> None:
        try:
            if process:
                from colloc_gui.ui.process import run_in_process

                self._post(task, "result", run_in_process(work, task.progress))
            else:
                self._post(task, "result", work(task.progress))
        except Cancelled:
            self._post(task, "cancelled")
        except Exception as error:
            self._post(task, "error", error)

    def _post(self, task: Task, kind: str, *values: Any) -> None:
        if task.callbacks:
            with suppress(RuntimeError):  # The window may close between the check and the signal.
                self._message.emit((task, kind, values))

    def _deliver(self, message: tuple[Task, str, tuple[Any, ...]]) -> None:
        task, kind, values = message
        if self._tasks.get(task.key) is not task:
            return
        if kind == "report":
            if values[0] != task.stage:
                task.stage_began = time.monotonic()
            task.stage, task.fraction = values
            self.changed.emit()
            return
        callback = task.callbacks[kind]
        if kind != "partial":
            self.drop(task.key)
        if callback:
            callback(*values)
