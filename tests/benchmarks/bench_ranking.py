"""How good the rankers are, on Krenn's labels and on enwiki against WordNet, and how quick in the real window."""

import os
import tempfile
import time
from functools import partial

import numpy as np
from PySide6.QtTest import QTest
from sklearn.metrics import average_precision_score

from colloc_gui.api.evaluation import read_labelled
from colloc_gui.common.progress import Progress
from colloc_gui.pipeline.result import open_extraction
from colloc_gui.pipeline.run import run_extraction
from colloc_gui.pipeline.settings import Settings
from colloc_gui.project.gold import gold_labels
from colloc_gui.project.project import Project
from colloc_gui.ranking.attributes import Attributes
from colloc_gui.ranking.columns import RANKERS, refit_interval, values_of
from colloc_gui.ranking.curves import curve
from colloc_gui.ranking.leaderboard import rank_all
from colloc_gui.ranking.queues import simulate
from colloc_gui.ranking.rankers import cross_validate
from colloc_gui.ui.app import create_application
from colloc_gui.ui.compare.learner import learner_of
from tests.benchmarks.bench_window import add_time, painted, pause, settle, start_window, wait_until
from tests.benchmarks.harness import SHARED, Report, unpacked

GOLD = SHARED / "data" / "gold"
LABELS, POSITIVES, KEY_PRESSES, SHUFFLES = 10_000, 2000, 100, 10


def judged(attributes, labels, kinds):
    """The leaderboard, the rankings, and the name of the best single measure."""
    rankings = {kind: cross_validate(kind, attributes, labels, Progress()) for kind in kinds}
    rows, scores = np.flatnonzero(labels >= 0), {kind: ranking.scores for kind, ranking in rankings.items()}
    board = rank_all(attributes.table, rows, labels[rows] == 1, scores, Progress())
    return board, rankings, board.best_first(board.measures)[0]


def at_least(report, what, measured, target):
    report.add(what, f"{measured:.3f}", f"≥ {target}", measured >= target)


def measure_krenn(report):
    table, labels = read_labelled(GOLD / "krenn-pp-verb.tsv", None, 2, False, print)
    attributes = Attributes(table)
    board, rankings, best = judged(attributes, labels, RANKERS)
    ap = {name: ranked.ap for name, ranked in board.curves.items()}
    tops = ", ".join(f"{board.curves['signed_log_likelihood'].precision_at(n):.1%}" for n in (100, 200, 500))
    report.add("Krenn: Evert's precisions", tops, evert := "42.0%, 37.5%, 30.4%", tops == evert)

    gaps, random = [], np.random.default_rng(0)
    for name in board.measures:
        scores = np.where(random.random(len(labels)) < 0.1, np.nan, values_of(table, name))
        levels = np.where(np.isnan(scores), -1, np.unique(scores, return_inverse=True)[1])
        gaps.append(abs(curve(scores, labels == 1).ap - average_precision_score(labels, levels)))
    report.add("Krenn: largest gap to scikit-learn, a tenth missing", f"{max(gaps):.0e}", "none", max(gaps) < 1e-12)

    for name in (best, "vote", "linear", "logistic_selected"):
        report.add(f"Krenn: ap of {name}", f"{ap[name]:.3f}")
    at_least(report, "Krenn: ap of logistic", ap["logistic"], 0.55)
    at_least(report, "Krenn: ap of learned", ap["learned"], 0.80)
    at_least(report, "Krenn: learned over the best measure", ap["learned"] / ap[best], 2)
    at_least(report, "Krenn: logistic_selected over logistic", ap["logistic_selected"] / ap["logistic"], 0.97)
    kept = rankings["logistic_selected"].model.path.size
    report.add("Krenn: attributes that selection keeps", kept, "≤ 17", kept <= 17)

    for queue, limit in (("likely", 1000), ("log_likelihood", None), ("log_dice", None)):
        found = np.cumsum(labels[simulate(table, labels, queue, Progress(), limit)])
        needed = int(np.searchsorted(found, 0.8 * labels.sum())) + 1
        target = ("≤ 800", needed <= 800) if queue == "likely" else ()
        report.add(f"Krenn: judgements to find 80%, {queue}", f"{needed:,}", *target)

    # Out-of-fold figures scatter more widely than random rankings do, both ways, so it is their mean that shows a leak.
    boards = [judged(attributes, random.permutation(labels), RANKERS)[0] for _ in range(SHUFFLES)]
    by_chance = [curve(random.random(len(labels)), labels == 1).ap for _ in range(1000)]
    report.add("Krenn: ap of random rankings", spread(by_chance))
    for kind in RANKERS:
        shuffled = [each.curves[kind].ap for each in boards]
        limit = np.mean(by_chance) + 3 * np.std(shuffled, ddof=1) / np.sqrt(SHUFFLES)
        what = f"Krenn: ap of {kind} on {SHUFFLES} shuffles of the labels"
        report.add(what, spread(shuffled), f"mean ≤ {limit:.3f}", np.mean(shuffled) <= limit)


def spread(values):
    return f"mean {np.mean(values):.3f}, {min(values):.3f} to {max(values):.3f}"


def in_wordnet(table):
    return gold_labels(table, GOLD / "wordnet-two-word.tsv", unlisted_negative=True).binary


def measure_wordnet(report):
    table = open_extraction(run_extraction(unpacked("enwiki"), Settings("adjacent", min_freq=20), Progress())).table
    board, _, best = judged(Attributes(table), in_wordnet(table), RANKERS)
    report.add("WordNet: candidates, and those it lists", f"{len(board.rows):,}, {board.positive.sum():,}")
    for name in (best, *RANKERS):
        report.add(f"WordNet: ap of {name}", f"{board.curves[name].ap:.3f}")
    at_least(report, "WordNet: learned over the best measure", board.curves["learned"].ap / board.curves[best].ap, 1.4)


def seconds_until(act, condition):
    start = time.perf_counter()
    act()
    wait_until(condition)
    create_application().processEvents()
    return time.perf_counter() - start


def verdicts(table):
    """Positive and negative rows, 10,000 in all, by WordNet."""
    truth, random = in_wordnet(table), np.random.default_rng(0)
    positives = random.permutation(np.flatnonzero(truth == 1))[:POSITIVES]
    negatives = random.permutation(np.flatnonzero(truth == 0))[: LABELS - len(positives)]
    assert len(positives) + len(negatives) == LABELS
    return positives, negatives


def measure_selection(report):
    """On parsed text, since only that has all 87 attributes."""
    table = open_extraction(run_extraction(unpacked("enwiki-spacy")[:1], Settings(min_freq=2), Progress())).table
    attributes, labels = Attributes(table), np.full(table.height, -1, np.int8)
    positives, negatives = verdicts(table)
    labels[positives], labels[negatives] = 1, 0
    start = time.perf_counter()
    path = cross_validate("logistic_selected", attributes, labels, Progress()).model.path
    add_time(report, f"selection over {len(path.order)} attributes", time.perf_counter() - start, 30)


def open_labelled(window, files, settings):
    """A project with 10,000 labels, and the rows that have none."""
    run_extraction(files, settings, Progress())
    workspace = window.show_project(Project.create(None, files, settings))
    settle(window)
    for rows, category in zip(verdicts(workspace.table), (3, 0), strict=True):
        workspace.label(rows, category)
    settle(window)
    return workspace, iter(np.flatnonzero(workspace.statuses < 0).tolist())


def measure_compare(add, workspace, unlabelled):
    window, view = workspace.window, workspace.show_tab("compare")
    comparison, rankers = view.comparison, view.rankers
    add("longest stall while rankers and intervals fill in", max(settle(window), settle(window)), 0.05)
    drawn, whole = [], []
    for _ in range(10):
        count = len(comparison.board.rows) + 1
        label = partial(workspace.label, [next(unlabelled)], 0)
        drawn.append(seconds_until(label, lambda count=count: len(comparison.drawn.rows) == count))
        whole.append(drawn[-1] + seconds_until(bool, lambda count=count: len(comparison.board.rows) == count))
        pause(0.3)  # The next label comes while the rankers are at work.
    add("label to drawn curves, median", np.median(drawn), 0.1)
    add("label to every measure's ap and map, slowest", max(whole), 1)
    rankers.stop()
    settle(window)
    add("drawing every curve", painted(view.leaderboard.all.click), 0.1)
    for title in ("Top n", "Scatter", "Correlations", "Selection"):
        add(f"longest stall on opening {title}", max(painted(partial(view.show_plot, title)), settle(window)), 0.1)


def measure_learning(add, workspace, unlabelled):
    window, view, learner = workspace.window, workspace.show_tab("annotate"), learner_of(workspace)
    view.choose_queue("likely")
    settle(window)
    refits = []
    for _ in range(3):
        rows, earlier = [next(unlabelled) for _ in range(refit_interval(LABELS))], learner.lesson
        label = partial(workspace.label, rows, 0)
        refits.append(seconds_until(label, lambda earlier=earlier: learner.lesson is not earlier))
        settle(window)
    add("label to refitted queue, median", np.median(refits), 2)
    presses = []
    for key in np.random.default_rng(0).choice(list("03"), KEY_PRESSES):
        presses.append(painted(partial(QTest.keyClick, window, str(key))))
        pause(0.1)
    add("key press in the Most likely queue while it refits, 95th percentile", np.percentile(presses, 95), 0.03)


def measure_window(report, window, files, settings):
    workspace, unlabelled = open_labelled(window, files, settings)

    def add(what, seconds, target):
        add_time(report, f"{workspace.table.height:,} candidates: {what}", seconds, target)

    measure_compare(add, workspace, unlabelled)
    measure_learning(add, workspace, unlabelled)
    window.close_project()


def main():
    start, text = time.perf_counter(), unpacked("enwiki")
    report = Report("Rankers, and the window with 10,000 labels")
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(COLLOC_HOME=f"{folder}/home", COLLOC_CACHE=f"{folder}/cache")
        measure_krenn(report)
        measure_wordnet(report)
        measure_selection(report)
        window = start_window()
        window.resize(1366, 768)
        measure_window(report, window, text, Settings(patterns="all"))
        window.close()
    report.add("this benchmark", f"{time.perf_counter() - start:.0f} s")
    report.print()


if __name__ == "__main__":
    main()
