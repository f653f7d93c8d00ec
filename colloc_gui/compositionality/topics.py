"""The main directions along which context words go together, found by singular value decomposition.

Two contexts that share no word can still be close along them, which is what a rare expression needs.
"""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from colloc_gui.common import store
from colloc_gui.common.progress import Progress
from colloc_gui.compositionality.vectors import unit_rows, window_sums
from colloc_gui.extraction.contexts import ContextSpace

TOPICS = 300
CONTEXT_WORDS = 8_000
_WORDS, _TOKENS_PER_WORD, _WORDS_PER_BLOCK = 2_000, 3_000, 100
# Eigenvalues under this share of the greatest are rounding errors.
_NOISE = 1e-5


def _directions(rows: np.ndarray) -> np.ndarray:
    squares, mixes = np.linalg.eigh(rows @ rows.T)
    # The strongest direction is what all contexts have in common, and is left out.
    kept = np.flatnonzero(squares > _NOISE * squares.max(initial=0))[-TOPICS:-1]
    return rows.T @ mixes[:, kept] / np.sqrt(squares[kept])


def topic_basis(
    space: ContextSpace, weigh: Callable[[np.ndarray], np.ndarray], name: str, progress: Progress
) -> np.ndarray:
    """A column for each topic, over the first context words. `name` stands for the space in the cache."""
    words, width = space.words, min(CONTEXT_WORDS, space.size)

    def weighted(block: np.ndarray) -> np.ndarray:
        samples = [words.positions(word)[:: -(-words.counts[word] // _TOKENS_PER_WORD)].copy() for word in block]
        return unit_rows(weigh(window_sums(space, [(sample, sample) for sample in samples])))[:, :width]

    def build(draft: Path) -> None:
        frequent = space.context_words[:_WORDS]
        blocks = np.array_split(frequent, len(frequent) // _WORDS_PER_BLOCK + 1)
        rows = np.vstack(list(progress.map("Finding topics", weighted, blocks)))
        store.append_column(draft, "basis", _directions(rows))

    if not width:
        return np.zeros((0, 0), np.float32)
    basis = store.load_column(store.built(words.folder / "topics" / store.cache_key(name), build), "basis")
    return basis.astype(np.float32, copy=False).reshape(width, -1)
