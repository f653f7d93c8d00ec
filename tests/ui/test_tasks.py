import os
import threading
import time

import psutil
import pytest
from PySide6.QtWidgets import QMessageBox

from colloc_gui.common.errors import CollocError, InputError
from colloc_gui.ui import errors
from tests.ui import jobs
from tests.ui.driving import dialog, open_dialogs


@pytest.fixture
def start(window):
    """Starts a task, and returns the list of what its callbacks were told."""

    def start_(key, work, **options):
        heard = []
        callbacks = {
            f"on_{kind}": lambda *values, kind=kind: heard.append((kind, *values))
            for kind in ("result", "partial", "error", "cancelled")
        }
        window.tasks.start(key, work, **callbacks, **options)
        return heard

    return start_


@pytest.mark.parametrize("process", [False, True])
def test_a_task_ends_in_one_result_or_one_error(start, settle, process):
    good, bad = start("good", jobs.answer, process=process), start("bad", jobs.refuse, process=process)
    settle()
    assert good == [("partial", 21), ("result", 42)]
    ((kind, error),) = bad
    assert kind == "error" and isinstance(error, InputError) and str(error) == "file.txt, line 3: no"


def test_a_new_task_disconnects_the_old_even_if_that_has_finished(start, settle):
    finished = threading.Event()
    old = start("same", lambda _: finished.set())
    finished.wait()
    time.sleep(0.01)
    new = start("same", lambda _: "new")
    settle()
    assert (old, new) == ([], [("result", "new")])


def test_cancelling_kills_a_process_that_never_checks(start, window, qtbot):
    heard = start("stuck", jobs.hang, process=True, title="Hanging")
    qtbot.waitUntil(lambda: bool(heard), timeout=30_000)
    assert window.task_status.isVisible() and window.task_status.label.text() == "Waiting"
    window.task_status.cancel_button.click()
    (_, pid), cancelled = heard
    assert cancelled == ("cancelled",) and pid != os.getpid()
    qtbot.waitUntil(lambda: not psutil.pid_exists(pid))
    assert not window.task_status.isVisible()


def test_a_process_that_dies_gives_an_error(start, settle):
    heard = start("dying", jobs.die, process=True)
    settle()
    assert isinstance(heard[0][1], CollocError) and "memory" in str(heard[0][1])


def test_a_bug_is_logged_and_shown_once(window, settle):
    for key in "ab":
        window.tasks.start(key, lambda _: 1 / 0)
    settle()
    assert len(open_dialogs(window, QMessageBox)) == 1
    assert "ZeroDivisionError" in dialog(window).detailedText()
    assert errors.log_file().read_text(encoding="utf-8").count("ZeroDivisionError") == 2
    errors.log_file().unlink()
