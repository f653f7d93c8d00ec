"""Bringing a project's table into the window: from the cache if it is there, otherwise by extraction, in stages."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl
from PySide6.QtCore import QObject, Signal

from colloc_gui.common.folders import cache_folder
from colloc_gui.common.progress import Progress
from colloc_gui.pipeline.result import Extraction, extraction_folder, find_extraction, open_extraction
from colloc_gui.project.labels import Labels
from colloc_gui.ui import process
from colloc_gui.ui.candidates.columns import opening_order, saved_sorting
from colloc_gui.ui.dialogs import choose_files, choose_folder
from colloc_gui.ui.errors import EXPECTED, explain, report_error
from colloc_gui.ui.features import features
from colloc_gui.ui.sample import SAMPLE_LABELS

if TYPE_CHECKING:
    from colloc_gui.project.importing import ImportPlan
    from colloc_gui.ui.workspace import Workspace

_WORDS = ("expression", "x", "x_pos", "y", "y_pos", "relation", "pos_pattern", "direction")
NO_CANDIDATES = pl.DataFrame(
    schema={**dict.fromkeys(_WORDS, pl.String), **dict.fromkeys(("f_xy", "f_x", "f_y", "n"), pl.Int64)}
)
EXTRACTION, LOADING = "extraction", "loading"


class Loader(QObject):
    """`problem` is a title and a text that say why the last run gave nothing, or None."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.problem: tuple[str, str] | None = None
        self.may_resume = False
        workspace.saver.timer.timeout.connect(self.check_cache)

    @property
    def busy(self) -> bool:
        return any(map(self._workspace.tasks.is_running, (EXTRACTION, LOADING)))

    def missing_paths(self) -> list[Path]:
        return [path for path in self._workspace.paths if not path.exists()]

    def start(self) -> None:
        workspace = self._workspace
        paths, settings = workspace.paths, workspace.settings
        self.problem = None
        workspace.dismiss(EXTRACTION)
        workspace.tasks.cancel(LOADING)
        if workspace.extraction is None:
            self._store_settings()
        if not paths:
            self._open_package()
        elif self.missing_paths():
            self._do_without_corpus()
        else:

            def look_up(_: Progress) -> Extraction | None:
                folder = find_extraction(paths, settings)
                return open_extraction(folder) if folder else None

            self._run(look_up, self._looked_up, "Opening")
        self.changed.emit()

    def _looked_up(self, found: Extraction | None) -> None:
        if found and found.complete:
            self._load(found.folder, found)
        else:
            self._extract()

    def _extract(self) -> None:
        work = partial(process.extract, self._workspace.paths, self._workspace.settings)
        self._run(work, self._load, "Extracting", on_partial=self._load, process=True)
        # The window is idle now, and will be busy enough when the table arrives.
        self._workspace.tasks.start("plots", lambda _: import_module("colloc_gui.ui.widgets.curve_plot"))

    def _run(
        self, work: Callable[[Progress], Any], on_result: Callable[[Any], None], title: str, **options: Any
    ) -> None:
        self._workspace.tasks.start(
            EXTRACTION, work, on_result, title=title, on_error=self._failed, on_cancelled=self._cancelled, **options
        )

    def _load(self, folder: Path, opened: Extraction | None = None) -> None:
        workspace = self._workspace
        if workspace.extraction and workspace.extraction.folder == folder:
            workspace.tasks.start(
                LOADING, lambda _: opened or open_extraction(folder), self._same_rows, on_error=self._failed
            )
            return

        sorting = saved_sorting(workspace)

        def load(_: Progress) -> tuple[Extraction, Labels, np.ndarray | None, ImportPlan | str]:
            extraction = opened or open_extraction(folder)
            labels = Labels(workspace.project, extraction.table)
            labels.sampled()  # Finding a sample's rows takes a while, and is remembered.
            return extraction, labels, opening_order(extraction, sorting), self._first_labels(labels)

        workspace.tasks.start(LOADING, load, lambda loaded: self._new_rows(*loaded), on_error=self._failed)

    def _same_rows(self, extraction: Extraction) -> None:
        self._store_settings()
        self._workspace.show_later_columns(extraction)
        self.changed.emit()

    def _new_rows(
        self, extraction: Extraction, labels: Labels, order: np.ndarray | None, first: ImportPlan | str
    ) -> None:
        workspace = self._workspace
        self._store_settings()
        with suppress(ValueError):  # A package's table is not in the cache.
            workspace.set_state("cache", extraction.folder.relative_to(cache_folder()).as_posix())
        if not isinstance(first, str):
            workspace.write(lambda: first.apply(undoable=False))
        elif first:
            workspace.notify("own labels", f"The file's labels were not imported. {first}")
        labels.refresh()
        workspace.show_table(extraction, labels, order)
        self.changed.emit()

    def _store_settings(self) -> None:
        workspace, project = self._workspace, self._workspace.project
        if (workspace.paths, workspace.settings) != (list(project.corpus_paths), project.settings):
            workspace.write(lambda: project.set_extraction(workspace.paths, workspace.settings))
            workspace.project_moved.emit()

    def _first_labels(self, labels: Labels) -> ImportPlan | str:
        """The sample's labels, or those in a counts file's own label column; or why they cannot be read."""
        workspace = self._workspace
        has_labels = not {"category", "collocation"}.isdisjoint(labels.table.columns)
        if workspace.project.log or not (workspace.is_sample or has_labels):
            return ""
        from colloc_gui.project.importing import plan_import

        source = SAMPLE_LABELS if workspace.is_sample else workspace.paths[0]
        try:
            return plan_import(labels, source, source.stem, gold_set=has_labels)
        except EXPECTED as error:
            return explain(error)

    def _open_package(self) -> None:
        from colloc_gui.project.package import read_package

        workspace = self._workspace
        workspace.package = read_package(workspace.project)
        if workspace.package:
            extraction = workspace.package.extraction
            workspace.show_table(extraction, Labels(workspace.project, extraction.table))
        else:
            self.problem = "This project has no corpus", "Add files on the Corpus tab."

    def _do_without_corpus(self) -> None:
        """Work goes on from the cache, if that is still there."""
        workspace = self._workspace
        workspace.tasks.drop(EXTRACTION)
        text = f"{self.missing_paths()[0]} was moved or deleted. Your labels are safe."
        self.problem = "The corpus is not where it was", text
        cached = cache_folder() / workspace.state("cache", "none")
        if workspace.extraction or (cached.is_dir() and cache_folder().resolve() in cached.resolve().parents):
            workspace.notify(EXTRACTION, f"{text} This is the table as last extracted.", {"Locate…": self.locate})
            if workspace.extraction is None:
                self._load(cached)

    def locate(self) -> None:
        """Ask where the first missing path is now. Others that moved with it are found beside it."""
        workspace = self._workspace
        if not (missing := self.missing_paths()):
            self.start()
            return

        def found(path: Path) -> None:
            beside = {old: path.parent / old.name for old in missing if (path.parent / old.name).exists()}
            moved = beside | {missing[0]: path}
            workspace.extract([moved.get(old, old) for old in workspace.paths])

        title = f"Where is {missing[0].name} now?"
        if missing[0].suffix:
            choose_files(workspace.window, title, "", lambda paths: found(paths[0]))
        else:
            choose_folder(workspace.window, title, found)

    def check_cache(self) -> None:
        workspace = self._workspace
        extraction = workspace.extraction
        if extraction and not (workspace.package or self.busy or self.problem or extraction.folder.exists()):
            self._stopped("The cache was removed", "Your labels are safe, and the cache can be built again.")

    def check_corpus(self) -> None:
        workspace, extraction = self._workspace, self._workspace.extraction
        if extraction is None or workspace.package or self.busy or self.problem:
            return
        paths, settings = workspace.paths, workspace.settings

        def compare(folder: Path) -> None:
            if folder != extraction.folder and workspace.extraction is extraction and not self.busy:
                self._stopped("The corpus has changed", "This table was made from its files as they were.")

        # Files that are out of reach do no harm until the next extraction, which says so.
        workspace.tasks.start(
            "corpus check", lambda _: extraction_folder(paths, settings), compare, on_error=lambda _: None
        )

    def _failed(self, error: Exception) -> None:
        workspace = self._workspace
        self._stopped("The corpus could not be read", explain(error), may_resume=False)
        if not isinstance(error, EXPECTED):
            report_error(workspace.window, error)
        for feature in features():
            if feature.on_failure:
                feature.on_failure(workspace, error)

    def _cancelled(self) -> None:
        extraction = self._workspace.extraction
        unfinished = extraction is not None and not extraction.complete
        text = "The context measures are missing." if unfinished else "What was finished is kept."
        self._stopped("Extraction was cancelled", text)

    def _stopped(self, title: str, text: str, may_resume: bool = True) -> None:
        self.problem, self.may_resume = (title, text), may_resume
        if self._workspace.table.height:
            self._workspace.notify(EXTRACTION, f"{title}. {text}", {"Extract again": self.start})
        self.changed.emit()
