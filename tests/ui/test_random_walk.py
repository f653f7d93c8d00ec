"""A seeded random walk over the whole window, with background jobs running.

COLLOC_WALK_STEPS=2000 makes it long, and COLLOC_WALK_SEED chooses another. With `-s` each step is printed.
Jobs finish when they will, so two walks of one seed may part ways.
"""

import gc
import multiprocessing
import os
import random
import shutil
import threading
from collections import Counter
from functools import partial
from traceback import format_exception

import numpy as np
import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from colloc_gui.common.progress import Progress
from colloc_gui.pipeline.run import run_extraction
from colloc_gui.pipeline.settings import Settings
from colloc_gui.project.labels import Labels
from colloc_gui.project.model import ERROR, UNSURE
from colloc_gui.project.package import write_package
from colloc_gui.project.project import Project
from colloc_gui.ui import errors
from colloc_gui.ui.preferences import set_preference
from colloc_gui.ui.sample import SAMPLE_CORPUS, SAMPLE_LABELS
from colloc_gui.ui.theme import theme
from tests.ui.driving import choose_file, press
from tests.ui.moves import widget_moves

STEPS = int(os.environ.get("COLLOC_WALK_STEPS", 150))
SEED = int(os.environ.get("COLLOC_WALK_SEED", 1))
LABEL_KEYS = {str(category): category for category in range(5)} | {"U": UNSURE, "E": ERROR}
# What is done at each step while no dialog is open, and how often.
SHARES = {"widget": 62, "action": 10, "label": 14, "tab": 7, "wait": 7}
STEPS_AWAY = 60  # In another project, before the walk goes back to its own.


class Walker:
    def __init__(self, make_window, settle, folder):
        self.chance, self.trail, self.done = random.Random(SEED), [], Counter()
        self.acknowledged = {}  # For each project file, the ids of the judgements that the window has shown.
        self._make_window, self._settle, self._folder = make_window, settle, folder
        self._home, self._away = folder / "work.colloc", 0
        self.window = make_window()

    def step(self):
        if popup := QApplication.activePopupWidget():
            self._one_of([("close the popup", popup.close), *self._menu_moves(popup)])
        elif dialog := self._top_dialog():
            self._in_dialog(dialog)
        elif not self.window.isVisible():
            self.window = self._make_window()
            self._go_home()
        elif self.window.workspace is None or self._away > STEPS_AWAY:
            self._go_home()
        else:
            self._away += self.window.workspace.project.path != self._home
            getattr(self, f"_{self.chance.choices(list(SHARES), list(SHARES.values()))[0]}")()
        QTest.qWait(self.chance.choice((0, 0, 5, 40)))
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect(0)
        self._note_labels()

    def _do(self, name, move):
        self.trail.append(name)
        self.done[name] += 1
        print(len(self.trail), name, flush=True)
        move()

    def _one_of(self, moves):
        """What has been done least is likeliest, so that a short walk sees much."""
        moves = list(moves)
        self._do(*self.chance.choices(moves, [1 / (1 + self.done[name]) ** 2 for name, _ in moves])[0])

    def _go_home(self):
        self._away = 0
        self._do("open the project", partial(self.window.open_paths, [self._home]))
        if self.chance.random() < 0.7:
            self._settle(self.window)

    def _top_dialog(self):
        shown = (dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible())
        return QApplication.activeModalWidget() or next(shown, None)

    def _menu_moves(self, menu):
        def choose(action):
            menu.close()
            action.trigger()

        usable = [action for action in menu.actions() if action.text() and action.isEnabled() and not action.menu()]
        return [(f"menu {each.text()}", partial(choose, each)) for each in usable]

    def _in_dialog(self, dialog):
        title = dialog.windowTitle()
        if self.chance.random() < 0.12:
            self._do(f"{title}: close", dialog.close)
        elif isinstance(dialog, QFileDialog):  # Its own controls could lead out of the scratch folder.
            path = self._path_for(dialog)
            self._do(f"{title}: {path.name}", partial(choose_file, dialog.parentWidget(), path))
        else:
            found = [(f"{title}: {name}", move) for name, move in widget_moves(self.chance, dialog)]
            self._one_of(found or [(f"{title}: close", dialog.close)])

    def _path_for(self, dialog):
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            return self._folder / f"saved-{len(self.trail)}.{dialog.defaultSuffix() or 'tsv'}"
        if dialog.fileMode() == QFileDialog.FileMode.Directory:
            return self._folder / "texts"
        files = sorted(path for path in self._folder.iterdir() if path.is_file() and not path.name.startswith("."))
        fitting = [path for path in files if f"*{path.suffix}" in dialog.selectedNameFilter()]
        return self.chance.choice(fitting if fitting and self.chance.random() < 0.85 else files)

    def _widget(self):
        page = self.window.workspace.page
        inside = [(f"{page.tab_id}: {name}", move) for name, move in widget_moves(self.chance, page)]
        self._one_of(inside if inside and self.chance.random() < 0.9 else widget_moves(self.chance, self.window))

    def _action(self):
        (commands := self.window.commands).refresh()
        self._one_of((f"action {name}", action.trigger) for name, action in commands.qt.items() if action.isEnabled())

    def _tab(self):
        actions = self.window.commands.qt.items()
        self._one_of((f"go to {name}", action.trigger) for name, action in actions if name.startswith("tab_"))

    def _wait(self):
        self._do("wait for the jobs", partial(self._settle, self.window))

    def _label(self):
        workspace, key = self.window.workspace, self.chance.choice(list(LABEL_KEYS))
        view, before = workspace.page.current_view(), len(workspace.project.log)
        self._do(f"{workspace.page.tab_id}: key", partial(press, self.window, key))
        if given := workspace.project.log[before:]:
            assert view is not None and given[-1].status == LABEL_KEYS[key]
            assert given[-1] in Project.open(workspace.project.path).log

    def _note_labels(self):
        if (workspace := self.window.workspace) is None:
            return
        project = workspace.project
        for path, (identity, _) in list(self.acknowledged.items()):
            if identity == project.identity and not path.exists():  # An untitled project has been given a name.
                assert self.acknowledged.pop(path)[1] <= project.ids
        assert self.acknowledged.get(project.path, ("", set()))[1] <= project.ids
        if project.log:
            self.acknowledged[project.path] = project.identity, {each.id for each in project.log}

    def check_screen_against_file(self):
        if workspace := self.window.workspace:
            workspace.saver.sync()
            project = Project.open(workspace.project.path)
            project.annotator = workspace.project.annotator
            assert np.array_equal(Labels(project, workspace.table).shown, workspace.labels.shown)


@pytest.fixture
def folder(tmp_path, monkeypatch, open_workspace, window):
    """A project by two annotators, with the files that a user might open, import or merge."""
    monkeypatch.setenv("COLLOC_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda _: True)
    (folder := tmp_path / "files").mkdir()
    (folder / "texts").mkdir()
    for text in sorted((SAMPLE_CORPUS.parent / "text").iterdir())[:4]:
        shutil.copy(text, folder / "texts")
    shutil.copy(SAMPLE_LABELS, folder)
    (folder / "counts.tsv").write_text("x\ty\tf_xy\tf_x\tf_y\tn\nred\ttape\t9\t30\t12\t900\nold\tman\t2\t9\t40\t900\n")
    (folder / "empty.txt").touch()
    set_preference("folder", str(folder))
    workspace = open_workspace([SAMPLE_CORPUS])
    workspace.label(np.arange(40), 3)
    workspace.saver.save_as(folder / "work.colloc")
    write_package(workspace.project, workspace.extraction, np.arange(12), folder / "package.colloc", Progress())
    run_extraction([folder / "texts"], Settings(min_freq=None), Progress())
    window.close()
    yield folder
    theme().set_mode("system")
    theme().zoom(0)


def test_a_random_walk_breaks_leaks_and_loses_nothing(make_window, settle_window, folder, qtbot, qtlog):
    threads, walker, faults = set(threading.enumerate()), Walker(make_window, settle_window, folder), {}
    for step in range(STEPS):
        warned = len(qtlog.records)
        with qtbot.captureExceptions() as raised:
            walker.step()
        found = ["".join(format_exception(error)) for _, error, _ in raised]
        found += [record.message for record in qtlog.records[warned:] if "This plugin does not" not in record.message]
        if (log := errors.log_file()).exists():
            found.append(log.read_text(encoding="utf-8").partition("\n")[2])
            log.unlink()
        for fault in found:  # The walk goes on, so that one long run finds every fault.
            faults.setdefault(fault, f"Step {step}, after {walker.trail[-8:]}:\n{fault}")
        if step % 25 == 0:
            walker.check_screen_against_file()
    assert not faults, "\n\n".join(faults.values())

    walker.window.tasks.drop_all()
    walker.window.close()
    qtbot.waitUntil(lambda: set(threading.enumerate()) <= threads, timeout=60_000)
    assert not multiprocessing.active_children()
    assert walker.acknowledged
    for path, (_, ids) in walker.acknowledged.items():
        assert ids <= Project.open(path).ids
