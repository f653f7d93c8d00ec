"""The panels about the selected candidate that the features declare, as tabs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QScrollArea, QTabWidget, QWidget

from colloc_gui.ui.features import CandidateDetail, features
from colloc_gui.ui.view import when_visible
from colloc_gui.ui.widgets.layout import scrolled

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

REST_MILLISECONDS = 100


class Details(QTabWidget):
    """Only the open panel is built and filled, once the selection rests."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._details = [detail for feature in features() for detail in feature.details]
        self.tabBar().setAccessibleName("About the candidate")
        for detail in self._details:
            self.addTab(scrolled(QWidget()), detail.title)
        self.setCurrentIndex(workspace.state("detail", 0))
        self._rest = QTimer(self, singleShot=True, interval=REST_MILLISECONDS)
        self._rest.timeout.connect(when_visible(self, self._fill))
        self.currentChanged.connect(self._fill)
        for signal in (workspace.current_row_changed, workspace.table_changed, workspace.columns_changed):
            signal.connect(self._fill_soon)
        workspace.blind_changed.connect(self._follow_blind_mode)
        self._follow_blind_mode()

    def has_panels(self) -> bool:
        return not self._workspace.blind or not all(detail.scores for detail in self._details)

    def _fill_soon(self) -> None:
        self._rest.start()

    def _follow_blind_mode(self) -> None:
        for index, detail in enumerate(self._details):
            self.setTabVisible(index, not (detail.scores and self._workspace.blind))
        self._fill_soon()

    def _fill(self) -> None:
        workspace, index, area = self._workspace, self.currentIndex(), self.currentWidget()
        if not isinstance(area, QScrollArea):
            return
        workspace.set_state("detail", index)
        row = workspace.current_row if self.isTabVisible(index) else None
        if row is not None and not isinstance(area.widget(), CandidateDetail):
            area.setWidget(self._details[index].build(workspace))
        if isinstance(panel := area.widget(), CandidateDetail):
            panel.setAutoFillBackground(False)
            panel.setVisible(row is not None)
            if row is not None:
                panel.show_row(row)
