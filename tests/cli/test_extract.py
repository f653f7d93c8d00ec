import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import colloc_gui
from colloc_gui.cli import main
from colloc_gui.measures.catalogue import MEASURES
from tests.corpora import write_text

COUNTS = "x\ty\tf_xy\tf_x\tf_y\tn\tsource\nnull\tNA\t5\t10\t20\t1000\t007\n"


def colloc(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def read(path):
    return pd.read_csv(path, sep="\t", keep_default_na=False, dtype=str)


@pytest.fixture
def corpus(tmp_path):
    return write_text(tmp_path / "c.txt", "The red tape is in hard disk.\n" * 6)


def test_extract_writes_the_promised_columns(corpus, tmp_path):
    assert colloc("extract", corpus, "-o", tmp_path / "out.tsv").exit_code == 0
    table = read(tmp_path / "out.tsv")
    assert " ".join(table.columns[:12]) == "expression x x_pos y y_pos relation pos_pattern direction f_xy f_x f_y n"
    assert list(table.columns[12:]) == list(MEASURES)
    assert {"red tape", "hard disk"} <= set(table.expression)
    colloc("extract", corpus, "-o", tmp_path / "out.tsv", "--measures", "pmi,l1_norm")
    assert list(read(tmp_path / "out.tsv").columns[12:]) == ["pmi", "l1_norm"]


def test_a_project_stands_for_its_corpus_and_settings(corpus, tmp_path):
    assert colloc("extract", corpus, "--pairs", "adjacent", "-o", tmp_path / "p.colloc").exit_code == 0
    assert set(colloc_gui.extract(tmp_path / "p.colloc").expression) == {"red tape", "hard disk"}
    assert "tape is in hard" in set(colloc_gui.extract(tmp_path / "p.colloc", pairs="phrase").expression)


def test_no_output_replaces_the_corpus(corpus):
    before = corpus.read_bytes()
    assert colloc("extract", corpus, "-o", corpus).exit_code == 1
    assert corpus.read_bytes() == before


def test_a_fault_is_one_line_and_leaves_no_output(tmp_path):
    bad = write_text(tmp_path / "bad.conllu", "1\ta\ta\tX\t_\t_\t0\troot\t_\t_\n2\tb\tb\tX\t_\t_\t9\tdep\t_\t_\n\n")
    result = colloc("extract", bad, "-o", tmp_path / "out.tsv")
    assert result.exit_code == 1
    assert len(result.stderr.splitlines()) == 1 and "bad.conllu, line 2" in result.stderr
    assert not (tmp_path / "out.tsv").exists()


@pytest.mark.parametrize(
    "wrong", [["--pairs", "nearby"], ["--measures", "mpi"], ["--window", "0"], ["--patterns", "N"]]
)
def test_a_wrong_call_exits_2(corpus, tmp_path, wrong):
    assert colloc("extract", corpus, "-o", tmp_path / "out.tsv", *wrong).exit_code == 2


def test_score_carries_other_columns_and_keeps_words(tmp_path):
    assert colloc("score", write_text(tmp_path / "c.tsv", COUNTS), "-o", tmp_path / "out.tsv").exit_code == 0
    [row] = read(tmp_path / "out.tsv").itertuples()
    assert (row.x, row.y, row.source, float(row.conditional_probability)) == ("null", "NA", "007", 0.5)


@pytest.mark.parametrize(
    "counts", ["11\t10\t20\t1000", "5\t10\t4\t1000", "5\t10\t20\t24", "-1\t10\t20\t99", "a\t1\t1\t1"]
)
def test_impossible_counts_name_their_line(tmp_path, counts):
    result = colloc("score", write_text(tmp_path / "c.tsv", f"{COUNTS}a\tb\t{counts}\t\n"), "-o", tmp_path / "out.tsv")
    assert result.exit_code == 1 and "c.tsv, line 3" in result.stderr


def test_score_takes_a_data_frame():
    counts = pd.DataFrame({"x": "a", "y": "b", "f_xy": 5, "f_x": 10.0, "f_y": 20, "n": 1000, "seen": True}, index=[7])
    scored = colloc_gui.score(counts, measures=["pmi"])
    assert scored.loc[7, "pmi"] == pytest.approx(4.643856)
    assert scored.seen.tolist() == [True]


def test_the_api_does_not_import_qt(corpus):
    program = "import sys, colloc_gui; colloc_gui.extract(sys.argv[1]); sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program, corpus]).returncode == 0


@pytest.mark.parametrize("name", ["out.tsv", "out.csv", "out.xlsx"])
def test_results_saved_beside_the_corpus_are_not_counted_with_it(corpus, name):
    before = colloc_gui.extract(corpus.parent, min_freq=1)
    assert colloc("extract", corpus.parent, "-o", corpus.with_name(name)).exit_code == 0
    with pytest.warns(UserWarning, match="a table of results"):
        assert colloc_gui.extract(corpus.parent, min_freq=1).equals(before)


def test_the_name_of_the_output_never_belies_its_format(corpus, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert colloc("extract", corpus, "-o", "-", "--raw").stdout.startswith("expression\tx\t")
    assert colloc("extract", corpus, "-o", "out.tsv.gz").exit_code == 1
    assert list(tmp_path.iterdir()) == [corpus]


def test_a_cache_that_cannot_be_written_says_how_to_move_it(corpus, tmp_path, monkeypatch):
    monkeypatch.setenv("COLLOC_CACHE", str(write_text(tmp_path / "a file", "")))
    result = colloc("extract", corpus, "-o", tmp_path / "out.tsv")
    assert result.exit_code == 1 and "set COLLOC_CACHE" in result.stderr


def test_accented_paths_and_arguments_work_in_an_ascii_locale(corpus, tmp_path):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "COLLOC_CACHE": str(tmp_path / "caché")}
    text, output = corpus.rename(corpus.with_name("un récit.txt")), tmp_path / "résultat.tsv"
    arguments = ["extract", text, "--subcorpus", f"file={text.name}", "--measures", "pmi", "-o", output]
    subprocess.run([sys.executable, "-m", "colloc_gui", *arguments], env=os.environ | ascii_only, check=True)
    assert "red tape" in set(read(output).expression)


def test_the_api_takes_whole_numbers_of_any_type(corpus):
    expected = colloc_gui.extract(corpus, pairs="window", window=2, min_freq=1)
    assert colloc_gui.extract(corpus, pairs="window", window=2.0, min_freq=np.int64(1)).equals(expected)
    for wrong in (1.5, "2", float("nan")):
        with pytest.raises(colloc_gui.CollocError, match="min_freq must be a whole number"):
            colloc_gui.extract(corpus, min_freq=wrong)


def test_an_expression_can_be_a_pair_of_words(corpus):
    scored = colloc_gui.score_compositionality(corpus, [("red", "tape")], scores="c1")
    assert scored[["expression", "occurrences"]].to_numpy().tolist() == [["red tape", 6]]
