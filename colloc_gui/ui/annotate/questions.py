"""What annotating asks of the user: a note, their name, the positive categories."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit

from colloc_gui.project.model import CATEGORIES, POSITIVE_PRESETS, Item
from colloc_gui.ui.dialogs import ask_with_form
from colloc_gui.ui.preferences import preference, set_preference
from colloc_gui.ui.widgets.label_bar import status_name
from colloc_gui.ui.widgets.layout import across, button, framed
from colloc_gui.ui.widgets.text import counted, literal, plain_label

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

PACKAGE_WELCOME = "Label each candidate with a digit, then send this file back. It saves itself. "
PRESET_TITLES = {"Dictionary": "Dictionary: 1, 3 and 4", "Pecina": "Pecina: 2, 3 and 4"}


class _NoteEdit(QPlainTextEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        ):
            event.ignore()  # The dialog takes it as "Save".
        else:
            super().keyPressEvent(event)


def ask_for_note(workspace: Workspace) -> None:
    view = workspace.page.current_view()
    if view is None or len(targets := view.label_targets()) != 1:
        workspace.tell("Select one candidate to write a note on it.")
        return
    item, table = workspace.item(targets[0]), workspace.labels
    edit = _NoteEdit(tabChangesFocus=True)
    edit.setAccessibleName("Note")
    if isinstance(targets[0], Item):
        mine = workspace.project.current.get(item, {}).get(workspace.project.annotator)
        edit.setPlainText(mine.note if mine else "")
    else:
        edit.setPlainText(table.note(targets[0]))
    edit.moveCursor(QTextCursor.MoveOperation.End)

    def save() -> None:
        # A new table may have arrived while the note was being typed.
        workspace.set_note(
            targets[0] if workspace.labels is table else item, edit.toPlainText().strip(), view.queue_name
        )

    hint = plain_label("Enter saves. Shift+Enter starts a new line.", "muted")
    ask_with_form(
        workspace.window, "Note", [plain_label(item.expression, "heading", wrap=True), edit, hint], "Save", save
    )
    edit.setFocus()


def ask_for_name(workspace: Workspace) -> None:
    name = QLineEdit(workspace.project.annotator, maxLength=80)
    name.setAccessibleName("Your name")
    name.selectAll()
    project, text = workspace.project, "Your labels carry this name, so that a team can tell whose they are."
    earlier = len(project.given_by(project.annotator))
    mine = QCheckBox(literal(f"The {counted(earlier, 'label')} signed “{project.annotator}” here are mine too"))
    # Someone who has given a name already is more likely to be handing the keyboard over.
    mine.setChecked(not preference("annotator", ""))

    def save() -> None:
        if chosen := " ".join(name.text().split()):
            if mine.isChecked() and not workspace.write(partial(project.sign_over, project.annotator, chosen)):
                return
            set_preference("annotator", chosen)
            workspace.project.annotator = chosen
            workspace.dismiss("annotator")
            workspace.reload_labels()
            workspace.window.refresh()

    widgets = [plain_label(text, wrap=True), name, *([mine] if earlier else [])]
    ask_with_form(workspace.window, "Your name", widgets, "Use this name", save)


def set_positive(workspace: Workspace, categories: frozenset[int]) -> None:
    if workspace.write(lambda: workspace.project.set_positive(categories)):
        workspace.dismiss("positive")
        workspace.reload_labels()


def ask_for_positive(workspace: Workspace) -> None:
    boxes = [QCheckBox(literal(status_name(workspace, number))) for number in CATEGORIES]

    def tick(categories: frozenset[int]) -> None:
        for number, box in enumerate(boxes):
            box.setChecked(number in categories)

    def save() -> None:
        set_positive(workspace, frozenset(number for number, box in enumerate(boxes) if box.isChecked()))

    tick(workspace.project.positive)
    presets = [button(title, partial(tick, POSITIVE_PRESETS[name])) for name, title in PRESET_TITLES.items()]
    for preset in presets:
        preset.setAutoDefault(False)
    text = plain_label("Curves and rankers treat these categories as collocations. No label is changed.", wrap=True)
    ask_with_form(
        workspace.window, "Positive categories", [text, *boxes, framed(across(*presets, None))], "Apply", save
    )


def ask_first_questions(workspace: Workspace) -> None:
    """As banners, which can wait for an answer while the work goes on."""
    project = workspace.project
    # On a second computer, the login's name would make a second annotator of one person.
    by_others = project.log and not project.untitled and project.annotator not in project.annotators
    if (workspace.package or by_others) and not preference("annotator", ""):
        text = PACKAGE_WELCOME * bool(workspace.package) + f"Your labels will be signed “{project.annotator}”."
        text += f" The labels here are by {', '.join(project.annotators[:5])}." if by_others else ""
        workspace.notify("annotator", text, {"Give your name…": partial(ask_for_name, workspace)})

    def ask_once_labelled() -> None:
        if project.log:
            workspace.labels_changed.disconnect(ask_once_labelled)
            _offer_presets(workspace)

    workspace.labels_changed.connect(ask_once_labelled)
    ask_once_labelled()


def _offer_presets(workspace: Workspace) -> None:
    if not workspace.project.positive_chosen:
        choices = {
            title: partial(set_positive, workspace, POSITIVE_PRESETS[name]) for name, title in PRESET_TITLES.items()
        }
        text = (
            "Which categories count as collocations? A dictionary leaves out names (2); Pecina, habitual phrases (1)."
        )
        workspace.notify("positive", text, {**choices, "Other…": partial(ask_for_positive, workspace)})
