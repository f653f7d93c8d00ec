"""Choosing the candidates to send to colleagues."""

import random
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QComboBox, QFormLayout, QSpinBox

from colloc_gui.common.errors import CollocError
from colloc_gui.common.tables.output import PROJECT_SUFFIX
from colloc_gui.project.package import LINES_PER_CANDIDATE, MOST_CANDIDATES, write_package
from colloc_gui.ui.annotate.samples import SampleFields
from colloc_gui.ui.dialogs import choose_save_path
from colloc_gui.ui.errors import report_error
from colloc_gui.ui.team.parts import PROJECTS, TeamDialog
from colloc_gui.ui.widgets.layout import button
from colloc_gui.ui.widgets.text import counted, plain_label
from colloc_gui.ui.workspace import Workspace

ABOUT = (
    "A package is one small file with candidates, their corpus lines and your guidelines, and nobody's labels. "
    "Send the same file to each colleague. They open it in Colloc, label it and send it back."
)


def show_package_form(workspace: Workspace) -> None:
    if workspace.package:
        raise CollocError("This is a package already. Send its file back as it is: your labels are saved in it.")
    PackageDialog(workspace)


class PackageDialog(TeamDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Make an annotation package")
        labels, form = workspace.labels, QFormLayout()
        self.source = QComboBox()
        form.addRow("&Candidates:", self.source)
        self.sample = SampleFields(workspace, form)
        # Agreement needs everyone on the same candidates, so the sample that was drawn last comes first.
        samples = reversed(list(enumerate(workspace.project.samples, 1)))
        offers: dict[str, np.ndarray | None] = {
            **{f"Random sample {number}": labels.rows_of(sample.members) for number, sample in samples},
            f"A new random sample of the {len(self.sample.pool):,} rows that the table shows": None,
            "The candidates I have labelled": np.flatnonzero(labels.mine >= 0),
            "The selected rows": workspace.selected_rows(),
            "All the rows that the table shows": self.sample.pool,
        }
        self._sets: list[np.ndarray | None] = []
        for title, rows in offers.items():
            if rows is None and len(self.sample.pool):
                self._sets.append(None)
                self.source.addItem(title)
            elif rows is not None and 0 < len(rows := rows[rows >= 0]) <= MOST_CANDIDATES:
                self._sets.append(rows)
                self.source.addItem(f"{title} ({len(rows):,})")
        self.lines = QSpinBox(minimum=1, maximum=50, value=LINES_PER_CANDIDATE)
        form.addRow("Corpus &lines for each:", self.lines)
        go = button("Make the package…", self._choose_file, "primary")
        go.setEnabled(bool(self._sets))
        self.source.currentIndexChanged.connect(self._enable)
        self._enable()
        self.show_parts([plain_label(ABOUT, wrap=True), form], [go], (640, 290))

    def _enable(self) -> None:
        for box in (self.sample.size, self.sample.seed):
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
            if not self.sample.draw():
                return
            rows = workspace.labels.rows_of(workspace.project.samples[-1].members)
        # In the table's order, the colleague could tell which candidates score best.
        shuffled = random.Random(0).sample(rows.tolist(), len(rows))
        saved = f"Saved a package of {counted(len(shuffled), 'candidate')} as {path}. Send it to each colleague."
        workspace.tasks.start(
            f"package {path}",
            lambda progress: write_package(workspace.project, extraction, shuffled, path, progress, lines),
            lambda _: workspace.tell(saved),
            title="Making the package",
            writes_file=True,
        )
        self.accept()
