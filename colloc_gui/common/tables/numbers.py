"""Numbers as spreadsheets write them in any country."""

from pathlib import Path

import numpy as np
import polars as pl

from colloc_gui.common.errors import InputError
from colloc_gui.common.tables.reading import LINE

_MISSING = ["", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–"]
_GROUPED = r"^[1-9]\d{0,2}([.,]\d{3})+$"
_LARGEST_COUNT = 2**53


def _pattern(decimal: str, group: str) -> str:
    return rf"^[+\-]?([1-9]\d{{0,2}}([{group}]\d{{3}})+|\d*)([{decimal}]\d*)?([eE][+\-]?\d+)?$"


def numbers(frame: pl.DataFrame, column: str, path: Path | str, whole: bool = False) -> np.ndarray:
    """A column of `read_table` as float64 with NaN for what is missing, or as int64 counts."""
    cells = frame[column].cast(pl.String).fill_null("")

    def refuse(where: pl.Series, cause: str) -> None:
        if where.any():
            row = where.fill_null(False).arg_true()[0]
            line = frame[LINE][row] if LINE in frame.columns else None
            raise InputError(path, f"{column} is “{str(frame[column][row])[:40]}”, {cause}", line)

    values = cells.cast(pl.Int64 if whole else pl.Float64, strict=False).cast(pl.Float64)
    if (values.is_null() & (cells != "")).any():
        cells = cells.str.normalize("NFKC").str.replace("−", "-").str.replace_all(r"(\d)[ '’](\d{3})", "$1$2")
        cells = cells.str.replace_all(r"(\d)[ '’](\d{3})", "$1$2")  # Matches cannot overlap: every other group is left.
        cells = cells.set(cells.str.to_lowercase().is_in(_MISSING), "")
        if whole and _has_thousands(frame, cells):
            cells = cells.zip_with(~cells.str.contains(_GROUPED), cells.str.replace_all("[.,]", ""))
        with_point, with_comma = cells.str.contains(_pattern(".", ",")), cells.str.contains(_pattern(",", "."))
        refuse(~with_point & ~with_comma, "which is not a number")
        only_point, only_comma = with_point & ~with_comma, with_comma & ~with_point
        if only_comma.any():
            refuse(only_point, "but other rows have a decimal comma")
            cells = cells.str.replace_all(".", "", literal=True).str.replace(",", ".")
        else:
            if not only_point.any():
                unclear = cells.str.contains("[.,]" if whole else ",")
                refuse(unclear, "which could hold decimals or thousands: save it without digit grouping")
            cells = cells.str.replace_all(",", "")
        values = cells.cast(pl.Float64, strict=False)
        refuse(values.is_null() & (cells != ""), "which is not a number")
    refuse(values.is_infinite(), "which is not a finite number")
    if not whole:
        return values.fill_null(np.nan).to_numpy()
    refuse(values.is_null(), "but a count is needed")
    refuse(
        (values != values.floor()) | (values.abs() > _LARGEST_COUNT), "which is not a whole number that can be a count"
    )
    return values.cast(pl.Int64).to_numpy()


def _has_thousands(frame: pl.DataFrame, cells: pl.Series) -> bool:
    """In counts 1.234 can only be thousands, but 12.000 may be 12 shown with three decimals."""
    if cells.str.contains(r"^(0|\d{4,})[.,]\d{3}$").any():
        return False
    if not cells.str.contains(r"^\d{1,3}[.,]000$").all():
        return True
    return any(frame.select(pl.col(pl.String).str.contains(r"^\d+$").any()).row(0))
