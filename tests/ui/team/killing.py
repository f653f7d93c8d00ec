"""Kills a real window while it labels. Run as a module, this is that window."""

import itertools
import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

from colloc_gui.common.progress import Progress
from colloc_gui.pipeline.settings import Settings
from colloc_gui.project.project import Project
from colloc_gui.ui.sample import SAMPLE_CORPUS

MOST_LABELS, LONGEST_DELAY_SECONDS = 25, 0.05


def new_project(path):
    from colloc_gui.pipeline.run import run_extraction

    settings = Settings(min_freq=None)
    run_extraction([SAMPLE_CORPUS], settings, Progress())
    Project.create(path, [SAMPLE_CORPUS], settings)


def kill_while_labelling(path, chance):
    """Returns how many labels the window acknowledged, how many of them are lost, and whether a write was cut off."""
    before = len(Project.open(path).log)
    command = [sys.executable, "-m", __name__, str(path), str(chance.random())]
    environment = {"QT_QPA_PLATFORM": "offscreen"} | dict(os.environ)
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, cwd=Path(__file__).parents[3]) as window:
        lines = [window.stdout.readline() for _ in range(chance.randint(1, MOST_LABELS))]
        time.sleep(chance.uniform(0, LONGEST_DELAY_SECONDS))
        was_running = window.poll() is None
        window.kill()
        lines += window.stdout.readlines()
    assert was_running and all(lines), "the window stopped by itself"
    mid_write = Path(f"{path}-journal").exists()
    acknowledged = [tuple(json.loads(line)) for line in lines if line.endswith(b"\n")]
    saved = [(each.item.key, each.status) for each in Project.open(path).log[before:] if each.action == "label"]
    kept = sum(shown == found for shown, found in zip(acknowledged, saved, strict=False))
    return len(acknowledged), len(acknowledged) - kept, mid_write


def ready_window(path):
    from PySide6.QtTest import QTest

    from colloc_gui.ui.app import create_application
    from colloc_gui.ui.shell.main_window import MainWindow

    create_application()
    window = MainWindow()
    window.show()
    window.activateWindow()
    workspace = window.show_project(Project.open(path))
    workspace.project.set_positive({2, 3, 4})
    while not (workspace.table.height and window.isActiveWindow()):
        QTest.qWait(5)
    return window, workspace


def label_for_ever(path, chance):
    from PySide6.QtTest import QTest

    window, workspace = ready_window(path)
    workspace.show_row(chance.randrange(workspace.table.height))
    for number in itertools.count():
        row = workspace.current_row
        status = chance.choice([status for status in range(5) if status != workspace.labels.mine[row]])
        QTest.keyClick(window, str(status))
        assert workspace.labels.mine[row] == status
        print(json.dumps([workspace.labels.item(row).key, status]), flush=True)
        if number % 5 == 0:  # Not after every key, so that more kills fall inside a write.
            QTest.qWait(0)
            workspace.saver.sync()


if __name__ == "__main__":
    label_for_ever(Path(sys.argv[1]), random.Random(sys.argv[2]))
