import threading

import numpy as np
import polars as pl
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

import colloc_gui
from colloc_gui.compositionality.options import PAPER
from colloc_gui.project.project import Project
from colloc_gui.ranking.attributes import Attributes
from colloc_gui.ui.compositionality import jobs, results
from colloc_gui.ui.compositionality.ratings import project_ratings
from colloc_gui.ui.compositionality.scorer import TASK
from colloc_gui.ui.compositionality.settings import SettingsForm
from tests.cli.test_extract import colloc
from tests.compositionality.planted import write_planted
from tests.corpora import write_text
from tests.ui.driving import choose_file, click, dialog, press, saved_labels

RATED = "type\texpression\trating\nA-N\tred tape\t5\nA-N\tred brush\t95\nA-N\tgreat deal\t40\nN-N\t<b>no such\t50\n"


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write_planted(tmp_path_factory.mktemp("planted") / "planted.conllu")


@pytest.fixture
def view(open_workspace, corpus, settle):
    view = open_workspace([corpus]).show_tab("compositionality")
    settle()
    return view


def cells(table, column_id):
    return next(column for column in table.columns if column.id == column_id).texts(table.order.tolist())


def by_expression(view, column_id):
    return dict(zip(cells(view.table, "expression"), cells(view.table, column_id), strict=True))


def select(view, expression):
    view.table.go_to(view.results.table["expression"].index_of(expression))


def enter(field, text):
    field.setFocus()
    field.setText(text)
    QTest.keyClick(field, Qt.Key.Key_Return)


def test_candidates_are_scored_plotted_and_explained(view, window, settle):
    assert view.table.hasFocus()
    bins = by_expression(view, "bin")
    assert (bins["red tape"], bins["red brush"]) == ("low", "high")
    assert by_expression(view, "c1")["rare bird"].startswith("(")
    assert view.panels.current().histogram.counts["A-N"].sum() == 3
    scatter, row = view.panels.current().scatter, view.results.table["expression"].index_of("red brush")
    point = QPointF(*view.results.table.select("modifier_pmi_cosine", "head_pmi_cosine").row(row))
    place = scatter.mapFromScene(scatter.getPlotItem().vb.mapViewToScene(point))
    QTest.mouseClick(scatter.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert view.table.current_row() == row and scatter.marker.getData()[0] == pytest.approx([point.x()])

    select(view, "great deal")
    view.panels.tabs.setCurrentIndex(1)
    settle()
    assert [{word[:-1] for word in cells(table, "word")} for table in view.panels.current().lists] == [
        {"amount"},
        {"shop"},
        set(),
    ]
    view.panels.tabs.setCurrentIndex(2)
    settle()
    for cluster, words in enumerate(cells(view.panels.current().table, "words")):
        view.panels.current().table.go_to(cluster)
        settle()
        assert {line.left[:4] for line in view.concordance.lines} == {words[:4]}
    assert "c3" not in view.results.table
    click(view, "Add c3")
    settle()
    assert by_expression(view, "c3")["great deal"] and view.subject_label.text().startswith("great deal")
    assert window.minimumSizeHint().width() <= 1366 and window.minimumSizeHint().height() <= 700


def test_typed_expressions_can_be_labelled_swapped_and_removed(view, window, settle):
    for text in ("tape", "red tape", "red herring"):
        enter(view.sources.words, text)
        settle()
    assert by_expression(view, "occurrences") == {"red tape": "40", "red herring": "0"}
    view.table.setFocus()
    press(window, "4")
    select(view, "red tape")
    press(window, "3")
    assert saved_labels(view.workspace) == {"red herring": 4, "red tape": 3}
    assert view.workspace.statuses[view.workspace.table["expression"].index_of("red tape")] == 3
    select(view, "red tape")
    before = view.results.table.select("modifier_cosine", "head_cosine").row(0)
    click(view, "Swap head")
    settle()
    assert view.results.table.select("head_cosine", "modifier_cosine").row(0) == before
    click(view, "Remove")
    settle()
    assert cells(view.table, "expression") == ["red herring"]
    view.sources.choose("labelled")
    settle()
    assert by_expression(view, "label") == {"red tape": "3 Term or half-idiom"}


def test_a_rated_list_gives_the_results_table_of_the_api(view, window, settle, corpus, tmp_path):
    view.panels.tabs.setCurrentIndex(3)
    assert view.panels.current().empty.isVisible()
    click(view.sources, "Open a list…")
    choose_file(window, listed := write_text(tmp_path / "list.tsv", RATED))
    settle()
    expected = colloc_gui.score_compositionality(corpus, listed)
    differences = [row["difference"] for row in expected.attrs["evaluation"]]
    assert cells(view.panels.current().table, "difference") == [
        "" if each is None else f"{each:.1f}" for each in differences
    ]
    view.export(tmp_path / "out.tsv")
    settle()
    written = pl.read_csv(tmp_path / "out.tsv", separator="\t")
    assert written.columns == list(expected.columns)
    assert written["expression"].to_list() == cells(view.table, "expression")
    view.sources.open_list(write_text(tmp_path / "bad.tsv", "expression\nred tape\ntape\n"))
    settle()
    assert "not two words" in view.body.empty.text.text() and not view.label_targets()


def test_ratings_are_saved_for_each_annotator_and_outlive_the_window(view, window, settle):
    workspace = view.workspace
    for expression, text in (("red tape", "10"), ("red brush", "90"), ("great deal", "101"), ("rare bird", "7")):
        select(view, expression)
        enter(view.rating, text)
    enter(view.rating, "")
    workspace.project.annotator = "second"
    select(view, "red tape")
    enter(view.rating, "20")
    assert by_expression(view, "rating") == {"red tape": "15", "red brush": "90", "great deal": "", "rare bird": ""}
    assert np.nansum(project_ratings(Project.open(workspace.project.path), view.results.table)[1]) == 105

    workspace.set_blind(True)
    assert [column.id for column in view.table.columns] == ["expression", "type", "occurrences", "own rating", "label"]
    assert not view.panels.tabs.isVisible()
    workspace.set_blind(False)
    view.sources.choose("rated")
    view.panels.tabs.setCurrentIndex(3)
    settle()
    window.close_project()
    window.open_paths([workspace.project.path])
    settle()
    again = window.workspace.page.current_view()
    assert by_expression(again, "rating") == {"red tape": "15", "red brush": "90"}
    assert cells(again.panels.current().table, "covered")[0] == "2"


def test_ratings_and_labels_are_undone_in_turn(view, window):
    def saved():
        own, _ = project_ratings(Project.open(view.workspace.project.path), view.results.table)
        return own[~np.isnan(own)].tolist(), saved_labels(view.workspace)

    select(view, "red tape")
    enter(view.rating, "10")
    select(view, "red tape")
    view.give_label(4)
    select(view, "red tape")
    enter(view.rating, "30")
    for expected in (([10], {"red tape": 4}), ([10], {}), ([], {})):
        QTest.keyClick(view.rating, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
        assert saved() == expected
    view.workspace.redo()
    assert saved() == ([10], {}) and by_expression(view, "own rating")["red tape"] == "10"


def test_the_scores_become_columns_that_follow_the_settings(view, window, settle, monkeypatch, tmp_path):
    workspace = view.workspace
    view.as_columns.click()
    click(view, "Add c3")
    settle()
    assert "compositionality" in workspace.shown_columns()
    assert workspace.table["c3"].to_list() == view.results.table["c3"].to_list()
    assert {"compositionality", "c1", "c2"} <= set(Attributes(workspace.table).names)
    before = workspace.table["c1"].to_list()
    click(view, "Settings…")
    click(dialog(window), "The paper's own")
    dialog(window).findChild(SettingsForm).numbers["context_span"].setValue(1)
    click(dialog(window), "Score")
    settle()
    assert (view.results.request.options.base, view.results.request.options.paper) == (PAPER.base, True)
    after = view.results.table["c1"].to_list()
    assert workspace.table["c1"].to_list() == after != before and "c3" not in workspace.table

    monkeypatch.setattr(jobs, "MANY_ITEMS", 0)  # As for a large table, in another process.
    workspace.show_tab("candidates").give_label(0)  # A project with no work in it is not kept.
    window.close_project()
    window.open_paths([workspace.project.path])
    settle()
    assert window.workspace.table["c1"].to_list() == after
    assert colloc("export", workspace.project.path, "-o", tmp_path / "out.tsv").exit_code == 0
    exported = pl.read_csv(tmp_path / "out.tsv", separator="\t").select("compositionality", "c1", "c2")
    assert exported.fill_null(np.nan).equals(window.workspace.table.select(exported.columns))


def test_scoring_can_be_cancelled_and_follows_the_filters(view, window, settle, monkeypatch):
    workspace, gate, score = view.workspace, threading.Event(), results.score_together
    monkeypatch.setattr(results, "score_together", lambda *given: gate.wait(20) and score(*given))
    workspace.set_row_filter("Red", (workspace.table["x"] == "red").to_numpy())
    view.sources.choose("filtered")
    assert not view.label_targets()
    click(view.body, "Cancel")
    gate.set()
    assert not window.tasks.is_running(TASK)
    click(view.body, "Score again")
    settle()
    assert set(cells(view.table, "expression")) == {"red tape", "red brush"}
    workspace.show_tab("candidates")
    workspace.set_row_filter("Red", np.zeros(workspace.table.height, bool))
    workspace.show_tab("compositionality")
    assert view.body.empty.title.text() == "There is nothing to score"


def test_a_table_of_counts_says_that_it_needs_a_corpus(open_workspace, tmp_path):
    counts = write_text(tmp_path / "counts.tsv", "x\ty\tf_xy\tf_x\tf_y\tn\nred\ttape\t5\t10\t20\t1000\n")
    view = open_workspace([counts]).show_tab("compositionality")
    assert view.body.empty.title.text() == "Compositionality needs a corpus"
