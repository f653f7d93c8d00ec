"""The Compositionality tab."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QFrame, QLineEdit, QTabBar

from colloc_gui.common.progress import Progress
from colloc_gui.common.tables import write_table
from colloc_gui.compositionality.project_settings import COLUMN_IDS, HAS_COLUMNS
from colloc_gui.compositionality.scoring import public_table, scores_in
from colloc_gui.ui.compositionality import candidate_columns
from colloc_gui.ui.compositionality.evidence import Subject
from colloc_gui.ui.compositionality.panel_tabs import PanelTabs
from colloc_gui.ui.compositionality.ratings import RatingField, project_ratings, store_rating
from colloc_gui.ui.compositionality.results import Results, result_columns
from colloc_gui.ui.compositionality.scorer import Scorer
from colloc_gui.ui.compositionality.settings import ask_for_settings
from colloc_gui.ui.compositionality.sources import SourceBar
from colloc_gui.ui.dialogs import choose_save_path
from colloc_gui.ui.theme import styled, theme
from colloc_gui.ui.view import View
from colloc_gui.ui.widgets.concordance import Concordance
from colloc_gui.ui.widgets.empty_state import Placeholder
from colloc_gui.ui.widgets.label_bar import LabelBar
from colloc_gui.ui.widgets.layout import across, button, down, framed, icon_button, split
from colloc_gui.ui.widgets.table import DataTable
from colloc_gui.ui.widgets.text import ElidedLabel, plain_label, plain_tip

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Target, Workspace

SHOWN, SORT, ROW, LOCATING = (f"compositionality: {name}" for name in ("score", "sort", "row", "usage"))


class CompositionalityView(View):
    queue_name = "compositionality"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.results: Results | None = None
        self._wanted_row: int | None = None
        self._own_ratings = self._ratings = np.empty(0)
        self.sources = SourceBar(workspace)
        self.table = DataTable("Compositionality scores", workspace.tasks)
        self.table.pin_first_column()
        self.concordance = Concordance(workspace, "compositionality")
        self.labels, self.rating = LabelBar(workspace, self), RatingField()
        self.panels = PanelTabs(workspace, self.sources.ask_for_list)
        self._make_controls()
        self._arrange()
        self.scorer = Scorer(workspace, self.body)

        self.scorer.arrived.connect(self._show_results)
        self.sources.chosen.connect(self._source_chosen)
        self.table.row_changed.connect(self._row_changed)
        self.table.sort_changed.connect(lambda: workspace.set_state(SORT, list(self.table.sorting or ())))
        self.table.cell_activated.connect(lambda: self.rating.setFocus(Qt.FocusReason.TabFocusReason))
        self.rating.rated.connect(self._rate)
        self.rating.refused.connect(workspace.tell)
        self.panels.lines_chosen.connect(self._show_lines)
        self.panels.picked.connect(self.table.go_to)
        workspace.table_changed.connect(self._table_changed)
        workspace.tasks.changed.connect(self._show_controls)
        workspace.labels_changed.connect(self.when_visible(self._show_labels))
        workspace.labels_changed.connect(self._follow_ratings)
        workspace.blind_changed.connect(self._show_again)
        workspace.blind_changed.connect(self.panels.redraw)
        theme().changed.connect(self.when_visible(self.panels.redraw))

    def _make_controls(self) -> None:
        self.shown_box = QComboBox()
        self.shown_box.setAccessibleName("The score that bins and plots follow")
        self.shown_box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.shown_box.activated.connect(self._shown_chosen)
        self.c3_button = button("Add c3", lambda: self.scorer.add_c3())
        self.c3_button.setToolTip(plain_tip("Cluster the contexts of every expression here. This is the slow score."))
        self.as_columns = QCheckBox("As candidate columns")
        self.as_columns.setToolTip(
            plain_tip("Score every candidate, for the candidate table, its exports and the learned ranker.")
        )
        self.as_columns.clicked.connect(self._columns_chosen)
        self.save_button = icon_button("mdi6.export-variant", "Export these scores…", self._ask_for_path)
        self.swap_button = button("Swap head", lambda: self.sources.swap_head(self._item()), "quiet")
        self.remove_button = button("Remove", lambda: self.sources.remove_typed(self._item()), "quiet")
        self.subject_label = ElidedLabel("heading")

    def _arrange(self) -> None:
        table, lines, right = (styled(QFrame(), "card") for _ in range(3))
        left = split(Qt.Orientation.Vertical, "compositionality: table", {table: 58, lines: 42})
        both = split(Qt.Orientation.Horizontal, "compositionality: side", {left: 60, right: 40})
        self.body = Placeholder(both, "mdi6.set-center")
        settings = button("Settings…", lambda: ask_for_settings(self.workspace, self._settings_changed))
        controls = self.shown_box, self.c3_button, settings, self.as_columns, self.save_button
        self.bar = framed(across(self.sources, *controls, grow=self.sources))
        self.setLayout(down(self.bar, self.body, grow=self.body, margin=8))
        # The cards are filled last, as Qt styles a widget anew each time that a frame around it gets a parent.
        rating = self.swap_button, self.remove_button, plain_label("Your rating"), self.rating
        subject = across(self.subject_label, *rating, grow=self.subject_label)
        subject.setContentsMargins(8, 2, 0, 0)
        table.setLayout(down(self.table, margin=4))
        lines.setLayout(down(subject, self.labels, self.concordance, grow=self.concordance, margin=4, spacing=2))
        right.setLayout(down(self.panels, margin=4))
        self.setFocusProxy(self.table)

    # Labelling and rating

    def label_targets(self) -> list[Target]:
        return [self.results.targets[row] for row in self.table.selected_rows().tolist()] if self.results else []

    def advance(self) -> None:
        self.table.step(1)

    def go_back(self) -> None:
        self.table.step(-1)

    def reveal(self, row: int) -> None:
        if self.results and row in self.results.targets:
            self.table.go_to(self.results.targets.index(row))

    def _item(self) -> dict[str, Any]:
        row = self.table.current_row()
        return self.results.table.row(row, named=True) if self.results and row is not None else {}

    def _rate(self, rating: int | None) -> None:
        if (item := self._item()) and self.workspace.write(partial(store_rating, self.workspace.project, item, rating)):
            self._show_again()
            if rating is not None:
                self.advance()

    # What to score

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow_source()

    def _follow_source(self) -> None:
        self.bar.setEnabled(self.workspace.corpus is not None)
        self.scorer.follow(self.sources.current())
        self._show_controls()

    def _source_chosen(self, row: int | None) -> None:
        self._wanted_row = row
        self._follow_source()
        if self.results and row is not None and self.results.source == self.scorer.source:
            self._wanted_row = None
            self.table.go_to(row)

    def _table_changed(self) -> None:
        self.scorer.forget()
        if self.isVisible():
            self._follow_source()

    def _settings_changed(self) -> None:
        candidate_columns.follow(self.workspace)
        self._follow_source()

    def _columns_chosen(self, wanted: bool) -> None:
        workspace = self.workspace

        def added() -> None:
            self._share_c3()
            workspace.page.candidates().show_column(COLUMN_IDS["score"])
            workspace.tell("The scores are now columns of the candidate table.")

        workspace.set_state(HAS_COLUMNS, wanted)
        candidate_columns.follow(workspace, added)

    def _share_c3(self) -> None:
        results = self.results
        if results and results.source.of_candidates and "c3" in results.table and self.as_columns.isChecked():
            candidate_columns.add_scores(self.workspace, results.table, ["c3"])

    def _shown_chosen(self) -> None:
        self.workspace.set_state(SHOWN, self.shown_box.currentData())
        self._show_again()

    def _ask_for_path(self) -> None:
        kinds = "Tab-separated text (*.tsv);;Excel workbook (*.xlsx);;Comma-separated text (*.csv)"
        choose_save_path(self, "Export the scores to", "compositionality.tsv", kinds, self.export)

    def export(self, path: Path) -> None:
        if not self.results:
            return
        workspace, table, order, content = self.workspace, self._rated(), self.table.order, self.results.source.content
        inputs = [workspace.project.path, *workspace.paths, *([content] if isinstance(content, Path) else [])]
        workspace.tasks.start(
            f"export {path}",
            lambda progress: write_table(public_table(table), path, False, inputs, progress, order),
            lambda _: workspace.tell(f"Exported the scores to {path}"),
            title="Exporting",
        )

    # Keeping the screen in step

    @property
    def shown_score(self) -> str:
        wanted = self.workspace.state(SHOWN, "score")
        return wanted if self.results and wanted in scores_in(self.results.table) else "score"

    def _rated(self) -> pl.DataFrame:
        """The results with the ratings that count: the list's, if it has any, and otherwise the project's."""
        assert self.results
        table = self.results.table
        return table if self.results.rated_in_file else table.with_columns(rating=self._ratings, rating_bin=pl.lit(""))

    def _show_results(self, results: Results | None) -> None:
        same_rows = self.results is not None  # Other rows are always announced by None first.
        self.results = results
        if results is None:
            self.table.set_columns([])
            self.panels.forget()
        elif same_rows:
            self._show_again()
        else:
            remembered = results.table["expression"].index_of(self.workspace.state(ROW, ""))
            sorting = self.workspace.state(SORT, [])
            self.table.sorting = (str(sorting[0]), bool(sorting[1])) if len(sorting) == 2 else ("occurrences", True)
            self.table.language = self.workspace.language
            self._show_again(keep_order=False)
            wanted = (self._wanted_row, remembered, int(self.table.order[0]))
            self._wanted_row = None
            self.table.go_to(next(row for row in wanted if row is not None))
            if self.isVisible() and not isinstance(QApplication.focusWidget(), QLineEdit | QComboBox | QTabBar):
                self.table.setFocus()
        self._share_c3()
        self._show_controls()

    def _show_again(self, keep_order: bool = True) -> None:
        if results := self.results:
            self._own_ratings, everyone = project_ratings(self.workspace.project, results.table)
            self._ratings = results.values("rating") if results.rated_in_file else everyone
            columns = result_columns(self.workspace, results, self.shown_score, self._own_ratings, self._ratings)
            self.table.set_columns(columns, keep_order)
            self.shown_box.clear()
            for name in reversed(scores_in(results.table)):
                self.shown_box.insertItem(int(name != "score"), f"Bins by {name}", name)
            self.shown_box.setCurrentIndex(self.shown_box.findData(self.shown_score))
            self._show_labels()
            self.panels.show_results(results, self._rated(), self.shown_score)

    def _show_controls(self) -> None:
        results = self.results
        self.c3_button.setEnabled(bool(results and "c3" not in results.table and not self.scorer.busy))
        self.as_columns.setChecked(self.workspace.state(HAS_COLUMNS, False))
        for control in (self.shown_box, self.save_button):
            control.setEnabled(results is not None)
        for typed_only in (self.swap_button, self.remove_button):
            typed_only.setVisible(bool(results and results.source.kind == "typed"))

    def _follow_ratings(self, rows: np.ndarray | None) -> None:
        # With None, ratings may have arrived, or the annotator may be another. An undone rating touches no row.
        if rows is None or (not len(rows) and self._own_ratings_changed()):
            self._show_again()
            if (row := self.table.current_row()) is not None and not self.rating.isModified():
                self.rating.show_rating(self._own_ratings[row])

    def _own_ratings_changed(self) -> bool:
        if not self.results:
            return False
        own, _ = project_ratings(self.workspace.project, self.results.table)
        return not np.array_equal(own, self._own_ratings, equal_nan=True)

    def _show_labels(self) -> None:
        self.table.refresh()
        if self.results and (row := self.table.current_row()) is not None:
            self.labels.show_status(self.workspace.status_of(self.results.targets[row]))

    def _row_changed(self, row: int | None) -> None:
        self.workspace.tasks.drop(LOCATING)
        self.concordance.show_lines([])
        self.panels.show_row(row)
        if not self.results or row is None:
            return
        item, request = self._item(), self.results.request
        self.workspace.set_state(ROW, item["expression"])
        self.subject_label.setText(item["expression"])
        self.rating.show_rating(self._own_ratings[row])
        self._show_labels()
        self.concordance.keeping.setVisible(self.results.source.of_candidates)
        if self.results.source.of_candidates:
            self.concordance.show_row(item["row"])

        def locate(progress: Progress) -> Subject:
            words = request.words(progress)
            (usage,) = replace(request, items=request.items.slice(row, 1)).usages(words, progress)
            return Subject(item, words, usage, request.options)

        self.workspace.tasks.start(LOCATING, locate, self._located)

    def _located(self, subject: Subject) -> None:
        self.panels.show_subject(subject)
        if self.results and not self.results.source.of_candidates:
            self.concordance.show_occurrences(*subject.usage.spans)

    def _show_lines(self, title: str, firsts: np.ndarray, lasts: np.ndarray) -> None:
        self.subject_label.setText(title)
        self.concordance.keeping.hide()  # Keeping is for a candidate as a whole.
        self.concordance.show_occurrences(firsts, lasts)
