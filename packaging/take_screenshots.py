"""Retake the manual's pictures from the real window, on the sample: `python packaging/take_screenshots.py`.

It needs a display (or xvfb-run), and touches none of the user's own projects or preferences.
"""

import os
import random
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QWidget

from colloc_gui.ui.app import create_application
from colloc_gui.ui.corpus.view import CorpusView
from colloc_gui.ui.preferences import set_preference
from colloc_gui.ui.sample import SAMPLE_CORPUS
from colloc_gui.ui.shell.main_window import MainWindow
from colloc_gui.ui.theme import theme
from colloc_gui.ui.workspace import Workspace

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
QUIET_SECONDS = 0.6


def settle(window: MainWindow) -> None:
    last_busy = time.monotonic()
    while time.monotonic() - last_busy < QUIET_SECONDS:
        QTest.qWait(1)
        time.sleep(0.02)  # qWait holds the GIL, which the tasks need.
        last_busy = last_busy if window.tasks.idle else time.monotonic()


def row_of(workspace: Workspace, x: str, y: str) -> int:
    return int(((workspace.table["x"] == x) & (workspace.table["y"] == y)).arg_true()[0])


def simulate_annotators(workspace: Workspace) -> None:
    """Two more voices, which mostly repeat the sample's labels."""
    chance, statuses, own_name = random.Random(1), workspace.statuses.copy(), workspace.project.annotator
    for name in ("simulated 1", "simulated 2"):
        workspace.project.annotator = name
        workspace.reload_labels()
        for row, status in enumerate(statuses.tolist()):
            if 0 <= status <= 4:
                workspace.label([row], status if chance.random() < 0.8 else chance.randrange(5))
    workspace.project.annotator = own_name
    workspace.reload_labels()


def scenes(window: MainWindow) -> Iterator[tuple[str, QWidget]]:
    """Each picture's name and subject, once the window is in that state."""
    window.open_paths([SAMPLE_CORPUS])
    settle(window)
    workspace = window.workspace
    assert workspace is not None
    workspace.project.set_positive({2, 3, 4})
    workspace.reload_labels()
    window.banners.clear()
    workspace.show_row(row_of(workspace, "decision", "make"))
    yield "candidates", window
    corpus = cast(CorpusView, workspace.show_tab("corpus"))
    # Where this checkout lies is of no use to a reader.
    corpus.files.item(0).setText(SAMPLE_CORPUS.name)
    corpus.command.setPlainText(corpus.command.toPlainText().replace(str(SAMPLE_CORPUS), SAMPLE_CORPUS.name))
    yield "extraction", window
    for tab, name in (("annotate", "annotating"), ("compare",) * 2, ("compositionality",) * 2):
        workspace.show_tab(tab)
        yield name, window
    workspace.show_sketch("make", "VERB")
    settle(window)
    workspace.trigger("tick")
    yield "sketch", window
    workspace.trigger("import_preview")
    preview = window.findChildren(QDialog)[-1]
    yield "formats", preview
    preview.reject()
    simulate_annotators(workspace)
    workspace.show_tab("team")
    yield "teams", window


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.environ.update(COLLOC_HOME=f"{scratch}/home", COLLOC_CACHE=f"{scratch}/cache")
        create_application()
        set_preference("annotator", "you")
        theme().set_mode("light")
        window = MainWindow()
        window.showNormal()
        window.resize(1366, 768)
        IMAGES.mkdir(exist_ok=True)
        for name, subject in scenes(window):
            settle(window)
            window.statusBar().clearMessage()
            subject.grab().save(str(IMAGES / f"{name}.png"), quality=0)
        window.close()


if __name__ == "__main__":
    main()
