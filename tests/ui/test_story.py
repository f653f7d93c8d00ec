"""The main job, from a corpus file to an exported table, with extraction in its own process."""

import shutil

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMenu
from sklearn.metrics import average_precision_score

from colloc_gui.common.tables import read_table
from colloc_gui.measures.catalogue import MEASURES
from colloc_gui.project.labels import Labels
from colloc_gui.project.project import Project
from colloc_gui.ui.sample import SAMPLE_CORPUS
from colloc_gui.ui.shell.session import FileOpener, last_project
from tests.ui.driving import CONTROL, choose_file, click, click_header, dialog, expressions, press, saved_labels


@pytest.fixture
def corpus(tmp_path):
    return shutil.copy(SAMPLE_CORPUS, tmp_path / "everyday.conllu.xz")


def drop(window, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    rest = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(window, QDragEnterEvent(QPointF(9, 9), *rest))
    QApplication.sendEvent(window, QDropEvent(QPointF(9, 9), *rest))


def test_a_project_opens_from_the_recent_menu_and_from_the_desktop(workspace, window, tmp_path):
    workspace.saver.save_as(path := tmp_path / "work.colloc")
    window.close_project()
    recent = window.commands.menus["File"].findChild(QMenu)
    recent.aboutToShow.emit()
    recent.actions()[0].trigger()
    assert window.workspace.project.path == path
    window.close_project()
    FileOpener(window).eventFilter(QApplication.instance(), QFileOpenEvent(str(path)))
    assert window.workspace.project.path == path


def test_a_dropped_project_can_be_merged(workspace, window, settle, tmp_path):
    Labels(Project.create(path := tmp_path / "returned.colloc"), workspace.table).label([0], 4)
    drop(window, path)
    click(dialog(window), "Take in the labels")
    settle()
    click(dialog(window), "The same: keep the later label")
    assert window.workspace is workspace and list(saved_labels(workspace).values()) == [4]


def test_open_rank_annotate_reopen_and_export(make_window, settle_window, qtbot, corpus, tmp_path):
    window, stages = make_window(), set()
    window.tasks.changed.connect(lambda: stages.update(task.stage for task in window.tasks.titled))
    drop(window, corpus)
    workspace = window.workspace
    qtbot.waitUntil(lambda: "Starting" in window.task_status.label.text(), timeout=60_000)
    window.task_status.cancel_button.click()
    assert workspace.page.waiting.title.text() == "Extraction was cancelled"
    click(window, "Extract again")
    settle_window(window)
    assert len(stages - {"", "Starting"}) > 1
    assert set(MEASURES) <= set(workspace.table.columns)

    view = workspace.page.current_view()
    assert view.curves.placeholder.empty.text.text().startswith("Label at least one")
    click_header(view.table, "log_dice")
    order = view.table.order.copy()
    assert (np.diff(workspace.table["log_dice"].to_numpy()[order]) <= 0).all()
    view.table.go_to(order[0])
    qtbot.waitUntil(lambda: bool(view.concordance.lines))
    assert workspace.table["x"][int(order[0])][:3].lower() in str(view.concordance.lines[0]).lower()

    given = [4, 0, 3, 2, 1, 0]
    for count, category in enumerate(given, 1):
        press(window, str(category))
        if count == 1:
            click(window, "Dictionary: 1, 3 and 4")
        assert saved_labels(workspace) == dict(zip(expressions(workspace, order[:count]), given, strict=False))
        assert view.table.current_row() == order[count]
    settle_window(window)
    ap = average_precision_score(np.isin(given, [1, 3, 4]), workspace.table["pmi"].to_numpy()[order[:6]])
    assert f"{ap:.2f}" in view.curves.legend.text().partition("PMI")[2].partition("</b>")[0]
    assert len(view.curves.plot.curves) == 3

    workspace.show_columns(["log_dice", "cosine_pmi"])
    view.filters.frequency.setValue(4)
    before = view.table.order.tolist(), view.table.current_row(), workspace.shown_columns(), saved_labels(workspace)
    window.close()

    window = make_window()
    window.open_paths(last_project())
    settle_window(window)
    workspace = window.workspace
    view = workspace.page.current_view()
    assert before == (
        view.table.order.tolist(),
        view.table.current_row(),
        workspace.shown_columns(),
        saved_labels(workspace),
    )
    assert workspace.project.positive == {1, 3, 4}
    assert not window.banners.shown

    press(window, "E", modifier=CONTROL)
    dialog(window).export(tmp_path / "out.tsv")
    settle_window(window)
    exported = read_table(tmp_path / "out.tsv", [["expression", "category"]])
    assert exported.height == workspace.table.height
    assert exported["category"].to_list()[:7] == [*map(str, given), ""]

    press(window, "S", modifier=CONTROL)
    choose_file(window, tmp_path / "mine")
    assert workspace.project.path == tmp_path / "mine.colloc"
    assert saved_labels(workspace) == before[-1]
