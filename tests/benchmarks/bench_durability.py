"""Kill the window at random moments while it labels. An argument sets the number of kills."""

import os
import random
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.harness import Report
from tests.ui.team.killing import kill_while_labelling, new_project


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
    report.print()


if __name__ == "__main__":
    main()
