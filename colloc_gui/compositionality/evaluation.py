"""Scores against people's ratings, beside the baselines."""

import numpy as np
import polars as pl

from colloc_gui.compositionality.bins import BINS, RATING_THRESHOLDS, bin_numbers
from colloc_gui.compositionality.items import IS_RATED, TYPES
from colloc_gui.compositionality.scoring import scores_in

OVERALL = "all"
SCHEMA = {
    "type": pl.String,
    "method": pl.String,
    "items": pl.Int64,
    "covered": pl.Int64,
    "occurrences": pl.Int64,
    **dict.fromkeys(("intervening", "difference", "coarse_precision", "rho", "rho_low", "rho_high"), pl.Float64),
}
FITTING_NOTE = "The constant, log frequency and the refitted score predict each rating from all the others."
_RANDOM_DRAWS = 200
_Z_95 = 1.959964


def spearman(values: np.ndarray, ratings: np.ndarray) -> tuple[float, float, float]:
    """ρ and its 95% interval, by Fisher's transformation with the variance of Bonett and Wright."""
    if len(values) < 3 or not np.ptp(values) or not np.ptp(ratings):
        return np.nan, np.nan, np.nan
    rho = float(np.corrcoef([pl.Series(column).rank().to_numpy() for column in (values, ratings)])[0, 1])
    if len(values) == 3 or abs(rho) > 1 - 1e-12:
        return rho, np.nan, np.nan
    reach = _Z_95 * np.sqrt((1 + rho**2 / 2) / (len(values) - 3))
    return rho, float(np.tanh(np.arctanh(rho) - reach)), float(np.tanh(np.arctanh(rho) + reach))


def held_out_fit(ratings: np.ndarray, *predictors: np.ndarray) -> np.ndarray:
    """Each rating as a least-squares fit to all the others predicts it. With no predictor, that is their mean."""
    design = np.column_stack([np.ones(len(ratings)), *predictors])
    known = ~np.isnan(design.sum(axis=1) + ratings)
    design, inverse = design[known], np.linalg.pinv(design[known])
    freedom = 1 - np.vecdot(design, inverse.T)
    residuals = ratings[known] - design @ (inverse @ ratings[known])
    predictions = np.full(len(ratings), np.nan)
    predictions[known] = ratings[known] - residuals / np.where(freedom > 1e-9, freedom, np.nan)
    return predictions.clip(0, 100)


def _numbered(names: pl.Series) -> np.ndarray:
    return names.replace_strict(list(BINS), range(len(BINS)), default=-1).to_numpy()


def _mean(values: np.ndarray) -> float:
    return float(values.mean()) if values.size else np.nan


def evaluate_scores(table: pl.DataFrame, min_freq: int = 1) -> pl.DataFrame:
    """A row for each type and method. Covered are the rated items that have a value and occur often enough."""
    table = table.filter(IS_RATED)
    types, counts, gaps = (table[name].to_numpy() for name in ("type", "occurrences", "intervening"))
    seen = counts >= max(min_freq, 1)
    ratings, given_bins = np.where(seen, table["rating"].to_numpy(), np.nan), _numbered(table["rating_bin"])
    true_bins = np.where(given_bins >= 0, given_bins, bin_numbers(ratings, RATING_THRESHOLDS))
    frequency = np.log(np.maximum(counts, 1))

    # Each method's values, what it ranks by, and its bins if they are not those of ratings.
    methods: dict[str, tuple[np.ndarray, np.ndarray, np.ndarray | None]] = {}
    for name in scores_in(table):
        methods[name] = table[name].to_numpy(), table[name].to_numpy(), _numbered(table[f"{name}_bin"])
    if "score" in methods:
        methods["score, refitted"] = held_out_fit(ratings, methods["score"][0]), methods["score"][0], None
    methods["log frequency"] = held_out_fit(ratings, frequency), frequency, None
    no_order = np.zeros(table.height)
    methods["constant mean"] = held_out_fit(ratings), no_order, None
    methods["random"] = np.random.default_rng(0).uniform(0, 100, (_RANDOM_DRAWS, table.height)), no_order, None

    rows = []
    for kind in (OVERALL, *(kind for kind in TYPES if kind in types)):
        group = (types == kind) | (kind == OVERALL)
        for name, (values, order, bins) in methods.items():
            bins = bin_numbers(values, RATING_THRESHOLDS) if bins is None else bins
            covered = group & seen & ~np.isnan(np.atleast_2d(values)[0])
            numeric, occurrences = covered & ~np.isnan(ratings), int(counts[covered].sum())
            rows.append(
                (
                    *(kind, name, int(group.sum()), int(covered.sum()), occurrences),
                    (gaps * counts)[covered].sum() / occurrences if occurrences else np.nan,
                    _mean(np.abs(values - ratings)[..., numeric]),
                    _mean((bins == true_bins)[..., covered]),
                    *spearman(order[numeric], ratings[numeric]),
                )
            )
    return pl.DataFrame(rows, SCHEMA, orient="row")
