import gc
import threading
import time
from functools import partial

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QDialog

from colloc_gui.common.progress import Progress
from colloc_gui.pipeline.run import run_extraction
from colloc_gui.pipeline.settings import Settings
from colloc_gui.project.project import Project
from colloc_gui.ui import errors
from colloc_gui.ui.sample import SAMPLE_CORPUS
from colloc_gui.ui.shell.main_window import MainWindow
from colloc_gui.ui.tasks import THREAD_NAME

PATIENCE_MILLISECONDS = 300_000  # The very first extraction compiles its kernels.
QUIET_SECONDS = 0.13  # Longer than the timers by which views put off their work.


def pytest_itemcollected(item):
    # What the off-screen platform says of every window.
    item.add_marker(pytest.mark.qt_log_ignore("This plugin does not support"))


@pytest.fixture(autouse=True)
def nothing_leaked_or_hidden(qapp, private_home):
    """Fails a test that leaves a task running, or in which the window reported a bug."""
    gc.disable()  # As in the app: a collection inside a worker could destroy a Qt object there.
    yield
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    workers = [thread for thread in threading.enumerate() if thread.name == THREAD_NAME]
    for worker in workers:
        worker.join(20)
    gc.collect(0)
    gc.enable()
    assert not [worker for worker in workers if worker.is_alive()]
    assert not errors.log_file().exists(), errors.log_file().read_text(encoding="utf-8")


@pytest.fixture
def make_window(qtbot, nothing_leaked_or_hidden):
    """Each call is like starting the app."""
    windows = []

    def make():
        windows.append(window := MainWindow())
        window.resize(1366, 768)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    yield make
    for window in windows:
        for dialog in window.findChildren(QDialog):
            dialog.hide()
        window.tasks.drop_all()
        window.close()
        window.deleteLater()


@pytest.fixture
def window(make_window):
    return make_window()


@pytest.fixture
def settle_window(qtbot):
    def settle(window):
        """Wait until the window has had no task for a moment."""
        last_busy = time.monotonic()

        def quiet():
            nonlocal last_busy
            if not window.tasks.idle:
                last_busy = time.monotonic()
            return time.monotonic() - last_busy > QUIET_SECONDS and window.tasks.idle

        qtbot.waitUntil(quiet, timeout=PATIENCE_MILLISECONDS)

    return settle


@pytest.fixture
def settle(settle_window, window):
    return partial(settle_window, window)


@pytest.fixture
def open_workspace(window, settle):
    def open_(paths, settings=None):
        """A new project. Its extraction is put in the cache first, which spares each test a process of its own."""
        settings = settings or Settings(min_freq=None)
        run_extraction(paths, settings, Progress())
        workspace = window.show_project(Project.create(None, paths, settings))
        settle()
        return workspace

    return open_


@pytest.fixture
def workspace(open_workspace):
    """The sample, with its labels."""
    return open_workspace([SAMPLE_CORPUS])
