"""What the team's views and dialogs share."""

from collections.abc import Callable, Sequence
from datetime import datetime

import numpy as np
import polars as pl
from PySide6.QtWidgets import QCheckBox, QDialog

from colloc_gui.common.tables.output import PROJECT_SUFFIX
from colloc_gui.project.model import UNLABELLED, Judgement, Label, status_text
from colloc_gui.project.project import Project
from colloc_gui.ui.dialogs import present
from colloc_gui.ui.theme import Widget, status_colour
from colloc_gui.ui.widgets.layout import Part, across, button, down
from colloc_gui.ui.widgets.table import Column, DataTable
from colloc_gui.ui.workspace import Workspace

PROJECTS = f"Colloc projects and packages (*{PROJECT_SUFFIX})"


class TeamDialog(QDialog):
    def __init__(self, workspace: Workspace, title: str) -> None:
        super().__init__(workspace.window)
        self.workspace = workspace
        self.setWindowTitle(title)
        # Its rows and labels are those of one table.
        workspace.table_changed.connect(self.reject)

    def show_parts(
        self,
        parts: Sequence[Part],
        buttons: Sequence[Part],
        size: tuple[int, int],
        grow: Part = None,
        close: str = "Cancel",
    ) -> None:
        leave = button(close, self.reject)
        leave.setAutoDefault(False)
        footer = across(None, *buttons, leave)
        self.setLayout(down(*parts, footer, grow=grow, margin=12, spacing=10))
        self.resize(*size)
        present(self)


def listing(name: str) -> DataTable:
    table = DataTable(name)
    table.horizontalHeader().setStretchLastSection(True)
    return table


def named(widget: Widget, name: str) -> Widget:
    widget.setAccessibleName(name)
    return widget


def check_box(text: str, checked: bool = False) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(checked)
    return box


def text_column(title: str, texts: Sequence[str], width: int = 0) -> Column:
    return Column(title, title, pl.Series(texts, dtype=pl.String).str.replace_all(r"\s+", " "), width=width)


def status_column(title: str, statuses: np.ndarray, name: Callable[[int], str] = status_text, width: int = 8) -> Column:
    """Shows `statuses` as they are when it is drawn."""

    def text(row: int) -> str:
        return "" if statuses[row] == UNLABELLED else name(int(statuses[row]))

    return Column(
        f"status:{title}", title, statuses, width=width, text=text, chip=lambda row: status_colour(statuses[row])
    )


def label_columns(project: Project, labels: Sequence[Label | Judgement]) -> list[Column]:
    """Expression, relation, label and annotator."""
    names = {each.number: f"{each.number} {each.name}" for each in project.categories}
    statuses = np.array([each.status for each in labels], np.int8)
    people = [f"{each.annotator} (adj.)" if each.adjudication else each.annotator for each in labels]
    return [
        text_column("Expression", [each.item.expression for each in labels], 22),
        text_column("Relation", [each.item.relation for each in labels], 12),
        status_column("Label", statuses, lambda status: names.get(status) or status_text(status), 18),
        text_column("Annotator", people, 15),
    ]


def local_time(moment: datetime) -> str:
    return moment.astimezone().strftime("%Y-%m-%d %H:%M:%S")
