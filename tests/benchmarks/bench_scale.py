"""Every measure on made-up corpora of 10 million to a billion tokens, each one file holding one document.

Needs about 35 GB of scratch space.
"""

import os
import re
import tempfile
from pathlib import Path

import numpy as np

from colloc_gui.corpus.corpus import Corpus
from colloc_gui.corpus.readers.scan import intern, split_at_white_space
from tests.benchmarks.bench_window import TABLE_READY, watched_app
from tests.benchmarks.harness import COLLOC, SCRATCH, Report, run_process, unpacked

LINES_SHOWN = f"{TABLE_READY} and workspace.page.candidates().concordance.lines"
BYTES_PER_MILLION_TOKENS = 5_530_000
# Respelling this share of the rare words in each copy makes the vocabulary grow as about the 0.6th power of the size.
RESPELT_SHARE = 0.3


def texts_with_rare_words():
    for file in unpacked("enwiki"):
        data = np.frombuffer(re.sub(rb"(?m)^</?doc\b.*\n", b"", file.read_bytes()), np.uint8)
        starts, ends, _ = split_at_white_space(data)
        ids, words = intern(data, starts, ends)
        rare = (np.bincount(ids) <= 2) & words.str.contains("^[A-Za-z][a-z]{3}").to_numpy()
        starts = starts[rare[ids]]
        yield data, starts[(data[starts[:, None] + [0, 1, 2, 3]] < 128).all(axis=1)]


def made_up_corpus(millions):
    path = SCRATCH / f"made-up-{millions}M.txt"
    if path.exists():
        return path
    rng, texts = np.random.default_rng(0), list(texts_with_rare_words())
    remaining, copy = millions * BYTES_PER_MILLION_TOKENS, 0
    with path.with_suffix(".part").open("wb") as file:
        while remaining > 0:
            data, rare = texts[copy % len(texts)]
            data = data.copy()
            if copy >= len(texts):
                chosen = rare[rng.random(len(rare)) < RESPELT_SHARE]
                data[chosen[:, None] + [1, 2]] = rng.integers(ord("a"), ord("z") + 1, (len(chosen), 2))
            text = data.tobytes()
            remaining -= file.write(text[: text.find(b"\n", min(remaining, len(text) - 1)) + 1])
            copy += 1
    return path.with_suffix(".part").rename(path)


def main():
    report = Report("Scale: default settings, frequency floor 50, every measure")
    for millions in (10, 100, 1000):
        path = made_up_corpus(millions)
        with tempfile.TemporaryDirectory(dir=SCRATCH) as cache:
            project = Path(cache) / "made-up.colloc"
            run = run_process(*COLLOC, "extract", path, "--min-freq", 50, "-o", project, COLLOC_CACHE=cache)
            corpus = Corpus(next(Path(cache).glob("corpora/*")))
            what = f"{len(corpus) / 1e6:,.0f}M tokens, {corpus.types.height / 1e6:.1f}M forms"
            report.add(what, f"{run.seconds:.0f} s, {run.seconds / len(corpus) * 1e6:.2f} s a million", "about linear")
            report.add(what, f"{run.private_gb:.1f} GB of its own", "under 8 GB", run.private_gb < 8)
            report.add(what, f"{run.resident_gb:.1f} GB with mapped cache files", "under 8 GB", run.resident_gb < 8)
            window = {"COLLOC_HOME": cache, "QT_QPA_PLATFORM": os.environ.get("QT_QPA_PLATFORM", "offscreen")}
            seconds, _ = watched_app(LINES_SHOWN, project, COLLOC_CACHE=cache, **window)
            report.add(what, f"{seconds:.1f} s to its table and corpus lines in the window")
    report.print()


if __name__ == "__main__":
    main()
