"""A searchable list of columns to tick, grouped by family. Each change applies at once."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit, QTreeWidgetItem, QWidget

from colloc_gui.ui.candidates.columns import Entry
from colloc_gui.ui.widgets.layout import across, button, down, plain_tree
from colloc_gui.ui.widgets.text import plain_label, plain_tip

TICKED, UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class ColumnChooser(QDialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        entries: Iterable[Entry],
        chosen: Sequence[str],
        presets: Mapping[str, Sequence[str]],
        on_change: Callable[[list[str]], None],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.resize(520, 600)
        self._entries = {entry.id: entry for entry in entries}
        self._chosen, self._on_change = list(chosen), on_change
        self.search = QLineEdit(placeholderText="Search by name, number or meaning", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the columns")
        self.search.textChanged.connect(self._narrow)
        self.presets = QComboBox(placeholderText="Presets")
        self.presets.setAccessibleName("Presets")
        self.presets.addItems(list(presets))
        self.presets.textActivated.connect(lambda name: self._apply_preset(presets[name]))
        self.tree = plain_tree(title)
        self.items: dict[str, QTreeWidgetItem] = {}
        self._families: dict[str, QTreeWidgetItem] = {}
        for entry in self._entries.values():
            self._add(entry)
        self.tree.expandAll()
        self._about = plain_label("Select a column to read what it means.", "muted", wrap=True)
        self._about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._about.setFixedHeight(7 * self.fontMetrics().height())
        self.tree.currentItemChanged.connect(self._explain)
        # Ticking a family changes many items; the table hears of it once.
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._report)
        self.tree.itemChanged.connect(lambda: self._soon.start())
        self.finished.connect(self._report)
        top = across(self.search, self.presets, grow=self.search)
        self.setLayout(
            down(
                top, self.tree, self._about, across(None, button("Done", self.accept, "primary")), margin=12, spacing=8
            )
        )

    def _add(self, entry: Entry) -> None:
        if entry.family not in self._families:
            family = self._families[entry.family] = QTreeWidgetItem(self.tree, [entry.family])
            family.setFlags(family.flags() | Qt.ItemFlag.ItemIsAutoTristate)
            font = family.font(0)
            font.setBold(True)
            family.setFont(0, font)
        item = self.items[entry.id] = QTreeWidgetItem(self._families[entry.family], [entry.title])
        item.setCheckState(0, TICKED if entry.id in self._chosen else UNTICKED)
        item.setToolTip(0, plain_tip(entry.tooltip))
        item.setData(0, Qt.ItemDataRole.UserRole, entry.tooltip)

    def _explain(self, item: QTreeWidgetItem | None) -> None:
        self._about.setText((item.data(0, Qt.ItemDataRole.UserRole) if item else None) or "")

    def _narrow(self, wanted: str) -> None:
        words, families = wanted.casefold().split(), set()
        for entry in self._entries.values():
            text = f"{entry.id} {entry.title} {entry.family} {entry.tooltip}".casefold()
            matched = all(word in text for word in words)
            self.items[entry.id].setHidden(not matched)
            families |= {entry.family} if matched else set()
        for name, family in self._families.items():
            family.setHidden(name not in families)

    def _apply_preset(self, ids: Sequence[str]) -> None:
        """A preset replaces the scores and leaves the words and counts."""
        with QSignalBlocker(self.tree):
            for entry in self._entries.values():
                if entry.score or entry.id in ids:
                    self.items[entry.id].setCheckState(0, TICKED if entry.id in ids else UNTICKED)
        self._report()

    def _report(self) -> None:
        ticked = [name for name, item in self.items.items() if item.checkState(0) == TICKED]
        # Those that were there keep their places, as do any that are not on offer here.
        kept = [name for name in self._chosen if name in ticked or name not in self.items]
        if (chosen := list(dict.fromkeys([*kept, *ticked]))) != self._chosen:
            self._chosen = chosen
            self._on_change(chosen)
