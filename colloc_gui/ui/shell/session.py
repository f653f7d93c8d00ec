"""What surrounds the window while the app runs: error reports, garbage collection and warming up."""

import gc
import signal
import sys
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from colloc_gui import __version__
from colloc_gui.ui import process
from colloc_gui.ui.errors import report_error
from colloc_gui.ui.preferences import preference, set_preference
from colloc_gui.ui.shell.main_window import MainWindow
from colloc_gui.ui.tasks import WARM_UP

# Python's default of 5 ms lets a busy worker hold up each repaint many times over.
SWITCH_SECONDS = 0.0005
COLLECT_MILLISECONDS = 500
TICKS_PER_FULL_COLLECTION = 20


class FileOpener(QObject):
    """macOS hands over a file that was double-clicked as an event, and not as an argument."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QFileOpenEvent) and event.file()):
            return False
        self._window.open_paths([Path(event.file())])
        return True


def begin_session(application: QApplication, paths: Sequence[Path]) -> MainWindow:
    """Show the window, then open the paths, or else the project that was open when the app was last closed."""
    sys.setswitchinterval(SWITCH_SECONDS)
    _collect_garbage_here(application)
    window = MainWindow()
    sys.excepthook = lambda _kind, error, _traceback: report_error(window, error)
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, window.close))
    if sys.platform == "darwin":  # A filter on the application sees every event, which costs time.
        application.installEventFilter(FileOpener(window))
    window.show()
    window.finish_starting()
    window.open_paths(paths or last_project())
    _compile_kernels(window)
    return window


def last_project() -> list[Path]:
    last = Path(preference("open project", ""))
    return [last] if last.is_file() else []


def _collect_garbage_here(application: QApplication) -> None:
    """Left to itself the collector may run in a worker, and destroying a Qt object there crashes."""
    gc.disable()
    ticks = count(1)

    def collect() -> None:
        if next(ticks) % TICKS_PER_FULL_COLLECTION:
            gc.collect(0)
        else:
            gc.collect()
            gc.freeze()  # Going through every module and label again each time would stall the window.

    def thaw(state: Qt.ApplicationState) -> None:
        if state != Qt.ApplicationState.ApplicationActive:  # Nobody is waiting now.
            gc.unfreeze()

    timer = QTimer(application, interval=COLLECT_MILLISECONDS)
    timer.timeout.connect(collect)
    application.applicationStateChanged.connect(thaw)
    timer.start()


def _compile_kernels(window: MainWindow) -> None:
    """Once after installing, while the user picks a corpus. A failure here shows again, in context, on extraction."""
    installation = f"{__version__} {sys.version} {sys.prefix}"
    if preference("compiled", "") != installation:
        window.tasks.start(
            WARM_UP,
            process.compile_kernels,
            lambda _: set_preference("compiled", installation),
            on_error=lambda _: None,
            process=True,
        )
