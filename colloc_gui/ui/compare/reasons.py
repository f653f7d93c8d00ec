"""The panel that says what drove the selected candidate's score."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QComboBox, QGridLayout

from colloc_gui.ui.compare.rankers import rankers_of
from colloc_gui.ui.features import CandidateDetail
from colloc_gui.ui.view import when_visible
from colloc_gui.ui.widgets.layout import across, button, down
from colloc_gui.ui.widgets.text import ElidedLabel, plain_label, plain_tip

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

MOST_REASONS = 5


class Reasons(CandidateDetail):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._rankers = workspace, rankers_of(workspace)
        self.ranker = QComboBox()
        self.ranker.setAccessibleName("Ranker to explain")
        self.ranker.activated.connect(self._choose)
        self.summary = ElidedLabel("muted")
        self.message = plain_label(role="muted", wrap=True)
        self.refit = button("Refit", lambda: self._rankers.fit([self._name], first=True), "chip")
        self.refit.setToolTip(plain_tip("Fit this ranker to the labels as they are now."))
        self.lines = [(plain_label(), ElidedLabel()) for _ in range(MOST_REASONS)]
        grid = QGridLayout()
        grid.setVerticalSpacing(1)
        grid.setColumnStretch(1, 1)
        for place, (effect, text) in enumerate(self.lines):
            grid.addWidget(effect, place, 0)
            grid.addWidget(text, place, 1)
        top = across(self.ranker, self.summary, self.refit, grow=self.summary)
        self.setLayout(down(top, self.message, grid, None, margin=4, spacing=4))
        for signal in (self._rankers.waiting_changed, workspace.labels_changed):
            signal.connect(when_visible(self, self._show))
        self._rankers.fit([self._name])

    @property
    def _name(self) -> str:
        return self._rankers.remembered("explained")

    def _choose(self) -> None:
        self._workspace.set_state("explained", self.ranker.currentData())
        self._rankers.fit([self._name], first=True)

    def show_row(self, row: int) -> None:
        self._show()

    def _show(self) -> None:
        rankers, name, row = self._rankers, self._name, self._workspace.current_row
        rankers.offer(self.ranker, name)
        ranking, busy = rankers.ranking(name), name in rankers.waiting
        self.refit.setVisible(not busy and not rankers.is_current(name))
        problem = rankers.fits[name].problem if name in rankers.fits else "This ranker is not fitted yet."
        self.message.setText("Fitting…" if busy else problem)
        self.message.setVisible(ranking is None)
        reasons = []
        if ranking and row is not None:
            from colloc_gui.ranking.explanation import explain  # Loaded by the fit.

            reasons = explain(ranking, row, rankers.title)
        self.summary.setText(f"Score {ranking.scores[row]:.2f}".replace("-", "−") if ranking and reasons else "")
        for place, (effect, text) in enumerate(self.lines):
            reason = reasons[place] if place < len(reasons) else None
            effect.setText(f"{'▼ −' if reason.effect < 0 else '▲ +'}{abs(reason.effect):.2f}" if reason else "")
            text.setText(reason.text if reason else "")
            text.setToolTip(plain_tip(text.text()))
