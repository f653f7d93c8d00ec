"""Drawing a random sample of the rows that the table shows."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QFormLayout, QSpinBox

from colloc_gui.ui.annotate.queues import SAMPLE_PREFIX
from colloc_gui.ui.dialogs import ask_with_form
from colloc_gui.ui.widgets.layout import framed
from colloc_gui.ui.widgets.text import counted, plain_label

if TYPE_CHECKING:
    from colloc_gui.ui.annotate.view import AnnotateView
    from colloc_gui.ui.workspace import Workspace

USUAL_SIZE, LARGEST_SIZE = 300, 20_000


class SampleFields:
    """A size and a seed, as two rows of a form."""

    def __init__(self, workspace: Workspace, form: QFormLayout) -> None:
        self._workspace, self._labels = workspace, workspace.labels
        self.pool, self.population = workspace.shown_rows(), workspace.page.candidates().filters.describe()
        self.size = QSpinBox(minimum=1, maximum=max(1, min(len(self.pool), LARGEST_SIZE)), value=USUAL_SIZE)
        self.seed = QSpinBox(maximum=999_999, value=random.randrange(1000))
        form.addRow("Sample &size:", self.size)
        form.addRow("S&eed:", self.seed)

    def draw(self) -> bool:
        """True once the sample is stored, as the project's last."""
        workspace, choices = self._workspace, (self.pool, self.size.value(), self.seed.value(), self.population)
        if workspace.labels is not self._labels:
            workspace.tell("The table changed meanwhile, so no sample was drawn.")
            return False
        if drawn := workspace.write(lambda: self._labels.draw_sample(*choices)):
            workspace.reload_labels()
        return drawn


def ask_for_sample(workspace: Workspace) -> None:
    if not len(workspace.shown_rows()):
        workspace.tell("No candidate matches the table's filters, so there is nothing to draw from.")
        return
    form = QFormLayout()
    fields = SampleFields(workspace, form)

    def draw() -> None:
        if fields.draw():
            view = cast("AnnotateView", workspace.show_tab("annotate"))
            view.choose_queue(f"{SAMPLE_PREFIX}{len(workspace.project.samples)}")

    text = (
        f"Drawn from the {counted(len(fields.pool), 'row')} now in the table ({fields.population}). "
        "Labels on a random sample favour no measure. The same seed draws the same sample."
    )
    ask_with_form(workspace.window, "New random sample", [plain_label(text, wrap=True), framed(form)], "Draw", draw)
    fields.size.selectAll()
