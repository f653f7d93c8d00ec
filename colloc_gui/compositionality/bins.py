"""Low, medium and high."""

import numpy as np

BINS = ("low", "medium", "high")
RATING_THRESHOLDS = (100 / 3, 200 / 3)


def thresholds(score: str, values: np.ndarray) -> tuple[float, float]:
    """Thirds of the list's highest value; `score` is on the scale of ratings, and so keeps theirs in any list."""
    if score == "score":
        return RATING_THRESHOLDS
    highest = float(np.nanmax(values, initial=0.0))
    return highest / 3, 2 * highest / 3


def bin_numbers(values: np.ndarray, limits: tuple[float, float]) -> np.ndarray:
    """Each value's index in BINS, or -1 where it is missing."""
    return np.select([np.isnan(values), values <= limits[0], values < limits[1]], [-1, 0, 1], 2)


def bin_names(values: np.ndarray, limits: tuple[float, float]) -> np.ndarray:
    return np.array([*BINS, ""])[bin_numbers(values, limits)]
