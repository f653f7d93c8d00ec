"""The window with about a million candidates: enwiki with every pattern.

It draws off screen.
"""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest

from colloc_gui.common.folders import cache_folder
from colloc_gui.measures.catalogue import MEASURES
from colloc_gui.pipeline.settings import Settings
from colloc_gui.project.project import Project
from colloc_gui.ui.app import create_application
from colloc_gui.ui.sample import SAMPLE_CORPUS
from colloc_gui.ui.shell.session import begin_session
from tests.benchmarks.harness import Report, unpacked

EVERY_PATTERN = Settings(patterns="all")
LABELS, KEY_PRESSES, SECONDS_BETWEEN_KEYS = 10_000, 200, 0.2

# The real command, with a timer that prints a line once a condition holds and then closes the window.
WATCHED_APP = """
import sys
from colloc_gui.cli import main
from colloc_gui.ui.app import create_application
from PySide6.QtCore import QTimer

application, condition = create_application(), sys.argv.pop(1)

def look():
    for window in application.topLevelWidgets():
        if hasattr(window, "commands") and window.windowHandle() and window.windowHandle().isExposed():
            workspace = window.workspace
            if workspace and workspace.loader.problem:
                print(*workspace.loader.problem, file=sys.stderr)
                window.close()
            elif eval(condition):
                timer.stop()
                window.repaint()
                print(flush=True)
                window.close()

timer = QTimer(interval=10, timeout=look)
timer.start()
main()
"""
TABLE_READY = "workspace and workspace.table.height"
BUSY = "any(task.fraction > 0.3 for task in window.tasks.titled)"


def watched_app(condition, *paths, **environment):
    """Seconds from the start of the process until the condition holds, and from closing the window to its exit."""
    start = time.perf_counter()
    command = [sys.executable, "-c", WATCHED_APP, condition, *map(str, paths)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | environment) as process:
        if not process.stdout.readline():
            raise RuntimeError(f"the app ended before: {condition}")
        reached = time.perf_counter()
        process.wait()
    return reached - start, time.perf_counter() - reached


def start_window():
    window = begin_session(create_application(), [])
    sys.excepthook = sys.__excepthook__  # The window would show a failure in a dialog that nobody sees.
    return window


def wait_until(condition):
    """Run the event loop, and return the longest time for which it did not come round."""
    loop, beats = QEventLoop(), [time.perf_counter()]

    def beat():
        beats.append(time.perf_counter())
        if condition():
            loop.quit()

    timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(beat)
    timer.start()
    loop.exec()
    timer.stop()
    return np.diff(beats).max()


def pause(seconds):
    end = time.perf_counter() + seconds
    return wait_until(lambda: time.perf_counter() > end)


def settle(window):
    return max(pause(0.3), wait_until(lambda: window.tasks.idle))


def painted(act):
    """Seconds for an action and the repaint that follows it."""
    start = time.perf_counter()
    act()
    create_application().processEvents()
    return time.perf_counter() - start


def add_time(report, what, seconds, target):
    report.add(what, f"{seconds * 1000:,.0f} ms", f"{target * 1000:,.0f} ms", seconds <= target)


def measure_extraction(report, window, files):
    start = time.perf_counter()
    workspace = window.show_project(Project.create(None, files, EVERY_PATTERN))
    before = wait_until(lambda: workspace.table.height or workspace.loader.problem)
    assert not workspace.loader.problem
    first = time.perf_counter() - start
    after = max(settle(window), settle(window))
    whole = time.perf_counter() - start
    what = f"first usable table ({workspace.table.height:,} candidates)"
    report.add(what, f"{first:.1f} s of {whole:.1f} s", "under half", first < whole / 2)
    add_time(report, "longest stall during extraction, the table's arrival included", max(before, after), 0.05)
    return workspace


def measure_table(report, workspace):
    view = workspace.show_tab("candidates")
    workspace.show_columns(list(MEASURES))
    settle(workspace.window)
    assert not any(column.slow_to_sort for column in view.table.columns)
    sorts = {column.id: painted(lambda name=column.id: view.table.sort_by(name)) for column in view.table.columns}
    slowest = max(sorts, key=sorts.get)
    add_time(report, f"sort, slowest of {len(sorts)} columns ({slowest})", sorts[slowest], 0.15)
    view.table.sort_by("signed_log_likelihood")
    keys = [*"the dec", *[Qt.Key.Key_Backspace] * 7]
    strokes = [painted(lambda key=key: QTest.keyClick(view.filters.text, key)) for key in keys]
    add_time(report, "filter keystroke, slowest", max(strokes), 0.1)
    add_time(report, "select every row", painted(view.table.selectAll), 0.1)
    settle(workspace.window)
    down, across = view.table.verticalScrollBar(), view.table.horizontalScrollBar()
    places = np.random.default_rng(0).random((200, 2)) * (down.maximum(), across.maximum())
    frames = [painted(lambda y=int(y), x=int(x): (down.setValue(y), across.setValue(x))) for y, x in places]
    add_time(report, "scroll with every column, a whole new screen, 95th percentile", np.percentile(frames, 95), 0.016)
    view.reset()


def measure_key_presses(report, workspace):
    window, random = workspace.window, np.random.default_rng(0)
    for category, rows in enumerate(np.split(random.choice(workspace.table.height, LABELS, replace=False), 5)):
        workspace.label(rows, category)
    for tab in ("candidates", "annotate"):
        view = workspace.show_tab(tab)
        settle(window)
        times, stalls, before = [], [], len(workspace.project.log)
        for key in random.choice(list("01234"), KEY_PRESSES):
            start = time.perf_counter()
            QTest.keyClick(window, str(key))
            while not view.concordance.lines:
                create_application().processEvents()
            create_application().processEvents()
            times.append(time.perf_counter() - start)
            stalls.append(pause(SECONDS_BETWEEN_KEYS))
        assert len(workspace.project.log) == before + KEY_PRESSES
        add_time(report, f"key press to next candidate painted, {tab}, 95th percentile", np.percentile(times, 95), 0.03)
        add_time(report, f"longest stall between key presses, {tab}", max(stalls), 0.05)
    workspace.show_tab("candidates")


def measure_changes(report, window, files):
    """Each change is followed until its table shows; the last is cancelled."""
    workspace = window.show_project(Project.create(None, files[:1], Settings()))

    def files_read():
        def arrived():
            project = workspace.project
            return workspace.table.height and (project.settings, project.corpus_paths) == (
                workspace.settings,
                workspace.paths,
            )

        wait_until(lambda: arrived() or workspace.loader.problem)
        assert not workspace.loader.problem
        return {(path.name, path.stat().st_mtime_ns) for path in (cache_folder() / "files").iterdir()}

    before = files_read()
    for change in ({"min_freq": 20}, {"patterns": "all"}, {"pairs": "adjacent"}):
        workspace.extract(settings=replace(workspace.settings, **change))
        files_read()
    workspace.extract(files[:2])
    again = len(files_read() - before)
    report.add("files read again after changing floor, patterns, pairs and files", again, "0", again == 0)

    workspace.extract(files, replace(EVERY_PATTERN, min_freq=7))
    pause(3)
    workers = [child for child in psutil.Process().children() if "spawn_main" in " ".join(child.cmdline())]
    assert workers
    start = time.perf_counter()
    window.task_status.cancel_button.click()
    wait_until(lambda: not any(worker.is_running() for worker in workers))
    add_time(report, "cancel, until the work has stopped", time.perf_counter() - start, 0.5)


def measure_starts(report, project, files, scratch):
    def fresh(name):
        return {"COLLOC_HOME": str(scratch / f"{name}-home"), "COLLOC_CACHE": str(scratch / f"{name}-cache")}

    add_time(report, "start to window, median of 3", np.median([watched_app("True")[0] for _ in range(3)]), 1)
    reopening = np.median([watched_app(TABLE_READY, project)[0] for _ in range(3)])
    add_time(report, "reopen with 10,000 labels, process start to table, median of 3", reopening, 1.5)
    add_time(report, "quit while extracting", watched_app(BUSY, *files, **fresh("busy"))[1], 1)
    cold = watched_app(TABLE_READY, SAMPLE_CORPUS, NUMBA_CACHE_DIR=str(scratch / "kernels"), **fresh("cold"))[0]
    report.add("very first start to the sample's table, nothing compiled", f"{cold:.1f} s")
    warm = watched_app(TABLE_READY, SAMPLE_CORPUS, NUMBA_CACHE_DIR=str(scratch / "kernels"), **fresh("warm"))[0]
    report.add("the same, once that start has compiled them", f"{warm:.1f} s")


def main():
    files, report = unpacked("enwiki"), Report("The window, on enwiki with every pattern")
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        os.environ.update(COLLOC_HOME=str(scratch / "home"), COLLOC_CACHE=str(scratch / "cache"))
        window = start_window()
        window.resize(1366, 768)
        settle(window)  # The kernels are warm after this.
        workspace = measure_extraction(report, window, files)
        measure_table(report, workspace)
        measure_key_presses(report, workspace)
        project = workspace.project.path
        measure_changes(report, window, files)
        window.close_project()
        window.close()
        measure_starts(report, project, files, scratch)
    report.print()


if __name__ == "__main__":
    main()
