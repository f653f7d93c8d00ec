"""Running the scores for the chosen source, and saying on screen how that goes."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from colloc_gui.compositionality.options import Options
from colloc_gui.ui.compositionality.results import Results, compute_results
from colloc_gui.ui.compositionality.settings import chosen_options
from colloc_gui.ui.compositionality.sources import WHEN_EMPTY, Source
from colloc_gui.ui.errors import EXPECTED, explain, report_error
from colloc_gui.ui.shell.status import describe
from colloc_gui.ui.widgets.empty_state import Placeholder

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

TASK = "compositionality"


class Scorer(QObject):
    """`arrived` carries Results, or None when the last ones no longer hold. `body` says why there are none."""

    arrived = Signal(object)

    def __init__(self, workspace: Workspace, body: Placeholder) -> None:
        super().__init__(body)
        self._workspace, self._body = workspace, body
        self.source: Source | None = None
        self._options: Options | None = None
        self._results: Results | None = None
        workspace.tasks.changed.connect(self._show_progress)

    @property
    def busy(self) -> bool:
        return self._workspace.tasks.is_running(TASK)

    def forget(self) -> None:
        self._workspace.tasks.drop(TASK)
        self.source = self._results = None
        self.arrived.emit(None)

    def follow(self, source: Source) -> None:
        """Score the source, unless that was already done or tried with these settings."""
        options = chosen_options(self._workspace)
        if (source, options) == (self.source, self._options):
            return
        self.forget()
        self.source, self._options = source, options
        if self._workspace.corpus is None:
            text = "This table came without its text. Open a corpus to compare contexts."
            self._body.show_message("Compositionality needs a corpus", text)
        elif source.size == 0:
            self._body.show_message("There is nothing to score", WHEN_EMPTY.get(source.kind, WHEN_EMPTY["filtered"]))
        else:
            self._start()

    def add_c3(self) -> None:
        self._start(with_c3=True)

    def _start(self, with_c3: bool = False) -> None:
        workspace = self._workspace
        if self.source and self._options and workspace.extraction:
            workspace.tasks.start(
                TASK,
                partial(compute_results, self.source, workspace.extraction, workspace.labels, self._options, with_c3),
                self._show,
                title="Compositionality",
                on_partial=self._show,
                on_error=self._failed,
                on_cancelled=partial(self._stopped, "Scoring was cancelled", "Choose something else above, or go on."),
            )

    def _show(self, results: Results) -> None:
        self._results = results
        self._body.show_content()
        self.arrived.emit(results)

    def _show_progress(self) -> None:
        tasks = self._workspace.tasks
        for task in tasks.titled:
            if task.key == TASK and self.source and not self._results:
                title = f"Scoring “{self.source.title}”"
                self._body.empty.show_progress(title, describe(task), task.fraction, partial(tasks.cancel, TASK))
                self._body.setCurrentWidget(self._body.empty)

    def _stopped(self, title: str, text: str) -> None:
        if not self._results:
            self._body.show_message(title, text, "Score again", self._start)

    def _failed(self, error: Exception) -> None:
        self._stopped("That could not be scored", explain(error))
        if self._results or not isinstance(error, EXPECTED):
            report_error(self._body, error)
