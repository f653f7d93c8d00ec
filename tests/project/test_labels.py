import random

import polars as pl
import pytest

from colloc_gui.project.labels import Labels
from colloc_gui.project.model import DISPUTED, ERROR, UNLABELLED, UNSURE, Item, Word
from colloc_gui.project.project import Project


def untagged(*rows):
    return pl.DataFrame(rows, ["expression", "x", "y"], orient="row")


def test_a_batch_is_one_undo_step_and_undo_appends(labels):
    labels.label([0], 1, note="kept")
    assert labels.label([0, 1], 4).tolist() == [0, 1]
    labels.undo()
    assert (labels.mine[:2].tolist(), labels.note(0)) == ([1, UNLABELLED], "kept")
    labels.redo()
    assert (labels.mine[:2].tolist(), labels.note(0)) == ([4, 4], "kept")
    assert [each.action for each in labels.project.log] == ["label"] * 3 + ["undo"] * 2 + ["redo"] * 2
    labels.restore(labels.project.log[:1])
    assert labels.mine[0] == 1


def test_a_note_keeps_the_label_and_its_queue(labels):
    labels.label([0], 4, queue="random")
    labels.set_note(0, "why")
    assert [(each.status, each.queue, each.note) for each in labels.judgements(0)] == [(4, "random", "why")]


def test_unsure_and_errors_are_neither_positive_nor_negative(labels):
    for row, status in enumerate([4, 1, UNSURE, ERROR]):
        labels.label([row], status)
    assert labels.binary()[:5].tolist() == [1, 0, -1, -1, -1]
    labels.project.set_positive({1})
    assert labels.binary()[:2].tolist() == [0, 1]


@pytest.mark.parametrize(
    ("rule", "expected"),
    [("unanimous", [3, DISPUTED, DISPUTED]), ("majority", [3, 3, DISPUTED]), ("adjudicated", [3, DISPUTED, 2])],
)
def test_gold_rules(labels, label_as, rule, expected):
    for annotator, said in {"First": [3, 3, 0], "Second": [3, 3, 1], "Third": [UNSURE, 4, UNSURE]}.items():
        for row, status in enumerate(said):
            label_as(annotator, [row], status)
    label_as("First", [2], 2, adjudicate=True)
    labels.project.set_gold_rule(rule)
    labels.refresh()
    assert labels.gold[:3].tolist() == expected
    assert (labels.mine[:3].tolist(), labels.disagreed[:3].tolist()) == ([3, 3, 0], [False, True, True])


def test_labels_carry_over_by_words_then_expression(labels):
    for row, status in {0: 4, 1: 1, 3: 3, 4: 2, 6: 0}.items():
        labels.label([row], status)
    other = untagged(
        ("red tape", "red", "tape"),
        ("tape red", "tape", "red"),  # The words fit two rows, so the expression decides.
        ("make decisions", "make", "decision"),
        ("points of view", "points", "view"),
        ("the red cross", "red", "cross"),
        ("x", "NA", "-ing"),
        ("y", "-ing", "NA"),
    )
    moved = Labels(labels.project, other)
    assert moved.mine.tolist() == [4, -1, 1, 3, 2, -1, -1]
    assert [each.item for each in moved.orphans()] == [labels.item(6)]
    assert Labels(labels.project, labels.table).mine.tolist() == labels.mine.tolist()


def test_a_rows_own_label_keeps_out_a_carried_one(labels):
    labels.label([0], 4)
    moved = Labels(labels.project, untagged(("red tape", "red", "tape")))
    moved.label([0], 1)
    assert (moved.mine[0], [each.status for each in moved.orphans()]) == (1, [4])
    moved.undo()
    assert moved.mine[0] == 4
    moved.label([0], UNLABELLED)
    assert moved.mine[0] == UNLABELLED


def test_two_labels_for_one_row_are_both_accounted_for(labels):
    labels.label([1], 1)
    labels.label([2], 0)
    moved = Labels(labels.project, untagged(("make decisions", "make", "decision")))
    assert (moved.mine[0], [each.status for each in moved.orphans()]) == (0, [1])


def test_a_rare_pair_labelled_in_a_sketch_does_not_label_another_relation(labels):
    rare = Item((Word("tape", "NOUN"), Word("red", "ADJ")), "nsubj", "tape is red")
    labels.label_items([rare], 0, "sketch")
    assert not labels.by_row and [each.item for each in labels.orphans()] == [rare]
    assert Labels(labels.project, labels.table.with_columns(relation=pl.lit(""))).mine[0] == 0


def test_longer_expressions_are_kept(labels):
    longer = Item.from_text("as a matter of fact")
    assert len(labels.label_items([longer], 4)) == 0
    assert (labels.status_of(longer), Item.from_key(longer.key)) == (4, longer)
    assert [each.item for each in labels.orphans()] == [longer]


def test_samples_are_seeded_and_count_wherever_they_are(labels):
    sample = labels.draw_sample([5, 0, 3, 1], 3, seed=1, population="some")
    assert sample.members == labels.draw_sample([0, 1, 3, 5], 3, seed=1, population="some").members
    turned = Labels(labels.project, labels.table.reverse())
    assert turned.sampled().tolist() == labels.sampled().tolist()[::-1]
    assert sorted(labels.rows_of(sample.members)) == labels.sampled().nonzero()[0].tolist()


@pytest.mark.parametrize("seed", range(3))
def test_following_each_change_equals_matching_afresh(labels, seed):
    chance = random.Random(seed)
    views = [labels, Labels(labels.project, untagged(("red tape", "red", "tape"), ("m d", "make", "decision")))]
    for _ in range(40):
        labels.project.annotator = chance.choice(["First", "Second"])
        view = chance.choice(views)
        view.refresh()
        if chance.random() < 0.3:
            chance.choice([view.undo, view.redo])()
        else:
            view.label([chance.randrange(2)], chance.choice([0, 4, UNSURE, UNLABELLED]))
    project = Project.open(labels.project.path)
    project.annotator = labels.project.annotator
    for view in views:
        view.refresh()
        fresh = Labels(project, view.table)
        assert (view.mine.tolist(), view.gold.tolist()) == (fresh.mine.tolist(), fresh.gold.tolist())
        assert set(view.orphans()) == set(fresh.orphans())
