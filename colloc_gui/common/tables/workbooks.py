"""The cells of xlsx, xls and ods files, as text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from pathlib import Path

from colloc_gui.common.errors import InputError

MAX_CELLS = 200_000_000
WORKBOOK_MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

Row = tuple[int, list[str]]  # A line number and its cells.


def _check_extent(data: bytes, path: Path | str) -> None:
    """The library fills in every cell up to the last one used, and ends the process if they do not fit."""
    with suppress(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError), zipfile.ZipFile(io.BytesIO(data)) as book:
        for name in (name for name in book.namelist() if name.startswith("xl/worksheets/")):
            with book.open(name) as sheet:
                last = re.search(rb'dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"', sheet.read(4096))
            if last and int(last[2]) * reduce(lambda count, letter: 26 * count + letter - 64, last[1], 0) > MAX_CELLS:
                cell = (last[1] + last[2]).decode()
                raise InputError(path, f"a sheet reaches to cell {cell}: delete the stray cells, or save it as CSV")


def sheets(data: bytes, path: Path | str) -> Iterator[list[Row]]:
    from python_calamine import CalamineError, CalamineWorkbook

    def text(cell: object) -> str:
        return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)

    _check_extent(data, path)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in book.sheet_names:
            rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            yield [(line, [text(cell) for cell in cells]) for line, cells in enumerate(rows, 1)]
    except CalamineError as error:
        raise InputError(path, f"not a workbook that can be read ({error})") from error
