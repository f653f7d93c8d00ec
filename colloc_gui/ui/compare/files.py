"""Writing the tab's files, and taking a saved ranker into a project."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from colloc_gui.common.progress import Progress
from colloc_gui.common.tables import atomic_output, write_table
from colloc_gui.ranking.columns import SAVED_PREFIX
from colloc_gui.ui.compare.rankers import RECORD, rankers_of
from colloc_gui.ui.dialogs import choose_files, choose_save_path

if TYPE_CHECKING:
    import polars as pl

    from colloc_gui.ranking.rankers import Ranking
    from colloc_gui.ui.compare.view import CompareView
    from colloc_gui.ui.workspace import Workspace

FILTER = "Colloc rankers (*.json)"


def save_in_background(workspace: Workspace, path: Path, write: Callable[[], None]) -> None:
    workspace.tasks.start(
        f"saving {path}", lambda _: write(), lambda _: workspace.tell(f"Saved {path}"), title="Saving", writes_file=True
    )


def export_table(workspace: Workspace, title: str, suggested_name: str, table: pl.DataFrame) -> None:
    def chosen(path: Path) -> None:
        save_in_background(workspace, path, lambda: write_table(table, path, inputs=workspace.paths))

    choose_save_path(workspace.window, title, suggested_name, "Table (*.tsv);;Excel workbook (*.xlsx)", chosen)


def save_ranker(workspace: Workspace, ranking: Ranking) -> None:
    def write(path: Path) -> None:
        from colloc_gui.ranking.saving import ranker_text

        with atomic_output(path, workspace.paths) as temporary:
            temporary.write_text(ranker_text(ranking), encoding="utf-8")

    def chosen(path: Path) -> None:
        save_in_background(workspace, path, lambda: write(path))

    suggested = f"{workspace.project.name} {ranking.model.kind}.json"
    choose_save_path(workspace.window, "Save the ranker", suggested, FILTER, chosen)


def choose_ranker(workspace: Workspace) -> None:
    choose_files(workspace.window, "Apply a saved ranker", FILTER, lambda paths: _take_in(workspace, paths[0]))


def _take_in(workspace: Workspace, path: Path) -> None:
    """The project keeps a copy, so it needs the file no longer. Nothing is kept of a ranker that cannot be used."""
    rankers = rankers_of(workspace)
    table = rankers.scores.table.head(2000)

    def read(progress: Progress) -> dict[str, Any]:
        from colloc_gui.ranking.attributes import Attributes
        from colloc_gui.ranking.saving import apply_ranker, read_ranker

        content = read_ranker(path)
        apply_ranker(content, path, Attributes(table, progress), progress)
        return content

    def keep(content: dict[str, Any]) -> None:
        key, number = path.stem, 1
        while workspace.project.get(RECORD, key, content) != content:
            number += 1
            key = f"{path.stem} {number}"
        if workspace.write(lambda: workspace.project.put(RECORD, key, content)):
            rankers.fit([SAVED_PREFIX + key], first=True)
            workspace.page.candidates().show_column(SAVED_PREFIX + key)
            cast("CompareView", workspace.show_tab("compare")).show_ranker(SAVED_PREFIX + key)

    workspace.tasks.start("reading a ranker", read, keep, title="Reading the ranker")
