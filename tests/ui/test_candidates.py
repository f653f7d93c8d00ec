from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from colloc_gui.common.progress import Progress
from colloc_gui.measures.catalogue import MEASURES
from colloc_gui.pipeline.run import run_extraction
from colloc_gui.project.model import UNLABELLED
from colloc_gui.ui.candidates.chooser import ColumnChooser
from colloc_gui.ui.workspace import ExtraColumn
from tests.ui.driving import CONTROL, click, dialog, expressions, press, saved_labels


@pytest.fixture
def view(workspace):
    return workspace.show_tab("candidates")


def choose(box, value):
    box.setCurrentIndex(box.findData(value))
    assert box.currentData() == value


def test_filters_combine_and_clear(workspace, view):
    table = workspace.table
    QTest.keyClicks(view.filters.text, "RAIN")
    assert "heavy rain" in expressions(workspace, view.table.order)
    assert all("rain" in "".join(row).lower() for row in table[view.table.order].select("expression", "x", "y").rows())
    view.filters.text.clear()
    choose(view.filters.boxes["pos_pattern"], "ADJ:NOUN")
    choose(view.filters.boxes["relation"], "amod")
    choose(view.filters.boxes["label"], "unlabelled")
    view.filters.frequency.setValue(5)
    wanted = (table["pos_pattern"] == "ADJ:NOUN") & (table["relation"] == "amod") & (table["f_xy"] >= 5)
    wanted = np.flatnonzero(wanted.to_numpy() & (workspace.statuses == UNLABELLED))
    assert view.table.order.tolist() == wanted.tolist() != []

    press(workspace.window, "3")
    view.filters.text.setText(" ")
    assert view.table.order.tolist() == wanted.tolist()  # The labelled row stays under the user's hands.
    view.filters.text.setText("no such thing")
    assert view.label_targets() == []
    click(view, "Clear the filters")
    assert len(view.table.order) == table.height


def test_search_takes_words_in_any_form_or_order_and_hands_the_keyboard_back(workspace, view, window):
    press(window, "F", modifier=CONTROL)
    QTest.keyClicks(view.filters.text, "rain heavy")
    assert expressions(workspace, view.table.order) == ["heavy rain"]
    press(window, Qt.Key.Key_Down, "1")
    assert saved_labels(workspace) == {"heavy rain": 1}


def test_a_wide_table_is_sorted_and_scrolled_by_keyboard(workspace, view, window):
    workspace.show_columns(list(MEASURES))
    before, bar = view.table.viewport().grab().toImage(), view.table.horizontalScrollBar()
    press(window, Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_Home)
    after, expression = view.table.viewport().grab().toImage(), (0, 0, view.table.columnWidth(0) - 2, 200)
    assert bar.value() > 0 and after != before and after.copy(*expression) == before.copy(*expression)
    press(window, "T", modifier=CONTROL)
    menu = view.table.findChild(QMenu)
    next(entry for entry in menu.actions() if entry.text() == "PMI").trigger()
    menu.close()
    assert (np.diff(workspace.table["pmi"].to_numpy()[view.table.order]) <= 0).all() and bar.value() > 0


@pytest.mark.parametrize("labelling", [False, True])
def test_a_sort_waits_for_its_column_and_moves_no_row_under_a_labeller(workspace, view, window, labelling):
    workspace.set_state("sort", ["late", True])
    workspace.set_state("columns", ["label", "late"])
    view.follow_table()
    if labelling:
        press(window, "1")
    workspace.add_column(ExtraColumn("late", "Late", np.arange(workspace.table.height, dtype=float)))
    if labelling:
        assert view.table.order[0] == 0
        click(window.banners, "Sort by it")
    assert view.table.order[0] == workspace.table.height - 1


def test_the_chooser_searches_and_applies_presets(workspace, view):
    workspace.trigger("columns")
    chooser = dialog(workspace.window, ColumnChooser)
    chooser.search.setText("yule")
    assert {"yule_q", "yule_omega"} <= {name for name, item in chooser.items.items() if not item.isHidden()}
    assert chooser.items["pmi"].isHidden()
    chooser.presets.textActivated.emit("All")
    assert set(MEASURES) <= set(workspace.shown_columns())
    chooser.items["pmi"].setCheckState(0, Qt.CheckState.Unchecked)
    chooser.accept()
    assert "pmi" not in workspace.shown_columns()
    workspace.trigger("reset_table")
    assert workspace.shown_columns() == [
        "expression",
        "pos_pattern",
        "relation",
        "f_xy",
        "log_dice",
        "pmi",
        "signed_log_likelihood",
    ]


def test_a_low_measure_sorts_upwards_and_its_header_explains_it(workspace, view):
    workspace.show_columns(["offset_variance"])
    view.table.sort_by("offset_variance")
    assert (np.diff(workspace.table["offset_variance"].to_numpy()[view.table.order]) >= 0).all()
    tip = view.table.model().headerData(
        len(view.table.columns) - 1, Qt.Orientation.Horizontal, Qt.ItemDataRole.ToolTipRole
    )
    assert "Formula" in tip and "Low values" in tip


def test_many_rows_are_labelled_and_undone_as_one_step(workspace, view):
    press(workspace.window, Qt.Key.Key_Down, Qt.Key.Key_Down, modifier=Qt.KeyboardModifier.ShiftModifier)
    press(workspace.window, "2")
    assert list(saved_labels(workspace).values()) == [2, 2, 2]
    assert view.table.current_row() == view.table.order[3]
    press(workspace.window, "Z", modifier=CONTROL)
    assert saved_labels(workspace) == {}
    assert view.table.current_row() == view.table.order[0]
    press(workspace.window, "Y", modifier=CONTROL)
    assert len(saved_labels(workspace)) == 3


def test_columns_and_filters_from_other_views(workspace, view):
    rows = np.arange(workspace.table.height)
    workspace.add_column(ExtraColumn("mine", "Mine", rows * 1.0), show=True)
    view.table.sort_by("mine")
    workspace.add_column(ExtraColumn("mine", "Mine", -rows * 1.0))
    assert view.table.order.tolist() == rows[::-1].tolist()  # New scores move nothing.
    workspace.set_row_filter("Odd", rows % 2 == 1)
    assert (view.table.order % 2 == 1).all()
    workspace.show_row(10)
    assert (workspace.current_row, workspace.row_filters) == (10, {})


def test_the_contingency_table_adds_up(workspace, view):
    cells = [
        [int(cell.text().replace(",", "")) for cell in row[1:]]
        for row in view.details.currentWidget().widget().cells[1:]
    ]
    counts = workspace.table.row(workspace.current_row, named=True)
    assert (cells[0][0], cells[0][2], cells[2][0], cells[2][2]) == tuple(
        counts[name] for name in ("f_xy", "f_x", "f_y", "n")
    )
    assert np.array(cells)[:2, :2].sum() == counts["n"]


def test_new_settings_keep_the_labels_and_the_place(workspace, view, settle):
    workspace.show_row(workspace.table["expression"].index_of("heavy rain"))
    workspace.label([workspace.current_row], 1)
    corpus_view = workspace.show_tab("corpus")
    assert not corpus_view.extract_button.isEnabled()
    choose(corpus_view.form.choices["patterns"], "listed")
    corpus_view.form.tags.setText("ADJ:THING")
    assert not corpus_view.extract_button.isEnabled()
    corpus_view.form.tags.setText("adj:noun")
    choose(corpus_view.form.choices["pairs"], "adjacent")
    wanted = replace(workspace.settings, pairs="adjacent", patterns="ADJ:NOUN")
    run_extraction(workspace.paths, wanted, Progress())
    corpus_view.extract_button.click()
    settle()
    assert workspace.project.settings == wanted
    assert set(workspace.table["pos_pattern"]) == {"ADJ:NOUN"}
    assert expressions(workspace, [workspace.current_row]) == ["heavy rain"]
    assert workspace.labels.mine[workspace.current_row] == 1
    workspace.show_tab("corpus")
    assert "--pairs adjacent" in corpus_view.command.toPlainText()


def test_a_counts_file_opens_with_its_own_labels(open_workspace, tmp_path):
    path = tmp_path / "counts.csv"
    path.write_text(
        "x,y,f_xy,f_x,f_y,n,collocation\n=1+1,<b>,9,10,10,999,1\nof,the,20,200,300,999,0\nred,car,5,50,9,999,\n"
    )
    workspace = open_workspace([path])
    assert workspace.labels.binary().tolist() == [1, 0, -1]
    view = workspace.page.current_view()
    assert "gold set" in view.curves.basis.text()
    assert view.pane.expression.text() == "=1+1 <b>"
    press(workspace.window, "C", modifier=CONTROL)
    header, row = QApplication.clipboard().text().splitlines()
    assert header.split("\t")[0] == "Expression" and row.split("\t")[0] == "'=1+1 <b>"


def test_a_counts_files_own_scores_sort_as_numbers(open_workspace, tmp_path):
    (path := tmp_path / "counts.csv").write_text(
        "x,y,f_xy,f_x,f_y,n,mine\na,b,1,2,2,9,9\nc,d,1,2,2,9,10\ne,f,1,2,2,9,-5\n"
    )
    workspace = open_workspace([path])
    workspace.show_columns(["mine"])
    (table := workspace.page.candidates().table).sort_by("mine")
    assert expressions(workspace, table.order) == ["c d", "a b", "e f"]


def test_a_corpus_without_candidates_says_why(open_workspace, tmp_path):
    (path := tmp_path / "one.txt").write_text("word")
    workspace = open_workspace([path])
    assert workspace.page.waiting.text.text() == workspace.extraction.empty_reason != ""
    click(workspace.page, "Change the files or settings")
    assert workspace.page.tab_id == "corpus"
