import math

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from colloc_gui.measures.table import TABLE_MEASURES, score_table

COUNTS = ("f_xy", "f_x", "f_y", "n")
cell = st.one_of(st.integers(0, 3), st.integers(0, 10**4), st.integers(0, 10**11))
tables = st.lists(st.tuples(cell, cell, cell, cell), min_size=1, max_size=30)


def read(path):
    return pl.read_csv(path, separator="\t", quote_char=None, infer_schema_length=None)


def score_cells(cells):
    a, b, c, d = np.array(cells).T
    return score_table(a, a + b, a + c, a + b + c + d)


@pytest.mark.parametrize(
    "name",
    [
        "extreme-counts",
        "en-ewt.dependency",
        "en-ewt.adjacent",
        "en-ewt.phrase",
        "cs-mixed.dependency",
        "cs-mixed.window",
    ],
)
def test_expected_values(shared, name):
    expected = read(shared / "golden" / f"{name}.tsv")
    for measure, values in score_table(*expected.select(COUNTS)).items():
        np.testing.assert_allclose(values, expected[measure].to_numpy(), rtol=1e-6, atol=1e-12, err_msg=measure)


def test_agreement_with_the_ucs_toolkit(shared):
    ucs = read(shared / "data" / "gold" / "ucs-scores.tsv")
    a, row, column, n = (ucs[count].to_numpy() for count in COUNTS)
    ours = score_table(a, row, column, n)
    expected = row * column / n
    sign, bits = np.sign(a - expected), math.log10(2)
    shared_measures = {
        "Dice": ours["normalized_expectation"],
        "Jaccard": ours["jaccard"],
        "MI": ours["pmi"] * bits,
        "MI2": ours["mutual_dependency"] * bits + np.log10(n),
        "MI3": ours["mi3"] * bits,
        "MS": ours["braun_blanquet"],
        "average.MI": ours["log_likelihood"] / 2 / math.log(10),
        "chi.squared": ours["chi_squared"] * sign,
        "frequency": ours["joint_probability"] * n,
        "gmean": ours["driver_kroeber"],
        "local.MI": ours["local_mi"] * bits,
        "log.likelihood": ours["signed_log_likelihood"],
        "odds.ratio": np.log10(ours["odds_ratio"]),
        # UCS conditions on the second word, and leaves out the small factor under the root of both tests.
        "relative.risk": score_table(a, column, row, n)["log_ratio"] * bits,
        "t.score": ours["t_test"] * np.sqrt(1 - a / n),
        "z.score": ours["z_score"] * np.sqrt(1 - expected / n),
    }
    for name, values in shared_measures.items():
        theirs = ucs[f"am.{name}"].cast(pl.Float64, strict=False).to_numpy()
        finite = np.abs(theirs) < 1e7  # UCS writes 10,000,000 for infinity, where our zero-cell rule steps in.
        assert finite.mean() > 0.8
        np.testing.assert_allclose(values[finite], theirs[finite], rtol=1e-6, atol=1e-9, err_msg=name)


@given(tables)
def test_no_score_is_infinite_and_only_degenerate_tables_miss_one(cells):
    a, b, c, d = np.array(cells).T
    sound = (a > 0) & (c + d > 0) & (b + d > 0)
    for name, values in score_cells(cells).items():
        assert not np.isinf(values).any(), name
        assert not np.isnan(values[sound]).any(), name


@given(tables)
def test_exchanging_the_words_changes_only_directional_measures(cells):
    scores, exchanged = score_cells(cells), score_cells([(a, c, b, d) for a, b, c, d in cells])
    mirrors = {"conditional_probability": "reverse_conditional_probability", "delta_p": "reverse_delta_p"}
    mirrors |= {reverse: name for name, reverse in mirrors.items()}
    for name in set(TABLE_MEASURES) - {"log_ratio"}:
        np.testing.assert_allclose(scores[name], exchanged[mirrors.get(name, name)], rtol=1e-9, err_msg=name)


@given(st.tuples(*[st.integers(0, 600)] * 4).filter(any))
def test_fisher_is_the_exact_probability_of_the_table(cells):
    a, b, c, d = cells
    exact = math.log(math.comb(a + b + c + d, a + c)) - math.log(math.comb(a + b, a) * math.comb(c + d, c))
    assert score_cells([cells])["fisher"][0] == pytest.approx(exact, abs=1e-9)


def test_a_perfect_pair_ranks_first_and_a_degenerate_table_is_missing():
    odds = score_cells([(5, 0, 0, 95), (5, 1, 1, 93), (5, 0, 0, 0), (0, 0, 5, 95)])["odds_ratio"]
    np.testing.assert_array_equal(odds, [5 * 95 / 0.25, 5 * 93, np.nan, np.nan])


def test_a_score_does_not_depend_on_the_other_rows():
    cells = np.random.default_rng(0).integers(0, 9, size=(40_000, 4))
    together, alone = score_cells(cells), score_cells(cells[-100:])
    for name in TABLE_MEASURES:
        np.testing.assert_array_equal(together[name][-100:], alone[name], err_msg=name)
