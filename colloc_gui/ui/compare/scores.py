"""The scores that rankers may use, prepared once for each table and shared by every fit."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl
from PySide6.QtCore import QObject, Signal

from colloc_gui.common.progress import Progress
from colloc_gui.ranking.columns import may_be_score, score_columns
from colloc_gui.ui.candidates.columns import as_numbers
from colloc_gui.ui.compare.courtesy import Courtesy

if TYPE_CHECKING:
    from colloc_gui.ranking.attributes import Attributes
    from colloc_gui.ui.workspace import Workspace

PREPARING = "preparing scores"


def _with_own_scores(table: pl.DataFrame) -> pl.DataFrame:
    """A counts file's other columns arrive as text. Those that hold numbers are scores too."""
    own = [as_numbers(table[name]) for name, kind in table.schema.items() if kind == pl.String and may_be_score(name)]
    return table.with_columns(each for each in own if each.dtype != pl.String and each.is_not_nan().any())


class Scores(QObject):
    """`table` has the measures and other views' scores, and nothing that was made from the labels."""

    changed = Signal()
    prepared = Signal()
    abandoned = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._sources: list[object] = []
        self.table, self.names = pl.DataFrame(), list[str]()
        self.attributes: Attributes | None = None
        self.courteously = Courtesy(self)
        workspace.labels_changed.connect(self.courteously.pause)
        self._follow()
        workspace.table_changed.connect(self._follow)
        workspace.columns_changed.connect(self._follow)

    def _follow(self) -> None:
        workspace = self._workspace
        extras = workspace.extra_columns.values()
        sources: list[object] = [
            workspace.labels,
            workspace.extraction,
            *(extra for extra in extras if may_be_score(extra.id)),
        ]
        if list(map(id, sources)) == list(map(id, self._sources)):
            return
        was_preparing = workspace.tasks.is_running(PREPARING)
        workspace.tasks.drop(PREPARING)
        self._sources, self.attributes = sources, None
        self.table = _with_own_scores(workspace.table.drop(extra.id for extra in extras if not may_be_score(extra.id)))
        self.names = score_columns(self.table)
        self.changed.emit()
        if was_preparing:
            self.prepare()

    def prepare(self, while_labelling: bool = False) -> None:
        """`prepared` follows once there are attributes, or else `abandoned`. Labelling keeps a core for itself."""
        tasks, table = self._workspace.tasks, self.table
        if self.attributes or tasks.is_running(PREPARING) or table.is_empty():
            return

        def work(progress: Progress) -> Attributes:
            from colloc_gui.ranking.attributes import Attributes  # SciPy is slow to import; here that stalls nothing.

            return Attributes(table, progress, one_core=while_labelling)

        tasks.start(PREPARING, self.courteously(work), self._take, title="Rankers", on_cancelled=self.abandoned.emit)

    def _take(self, attributes: Attributes) -> None:
        self.attributes = attributes
        self.prepared.emit()
