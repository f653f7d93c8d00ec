"""The Sketch tab in the real window: from asking for a word until its sketch, and then its best examples, are painted.

Set QT_QPA_PLATFORM to measure on a real display; the default draws off screen.
"""

import os
import tempfile
import time
from pathlib import Path

import numpy as np

from colloc_gui.lexicon.known import MOST_EXPRESSIONS
from colloc_gui.pipeline.settings import Settings
from colloc_gui.project.project import Project
from colloc_gui.ui.sketch.known import known_lists
from tests.benchmarks.bench_window import add_time, settle, start_window, wait_until
from tests.benchmarks.harness import Report, unpacked

WORDS = {"enwiki": ("the", "time", "decision", "serendipity"), "enwiki-spacy": ("the", "time", "take", "umbrella")}
REPEATS = 5
TARGET, LONGEST_STALL = 0.1, 0.05


def sketch_and_examples(view, word):
    """Seconds to the sketch, and for the examples of its most frequent collocation; and the longest stall."""
    page, window, lines = view.collocates, view.window(), view.concordance
    before, start = page.sketch, time.perf_counter()
    view.look_up(word)
    stall = max(time.perf_counter() - start, wait_until(lambda: page.sketch is not before))
    window.repaint()
    sketch_seconds = time.perf_counter() - start
    assert page.sketch.groups, f"{word} has no collocates"
    stall = max(stall, settle(window))

    cells = {place: cell.pick.collocation.frequency for place, cell in page.board.cells.items() if cell.pick}
    page.board.setCurrentIndex(page.board.rootIndex())
    start = time.perf_counter()
    page.board.setCurrentIndex(page.board.model().index(*max(cells, key=cells.get)))
    stall = max(stall, wait_until(lambda: lines.lines))
    window.repaint()
    example_seconds = time.perf_counter() - start
    return sketch_seconds, example_seconds, max(stall, settle(window))


def known_list_stall(workspace):
    """The longest stall while a list of the greatest length is loaded and matched."""
    with tempfile.TemporaryDirectory() as folder:
        path, table = Path(folder) / "known.txt", workspace.table
        pairs = table.select("x", "y").sample(MOST_EXPRESSIONS, with_replacement=True, seed=1)
        path.write_text("\n".join(pairs["x"] + " " + pairs["y"].shuffle(2)), "utf-8")
        lists = known_lists(workspace)
        lists.load([path])
        return max(wait_until(lambda: lists.known), settle(workspace.window))


def measure(report, window, corpus):
    workspace = window.show_project(Project.create(None, unpacked(corpus), Settings()))
    wait_until(lambda: workspace.table.height or workspace.loader.problem)
    settle(window)
    settle(window)
    start = time.perf_counter()
    view = workspace.show_tab("sketch")
    stalls = [wait_until(lambda: view.collocates.sketch)]
    report.add(f"{corpus}: index for sketches, made once", f"{time.perf_counter() - start:.1f} s")
    settle(window)
    runs = np.array([[sketch_and_examples(view, word) for word in WORDS[corpus]] for _ in range(REPEATS)])
    for word, times in zip(WORDS[corpus], runs.transpose(1, 2, 0), strict=True):
        for what, seconds in zip(("sketch", "best examples"), times, strict=False):
            add_time(report, f"{corpus}: {what} of “{word}”, slowest of {REPEATS}", seconds.max(), TARGET)
    add_time(report, f"{corpus}: longest stall", max(*stalls, runs[..., 2].max()), LONGEST_STALL)
    add_time(report, f"{corpus}: longest stall, loading a known list", known_list_stall(workspace), LONGEST_STALL)
    window.close_project()


def main():
    report = Report("Word sketches")
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(COLLOC_HOME=str(Path(folder) / "home"), COLLOC_CACHE=str(Path(folder) / "cache"))
        window = start_window()
        window.resize(1366, 768)
        settle(window)
        for corpus in WORDS:
            measure(report, window, corpus)
        window.close()
    report.print()


if __name__ == "__main__":
    main()
