"""Reading lists, evaluating against their ratings, and the command and API that do both."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.stats import spearmanr

import colloc_gui
from colloc_gui.common.errors import InputError
from colloc_gui.compositionality.bins import RATING_THRESHOLDS, bin_names
from colloc_gui.compositionality.evaluation import evaluate_scores, held_out_fit
from colloc_gui.compositionality.lists import read_list
from tests.cli.test_extract import colloc, read
from tests.corpora import write_text

RATED = "type\texpression\trating\nA-N\tred tape\t5\nA-N\tred brush\t95\nA-N\tgreat deal\t40\nN-N\tno such\t50\n"


@pytest.mark.parametrize(
    "content",
    [
        b"type\texpression\trating\nV-O\ttake place\t20\nA-N\tred wine\t90.5\n",
        "My list\n\nType;Expression;Rating\nv-o;take place;20\n;;\nadj-noun;red wine;90,5\n".encode("utf-16"),
        b"EN_V_OBJ\ttake place\t20\nEN_ADJ_NN\tred wine\t90.5\n",
    ],
)
def test_lists_read_alike_however_they_were_saved(content, tmp_path):
    (path := tmp_path / "list.csv").write_bytes(content)
    rows = read_list(path).items.select("type", "first", "second", "head_first", "rating").rows()
    assert rows == [("V-O", "take", "place", True, 20), ("A-N", "red", "wine", False, 90.5)]


def test_bare_lists_bins_heads_and_short_scales(tmp_path):
    def listing(text, *scale):
        return read_list(write_text(tmp_path / "list.txt", text), *scale)

    bare = listing("red tape\nkick the bucket\n")
    assert bare.items["second"].to_list() == ["tape", "bucket"] and not bare.rated
    coarse = listing("EN_V_SUBJ\tfamily move\thigh\n")
    assert coarse.rated and coarse.items.select("type", "rating_bin").row(0) == ("S-V", "high")
    assert listing("expression\thead\nattorney general\tattorney\n").items["head_first"][0]
    short = "expression\trating\n" + "".join(f"a b\t{rating}\n" for rating in (0.5, 1, 2, 4, 5))
    assert listing(short).items["rating"].to_list() == [10, 20, 40, 80, 100] and "0–5" in listing(short).note
    assert listing(short, (0, 10)).items["rating"].to_list() == [5, 10, 20, 40, 50]


@pytest.mark.parametrize(
    ("row", "cause"),
    [("A-N\ttape\t5", "not two words"), ("X-Y\ta b\t5", "X-Y"), ("A-N\ta b\t101", "101"), ("A-N\ta b\tmuch", "much")],
)
def test_a_faulty_row_is_named(row, cause, tmp_path):
    with pytest.raises(InputError, match=cause) as raised:
        read_list(write_text(tmp_path / "list.tsv", f"{RATED}{row}\n"))
    assert raised.value.line == 6


def test_a_held_out_fit_is_a_fit_to_all_the_others():
    chance = np.random.default_rng(0)
    values, ratings = chance.uniform(20, 80, (2, 12))
    expected = [np.polyval(np.polyfit(np.delete(values, n), np.delete(ratings, n), 1), values[n]) for n in range(12)]
    assert held_out_fit(ratings, values) == pytest.approx(expected)
    assert held_out_fit(ratings) == pytest.approx([np.delete(ratings, n).mean() for n in range(12)])


def test_the_results_table_holds_the_papers_figures():
    chance = np.random.default_rng(1)
    ratings, values = chance.integers(0, 101, (2, 40)).astype(float)
    counts, bins = np.arange(40), bin_names(values, RATING_THRESHOLDS)
    table = pl.DataFrame({"type": ["A-N", "V-O"] * 20, "occurrences": counts, "rating": ratings, "c1": values})
    table = table.with_columns(c1_bin=bins, rating_bin=pl.lit(""), intervening=0.5)
    results = evaluate_scores(table, min_freq=4)
    assert results["type"].unique(maintain_order=True).to_list() == ["all", "A-N", "V-O"]
    row, kept = results.filter(type="A-N", method="c1").row(0, named=True), np.s_[4::2]
    assert (row["items"], row["covered"], row["occurrences"], row["intervening"]) == (20, 18, counts[kept].sum(), 0.5)
    assert row["difference"] == pytest.approx(np.abs(values - ratings)[kept].mean())
    assert row["coarse_precision"] == pytest.approx((bins == bin_names(ratings, RATING_THRESHOLDS))[kept].mean())
    assert row["rho_low"] < row["rho"] == pytest.approx(spearmanr(values[kept], ratings[kept])[0])
    overall = {each["method"]: each for each in results.filter(type="all").to_dicts()}
    assert overall["log frequency"]["rho"] == pytest.approx(spearmanr(counts[4:], ratings[4:])[0])
    assert overall["constant mean"]["difference"] > np.abs(ratings[4:] - ratings[4:].mean()).mean()
    assert overall["random"]["coarse_precision"] == pytest.approx(1 / 3, abs=0.03)


def test_the_command_and_the_api_agree(planted, tmp_path):
    listed, output = write_text(tmp_path / "list.tsv", RATED), tmp_path / "out.tsv"
    ended = colloc("compositionality", planted, "--list", listed, "-o", output, "--clusters", 2)
    assert ended.exit_code == 0 and "constant mean" in ended.stdout and "model-labelled" in ended.stderr
    table = read(output)
    assert " ".join(table.columns[:11]) == "type expression occurrences c1 c2 c3 score c1_bin c2_bin c3_bin score_bin"
    assert table.loc[3, ["occurrences", "c1", "score_bin"]].tolist() == ["0", "", ""]
    for expressions in (listed, pd.read_csv(listed, sep="\t")):
        frame = colloc_gui.score_compositionality(planted, expressions, clusters=2)
        assert frame.c3[:3].tolist() == pytest.approx(table.c3[:3].astype(float).tolist())
        assert next(row for row in frame.attrs["evaluation"] if row["method"] == "score")["covered"] == 3
    assert "evaluation" not in colloc_gui.score_compositionality(planted, ["red tape"], scores="c1").attrs


def test_the_papers_preset_keeps_word_forms_apart(tmp_path):
    corpus = write_text(tmp_path / "c.txt", "The old dog helps children in the park. We all help a child here.\n" * 3)
    found = [colloc_gui.score_compositionality(corpus, ["help child"], paper=paper) for paper in (False, True)]
    assert [frame.occurrences[0] for frame in found] == [6, 3]


@pytest.mark.parametrize("wrong", [("--scores", "c4"), ("--clusters", 0), ("--rating-scale", 5, 0)])
def test_a_wrong_call_exits_2_and_writes_nothing(wrong, planted, tmp_path):
    listed, output = write_text(tmp_path / "list.tsv", RATED), tmp_path / "out.tsv"
    assert colloc("compositionality", planted, "--list", listed, "-o", output, *wrong).exit_code == 2
    assert not output.exists()


def test_the_list_is_never_replaced(planted, tmp_path):
    listed = write_text(tmp_path / "list.tsv", RATED)
    assert colloc("compositionality", planted, "--list", listed, "-o", listed).exit_code == 1
    assert listed.read_text(encoding="utf-8") == RATED


def test_a_title_above_a_list_without_a_header_is_passed_over(tmp_path):
    path = tmp_path / "disco.tsv"
    path.write_text("Test items\t\n\nEN_V_OBJ\ttake place\nEN_ADJ_NN\tred tape\n", encoding="utf-8")
    assert read_list(path).items.select("type", "expression").rows() == [("V-O", "take place"), ("A-N", "red tape")]
