"""Kill the window at random moments while it labels, and refuse its writes. An argument sets the number of kills."""

import multiprocessing
import os
import random
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.benchmarks.harness import Report
from tests.ui.team.killing import kill_while_labelling, new_project, ready_window

NOBODY = 65534
TROUBLES = {"a file-size limit": "disk is full", "a read-only folder": "read-only"}


def label_in_trouble(folder, trouble):
    """In a process of its own, which gives up root for good. Returns what went wrong, if anything did."""
    import resource

    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QMessageBox

    from colloc_gui.ui.preferences import set_preference
    from tests.ui.driving import choose_file, click, dialog, saved_labels

    (stuck := folder / "stuck").mkdir()
    new_project(stuck / "work.colloc")
    set_preference("folder", str(folder))
    window, workspace = ready_window(stuck / "work.colloc")
    workspace.show_row(0)
    QTest.keyClick(window, "4")
    QTest.qWait(3000)  # Whatever is imported late is read while it still can be.
    workspace.project.back_up()  # Waits for one under way, whose draft would vanish while owners are changed.
    if os.getuid() == 0:
        for path in (folder, *folder.rglob("*")):
            os.chown(path, NOBODY, NOBODY)
        os.setgid(NOBODY)
        os.setuid(NOBODY)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    if trouble == "a read-only folder":
        stuck.chmod(0o555)
    else:
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, limits[1]))
    QTest.keyClick(window, "1")
    resource.setrlimit(resource.RLIMIT_FSIZE, limits)  # The other place has room.
    checks = {
        "the message": TROUBLES[trouble] in dialog(window, QMessageBox).text(),
        "the label was shown": workspace.labels.mine[:2].tolist() == [4, -1] and workspace.current_row == 1,
        "the old file": list(saved_labels(workspace).values()) == [4],
    }
    click(dialog(window), "Save elsewhere…")
    choose_file(window, folder / "safe.colloc")
    checks["the new file"] = workspace.project.name == "safe" and list(saved_labels(workspace).values()) == [4, 1]
    stuck.chmod(0o755)
    window.close()
    return [name for name, passed in checks.items() if not passed]


def measure_refusals(report):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    for trouble in TROUBLES if os.name == "posix" else ():
        with tempfile.TemporaryDirectory() as folder:
            os.environ.update(COLLOC_HOME=folder, COLLOC_CACHE=str(Path(folder) / "cache"))
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                faults = pool.submit(label_in_trouble, Path(folder), trouble).result()
        what = f"{trouble}, unprivileged: told at the keystroke, not shown, saved elsewhere"
        report.add(what, ", ".join(faults) or "no fault", "no fault", not faults)


def main():
    kills = int(sys.argv[1]) if sys.argv[1:] else 200
    chance = random.Random()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COLLOC_HOME"] = folder
        new_project(path := Path(folder) / "work.colloc")
        # A project that did not open after a kill would end the run here.
        outcomes = [kill_while_labelling(path, chance) for _ in range(kills)]
    acknowledged, lost, mid_write = map(sum, zip(*outcomes, strict=True))
    report = Report("Killing the window while it labels")
    report.add("kills after which the project opened", len(outcomes), "200", len(outcomes) >= 200)
    report.add("of them, in the middle of a write", mid_write)
    report.add(f"labels lost, of {acknowledged:,} acknowledged", lost, "0", lost == 0)
    measure_refusals(report)
    report.print()


if __name__ == "__main__":
    main()
