"""Labels on a table of a million candidates: opening, matching, labelling and exporting."""

import os
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from colloc_gui.project.export import Snapshot, export_annotated
from colloc_gui.project.importing import plan_import
from colloc_gui.project.labels import Labels
from colloc_gui.project.project import Project
from tests.benchmarks.harness import Report

ROWS, LABELS, SCORES = 1_000_000, 10_000, 90


def made_up_table(chance):
    """Pairs of words with Zipf's distribution."""
    x, y = (pl.Series(chance.zipf(1.2, 3 * ROWS) % 200_000).cast(pl.String) for _ in "xy")
    pairs = pl.DataFrame({"x": "word" + x, "y": "lemma" + y}).unique(maintain_order=True).head(ROWS)
    return pairs.with_columns(
        expression=pl.col("x") + " " + pl.col("y"), x_pos=pl.lit("ADJ"), y_pos=pl.lit("NOUN"), relation=pl.lit("amod")
    )


def timed(work):
    start = time.perf_counter()
    result = work()
    return result, time.perf_counter() - start


def main():
    chance = np.random.default_rng(0)
    table = made_up_table(chance)
    report = Report(f"{LABELS:,} labels on {table.height:,} made-up candidates")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COLLOC_HOME"] = folder
        path = Path(folder) / "work.colloc"
        Labels(Project.create(path), table).label(chance.choice(table.height, LABELS, replace=False), 3)
        project, seconds = timed(lambda: Project.open(path))
        report.add(f"open the project ({path.stat().st_size / 1e6:.1f} MB)", f"{seconds:.2f} s")
        labels, seconds = timed(lambda: Labels(project, table))
        report.add("match the labels to their rows", f"{seconds:.2f} s", "1 s", seconds < 1)
        other = table.with_columns(pl.col("x").str.to_uppercase(), relation=pl.lit(""))
        carried, seconds = timed(lambda: Labels(project, other))
        report.add(f"carry {len(carried.by_row):,} over to other settings", f"{seconds:.2f} s", "1 s", seconds < 1)
        times = [timed(lambda row=row: labels.label([row], 1))[1] for row in range(300)]
        report.add("one label on disk, 95th percentile", f"{np.percentile(times, 95) * 1000:.1f} ms")
        report.add("1,000 rows labelled at once", f"{timed(lambda: labels.label(range(1000), 2))[1]:.2f} s")
        report.add("that step undone", f"{timed(labels.undo)[1]:.2f} s")
        report.add("a backup", f"{timed(project.back_up)[1]:.2f} s")
        values = pl.Series(chance.random(table.height))
        scored = table.with_columns(values.alias(f"score_{number}") for number in range(SCORES))
        rows = chance.permutation(table.height)
        _, seconds = timed(lambda: export_annotated(scored, Snapshot.of(labels), Path(folder) / "all.tsv", rows))
        report.add(f"export every row with {SCORES} scores, re-sorted, as TSV", f"{seconds:.1f} s")
        for name in ("labelled.tsv", "labelled.xlsx"):
            file, empty = Path(folder) / name, Labels(Project.create(), table)
            _, seconds = timed(partial(export_annotated, table, Snapshot.of(labels), file, sorted(labels.by_row)))
            report.add(f"export {len(labels.by_row):,} rows to {name}", f"{seconds:.2f} s")
            plan, seconds = timed(partial(plan_import, empty, file, "nobody"))
            plan.apply()
            same = np.array_equal(empty.gold, labels.gold)
            report.add("preview their import", f"{seconds:.2f} s", "the same labels", same)
    report.print()


if __name__ == "__main__":
    main()
