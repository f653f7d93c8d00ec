"""A project's rankers and thresholds: fitted in the background, and kept as columns of the candidate table."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from colloc_gui.common.errors import CollocError
from colloc_gui.common.progress import Progress
from colloc_gui.ranking.columns import ACCEPTS_PREFIX, RANKERS, SAVED_PREFIX, title_of, values_of
from colloc_gui.ranking.curves import accepts
from colloc_gui.ui.compare.scores import Scores
from colloc_gui.ui.errors import explain, report_error
from colloc_gui.ui.widgets.text import format_number
from colloc_gui.ui.workspace import ExtraColumn

if TYPE_CHECKING:
    from PySide6.QtWidgets import QComboBox

    from colloc_gui.ranking.attributes import Attributes
    from colloc_gui.ranking.rankers import Ranking
    from colloc_gui.ui.workspace import Workspace

FITTING = "fitting"
AFTER_CURVES_MILLISECONDS = 1000
RECORD = "ranker"
PRESET = "Chosen by selection"
EXPLANATIONS = {
    "learned": "Learns from the scores and from the two words, x and y. The score is the log odds of a collocation.",
    "logistic": "Pecina's model: logistic regression on his measures, the pattern, the relation and the direction.",
    "logistic_selected": "Logistic regression on the fewest attributes that do about as well as all of them.",
    "linear": "A weighted sum of a few measures, each put on the same scale. Fit the weights, or set them yourself.",
    "vote": "The share of a few measures that accept the candidate, each at its own best threshold.",
}
SAVED_EXPLANATION = "A ranker from a file. It does not learn from this project's labels."


@dataclass(frozen=True, eq=False)
class Fit:
    """A ranking, or why there is none, with what it was made from."""

    attributes: Attributes
    recipe: dict[str, Any]
    labels: np.ndarray | None  # None if it needs none.
    ranking: Ranking | None = None
    problem: str = ""
    missing: list[str] = field(default_factory=list)


def _fit(name: str, asked: Fit, saved: Any, progress: Progress) -> Fit:
    from colloc_gui.ranking.rankers import cross_validate, weighted_sum
    from colloc_gui.ranking.saving import apply_ranker

    attributes, recipe, missing = asked.attributes, asked.recipe, list[str]()
    try:
        if name not in RANKERS:
            ranking, missing = apply_ranker(saved(), name.removeprefix(SAVED_PREFIX), attributes, progress)
        elif asked.labels is None:
            ranking = weighted_sum(attributes, recipe["weights"], progress)
        else:
            ranking = cross_validate(name, attributes, asked.labels, progress, recipe.get("measures", ()))
    except CollocError as error:
        return Fit(attributes, recipe, asked.labels, problem=str(error))
    return Fit(attributes, recipe, asked.labels, ranking, missing=missing)


class Rankers(QObject):
    """One fit runs at a time. Until it ends the earlier one stays in use: it has seen no label given since."""

    changed = Signal(str)  # The ranker whose fit is new or gone.
    waiting_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.scores = Scores(workspace)
        self.fits: dict[str, Fit] = {}
        self.waiting: list[str] = []
        self._running: Fit | None = None
        self._labels: np.ndarray | None = None
        self.scores.prepared.connect(self._fit_next)
        self.scores.abandoned.connect(self.stop)
        self.scores.changed.connect(self._follow_scores)
        self._rows_of = workspace.labels
        workspace.labels_changed.connect(self._follow_labels)
        self._follow_scores()

    @property
    def names(self) -> list[str]:
        return [*RANKERS, *(SAVED_PREFIX + key for key in sorted(self._workspace.project.keys(RECORD)))]

    def remembered(self, key: str) -> str:
        """The ranker that a chooser was left on."""
        name = self._workspace.state(key, "learned")
        return name if name in self.names else "learned"

    def offer(self, box: QComboBox, chosen: str) -> None:
        if [box.itemData(index) for index in range(box.count())] != self.names:
            box.clear()
            for name in self.names:
                box.addItem(self.title(name), name)
        box.setCurrentIndex(box.findData(chosen))

    def title(self, name: str) -> str:
        if name.startswith(SAVED_PREFIX):
            return f"{name.removeprefix(SAVED_PREFIX)} (saved)"
        extra = self._workspace.extra_columns.get(name)
        return extra.title if extra else title_of(name)

    def ranking(self, name: str) -> Ranking | None:
        return self.fits[name].ranking if name in self.fits else None

    def values(self, name: str) -> np.ndarray | None:
        """The scores of a ranker or a measure, if there are any."""
        if ranking := self.ranking(name):
            return ranking.scores
        return values_of(self.scores.table, name) if name in self.scores.names else None

    def recipe(self, name: str) -> dict[str, Any]:
        """The `measures` that the user chose for a ranker, and the `weights` if those were set by hand."""
        return self._workspace.state(f"recipe of {name}", {})

    def set_recipe(self, name: str, recipe: dict[str, Any]) -> None:
        self._workspace.set_state(f"recipe of {name}", recipe)
        self.fit([name], first=True)

    def _labels_for(self, name: str) -> np.ndarray | None:
        if name not in RANKERS or "weights" in self.recipe(name):
            return None
        if self._labels is None:
            self._labels = self._workspace.labels.binary()
        return self._labels

    def is_current(self, name: str) -> bool:
        return self._is_as_asked(name, self.fits.get(name))

    def _is_as_asked(self, name: str, fit: Fit | None) -> bool:
        labels = self._labels_for(name)
        if fit is None or fit.attributes is not self.scores.attributes or fit.recipe != self.recipe(name):
            return False
        return labels is None or (fit.labels is not None and np.array_equal(fit.labels, labels))

    def fit(self, names: Iterable[str], first: bool = False) -> None:
        """Bring these rankers up to date: after those that are waiting, unless `first`."""
        waiting = dict.fromkeys([*names, *self.waiting] if first else [*self.waiting, *names])
        self._wait_for([name for name in waiting if not self.is_current(name)], restart=True)

    def _wait_for(self, names: list[str], restart: bool = False) -> None:
        """The running fit goes on if it is still the first; with `restart`, only if its labels still stand."""
        if names[:1] != self.waiting[:1] or (restart and names and not self._is_as_asked(names[0], self._running)):
            self._workspace.tasks.drop(FITTING)
        self.waiting = names
        self._fit_next()

    def stop(self) -> None:
        self._wait_for([])

    def _fit_next(self) -> None:
        workspace, attributes = self._workspace, self.scores.attributes
        if self.waiting and attributes is None:
            self.scores.prepare()
        elif self.waiting and attributes and not workspace.tasks.is_running(FITTING):
            name = self.waiting[0]
            asked = self._running = Fit(attributes, self.recipe(name), self._labels_for(name))
            saved = partial(workspace.project.get, RECORD, name.removeprefix(SAVED_PREFIX))
            workspace.tasks.start(
                FITTING,
                self.scores.courteously(partial(_fit, name, asked, saved)),
                partial(self._take, name),
                title="Rankers",
                on_error=partial(self._failed, name, asked),
                on_cancelled=self.stop,
            )
        self.waiting_changed.emit()

    def _failed(self, name: str, asked: Fit, error: Exception) -> None:
        self._take(name, Fit(asked.attributes, asked.recipe, asked.labels, problem=explain(error)))
        report_error(self._workspace.window, error)

    def _take(self, name: str, fit: Fit) -> None:
        workspace = self._workspace
        self.fits[name] = fit
        self.waiting = [each for each in self.waiting if each != name]
        if fit.ranking:
            explanation = EXPLANATIONS.get(name, SAVED_EXPLANATION)
            workspace.add_column(ExtraColumn(name, self.title(name), fit.ranking.scores, explanation))
            if path := fit.ranking.model.path:
                workspace.add_column_preset(PRESET, [each for each in path.chosen if each in self.scores.names])
            sorting = workspace.page.candidates().table.sorting
            # Rows must not move under someone who is labelling down them.
            if sorting and sorting[0] == name and workspace.page.tab_id == "compare":
                self._sort_by(*sorting)
        else:
            workspace.remove_column(name)
        self._show_threshold(name)
        self.changed.emit(name)
        self._fit_next()

    def _sort_by(self, name: str, descending: bool) -> None:
        if name in self._workspace.shown_columns():
            self._workspace.page.candidates().table.sort_by(name, descending)

    def show_in_table(self, name: str, low: bool = False) -> None:
        self._workspace.show_tab("candidates")
        candidates = self._workspace.page.candidates()
        candidates.show_column(name)
        self._sort_by(name, not low)
        for row in self._workspace.shown_rows()[:1].tolist():
            candidates.show_row(row)

    def forget(self, name: str) -> None:
        """Take a saved ranker out of the project."""
        workspace = self._workspace
        if workspace.write(lambda: workspace.project.put(RECORD, name.removeprefix(SAVED_PREFIX), None)):
            self._wait_for([each for each in self.waiting if each != name])
            self.fits.pop(name, None)
            workspace.remove_column(name)
            self.set_threshold(name, None)
            self.changed.emit(name)

    def _follow_labels(self) -> None:
        self._labels = None
        if not self.waiting:
            return
        if self._workspace.page.tab_id != "compare":
            # Labelling needs the processor more than a ranker does that nothing shows.
            needed = *self._in_use(), self.remembered("explained")
            self._wait_for([name for name in self.waiting if name in needed])
        elif not self._is_as_asked(self.waiting[0], self._running):
            self._workspace.tasks.drop(FITTING)
            QTimer.singleShot(AFTER_CURVES_MILLISECONDS, self, self._fit_next)

    def _in_use(self) -> list[str]:
        shown = self._workspace.state("columns", [])
        return [name for name in self.names if name in shown or name in self.thresholds]

    def _follow_scores(self) -> None:
        workspace = self._workspace
        workspace.tasks.drop(FITTING)
        if self._rows_of is not workspace.labels:
            self._rows_of, self.fits, self._labels = workspace.labels, {}, None
            workspace.column_presets.pop(PRESET, None)
        for name in self.thresholds:
            self._show_threshold(name)
        self.fit(self._in_use())

    # Thresholds

    @property
    def thresholds(self) -> dict[str, list[Any]]:
        """For each ranking that has a yes/no column: the threshold, and whether low scores are accepted."""
        return self._workspace.state("thresholds", {})

    def set_threshold(self, name: str, rule: tuple[float, bool] | None) -> None:
        others = {other: kept for other, kept in self.thresholds.items() if other != name}
        self._workspace.set_state("thresholds", others | ({name: rule} if rule else {}))
        self._show_threshold(name, show=True)

    def _show_threshold(self, name: str, show: bool = False) -> None:
        if name not in self.thresholds or (values := self.values(name)) is None:
            self._workspace.remove_column(ACCEPTS_PREFIX + name)
            return
        threshold, low = self.thresholds[name]
        title = f"{self.title(name)} {'≤' if low else '≥'} {format_number(threshold)}"
        about = "Whether the threshold that was set on the Compare tab accepts the candidate."
        column = ExtraColumn(ACCEPTS_PREFIX + name, title, accepts(values, threshold, low), about, "Thresholds")
        self._workspace.add_column(column, show)


def rankers_of(workspace: Workspace) -> Rankers:
    return workspace.findChild(Rankers) or Rankers(workspace)
