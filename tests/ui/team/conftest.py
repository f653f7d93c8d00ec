import pytest
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QMessageBox

from colloc_gui.project.labels import Labels
from colloc_gui.project.project import Project


@pytest.fixture
def work(workspace, tmp_path):
    """The sample's candidates in a named project with no labels by First yet."""
    workspace.project.annotator = "First"
    workspace.project.set_positive({2, 3, 4})
    workspace.saver.save_as(tmp_path / "work.colloc")
    workspace.reload_labels()
    return workspace


@pytest.fixture
def on_disk(work):
    def read(path=None):
        project = Project.open(path or work.project.path)
        project.annotator = "First"
        return Labels(project, work.table)

    return read


class Dialogs:
    def __init__(self, qtbot, window):
        self._qtbot, self._window = qtbot, window

    def shown(self, kind=QDialog):
        def visible():
            return [dialog for dialog in self._window.findChildren(kind) if dialog.isVisible()]

        self._qtbot.waitUntil(lambda: bool(visible()))
        return visible()[-1]

    def answer(self, button):
        """Press a button of the message box, and return its text."""
        box = self.shown(QMessageBox)
        text = box.text()
        next(each for each in box.buttons() if each.text().startswith(button)).click()
        return text

    def choose(self, path):
        dialog = self.shown(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def back_to_window(self):
        self._window.activateWindow()
        self._qtbot.waitUntil(self._window.isActiveWindow)


@pytest.fixture
def dialogs(qtbot, window):
    return Dialogs(qtbot, window)
