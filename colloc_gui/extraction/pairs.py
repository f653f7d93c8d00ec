"""The pairs that a token takes part in as x, in each pair mode."""

from dataclasses import dataclass

import numpy as np

from colloc_gui.common.kernel import AHEAD, kernel, prefetch
from colloc_gui.corpus.shard import SENTENCE_START
from colloc_gui.corpus.words import CONTENT, PUNCTUATION, Words

LONGEST_PHRASE_GAP = 2


@dataclass(frozen=True)
class Pairs:
    xs: np.ndarray  # positions
    ys: np.ndarray
    before: np.ndarray  # for each position that was asked about, the number of pairs before its own; then the total


@kernel
def _linear_pairs(
    positions: np.ndarray, tokens: np.ndarray, marks: np.ndarray, kinds: np.ndarray, reach: int, phrases: bool
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    most = len(positions) * (2 if phrases else reach)
    xs, ys = np.empty(most, np.int64), np.empty(most, np.int64)
    before = np.zeros(len(positions) + 1, np.int64)
    count = 0
    for index, x in enumerate(positions):
        coming = positions[min(index + AHEAD, len(positions) - 1)]
        prefetch(tokens, coming)
        prefetch(marks, coming + 1)
        x_kind = kinds[tokens[x]]
        if not x_kind & PUNCTUATION:
            for y in range(x + 1, min(x + reach + 1, len(tokens))):
                if marks[y] & SENTENCE_START:
                    break
                kind = kinds[tokens[y]]
                if not kind & PUNCTUATION and (not phrases or y == x + 1 or kind & CONTENT):
                    xs[count], ys[count] = x, y
                    count += 1
                if phrases and (kind & (CONTENT | PUNCTUATION) or not x_kind & CONTENT):
                    break
        before[index + 1] = count
    return xs[:count], ys[:count], before


def pairs_from(words: Words, positions: np.ndarray, mode: str, window: int) -> Pairs:
    """The pairs whose x stands at one of the positions (int64), in the order of those."""
    corpus = words.corpus
    if mode == "dependency":
        heads = positions + corpus.heads[positions]
        kinds = words.kinds_at(positions) | words.kinds_at(heads)
        paired = (heads != positions) & (kinds & PUNCTUATION == 0)
        return Pairs(positions[paired], heads[paired], np.append(0, np.cumsum(paired)))
    reach = {"adjacent": 1, "phrase": LONGEST_PHRASE_GAP + 1, "window": window}[mode]
    return Pairs(*_linear_pairs(positions, corpus.tokens, corpus.marks, words.kind_of_type, reach, mode == "phrase"))
