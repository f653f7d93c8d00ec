"""The scores as columns of the candidate table, from where exports and rankers take them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from colloc_gui.common.progress import Progress
from colloc_gui.compositionality.items import candidate_items
from colloc_gui.compositionality.options import SCORES
from colloc_gui.compositionality.project_settings import COLUMN_IDS, HAS_COLUMNS, QUICK_SCORES
from colloc_gui.compositionality.scoring import request_for
from colloc_gui.ui.compositionality.jobs import score_together
from colloc_gui.ui.compositionality.settings import chosen_options
from colloc_gui.ui.workspace import ExtraColumn, Workspace

if TYPE_CHECKING:
    from colloc_gui.pipeline.result import Extraction

TASK = "compositionality: columns"
FAMILY = "Compositionality"


def attach(workspace: Workspace) -> None:
    # Imported in the background, the tab opens without a stall.
    workspace.tasks.start("compositionality: imports", lambda _: import_module(f"{__package__}.view"), lambda _: None)
    workspace.table_changed.connect(partial(follow, workspace))
    follow(workspace)


def add_scores(workspace: Workspace, scored: pl.DataFrame, names: Sequence[str]) -> None:
    """From scored candidates. The others keep what they had."""
    for name in names:
        column_id = COLUMN_IDS[name]
        earlier = workspace.extra_columns.get(column_id)
        values = earlier.values.copy() if earlier else np.full(workspace.table.height, np.nan)
        values[scored["row"].to_numpy()] = scored[name].to_numpy()
        title = FAMILY if name == "score" else name
        workspace.add_column(ExtraColumn(column_id, title, values, SCORES[name], FAMILY, low=True))


def _score_all(workspace: Workspace, extraction: Extraction) -> Callable[[Progress], pl.DataFrame]:
    options = chosen_options(workspace)

    def score(progress: Progress) -> pl.DataFrame:
        items = candidate_items(extraction, np.arange(extraction.table.height))
        return score_together(request_for(extraction, items, options), QUICK_SCORES, progress)

    return score


def follow(workspace: Workspace, on_added: Callable[[], Any] | None = None) -> None:
    """Bring the columns in line with the user's wish and the settings.

    They cover every candidate: a ranker could otherwise learn from which ones were scored.
    """
    workspace.tasks.drop(TASK)
    for column_id in COLUMN_IDS.values():
        workspace.remove_column(column_id)
    extraction = workspace.extraction
    if not (workspace.state(HAS_COLUMNS, False) and extraction and extraction.corpus and workspace.table.height):
        return

    def add(scored: pl.DataFrame) -> None:
        add_scores(workspace, scored, QUICK_SCORES)
        workspace.add_column_preset(FAMILY, [COLUMN_IDS[name] for name in QUICK_SCORES])
        if on_added:
            on_added()

    workspace.tasks.start(
        TASK,
        _score_all(workspace, extraction),
        add,
        title="Compositionality of all candidates",
        on_cancelled=lambda: workspace.set_state(HAS_COLUMNS, False),
    )
