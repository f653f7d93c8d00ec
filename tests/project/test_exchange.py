import polars as pl
import pytest

from colloc_gui.common.errors import InputError
from colloc_gui.common.tables import read_table
from colloc_gui.project.export import Snapshot, export_annotated
from colloc_gui.project.gold import gold_labels, own_labels
from colloc_gui.project.importing import plan_import
from colloc_gui.project.model import ERROR, UNSURE, Item, Word


@pytest.fixture
def written(tmp_path):
    def write(text):
        (tmp_path / "labels.csv").write_text(text, "utf-8")
        return tmp_path / "labels.csv"

    return write


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x,y,category\nDECISION,Make,3\nred,tape,1", {1: 1, 0: 0}),
        ("x,y,relation,collocation\ndecision,make,nsubj:pass,1", {2: 1}),
        ("x,y,collocation\nview,points,1\ntape,red,1", {3: 1}),
        ("expression,category\nPoint of view,4\nmake decision,0\nred tape,unsure", {3: 1, 1: 0}),
        ("expression,category\nred cross,2", {4: 1}),
        ("expression,category\nred cross,0\nRed Cross,2", {4: 1, 5: 0}),
        ("x,x_pos,y,category\nred,adj,cross,0", {5: 0}),
        ("expression,category\nred tape,4\nred tape,0\nNA -ing,3.0", {6: 1}),
    ],
)
def test_gold_rows_find_their_candidates(table, written, text, expected):
    binary = gold_labels(table, written(text)).binary
    assert {row: value for row, value in enumerate(binary.tolist()) if value >= 0} == expected


def test_a_lexicon_leaves_out_the_rarer_matches(table, written):
    gold = gold_labels(table, written("x\ty\ndecision\tmake\nblue\tmoon\n"), unlisted_negative=True)
    assert (gold.binary.tolist(), gold.matched, gold.unmatched) == ([0, 1, -1, 0, 0, 0, 0], 1, 1)


def test_gold_from_a_frame_and_a_table_without_words(table):
    gold = pl.DataFrame({"X": ["red"], "Y": ["tape"], "Collocation": [True]})
    assert gold_labels(table.select("expression"), gold).binary[0] == 1
    assert own_labels(pl.DataFrame({"category": [1.0, 2.0, float("nan"), None]}), "f").tolist() == [0, 1, -1, -1]
    assert own_labels(table, "f") is None


@pytest.mark.parametrize("text", ["x,y,category\na,b,1\na,c,5", "x,y,collocation\n\na,b,2", "x,y,category\n\nSum,,1"])
def test_bad_labels_name_their_line(table, written, text):
    with pytest.raises(InputError, match="line 3"):
        gold_labels(table, written(text))


def test_import_previews_and_overwrites_nothing_unasked(labels, written):
    labels.label([0, 3], 4, note="mine")
    path = written("Expression;Category\nred tape;1\npoint of view;4\nmade a decision;1\nblue moon;4\nblue moon;0")
    plan = plan_import(labels, path, "First")
    assert [entry.outcome for entry in plan.entries] == ["conflict", "unchanged", "new", "unmatched", "contradicted"]
    plan.apply()
    assert (labels.mine[:4].tolist(), [each.status for each in labels.orphans()]) == ([4, 1, -1, 4], [4])
    assert plan_import(labels, path, "First").accepted() == []
    plan_import(labels, path, "First").apply(replace_conflicts=True)
    assert (labels.mine[0], labels.note(0)) == (1, "mine")
    assert plan_import(labels, path, "First").accepted(replace_conflicts=True) == []
    labels.undo()
    labels.undo()
    assert labels.mine[:4].tolist() == [4, -1, -1, 4]


def test_a_preview_counts_the_labels_that_another_annotator_contradicts(labels, tmp_path):
    labels.label([0, 3], 4)
    (path := tmp_path / "theirs.csv").write_text("expression,category\nred tape,1\npoints of view,4\nNA -ing,0\n")
    assert plan_import(labels, path, "Second").disagreements() == 1


def test_a_yes_no_gold_set(labels, written):
    plan_import(labels, written("x,y,collocation\nred,tape,1\nview,point,0"), "gold", gold_set=True).apply()
    assert labels.binary()[:4].tolist() == [1, -1, -1, 0]
    assert labels.gold_set.nonzero()[0].tolist() == [0, 3]


def said(labels):
    current = (each for voices in labels.project.current.values() for each in voices.values())
    return {(each.item, each.voice, each.annotator, each.status, each.note) for each in current}


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".xlsx"])
@pytest.mark.parametrize("team", [False, True])
def test_export_then_import_gives_the_same_labels(labels, label_as, new_labels, tmp_path, suffix, team):
    notes = ["=1+1", "-ing", '"', "NA", "a\tb\r\nc\n", "'=", " č "]
    for row, status in enumerate([0, 1, 2, UNSURE, ERROR, -1, 4]):
        labels.label([row], status, note=notes[row], queue="random")
    gone = Item((Word("blue", "ADJ"), Word("moon", "NOUN", "Gender=Fem")), "amod", "blue moon")
    labels.label_items([Item.from_text("as a matter of fact"), gone], 4)
    if team:
        label_as("Třetí osoba", [0, 1], 1, note="no")
        label_as("First", [0], 3, adjudicate=True, queue="adjudication")
    path = tmp_path / f"out{suffix}"
    assert export_annotated(labels.table, Snapshot.of(labels), path) == 9
    assert plan_import(labels, path, "Other").accepted(replace_conflicts=True) == []
    fresh = new_labels("fresh")
    plan_import(fresh, path, "Other").apply()
    assert said(fresh) == said(labels)
    assert [(j.time, j.queue) for j in fresh.judgements(2)] == [(j.time, j.queue) for j in labels.judgements(2)]


def test_export_follows_the_chosen_rows_and_columns(labels, label_as, tmp_path):
    label_as("First", [0, 3], 4)
    label_as("Second", [3], 1)
    table = labels.table.with_columns(note=pl.lit("theirs"))
    export_annotated(table, Snapshot.of(labels), tmp_path / "a.tsv", [3, 1, 0], ["expression", "note"])
    frame = read_table(tmp_path / "a.tsv", [("expression",)])
    assert frame.select(
        "expression", "note_in_file", "category", "status", "category:First", "category:Second"
    ).rows() == [
        ("points of view", "theirs", "", "disputed", "4", "1"),
        ("made a decision", "theirs", "", "", "", ""),
        ("red tape", "theirs", "4", "", "4", ""),
    ]


def test_a_category_typed_into_a_team_export_is_not_ignored(labels, written):
    path = written("expression,category,category:First,category:Second\nred tape,4,4,4\npoint of view,3,1,")
    entries = plan_import(labels, path, "Third").entries
    assert [(e.label.annotator, e.label.status) for e in entries] == [
        ("First", 4),
        ("Second", 4),
        ("First", 1),
        ("Third", 3),
    ]
