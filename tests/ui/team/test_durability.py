import os
import random
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.ui.team.killing import kill_while_labelling, new_project

NOBODY = 65534


def test_killing_the_window_loses_no_acknowledged_label(tmp_path):
    new_project(tmp_path / "work.colloc")
    chance = random.Random(1)
    for _ in range(3):
        acknowledged, lost, _ = kill_while_labelling(tmp_path / "work.colloc", chance)
        assert acknowledged > 0 == lost


@contextmanager
def file_size_limit(_folder):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only(folder):
    if os.name != "posix":
        pytest.skip("needs POSIX permissions")
    privileged = os.geteuid() == 0
    folder.chmod(0o555)
    if privileged:  # Permissions do not bind root.
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if privileged:
            os.seteuid(0)
        folder.chmod(0o755)


@pytest.mark.parametrize(("trouble", "cause"), [(file_size_limit, "disk is full"), (read_only, "read-only")])
def test_a_refused_label_is_not_shown_and_can_be_saved_elsewhere(
    qtbot, work, dialogs, on_disk, tmp_path, trouble, cause
):
    with tempfile.TemporaryDirectory() as folder:
        work.saver.save_as(Path(folder) / "stuck.colloc")
        work.show_row(0)
        qtbot.keyClick(work.window, "4")
        with trouble(Path(folder)):
            qtbot.keyClick(work.window, "1")
        assert (work.labels.mine[:2].tolist(), work.current_row) == ([4, -1], 1)
        assert on_disk().mine[:2].tolist() == [4, -1]
        assert cause in dialogs.answer("Save elsewhere")
        dialogs.choose(tmp_path / "safe.colloc")
    assert work.labels.mine[:2].tolist() == on_disk(tmp_path / "safe.colloc").mine[:2].tolist() == [4, 1]


def test_a_copy_is_whole_and_a_replaced_file_is_merged(qtbot, work, on_disk, tmp_path):
    work.show_row(0)
    qtbot.keyClick(work.window, "4")
    elsewhere = on_disk(shutil.copy(work.project.path, tmp_path / "laptop.colloc"))
    assert elsewhere.mine[0] == 4
    elsewhere.label([2], 2)
    qtbot.keyClick(work.window, "1")
    elsewhere.project.path.replace(work.project.path)
    qtbot.waitUntil(lambda: bool(work.labels.mine[2] == 2))
    assert work.labels.mine[:3].tolist() == on_disk().mine[:3].tolist() == [4, 1, 2]
    assert "Merged" in work.window.statusBar().currentMessage()
