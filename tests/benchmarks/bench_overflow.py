"""Counts and positions past 2³¹, in a corpus of made-up shards. Needs about 35 GB of scratch space."""

import tempfile
from pathlib import Path

import numpy as np
import polars as pl

from colloc_gui.common.progress import Progress
from colloc_gui.corpus.concordance import concordance
from colloc_gui.corpus.corpus import Corpus
from colloc_gui.corpus.indexing import join_shards
from colloc_gui.corpus.options import ReadOptions
from colloc_gui.corpus.shard import DOCUMENT_SCHEMA, SENTENCE_START, TYPE_SCHEMA, Shard
from colloc_gui.corpus.words import open_words
from colloc_gui.extraction.candidates import PairRule, extract_candidates
from tests.benchmarks.harness import SCRATCH, Report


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
    report = Report("Past 32 bits")
    SCRATCH.mkdir(exist_ok=True)
    past_32_bits(report)
    report.print()


if __name__ == "__main__":
    main()
