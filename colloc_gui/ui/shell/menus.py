"""The table of every action: the window's own, and those that the features declare."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from colloc_gui import __version__
from colloc_gui.ui.actions import Action
from colloc_gui.ui.dialogs import ask, choose_files, choose_folder
from colloc_gui.ui.features import all_tabs, features, later
from colloc_gui.ui.preferences import preference
from colloc_gui.ui.sample import SAMPLE_CORPUS
from colloc_gui.ui.theme import theme

if TYPE_CHECKING:
    from colloc_gui.ui.shell.main_window import MainWindow
    from colloc_gui.ui.workspace import Workspace

THEMES = {"system": "Follow the system's theme", "light": "Light theme", "dark": "Dark theme"}
ABOUT = (
    "A workbench for finding, judging and publishing collocations.\n\n"
    "Its measures follow Pecina (2005), and its compositionality scores Maldonado-Guerra and Emms (2011).\n\n"
    "Free software under the MIT licence, built with Qt for Python (LGPL)."
)


def _open_corpus(window: MainWindow) -> None:
    choose_files(window, "Open corpus files", "", window.open_paths)


def _open_folder(window: MainWindow) -> None:
    choose_folder(window, "Open a folder of corpus files", lambda folder: window.open_paths([folder]))


def _open_project(window: MainWindow) -> None:
    choose_files(window, "Open a project", "Colloc projects (*.colloc);;All files (*)", window.open_paths)


def _copy(_: MainWindow) -> None:
    if copy := getattr(QApplication.focusWidget(), "copy", None):
        copy()


def _select_all(_: MainWindow) -> None:
    if select_all := getattr(QApplication.focusWidget(), "selectAll", None):
        select_all()


def _sort(workspace: Workspace) -> None:
    from colloc_gui.ui.widgets.table import DataTable

    tables = [table for table in workspace.page.findChildren(DataTable) if table.isVisible() and table.columns]
    if tables:
        max(tables, key=DataTable.hasFocus).offer_sorting()


def _about(window: MainWindow) -> None:
    ask(window, f"Colloc {__version__}", ABOUT, {"Close": None})


def all_actions() -> list[Action]:
    always, with_project = partial(Action, needs="window"), partial(Action, needs="project")
    actions = [
        always("open_corpus", "&Open corpus files…", _open_corpus, "File", ("Ctrl+O",), "mdi6.file-outline", 10),
        always("open_folder", "Open a &folder…", _open_folder, "File", (), "mdi6.folder-outline", 10),
        always("open_project", "Open a &project…", _open_project, "File", ("Ctrl+Shift+O",), group=10),
        always("open_sample", "Open the sample", lambda window: window.open_paths([SAMPLE_CORPUS]), "File", group=10),
        with_project("save", "&Save", lambda workspace: workspace.saver.save(), "File", ("Ctrl+S",), group=20),
        with_project(
            "save_as",
            "Save &as…",
            lambda workspace: workspace.saver.choose_place(),
            "File",
            ("Ctrl+Shift+S",),
            "mdi6.content-save-outline",
            20,
        ),
        with_project(
            "close", "&Close project", lambda workspace: workspace.window.close_project(), "File", ("Ctrl+W",), group=99
        ),
        always("quit", "&Quit", lambda window: window.close(), "File", ("Ctrl+Q",), group=99),
        with_project("undo", "&Undo", lambda workspace: workspace.undo(), "Edit", ("Ctrl+Z",), "mdi6.undo", 10),
        with_project(
            "redo", "&Redo", lambda workspace: workspace.redo(), "Edit", ("Ctrl+Shift+Z", "Ctrl+Y"), "mdi6.redo", 10
        ),
        always("copy", "&Copy", _copy, "Edit", ("Ctrl+C",), "mdi6.content-copy", 20),
        always("select_all", "Select &all", _select_all, "Edit", ("Ctrl+A",), group=20),
        Action("sort", "&Sort by…", _sort, "View", ("Ctrl+T",), "mdi6.sort", 20),
        always(
            "zoom_in",
            "Larger text",
            lambda _: theme().zoom(1),
            "View",
            ("Ctrl++", "Ctrl+="),
            "mdi6.magnify-plus-outline",
            70,
        ),
        always(
            "zoom_out",
            "Smaller text",
            lambda _: theme().zoom(-1),
            "View",
            ("Ctrl+-",),
            "mdi6.magnify-minus-outline",
            70,
        ),
        always("zoom_reset", "Normal text size", lambda _: theme().zoom(0), "View", ("Ctrl+0",), group=70),
        with_project(
            "reset_layout", "Reset the layout", lambda workspace: workspace.page.reset_layout(), "View", group=90
        ),
        always(
            "manual", "&Manual", later("shell.manual", "show_manual"), "Help", ("F1",), "mdi6.help-circle-outline", 10
        ),
        always("keys", "&Keys…", later("shell.key_editor", "show_keys"), "Help", ("F2",), "mdi6.keyboard-outline", 10),
        always("about", "&About Colloc", _about, "Help", group=90),
    ]
    actions += [_theme_action(mode, text) for mode, text in THEMES.items()]
    actions += [_tab_action(tab.id, tab.title, tab.icon, number) for number, tab in enumerate(all_tabs(), 1)]
    return actions + [action for feature in features() for action in feature.actions]


def _theme_action(mode: str, text: str) -> Action:
    def is_chosen(_: MainWindow) -> bool:
        return preference("theme", "system") == mode

    return Action(f"theme_{mode}", text, lambda _: theme().set_mode(mode), "View", (), "", 80, "window", is_chosen)


def _tab_action(tab_id: str, title: str, icon: str, number: int) -> Action:
    def show(workspace: Workspace) -> None:
        if workspace.table.height or tab_id in ("corpus", "candidates"):
            workspace.show_tab(tab_id)

    return Action(f"tab_{tab_id}", title, show, "View", (f"Ctrl+{number}",), icon, 10, "project")
