"""`colloc_gui.extract` and `colloc_gui.score`."""

import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from colloc_gui.api.frames import SOURCE, text_cells, to_pandas
from colloc_gui.api.sources import Paths, corpus_and_settings
from colloc_gui.common.progress import Progress
from colloc_gui.corpus.report import reading_notes
from colloc_gui.measures.catalogue import MEASURES, select_measures
from colloc_gui.pipeline.counts import REQUIRED, counts_table, read_counts
from colloc_gui.pipeline.run import extract_table, with_measures

if TYPE_CHECKING:
    import pandas as pd


def _measure_ids(measures: str | Sequence[str]) -> list[str]:
    return select_measures(measures if isinstance(measures, str) else ",".join(measures))


def extract(paths: Paths, *, measures: str | Sequence[str] = "all", **options: Any) -> "pd.DataFrame":
    """The candidates of a corpus with their scores, strongest first. The options are those of `colloc extract`.

    Where there are none, `attrs["empty_reason"]` says why.
    """
    if not isinstance(options.get("patterns") or "", str):
        patterns = (each if isinstance(each, str) else ":".join(each) for each in options["patterns"])
        options["patterns"] = ",".join(patterns)
    extraction = extract_table(*corpus_and_settings(paths, options), _measure_ids(measures), Progress())
    if extraction.corpus and extraction.corpus.skipped:
        warnings.warn(" ".join(reading_notes(extraction.corpus, extraction.settings.reading)), stacklevel=2)
    frame = to_pandas(extraction.table)
    frame.attrs["empty_reason"] = extraction.empty_reason
    return frame


def score_counts(table: pl.DataFrame, measures: str | Sequence[str], progress: Progress) -> pl.DataFrame:
    return with_measures(table, _measure_ids(measures), progress)


def score(counts: "str | PathLike[str] | pd.DataFrame", *, measures: str | Sequence[str] = "all") -> "pd.DataFrame":
    """Every measure that needs only the contingency table, for a file or frame with x, y, f_xy, f_x, f_y and n."""
    if isinstance(counts, str | PathLike):
        return to_pandas(score_counts(read_counts(Path(counts)), measures, Progress()))
    table = counts_table(text_cells(counts.filter(REQUIRED), REQUIRED), SOURCE)
    scored = to_pandas(score_counts(table, measures, Progress())).set_index(counts.index)
    for name in counts.columns:
        if name not in REQUIRED and (name not in MEASURES or name not in scored.columns):
            scored[name] = counts[name]
    return scored
