"""Every measure on made-up corpora of 10 million to a billion tokens, each one file holding one document.

Needs about 35 GB of scratch space. `--past-32-bits` adds a corpus of over 2³¹ tokens made of shards (40 GB).
"""

import re
import sys
import tempfile
from pathlib import Path

import numpy as np
import polars as pl

from colloc_gui.common.progress import Progress
from colloc_gui.corpus.concordance import concordance
from colloc_gui.corpus.corpus import Corpus
from colloc_gui.corpus.indexing import join_shards
from colloc_gui.corpus.options import ReadOptions
from colloc_gui.corpus.readers.scan import intern, split_at_white_space
from colloc_gui.corpus.shard import DOCUMENT_SCHEMA, SENTENCE_START, TYPE_SCHEMA, Shard
from colloc_gui.corpus.words import open_words
from colloc_gui.extraction.candidates import PairRule, extract_candidates
from tests.benchmarks.harness import COLLOC, SCRATCH, Report, run_process, unpacked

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


def past_32_bits(report):
    """129 shards of 2²⁴ tokens, then one with a pair of its own."""
    size, copies, vocabulary = 1 << 24, 129, 1024
    types = pl.DataFrame(
        [(f"w{n}", f"w{n}", "NOUN", "", None) for n in range(vocabulary + 2)], TYPE_SCHEMA, orient="row"
    )
    documents = pl.DataFrame([(0, "made up", "", "{}")], DOCUMENT_SCHEMA, orient="row")
    with tempfile.TemporaryDirectory(dir=SCRATCH) as scratch:
        folder = Path(scratch)
        for name, tokens in (
            ("bulk", np.arange(size) % vocabulary),
            ("last", np.tile([vocabulary, vocabulary + 1], 7)),
        ):
            marks = np.zeros(len(tokens), np.uint8)
            marks[::1024] = SENTENCE_START
            Shard(types, tokens.astype(np.int32), marks, documents).save(folder / name)
        join_shards([folder / "bulk"] * copies + [folder / "last"], folder, [], ReadOptions(), Progress())
        corpus = Corpus(folder)
        words = open_words(corpus, "lemma+pos", (), Progress())
        (folder / "run").mkdir()
        table = extract_candidates(words, PairRule("adjacent", 1, 7, "all"), folder / "run", Progress())
        last = table.row(by_predicate=pl.col("x") == f"w{vocabulary}", named=True)
        positions = words.positions(vocabulary)
        right = (
            last["n"] == copies * (size - size // 1024) + 13
            and (last["f_xy"], last["expression"]) == (7, f"w{vocabulary} w{vocabulary + 1}")
            and positions[0] == copies * size
            and concordance(corpus, positions[:1], positions[:1] + 1)[0].second == f"w{vocabulary + 1}"
        )
        report.add(f"{len(corpus):,} tokens", f"n = {last['n']:,}", "exact counts and positions past 2³¹", right)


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
    if "--past-32-bits" in sys.argv:
        past_32_bits(report)
    report.print()


if __name__ == "__main__":
    main()
