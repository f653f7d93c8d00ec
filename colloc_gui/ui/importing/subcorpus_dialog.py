"""Choosing documents by their attributes, folders and files."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import polars as pl
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHeaderView, QLineEdit, QTreeWidgetItem

from colloc_gui.corpus.subcorpus import all_documents, matching, metadata
from colloc_gui.ui.dialogs import present
from colloc_gui.ui.importing.parts import dialog_buttons, read_again
from colloc_gui.ui.widgets.layout import across, down, plain_list, plain_tree
from colloc_gui.ui.widgets.table_model import RIGHT
from colloc_gui.ui.widgets.text import counted, plain_label

if TYPE_CHECKING:
    from colloc_gui.corpus.corpus import Corpus
    from colloc_gui.ui.workspace import Workspace

MOST_VALUES_SHOWN = 300
TASK = "subcorpus"


@dataclass(frozen=True)
class Catalogue:
    tokens: np.ndarray  # of each document
    facts: pl.DataFrame
    values: dict[str, pl.DataFrame]  # for each name: value, documents and tokens, the largest first


def _catalogue(corpus: Corpus) -> Catalogue:
    documents = all_documents(corpus)
    facts = metadata(documents, corpus.paths)
    totals = facts.with_columns(tokens=documents["tokens"][facts["document"]]).group_by("name", "value")
    values = totals.agg(documents=pl.len(), tokens=pl.sum("tokens")).sort("tokens", "value", descending=[True, False])
    by_name = {str(name): rows.drop("name") for (name,), rows in values.partition_by("name", as_dict=True).items()}
    # Names with a few values make the useful subcorpora.
    names = sorted(by_name, key=lambda name: (by_name[name].height == 1, by_name[name].height, name))
    return Catalogue(documents["tokens"].to_numpy(), facts, {name: by_name[name] for name in names})


class SubcorpusDialog(QDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window)
        self.setWindowTitle("Choose a subcorpus")
        self._workspace, corpus = workspace, workspace.corpus
        assert corpus is not None
        self.conditions = set(workspace.settings.reading.subcorpus)
        self._catalogue = Catalogue(np.zeros(0, int), pl.DataFrame(), {})
        self.names, self.values = plain_list("What to choose by"), plain_tree("Values", 3)
        self.names.setFixedWidth(220)
        self.values.setHeaderHidden(False)
        self.values.setHeaderLabels(["Value", "Documents", "Tokens"])
        self.values.setRootIsDecorated(False)
        self.values.header().setStretchLastSection(False)
        self.values.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for column in (1, 2):
            self.values.headerItem().setTextAlignment(column, RIGHT)
        self.search = QLineEdit(placeholderText="Find a value", clearButtonEnabled=True)
        self.search.setAccessibleName("Find a value")
        self._more, self.total = plain_label(role="small"), plain_label("Reading the documents’ attributes…")
        buttons, self.apply_button = dialog_buttons(self, "Use these documents")
        self.apply_button.setEnabled(False)
        buttons.addButton("Whole corpus", QDialogButtonBox.ButtonRole.ResetRole).clicked.connect(self._clear)
        self.names.currentRowChanged.connect(self._show_values)
        self.search.textChanged.connect(self._show_values)
        self.values.itemChanged.connect(self._ticked)
        self.accepted.connect(lambda: read_again(workspace, subcorpus=tuple(sorted(self.conditions))))
        self.finished.connect(lambda: workspace.tasks.drop(TASK))

        hint = "Tick the values to keep. With ticks under several names, a document needs one under each."
        right = down(self.search, self.values, self._more, grow=self.values)
        body = across(self.names, right, grow=right, spacing=10)
        text = plain_label(f"{hint} Your labels are kept.", wrap=True)
        self.setLayout(down(text, body, self.total, buttons, grow=body, margin=14, spacing=10))
        self.resize(780, 500)
        workspace.tasks.start(TASK, lambda _: _catalogue(corpus), self._show_names)
        present(self)

    def _show_names(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self.names.addItems(list(catalogue.values))
        chosen = {condition.partition("=")[0] for condition in self.conditions}
        self.names.setCurrentRow(next((row for row, name in enumerate(catalogue.values) if name in chosen), 0))
        self._count()

    def _name(self) -> str:
        return list(self._catalogue.values)[self.names.currentRow()]

    def _show_values(self) -> None:
        if self.names.currentRow() < 0:
            return
        name, value = self._name(), pl.col("value")
        ticked = value.is_in([each.partition("=")[2] for each in self.conditions if each.startswith(f"{name}=")])
        found = value.str.to_lowercase().str.contains(self.search.text().lower(), literal=True)
        rows = self._catalogue.values[name].filter(found)
        shown = rows.filter(ticked | (pl.int_range(pl.len()) < MOST_VALUES_SHOWN))
        with QSignalBlocker(self.values):
            self.values.clear()
            for text, documents, tokens in shown.iter_rows():
                item = QTreeWidgetItem(self.values, [text, f"{documents:,}", f"{tokens:,}"])
                checked = f"{name}={text}" in self.conditions
                item.setCheckState(0, Qt.CheckState.Checked if checked else Qt.CheckState.Unchecked)
                for column in (1, 2):
                    item.setTextAlignment(column, RIGHT)
        self._more.setText(f"The {shown.height:,} largest of {rows.height:,} values. Type above to find the others.")
        self._more.setVisible(rows.height > shown.height)

    def _ticked(self, item: QTreeWidgetItem) -> None:
        change = self.conditions.add if item.checkState(0) == Qt.CheckState.Checked else self.conditions.discard
        change(f"{self._name()}={item.text(0)}")
        self._count()

    def _clear(self) -> None:
        self.conditions.clear()
        self._show_values()
        self._count()

    def _count(self) -> None:
        catalogue, conditions = self._catalogue, sorted(self.conditions)
        if not catalogue.values:
            return
        for row, name in enumerate(catalogue.values):
            ticks = sum(condition.startswith(f"{name}=") for condition in conditions)
            self.names.item(row).setText(f"{name} ({ticks} ticked)" if ticks else name)

        def show(chosen: np.ndarray) -> None:
            documents = f"{chosen.sum():,} of {counted(len(chosen), 'document')}"
            size = f"{documents} · {counted(int(catalogue.tokens[chosen].sum()), 'token')}"
            self.total.setText(size if chosen.any() else "No document has a ticked value under every name.")
            self.apply_button.setEnabled(bool(chosen.any()))

        self._workspace.tasks.start(TASK, lambda _: matching(catalogue.facts, len(catalogue.tokens), conditions), show)
