"""Reading and indexing alone: large files of each kind, and a folder of 25,000 small ones."""

import re
import sys
import tempfile
from itertools import islice

from tests.benchmarks.harness import SCRATCH, Report, run_process, unpacked

FILES = 25_000
_READ = """
import pathlib, sys
from colloc_gui.common.progress import Progress
from colloc_gui.corpus.indexing import open_corpus
from colloc_gui.corpus.options import ReadOptions
corpus = open_corpus([pathlib.Path(path) for path in sys.argv[2:]], ReadOptions(), Progress())
pathlib.Path(sys.argv[1]).write_text(str(len(corpus)))
"""


def vertical(treebank):
    path = SCRATCH / "treebank.vrt"
    if not path.exists():
        text = re.sub(rb"(?m)^\d+\t(.*?)\t(.*?)\t.*?\t(.*?)\t.*", rb"\1\t\3\t\2", treebank.read_bytes())
        text = re.sub(rb"(?m)^# .*\n", b"", text.replace(b"\n\n", b"\n</s>\n<s>\n"))
        path.write_bytes(b"<s>\n" + text.removesuffix(b"<s>\n"))
    return path


def small_files(texts):
    folder = SCRATCH / "small-files"
    if not folder.exists():
        draft = SCRATCH / "small-files.part"
        draft.mkdir(exist_ok=True)
        lines = (line for line in texts[0].read_bytes().splitlines(keepends=True) if len(line) > 200)
        for number in range(FILES):
            (draft / f"{number}.txt").write_bytes(b"".join(islice(lines, 4)))
        draft.rename(folder)
    return folder


def main():
    texts, treebank = unpacked("enwiki"), unpacked("enwiki-spacy")[0]
    report = Report("Reading and indexing, whole process, empty cache")
    jobs = {
        "plain text": texts,
        "CoNLL-U": [treebank],
        "vertical": [vertical(treebank)],
        f"{FILES:,} text files": [small_files(texts)],
    }
    for what, paths in jobs.items():
        with tempfile.TemporaryDirectory(dir=SCRATCH) as cache:
            size = SCRATCH / cache / "tokens"
            run = run_process(sys.executable, "-c", _READ, size, *paths, COLLOC_CACHE=cache)
            millions = int(size.read_text()) / 1e6
        report.add(f"{what}, {millions:.1f}M tokens", f"{run.seconds:.1f} s, {run.private_gb:.1f} GB")
    report.print()


if __name__ == "__main__":
    main()
