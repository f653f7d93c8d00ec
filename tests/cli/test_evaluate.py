import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import colloc_gui
from colloc_gui.cli import main


@pytest.fixture
def scored():
    random = np.random.default_rng(0)
    category = np.resize([0, 0, 1, 3, 4], 60)
    return pd.DataFrame(
        {
            "x": [f"x{row}" for row in range(60)],
            "y": "null",
            "pmi": category + random.normal(size=60),
            "mine": -category + random.normal(size=60),
            "remark": "text",
            "category": category,
        }
    )


@pytest.fixture
def run(tmp_path):
    def run(command, frame, *options):
        frame.to_csv(tmp_path / "scored.tsv", sep="\t", index=False)
        output = tmp_path / "out.tsv"
        result = CliRunner().invoke(main, [command, str(tmp_path / "scored.tsv"), "-o", str(output), *options])
        return result, pd.read_csv(output, sep="\t") if output.exists() else None

    return run


def test_one_row_for_each_measure_and_ranker(run, scored):
    _, out = run("evaluate", scored, "--top", "10")
    assert list(out.columns[:4]) == ["ranking", "direction", "ap", "map"]
    assert set(out.ranking) == {"pmi", "mine", "vote", "linear", "logistic", "logistic_selected", "learned"}
    assert out.ap.is_monotonic_decreasing
    assert ((out.ap_low <= out.ap) & (out.ap <= out.ap_high)).all()
    assert out.set_index("ranking").loc["mine", ["direction", "direction_chosen"]].tolist() == ["low", "yes"]
    np.testing.assert_allclose(colloc_gui.evaluate(scored).ap, out.ap)


def test_the_positive_categories_are_a_choice(run, scored):
    assert run("evaluate", scored, "--rankers", "none")[1].positives.tolist() == [24, 24]
    assert run("evaluate", scored, "--rankers", "none", "--positive", "1,3,4")[1].positives.tolist() == [36, 36]


def test_a_lexicon_as_gold(run, scored, tmp_path):
    gold = tmp_path / "gold.tsv"
    gold.write_text("expression\nX4 null\nx9 NULL\nnever seen\n", encoding="utf-8")
    _, out = run("evaluate", scored, "--gold", str(gold), "--unlisted-negative", "--rankers", "logistic")
    assert out[["labels", "positives"]].drop_duplicates().to_numpy().tolist() == [[60, 2]]
    assert out.ap.notna().all()


def test_one_class_gives_no_figures_and_says_why(run, scored):
    result, out = run("evaluate", scored.assign(category=0))
    assert (result.exit_code, len(out), out.ap.isna().all()) == (0, 7, True)
    assert "Every label so far is negative" in result.stderr


def test_columns_made_from_labels_are_no_scores(scored):
    leaky = scored.assign(
        learned=scored.category, **{"category:first": scored.category}, accepts_pmi=scored.category > 1
    )
    assert set(colloc_gui.evaluate(leaky, rankers="none").ranking) == {"pmi", "mine"}


def test_a_replay_counts_what_was_found(run, scored):
    _, by_measure = run("simulate", scored, "--queue", "pmi")
    assert by_measure.found.tolist() == (scored.sort_values("pmi", ascending=False).category > 1).cumsum().tolist()
    _, learning = run("simulate", scored, "--queue", "likely")
    assert (learning.judgements.tolist(), learning.found.iloc[-1]) == (list(range(1, 61)), 24)


@pytest.mark.parametrize(
    ("command", "change", "options", "status", "message"),
    [
        ("evaluate", lambda f: f.drop(columns="category"), [], 1, "no column category"),
        ("evaluate", lambda f: f.drop(columns=["pmi", "mine"]), [], 1, "no column of scores"),
        ("evaluate", lambda f: f.assign(mine=["oops", *f.mine[1:]]), [], 1, "line 2: mine is “oops”"),
        ("evaluate", lambda f: f.head(0), [], 1, "no candidates"),
        ("evaluate", lambda f: f, ["--rankers", "forest"], 2, "no ranker called"),
        ("evaluate", lambda f: f, ["--positive", "7"], 2, "from 0 to 4"),
        ("evaluate", lambda f: f, ["--combine", "npmi"], 2, "no score called"),
        ("evaluate", lambda f: f, ["--unlisted-negative"], 2, "needs a gold file"),
        ("simulate", lambda f: f, ["--queue", "npmi"], 2, "no queue called"),
        ("simulate", lambda f: f.assign(category=""), [], 1, "nothing to replay"),
    ],
)
def test_a_fault_is_named_and_nothing_is_written(run, scored, command, change, options, status, message):
    result, out = run(command, change(scored), *options)
    assert (result.exit_code, out) == (status, None)
    assert message in result.stderr
