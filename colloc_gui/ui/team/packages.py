"""Sending candidates to a colleague, and merging what comes back."""

import random
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QComboBox, QFormLayout, QSpinBox

from colloc_gui.common.errors import CollocError
from colloc_gui.common.tables import is_project
from colloc_gui.common.tables.output import PROJECT_SUFFIX
from colloc_gui.project.merging import Merge, plan_merge
from colloc_gui.project.package import LINES_PER_CANDIDATE, MOST_CANDIDATES, write_package
from colloc_gui.ui.dialogs import Choices, ask, choose_files, choose_save_path
from colloc_gui.ui.errors import report_error
from colloc_gui.ui.team.import_dialog import preview
from colloc_gui.ui.team.parts import TeamDialog
from colloc_gui.ui.widgets.layout import button
from colloc_gui.ui.widgets.text import counted, plain_label
from colloc_gui.ui.workspace import Workspace

USUAL_SIZE = 200
PROJECTS = f"Colloc projects and packages (*{PROJECT_SUFFIX})"
ABOUT = (
    "A package is one small file with candidates, their corpus lines and your guidelines, and nobody's labels. "
    "Send the same file to each colleague. They open it in Colloc, label it and send it back."
)
CLASHES_SHOWN = 5


def show_package_form(workspace: Workspace) -> None:
    if workspace.package:
        raise CollocError("This is a package already. Send its file back as it is: your labels are saved in it.")
    PackageDialog(workspace)


class PackageDialog(TeamDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Make an annotation package")
        labels = workspace.labels
        self._pool = workspace.shown_rows()
        given = {
            f"{sample.name}, drawn earlier": labels.rows_of(sample.members)
            for sample in workspace.project.samples[::-1]
        }
        given |= {
            "The candidates I have labelled": np.flatnonzero(labels.mine >= 0),
            "The selected rows": workspace.selected_rows(),
            "All the rows that the table shows": self._pool,
        }
        self._sets: list[np.ndarray | None] = []
        self.source = QComboBox()
        if len(self._pool):
            self._sets.append(None)
            self.source.addItem(f"A new random sample of the {len(self._pool):,} rows that the table shows")
        for title, rows in given.items():
            if 0 < len(rows := rows[rows >= 0]) <= MOST_CANDIDATES:
                self._sets.append(rows)
                self.source.addItem(f"{title} ({len(rows):,})")
        self.sample_size = QSpinBox(minimum=1, maximum=max(1, min(len(self._pool), MOST_CANDIDATES)), value=USUAL_SIZE)
        self.seed = QSpinBox(maximum=999_999, value=len(workspace.project.samples) + 1)
        self.lines = QSpinBox(minimum=1, maximum=50, value=LINES_PER_CANDIDATE)
        form = QFormLayout()
        form.addRow("Candidates:", self.source)
        form.addRow("Sample size:", self.sample_size)
        form.addRow("Seed:", self.seed)
        form.addRow("Corpus lines for each:", self.lines)
        go = button("Make the package…", self._choose_file, "primary")
        go.setEnabled(bool(self._sets))
        self.source.currentIndexChanged.connect(self._enable)
        self._enable()
        self.show_parts([plain_label(ABOUT, wrap=True), form], [go], (640, 290))

    def _enable(self) -> None:
        for box in (self.sample_size, self.seed):
            box.setEnabled(bool(self._sets) and self._sets[self.source.currentIndex()] is None)

    def _choose_file(self) -> None:
        name = f"{self.workspace.project.name} package{PROJECT_SUFFIX}"
        choose_save_path(self, "Save the package as", name, PROJECTS, self.make, may_replace=False)

    def make(self, path: Path) -> None:
        workspace, extraction, lines = self.workspace, self.workspace.extraction, self.lines.value()
        assert extraction is not None
        if path.exists():  # Before a sample is stored for nothing.
            report_error(self, CollocError(f"{path} exists already, and may hold labels: choose another name"))
            return
        rows = self._sets[self.source.currentIndex()]
        if rows is None:
            labels, whole = workspace.labels, len(self._pool) == workspace.table.height
            drawing = (
                self._pool,
                self.sample_size.value(),
                self.seed.value(),
                "All candidates" if whole else "The filtered table",
            )
            if not workspace.write(lambda: labels.draw_sample(*drawing)):
                return
            workspace.reload_labels()
            rows = labels.rows_of(workspace.project.samples[-1].members)
        # In the table's order, the colleague could tell which candidates score best.
        shuffled = random.Random(self.seed.value()).sample(rows.tolist(), len(rows))
        workspace.tasks.start(
            f"package {path}",
            lambda progress: write_package(workspace.project, extraction, shuffled, path, progress, lines),
            lambda _: workspace.tell(f"Saved a package of {counted(len(shuffled), 'candidate')} as {path}"),
            title="Making the package",
            writes_file=True,
        )
        self.accept()


def choose_returned(workspace: Workspace) -> None:
    choose_files(
        workspace.window, "Merge labels from", f"{PROJECTS};;All files (*)", lambda paths: merge(workspace, paths)
    )


def merge(workspace: Workspace, paths: list[Path]) -> None:
    """Offer each project file in turn, then any tables among them for import."""
    project = next((path for path in paths if path.suffix == PROJECT_SUFFIX or is_project(path)), None)
    if project is not None:
        rest = [path for path in paths if path != project]
        workspace.tasks.start(
            "merge",
            lambda _: plan_merge(workspace.project, project),
            lambda plan: _offer(workspace, plan, project, rest),
            title=f"Reading {project.name}",
        )
    elif paths:
        preview(workspace, paths)


def _offer(workspace: Workspace, plan: Merge, path: Path, rest: list[Path]) -> None:
    labels, clashes = [each for each in plan.latest() if not each.is_blank], plan.clashes()

    def apply(suffix: str = "") -> None:
        if workspace.write(lambda: plan.apply(suffix)):
            workspace.reload_labels()
            workspace.tell(f"Merged {counted(len(labels), 'label')} from {path.name}")
            merge(workspace, rest)

    if not (plan.judgements or plan.records):
        text = "The project already holds everything in this file."
        ask(workspace.window, f"Nothing new in {path.name}", text, {"OK": lambda: merge(workspace, rest)})
        return
    people = ", ".join(sorted({each.annotator for each in labels}))
    text = f"It brings {counted(len(labels), 'label')}{f' by {people}' if people else ''}."
    if plan.records:
        text += f" It also has {counted(len(plan.records), 'change')} to other work, such as ratings and entries."
    choices: Choices = {"Merge": apply}
    if clashes:
        names = ", ".join(sorted({each.annotator for each in clashes}))
        examples = ", ".join(f"“{each.item.expression}”" for each in clashes[:CLASHES_SHOWN])
        text += (
            f"\n\nFor {counted(len(clashes), 'candidate')}, such as {examples}, "
            f"the project holds another label under the same name ({names}). Is that the same person?"
        )
        choices = {
            "Another person: keep both": lambda: apply(f" ({path.stem})"),
            "The same: keep the later label": apply,
        }
    ask(workspace.window, f"Merge {path.name}?", text, {**choices, "Cancel": None})
