"""From cosines to `score`, on the scale of people's ratings."""

import numpy as np
import polars as pl

from colloc_gui.compositionality.options import ENOUGH_OCCURRENCES

# For likeness, use as a name, log corpus size and the constant. tests/benchmarks/bench_compositionality.py fits
# them to the model-labelled ratings beside it, and to nothing else.
WEIGHTS = (1.59, -1.86, -0.45, 2.38)
# Chosen, not fitted; the same benchmark shows what other values do.
TOPIC_WEIGHT = 1.5
CALIBRATION = "score is calibrated for English N-N, A-N and V-O pairs, on model-labelled ratings."
_FULL_SIZE, _SMALLEST_SIZE = 77e6, 1e6
# Keeps the logarithm finite where a rare expression shares no context word with one of its words.
_FLOOR = 0.01


def predictors(table: pl.DataFrame, tokens: int, topic_weight: float = TOPIC_WEIGHT) -> np.ndarray:
    """The geometric mean of the PMI cosines is low as soon as either word has lost its meaning.

    A word that is hardly seen outside the expression says nothing by being unlike it, and leaves the verdict to
    the other word. Cosines rise with the amount of text, which the corpus's size corrects.
    """
    modifiers, heads = table["modifiers_elsewhere"].to_numpy(), table["heads_elsewhere"].to_numpy()
    unknown = [modifiers < np.minimum(heads, ENOUGH_OCCURRENCES), heads < np.minimum(modifiers, ENOUGH_OCCURRENCES)]

    def pair(kind: str) -> np.ndarray:
        return table.select(f"modifier_{kind}_cosine", f"head_{kind}_cosine").to_numpy().T / 100

    modifier, head = pair("pmi")
    likeness = np.log(np.select(unknown, [head, modifier], np.sqrt(modifier * head)) + _FLOOR)
    modifier, head = np.nan_to_num(pair("topic"))
    likeness += topic_weight * np.select(unknown, [head, modifier], (modifier + head) / 2)
    size = np.full(table.height, np.log(max(tokens, _SMALLEST_SIZE) / _FULL_SIZE))
    return np.column_stack([likeness, table["as_name"].to_numpy(), size, np.ones(table.height)])


def expected_ratings(predictors: np.ndarray, weights: tuple[float, ...] = WEIGHTS) -> np.ndarray:
    return 100 / (1 + np.exp(-(predictors * weights).sum(axis=1)))


def calibration_note(language: str, tokens: int) -> str:
    if tokens < _SMALLEST_SIZE:
        return f"{CALIBRATION} With under a million tokens, this corpus is too small for it to be reliable."
    if language != "en":
        return f"{CALIBRATION} This corpus is not known to be English: trust the order more than the values and bins."
    return CALIBRATION
