import subprocess
import sys

import pytest
from click.testing import CliRunner

import colloc_gui
from colloc_gui.cli import main


def assert_agrees(shared, name, actual, rows):
    golden = shared / "golden"
    command = [sys.executable, golden / "compare.py", golden / f"{name}.tsv", actual, str(rows)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize(
    ("name", "options", "rows"),
    [
        ("en-ewt.dependency", "", 3585),
        ("en-ewt.adjacent", "--pairs adjacent", 4134),
        ("en-ewt.phrase", "--pairs phrase", 4338),
        ("cs-mixed.dependency", "--min-freq 1", 41558),
        ("cs-mixed.window", "--pairs window --context-span 5 --context-words 500", 2865),
    ],
)
def test_extract_agrees(shared, tmp_path, name, options, rows):
    corpus = shared / "data" / "corpora" / f"{name.split('.')[0]}.conllu.xz"
    output = tmp_path / "out.tsv"
    arguments = ["extract", str(corpus), "-o", str(output), "--raw", "--patterns", "all", *options.split()]
    assert CliRunner().invoke(main, arguments, catch_exceptions=False).exit_code == 0
    assert_agrees(shared, name, output, rows)


def test_score_agrees_on_extreme_counts(shared, tmp_path):
    lines = (shared / "golden" / "extreme-counts.tsv").read_text(encoding="utf-8").splitlines()
    counts, output = tmp_path / "counts.tsv", tmp_path / "out.tsv"
    counts.write_text("".join("\t".join(line.split("\t")[:6]) + "\n" for line in lines), encoding="utf-8")
    assert CliRunner().invoke(main, ["score", str(counts), "-o", str(output), "--raw"]).exit_code == 0
    assert_agrees(shared, "extreme-counts", output, 8)


def test_spacy_parses_give_natural_expressions(shared):
    table = colloc_gui.extract(shared / "data" / "corpora" / "enwiki-spacy" / "part-1.conllu.xz", measures="pmi")
    found = table[table.expression == "point of view"]
    assert found[["x", "y", "relation"]].to_numpy().tolist() == [["view", "point", "nmod+of"]]
    assert {"obj", "compound:prt"} <= set(table.relation)
    assert "dobj" not in set(table.relation)
