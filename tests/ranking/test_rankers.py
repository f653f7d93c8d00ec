import json
from contextlib import ExitStack

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_info, threadpool_limits

from colloc_gui.common.errors import Cancelled, InputError
from colloc_gui.common.progress import Progress
from colloc_gui.ranking.attributes import Attributes
from colloc_gui.ranking.columns import RANKERS, alike_columns, score_columns
from colloc_gui.ranking.curves import curve
from colloc_gui.ranking.explanation import coefficients, explain
from colloc_gui.ranking.folds import split
from colloc_gui.ranking.queues import learn, learn_categories, simulate
from colloc_gui.ranking.rankers import TooFewLabels, cross_validate, fit, weighted_sum
from colloc_gui.ranking.saving import apply_ranker, ranker_text, read_ranker
from colloc_gui.ranking.threads import one_blas_thread


@pytest.fixture(scope="module")
def rankings(task):
    return {kind: cross_validate(kind, *task, Progress()) for kind in RANKERS}


@given(st.lists(st.tuples(st.integers(0, 12), st.booleans()), max_size=40))
def test_folds_keep_groups_whole_and_both_classes_on_each_side(rows):
    groups, positive = np.array([g for g, _ in rows], dtype=int), np.array([p for _, p in rows], dtype=bool)
    folds = split(groups, positive)
    smaller = min(len(set(groups[positive])), len(set(groups[~positive])))
    assert len(folds) == (min(5, smaller) if smaller > 1 else 0)
    assert not folds or (sum(folds) == 1).all()
    for held in folds:
        assert not set(groups[held]) & set(groups[~held])
        assert set(positive[held]) == set(positive[~held]) == {True, False}


def test_the_same_words_in_either_order_are_one_group():
    table = pl.DataFrame({"x": ["pay", "Attention", "pay"], "y": ["attention", "pay", "tax"], "pmi": [1.0, 2, 3]})
    groups = Attributes(table).groups(np.arange(3))
    assert groups[0] == groups[1] != groups[2]


def test_logistic_is_the_model_that_scikit_learn_fits(task):
    attributes, labels = task
    rows = np.arange(len(labels))
    model = fit("logistic", attributes, rows, labels == 1, Progress())
    design = np.c_[*model.numbers(rows), attributes.table["relation"].to_dummies().to_numpy()].astype(float)
    expected = LogisticRegression(C=1, tol=1e-9, max_iter=5000).fit(design, labels).decision_function(design)
    np.testing.assert_allclose(model.score(rows), expected, atol=2e-3)


@pytest.mark.parametrize("kind", RANKERS)
def test_a_held_out_score_knows_nothing_of_its_fold(task, rankings, kind):
    attributes, labels = task
    held, model = rankings[kind].held_out[0]
    others = np.setdiff1d(np.arange(len(labels)), held)
    with threadpool_limits(1, "blas"):
        blind = fit(kind, attributes, others, labels[others] == 1, Progress())
    np.testing.assert_allclose(model.score(held), blind.score(held), atol=1e-3)
    row = int(held[0])
    assert rankings[kind].model not in rankings[kind].models_for(row)


def test_a_fit_that_ends_leaves_the_matrix_library_limited_for_one_that_goes_on():
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    with threadpool_limits(2, "blas"), ExitStack() as first:
        before = threads()
        first.enter_context(one_blas_thread())
        with one_blas_thread():
            first.close()
            assert threads() == {1}
        assert threads() == before


def test_learned_picks_up_the_words(task, rankings):
    ap = {kind: curve(ranking.scores, task[1] == 1).ap for kind, ranking in rankings.items()}
    assert ap["learned"] > ap["logistic"] + 0.1 > 0.5
    heaviest = [reason.text for reason in coefficients(rankings["learned"].model, str)[:6]]
    assert {f"y is “verb{number}”" for number in range(4)} & set(heaviest)


@pytest.mark.parametrize("kind", RANKERS)
def test_the_reasons_add_up_to_the_score(rankings, kind):
    ranking = rankings[kind]
    intercept = np.mean([model.intercept for model in ranking.models_for(7)])
    assert intercept + sum(reason.effect for reason in explain(ranking, 7)) == pytest.approx(
        ranking.scores[7], abs=1e-3
    )


def test_a_table_of_own_scores_is_enough_and_label_columns_are_never_used():
    random = np.random.default_rng(0)
    labels = (np.arange(300) < 80).astype(np.int8)
    c1 = np.where(random.random(300) < 0.1, np.nan, random.normal(size=300) - 2 * labels)
    table = pl.DataFrame({"c1": c1, "flat": 1.0, "void": np.nan, "collocation": labels, "learned": labels * 1.0})
    assert score_columns(table) == ["c1", "flat", "void"]
    for kind in RANKERS:
        assert 0.5 < curve(cross_validate(kind, Attributes(table), labels, Progress()).scores, labels == 1).ap < 0.95


@pytest.mark.parametrize("kind", RANKERS)
@pytest.mark.parametrize(
    "columns", [{"pmi": [1.0, 2, 3, 4, 5]}, {"x": "a", "y": ["b", "c", "d", "e", "f"], "pmi": 1.0}]
)
def test_two_labels_of_each_class_are_the_least(kind, columns):
    attributes = Attributes(pl.DataFrame(columns))
    assert np.isfinite(cross_validate(kind, attributes, np.array([0, 0, -1, 1, 1]), Progress()).scores).all()
    with pytest.raises(TooFewLabels):
        cross_validate(kind, attributes, np.array([0, 0, 0, -1, 1]), Progress())


def test_selection_can_be_cancelled(task):
    progress = Progress(lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        cross_validate("logistic_selected", *task, progress)


def test_hand_set_weights_need_no_labels(task):
    attributes, _ = task
    scores = weighted_sum(attributes, {"pmi": -1, "log_dice": 0}, Progress()).scores
    assert np.all(np.diff(scores[np.argsort(attributes.table["pmi"].to_numpy())]) <= 0)


def load_ranker(path, attributes):
    return apply_ranker(read_ranker(path), path, attributes, Progress())


def test_twins_are_found(task):
    alike = alike_columns(task[0].table, ["jaccard", "log_dice", "pearson", "phi", "u_cost"])
    assert (alike["jaccard"], alike["phi"], alike["u_cost"]) == (["log_dice"], ["pearson"], [])


@pytest.mark.parametrize("kind", RANKERS)
def test_a_saved_ranker_scores_alike_and_works_on_another_table(task, rankings, make_task, tmp_path, kind):
    model, path = rankings[kind].model, tmp_path / "ranker.json"
    path.write_text(ranker_text(rankings[kind]), encoding="utf-8")
    loaded, missing = load_ranker(path, task[0])
    assert not missing
    assert loaded.taught.tolist() == rankings[kind].taught.tolist()
    np.testing.assert_allclose(loaded.scores, model.score_all(Progress()), atol=1e-5)

    table, labels = make_task(seed=1)
    lacking = next(iter(model.weights or model.votes))
    loaded, missing = load_ranker(path, Attributes(table.drop("relation").rename({lacking: "other"})))
    assert missing == [lacking]
    loaded, _ = load_ranker(path, Attributes(table))
    assert curve(loaded.scores, labels == 1).ap > (0.8 if kind == "learned" else 0.4)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "other"}, "not a ranker"),
        ({"taught": [1, {}]}, "damaged"),
        ({"version": 2}, "newer"),
        ({"weights": {"pmi": "high"}}, "damaged"),
        ({"intercept": float("nan")}, "damaged"),
        ({"trees": {"inputs": [[0, 0, 0, 999]], "cuts": [[0] * 4], "leaves": [[0] * 16]}}, "damaged"),
        ({"weights": {"c1": 1}, "trees": None}, "none of the scores"),
    ],
)
def test_a_faulty_ranker_file_is_refused(task, rankings, tmp_path, change, message):
    path = tmp_path / "ranker.json"
    path.write_text(json.dumps(json.loads(ranker_text(rankings["learned"])) | change), encoding="utf-8")
    with pytest.raises(InputError, match=message):
        load_ranker(path, task[0])


def test_learning_starts_with_one_label_of_each_class(task):
    attributes, labels = task
    given = np.full(len(labels), -1)
    given[labels.argmax()] = 1
    assert learn(attributes, given, Progress()) is None
    given[labels.argmin()] = 0
    assert sorted(learn(attributes, given, Progress()).likely) == list(range(len(labels)))


def test_a_category_is_suggested_from_the_labels(task):
    attributes, labels = task
    categories = np.where(np.arange(len(labels)) < 400, 3 * labels, -1)
    suggester = learn_categories(attributes, categories, Progress())
    assert np.mean([suggester.suggest(row)[0] == 3 * labels[row] for row in range(400, 500)]) > 0.85
    assert learn_categories(attributes, np.minimum(categories, 0), Progress()) is None


def test_a_replay_offers_each_labelled_row_once_and_repeats_itself(make_task):
    table, labels = make_task(size=80)
    labels[:10] = -1
    rows = simulate(table, labels, "uncertain", Progress())
    assert sorted(rows) == list(range(10, 80))
    assert rows[:30].tolist() == simulate(table, labels, "uncertain", Progress(), limit=30).tolist()
