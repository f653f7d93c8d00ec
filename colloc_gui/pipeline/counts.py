"""Counts made elsewhere, as a candidate table."""

import re
import zipfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl

from colloc_gui.common.errors import InputError
from colloc_gui.common.tables import LINE, numbers, read_table
from colloc_gui.measures.catalogue import MEASURES
from colloc_gui.pipeline.result import COUNTS

REQUIRED = ("x", "y", *COUNTS)
LARGEST_COUNT = 2**53
_HEADER = re.compile(rb'(?im)(?:^|[\t;,|])[ "]*f_xy[ "]*(?:[\t;,|]|\r?$)')


def is_counts_file(paths: Sequence[Path]) -> bool:
    """Whether the user opened a table of counts in place of a corpus."""
    if len(paths) != 1 or not paths[0].is_file():
        return False
    if paths[0].suffix.lower() in (".xlsx", ".xls", ".ods") and (
        zipfile.is_zipfile(paths[0]) or paths[0].suffix == ".xls"
    ):
        try:
            read_table(paths[0], [("f_xy",)])
        except InputError:
            return False
        return True
    with paths[0].open("rb") as file:
        return _HEADER.search(file.read(4096).replace(b"\0", b"")) is not None


def read_counts(path: Path) -> pl.DataFrame:
    return counts_table(read_table(path, [REQUIRED]), path)


def counts_table(cells: pl.DataFrame, source: Path | str) -> pl.DataFrame:
    """Check a table of text cells, and give it a candidate table's columns. Its table measures are dropped."""
    a, f_x, f_y, n = counts = [numbers(cells, name, source, whole=True) for name in COUNTS]
    faults = {
        "x or y is empty": ((cells["x"] == "") | (cells["y"] == "")).to_numpy(),
        "a count is negative": np.min(counts, axis=0) < 0,
        f"n is above {LARGEST_COUNT:,}": n > LARGEST_COUNT,
        "f_xy is larger than f_x": a > f_x,
        "f_xy is larger than f_y": a > f_y,
        "n is smaller than f_x + f_y − f_xy": n - f_x < f_y - a,
    }
    for cause, rows in faults.items():
        if rows.any():
            raise InputError(source, cause, cells[LINE][int(rows.argmax())])
    scores = [name for name in cells.columns if name in MEASURES]
    defaults = {"expression": pl.col("x") + " " + pl.col("y")} | dict.fromkeys(
        ("x_pos", "y_pos", "relation", "pos_pattern", "direction"), pl.lit("")
    )
    return cells.drop(LINE, *scores).with_columns(
        **{name: value for name, value in defaults.items() if name not in cells.columns},
        **dict(zip(COUNTS, counts, strict=True)),
        **{name: numbers(cells, name, source) for name in scores if MEASURES[name].needs != "table"},
    )
