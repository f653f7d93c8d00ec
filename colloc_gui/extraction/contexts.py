"""Context vectors: how often each context word stands in the windows of a word or of a pair."""

from dataclasses import dataclass

import numpy as np

from colloc_gui.common.arrays import blocks_of, bounds_of
from colloc_gui.common.capacity import free_memory, require
from colloc_gui.common.kernel import AHEAD, kernel, prefetch
from colloc_gui.common.progress import Progress
from colloc_gui.corpus.corpus import SIGNPOST_BITS
from colloc_gui.corpus.words import Words
from colloc_gui.extraction.occurrences import document_at

POSITIONS_PER_BLOCK = 1 << 18
# An entry takes 6 bytes, and real text fills a fifth or more of those that it could.
_BYTES_PER_POSSIBLE_ENTRY = 1.2


class ContextSpace:
    """Every word has a slot. The first `size` slots are the context words, in the order given."""

    def __init__(self, words: Words, context_words: np.ndarray, span: int) -> None:
        self.words = words
        self.context_words = context_words
        self.size = len(context_words)
        self.span = span
        is_other = np.ones(len(words), bool)
        is_other[context_words] = False
        self.slot_of_word = (self.size - 1 + np.cumsum(is_other)).astype(np.uint32)
        self.slot_of_word[context_words] = np.arange(self.size)
        self.slot_of_type = self.slot_of_word[words.of_type]


@dataclass(frozen=True)
class Vectors:
    """Sparse rows as in a CSR matrix: row i has counts[k] at dimensions[k], for k from bounds[i] to bounds[i + 1]."""

    bounds: np.ndarray
    dimensions: np.ndarray  # uint16
    counts: np.ndarray  # uint32
    probed: np.ndarray  # see context_vectors


@kernel
def _count_windows(
    tokens: np.ndarray,
    documents: np.ndarray,
    signposts: np.ndarray,
    slot_of_type: np.ndarray,
    span: int,
    firsts: np.ndarray,
    lasts: np.ndarray,
    start: int,
    end: int,
    totals: np.ndarray,
    size: int,
    seen: np.ndarray,
) -> int:
    """Add the windows of spans `start` to `end` to `totals`.

    Lists in `seen` the context words that were at 0, and returns their number.
    """
    found = np.uint64(0)
    for index in range(start, end):
        coming = firsts[min(index + AHEAD // 2, len(firsts) - 1)]
        for offset in (-span, 0, span):
            prefetch(tokens, coming + offset)
        prefetch(signposts, coming >> SIGNPOST_BITS)
        first, last = firsts[index], lasts[index]
        document = document_at(documents, signposts, first)
        left, right = max(first - span, documents[document]), min(last + span + 1, documents[document + 1])
        for low, high in ((left, first), (last + 1, right)):
            for position in range(np.uint64(low), np.uint64(high)):
                slot = slot_of_type[np.uint32(tokens[position])]
                total = totals[slot]
                seen[found] = slot
                found += np.uint64((total == 0) & (slot < size))
                totals[slot] = total + 1
    return int(found)


@kernel
def _vectors(
    tokens: np.ndarray,
    documents: np.ndarray,
    signposts: np.ndarray,
    slot_of_type: np.ndarray,
    span: int,
    size: int,
    firsts: np.ndarray,
    lasts: np.ndarray,
    bounds: np.ndarray,
    probes: np.ndarray,
    probe_bounds: np.ndarray,
    totals: np.ndarray,
    capacity: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    row_bounds = np.zeros(len(bounds), np.int64)
    dimensions, counts = np.empty(capacity, np.uint16), np.empty(capacity, np.uint32)
    probed = np.empty(len(probes), np.int64)
    seen = np.empty(size + 1, np.uint32)
    for row in range(len(bounds) - 1):
        for probe in range(probe_bounds[row], probe_bounds[row + 1]):
            totals[probes[probe]] = 0  # Slots past the context words are cleared only when asked about.
        start, end = bounds[row], bounds[row + 1]
        found = _count_windows(
            tokens, documents, signposts, slot_of_type, span, firsts, lasts, start, end, totals, size, seen
        )
        for probe in range(probe_bounds[row], probe_bounds[row + 1]):
            probed[probe] = totals[probes[probe]]
        if 16 * found > size:  # Long rows are put in order, which makes them quicker to walk.
            found = 0
            for slot in range(size):
                seen[found] = slot
                found += totals[slot] != 0
        filled = row_bounds[row]
        for index in range(found):
            dimensions[filled + index], counts[filled + index] = seen[index], totals[seen[index]]
            totals[seen[index]] = 0
        row_bounds[row + 1] = filled + found
    return row_bounds, dimensions[: row_bounds[-1]], counts[: row_bounds[-1]], probed


def _most_entries(space: ContextSpace, window_counts: np.ndarray) -> int:
    return int(np.minimum(window_counts * 2 * space.span, space.size).sum())


def context_vectors(
    space: ContextSpace,
    firsts: np.ndarray,
    lasts: np.ndarray,
    bounds: np.ndarray,
    probes: tuple[np.ndarray, np.ndarray] | None = None,
) -> Vectors:
    """A vector for each run of spans (int64), summed over the windows left of `firsts` and right of `lasts`.

    `probes` holds words and their bounds by run. Their counts come back in `probed`, context words or not.
    """
    corpus = space.words.corpus
    probe_words, probe_bounds = probes or (np.zeros(0, np.int64), np.zeros(len(bounds), np.int64))
    return Vectors(
        *_vectors(
            *(corpus.tokens, corpus.document_bounds, corpus.signposts, space.slot_of_type, space.span, space.size),
            *(firsts, lasts, bounds, space.slot_of_word[probe_words], probe_bounds),
            np.zeros(len(space.words), np.uint32),
            _most_entries(space, np.diff(bounds)),
        )
    )


def word_vectors(
    space: ContextSpace, rows: np.ndarray, progress: Progress, probes: tuple[np.ndarray, np.ndarray] | None = None
) -> Vectors:
    """The vector of each of these words, over all its tokens, on every core."""
    space.words.corpus.hold_in_memory()
    sizes = space.words.counts[rows]
    probe_words, probe_bounds = probes or (np.zeros(0, np.int64), np.zeros(len(rows) + 1, np.int64))

    def count_block(block: slice) -> Vectors:
        positions = space.words.positions(rows[block])
        own_bounds = probe_bounds[block.start : block.stop + 1]
        own_probes = probe_words[own_bounds[0] : own_bounds[-1]], own_bounds - own_bounds[0]
        return context_vectors(space, positions, positions, bounds_of(sizes[block]), own_probes)

    # Room for the most there can be: pages that are never written take no memory.
    capacity = _most_entries(space, sizes)
    advice = "raise the minimum frequency, use fewer context words, or leave out the context measures"
    require("memory", capacity * _BYTES_PER_POSSIBLE_ENTRY, free_memory(), advice)
    dimensions, counts = np.empty(capacity, np.uint16), np.empty(capacity, np.uint32)
    bounds, probed = np.zeros(len(rows) + 1, np.int64), np.empty(len(probe_words), np.int64)
    blocks = blocks_of(sizes, POSITIONS_PER_BLOCK)
    for part, block in zip(progress.map("Collecting contexts", count_block, blocks), blocks, strict=True):
        start = bounds[block.start]
        bounds[block.start : block.stop + 1] = start + part.bounds
        dimensions[start : bounds[block.stop]], counts[start : bounds[block.stop]] = part.dimensions, part.counts
        probed[probe_bounds[block.start] : probe_bounds[block.stop]] = part.probed
    return Vectors(bounds, dimensions[: bounds[-1]], counts[: bounds[-1]], probed)
