"""The pairs that a token takes part in as x, in each pair mode."""

from typing import NamedTuple

import numpy as np

from colloc_gui.common.kernel import AHEAD, inline_kernel, kernel, prefetch
from colloc_gui.corpus.corpus import UNSPELT
from colloc_gui.corpus.shard import NO_SPACE_AFTER, SENTENCE_START
from colloc_gui.corpus.words import CONTENT, PUNCTUATION, Words

LONGEST_PHRASE_GAP = 2


class Pairs(NamedTuple):
    """All that counting needs is noted in one visit: in a large corpus, each visit to a position is a cache miss."""

    xs: np.ndarray  # positions
    ys: np.ndarray
    x_types: np.ndarray
    y_types: np.ndarray
    spellings: np.ndarray  # equal for pairs whose stretches of text look alike

    def take(self, items: np.ndarray) -> "Pairs":
        return Pairs(*(column.take(items) for column in self))


@inline_kernel
def _spelling(tokens: np.ndarray, marks: np.ndarray, codes: np.ndarray, first: int, last: int) -> int:
    while first and codes[tokens[first]] == UNSPELT:
        first -= 1
    key = np.int64(codes[tokens[last]])
    for position in range(first, last):
        key = key * 0x2545F4914F6CDD1D + np.int64(codes[tokens[position]]) + (marks[position] & NO_SPACE_AFTER)
    return int(key)


@kernel
def _pairs(
    positions: np.ndarray,
    tokens: np.ndarray,
    marks: np.ndarray,
    heads: np.ndarray,
    kinds: np.ndarray,
    codes: np.ndarray,
    reach: int,
    phrases: bool,
) -> tuple[tuple[np.ndarray, ...], np.ndarray]:
    """Without `heads`, y is each token within reach."""
    most = len(positions) * (2 if phrases else reach)
    xs, ys, spellings = np.empty(most, np.int64), np.empty(most, np.int64), np.empty(most, np.int64)
    x_types, y_types = np.empty(most, np.int32), np.empty(most, np.int32)
    before = np.zeros(len(positions) + 1, np.int64)
    count, linear = 0, len(heads) == 0
    for index, x in enumerate(positions):
        coming = positions[min(index + AHEAD, len(positions) - 1)]
        prefetch(tokens, coming)
        prefetch(marks, coming + 1)
        prefetch(heads, coming)
        x_kind = kinds[tokens[x]]
        start = x + (1 if linear else heads[x])
        if not x_kind & PUNCTUATION and start != x:
            for y in range(start, min(start + reach, len(tokens))):
                if linear and marks[y] & SENTENCE_START:
                    break
                kind = kinds[tokens[y]]
                if not kind & PUNCTUATION and (not phrases or y == start or kind & CONTENT):
                    xs[count], ys[count], x_types[count], y_types[count] = x, y, tokens[x], tokens[y]
                    spellings[count] = _spelling(tokens, marks, codes, min(x, y), max(x, y))
                    count += 1
                if phrases and (kind & (CONTENT | PUNCTUATION) or not x_kind & CONTENT):
                    break
        before[index + 1] = count
    return (xs[:count], ys[:count], x_types[:count], y_types[:count], spellings[:count]), before


def pairs_from(words: Words, positions: np.ndarray, mode: str, window: int) -> tuple[Pairs, np.ndarray]:
    """The pairs whose x stands at one of the positions (int64), in the order of those.

    With them comes, for each position, the number of pairs before its own, and then the total.
    """
    corpus = words.corpus
    heads = corpus.heads if mode == "dependency" else corpus.heads[:0]
    reach = {"phrase": LONGEST_PHRASE_GAP + 1, "window": window}.get(mode, 1)
    columns, before = _pairs(
        positions,
        corpus.tokens,
        corpus.marks,
        heads,
        words.kind_of_type,
        corpus.spelling_codes,
        reach,
        mode == "phrase",
    )
    return Pairs(*columns), before
