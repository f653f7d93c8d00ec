from dataclasses import replace

import numpy as np
from lxml import etree
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from colloc_gui.common.progress import Progress
from colloc_gui.lexicon.headwords import Headword
from colloc_gui.lexicon.index import build_index
from colloc_gui.lexicon.notebook import Notebook
from colloc_gui.lexicon.subcorpora import OTHERS
from colloc_gui.pipeline.run import run_extraction
from colloc_gui.pipeline.settings import Settings
from colloc_gui.project.export import Snapshot, export_annotated
from colloc_gui.project.project import Project
from colloc_gui.ui.sketch.known import OnlyNewBox
from colloc_gui.ui.workspace import ExtraColumn
from tests.corpora import write_text
from tests.lexicon.sketching import MARKUP, write_markup_corpus
from tests.ui.driving import CONTROL, choose_file, click, press, saved_labels

ALT, LEFT_BUTTON, ENTER = Qt.KeyboardModifier.AltModifier, Qt.MouseButton.LeftButton, Qt.Key.Key_Return


def listed(page, column=None):
    cells = page.board.cells.items()
    return [page.board.form(cell.pick) for (_, at), cell in cells if cell.pick and column in (None, at)]


def middle(board, form):
    place = next(place for place, cell in board.cells.items() if cell.pick and board.form(cell.pick) == form)
    board.scrollTo(index := board.model().index(*place))
    return board.visualRect(index).center()


def select(page, form):
    QTest.mouseClick(page.board.viewport(), LEFT_BUTTON, pos=middle(page.board, form))


def on_disk(workspace):
    """Each entry's groups, with each form and how many examples it has."""
    return {
        entry.headword.text: [(title, [(m.form, len(m.examples)) for m in members]) for title, members in entry.groups]
        for entry in Notebook(Project.open(workspace.project.path)).entries()
    }


def test_typing_double_clicking_and_going_back(view, window, settle):
    press(window, "L", modifier=CONTROL)
    press(window, *"HEAV")
    assert view.word.offered[0] == Headword("heavy", "ADJ")
    popup = view.word.completions.popup()
    for key in (Qt.Key.Key_Down, ENTER):
        QTest.keyClick(popup, key)
    settle()
    assert listed(view.collocates)[0] == "heavy rain" and view.concordance.lines[0].second == "rain"
    board = view.collocates.board
    select(view.collocates, "heavy pan")
    QTest.keyClick(board, Qt.Key.Key_Right)
    assert view.pick.collocation.form in listed(view.collocates, 1)
    QTest.mouseDClick(board.viewport(), LEFT_BUTTON, pos=middle(board, "heavy snow"))
    assert view.headword == Headword("snow", "NOUN")
    press(window, Qt.Key.Key_Left, Qt.Key.Key_Left, modifier=ALT)
    press(window, Qt.Key.Key_Right, modifier=ALT)
    assert view.headword.text == "heavy"
    view.word.begin()
    view.word.setText("decission")
    press(window, ENTER)
    assert view.placeholder.empty.text.text() == "Did you mean “decision”?" and not view.label_targets()


def test_the_index_is_made_when_a_word_is_first_double_clicked(open_workspace, tmp_path, settle):
    workspace = open_workspace([write_text(tmp_path / "c.txt", "The red tape is in the way.\n" * 6)])
    title = workspace.page.candidates().pane.expression
    QTest.mouseDClick(title, LEFT_BUTTON, pos=QPoint(12, title.height() // 2))
    settle()
    view = workspace.page.current_view()
    assert view.headword.text == "red" and listed(view.collocates) == ["red tape"]


def test_labels_by_key_reach_candidates_and_rarer_pairs(view, workspace, window):
    select(view.collocates, "make a decision")
    row = view.pick.target
    press(window, "3")
    rare = view.pick
    press(window, "0")
    assert workspace.labels.mine[row] == 3 and rare.collocation.row == -1
    assert saved_labels(workspace)[rare.collocation.form] == 0
    press(window, "Z", "Z", modifier=CONTROL)
    assert not saved_labels(workspace) and view.pick.target == row


def test_ranking_floor_and_more(view, workspace, settle):
    view.look_up("make")
    settle()
    before = listed(view.collocates)
    next(cell for cell in view.collocates.board.cells.values() if cell.more).more()
    settle()
    assert len(listed(view.collocates)) > len(before)
    workspace.add_column(ExtraColumn("ranker", "A ranker", np.arange(workspace.table.height, dtype=float)))
    view.options.ranking.setCurrentText("A ranker")
    view.options.floor.setValue(6)
    settle()
    picks = [cell.pick for (_, column), cell in view.collocates.board.cells.items() if cell.pick and not column]
    rows = [pick.collocation.row for pick in picks]
    assert len(rows) > 2 and rows == sorted(rows, reverse=True)
    assert min(pick.collocation.frequency for pick in picks) >= 6


def test_an_entry_is_built_by_keyboard_and_survives_another_extraction(view, workspace, window, settle, open_sketch):
    for form, keys in (("final decision", "K"), ("harsh decision", " "), ("make a decision", "T")):
        select(view.collocates, form)
        settle()
        press(window, keys)
    press(window, "F", *"reach 1 decision", ENTER)
    assert view.collocates.board.hasFocus() and not saved_labels(workspace)
    view.pages.setCurrentWidget(view.entry)
    view.entry.setFocus()
    press(window, Qt.Key.Key_Down, Qt.Key.Key_Down, modifier=CONTROL)
    press(window, ENTER, *"acts", ENTER)
    settle()
    entry = [
        ("adjectives modifying decision", [("harsh decision", 0)]),
        ("acts", [("final decision", 0), ("reach 1 decision", 1)]),
    ]
    assert on_disk(workspace) == {"decision": entry}

    settings = replace(workspace.settings, min_freq=10)
    run_extraction(workspace.paths, settings, Progress())
    workspace.extract(settings=settings)
    settle()
    assert "reach 1 decision" in view.entry.preview.toPlainText() and view.concordance.lines
    view.pages.setCurrentWidget(view.collocates)
    settle()
    select(view.collocates, "reach 1 decision")
    settle()
    assert view.concordance.keeping.keep.isChecked() and view.concordance.list.is_ticked(0)


def test_a_word_asked_for_while_the_index_is_prepared_is_shown(workspace, window, settle):
    build_index(workspace.extraction.folder, None, Progress())
    workspace.trigger("sketch_word")
    view = workspace.page.current_view()
    QTest.keyClicks(view.word, "decision\r")
    assert view.sketcher is None
    settle()
    assert "make a decision" in listed(view.collocates)


def test_marks_ticks_forms_and_labels_are_undone_in_turn(view, workspace, window, settle):
    select(view.collocates, "make a decision")
    settle()
    press(window, "T", "F", *"mine", ENTER, "K", "1")
    settle()
    title, states = "verbs with decision as object", []
    for _ in range(4):
        press(window, "Z", modifier=CONTROL)
        settle()
        states.append(on_disk(workspace).get("decision"))
    assert states == [None, [(title, [("mine", 1)])], [(title, [("make a decision", 1)])], None]
    assert not (view.concordance.keeping.keep.isChecked() or view.concordance.list.is_ticked(0))
    press(window, "Y", "Y", modifier=CONTROL)
    assert view.concordance.list.is_ticked(0) and view.concordance.keeping.form.text() == "mine"


def test_what_was_kept_is_still_marked_under_other_pairs(view, workspace, window, settle):
    select(view.collocates, "make a decision")
    settle()
    press(window, "T")
    settings = replace(workspace.settings, pairs="phrase", base="lemma")
    build_index(run_extraction(workspace.paths, settings, Progress()), None, Progress())
    workspace.extract(settings=settings)
    settle()
    board = view.collocates.board
    assert [board.form(c.pick) for c in board.cells.values() if c.pick and board.is_kept(c.pick)] == ["make a decision"]
    view.pages.setCurrentWidget(view.entry)
    settle()
    assert "verbs with decision as object" in view.entry.preview.toPlainText() and view.concordance.lines


def test_groups_are_added_dropped_into_and_removed(view, workspace, window, settle):
    for form in ("final decision", "make a decision"):
        select(view.collocates, form)
        press(window, "K")
    view.pages.setCurrentWidget(page := view.entry)
    page.add_group()
    settle()
    page.outline.topLevelItem(2).addChild(page.outline.topLevelItem(0).takeChild(0))
    page.outline.dropped.emit()
    settle()
    assert on_disk(workspace)["decision"][2] == ("Group 3", [("final decision", 0)])
    page.outline.setCurrentItem(page.outline.topLevelItem(2))
    page.remove()
    assert on_disk(workspace)["decision"][1][1] == [("make a decision", 0), ("final decision", 0)]


def test_the_candidate_table_and_focus_mode_keep_tick_and_label_a_longer_stretch(workspace, window, settle):
    workspace.show_row(workspace.table["expression"].index_of("great deal"))
    settle()
    lines = workspace.page.candidates().concordance
    assert lines.strip.spread.strip.sum() == 39 and lines.summary.text().startswith("39 times, in")
    box = lines.list.tick_area(lines.list.visualRect(lines.list.model().index(1))).center()
    QTest.mouseClick(lines.list.viewport(), LEFT_BUTTON, pos=box)
    assert on_disk(workspace) == {"deal": [("adjectives modifying deal", [("great deal", 1)])]}
    lines = workspace.show_tab("annotate").concordance
    lines.width_box.setCurrentText("± 1 sentence")
    settle()
    assert [lines.list.is_ticked(row) for row in range(3)] == [False, True, False]
    lines.tick(1)
    assert on_disk(workspace)["deal"][0][1] == [("great deal", 0)]


def test_a_longer_stretch_is_labelled_kept_and_exported(view, workspace, window, settle, tmp_path):
    view.look_up("time")
    settle()
    select(view.collocates, "long time")
    settle()
    for action in (0, 3):
        press(window, "L")
        (menu := view.concordance.longer.choices).close()
        menu.actions()[action].trigger()
    assert saved_labels(workspace) == {"take a long time": 1}
    export_annotated(workspace.table, Snapshot.of(workspace.labels), tmp_path / "all.tsv")
    assert "\ntake a long time\t" in (tmp_path / "all.tsv").read_text("utf-8")
    assert on_disk(workspace)["time"][0][1] == [("take a long time", 0)]
    view.pages.setCurrentWidget(view.entry)
    settle()
    assert {line.between for line in view.concordance.lines} == {" a long "}


def test_two_words_and_two_subcorpora_are_compared(view, settle):
    view.look_up("hot")
    view.pages.setCurrentWidget(page := view.contrast)
    settle()
    assert page.placeholder.empty.title.text() == "Compare two words"
    page.second.asked.emit("cold", "")
    settle()
    assert "hot water" in listed(page, 1) and "cold water" in listed(page, 2)
    page.second.asked.emit("", "")
    view.look_up("make")
    for box, part in zip(page.parts, ("name: cooking…", OTHERS), strict=True):
        box.setCurrentIndex(box.findText(part))
        box.activated.emit(box.currentIndex())
    settle()
    select(page, "make a sauce")
    settle()
    assert "make a sauce" in listed(page, 0) and "make a profit" in listed(page, 3)
    assert {line.document.split("-")[0] for line in view.concordance.lines} == {"cooking"}


def test_the_graph_expands_and_is_saved(view, window, settle, tmp_path):
    view.pages.setCurrentWidget(view.graph)
    settle()
    canvas = view.graph.canvas
    make = canvas.network.words.index(Headword("make", "VERB"))
    QTest.mouseClick(canvas, LEFT_BUTTON, pos=canvas.boxes()[make].center().toPoint())
    settle()
    assert Headword("mistake", "NOUN") in canvas.network.words and view.pick.collocation.form == "make a decision"
    for name in ("graph.svg", "graph.png"):
        click(view, "Save picture…")
        choose_file(window, tmp_path / name)
    assert "mistake" in "".join(etree.parse(tmp_path / "graph.svg").getroot().itertext())
    assert QImage(str(tmp_path / "graph.png")).width() == 3 * canvas.width()


def test_a_known_list_marks_and_filters_both_tabs(view, workspace, window, settle, tmp_path):
    workspace.trigger("load_known")
    choose_file(window, write_text(tmp_path / "ours.txt", "make decisions\n"))
    settle()
    known = [cell.pick.collocation.form for cell in view.collocates.board.cells.values() if cell.known]
    assert "make a decision" in known and "final decision" not in known
    view.options.only_new.trigger()
    settle()
    assert "make a decision" not in listed(view.collocates) and "final decision" in listed(view.collocates)
    workspace.show_tab("candidates").findChild(OnlyNewBox).click()
    assert 0 < workspace.table.height - len(workspace.shown_rows()) == workspace.table["known"].sum()
    view.options.removal.actions()[0].trigger()
    settle()
    assert len(workspace.shown_rows()) == workspace.table.height and "known" not in workspace.table.columns


def test_corpus_text_stays_text(open_workspace, open_sketch, window, settle, tmp_path):
    workspace = open_workspace([write_markup_corpus(tmp_path / "markup.conllu")], Settings(min_freq=1))
    view, form = open_sketch(workspace, f"{MARKUP}tag"), f"=sum(1+1) {MARKUP}tag"
    assert listed(view.collocates) == [form] and "one repeated sentence" in view.concordance.warning.text()
    press(window, "T")
    view.collocates.board.copy()
    assert f"\t'{form}\t" in QApplication.clipboard().text()
    view.pages.setCurrentWidget(view.entry)
    assert f"{form}\n{form} <i>" in view.entry.preview.toPlainText()
    click(view, "Copy")
    assert "&lt;b&gt;&amp;amp;tag" in QApplication.clipboard().mimeData().html()
    QApplication.clipboard().clear()
    for name, action in zip(("one.html", "all.xml", "sketch.tsv"), (1, 2, 4), strict=True):
        view.export_menu.actions()[action].trigger()
        choose_file(window, tmp_path / name)
        settle()
        assert "=sum(1+1)" in (tmp_path / name).read_text("utf-8")


def test_no_row_of_an_old_table_can_be_labelled(view, workspace, settle):
    view.pages.setCurrentWidget(view.graph)
    settle()
    assert view.label_targets()
    workspace.show_tab("corpus")
    settings = replace(workspace.settings, min_freq=9999)
    run_extraction(workspace.paths, settings, Progress())
    workspace.extract(settings=settings)
    settle()
    assert not workspace.table.height and not view.label_targets()
