"""An extraction as it lies in the cache. Opening one is quick and compiles nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from colloc_gui.common import store
from colloc_gui.common.arrays import ranges
from colloc_gui.common.folders import cache_folder
from colloc_gui.common.progress import Progress
from colloc_gui.corpus.corpus import Corpus
from colloc_gui.corpus.files import corpus_folder
from colloc_gui.corpus.words import Words, open_words
from colloc_gui.measures.catalogue import MEASURES
from colloc_gui.pipeline.settings import Settings

COUNTS = ("f_xy", "f_x", "f_y", "n")
LEADING = (
    "expression",
    "x",
    "x_pos",
    "x_feats",
    "y",
    "y_pos",
    "y_feats",
    "relation",
    "pos_pattern",
    "direction",
    *COUNTS,
)
# Stages, each a folder inside the extraction's own.
TABLE_SCORES, CONTEXT_SCORES = "table-scores", "context-scores"


@dataclass(eq=False)
class Extraction:
    folder: Path
    table: pl.DataFrame
    settings: Settings  # with every default resolved
    complete: bool = True
    empty_reason: str = ""
    corpus: Corpus | None = None
    # For each row, x_word and y_word among `words`, and where its occurrences start.
    links: pl.DataFrame = field(default_factory=pl.DataFrame)

    @cached_property
    def words(self) -> Words:
        if self.corpus is None or self.settings.base is None:
            raise ValueError("this extraction has no corpus")
        return open_words(self.corpus, self.settings.base, self.settings.features, Progress())

    @cached_property
    def _occurrence_columns(self) -> tuple[np.ndarray, np.ndarray]:
        return store.load_column(self.folder, "positions"), store.load_column(self.folder, "offsets")

    def occurrences(self, rows: int | np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The positions of x and of y for one row, or for several end to end, each with `f_xy` of them."""
        if self.corpus is None:
            return np.zeros(0, np.int64), np.zeros(0, np.int64)
        rows = np.atleast_1d(rows)
        entries = ranges(self.links["first_occurrence"].to_numpy()[rows], self.table["f_xy"].to_numpy()[rows])
        positions, offsets = self._occurrence_columns
        xs = store.take_once(positions, entries).astype(np.int64)
        return xs, xs + store.take_once(offsets, entries)


def extraction_folder(paths: Sequence[Path], settings: Settings) -> Path:
    key = store.cache_key(corpus_folder(paths, settings.reading).name, settings.to_options())
    return cache_folder() / "extractions" / key


def find_extraction(paths: Sequence[Path], settings: Settings) -> Path | None:
    """The cached extraction of these files as they are now, if it has come as far as a usable table."""
    folder = extraction_folder(paths, settings)
    if not (folder / TABLE_SCORES).is_dir():
        return None
    corpus = store.load_facts(folder)["corpus"]
    return folder if corpus is None or (cache_folder() / corpus).is_dir() else None


def in_column_order(table: pl.DataFrame) -> pl.DataFrame:
    known = [name for name in (*LEADING, *MEASURES) if name in table.columns]
    return table.select(*known, pl.exclude(known))


def open_extraction(folder: Path) -> Extraction:
    facts = store.load_facts(folder)
    stages = [folder / stage for stage in (TABLE_SCORES, CONTEXT_SCORES) if (folder / stage).is_dir()]
    table = store.load_frame(folder, "candidates")
    for stage in stages:
        table = table.hstack(store.load_scores(stage))
    has_corpus = facts["corpus"] is not None
    return Extraction(
        folder=folder,
        table=in_column_order(table),
        settings=Settings.from_options(facts["settings"]),
        complete=not has_corpus or folder / CONTEXT_SCORES in stages,
        empty_reason=facts["empty_reason"],
        corpus=Corpus(cache_folder() / facts["corpus"]) if has_corpus else None,
        links=store.load_frame(folder, "links") if has_corpus else pl.DataFrame(),
    )
