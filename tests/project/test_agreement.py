import krippendorff
import numpy as np
import pytest
from click.testing import CliRunner
from sklearn.metrics import accuracy_score, cohen_kappa_score, confusion_matrix
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

from colloc_gui.cli.agreement import command
from colloc_gui.project.agreement import Ratings, confusion, figures
from colloc_gui.project.team_files import read_ratings

CHECK = ["000", "001", "110", "222", "334", "444", "000", "122", "313", "000"]


def ratings_of(matrix):
    return Ratings.of({item: dict(zip("ABCD", row, strict=False)) for item, row in enumerate(matrix)})


@pytest.mark.parametrize("seed", range(8))
def test_figures_equal_independent_libraries(seed):
    chance = np.random.default_rng(seed)
    shape = (120, 2 + seed % 3)
    five = np.where(chance.random(shape) < 0.6, chance.integers(5, size=(120, 1)), chance.integers(5, size=shape))
    missing = chance.random(shape) < 0.25
    ratings = ratings_of(np.where(missing, chance.integers(-3, 0, size=shape), five).tolist())
    raw, fleiss, alpha, *cohens = figures(ratings, {2, 3, 4})
    for scale, values in (("categories", five), ("binary", (five >= 2).astype(int))):
        complete = values[~missing.any(axis=1)]
        assert getattr(fleiss, scale) == pytest.approx(fleiss_kappa(aggregate_raters(complete)[0]))
        expected = krippendorff.alpha(np.where(missing, np.nan, values).T, level_of_measurement="nominal")
        assert getattr(alpha, scale) == pytest.approx(expected)
        for pair, cohen in zip(ratings.pairs, cohens, strict=True):
            both = values[~missing[:, pair].any(axis=1)][:, pair].T
            assert getattr(cohen, scale) == pytest.approx(cohen_kappa_score(*both))
            if scale == "categories":
                assert (confusion(ratings.matrix, [pair]) == confusion_matrix(*both)).all()
        if shape[1] == 2:
            assert getattr(raw, scale) == pytest.approx(accuracy_score(*complete.T))


def test_one_category_leaves_kappa_and_alpha_undefined():
    raw, *others = figures(ratings_of([[3, 3], [3, 3], [0, -1]]), {3})
    assert (raw.categories, raw.items) == (1, 2)
    assert np.isnan([(figure.categories, figure.binary) for figure in others]).all()
    assert np.isnan([figure.categories for figure in figures(ratings_of([]), {3})]).all()


def test_the_command_on_three_annotators_files(tmp_path):
    heads = ["x\ty\tcategory\n", "Title\nY;X;Category\n", "expression,category\n"]
    lines = ["a{}\tb\t{}\n", "B;A{};{}\n", "a{} b,{}\n"]
    for who in range(3):
        text = heads[who] + "".join(lines[who].format(item, said[who]) for item, said in enumerate(CHECK))
        (tmp_path / f"{who}.csv").write_text(text)
    result = CliRunner().invoke(command, [*map(str, tmp_path.glob("*.csv")), "-o", str(tmp_path / "out.tsv")])
    assert "Fleiss's kappa 0.5549 0.7285 10" in " ".join(result.output.split())
    assert "fleiss_kappa\t\t0.55" in (tmp_path / "out.tsv").read_text("utf-8")


def test_namesakes_are_told_apart_but_a_copy_is_not_a_second_annotator(labels, new_labels, tmp_path):
    other = new_labels("other")
    labels.label([0, 4, 5], 4)
    other.label([0, 4, 5], 1)
    ratings, _ = read_ratings([labels.project.path, other.project.path], {4})
    assert (ratings.annotators, len(ratings.items)) == (["First", "First (other)"], 3)
    assert read_ratings([labels.project.path] * 2, {4})[0].items == []


def test_a_name_in_another_case_and_a_label_with_an_exponent_read_as_usual(tmp_path):
    (path := tmp_path / "both.csv").write_text(
        "expression,annotator,category\nred tape,First,4.00E+00\nred tape,Second,4\n"
        "old man,FIRST,0E+00\nold man,Second,1\n"
    )
    ratings, _ = read_ratings([path], {4})
    assert (ratings.annotators, ratings.matrix.tolist()) == (["First", "Second"], [[4, 4], [0, 1]])


def test_a_yes_no_file_against_categories(labels, tmp_path):
    labels.label([0], 4)
    labels.label([3], 1)
    (tmp_path / "Second.tsv").write_text("x\ty\tcollocation\nred\ttape\t1\nview\tpoint\t0\n")
    ratings, yes_no = read_ratings([labels.project.path, tmp_path / "Second.tsv"], {4})
    assert (ratings.matrix.tolist(), yes_no) == ([[1, 1], [0, 0]], True)
