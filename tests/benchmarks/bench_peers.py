"""`colloc extract` against the peers: whole process, unpacked files, no cached index, compiled kernels warm.

COLLOC_PEERS names the Python of an environment with the peers' packages; without it one is made in the scratch folder.
"""

import functools
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from tests.benchmarks.harness import COLLOC, SCRATCH, SHARED, Report, run_process, unpacked

PEER_PACKAGES = ("gensim", "conllu", "association-measures", "duckdb")
PEERS_JOB = "--base lower --pairs adjacent --patterns all --measures log_likelihood"


def peers_python():
    if given := os.environ.get("COLLOC_PEERS"):
        return given
    python = SCRATCH / "peers" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    if not python.parent.exists():
        venv.create(SCRATCH / "peers", with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", *PEER_PACKAGES], check=True)
    return python


def colloc(files, options="", **environment):
    with tempfile.TemporaryDirectory(dir=SCRATCH) as folder:
        output = Path(folder) / "out.tsv"
        return run_process(
            *COLLOC, "extract", *files, "-o", output, *options.split(), COLLOC_CACHE=folder, **environment
        )


@functools.cache
def peer(name, *files):
    return run_process(peers_python(), SHARED / "peers" / "run_peer.py", name, SCRATCH / "peer.tsv", *files)


def main():
    text, parsed = unpacked("enwiki"), unpacked("enwiki-spacy")
    sample = Path(__file__).parents[2] / "resources" / "sample"
    report = Report("Against the peers")
    with tempfile.TemporaryDirectory(dir=SCRATCH) as kernels:
        cold = colloc(parsed[:1], NUMBA_CACHE_DIR=kernels)
    report.add("enwiki-spacy/part-1, every measure, first run after installing", f"{cold.seconds:.1f} s")
    colloc([sample / "text"])
    report.add("the sample (23k tokens), every measure", f"{colloc([sample / 'sample.conllu.xz']).seconds:.1f} s")
    jobs = [
        ("enwiki-spacy/part-1, every measure", parsed[:1], "", {"conllu-parsed": 5}, None),
        ("enwiki-spacy, table measures", parsed, "--patterns all --measures table", {"duckdb-parsed": 2}, None),
        ("enwiki, the peers' job", text, PEERS_JOB, {"duckdb-text": 2, "gensim-text": 10}, None),
        ("enwiki, adjacent, every measure", text, "--pairs adjacent", {"gensim-text": 4}, 3),
    ]
    for what, files, options, factors, memory in jobs:
        ours = colloc(files, options)
        for name, factor in factors.items():
            theirs = peer(name, *files)
            ratio = theirs.seconds / ours.seconds
            measured = f"{ours.seconds:.1f} s against {theirs.seconds:.1f} s: {ratio:.1f}×"
            report.add(what, measured, f"{factor}× {name}", ratio >= factor)
        if memory:
            report.add(what, f"{ours.resident_gb:.1f} GB", f"under {memory} GB", ours.resident_gb < memory)
    report.print()


if __name__ == "__main__":
    main()
