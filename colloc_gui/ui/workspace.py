"""One open project as the views see it: its table, its labels, and the signals that keep the views in step."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl
from PySide6.QtCore import QObject, QSignalBlocker, Signal

from colloc_gui.pipeline.settings import Settings
from colloc_gui.project.labels import Labels
from colloc_gui.project.model import UNLABELLED, Item
from colloc_gui.project.project import Project
from colloc_gui.ui.dialogs import Choices, ask
from colloc_gui.ui.loader import NO_CANDIDATES, Loader
from colloc_gui.ui.sample import SAMPLE_CORPUS
from colloc_gui.ui.saving import Saver
from colloc_gui.ui.shell.page import ProjectPage

if TYPE_CHECKING:
    from colloc_gui.corpus.corpus import Corpus
    from colloc_gui.pipeline.result import Extraction
    from colloc_gui.project.package import Package
    from colloc_gui.ui.shell.main_window import MainWindow
    from colloc_gui.ui.view import View

# A row of the table, or an expression that is not one.
Target = int | Item
MOST_LABELLED_AT_ONCE = 20_000


@dataclass(frozen=True, eq=False)
class ExtraColumn:
    """Scores, or yes and no, that a view computed for every candidate."""

    id: str
    title: str
    values: np.ndarray
    explanation: str = ""
    family: str = "Rankers"
    low: bool = False


class Workspace(QObject):
    table_changed = Signal()  # Other rows: forget row numbers.
    columns_changed = Signal()  # The same rows.
    labels_changed = Signal(object)  # The rows touched, or None if anything may have changed.
    current_row_changed = Signal(object)
    row_filters_changed = Signal()
    blind_changed = Signal()
    project_moved = Signal()
    sketch_requested = Signal(str, str)

    def __init__(self, window: MainWindow, project: Project) -> None:
        super().__init__(window)
        self.window, self.project, self.tasks = window, project, window.tasks
        # What was last asked for. The project takes them over when their table arrives.
        self.paths: list[Path] = list(project.corpus_paths)
        self.settings: Settings = project.settings
        self.extraction: Extraction | None = None
        self.package: Package | None = None
        self.table = NO_CANDIDATES
        self.labels = Labels(project, self.table)
        self.current_row: int | None = None
        self.extra_columns: dict[str, ExtraColumn] = {}
        self.column_presets: dict[str, tuple[str, ...]] = {}
        self.row_filters: dict[str, np.ndarray] = {}
        self.suggest: Callable[[int], str] | None = None
        self.saver = Saver(self)
        self.loader = Loader(self)
        self.page = ProjectPage(self)

    @property
    def corpus(self) -> Corpus | None:
        return self.extraction.corpus if self.extraction else None

    @property
    def language(self) -> str:
        text = self.package or self.corpus
        return text.language if text is not None else self.settings.reading.language or ""

    @property
    def is_sample(self) -> bool:
        return SAMPLE_CORPUS in self.paths

    def state(self, key: str, default: Any = None) -> Any:
        """View state that survives a restart; the default where what is stored has another type."""
        value = self.project.state(key, default)
        return value if default is None or isinstance(value, type(default)) else default

    def set_state(self, key: str, value: Any) -> None:
        self.project.set_state(key, value)

    # The table

    def extract(self, paths: Sequence[Path] | None = None, settings: Settings | None = None) -> None:
        self.paths = self.paths if paths is None else list(paths)
        self.settings = settings or self.settings
        self.loader.start()

    def show_table(self, extraction: Extraction, labels: Labels, order: np.ndarray | None = None) -> None:
        self.extraction, self.table, self.labels = extraction, extraction.table, labels
        self.project.settings_in_force = extraction.settings
        self.current_row, self.extra_columns, self.row_filters = None, {}, {}
        # The candidate table comes first, as the other views may ask it for the rows on screen.
        candidates = self.page.candidates()
        with QSignalBlocker(self):
            candidates.follow_table(order)
        self.table_changed.emit()
        self.current_row_changed.emit(self.current_row)

    def show_later_columns(self, extraction: Extraction) -> None:
        self.extraction = extraction
        self._join_columns()

    def add_column(self, column: ExtraColumn, show: bool = False) -> None:
        self.extra_columns[column.id] = column
        self._join_columns()
        if show:
            self.page.candidates().show_column(column.id)

    def remove_column(self, column_id: str) -> None:
        if self.extra_columns.pop(column_id, None):
            self._join_columns()

    def _join_columns(self) -> None:
        table = self.extraction.table if self.extraction else NO_CANDIDATES
        self.table = table.with_columns(pl.Series(name, extra.values) for name, extra in self.extra_columns.items())
        self.columns_changed.emit()

    def add_column_preset(self, title: str, column_ids: Sequence[str]) -> None:
        self.column_presets[title] = tuple(column_ids)

    def show_columns(self, column_ids: Sequence[str]) -> None:
        self.page.candidates().show_measures(column_ids)

    def set_row_filter(self, title: str, mask: np.ndarray | None) -> None:
        if mask is not None:
            self.row_filters[title] = mask
        elif self.row_filters.pop(title, None) is None:
            return
        self.row_filters_changed.emit()

    def shown_rows(self) -> np.ndarray:
        return self.page.candidates().table.order

    def sorted_rows(self) -> np.ndarray:
        """Every row in the table's order, whatever the filters."""
        return self.page.candidates().table.unfiltered_order

    def shown_columns(self) -> list[str]:
        return [column.id for column in self.page.candidates().table.columns if column.id in self.table.columns]

    def selected_rows(self) -> np.ndarray:
        return self.page.candidates().table.selected_rows()

    def set_current_row(self, row: int | None) -> None:
        if row != self.current_row:
            self.current_row = row
            self.current_row_changed.emit(row)

    def show_row(self, row: int) -> None:
        self.show_tab("candidates")
        self.page.candidates().show_row(int(row))

    def bookmark(self, row: int) -> list[Any]:
        """A row in a form that can be stored, and found again in this table or a later one."""
        item = self.labels.item(row)
        return [row, item.key, item.expression]

    def row_of_bookmark(self, bookmark: list[Any]) -> int | None:
        try:
            row, key, expression = bookmark
            item = Item.from_key(key, expression)
            if not (0 <= row < self.table.height and self.labels.item(row) == item):
                row = int(self.labels.rows_of([item])[0])
        except (ValueError, TypeError):
            return None
        return row if row >= 0 else None

    # Labels

    @property
    def blind(self) -> bool:
        return self.state("blind", self.package is not None)

    def set_blind(self, blind: bool) -> None:
        if blind != self.blind:
            self.set_state("blind", blind)
            self.blind_changed.emit()

    @property
    def statuses(self) -> np.ndarray:
        """The label to show for each row: in blind mode, only the user's own."""
        return self.labels.mine if self.blind else self.labels.shown

    def status_of(self, target: Target) -> int:
        if not isinstance(target, Item):
            return int(self.statuses[target])
        return self._own_status(target) if self.blind else self.labels.status_of(target)

    def _own_status(self, item: Item) -> int:
        mine = self.project.current.get(item, {}).get(self.project.annotator)
        return mine.status if mine else UNLABELLED

    def item(self, target: Target) -> Item:
        return target if isinstance(target, Item) else self.labels.item(target)

    def label(self, targets: Sequence[Target] | np.ndarray, status: int, queue: str = "table") -> bool:
        """True once the label is on disk. Any number of targets make one undo step."""
        if len(targets) > MOST_LABELLED_AT_ONCE:
            text = (
                f"At most {MOST_LABELLED_AT_ONCE:,} candidates can be labelled at once; {len(targets):,} are selected."
            )
            ask(self.window, "Nothing was labelled", text, {"Close": None})
        if not 0 < len(targets) <= MOST_LABELLED_AT_ONCE:
            return False
        if any(isinstance(target, Item) for target in targets):
            items = [self.item(target) for target in targets]
            return self.change_labels(lambda labels: labels.label_items(items, status, queue))
        return self.change_labels(lambda labels: labels.label(np.asarray(targets), status, queue))

    def set_note(self, target: Target, text: str, queue: str = "table") -> bool:
        if isinstance(target, Item):
            status = self._own_status(target)
            return self.change_labels(lambda labels: labels.label_items([target], status, queue, text))
        return self.change_labels(lambda labels: labels.set_note(target, text, queue))

    def mark_skipped(self, targets: Sequence[Target]) -> None:
        """Note that an unlabelled candidate was passed over, for the queue of skipped ones."""
        if len(targets) == 1 and self.status_of(targets[0]) == UNLABELLED:
            self.write(lambda: self.project.put("skipped", self.item(targets[0]).key, True))

    def undo(self) -> None:
        self._take_back(self.project.can_undo, "undo", lambda: self.labels.undo())

    def redo(self) -> None:
        self._take_back(self.project.can_redo, "redo", lambda: self.labels.redo())

    def _take_back(self, possible: bool, verb: str, change: Callable[[], np.ndarray]) -> None:
        def show(rows: np.ndarray) -> None:
            self.labels_changed.emit(rows)
            if len(rows) and (view := self.page.current_view()):
                view.reveal(int(rows[0]))
            what = f"“{self.table['expression'][int(rows[0])]}”" if len(rows) == 1 else "the last change"
            self.tell(f"{verb.capitalize()}ne: {what}")

        if possible:
            self.saver.write(change, show)
        else:
            self.tell(f"Nothing to {verb}.")

    def change_labels(self, change: Callable[[Labels], np.ndarray]) -> bool:
        """Like `write`, for a change that returns the rows it touched."""
        labels = self.labels  # A refused change is tried again later, when another table may have arrived.

        def show(rows: np.ndarray) -> None:
            if self.labels is labels:
                self.labels_changed.emit(rows)
            else:
                self.reload_labels()

        return self.saver.write(lambda: change(labels), show)

    def write(self, change: Callable[[], Any]) -> bool:
        """Change the project. If the disk refuses, the user is told and offered another place."""
        return self.saver.write(change)

    def reload_labels(self) -> None:
        self.labels.refresh()
        self.labels_changed.emit(None)

    # The window

    def show_tab(self, tab_id: str) -> View:
        return self.page.show_tab(tab_id)

    def show_sketch(self, word: str, pos: str = "") -> None:
        if self.corpus and self.page.has_tab("sketch"):
            self.show_tab("sketch")
            self.sketch_requested.emit(word, pos)

    def trigger(self, action_id: str) -> None:
        self.window.commands.trigger(action_id)

    def open_paths(self, paths: Sequence[Path]) -> None:
        self.window.open_paths(paths)

    def tell(self, text: str) -> None:
        self.window.tell(text)

    def notify(self, key: str, text: str, choices: Choices | None = None) -> None:
        self.window.banners.show_banner(key, text, choices or {})

    def dismiss(self, key: str) -> None:
        self.window.banners.dismiss(key)
