"""A project's own names and descriptions for the categories, and its guidelines."""

from PySide6.QtWidgets import QGridLayout, QLineEdit, QPlainTextEdit

from colloc_gui.project.model import Category
from colloc_gui.ui.team.parts import TeamDialog, named
from colloc_gui.ui.widgets.layout import button
from colloc_gui.ui.widgets.text import plain_label
from colloc_gui.ui.workspace import Workspace

FIELDS = {"Name": 2, "Description": 6, "Example": 2}
LONGEST_NAME = 40


def edit_categories(workspace: Workspace) -> None:
    CategoryEditor(workspace)


class CategoryEditor(TeamDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Categories and guidelines")
        grid = QGridLayout()
        for column, (title, share) in enumerate(FIELDS.items(), 1):
            grid.addWidget(plain_label(title, "muted"), 0, column)
            grid.setColumnStretch(column, share)
        self.fields: list[list[QLineEdit]] = []
        for number, *texts in workspace.project.categories:
            edits = [named(QLineEdit(text), f"{title} of {number}") for title, text in zip(FIELDS, texts, strict=True)]
            edits[0].setMaxLength(LONGEST_NAME)
            edits[0].setPlaceholderText(texts[0])
            grid.addWidget(plain_label(str(number), "heading"), number + 1, 0)
            for column, edit in enumerate(edits, 1):
                edit.setCursorPosition(0)
                grid.addWidget(edit, number + 1, column)
            self.fields.append(edits)
        self.guidelines = named(QPlainTextEdit(workspace.project.guidelines, tabChangesFocus=True), "Guidelines")
        heading = plain_label("Guidelines, shown while annotating and sent with packages", "muted")
        self.save = button("Save", self._save, "primary")
        self.show_parts([grid, heading, self.guidelines], [self.save], (980, 460), self.guidelines)

    def _save(self) -> None:
        workspace, project, guidelines = self.workspace, self.workspace.project, self.guidelines.toPlainText().strip()
        categories = [
            Category(
                number,
                name.text().strip() or name.placeholderText(),
                description.text().strip(),
                example.text().strip(),
            )
            for number, (name, description, example) in enumerate(self.fields)
        ]

        def save() -> None:
            project.set_categories(categories)
            project.set_guidelines(guidelines)

        if workspace.write(save):
            workspace.reload_labels()
            self.accept()
