"""The Team tab: how far the annotators agree, where they differ, and adjudication."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QHeaderView

from colloc_gui.project.agreement import Ratings, confusion, figure_text, figures, figures_table
from colloc_gui.project.model import (
    ADJUDICATION_QUEUE,
    GOLD_RULES,
    UNLABELLED,
    Item,
    Judgement,
    Label,
    gold_status,
    votes,
)
from colloc_gui.ui.compare.files import export_table
from colloc_gui.ui.team.confusion import ConfusionMatrix
from colloc_gui.ui.team.parts import listing, named, status_column, text_column
from colloc_gui.ui.theme import theme
from colloc_gui.ui.view import View
from colloc_gui.ui.widgets.concordance import Concordance
from colloc_gui.ui.widgets.empty_state import Placeholder
from colloc_gui.ui.widgets.label_bar import LabelBar
from colloc_gui.ui.widgets.layout import across, button, down, framed, icon_button, split
from colloc_gui.ui.widgets.table import Column, DataTable
from colloc_gui.ui.widgets.text import ElidedLabel, counted, plain_label, plain_tip
from colloc_gui.ui.workspace import Target, Workspace

RULE_TITLES = {
    "adjudicated": "Adjudicated, else unanimous",
    "majority": "Majority (a tie stays open)",
    "unanimous": "Unanimous",
}
HOW_TO_START = (
    "Make a package: a small file of candidates with their corpus lines, which a colleague labels without the corpus. "
    "Merge it when it comes back. Agreement shows here once two people have labelled the same candidates."
)


class _Listed(NamedTuple):
    targets: list[Target]
    adjudicated: np.ndarray
    gold: np.ndarray
    said: dict[str, np.ndarray]


class TeamView(View):
    queue_name = ADJUDICATION_QUEUE

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._groups: dict[Target, tuple[Judgement, ...]] = {}
        self._ratings = Ratings.of({})
        self._listed = _Listed([], np.empty(0), np.empty(0), {})
        self._cell: tuple[int, int] | None = None

        self.rule = named(QComboBox(), "Gold label")
        self.rule.addItems([RULE_TITLES[rule] for rule in GOLD_RULES])
        self.rule.activated.connect(self._choose_rule)
        self.figures = DataTable("Agreement figures")
        self.pair = named(QComboBox(), "Annotators compared")
        self.pair.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.pair.activated.connect(self._choose_pair)
        self.matrix = ConfusionMatrix()
        self.matrix.cell_chosen.connect(lambda first, second: self._list((first, second)))
        self.heading = ElidedLabel("heading")
        self._all = button("All disagreements", lambda: self._list(None))
        self.items = listing("Items to adjudicate")
        self.items.row_changed.connect(self._show_current)
        self.notes = ElidedLabel("muted")
        self.lines = Concordance(workspace)
        self.bar = LabelBar(workspace, self)

        matrix_head = across(plain_label("Confusion matrix", "heading"), self.pair, grow=self.pair)
        scale = ElidedLabel("muted")
        scale.setText("For κ and α, 0 is chance and 1 is full agreement.")
        self.export = icon_button("mdi6.export-variant", "Export the agreement figures", self._export)
        figures_head = across(plain_label("Agreement", "heading"), scale, self.export, grow=scale, spacing=10)
        left = down(figures_head, self.figures, matrix_head, self.matrix, margin=8)
        left.setStretchFactor(self.figures, 2)
        left.setStretchFactor(self.matrix, 3)
        hint = plain_label("A label given here is the adjudication. What each annotator said stays as it is.", "small")
        evidence = framed(down(self.lines, self.notes, self.bar, hint, grow=self.lines, margin=8, spacing=2), "card")
        listed = framed(down(across(self.heading, self._all, grow=self.heading), self.items, margin=8), "card")
        right = split(Qt.Orientation.Vertical, "team items", {listed: 4, evidence: 4})
        self.body = Placeholder(
            split(Qt.Orientation.Horizontal, "team", {framed(left, "card"): 4, right: 6}), "mdi6.account-group-outline"
        )
        tools = across(
            button(
                "Make a package…", lambda: workspace.trigger("make_package"), icon_name="mdi6.package-variant-closed"
            ),
            button("Merge returned files…", lambda: workspace.trigger("merge"), icon_name="mdi6.call-merge"),
            button("Import labels…", lambda: workspace.trigger("import_labels"), icon_name="mdi6.import"),
            None,
            plain_label("Gold label for evaluation and export:"),
            self.rule,
        )
        self.setLayout(down(tools, self.body, grow=self.body, margin=8, spacing=8))
        self.setFocusProxy(self.items)

        self._rebuild_later = self.when_visible(self._rebuild)
        workspace.labels_changed.connect(self._labels_changed)
        workspace.table_changed.connect(self._rebuild_later)
        workspace.blind_changed.connect(self._rebuild_later)
        theme().changed.connect(self._show_matrix)
        self._rebuild_later()

    def _labels_changed(self, rows: np.ndarray | None) -> None:
        if rows is None or not self.isVisible():
            self._rebuild_later()
            return
        # The list keeps its rows, so that none moves while the user works down it.
        self._groups = self.workspace.labels.groups()
        self._read_statuses()
        self.items.refresh()
        self._show_status()
        if not all(each.adjudication for each in self.workspace.project.log[-1:]):
            self._show_figures()

    def _rebuild(self) -> None:
        workspace = self.workspace
        self.rule.setCurrentIndex(GOLD_RULES.index(workspace.project.gold_rule))
        self._groups = workspace.labels.groups()
        self._show_figures()
        self._list(self._cell)
        if not (self._ratings.items or self._listed.targets):
            self.body.show_message("No candidate has labels from two annotators yet", HOW_TO_START)
        elif workspace.blind:
            text = "It hides other people's labels, and this tab is made of them."
            self.body.show_message("Blind mode is on", text, "Leave blind mode", lambda: workspace.set_blind(False))
        else:
            self.body.show_content()

    def _show_figures(self) -> None:
        said = {
            target: {each.voice: each.status for each in group if each.voice} for target, group in self._groups.items()
        }
        self._ratings = ratings = Ratings.of(said)
        found = figures(ratings, self.workspace.project.positive)

        def column(title: str, values: list[float], tooltip: str) -> Column:
            return Column(title, title, values, tooltip, text=lambda row: figure_text(values[row]))

        self.figures.set_columns(
            [
                text_column("Figure", [f"{each.title}, {each.annotators}".rstrip(", ") for each in found], 25),
                column("Categories", [each.categories for each in found], "On the five categories"),
                column("Yes/no", [each.binary for each in found], "On positive against negative"),
                Column("items", "Items", [each.items for each in found], "How many items the figure rests on", width=4),
            ]
        )
        self.figures.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        names = ratings.annotators
        titles = [f"{names[first]} down, {names[second]} across" for first, second in ratings.pairs]
        titles = ["All pairs of annotators", *titles] if len(titles) > 1 else titles
        chosen = self.pair.currentText() if self.pair.currentIndex() > 0 else ""
        self.pair.clear()
        self.pair.addItems(titles)
        self.pair.setCurrentText(chosen)
        self._show_matrix()

    def _export(self) -> None:
        table = figures_table(figures(self._ratings, self.workspace.project.positive))
        export_table(self.workspace, "Export the agreement figures", "agreement.tsv", table)

    def _pairs(self) -> list[tuple[int, int]]:
        pairs, index = self._ratings.pairs, self.pair.currentIndex()
        return pairs if index <= 0 else [pairs[index - 1]]

    def _show_matrix(self) -> None:
        self.matrix.show_counts(confusion(self._ratings.matrix, self._pairs()), self.workspace.project.categories)

    def _choose_pair(self) -> None:
        self._show_matrix()
        self._list(self._cell)

    def _choose_rule(self, index: int) -> None:
        self.workspace.write(lambda: self.workspace.project.set_gold_rule(GOLD_RULES[index]))
        self.workspace.reload_labels()

    def _list(self, cell: tuple[int, int] | None) -> None:
        """List the items of one cell of the matrix, or with None every disagreement."""
        current = self.label_targets()[:1]
        self._cell = cell
        if cell is None:
            self.matrix.clearSelection()
            targets = [target for target, group in self._groups.items() if len(group) > 1 and len(votes(group)) > 1]
        else:
            in_cell = np.zeros(len(self._ratings.items), bool)
            for pair in self._pairs():
                in_cell |= (self._ratings.matrix[:, pair] == cell).all(axis=1)
            targets = [self._ratings.items[index] for index in np.flatnonzero(in_cell)]
        self._all.setVisible(cell is not None)
        names = sorted({each.voice for target in targets for each in self._groups[target] if each.voice})
        adjudicated, gold, *said = np.full((len(names) + 2, len(targets)), UNLABELLED, np.int8)
        self._listed = _Listed(targets, adjudicated, gold, dict(zip(names, said, strict=True)))
        self._read_statuses()
        items = [self.workspace.item(target) for target in targets]
        self.items.set_columns(
            [
                text_column("Expression", [item.expression for item in items], 24),
                text_column("Relation", [item.relation for item in items], 14),
                *(status_column(name, statuses, width=6) for name, statuses in self._listed.said.items()),
                status_column("Adjudicated", adjudicated),
                status_column("Gold", gold),
            ]
        )
        if targets:
            first_open = int(np.argmax(adjudicated == UNLABELLED))
            self.items.go_to(targets.index(current[0]) if current and current[0] in targets else first_open)
        self._show_current()

    def _read_statuses(self) -> None:
        listed, rule = self._listed, self.workspace.project.gold_rule
        columns: dict[str | None, np.ndarray] = {None: listed.adjudicated}
        columns.update(listed.said.items())
        for statuses in columns.values():
            statuses[:] = UNLABELLED
        for index, target in enumerate(listed.targets):
            group = self._groups.get(target, ())
            listed.gold[index] = gold_status(group, rule)
            for each in group:
                if each.voice in columns:
                    columns[each.voice][index] = each.status
        count, decided = len(listed.targets), np.count_nonzero(listed.adjudicated != UNLABELLED)
        what = (
            "{}, {} against {}".format(counted(count, "item"), *self._cell)
            if self._cell
            else counted(count, "disagreement")
        )
        self.heading.setText(f"{what} · {decided:,} adjudicated")

    def _current(self) -> Target | None:
        index = self.items.current_row()
        return self._listed.targets[index] if index is not None and index < len(self._listed.targets) else None

    def _show_current(self) -> None:
        target = self._current()
        self.lines.show_row(None if isinstance(target, Item) else target)
        self._show_status()

    def _show_status(self) -> None:
        target = self._current()
        group = () if target is None else self._groups.get(target, ())
        self.bar.show_status(next((each.status for each in group if each.adjudication), None))
        notes = "   ".join(f"{each.annotator}: {' '.join(each.note.split())}" for each in group if each.note)
        self.notes.setText(notes)
        self.notes.setToolTip(plain_tip(notes))

    def label_targets(self) -> list[Target]:
        showing = self.body.currentWidget() is self.body.content
        return [self._listed.targets[index] for index in self.items.selected_rows()] if showing else []

    def give_label(self, status: int) -> None:
        workspace = self.workspace
        placed = [
            (
                None if isinstance(target, Item) else target,
                Label(workspace.item(target), status, "", workspace.project.annotator, True, self.queue_name),
            )
            for target in self.label_targets()
        ]
        if placed and workspace.change_labels(lambda labels: labels.store(placed)):
            if workspace.project.gold_rule != "adjudicated":
                workspace.tell("Saved. Adjudications count once the gold label is set to “Adjudicated”.")
            elif (self._listed.adjudicated != UNLABELLED).all():
                workspace.tell("Every item in this list is adjudicated. The Compare tab and exports use the result.")
            self.advance()

    def advance(self) -> None:
        self.items.step(1)

    def go_back(self) -> None:
        self.items.step(-1)

    def reveal(self, row: int) -> None:
        if row in self._listed.targets:
            self.items.go_to(self._listed.targets.index(row))
