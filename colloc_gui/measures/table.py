"""The measures that need only the contingency table."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy import log, log2, maximum, sqrt
from numpy.typing import ArrayLike

from colloc_gui.measures.table_terms import Tables, factorial_remainder

_BLOCK = 16_384  # Rows whose shared terms stay in the processor's cache.


def _fisher(t: Tables) -> np.ndarray:
    # With ln k! = k ln k − k + remainder, the large parts add up to half the log-likelihood.
    rest = factorial_remainder
    cells = t.remainder_a + (rest(t.b) + rest(t.c)) + rest(t.d) + rest(t.N)
    margins = (rest(t.R) + rest(t.not_R)) + (rest(t.C) + rest(t.not_C))
    return maximum(t.log_likelihood / 2 + cells - margins, 0)


def _squared_log_likelihood(t: Tables) -> np.ndarray:
    return 4 * (log(t.a) / t.E + (log(t.b) / t.expected_b + log(t.c) / t.expected_c) + log(t.d) / t.expected_d)


_FORMULAS: dict[str, Callable[[Tables], np.ndarray]] = {
    "joint_probability": lambda t: t.joint,
    "conditional_probability": lambda t: t.y_given_x,
    "reverse_conditional_probability": lambda t: t.x_given_y,
    "pmi": lambda t: t.pmi,
    "mutual_dependency": lambda t: t.mutual_dependency,
    "log_frequency_biased_md": lambda t: t.mutual_dependency + log2(t.joint),
    "normalized_expectation": lambda t: t.dice,
    "mutual_expectation": lambda t: t.dice * t.joint,
    "salience": lambda t: t.mutual_dependency * t.log_a,
    "chi_squared": lambda t: t.N * t.phi**2,
    "fisher": _fisher,
    "t_test": lambda t: t.excess / sqrt(t.a * (1 - t.joint)),
    "z_score": lambda t: t.excess / sqrt(t.E * (1 - t.E / t.N)),
    "poisson_significance": lambda t: (t.evidence_a - t.excess + t.remainder_a) / log(t.N),
    "log_likelihood": lambda t: t.log_likelihood,
    "squared_log_likelihood": _squared_log_likelihood,
    "russell_rao": lambda t: t.joint,
    "sokal_michener": lambda t: t.agreeing / t.N,
    "rogers_tanimoto": lambda t: t.agreeing / (t.N + t.apart),
    "hamann": lambda t: (t.agreeing - t.apart) / t.N,
    "sokal_sneath_3": lambda t: t.apart / t.agreeing,
    "jaccard": lambda t: t.a / (t.a + t.apart),
    "kulczynski_1": lambda t: t.a / t.apart,
    "sokal_sneath_2": lambda t: t.a / (t.a + 2 * t.apart),
    "kulczynski_2": lambda t: (t.y_given_x + t.x_given_y) / 2,
    "sokal_sneath_4": lambda t: (t.y_given_x + t.x_given_y + (t.d / t.not_C + t.d / t.not_R)) / 4,
    "odds_ratio": lambda t: t.ad / t.bc,
    "yule_omega": lambda t: (t.root_ad - t.root_bc) / (t.root_ad + t.root_bc),
    "yule_q": lambda t: t.cross / (t.ad + t.bc),
    "driver_kroeber": lambda t: t.cosine,
    "sokal_sneath_5": lambda t: t.ad / t.root_margins,
    "pearson": lambda t: t.phi,
    "baroni_urbani": lambda t: (t.a + t.root_ad) / (t.a + t.apart + t.root_ad),
    "braun_blanquet": lambda t: t.a / t.commoner,
    "simpson": lambda t: t.confidence,
    "michael": lambda t: 4 * t.cross / (t.agreeing**2 + t.apart**2),
    "mountford": lambda t: 2 * t.a / (2 * t.bc + t.a * t.apart),
    "fager": lambda t: t.cosine - (t.commoner - t.a) / 2,
    "unigram_subtuples": lambda t: log(t.ad / t.bc) - 3.29 * sqrt(t.agreeing / t.ad + t.apart / t.bc),
    "u_cost": lambda t: t.u_cost,
    "s_cost": lambda t: t.s_cost,
    "r_cost": lambda t: t.r_cost,
    "t_combined_cost": lambda t: sqrt(t.u_cost * t.s_cost * t.r_cost),
    "phi": lambda t: t.phi,
    "kappa": lambda t: 2 * t.cross / (t.R * t.not_C + t.C * t.not_R),
    "j_measure": lambda t: (t.evidence_a + maximum(t.evidence_b, t.evidence_c)) / (t.N * log(2)),
    "gini_index": lambda t: 2 / t.N * maximum(t.excess * t.delta_p, t.excess * t.reverse_delta_p),
    "confidence": lambda t: t.confidence,
    "laplace": lambda t: (t.a + 1) / (t.rarer + 2),
    "conviction": lambda t: maximum(t.expected_b / t.b, t.expected_c / t.c),
    "piatetsky_shapiro": lambda t: t.excess / t.N,
    "certainty_factor": lambda t: maximum(t.cross / (t.R * t.not_C), t.cross / (t.C * t.not_R)),
    "added_value": lambda t: t.added_value,
    "collective_strength": lambda t: t.agreeing / (t.E + t.expected_d) * t.expected_apart / t.apart,
    "klosgen": lambda t: sqrt(t.joint) * t.added_value,
    "log_dice": lambda t: 14 + log2(t.dice),
    "npmi": lambda t: t.pmi / log2(t.N / t.a),
    "mi3": lambda t: t.pmi + 2 * t.log_a,
    "local_mi": lambda t: t.evidence_a / log(2),
    "mi_log_f": lambda t: t.pmi * log(t.a + 1),
    "signed_log_likelihood": lambda t: np.copysign(t.log_likelihood, t.cross),
    "delta_p": lambda t: t.delta_p,
    "reverse_delta_p": lambda t: t.reverse_delta_p,
    "log_ratio": lambda t: log2(t.a * t.not_R / (t.R * t.c)),
    "fager_mcgowan": lambda t: t.cosine - 0.5 / sqrt(t.commoner),
}
TABLE_MEASURES = tuple(_FORMULAS)


def score_table(
    f_xy: ArrayLike, f_x: ArrayLike, f_y: ArrayLike, n: ArrayLike, ids: Iterable[str] = TABLE_MEASURES
) -> dict[str, np.ndarray]:
    """Score whole counts that leave no cell negative. An undefined score is NaN, never infinite."""
    counts = np.broadcast_arrays(*(np.atleast_1d(np.asarray(count)) for count in (f_xy, f_x, f_y, n)))
    size = len(counts[0])
    scores = {name: np.empty(size) for name in ids}
    with np.errstate(all="ignore"):
        for start in range(0, size, _BLOCK):
            block = slice(start, start + _BLOCK)
            a, row, column, total = (count[block].astype(np.float64) for count in counts)
            tables = Tables(a, row - a, column - a, total - row - column + a)
            # Only a table with an empty cell can make a formula infinite or undefined.
            sparse = np.flatnonzero(tables.ad * tables.bc == 0)
            halved = tables.with_halves(sparse)
            mendable = ((a > 0) & (row < total) & (column < total))[sparse]
            for name, column_of_scores in scores.items():
                values = column_of_scores[block]
                np.add(_FORMULAS[name](tables), 0.0, out=values)  # Adding 0 turns −0 into 0.
                failed = ~np.isfinite(values[sparse])
                if failed.any():
                    mended = _FORMULAS[name](halved)
                    values[sparse[failed]] = np.where(mendable & np.isfinite(mended), mended, np.nan)[failed]
    return scores
