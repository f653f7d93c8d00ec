"""Telling the user what went wrong: faults of the input in their words, bugs with details to copy."""

import platform
import time
import traceback
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from colloc_gui import __version__
from colloc_gui.common.errors import CollocError
from colloc_gui.common.folders import user_folder
from colloc_gui.ui.dialogs import ask

EXPECTED = (CollocError, OSError, MemoryError)
UNEXPECTED_TITLE = "Something went wrong in Colloc"


def log_file() -> Path:
    return user_folder() / "errors.log"


def explain(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "There is not enough memory. Close other programs or raise the minimum frequency, then try again."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error) if isinstance(error, EXPECTED) else "An unexpected error occurred. Your labels are safe."


def report_error(parent: QWidget | None, error: BaseException) -> None:
    if isinstance(error, EXPECTED):
        ask(parent, "That could not be done", explain(error), {"Close": None})
        return
    details = f"Colloc {__version__}, Python {platform.python_version()}, {platform.platform()}\n"
    details += "".join(traceback.format_exception(error))
    log = log_file()
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {details}\n")
    # A bug in painting repeats many times a second: one dialog is enough.
    shown = (widget for widget in QApplication.topLevelWidgets() if isinstance(widget, QMessageBox))
    if not any(box.isVisible() and box.text().startswith(UNEXPECTED_TITLE) for box in shown):
        text = (
            "Every label you gave is saved, and you can go on working. "
            f"If you report this, please include the details. They are also in {log}."
        )
        copy = {"Close": None, "Copy details": lambda: QApplication.clipboard().setText(details)}
        ask(parent, UNEXPECTED_TITLE, text, copy, details)
