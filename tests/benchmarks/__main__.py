"""Run every benchmark, or those named, each in a process of its own: `python -m tests.benchmarks [peers window …]`."""

import subprocess
import sys
from pathlib import Path

NAMES = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(NAMES):
        sys.exit(f"No benchmark is called {', '.join(unknown)}. There are: {', '.join(NAMES)}")
    commands = {name: [sys.executable, "-m", f"tests.benchmarks.bench_{name}"] for name in sys.argv[1:] or NAMES}
    if unfinished := [name for name, command in commands.items() if subprocess.call(command)]:
        sys.exit(f"Did not finish: {', '.join(unfinished)}")
