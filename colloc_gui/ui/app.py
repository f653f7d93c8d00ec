"""Starts the window. Qt is imported late, so that a missing library gives advice and not a traceback."""

import os
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from colloc_gui.ui import display

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication


def create_application() -> "QApplication":
    from PySide6.QtWidgets import QApplication

    application = QApplication.instance() or QApplication(["colloc"])
    assert isinstance(application, QApplication)
    application.setApplicationName("Colloc")
    application.setDesktopFileName("colloc")
    return application


def run(paths: Sequence[Path]) -> int:
    """Show the window until it is closed, and return the exit status."""
    with display.advice_on_failure():
        application = create_application()
    from colloc_gui.ui.shell.session import begin_session

    window = begin_session(application, paths)
    status = application.exec()
    window.tasks.drop_all()
    if threading.active_count() > 1:
        # The project is closed and on disk. Python would wait for workers that are in the middle of a block.
        os._exit(status)
    return status
