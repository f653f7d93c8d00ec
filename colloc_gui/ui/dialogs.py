"""Questions and file choosers. None blocks: each calls back when it is answered."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QMessageBox, QPushButton, QVBoxLayout, QWidget

from colloc_gui.ui.preferences import preference, set_preference
from colloc_gui.ui.theme import styled
from colloc_gui.ui.widgets.text import literal

Choices = Mapping[str, Callable[[], Any] | None]


def present(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def ask(parent: QWidget | None, title: str, text: str, choices: Choices, details: str = "") -> QMessageBox:
    """Offer a button for each choice. The first is the default; one without a callback answers Escape."""
    box = QMessageBox(parent)
    box.setWindowTitle(title)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setText(f"{title}\n\n{text}")
    box.setDetailedText(details)
    for name, callback in choices.items():
        role = QMessageBox.ButtonRole.AcceptRole if callback else QMessageBox.ButtonRole.RejectRole
        button = box.addButton(literal(name), role)
        if callback:
            button.clicked.connect(lambda _=False, chosen=callback: chosen())
        if not box.defaultButton():
            box.setDefaultButton(button)
    present(box)
    return box


def ask_with_form(
    parent: QWidget, title: str, widgets: list[QWidget], button: str, on_accept: Callable[[], Any]
) -> QDialog:
    """A small dialog of the given widgets, with one button that acts and one that cancels."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setMinimumWidth(440)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    buttons.addButton(styled(QPushButton(button), "primary"), QDialogButtonBox.ButtonRole.AcceptRole)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    layout = QVBoxLayout(dialog)
    layout.setSpacing(10)
    for widget in [*widgets, buttons]:
        layout.addWidget(widget)
    dialog.accepted.connect(on_accept)
    present(dialog)
    return dialog


def _file_dialog(parent: QWidget, title: str, name_filter: str, on_chosen: Callable[[list[Path]], Any]) -> QFileDialog:
    dialog = QFileDialog(parent, title, preference("folder", str(Path.home())), name_filter)

    def chosen() -> None:
        paths = [Path(name) for name in dialog.selectedFiles()]
        set_preference("folder", str(paths[0].parent))
        on_chosen(paths)

    dialog.accepted.connect(chosen)
    return dialog


def choose_files(parent: QWidget, title: str, name_filter: str, on_chosen: Callable[[list[Path]], Any]) -> None:
    dialog = _file_dialog(parent, title, name_filter, on_chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    present(dialog)


def choose_folder(parent: QWidget, title: str, on_chosen: Callable[[Path], Any]) -> None:
    dialog = _file_dialog(parent, title, "", lambda paths: on_chosen(paths[0]))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    present(dialog)


def choose_save_path(
    parent: QWidget,
    title: str,
    suggested_name: str,
    name_filter: str,
    on_chosen: Callable[[Path], Any],
    may_replace: bool = True,
) -> None:
    """A name typed without a suffix gets that of the chosen filter."""
    dialog = _file_dialog(parent, title, name_filter, lambda paths: on_chosen(paths[0]))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not may_replace)
    dialog.setDefaultSuffix(Path(suggested_name).suffix)
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(chosen.rpartition("*.")[2].rstrip(")")))
    dialog.selectFile(suggested_name)
    present(dialog)
