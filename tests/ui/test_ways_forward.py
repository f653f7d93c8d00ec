"""Whatever happens to the files, the labels are intact and the user is told what to do."""

import shutil
import sqlite3
import threading
from contextlib import closing

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QLabel, QMessageBox

from colloc_gui.common.progress import Progress
from colloc_gui.pipeline.cache import clear_cache
from colloc_gui.pipeline.run import run_extraction
from colloc_gui.project.backups import list_backups
from colloc_gui.project.project import Project
from colloc_gui.ui.preferences import preference, set_preference
from tests.ui.driving import CONTROL, choose_file, click, dialog, open_dialogs, press, saved_labels

TEXT = "Heavy rain fell. Red tape grew. Strong tea helps. Old friends wait.\n" * 8


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    monkeypatch.setenv("COLLOC_CACHE", str(tmp_path / "cache"))
    (path := tmp_path / "text.txt").write_text(TEXT)
    return path


@pytest.fixture
def labelled(open_workspace, corpus, tmp_path, window):
    workspace = open_workspace([corpus])
    workspace.saver.save_as(tmp_path / "work.colloc")
    press(window, "1", "4")
    return workspace


def banner(window, key):
    return window.banners.shown[key].findChild(QLabel).text()


def test_a_full_disk_is_reported_at_the_keystroke(labelled, window, tmp_path):
    resource = pytest.importorskip("resource")
    row, limits = labelled.current_row, resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (512, limits[1]))
    try:
        press(window, "3")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "full" in dialog(window, QMessageBox).text()
    assert labelled.current_row == row and labelled.statuses[row] != 3
    click(dialog(window), "Save elsewhere…")
    choose_file(window, tmp_path / "elsewhere.colloc")
    assert labelled.project.path.name == "elsewhere.colloc"
    assert list(saved_labels(labelled).values()) == [1, 4, 3]


def test_saving_never_replaces_a_file(labelled, window, tmp_path):
    (taken := tmp_path / "taken.colloc").write_text("precious")
    labelled.saver.save_as(taken)
    assert "exists already" in dialog(window, QMessageBox).text()
    assert taken.read_text() == "precious"


def test_two_windows_on_one_project_see_each_others_labels(labelled, make_window, settle_window):
    second = make_window()
    second.open_paths([labelled.project.path])
    settle_window(second)
    second.workspace.label([5], 2)
    labelled.label([6], 3)
    for workspace in (labelled, second.workspace):
        workspace.saver.sync()
        assert workspace.statuses[[5, 6]].tolist() == [2, 3]


def test_a_project_replaced_by_a_sync_program_is_merged(labelled, window, tmp_path):
    theirs = Project.open(shutil.copy(labelled.project.path, tmp_path / "theirs.colloc"))
    type(labelled.labels)(theirs, labelled.table).label([6], 2)
    press(window, "0")
    theirs.path.replace(labelled.project.path)
    labelled.saver.sync()
    assert "Merged" in window.statusBar().currentMessage()
    assert labelled.statuses[6] == 2
    assert sorted(saved_labels(labelled).values()) == [0, 1, 2, 4]


def test_a_newer_file_is_refused_untouched(labelled, window):
    window.close_project()
    with closing(sqlite3.connect(path := labelled.project.path)) as database:
        database.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    window.open_paths([path])
    assert "newer Colloc" in dialog(window, QMessageBox).text()
    assert window.workspace is None and path.read_bytes() == before


def test_a_damaged_project_is_recovered_from_the_automatic_backup(labelled, window, settle, qtbot):
    labelled.saver.sync()
    qtbot.waitUntil(lambda: bool(list_backups(labelled.project.identity)))
    window.close_project()
    labelled.project.path.write_bytes(b"\0" * 4096)
    window.open_paths([labelled.project.path])
    click(dialog(window), "Recover")
    settle()
    assert list(saved_labels(window.workspace).values()) == [1, 4]


def test_a_damaged_settings_file_is_restored(make_window, private_home):
    set_preference("annotator", "First")
    (private_home / "preferences.json").write_bytes(b'{"annot\xff')
    assert "restored" in banner(make_window(), "preferences")
    assert preference("annotator", "") == "First"


def test_settings_of_the_wrong_kind_are_ignored(make_window, private_home):
    wrong = '{"zoom": 900, "theme": 3, "recent": [1, {"path": 2}], "keys": {"quit": 7}, "geometry": "é"}'
    (private_home / "preferences.json").write_text(wrong, encoding="utf-8")
    assert make_window().commands.key_text("quit") == "Ctrl+Q"


def test_a_moved_corpus_is_shown_from_the_cache_and_can_be_located(labelled, window, settle, corpus, tmp_path):
    window.close_project()
    moved = corpus.rename(tmp_path / "moved.txt")
    window.open_paths([labelled.project.path])
    settle()
    assert "moved or deleted" in banner(window, "extraction")
    assert window.workspace.statuses[:2].tolist() == [1, 4]
    run_extraction([moved], labelled.settings, Progress())
    click(window.banners, "Locate…")
    choose_file(window, moved)
    settle()
    assert window.workspace.project.corpus_paths == [moved]
    assert window.workspace.statuses[:2].tolist() == [1, 4]


def test_with_corpus_and_cache_both_gone_the_labels_can_still_be_exported(labelled, window, settle, corpus, tmp_path):
    window.close_project()
    corpus.unlink()
    clear_cache()
    window.open_paths([labelled.project.path])
    settle()
    assert window.workspace.page.waiting.button.text() == "Locate the corpus…"
    click(window, "Export…")
    dialog(window).export(tmp_path / "out.tsv")
    settle()
    assert len((tmp_path / "out.tsv").read_text(encoding="utf-8").splitlines()) == 3


def test_a_cache_deleted_while_open_is_built_again(labelled, window, settle):
    clear_cache()
    labelled.loader.check_cache()
    assert "cache was removed" in banner(window, "extraction")
    run_extraction(labelled.paths, labelled.settings, Progress())
    click(window.banners, "Extract again")
    settle()
    assert "extraction" not in window.banners.shown and labelled.statuses[:2].tolist() == [1, 4]


def test_a_corpus_edited_while_open_is_noticed(labelled, window, settle, corpus):
    labelled.loader.check_corpus()
    settle()
    assert "extraction" not in window.banners.shown
    corpus.write_text(TEXT * 2)
    QApplication.sendEvent(window, QEvent(QEvent.Type.ActivationChange))
    settle()
    assert "has changed" in banner(window, "extraction")


def test_saving_a_named_project_makes_no_copy(labelled, window):
    press(window, "S", modifier=CONTROL)
    assert not open_dialogs(window) and "Everything is saved" in window.statusBar().currentMessage()


def test_an_unfinished_export_outlives_its_project_and_holds_up_quitting(labelled, window, qtbot):
    finish = threading.Event()
    window.tasks.start("export", lambda _: finish.wait(60), title="Exporting", writes_file=True)
    window.close_project()
    window.close()
    assert window.isVisible() and window.tasks.is_running("export")
    click(dialog(window), "Quit anyway")
    finish.set()
    qtbot.waitUntil(lambda: not window.isVisible())


def test_opening_a_corpus_again_finds_its_untitled_labels(open_workspace, window, settle, corpus):
    open_workspace([corpus])
    press(window, "2")
    window.close_project()
    assert window.start_screen.recent.item(0).text().startswith("text\n")
    window.open_paths([corpus])
    settle()
    assert list(saved_labels(window.workspace).values()) == [2]


def test_an_unreadable_corpus_is_named(window, settle, tmp_path):
    (path := tmp_path / "broken.conllu.xz").write_bytes(b"\xfd7zXZ\0 cut short")
    window.open_paths([path])
    settle()
    assert "broken.conllu.xz" in window.workspace.page.waiting.text.text()
