"""Tables as TSV, CSV or xlsx, safe to open in a spreadsheet."""

import codecs
import io
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import polars.selectors as cs

from colloc_gui.common.errors import CollocError
from colloc_gui.common.progress import Progress
from colloc_gui.common.tables.output import atomic_output

XLSX_ROWS = 1_048_575
XLSX_CELL_LENGTH = 32_767
# Any other name gets TSV, which would not open under these.
_OTHER_FORMATS = {".gz", ".bz2", ".xz", ".zst", ".zip", ".xls", ".ods", ".json", ".parquet", ".pdf", ".docx"}
_FORMULA = r"^('*[=+\-@])"
# In xlsx a text cell is never a formula, so only those that import would shorten need the mark.
_MARKED_FORMULA = r"^('+[=+\-@])"


def write_table(
    frame: pl.DataFrame,
    path: Path | str,
    raw: bool = False,
    inputs: Iterable[Path | str] = (),
    progress: Progress | None = None,
    rows: np.ndarray | None = None,
) -> None:
    """Write `rows` (default: all) in the format that the suffix names. `raw` leaves out the spreadsheet guards."""
    path, progress = Path(path), progress or Progress()
    suffix = path.suffix.lower()
    if suffix in _OTHER_FORMATS:
        raise CollocError(f"{path}: a table cannot be written as {suffix}: name a .tsv, .csv or .xlsx file")
    total = frame.height if rows is None else len(rows)
    if suffix == ".xlsx" and total > XLSX_ROWS:
        raise CollocError(f"{path}: a workbook holds {XLSX_ROWS:,} rows, not {total:,}: write TSV, or fewer rows")
    step = max(1, (20_000 if suffix == ".xlsx" else 500_000) // max(1, frame.width))
    guard = _MARKED_FORMULA if suffix == ".xlsx" else _FORMULA
    stage, starts = f"Writing {path.name}", range(0, max(total, 1), step)

    def block(start: int) -> pl.DataFrame:
        chosen = frame.slice(start, step) if rows is None else frame[rows[start : start + step]]
        return _prepared(chosen, None if raw else guard)

    def as_text(start: int) -> io.BytesIO:
        text = io.BytesIO()
        block(start).write_csv(text, separator="," if suffix == ".csv" else "\t", include_header=start == 0)
        return text

    with atomic_output(path, inputs) as temporary:
        if suffix == ".xlsx":
            _write_workbook(progress.map(stage, block, starts, workers=1), temporary, path)
        else:
            with temporary.open("wb") as file:
                file.write(b"" if raw else codecs.BOM_UTF8)
                file.writelines(text.getvalue() for text in progress.map(stage, as_text, starts))
        progress.check()


def _prepared(block: pl.DataFrame, guard: str | None) -> pl.DataFrame:
    """Missing values and empty text become null, which is written as an empty cell."""
    block = block.with_columns((cs.categorical() | cs.enum()).cast(pl.String), cs.float().fill_nan(None))
    text = cs.string().replace("", None)
    if guard is None:
        return block.with_columns(text)
    names = pl.Series(block.columns, dtype=pl.String).str.replace(guard, "'$1")
    return block.with_columns(text.str.replace(guard, "'$1")).rename(dict(zip(block.columns, names, strict=True)))


def _write_workbook(blocks: Iterator[pl.DataFrame], temporary: Path, path: Path) -> None:
    import xlsxwriter

    options = {"constant_memory": True, "use_zip64": True, "nan_inf_to_errors": True}
    with tempfile.TemporaryDirectory(prefix="colloc-", ignore_cleanup_errors=True) as scratch:
        book = xlsxwriter.Workbook(temporary, options | {"tmpdir": scratch})
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        try:
            row = 0
            for block in blocks:
                if row == 0:
                    bold = book.add_format({"bold": True})
                    for column, name in enumerate(block.columns):
                        sheet.set_column(column, column, 28 if name == "expression" else max(10, len(name) + 2))
                        sheet.write_string(0, column, name, bold)
                for cells in block.iter_rows():
                    row += 1
                    for column, cell in enumerate(cells):
                        if isinstance(cell, str):
                            if len(cell) > XLSX_CELL_LENGTH:
                                raise CollocError(f"{path}: row {row + 1} holds more text than a cell can: write TSV")
                            _write_text(sheet, row, column, cell)
                        elif cell is not None:
                            sheet.write(row, column, cell)
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None
        finally:
            sheet.row_data_fh.close()


def _write_text(sheet: Any, row: int, column: int, text: str) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter copies such a string into the file as markup; in pieces it is escaped.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text)
