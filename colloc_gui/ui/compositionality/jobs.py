"""Scoring for the window. Nothing here imports Qt, so that it can run in another process."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import polars as pl

from colloc_gui.common.progress import Progress
from colloc_gui.compositionality.options import Options
from colloc_gui.compositionality.scoring import Request, request_for, score_items, with_bins
from colloc_gui.pipeline.result import open_extraction
from colloc_gui.ui.process import run_in_process

# Past either, a process of its own keeps the window fluent and gives the memory back.
MANY_ITEMS, MANY_TOKENS = 2_000, 5_000_000


def _score_from_cache(
    folder: Path, items: pl.DataFrame, options: Options, scores: Sequence[str], progress: Progress
) -> pl.DataFrame:
    return score_items(request_for(open_extraction(folder), items, options), scores, progress)


def score_together(request: Request, scores: Sequence[str], progress: Progress) -> pl.DataFrame:
    if request.extraction and (request.items.height > MANY_ITEMS or len(request.corpus) > MANY_TOKENS):
        work = partial(_score_from_cache, request.extraction.folder, request.items, request.options, scores)
        return run_in_process(work, progress)
    return score_items(request, scores, progress)


def score_singly(request: Request, scores: Sequence[str], progress: Progress) -> pl.DataFrame:
    """Each item is cached by itself, so that one more typed expression costs only its own time."""
    rows = request.items.iter_slices(1)
    return with_bins(pl.concat(score_items(replace(request, items=row), scores, progress) for row in rows), scores)
