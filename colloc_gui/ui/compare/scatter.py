"""Any two rankings against each other. A box drawn on the plot filters the candidate table."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import polars as pl
import pyqtgraph as pg
from PySide6.QtCore import QRectF, QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QComboBox, QGraphicsRectItem

from colloc_gui.project.model import CATEGORIES, UNLABELLED, status_text
from colloc_gui.ranking.columns import centred_ranks, spread_sample
from colloc_gui.ui.compare.figure import Figure, Point
from colloc_gui.ui.theme import status_colour, tinted
from colloc_gui.ui.widgets.label_bar import status_name
from colloc_gui.ui.widgets.layout import across, button
from colloc_gui.ui.widgets.legend import MARKS, Style, legend
from colloc_gui.ui.widgets.plot import Plot
from colloc_gui.ui.widgets.text import ElidedLabel, counted, format_number, plain_label, plain_tip

if TYPE_CHECKING:
    from colloc_gui.ui.compare.comparison import Comparison, Scope

TASK, FILTER = "scatter plot", "Box in the scatter plot"
OPENING = ("pmi", "signed_log_likelihood")
MOST_LABELLED, MOST_UNLABELLED = 6000, 2000
NEAR_PIXELS, KEY_STEPS = 8, 20
CATEGORY_MARKS = "✖▼■▲◆"


@dataclass(frozen=True, eq=False)
class _Cloud:
    names: tuple[str, str]
    by_rank: bool
    scores: tuple[np.ndarray, np.ndarray]  # These and the places hold every row of the table.
    places: tuple[np.ndarray, np.ndarray]
    scope: Scope
    rows: np.ndarray  # Those that are drawn.
    categories: np.ndarray
    remark: str


def _gather(names: tuple[str, str], scores: list[np.ndarray], by_rank: bool, scope: Scope, gold: np.ndarray) -> _Cloud:
    x, y = (np.where(np.isnan(v), np.nan, 100 * centred_ranks(v) + 50) if by_rank else v for v in scores)
    shown = np.isfinite(x) & np.isfinite(y) & (True if scope.within is None else scope.within)
    labelled = scope.basis.rows[shown[scope.basis.rows]]
    others = np.flatnonzero(shown & (gold < 0))
    parts = spread_sample(others, MOST_UNLABELLED), spread_sample(labelled, MOST_LABELLED)
    remark = "".join(
        f" Drawn: {len(part):,} of {len(whole):,} {kind} candidates."
        for part, whole, kind in zip(parts, (others, labelled), ("unlabelled", "labelled"), strict=True)
        if len(part) < len(whole)
    )
    rows = np.concatenate(parts)
    return _Cloud(names, by_rank, (scores[0], scores[1]), (x, y), scope, rows, np.maximum(gold[rows], -1), remark)


class ScatterFigure(Figure):
    title = "Scatter"
    hint = (
        "Drag a box to filter the Candidates tab, or click a point. Arrow keys move the box; with Shift they size it."
    )

    def __init__(self, comparison: Comparison) -> None:
        super().__init__(comparison)
        self._cloud: _Cloud | None = None
        self._box = QGraphicsRectItem()
        self._box.setZValue(9)
        self._box.hide()
        self.plot.getPlotItem().vb.addItem(self._box, ignoreBounds=True)
        self.axes = QComboBox(maxVisibleItems=20), QComboBox(maxVisibleItems=20)
        for box, name in zip(self.axes, ("Across", "Up"), strict=True):
            box.setAccessibleName(name)
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(16)
            box.activated.connect(lambda: self.show_pair(*(each.currentData() for each in self.axes)))
        self.by_rank = QCheckBox("By rank")
        self.by_rank.setToolTip(plain_tip("Place candidates by percentile, which spreads out very skewed scores."))
        self.by_rank.setChecked(self.workspace.state("scatter by rank", True))
        self.by_rank.toggled.connect(self._follow_scale)
        self.selected = ElidedLabel()
        self._show = button("Show in the table", self.entered)
        self._clear = button("Clear the box", lambda: self.workspace.set_row_filter(FILTER, None))
        self.arrange(
            across(plain_label("Across"), self.axes[0], plain_label("Up"), self.axes[1], self.by_rank, None),
            across(self.selected, self._clear, self._show, grow=self.selected),
        )
        comparison.scope_changed.connect(self.refresh)
        self.rankers.changed.connect(self.refresh)
        self.workspace.row_filters_changed.connect(self._show_selection)
        comparison.forgotten.connect(self._forget)

    def _forget(self) -> None:
        self.workspace.tasks.drop(TASK)
        self._cloud = None
        self.placeholder.show_message("")

    def show_pair(self, x: str, y: str) -> None:
        self.workspace.set_state("scatter", [x, y])
        self.refresh()

    def _follow_scale(self, by_rank: bool) -> None:
        self.workspace.set_state("scatter by rank", by_rank)
        self.refresh()

    def redraw(self) -> None:
        rankers, scope = self.rankers, self.comparison.scope
        offered = [name for name in rankers.names if rankers.ranking(name)]
        offered += sorted(rankers.scores.names, key=lambda name: rankers.title(name).lower())
        if scope is None or not offered:
            return
        wanted = [*self.workspace.state("scatter", list(OPENING)), "", ""]
        x, y = (name if name in offered else offered[-place] for place, name in enumerate(wanted[:2]))
        for box, chosen in zip(self.axes, (x, y), strict=True):
            with QSignalBlocker(box):
                if [box.itemData(index) for index in range(box.count())] != offered:
                    box.clear()
                    for name in offered:
                        box.addItem(rankers.title(name), name)
                box.setCurrentIndex(box.findData(chosen))
        scores = [values for name in (x, y) if (values := rankers.values(name)) is not None]
        by_rank, gold = self.by_rank.isChecked(), self.workspace.labels.gold.copy()
        self.workspace.tasks.start(TASK, lambda _: _gather((x, y), scores, by_rank, scope, gold), self._take)

    def _take(self, cloud: _Cloud) -> None:
        earlier, self._cloud = self._cloud, cloud
        if earlier and (earlier.names, earlier.by_rank) != (cloud.names, cloud.by_rank):
            self._box.hide()  # Its filter stays, but its place means nothing on other axes.
        if len(cloud.rows):
            self.show_plot()
            self._show_selection()
        else:
            self.placeholder.show_message("Nothing to draw", "No candidate here has both scores. Choose others above.")

    def draw(self, plot: Plot) -> tuple[str, str]:
        cloud, item, keys = self._cloud, plot.getPlotItem(), []
        assert cloud is not None
        item.clear()
        x, y = (places[cloud.rows] for places in cloud.places)
        many = len(x) > 1500
        for category in (UNLABELLED, *CATEGORIES):
            if (members := cloud.categories == category).any():
                style = Style(status_colour(category), "●" if category < 0 else CATEGORY_MARKS[category])
                size, strength = (4, 130) if category < 0 else (5, 150) if many and not category else (8 - many, 230)
                look = {"symbol": MARKS[style.mark], "size": size, "brush": tinted(style.colour, strength), "pen": None}
                item.addItem(pg.ScatterPlotItem(x[members], y[members], **look))
                name = status_name(self.workspace, category) or "Unlabelled"
                keys.append((style, name + " (positive)" * (category in self.workspace.project.positive), ""))
        item.setRange(xRange=(x.min(), x.max()), yRange=(y.min(), y.max()), padding=0.02)
        plot.name_axes(*(self.rankers.title(name) + ", percentile" * cloud.by_rank for name in cloud.names))
        return legend(keys, plot.colours), cloud.scope.caption + cloud.remark

    def data(self) -> Callable[[], pl.DataFrame]:
        cloud, expressions = self._cloud, self.workspace.table["expression"]
        assert cloud is not None
        columns = {"expression": expressions.gather(cloud.rows)}
        for name, scores, places in zip(cloud.names, cloud.scores, cloud.places, strict=True):
            columns[name] = pl.Series(scores[cloud.rows])
            if cloud.by_rank:
                columns[f"{name}_percentile"] = pl.Series(places[cloud.rows])
        categories = [status_text(category) if category >= 0 else "" for category in cloud.categories.tolist()]
        return lambda: pl.DataFrame({**columns, "category": categories, "labels": cloud.scope.caption})

    def _nearest(self, point: Point) -> int | None:
        if (cloud := self._cloud) is None or not len(cloud.rows):
            return None
        (x, y), pixel = (places[cloud.rows] for places in cloud.places), self.pixel()
        distances = np.hypot((x - point.x) / pixel.x, (y - point.y) / pixel.y)
        return int(cloud.rows[distances.argmin()]) if distances.min() < NEAR_PIXELS else None

    def hovered(self, point: Point) -> str:
        if (row := self._nearest(point)) is None or (cloud := self._cloud) is None:
            return ""
        scores = (
            f"{self.rankers.title(name)} {format_number(float(values[row]))}"
            for name, values in zip(cloud.names, cloud.scores, strict=True)
        )
        label = status_name(self.workspace, int(self.workspace.labels.gold[row]))
        return " · ".join(filter(None, [f"“\u2068{self.workspace.table['expression'][row]}\u2069”", label, *scores]))

    def clicked(self, point: Point) -> None:
        if (row := self._nearest(point)) is not None:
            self.workspace.show_row(row)

    def dragged(self, start: Point, point: Point, done: bool) -> None:
        self._select(QRectF(start.x, start.y, point.x - start.x, point.y - start.y).normalized(), done)

    def stepped(self, across: int, up: int, shift: bool) -> None:
        whole, box = self.plot.getPlotItem().viewRect(), self._box.rect()
        x, y = across * whole.width() / KEY_STEPS, up * whole.height() / KEY_STEPS
        if not self._box.isVisible():
            box = QRectF(whole.center(), whole.bottomRight())
        else:
            box = box.adjusted(x, y, 0, 0).normalized() if shift else box.translated(x, y)
        self._select(box, True)

    def _select(self, box: QRectF, done: bool) -> None:
        """The filter takes every candidate in the box, drawn or not."""
        self._box.setRect(box)
        self._box.setPen(self.plot.pen(self.plot.colours.accent))
        self._box.setBrush(tinted(self.plot.colours.accent, 40))
        self._box.show()
        if done and (cloud := self._cloud):
            x, y = cloud.places
            inside = (x >= box.left()) & (x <= box.right()) & (y >= box.top()) & (y <= box.bottom())
            self.workspace.set_row_filter(FILTER, inside if cloud.scope.within is None else inside & cloud.scope.within)

    def _show_selection(self) -> None:
        inside = self.workspace.row_filters.get(FILTER)
        for control in (self._show, self._clear):
            control.setEnabled(inside is not None)
        if inside is None:
            self._box.hide()
        self.selected.setText("" if inside is None else f"{counted(int(inside.sum()), 'candidate')} in the box")

    def entered(self) -> None:
        self.workspace.show_tab("candidates")
