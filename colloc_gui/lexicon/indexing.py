"""Write the pair index, with the same counting as the candidate table."""

from copy import copy
from pathlib import Path

import numpy as np

from colloc_gui.common import store
from colloc_gui.common.arrays import blocks_of, bounds_of, position_type
from colloc_gui.common.progress import Progress
from colloc_gui.corpus.words import Words
from colloc_gui.extraction.candidates import POSITIONS_PER_BLOCK, Counted, PairRule, count_pairs
from colloc_gui.lexicon import index
from colloc_gui.lexicon.headwords import write_spellings
from colloc_gui.lexicon.traits import OccurrenceTraits, attraction
from colloc_gui.pipeline.result import Extraction

STAGE = "Indexing for word sketches"


def _within(words: Words, documents: np.ndarray) -> Words:
    """The same words, found only in these documents."""
    corpus = words.corpus
    inside = np.repeat(np.isin(np.arange(corpus.document_count), documents), np.diff(corpus.document_bounds))
    part = copy(words)
    part.index = words.index[inside[words.index]]
    part.counts = np.bincount(words.of_type[corpus.tokens[inside]], minlength=len(words))
    part.index_bounds = bounds_of(part.counts)
    return part


def _expected(draft: Path, ys: np.ndarray, f_y: np.ndarray, extraction: Extraction) -> np.ndarray:
    """Each pair's frequency by chance within its relation: any noun is the subject of be and the object of have."""
    f_xy, f_x = store.load_column(draft, "f_xy"), store.load_column(draft, "f_x")
    if extraction.settings.pairs != "dependency":
        return f_x * (f_y[ys] / max(f_y.sum(), 1))
    count = len(extraction.words.corpus.relation_names)
    relations = store.load_column(draft, "keys") % count
    _, slots = np.unique(ys.astype(np.int64) * count + relations, return_inverse=True)
    return f_x * np.bincount(slots, f_xy)[slots] / np.bincount(relations, f_xy)[relations]


def write_index(extraction: Extraction, documents: np.ndarray | None, draft: Path, progress: Progress) -> None:
    progress.report(STAGE)
    words = extraction.words if documents is None else _within(extraction.words, documents)
    rule = PairRule(str(extraction.settings.pairs), extraction.settings.window, 1, "all")
    keeps_single = (words.counts <= index.RARE_WORD) | (words.counts.sum() <= index.LARGE_CORPUS_TOKENS)
    positions = position_type(len(words.corpus))
    _ = words.corpus.tags  # Once, before the threads ask for it.

    def count_block(block: slice) -> Counted:
        return count_pairs(words, np.arange(block.start, block.stop), rule)

    f_y = np.zeros(len(words), np.int64)
    y_words, traits, written = [np.zeros(0, np.int32)], [np.zeros(0, np.uint8)], 0
    occurrence_traits = OccurrenceTraits(words.corpus, rule.mode == "dependency")
    for counted in progress.map(STAGE, count_block, blocks_of(words.counts, POSITIONS_PER_BLOCK)):
        np.add.at(f_y, counted.y_words, counted.y_counts)
        columns, found = counted.columns, counted.occurrences
        xs, ys, f_xy = columns["x_word"], columns["y_word"], columns["f_xy"]
        kept = (f_xy > 1) | keeps_single[xs] | keeps_single[ys]
        keys = index.pair_keys(xs, ys, columns["relation"], extraction)
        order = np.flatnonzero(kept)[np.argsort(keys[kept])]
        firsts = written + bounds_of(f_xy * kept)
        written = firsts[-1]
        items = np.repeat(kept, f_xy)
        offsets = found.ys - found.xs
        traits.append(occurrence_traits.of(found.xs, found.ys, found.bounds)[order])
        for name, values in {
            "keys": keys[order],
            "f_xy": f_xy[order].astype(positions),
            "f_x": columns["f_x"][order],
            "documents": columns["documents"][order].astype(np.uint32),
            "first": firsts[order],
            "positions": found.xs[items].astype(positions),
            "offsets": offsets[items].astype(np.int16),
        }.items():
            store.append_column(draft, name, values)
        y_words.append(ys[order].astype(np.int32))

    y_of_pair = np.concatenate(y_words)
    attracted = attraction(store.load_column(draft, "f_xy"), _expected(draft, y_of_pair, f_y, extraction))
    store.append_column(draft, "traits", np.concatenate(traits) | attracted)
    store.append_column(draft, "by_y", np.argsort(y_of_pair, kind="stable").astype(position_type(len(y_of_pair))))
    store.append_column(draft, "y_bounds", bounds_of(np.bincount(y_of_pair, minlength=len(words))))
    store.append_column(draft, "f_y", f_y)
    store.append_column(draft, "word_counts", words.counts)
    if documents is None:
        progress.check()
        write_spellings(words, draft)
