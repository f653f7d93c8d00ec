"""The Compare tab."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QTabWidget, QWidget

from colloc_gui.ui.compare.combine import CombinePanel
from colloc_gui.ui.compare.comparison import Comparison
from colloc_gui.ui.compare.correlation import CorrelationFigure
from colloc_gui.ui.compare.curves import RecallFigure, TopFigure
from colloc_gui.ui.compare.figure import Figure
from colloc_gui.ui.compare.leaderboard import LeaderboardPanel
from colloc_gui.ui.compare.restrictions import Restrictions
from colloc_gui.ui.compare.scatter import ScatterFigure
from colloc_gui.ui.compare.selection import SelectionFigure
from colloc_gui.ui.view import View
from colloc_gui.ui.widgets.empty_state import Placeholder
from colloc_gui.ui.widgets.layout import button, down, framed, scrolled, split

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

FIGURES = (RecallFigure, TopFigure, ScatterFigure, CorrelationFigure, SelectionFigure)
FIRST_PLOT_MILLISECONDS = 80


class CompareView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.comparison = Comparison(self, workspace)
        self.rankers = self.comparison.rankers
        self.panels, self.plots = QTabWidget(), QTabWidget()
        cards = [framed(down(tabs, margin=4), "card") for tabs in (self.panels, self.plots)]
        halves = split(Qt.Orientation.Horizontal, "compare: halves", {cards[0]: 48, cards[1]: 52})
        column = down(halves, grow=halves)
        # In a small window or with large text the tab scrolls, and forces no size on the window.
        self.placeholder = Placeholder(scrolled(framed(column)), "mdi6.eye-off-outline")
        self.setLayout(down(self.placeholder, margin=8))
        # The parts come last: Qt styles every widget afresh each time that an ancestor is put somewhere.
        self.restrictions = Restrictions(workspace)
        column.insertWidget(0, self.restrictions)
        self.leaderboard, self.combine = LeaderboardPanel(self.comparison), CombinePanel(self.comparison)
        self.panels.addTab(self.leaderboard, "Leaderboard")
        self.panels.addTab(self.combine, "Combine")
        # Each plot is built when it is first shown, since building them all would stall the window.
        self._figures: dict[int, Figure] = {}
        for kind in FIGURES:
            self.plots.addTab(page := QWidget(), kind.title)
            page.setLayout(down())
        export = button("Export plot…", lambda: self.figure().choose_export(), "quiet", "mdi6.export-variant")
        self.plots.setCornerWidget(export)
        for tabs, key in ((self.panels, "compare panel"), (self.plots, "compare plot")):
            tabs.tabBar().setAccessibleName(f"{key.capitalize()}s")
            tabs.setCurrentIndex(workspace.state(key, 0))
            tabs.currentChanged.connect(lambda index, key=key: workspace.set_state(key, index))
        self.plots.currentChanged.connect(lambda: self.figure())
        self.setFocusProxy(self.leaderboard)

        update = self.when_visible(self._update)
        self._rows_of = workspace.labels
        self.rankers.scores.changed.connect(self._follow_table)
        for signal in (workspace.labels_changed, workspace.blind_changed, self.rankers.scores.changed):
            signal.connect(update)
        self.restrictions.changed.connect(self._compare)
        self.comparison.board_changed.connect(self._after_board)
        self._needs_fitting = False
        update()
        # On its own turn, after the tab is painted and before the figures arrive.
        QTimer.singleShot(FIRST_PLOT_MILLISECONDS, self, self.figure)

    def figure(self) -> Figure:
        """The plot that is showing, built if need be."""
        index = self.plots.currentIndex()
        if index not in self._figures:
            figure = self._figures[index] = FIGURES[index](self.comparison)
            if (page := self.plots.widget(index)) and (layout := page.layout()):
                layout.addWidget(figure)
            if isinstance(figure, CorrelationFigure):
                figure.pair_chosen.connect(self._show_pair)
            figure.refresh()
        return self._figures[index]

    def show_plot(self, title: str) -> Figure:
        self.plots.setCurrentIndex([kind.title for kind in FIGURES].index(title))
        return self.figure()

    def show_ranker(self, name: str) -> None:
        self.panels.setCurrentWidget(self.combine)
        self.combine.choose(name)

    def _show_pair(self, x: str, y: str) -> None:
        if isinstance(scatter := self.show_plot(ScatterFigure.title), ScatterFigure):
            scatter.show_pair(x, y)

    def _follow_table(self) -> None:
        if self._rows_of is not self.workspace.labels:
            self._rows_of = self.workspace.labels
            self.comparison.forget()
            self.restrictions.follow_table()

    def _update(self) -> None:
        workspace = self.workspace
        if workspace.blind:
            text = "Scores would sway your judgement of the candidates."
            self.placeholder.show_message(
                "Hidden in blind mode", text, "Leave blind mode", lambda: workspace.set_blind(False)
            )
            return
        self.placeholder.show_content()
        self._needs_fitting = True
        self._compare()

    def _compare(self) -> None:
        if self.workspace.table.height:
            self.comparison.compare(self.restrictions.scope())

    def _after_board(self) -> None:
        """Rankers wait for the measures' figures, which they would slow down."""
        if self.comparison.board and self.isVisible():
            self.figure()
            if self._needs_fitting and (self.comparison.board.curves or self.rankers.fits):
                self._needs_fitting = False
                self.rankers.fit(self.rankers.names)
