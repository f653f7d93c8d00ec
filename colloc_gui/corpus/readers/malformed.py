"""Taking the sentences that have a fault out of a shard."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from colloc_gui.corpus.readers.blocks import Block
from colloc_gui.corpus.shard import SENTENCE_START, Shard


class Malformed:
    """Collects faulty tokens. A sentence is reported once, for the first cause that was added."""

    def __init__(self, block: Block, offsets_of: Callable[[np.ndarray], np.ndarray]) -> None:
        self._block, self._offsets_of = block, offsets_of
        self._found: list[tuple[np.ndarray, str]] = []

    def add(self, tokens: np.ndarray, cause: str) -> None:
        if len(tokens):
            self._found.append((tokens, cause))

    def require(self, sound: np.ndarray, cause: str) -> None:
        self.add(np.flatnonzero(~sound), cause)

    def removed_from(self, shard: Shard) -> Shard:
        if not self._found or not len(shard.tokens):
            return shard
        tokens = np.concatenate([tokens for tokens, _ in self._found]).clip(max=len(shard.tokens) - 1)
        causes = np.repeat(np.arange(len(self._found)), [len(tokens) for tokens, _ in self._found])
        sentence_of_token = np.cumsum(shard.marks & SENTENCE_START, dtype=np.int32)
        sentences, first = np.unique(sentence_of_token[tokens], return_index=True)
        offsets = self._offsets_of(tokens[first]).tolist()
        faults = self._block.faults(zip(offsets, (self._found[cause][1] for cause in causes[first]), strict=True))
        return replace(shard.only(~np.isin(sentence_of_token, sentences)), skipped=faults)
