"""Bounded, repeatable samples, so that the commonest word costs no more than any other."""

import numpy as np

from colloc_gui.common.arrays import ranges


def even_samples(sizes: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray]:
    """Up to `most` evenly spaced indexes into each of several runs, end to end, and how many each run gave."""
    sizes = np.asarray(sizes, np.int64)
    taken = np.minimum(sizes, most)
    return ranges(np.zeros_like(taken), taken) * np.repeat(sizes, taken) // np.repeat(taken, taken), taken


def even_sample(size: int, most: int) -> np.ndarray:
    return even_samples(np.array([size]), most)[0]
