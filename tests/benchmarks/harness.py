"""What the benchmarks share: the real data, whole-process timing and the report table."""

import itertools
import lzma
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import psutil
from rich.console import Console
from rich.table import Table
from rich.text import Text

SHARED = Path(os.environ.get("COLLOC_DATA", Path(__file__).parents[3] / "shared"))
SCRATCH = Path(os.environ.get("COLLOC_SCRATCH", Path(tempfile.gettempdir()) / "colloc-benchmarks"))
COLLOC = (sys.executable, "-m", "colloc_gui")


def unpacked(corpus):
    """The files of one of the real corpora, unpacked once into the scratch folder."""
    packed = sorted((SHARED / "data" / "corpora" / corpus).glob("*.xz"))
    if not packed:
        sys.exit("Skipped: needs the real data. Set COLLOC_DATA to its folder.")
    files = [SCRATCH / corpus / path.stem for path in packed]
    for source, file in zip(packed, files, strict=True):
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            with lzma.open(source) as reader, file.with_suffix(".part").open("wb") as writer:
                shutil.copyfileobj(reader, writer)
            file.with_suffix(".part").rename(file)
    return files


@dataclass
class Run:
    seconds: float
    resident_gb: float  # at the peak, with the cache files that were mapped
    private_gb: float  # at the peak, without them: what the system cannot take back


def run_process(*command, **environment):
    """Time a whole process, and sample its memory with its children's."""
    start = time.perf_counter()
    process = psutil.Popen([str(part) for part in command], env=os.environ | environment, stdout=subprocess.DEVNULL)
    resident = private = 0
    for sample in itertools.count():
        try:
            if sample % 10 == 0:  # Finding the children takes long enough to slow a process that uses every core.
                members = (process, *process.children(recursive=True))
            usage = [member.memory_info() for member in members if member.is_running()]
            resident = max(resident, sum(entry.rss for entry in usage))
            private = max(private, sum(entry.rss - getattr(entry, "shared", 0) for entry in usage))
            status = process.wait(0.1)
            break
        except (psutil.TimeoutExpired, subprocess.TimeoutExpired, psutil.NoSuchProcess):
            continue
    if status:
        raise subprocess.CalledProcessError(status, command)
    return Run(time.perf_counter() - start, resident / 1e9, private / 1e9)


class Report:
    def __init__(self, title):
        self.table = Table("what", "measured", "target", "", title=title)

    def add(self, what, measured, target="", met=None):
        verdict = "" if met is None else "met" if met else "MISSED"
        self.table.add_row(*(Text(str(cell)) for cell in (what, measured, target, verdict)))

    def print(self):
        Console(width=160).print(self.table)
