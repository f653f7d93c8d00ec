"""From the two positive-PMI cosines to `score`, on the scale of people's ratings."""

import numpy as np
import polars as pl

from colloc_gui.compositionality.options import ENOUGH_OCCURRENCES

# Fitted by tests/benchmarks/bench_compositionality.py: log similarity, log corpus size, constant.
WEIGHTS = (1.91, -0.47, 4.28)
CALIBRATION = (
    "score is calibrated for English, on noun compounds rated by people (Reddy et al. 2011) and on "
    "model-labelled N-N, A-N and V-O pairs."
)
_FULL_SIZE, _SMALLEST_SIZE = 77e6, 1e6
# Keeps the logarithm finite where a rare expression shares no context word with one of its words.
_FLOOR = 0.01


def predictors(table: pl.DataFrame, tokens: int) -> np.ndarray:
    """The geometric mean of the two cosines is low as soon as either word has lost its meaning.

    A word that is hardly seen outside the expression says nothing by being unlike it, and leaves the verdict to
    the other word. Cosines rise with the amount of text, which the corpus's size corrects.
    """
    modifier, head = (table[f"{part}_pmi_cosine"].to_numpy() / 100 for part in ("modifier", "head"))
    modifiers, heads = table["modifiers_elsewhere"].to_numpy(), table["heads_elsewhere"].to_numpy()
    unknown = [modifiers < np.minimum(heads, ENOUGH_OCCURRENCES), heads < np.minimum(modifiers, ENOUGH_OCCURRENCES)]
    similarity = np.select(unknown, [head, modifier], np.sqrt(modifier * head))
    size = np.full(table.height, np.log(max(tokens, _SMALLEST_SIZE) / _FULL_SIZE))
    return np.column_stack([np.log(similarity + _FLOOR), size, np.ones(table.height)])


def expected_ratings(predictors: np.ndarray, weights: tuple[float, ...] = WEIGHTS) -> np.ndarray:
    return 100 / (1 + np.exp(-(predictors * weights).sum(axis=1)))


def calibration_note(language: str) -> str:
    if language == "en":
        return CALIBRATION
    return f"{CALIBRATION} This corpus is not known to be English: trust the order more than the values and bins."
