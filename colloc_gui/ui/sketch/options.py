"""The controls that say how collocates are ranked and which are listed."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QMenu, QPushButton, QSpinBox, QWidget

from colloc_gui.lexicon.sketch import DEFAULT_MEASURE, Choices, Ranking
from colloc_gui.measures.catalogue import MEASURES
from colloc_gui.ui.sketch.known import known_lists, load_list
from colloc_gui.ui.theme import icon
from colloc_gui.ui.widgets.layout import across
from colloc_gui.ui.widgets.text import literal, plain_tip

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace


class Options(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._lists = workspace, known_lists(workspace)
        self.ranking = QComboBox(maxVisibleItems=24, minimumContentsLength=12)
        self.ranking.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.ranking.view().setMinimumWidth(300)
        self.ranking.setAccessibleName("Rank by")
        self.ranking.setToolTip(plain_tip("What to rank by. Rankers are listed once your labels have trained them."))
        self.floor = QSpinBox(prefix="Frequency ≥ ", maximum=9999)
        self.floor.setKeyboardTracking(False)
        self.floor.setSpecialValueText("Frequency: auto")
        self.floor.setAccessibleName("Lowest frequency")
        self.floor.setToolTip(plain_tip("The sketch's own floor. By default it suits the headword's frequency."))
        self.floor.setValue(workspace.state("sketch floor", 0))
        self.menu = QMenu(self)
        self.everything = self.menu.addAction("&Everything: also names, function words and chance pairs")
        self.only_new = self.menu.addAction("&Only what the dictionary lacks")
        for action, key in ((self.everything, "sketch everything"), (self.only_new, "sketch only new")):
            action.setCheckable(True)
            action.setChecked(workspace.state(key, False))
            action.toggled.connect(partial(self._remember, key))
        self.menu.addSeparator()
        self.menu.addAction("&Load a list of known expressions…", partial(load_list, workspace))
        self.removal = self.menu.addMenu("&Remove a list")
        self._show = QPushButton(icon("mdi6.filter-outline"), "Show")
        self._show.setMenu(self.menu)
        self.setLayout(across(self.ranking, self.floor, self._show))

        self._fill()
        self._show_lists()
        self.ranking.currentIndexChanged.connect(lambda: self._remember("sketch ranking", self.ranking.currentData()))
        self.floor.valueChanged.connect(partial(self._remember, "sketch floor"))
        workspace.table_changed.connect(self._fill)
        workspace.columns_changed.connect(self._fill)
        self._lists.changed.connect(self._show_lists)
        self._lists.changed.connect(self.changed)

    def choices(self) -> Choices:
        name, known = self.ranking.currentData(), self._lists.known
        if extra := self._workspace.extra_columns.get(name):
            ranking = Ranking(name, extra.title, extra.low, extra.values)
        else:
            ranking = Ranking.by_measure(name, self._workspace.table)
        leave_out = known.mask if known and self.only_new.isChecked() else None
        return Choices(ranking, self.floor.value() or None, self.everything.isChecked(), leave_out)

    def _remember(self, key: str, value: object) -> None:
        self._workspace.set_state(key, value)
        self._show_lists()
        self.changed.emit()

    def _fill(self) -> None:
        """A ranker that was fitted again does not reorder the sketch under the user's hands."""
        workspace, before = self._workspace, self.ranking.currentData()
        titles = {DEFAULT_MEASURE: MEASURES[DEFAULT_MEASURE].name}
        titles |= {name: extra.title for name, extra in workspace.extra_columns.items() if extra.values.dtype != bool}
        titles |= {name: measure.name for name, measure in MEASURES.items() if name in workspace.table.columns}
        if list(titles) == list(map(self.ranking.itemData, range(self.ranking.count()))):
            return
        with QSignalBlocker(self.ranking):
            self.ranking.clear()
            for name, title in titles.items():
                self.ranking.addItem(title, name)
            self.ranking.setCurrentIndex(max(self.ranking.findData(workspace.state("sketch ranking", "")), 0))
        if before and self.ranking.currentData() != before:
            self.changed.emit()

    def _show_lists(self) -> None:
        lists = self._lists.lists
        self.only_new.setEnabled(bool(lists))
        self.removal.setEnabled(bool(lists))
        self.removal.clear()
        for name, known in lists.items():
            self.removal.addAction(literal(f"{name} ({known['count']:,})"), partial(self._lists.set_list, name, None))
        new_only = bool(lists) and self.only_new.isChecked()
        self._show.setText("Only new ▾" if new_only else "Everything ▾" if self.everything.isChecked() else "Show ▾")
