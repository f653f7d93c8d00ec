"""Choosing what to score: some of the candidates, a list from a file, or typed expressions."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import polars as pl
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from colloc_gui.common.errors import CollocError
from colloc_gui.compositionality.items import TYPES, candidate_items, typed_items
from colloc_gui.compositionality.lists import read_list
from colloc_gui.project.model import UNLABELLED
from colloc_gui.ui.compositionality.ratings import rated_items
from colloc_gui.ui.dialogs import choose_files
from colloc_gui.ui.widgets.layout import across, button
from colloc_gui.ui.widgets.text import plain_tip

if TYPE_CHECKING:
    from colloc_gui.pipeline.result import Extraction
    from colloc_gui.ui.workspace import Workspace

SOURCE, LIST, TYPED = (f"compositionality: {name}" for name in ("source", "list", "typed"))
FIRST_ROWS = 1_000
# Opening the tab scores every candidate only if there are no more than this.
FEW_ROWS = 5_000
MOST_TYPED = 200
TYPE_TITLES = {"": "Any type"} | dict(
    zip(TYPES, ("A-N: red tape", "S-V: time flies", "V-O: take place", "N-N: rush hour"), strict=True)
)
WHEN_EMPTY = {
    "filtered": "No candidate matches the filters of the Candidates tab. Clear them, or choose something else above.",
    "labelled": "Label some candidates first, or choose something else above.",
    "typed": "Type two words above and press Enter.",
    "rated": "Choose something else above, and rate it in the field under the table.",
}


@dataclass(frozen=True)
class Source:
    """Two are equal if they name the same expressions; `version` sees to that."""

    kind: str
    title: str
    version: object
    content: np.ndarray | pl.DataFrame | Path = field(compare=False)

    @property
    def size(self) -> int | None:
        return None if isinstance(self.content, Path) else len(self.content)

    @property
    def of_candidates(self) -> bool:
        return isinstance(self.content, np.ndarray)

    def load(self, extraction: Extraction) -> tuple[pl.DataFrame, str]:
        """The items, and a note on how they were read."""
        if isinstance(self.content, Path):
            listing = read_list(self.content)
            return listing.items, listing.note
        if isinstance(self.content, np.ndarray):
            return candidate_items(extraction, self.content), ""
        return self.content, ""


class SourceBar(QWidget):
    """`chosen` carries the row to select among the new source's items, or None."""

    chosen = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.box = QComboBox(minimumContentsLength=25)
        self.box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.box.setAccessibleName("What to score")
        self.box.activated.connect(lambda: self.choose(self.box.currentData()))
        self.words = QLineEdit(placeholderText="Type any two words", maxLength=200)
        self.words.setAccessibleName("Two words to score")
        self.words.returnPressed.connect(self._add_typed)
        self.type_box = QComboBox()
        self.type_box.setAccessibleName("Type of the typed expression")
        self.type_box.setToolTip(plain_tip("The headword is the second word, except in V-O."))
        for kind, title in TYPE_TITLES.items():
            self.type_box.addItem(title, kind)
        opener = button("Open a list…", self.ask_for_list, icon_name="mdi6.file-table-outline")
        opener.setToolTip(plain_tip("A table with expression, and perhaps type and rating; or a DiSCo file."))
        self.setLayout(
            across(self.box, opener, self.words, self.type_box, button("Score", self._add_typed), grow=self.words)
        )

    def current(self) -> Source:
        """The chosen source as it is now. The box is brought up to date too."""
        sources = self._sources()
        usual = "all" if self._workspace.table.height <= FEW_ROWS else "first"
        source = sources.get(self._workspace.state(SOURCE, usual), sources[usual])
        self.box.clear()
        for each in sources.values():
            self.box.addItem(each.title if each.size is None else f"{each.title} ({each.size:,})", each.kind)
        self.box.setCurrentIndex(self.box.findData(source.kind))
        return source

    def _sources(self) -> dict[str, Source]:
        workspace, shown = self._workspace, self._workspace.shown_rows()
        is_shown = np.zeros(workspace.table.height, bool)
        is_shown[shown] = True
        candidates = {
            "all": ("All candidates", np.arange(workspace.table.height)),
            "first": ("Top of the candidate table", np.sort(shown[:FIRST_ROWS])),
            "filtered": ("Filtered candidates", np.flatnonzero(is_shown)),
            "labelled": ("Labelled candidates", np.flatnonzero(workspace.statuses != UNLABELLED)),
        }
        found = [Source(kind, title, rows.tobytes(), rows) for kind, (title, rows) in candidates.items()]
        for kind, items in (("typed", typed_items(self._typed())), ("rated", rated_items(workspace.project))):
            found.append(Source(kind, f"{kind.capitalize()} expressions", items.rows(), items))
        if name := workspace.state(LIST, ""):
            path = Path(name)
            found.append(Source("list", path.name, (path, path.is_file() and path.stat().st_mtime_ns), path))
        return {source.kind: source for source in found}

    def choose(self, kind: str, row: int | None = None) -> None:
        self._workspace.set_state(SOURCE, kind)
        self.chosen.emit(row)

    def ask_for_list(self) -> None:
        kinds = "Tables (*.tsv *.csv *.txt *.xlsx *.ods);;All files (*)"
        choose_files(self, "Open a list of expressions or ratings", kinds, lambda paths: self.open_list(paths[0]))

    def open_list(self, path: Path) -> None:
        self._workspace.set_state(LIST, str(path))
        self.choose("list")

    def _typed(self) -> list[list[str]]:
        """Expression, type and headword of each."""
        return self._workspace.state(TYPED, [])

    def _store_typed(self, entries: list[list[str]], row: int | None) -> None:
        self._workspace.set_state(TYPED, entries)
        self.choose("typed", row)

    def _add_typed(self) -> None:
        entry = [" ".join(self.words.text().split()), self.type_box.currentData(), ""]
        try:
            typed_items([entry])
        except CollocError:
            self._workspace.tell("Type two words with a space between them, such as “red tape”.")
            self.words.setFocus()
            return
        self.words.selectAll()
        entries = [*(other for other in self._typed() if other[0] != entry[0]), entry][-MOST_TYPED:]
        self._store_typed(entries, len(entries) - 1)

    def swap_head(self, item: dict[str, str]) -> None:
        """Of a typed expression."""
        entries = self._typed()
        for row, entry in enumerate(entries):
            if entry[0] == item["expression"]:
                entry[2] = item["second" if item["head_first"] else "first"]
                self._store_typed(entries, row)

    def remove_typed(self, item: dict[str, str]) -> None:
        self._store_typed([entry for entry in self._typed() if entry[0] != item["expression"]], None)
