"""The four panels beside the table. Each is built when it first has something to show, which spreads the cost."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import polars as pl
from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from colloc_gui.ui.compositionality.evidence import SensesPanel, Subject, SubjectPanel, Why
from colloc_gui.ui.compositionality.panels import Agreement, Overview
from colloc_gui.ui.compositionality.results import Results
from colloc_gui.ui.widgets.empty_state import Placeholder
from colloc_gui.ui.widgets.layout import down

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

PANEL = "compositionality: panel"
# Lets the window paint and take keys between filling the table, building a panel and drawing it.
BREATH_MILLISECONDS = 10
Panel = Overview | Agreement | SubjectPanel


class PanelTabs(Placeholder):
    picked = Signal(object)
    lines_chosen = Signal(str, object, object)

    def __init__(self, workspace: Workspace, open_list: Callable[[], Any]) -> None:
        super().__init__(tabs := QTabWidget(documentMode=True), "mdi6.eye-off-outline")
        self._workspace, self.tabs = workspace, tabs
        self._makers: dict[str, Callable[[], Panel]] = {
            "Overview": Overview,
            "Why": lambda: Why(workspace),
            "Senses": lambda: SensesPanel(workspace),
            "Ratings": lambda: Agreement(workspace, open_list),
        }
        self._built: dict[int, Panel] = {}
        self._list: tuple[Results, pl.DataFrame, str] | None = None
        self._row: int | None = None
        self._subject: Subject | None = None
        for title in self._makers:
            tabs.addTab(QWidget(), title)
        tabs.tabBar().setAccessibleName("Evidence")
        tabs.setCurrentIndex(workspace.state(PANEL, 0))
        tabs.currentChanged.connect(self.redraw)

    def current(self) -> Panel:
        index = self.tabs.currentIndex()
        if index not in self._built:
            panel = self._built[index] = list(self._makers.values())[index]()
            self.tabs.currentWidget().setLayout(down(panel))
            panel.show()
            if not isinstance(panel, SubjectPanel):
                panel.scatter.picked.connect(self.picked)
            if isinstance(panel, SensesPanel):
                panel.lines_chosen.connect(self.lines_chosen)
            if isinstance(panel, Agreement):
                panel.fewest.valueChanged.connect(self.redraw)
        return self._built[index]

    def forget(self) -> None:
        self._list = None

    def show_results(self, results: Results, rated: pl.DataFrame, score: str) -> None:
        """`rated` is the results' table with the ratings that count."""
        self._list = results, rated, score
        if not self._may_show():
            return
        if self.tabs.currentIndex() not in self._built:
            QTimer.singleShot(BREATH_MILLISECONDS, self, self._build_then_draw)
        elif not isinstance(self.current(), SubjectPanel):
            self.redraw()

    def _build_then_draw(self) -> None:
        self.current()
        QTimer.singleShot(BREATH_MILLISECONDS, self, self.redraw)

    def show_row(self, row: int | None) -> None:
        self._row, self._subject = row, None
        for panel in self._built.values():
            if isinstance(panel, SubjectPanel):
                panel.wait("Select an expression" if row is None else "Finding its occurrences…")
            else:
                panel.scatter.mark(row)

    def show_subject(self, subject: Subject) -> None:
        self._subject = subject
        if isinstance(self._built.get(self.tabs.currentIndex()), SubjectPanel):
            self.redraw()

    def _may_show(self) -> bool:
        workspace = self._workspace
        if workspace.blind:
            text = "You can label and rate without being led by them."
            self.show_message("Blind mode hides the scores", text, "Show them", lambda: workspace.set_blind(False))
        else:
            self.show_content()
        return not workspace.blind

    def redraw(self) -> None:
        self._workspace.set_state(PANEL, self.tabs.currentIndex())
        if not (self._list and self._may_show()):
            return
        panel, (results, rated, score) = self.current(), self._list
        if isinstance(panel, SubjectPanel):
            if self._subject:
                panel.show_subject(self._subject)
            return
        if isinstance(panel, Overview):
            panel.show_results(results, score)
        else:
            panel.show_results(results, rated, score)
        panel.scatter.mark(self._row)
