"""Run the stages that are not in the cache yet: candidates, table measures, context measures."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from colloc_gui.common import store
from colloc_gui.common.arrays import bounds_of
from colloc_gui.common.errors import OptionError
from colloc_gui.common.folders import cache_folder
from colloc_gui.common.progress import Progress
from colloc_gui.measures.catalogue import MEASURES, select_measures
from colloc_gui.measures.table import TABLE_MEASURES, score_table
from colloc_gui.pipeline.counts import is_counts_file, read_counts
from colloc_gui.pipeline.result import (
    CONTEXT_SCORES,
    COUNTS,
    TABLE_SCORES,
    Extraction,
    extraction_folder,
    in_column_order,
    open_extraction,
)
from colloc_gui.pipeline.settings import Settings

_ROWS_PER_BLOCK = 1 << 16


def table_scores(table: pl.DataFrame, measures: Sequence[str], progress: Progress) -> pl.DataFrame:
    """Those of the measures that need only the counts."""
    scores = {name: np.empty(table.height) for name in measures if name in TABLE_MEASURES}
    counts = [table[name].to_numpy() for name in COUNTS]

    def score_block(start: int) -> None:
        f_xy, f_x, f_y, n = (column[start : start + _ROWS_PER_BLOCK] for column in counts)
        for name, values in score_table(f_xy, f_x, f_y, n, list(scores)).items():
            scores[name][start : start + _ROWS_PER_BLOCK] = values

    list(progress.map("Scoring", score_block, range(0, table.height, _ROWS_PER_BLOCK)))
    return pl.DataFrame(scores)


def with_measures(table: pl.DataFrame, measures: Sequence[str], progress: Progress) -> pl.DataFrame:
    """The table with these measures and no others, as far as it has them or its counts give them."""
    if list(measures) not in (select_measures("all"), select_measures("table")):
        for name in measures:
            if name not in TABLE_MEASURES and name not in table.columns:
                raise OptionError(f"{name} needs a corpus, not just counts")
    missing = table_scores(table, [name for name in measures if name not in table.columns], progress)
    unwanted = [name for name in table.columns if name in MEASURES and name not in measures]
    return in_column_order(table.drop(unwanted).with_columns(missing.get_columns()))


def _write_candidates(paths: Sequence[Path], settings: Settings, progress: Progress, draft: Path) -> None:
    if is_counts_file(paths):
        table = read_counts(paths[0])
        store.save_frame(draft, "candidates", table)
        reason = "" if table.height else "The table of counts has no rows."
        store.save_facts(draft, corpus=None, settings=settings.to_options(), empty_reason=reason)
    else:
        from colloc_gui.pipeline.candidates import write_candidates

        write_candidates(paths, settings, progress, draft)


def _candidates(paths: Sequence[Path], settings: Settings, progress: Progress) -> Extraction:
    folder = extraction_folder(paths, settings)
    if folder.is_dir() and not (cache_folder() / (store.load_facts(folder)["corpus"] or "")).is_dir():
        store.discard(folder)  # Its corpus's index was removed by hand.
    return open_extraction(store.built(folder, partial(_write_candidates, paths, settings, progress)))


def _add_context_scores(extraction: Extraction, progress: Progress) -> None:
    def build(draft: Path) -> None:
        from colloc_gui.extraction.contexts import ContextSpace
        from colloc_gui.extraction.occurrences import Occurrences
        from colloc_gui.measures.context import score_contexts

        settings, words = extraction.settings, extraction.words
        space = ContextSpace(words, words.content_by_frequency[: settings.context_words], settings.context_span)
        f_xy = extraction.table["f_xy"].to_numpy()
        scores = score_contexts(
            space,
            extraction.links.hstack(extraction.table.select(COUNTS)),
            lambda rows: Occurrences(*extraction.occurrences(rows), bounds_of(f_xy[rows])),
            progress,
        )
        store.save_scores(draft, pl.DataFrame(scores))

    if not extraction.complete:
        store.built(extraction.folder / CONTEXT_SCORES, build)


def run_extraction(paths: Sequence[Path], settings: Settings, progress: Progress) -> Path:
    """Cache every stage, and publish the folder as soon as it holds a usable table."""
    extraction = _candidates(paths, settings, progress)
    store.built(
        extraction.folder / TABLE_SCORES,
        lambda draft: store.save_scores(draft, table_scores(extraction.table, TABLE_MEASURES, progress)),
    )
    progress.publish(extraction.folder)
    _add_context_scores(extraction, progress)
    return extraction.folder


def extract_table(paths: Sequence[Path], settings: Settings, measures: Sequence[str], progress: Progress) -> Extraction:
    """An extraction whose table has just these measures, with no work spent on others."""
    extraction = _candidates(paths, settings, progress)
    if any(MEASURES[name].needs == "context" for name in measures):
        _add_context_scores(extraction, progress)
        extraction = open_extraction(extraction.folder)
    extraction.table = with_measures(extraction.table, measures, progress)
    return extraction


def warm_up(progress: Progress) -> None:
    """Compile the kernels, by running them on the sample, so that a first extraction does not wait for that."""
    from colloc_gui.common.folders import RESOURCES

    sample = RESOURCES / "sample"
    for corpus in (sample / "sample.conllu.xz", sample / "text"):
        run_extraction([corpus], Settings(min_freq=None), progress)
