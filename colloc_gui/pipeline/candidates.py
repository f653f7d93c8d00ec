"""The first stage: a corpus's candidates and counts, under settings with their defaults resolved."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
from xopen import xopen

from colloc_gui.common import store
from colloc_gui.common.capacity import free_disk, require
from colloc_gui.common.errors import CollocError
from colloc_gui.common.folders import cache_folder
from colloc_gui.common.progress import Progress
from colloc_gui.corpus.base_forms import default_base
from colloc_gui.corpus.corpus import Corpus
from colloc_gui.corpus.files import batch_folder, batches
from colloc_gui.corpus.indexing import open_corpus
from colloc_gui.corpus.words import open_words
from colloc_gui.extraction.candidates import PairRule, extract_candidates
from colloc_gui.extraction.patterns import tag_patterns
from colloc_gui.measures.table import score_table
from colloc_gui.pipeline.result import COUNTS
from colloc_gui.pipeline.settings import DEFAULT_MIN_FREQ, Settings

LINKS = ("x_word", "y_word", "first_occurrence")
LOWEST_AUTOMATIC_FLOOR = 2
CANDIDATES_TO_OFFER = 300
# Above this size a corpus is not small, whatever the patterns leave of it.
SMALL_CORPUS_TOKENS = 3_000_000
CACHE_BYTES_PER_TOKEN = 25


def _estimated_tokens(files: Sequence[Path]) -> float:
    """From how densely the start of the largest file holds tokens: one a line if it has columns."""
    largest = max(files, key=lambda file: file.stat().st_size)
    try:
        with largest.open("rb") as packed, xopen(packed, "rb", threads=0) as file:
            start = file.read(1 << 22)
            lines = start.count(b"\n")
            density = (lines if start.count(b"\t") > lines else len(start.split())) / max(packed.tell(), 1)
    except Exception:  # The reader will say what is wrong with the file.
        return 0
    return density * sum(file.stat().st_size for file in files)


def _check_disk(paths: Sequence[Path], settings: Settings) -> None:
    unread = [file for batch in batches(paths) if not batch_folder(batch, settings.reading).is_dir() for file in batch]
    free = free_disk(cache_folder())
    # Text packs no tighter than a token to a byte, so most corpora need no closer look.
    if sum(file.stat().st_size for file in unread) * CACHE_BYTES_PER_TOKEN > free:
        advice = f"make room in {cache_folder()}, clear the cache, or set COLLOC_CACHE to a folder on a larger disk"
        require("disk space", _estimated_tokens(unread) * CACHE_BYTES_PER_TOKEN, free, advice)


def _check_fit(corpus: Corpus, settings: Settings) -> None:
    if len(corpus) and settings.pairs == "dependency" and not corpus.parsed:
        raise CollocError("dependency pairs need a parsed corpus: choose phrase, adjacent or window pairs")
    if len(corpus) and tag_patterns(settings.patterns) and not corpus.tagged:
        raise CollocError("tag patterns need a tagged corpus: choose the patterns 'content' or 'all'")


def _automatic_floor(frequencies: pl.Series) -> int:
    floors = range(DEFAULT_MIN_FREQ, LOWEST_AUTOMATIC_FLOOR, -1)
    return next((floor for floor in floors if (frequencies >= floor).sum() >= CANDIDATES_TO_OFFER), floors.stop)


def _why_empty(corpus: Corpus, settings: Settings) -> str:
    if len(corpus) < 2:
        return "The corpus has only one word." if len(corpus) else "The corpus has no words."
    kind = {"all": "pair", "content": "pair of content words"}.get(settings.patterns, "pair with these tags")
    often = "" if settings.min_freq == 1 else f" {settings.min_freq} times or more"
    return (
        f"No {kind} occurs{often} in these {len(corpus):,} tokens. "
        "Add more text, lower the minimum frequency or allow all patterns."
    )


def _strongest_first(table: pl.DataFrame) -> pl.DataFrame:
    f_xy, f_x, f_y, n = (table[name].to_numpy() for name in COUNTS)
    strength = score_table(f_xy, f_x, f_y, n, ["signed_log_likelihood"])["signed_log_likelihood"]
    return table[np.argsort(-strength, kind="stable")]


def write_candidates(paths: Sequence[Path], settings: Settings, progress: Progress, draft: Path) -> None:
    _check_disk(paths, settings)
    corpus = open_corpus(paths, settings.reading, progress)
    _check_fit(corpus, settings)
    pairs = settings.pairs or ("dependency" if corpus.parsed else "phrase")
    base = settings.base or default_base(corpus)
    floor = settings.min_freq or (LOWEST_AUTOMATIC_FLOOR if len(corpus) < SMALL_CORPUS_TOKENS else DEFAULT_MIN_FREQ)
    words = open_words(corpus, base, settings.features, progress)
    table = extract_candidates(words, PairRule(pairs, settings.window, floor, settings.patterns), draft, progress)
    if settings.min_freq is None:
        floor = max(floor, _automatic_floor(table["f_xy"]))
        table = table.filter(pl.col("f_xy") >= floor)
    table = _strongest_first(table if "+feats" in base else table.drop("x_feats", "y_feats"))
    resolved = replace(settings, pairs=pairs, base=base, min_freq=floor)
    store.save_frame(draft, "links", table.select(LINKS))
    store.save_frame(draft, "candidates", table.drop(LINKS))
    store.save_facts(
        draft,
        corpus=corpus.folder.relative_to(cache_folder()).as_posix(),
        settings=resolved.to_options(),
        empty_reason="" if table.height else _why_empty(corpus, resolved),
    )
