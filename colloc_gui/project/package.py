"""Annotation packages: projects that carry their candidates and corpus lines, so that they need no corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from colloc_gui.common.progress import Progress
from colloc_gui.corpus.concordance import Line, concordance
from colloc_gui.lexicon.examples import best_first
from colloc_gui.pipeline.result import COUNTS, LEADING, Extraction
from colloc_gui.project import storage
from colloc_gui.project.journal import Journal
from colloc_gui.project.project import PACKAGE, Project
from colloc_gui.project.settings import SETTING
from colloc_gui.project.storage import Contents, DamagedProject, new_id

LINES_PER_CANDIDATE = 10
MOST_CANDIDATES = 20_000
# Part of the file's format, whatever else a Line comes to hold.
LINE_FIELDS = ("left", "first", "between", "second", "right", "document", "sentence_id", "position")


@dataclass(frozen=True)
class Package:
    extraction: Extraction
    language: str
    right_to_left: bool
    _lines: list[list[Line]]

    def lines(self, row: int) -> list[Line]:
        return self._lines[row]


def _lines(extraction: Extraction, row: int, count: int) -> list[Line]:
    if extraction.corpus is None:
        return []
    xs, ys = extraction.occurrences(row)
    best = best_first(extraction.corpus, xs, ys)[:count]
    return concordance(extraction.corpus, xs[best], ys[best])


def write_package(
    project: Project,
    extraction: Extraction,
    rows: Sequence[int] | np.ndarray,
    path: Path,
    progress: Progress,
    lines_each: int = LINES_PER_CANDIDATE,
) -> None:
    """Write these candidates, in this order, with the guidelines. Nobody's labels go with them."""
    lines = []
    for number, row in enumerate(rows):
        progress.report("Collecting corpus lines", number / len(rows))
        found = _lines(extraction, int(row), lines_each)
        lines.append([[getattr(line, name) for name in LINE_FIELDS] for line in found])
    corpus, table = extraction.corpus, extraction.table
    candidates = {
        "table": table.select(name for name in LEADING if name in table.columns)[rows].to_dict(as_series=False),
        "lines": lines,
        "language": corpus.language if corpus else "",
        "right_to_left": bool(corpus and corpus.right_to_left),
    }
    settings = {
        "extraction": extraction.settings.to_options(),
        "positive": sorted(project.positive),
        "categories": [each._asdict() for each in project.categories],
        "guidelines": project.guidelines,
    }
    held = Contents(new_id(), new_id())
    blank = Journal(path, held)
    held.records = blank.new_records(SETTING, settings, project.annotator)
    held.records += blank.new_records(PACKAGE, {"candidates": candidates}, project.annotator)
    progress.check()
    storage.create_file(path, held)


def read_package(project: Project) -> Package | None:
    candidates = project.get(PACKAGE, "candidates")
    if candidates is None:
        return None
    from colloc_gui.measures.table import TABLE_MEASURES, score_table

    try:
        columns = candidates["table"]
        table = pl.DataFrame(columns, {name: pl.Int64 if name in COUNTS else pl.String for name in columns})
        f_xy, f_x, f_y, n = (table[name].to_numpy() for name in COUNTS)
        lines = [
            [Line(**dict(zip(LINE_FIELDS, line, strict=False))) for line in of_row] for of_row in candidates["lines"]
        ]
        language, right_to_left = candidates["language"], candidates["right_to_left"]
    except (KeyError, TypeError, pl.exceptions.PolarsError) as error:
        raise DamagedProject(project.path, "the package's candidates are damaged") from error
    table = table.hstack(pl.DataFrame(score_table(f_xy, f_x, f_y, n, list(TABLE_MEASURES))))
    return Package(Extraction(project.path.parent, table, project.settings), language, right_to_left, lines)
