import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QKeySequence, QStyleHints
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QSplitter,
    QWidget,
)

from colloc_gui.ui.features import all_tabs
from colloc_gui.ui.shell.manual import Manual
from colloc_gui.ui.theme import DARK, LIGHT, theme


def test_no_two_actions_share_a_key(window):
    keys = [QKeySequence(key).toString() for action in window.commands.table.values() for key in action.keys]
    assert len(keys) == len(set(keys)) and "" not in keys


def test_the_views_fit_a_small_screen_and_name_their_controls(workspace, window, settle):
    for tab in all_tabs():
        workspace.show_tab(tab.id)
        settle()
        assert window.minimumSizeHint().width() <= 1366 and window.minimumSizeHint().height() <= 700
        controls = QAbstractButton | QAbstractItemView | QAbstractSpinBox | QComboBox | QLineEdit
        for widget in window.findChildren(QWidget):
            part = (
                isinstance(widget, QHeaderView)
                or isinstance(widget.parent(), controls)
                or not widget.focusPolicy().value
            )
            if isinstance(widget, controls) and widget.isVisible() and not part:
                assert widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text()), widget


def test_theme_and_zoom_reach_the_table_and_the_plot(workspace, window, settle):
    view = workspace.show_tab("candidates")
    height = view.table.rowHeight(0)
    try:
        window.commands.trigger("theme_dark")
        window.commands.trigger("zoom_in")
        settle()
        assert view.curves.plot.grab().toImage().pixelColor(2, 2).name() == DARK.base
        assert view.table.rowHeight(0) > height
    finally:
        window.commands.trigger("theme_system")
        window.commands.trigger("zoom_reset")
    assert theme().colours == LIGHT


def test_the_layout_is_remembered_and_can_be_reset(workspace, window, settle):
    def side():
        return window.workspace.page.findChild(QSplitter, "candidates: side")

    usual = side().sizes()
    side().setSizes([usual[0] - 150, usual[1] + 150])
    window.close_project()
    window.open_paths([workspace.project.path])
    settle()
    assert side().sizes()[1] == pytest.approx(usual[1] + 150, abs=3)
    window.commands.trigger("reset_layout")
    assert side().sizes() == pytest.approx(usual, abs=3)


def test_help_opens_the_page_about_the_view(workspace, window):
    workspace.show_tab("annotate")
    window.commands.trigger("manual")
    manual = window.findChild(Manual)
    assert manual.browser.toPlainText().startswith("Annotating")
    manual.search.setText("yule_omega")
    assert "yule_omega" in manual.browser.toPlainText()
    manual.search.clear()
    QApplication.processEvents()
    manual.browser.anchorClicked.emit(QUrl("sketch.md#known-or-new"))
    assert manual.browser.cursorForPosition(QPoint(40, 8)).block().text() == "Known or new"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display or Qt's libraries")
@pytest.mark.parametrize(
    ("prelude", "environment", "advice"),
    [
        ("", {}, "ssh -X"),
        ("", {"QT_QPA_PLATFORM": "missing"}, "install"),
        ("import sys; sys.modules['PySide6.QtWidgets'] = None", {"QT_QPA_PLATFORM": "offscreen"}, "install"),
    ],
)
def test_a_machine_that_cannot_show_a_window_gets_advice(prelude, environment, advice):
    bare = {
        name: value
        for name, value in os.environ.items()
        if name not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    code = f"{prelude}\nfrom colloc_gui.cli import main; main([])"
    ended = subprocess.run([sys.executable, "-c", code], env=bare | environment, capture_output=True, text=True)
    assert ended.returncode == 1
    assert advice in ended.stderr.lower() or advice in ended.stderr
    assert "Traceback" not in ended.stderr


def test_the_start_screen_needs_no_slow_library():
    code = (
        "import sys; from colloc_gui.ui.app import create_application; application = create_application()\n"
        "from colloc_gui.ui.shell.session import MainWindow; MainWindow().close()\n"
        "print(*{'numpy', 'polars', 'pandas', 'scipy', 'numba', 'pyqtgraph'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split() == []


def test_the_theme_follows_the_system(qapp, window, monkeypatch):
    theme().set_mode("system")
    for scheme in (Qt.ColorScheme.Dark, Qt.ColorScheme.Light):
        # The off-screen platform has no scheme of its own to change.
        monkeypatch.setattr(QStyleHints, "colorScheme", lambda _, scheme=scheme: scheme)
        qapp.styleHints().colorSchemeChanged.emit(scheme)
        assert (qapp.palette().window().color().lightness() < 128) == (scheme == Qt.ColorScheme.Dark)
