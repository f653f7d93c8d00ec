"""Using the window as a person does."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLineEdit

from colloc_gui.project.model import UNLABELLED
from colloc_gui.project.project import Project

CONTROL = Qt.KeyboardModifier.ControlModifier


def press(window, *keys, modifier=Qt.KeyboardModifier.NoModifier):
    """Type on whatever has the keyboard."""
    if not window.isActiveWindow():  # Without a window manager, nothing does this when a dialog closes.
        window.activateWindow()
        assert QTest.qWaitForWindowActive(window)
    for key in keys:
        QTest.keyClick(QApplication.focusWidget() or window, key, modifier)


def click(parent, text):
    (button,) = [each for each in parent.findChildren(QAbstractButton) if each.isVisible() and each.text() == text]
    button.click()


def click_header(table, column_id):
    header, section = table.horizontalHeader(), [column.id for column in table.columns].index(column_id)
    middle = QPoint(header.sectionViewportPosition(section) + header.sectionSize(section) // 2, header.height() // 2)
    QTest.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=middle)


def open_dialogs(window, kind=QDialog):
    return [dialog for dialog in window.findChildren(kind) if dialog.isVisible()]


def dialog(window, kind=QDialog):
    return open_dialogs(window, kind)[-1]


def choose_file(window, path):
    chooser = dialog(window, QFileDialog)
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    chooser.accept()


def labels_on_disk(path, annotator):
    """What another program finds in the file: expression to status."""
    current = Project.open(path).current.values()
    mine = (voices[annotator] for voices in current if annotator in voices)
    in_order = sorted(mine, key=lambda each: each.order)
    return {each.item.expression: each.status for each in in_order if each.status != UNLABELLED}


def saved_labels(workspace):
    return labels_on_disk(workspace.project.path, workspace.project.annotator)


def expressions(workspace, rows):
    return workspace.table["expression"].gather(rows).to_list()
