"""The panels about one expression: its context words, and the clusters behind c3."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from colloc_gui.common.progress import Progress
from colloc_gui.compositionality.options import ENOUGH_OCCURRENCES, Options
from colloc_gui.compositionality.usages import Usage
from colloc_gui.corpus.words import Words
from colloc_gui.ui.compositionality.plots import StillPlot
from colloc_gui.ui.compositionality.results import number_column
from colloc_gui.ui.errors import EXPECTED, explain, report_error
from colloc_gui.ui.theme import theme, tinted
from colloc_gui.ui.widgets.empty_state import Placeholder
from colloc_gui.ui.widgets.layout import across, down
from colloc_gui.ui.widgets.table import Column, DataTable
from colloc_gui.ui.widgets.text import ElidedLabel, counted, plain_label

if TYPE_CHECKING:
    from colloc_gui.compositionality.evidence import ContextWords, Senses
    from colloc_gui.ui.workspace import Workspace

CLUSTER_SYMBOLS = ("o", "s", "t1", "d", "t", "p", "star", "h")
CLUSTER_SIGNS = "●■▲◆▼⬟★⬢"


@dataclass(frozen=True, eq=False)
class Subject:
    """The selected expression: its row of the results, and where it stands in the corpus."""

    item: dict[str, Any]
    words: Words
    usage: Usage
    options: Options

    @property
    def names(self) -> tuple[str, str, str]:
        """Of the expression, its modifier and its headword."""
        pair = self.item["first"], self.item["second"]
        modifier, head = reversed(pair) if self.item["head_first"] else pair
        return self.item["expression"], modifier, head


class SubjectPanel(Placeholder):
    """Works something out about the subject in the background, and shows it."""

    title = ""

    def __init__(self, workspace: Workspace, icon: str) -> None:
        super().__init__(QWidget(), icon)
        self._workspace = workspace
        self._task = f"compositionality: {self.title}"
        self.show_message("Select an expression")

    def work_out(self, subject: Subject, progress: Progress) -> Any:
        raise NotImplementedError

    def present(self, subject: Subject, found: Any) -> None:
        raise NotImplementedError

    def wait(self, title: str, text: str = "") -> None:
        self._workspace.tasks.drop(self._task)
        self.show_message(title, text)

    def show_subject(self, subject: Subject) -> None:
        if not len(subject.usage):
            self.wait(f"“{subject.names[0]}” does not occur", "Check the spelling, or allow a wider gap in Settings.")
            return

        def present(found: Any) -> None:
            self.show_content()
            self.present(subject, found)

        def failed(error: Exception) -> None:
            self.show_message("That could not be done", explain(error))
            if not isinstance(error, EXPECTED):
                report_error(self, error)

        self.wait(f"{self.title}…")
        self._workspace.tasks.start(
            self._task,
            lambda progress: self.work_out(subject, progress),
            present,
            title=self.title,
            on_error=failed,
            on_cancelled=lambda: self.show_message("Cancelled", "", "Try again", lambda: self.show_subject(subject)),
        )


def _thin_warning(subject: Subject) -> str:
    item, (expression, modifier, head) = subject.item, subject.names
    counts = (
        (expression, item["occurrences"], ""),
        (modifier, item["modifiers_elsewhere"], " outside it"),
        (head, item["heads_elsewhere"], " outside it"),
    )
    few = [f"“{name}” occurs {counted(n, 'time')}{where}" for name, n, where in counts if n < ENOUGH_OCCURRENCES]
    return f"Thin evidence: {'; '.join(few)}." if few else ""


class Why(SubjectPanel):
    title = "Comparing context words"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "mdi6.set-center")
        self.heading, self.warning = ElidedLabel("heading"), plain_label(role="warning", wrap=True)
        kinds = ("shared with the modifier", "shared with the headword", "of the expression alone")
        self.titles = [ElidedLabel() for _ in kinds]
        self.lists = [DataTable(f"Context words {kind}") for kind in kinds]
        for table in self.lists:
            table.horizontalHeader().setStretchLastSection(True)
        lists = across(*(down(title, table, spacing=2) for title, table in zip(self.titles, self.lists, strict=True)))
        note = "Words that keep the expression company, most telling first. An idiom shares few with its own words."
        parts = self.heading, self.warning, lists, plain_label(note, "small", wrap=True)
        self.content.setLayout(down(*parts, grow=lists, margin=8))

    def work_out(self, subject: Subject, progress: Progress) -> ContextWords:
        from colloc_gui.compositionality.evidence import context_words

        return context_words(subject.words, subject.usage, subject.options, progress)

    def present(self, subject: Subject, found: ContextWords) -> None:
        expression, modifier, head = subject.names
        self.heading.setText(f"Around “{expression}”")
        self.warning.setText(_thin_warning(subject))
        self.warning.setVisible(bool(self.warning.text()))
        titles = f"Also around “{modifier}”", f"Also around “{head}”", "Its own"
        groups = found.with_modifier, found.with_head, found.own
        for label, table, title, entries in zip(self.titles, self.lists, titles, groups, strict=True):
            label.setText(title)
            words = Column("word", "Word", np.array([word for word, _ in entries], object), width=11)
            counts = np.array([count for _, count in entries], int)
            table.set_columns([words, Column("count", "n", counts, "How often it is near the expression.", width=2)])


class SensesPanel(SubjectPanel):
    """`lines_chosen` carries a title, and the first and last positions of a cluster's contexts."""

    title = "Clustering contexts"
    lines_chosen = Signal(str, object, object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "mdi6.chart-bubble")
        self._shown: tuple[Subject, Senses] | None = None
        self.plot, self.table, self.whose = StillPlot(), DataTable("Clusters"), QComboBox()
        self.plot.setAccessibleName("Picture of the clusters of contexts")
        for side in ("left", "bottom"):
            self.plot.getPlotItem().hideAxis(side)
        self.caption, self.warning = plain_label(role="small", wrap=True), plain_label(role="warning", wrap=True)
        self.typical = plain_label(wrap=True)
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.row_changed.connect(self._show_cluster)
        self.whose.setAccessibleName("Whose corpus lines to show")
        self.whose.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.whose.activated.connect(self._show_cluster)
        chooser = across(plain_label("Select a cluster for its corpus lines of"), self.whose, grow=self.whose)
        column = down(self.plot, self.caption, self.table, self.typical, chooser, self.warning, margin=8, spacing=4)
        column.setStretch(0, 3)
        column.setStretch(2, 2)
        self.content.setLayout(column)

    def work_out(self, subject: Subject, progress: Progress) -> Senses:
        from colloc_gui.compositionality.evidence import senses

        return senses(subject.words, subject.usage, subject.options, progress)

    def present(self, subject: Subject, found: Senses) -> None:
        self._shown = subject, found
        clustering, (expression, modifier, head) = found.clustering, subject.names
        self.whose.clear()
        self.whose.addItems(subject.names)
        self.caption.setText(
            f"Like contexts lie close together. Large points are “{expression}”; small ones “{modifier}” and “{head}”."
        )
        self.warning.setText(f"Thin evidence: a cluster has fewer than {ENOUGH_OCCURRENCES} contexts of one kind.")
        self.warning.setVisible(clustering.thin)
        self.typical.hide()
        numbers = np.arange(len(clustering.sizes))
        counts = [
            Column(f"size {source}", title, sizes, f"Its contexts of “{name}”.", width=len(f"{sizes.max():,}"))
            for source, (title, name, sizes) in enumerate(
                zip(("Expr.", "Mod.", "Head"), subject.names, clustering.sizes.T, strict=True)
            )
        ]
        self.table.set_columns(
            [
                Column("cluster", "No.", numbers, low=True, width=3, text=_cluster_name, chip=_cluster_colour),
                *counts,
                number_column("c1", "c1", clustering.c1_by_cluster, "c1 within the cluster."),
                Column("words", "Typical words", [", ".join(words) for words in found.typical_words]),
            ]
        )
        self._draw(found)

    def _draw(self, found: Senses) -> None:
        points, clusters = found.points, found.clustering.clusters[found.drawn]
        own = found.clustering.sources[found.drawn] == 0
        self.plot.begin(*zip(points.min(axis=0), points.max(axis=0), strict=True))
        for is_expression, size, alpha in ((False, 5, 80), (True, 9, 220)):
            for cluster in np.unique(clusters).tolist():
                chosen = points[(clusters == cluster) & (own == is_expression)]
                pen = pg.mkPen(theme().colours.base) if is_expression else None
                look = {"symbol": CLUSTER_SYMBOLS[cluster % len(CLUSTER_SYMBOLS)], "size": size, "pen": pen}
                self.plot.addItem(pg.ScatterPlotItem(pos=chosen, brush=tinted(_cluster_colour(cluster), alpha), **look))
        colours = theme().colours
        for cluster in np.unique(clusters).tolist():
            middle = np.median(points[clusters == cluster], axis=0)
            self.plot.write(str(cluster + 1), *middle, color=colours.text, fill=colours.base, border=colours.muted)

    def _show_cluster(self) -> None:
        if self._shown and (cluster := self.table.current_row()) is not None:
            (subject, found), source = self._shown, self.whose.currentIndex()
            if not (sizes := found.clustering.sizes[cluster])[source]:
                source = int(sizes.argmax())
            self.typical.setText(f"Cluster {cluster + 1}: {', '.join(found.typical_words[cluster])}")
            self.typical.show()
            self.lines_chosen.emit(f"{subject.names[source]}, cluster {cluster + 1}", *found.spans(cluster, source))


def _cluster_name(cluster: int) -> str:
    return f"{CLUSTER_SIGNS[cluster % len(CLUSTER_SIGNS)]} {cluster + 1}"


def _cluster_colour(cluster: int) -> str:
    series = theme().colours.series
    return series[cluster % len(series)]
