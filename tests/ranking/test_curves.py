import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, f1_score

from colloc_gui.ranking.bootstrap import Bootstrap
from colloc_gui.ranking.curves import accepts, curve, measure_curve, missing_labels, random_band

scores_with_ties = st.one_of(st.just(np.nan), st.integers(-3, 3).map(float), st.floats(-100, 100))
labelled = (
    st.lists(st.tuples(scores_with_ties, st.booleans()), min_size=2, max_size=60)
    .filter(lambda rows: len({positive for _, positive in rows}) == 2)
    .map(lambda rows: tuple(map(np.array, zip(*rows, strict=True))))
)


@given(labelled, st.booleans())
def test_ap_is_that_of_scikit_learn_with_missing_scores_last(data, low):
    scores, positive = data
    expected = average_precision_score(positive, np.nan_to_num(-scores if low else scores, nan=-1000))
    ranked = curve(scores, positive, low)
    assert ranked.ap == pytest.approx(expected, abs=1e-12)
    recall, precision = ranked.steps()
    assert np.trapezoid(precision, recall) == pytest.approx(expected, abs=1e-12)


@given(labelled)
def test_row_order_never_matters(data):
    scores, positive = data
    one, other = curve(scores, positive), curve(scores[::-1], positive[::-1])
    np.testing.assert_equal(
        (one.ap, one.map, one.best_f1, one.precision_at(2)), (other.ap, other.map, other.best_f1, other.precision_at(2))
    )


@given(labelled, st.booleans())
def test_no_threshold_beats_the_best_f1(data, low):
    scores, positive = data
    best, threshold = curve(scores, positive, low).best_f1
    assert f1_score(positive, accepts(scores, threshold, low)) == pytest.approx(best)
    for other in scores:
        accepted = accepts(scores, other, low)
        assert 2 * (accepted & positive).sum() / (accepted.sum() + positive.sum()) <= best + 1e-12


def test_map_leaves_out_both_ends():
    ranked = curve(np.array([4.0, 3, 2, 1]), np.array([True, False, False, True]))
    assert ranked.map == pytest.approx((0.4 * 1 + 0.4 * 0.5) / 0.8)
    ranked = curve(-np.arange(12.0), np.array([1] * 9 + [0, 0, 1], dtype=bool))
    assert (ranked.map, ranked.ap) == pytest.approx((1, 0.9 + 0.1 * 10 / 12))
    assert np.isnan(ranked.precision_at(13))


def test_only_an_uncertain_direction_follows_the_labels():
    scores, positive = np.arange(4.0), np.array([True, True, False, False])
    fixed, low, free = (measure_curve(name, scores, positive) for name in ("pmi", "offset_variance", "u_cost"))
    assert (fixed.direction, fixed.direction_chosen) == ("high", False)
    assert (low.direction, low.direction_chosen, low.ap) == ("low", False, 1)
    assert (free.direction, free.direction_chosen, free.ap) == ("low", True, 1)


@pytest.mark.parametrize(("labels", "word"), [([], "Label"), ([True], "positive"), ([False, False], "negative")])
def test_one_class_gives_no_curve_but_advice(labels, word):
    positive = np.array(labels, dtype=bool)
    assert curve(np.zeros(len(labels)), positive) is None
    assert word in missing_labels(positive)


def test_the_band_holds_most_random_rankings():
    recall, lower, upper = random_band(200, 40)
    random, positive = np.random.default_rng(1), np.arange(200) < 40
    found = (recall[1:] * 40).round().astype(int)
    precisions = np.array([found / (np.flatnonzero(random.permutation(positive))[found - 1] + 1) for _ in range(500)])
    assert 0.92 < ((lower[1:] <= precisions) & (precisions <= upper[1:])).mean() < 0.98


def test_the_interval_agrees_with_plain_resampling():
    random = np.random.default_rng(0)
    positive = np.arange(300) < 60
    scores = (random.normal(size=300) + positive).round(1)
    draws = [np.r_[random.integers(0, 60, 60), random.integers(60, 300, 240)] for _ in range(1000)]
    plain = np.quantile([curve(scores[rows], positive[rows]).ap for rows in draws], [0.025, 0.975])
    assert Bootstrap(positive).interval(curve(scores, positive)) == pytest.approx(plain, abs=0.015)


def test_the_paired_test_tells_a_real_lead_from_chance():
    random = np.random.default_rng(0)
    positive = np.arange(400) < 100
    good, twin, poor = (curve(random.normal(size=400) + gain * positive, positive) for gain in (1.5, 1.5, 0.3))
    bootstrap = Bootstrap(positive)
    assert bootstrap.compare(poor, good).in_words("Poor", "Good").startswith("Good is better than Poor")
    assert "may be chance" in bootstrap.compare(good, twin).in_words("Good", "Twin")
    assert bootstrap.compare(good, good).p == 1


def test_a_handful_of_labels_proves_nothing():
    positive = np.array([True, False, False])
    test = Bootstrap(positive).compare(curve(-np.arange(3.0), positive), curve(np.arange(3.0), positive))
    assert "cannot be told" in test.in_words("One", "Other")
