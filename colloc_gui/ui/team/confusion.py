"""The confusion matrix as a heat map whose cells can be chosen."""

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from colloc_gui.project.model import CATEGORIES, Category
from colloc_gui.ui.theme import theme, tinted
from colloc_gui.ui.widgets.text import counted, plain_tip

PALEST, DEEPEST = 25, 170


class ConfusionMatrix(QTableWidget):
    cell_chosen = Signal(int, int)

    def __init__(self) -> None:
        super().__init__(len(CATEGORIES), len(CATEGORIES))
        self.setAccessibleName("Confusion matrix")
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setHorizontalHeaderLabels([str(category) for category in CATEGORIES])
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
            header.setSectionsClickable(False)
        self.verticalHeader().setMaximumWidth(20 * self.fontMetrics().horizontalAdvance("0"))
        self.cellClicked.connect(self.cell_chosen)
        self.cellActivated.connect(self.cell_chosen)

    def show_counts(self, counts: np.ndarray, categories: list[Category]) -> None:
        names = [f"{each.number} {each.name}" for each in categories]
        self.setVerticalHeaderLabels(names)
        # By square root, so that the few disagreements show beside the many agreements.
        depth = np.sqrt(counts / max(counts.max(), 1))
        colours = theme().colours
        # The usual blue selection would look like agreement.
        self.setStyleSheet(
            f"QTableWidget::item:selected {{ background: {colours.mark}; border: 2px solid {colours.text}; }}"
        )
        for (first, second), count in np.ndenumerate(counts):
            cell = QTableWidgetItem(f"{count:,}" if count else "")
            cell.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            cell.setToolTip(plain_tip(f"{names[first]} against {names[second]}: {counted(int(count), 'time')}"))
            if count:
                alpha = int(PALEST + (DEEPEST - PALEST) * depth[first, second])
                cell.setBackground(tinted(colours.series[0 if first == second else 1], alpha))
            self.setItem(first, second, cell)
