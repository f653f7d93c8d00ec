import json
import sys

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QSpinBox

from colloc_gui.project.model import ERROR, UNLABELLED, UNSURE
from colloc_gui.ui.annotate.queues import Walk
from colloc_gui.ui.features import Queue
from colloc_gui.ui.shell.keyboard import DIGIT_AT
from tests.ui.driving import CONTROL, click, dialog, expressions, labels_on_disk, press, saved_labels

BACK = Qt.Key.Key_Backspace


@pytest.fixture
def view(workspace):
    return workspace.show_tab("annotate")


def native_code(digit):
    code = next(code for code, at in DIGIT_AT.items() if at == digit)
    return (0, code) if sys.platform == "darwin" else (code, 0)


def top_row_key(window, digit, character, repeated=False):
    native = native_code(digit)
    plain = Qt.KeyboardModifier.NoModifier
    event = QKeyEvent(QEvent.Type.KeyPress, ord(character.upper()), plain, *native, 0, character, repeated)
    QApplication.sendEvent(window.windowHandle(), event)


def test_everything_by_keyboard(workspace, view, window):
    first, second, third, fourth = expressions(workspace, workspace.shown_rows()[:4])
    press(window, "4", "U", "S", "E")
    assert saved_labels(workspace) == {first: 4, second: UNSURE, fourth: ERROR}
    press(window, BACK, BACK)
    assert view.expression.text() == third
    press(window, "N")
    note = dialog(window).findChild(QPlainTextEdit)
    QTest.keyClicks(note, "sense 2")
    QTest.keyClick(note, Qt.Key.Key_Return)
    assert "sense 2" in view.remarks.text()
    assert third not in saved_labels(workspace)
    press(window, "M")
    assert view.concordance.width_box.currentText() == "± 1 sentence"
    press(window, "Q")
    QTest.keyClicks(view.queue_box.view(), "Sk")
    QTest.keyClick(view.queue_box.view(), Qt.Key.Key_Return)
    assert expressions(workspace, view.walk.rows) == [second, third]


def test_the_keypad_and_the_unshifted_top_row_label_and_a_held_key_labels_once(workspace, view, window):
    press(window, "3", modifier=Qt.KeyboardModifier.KeypadModifier)
    top_row_key(window, "0", "é")  # Czech
    top_row_key(window, "2", "é")  # French
    top_row_key(window, "2", "é", repeated=True)
    QTest.keyPress(window, "1")
    for _ in range(3):
        QTest.simulateEvent(window, True, Qt.Key.Key_1.value, Qt.KeyboardModifier.NoModifier, "1", True)
    QTest.keyRelease(window, "1")
    assert list(saved_labels(workspace).values()) == [3, 0, 2, 1]


def test_repeats_that_the_platform_does_not_flag_label_once(workspace, view, window):
    def send(kind, time):
        event = QKeyEvent(kind, ord("Ě"), Qt.KeyboardModifier.NoModifier, *native_code("2"), 0, "ě")
        event.setTimestamp(time)
        QApplication.sendEvent(window.windowHandle(), event)

    for pressed, released in ((100, 600), (600, 640), (640, 660), (900, 950)):
        send(QEvent.Type.KeyPress, pressed)
        send(QEvent.Type.KeyRelease, released)
    assert list(saved_labels(workspace).values()) == [2, 2]


def test_labels_given_before_the_name_can_follow_it(workspace, view, window):
    press(window, "4", "1")
    given, login = saved_labels(workspace), workspace.project.annotator
    workspace.trigger("annotator")
    dialog(window).findChild(QLineEdit).setText("First")
    click(dialog(window), "Use this name")
    assert saved_labels(workspace) == given and labels_on_disk(workspace.project.path, login) == {}
    workspace.trigger("annotator")  # The keyboard is handed over.
    dialog(window).findChild(QLineEdit).setText("Second")
    click(dialog(window), "Use this name")
    assert saved_labels(workspace) == {} and labels_on_disk(workspace.project.path, "First") == given


def test_a_judgement_records_the_settings_with_their_defaults_resolved(workspace, view, window):
    press(window, "4")
    settings = json.loads(workspace.project.log[-1].settings)
    assert workspace.project.settings.pairs is None
    assert (settings["pairs"], settings["min_freq"]) == ("dependency", workspace.extraction.settings.min_freq)


def test_keys_typed_in_a_text_field_label_nothing(workspace, window):
    filters = workspace.show_tab("candidates").filters
    press(window, "F", modifier=CONTROL)
    press(window, "e", "1", BACK)
    top_row_key(window, "2", "ě")
    assert filters.text.text() == "eě"
    filters.text.clear()
    filters.frequency.setFocus()
    press(window, "4", "u")
    assert saved_labels(workspace) == {}


def test_a_key_can_be_rebound(workspace, view, window, make_window):
    window.commands.trigger("keys")
    editor = dialog(window)
    editor.tree.setCurrentItem(editor.items["label_4"])
    editor.editor.setKeySequence(QKeySequence("U"))
    editor.editor.editingFinished.emit()
    assert (editor.items["label_4"].text(1), editor.items["label_unsure"].text(1)) == ("U", "")
    editor.accept()
    press(window, "4", "U")
    assert list(saved_labels(workspace).values()) == [4]
    assert view.bar.buttons[4].key == make_window().commands.key_text("label_4") == "U"


def test_a_random_sample_is_blind_and_survives_a_restart(workspace, window, make_window, settle_window):
    workspace.trigger("random_sample")
    dialog(window).findChildren(QSpinBox)[0].setValue(20)
    click(dialog(window), "Draw")
    view = workspace.page.current_view()
    rows = view.walk.rows.tolist()
    assert len(set(rows)) == 20
    assert workspace.blind and "pmi" not in workspace.shown_columns()
    assert (workspace.statuses == UNLABELLED).all() and (workspace.labels.gold != UNLABELLED).any()
    press(window, "1", "0", "S")
    assert workspace.project.log[-1].queue == "sample"
    window.close()

    window = make_window()
    window.open_paths([workspace.project.path])
    settle_window(window)
    view = window.workspace.page.current_view()
    assert (view.walk.rows.tolist(), view.walk.position, window.workspace.blind) == (rows, 3, True)
    view.choose_queue("table")
    assert "pmi" in window.workspace.shown_columns()


def test_the_unlabelled_queue_keeps_its_rows_and_says_when_it_ends(workspace, window):
    workspace.set_row_filter("First", np.arange(workspace.table.height) < 6)
    view = workspace.show_tab("annotate")
    view.choose_queue("unlabelled")
    rows = view.walk.rows.tolist()
    assert rows == np.flatnonzero(workspace.statuses[:6] == UNLABELLED).tolist() != []
    press(window, "S", *"0" * 8)
    assert view.walk.rows.tolist() == rows and len(saved_labels(workspace)) == len(rows) - 1
    click(view, "Go to the first unlabelled")
    assert view.label_targets() == rows[:1]


def test_a_second_annotator_finds_the_disagreement(workspace, view, window):
    row = int(np.flatnonzero(workspace.labels.gold == 4)[0])
    workspace.trigger("annotator")
    dialog(window).findChild(QLineEdit).setText(" Second  person ")
    click(dialog(window), "Use this name")
    workspace.label([row], 0)
    assert workspace.project.log[-1].annotator == "Second person"
    view.choose_queue("disagreements")
    assert view.walk.rows.tolist() == [row]
    assert "model: 4" in view.remarks.text()
    press(window, "B", modifier=CONTROL)
    assert view.remarks.text() == ""


def test_a_live_queue_never_changes_what_it_has_offered(workspace):
    free = np.flatnonzero(workspace.statuses == UNLABELLED)
    ranking = [np.arange(workspace.table.height)]
    walk = Walk(workspace, Queue("live", "Live", "", lambda _: ranking[0], live=True))
    ranking[0] = ranking[0][::-1]
    assert walk.row == free[0]
    walk.step(1)
    assert walk.row == free[-1]
    walk.step(-1)
    assert walk.row == free[0]
