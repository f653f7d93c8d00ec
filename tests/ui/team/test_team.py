import shutil

import numpy as np
from PySide6.QtCore import Qt

from colloc_gui.common.tables import read_table
from colloc_gui.project.labels import Labels
from colloc_gui.project.model import DISPUTED, Item
from colloc_gui.project.project import Project
from colloc_gui.ui.team.backup_dialog import BackupDialog
from colloc_gui.ui.team.import_dialog import ImportDialog


def test_a_package_is_labelled_in_another_window_merged_and_adjudicated(
    qtbot, work, dialogs, settle, make_window, settle_window, tmp_path
):
    work.trigger("make_package")
    form = dialogs.shown()
    form.sample.size.setValue(3)
    form.make(tmp_path / "for Second.colloc")
    settle()
    rows = np.flatnonzero(work.labels.sampled())
    work.label(rows, 4)
    work.trigger("make_package")
    assert dialogs.shown().source.currentText() == "Random sample 1 (3)"
    dialogs.shown().reject()

    other = make_window()
    theirs = other.show_project(Project.open(tmp_path / "for Second.colloc"))
    theirs.project.annotator = "Second"
    settle_window(other)
    assert (theirs.table.height, theirs.blind, theirs.corpus) == (3, True, None)
    for key in "411":
        qtbot.keyClick(other, key)
    other.close()

    for expected, button in (("3 labels by Second", "Merge"), ("Nothing new", "OK")):
        work.trigger("merge")
        dialogs.choose(tmp_path / "for Second.colloc")
        assert expected in dialogs.answer(button)
    dialogs.back_to_window()
    view = work.show_tab("team")
    view.pair.setCurrentText("First down, Second across")
    view.pair.activated.emit(view.pair.currentIndex())
    assert (view.matrix.item(4, 1).text(), view.matrix.item(4, 4).text()) == ("2", "1")
    qtbot.mouseClick(
        view.matrix.viewport(), Qt.LeftButton, pos=view.matrix.visualItemRect(view.matrix.item(4, 1)).center()
    )
    view.items.setFocus()
    view.items.go_to(0)
    [first] = view.label_targets()
    assert (len(view.items.order), work.labels.gold[first]) == (2, DISPUTED)
    qtbot.keyClick(work.window, "3")
    assert (work.labels.gold[first], work.labels.mine[first], len(view.items.order)) == (3, 4, 2)
    assert view.label_targets() not in ([], [first])
    view.rule.activated.emit(2)
    assert work.labels.gold[first] == DISPUTED
    view.export.click()
    dialogs.choose(tmp_path / "agreement.tsv")
    settle()
    assert "cohen_kappa\tFirst and Second\t0" in (tmp_path / "agreement.tsv").read_text("utf-8")


def test_the_labels_that_the_sample_comes_with_give_way_to_the_users(work):
    row = int(np.flatnonzero(work.labels.gold == 3)[0])
    work.label([row], 1)
    assert work.labels.gold[row] == 1
    assert {each.annotator: each.status for each in work.labels.judgements(row)} == {"model": 3, "First": 1}
    work.undo()
    assert work.labels.gold[row] == 3


def test_blind_mode_hides_the_team(work):
    work.label(np.flatnonzero(work.labels.gold >= 0)[:5], 4)
    view = work.show_tab("team")
    assert view.body.currentWidget() is view.body.content
    work.set_blind(True)
    assert (view.body.empty.title.text(), view.label_targets()) == ("Blind mode is on", [])


def test_import_shows_conflicts_before_it_changes_anything(work, dialogs, tmp_path):
    work.label([0], 4)
    first, second = work.table["expression"][:2]
    (tmp_path / "First.csv").write_text(f"Expression;Category\n{first};1\n{second};2\n<b>blue</b> moon;4\n", "utf-8")
    work.trigger("import_labels")
    dialogs.choose(tmp_path / "First.csv")
    dialog = dialogs.shown(ImportDialog)
    assert [dialog.tabs.tabText(index) for index in range(3)] == ["Matched (1)", "Conflicts (1)", "No candidate (1)"]
    assert (dialog.table.order.tolist(), work.labels.mine[1]) == ([0], -1)
    dialog.go.click()
    assert work.labels.mine[:2].tolist() == [4, 2]
    work.trigger("orphans")
    assert [each.item.expression for each in dialogs.shown().judgements] == ["<b>blue</b> moon"]


def test_export_follows_the_screen(work, dialogs, settle, tmp_path):
    work.page.candidates().table.sort_by("pmi")
    work.set_row_filter("some", np.arange(work.table.height) < 20)
    work.label([int(work.shown_rows()[0]), Item.from_text("as a matter of fact")], 4)
    for choice, count in ((0, work.table.height + 1), (1, 20)):
        work.trigger("export")
        dialog = dialogs.shown()
        dialog.rows.setCurrentIndex(choice)
        dialog.export(tmp_path / "out.tsv")
        settle()
        frame = read_table(tmp_path / "out.tsv", [("expression",)])
        scores = [float(cell) for cell in frame["pmi"] if cell]
        assert (frame.height, scores) == (count, sorted(scores, reverse=True))
    assert frame["expression"].to_list() == work.table["expression"][work.shown_rows()].to_list()
    assert frame["category:First"][0] == "4"


def test_export_refuses_to_replace_a_project(work, dialogs, tmp_path):
    copy = shutil.copy(work.project.path, tmp_path / "innocent.tsv")
    work.trigger("export")
    dialogs.shown().export(copy)
    assert "is a project" in dialogs.answer("Close")
    assert Project.open(copy).log == work.project.log


def test_history_restores_an_earlier_label(work, dialogs, on_disk):
    work.label([0], 4)
    work.label([0], 1)
    work.trigger("history")
    dialog = dialogs.shown()
    dialog.search.setText("FIRST")
    dialog.table.go_to(1)
    dialog.restore.click()
    assert (on_disk().mine[0], dialog.judgements[0].action) == (4, "restore")


def test_categories_are_edited(work, dialogs):
    work.trigger("edit_categories")
    dialog = dialogs.shown()
    dialog.fields[4][0].setText("<i>Frazém</i>")
    dialog.fields[3][0].clear()
    dialog.save.click()
    assert [each.name for each in Project.open(work.project.path).categories[3:]] == [
        "Term or half-idiom",
        "<i>Frazém</i>",
    ]


def test_a_backup_is_restored_from_the_menu(work, window, dialogs, settle):
    path, older = work.project.path, work.project.path.read_bytes()
    work.label([0], 4)
    window.close_project()
    path.write_bytes(older)
    workspace = window.show_project(Project.open(path))
    settle()
    workspace.trigger("restore_backup")
    dialogs.shown(BackupDialog).go.click()
    labels = Labels(Project.open(path), workspace.table)
    assert [each.status for each in labels.judgements(0) if each.annotator == "First"] == [4]
