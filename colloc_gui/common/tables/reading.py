"""Tables as people save them: any separator, encoding and letter case, with titles and empty rows."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path

import polars as pl

from colloc_gui.common.encoding import CODE_FENCE, INVISIBLE, detect_encoding
from colloc_gui.common.errors import InputError
from colloc_gui.common.tables.output import SQLITE_MAGIC
from colloc_gui.common.tables.workbooks import WORKBOOK_MAGIC, Row, sheets

LINE = "__line__"
HEADER_LINES = 100
MAX_COLUMNS = 5_000
SEPARATORS = "\t;,|"

Required = Sequence[Sequence[str]]

csv.field_size_limit(max(csv.field_size_limit(), 2**24))


def read_table(path: Path | str, required: Required) -> pl.DataFrame:
    """Text cells under the first row that holds one of the `required` sets of names, and each row's LINE."""
    data = _bytes_of(path)
    if data.startswith(WORKBOOK_MAGIC):
        for rows in sheets(data, path):
            for index, (line, cells) in enumerate(rows[:HEADER_LINES]):
                if names := _header(cells, required, path, line):
                    return _tidy(_frame(rows[index + 1 :], len(names), path), names)
    else:
        lines = _lines(data, path)
        for line, text in enumerate(lines[:HEADER_LINES], 1):
            # The separator that cuts most comes first: a lone required name would fit any of them.
            for separator in sorted(SEPARATORS, key=text.count, reverse=True):
                if names := _header(_split(text, separator), required, path, line):
                    return _tidy(_body(lines, line, separator, names, path), names)
    wanted = "; or ".join(", ".join(names) for names in required)
    raise InputError(path, f"no header row was found: the table needs the columns {wanted}")


def read_rows(path: Path | str) -> pl.DataFrame:
    """A table with no header: text columns "0", "1" … and LINE."""
    data = _bytes_of(path)
    if data.startswith(WORKBOOK_MAGIC):
        rows = next(filter(None, sheets(data, path)), [])
        names = [str(number) for number in range(len(rows[0][1]) if rows else 1)]
        return _tidy(_frame(rows, len(names), path), names)
    lines = _lines(data, path)
    filled = list(islice(filter(str.strip, lines), 1000))
    # A comma in a few entries of a plain list is not a separator.
    separator = next((mark for mark in SEPARATORS if 2 * sum(mark in line for line in filled) > len(filled)), "\t")
    width = max((len(_split(line, separator)) for line in filled), default=1)
    names = [str(number) for number in range(min(width, MAX_COLUMNS))]
    return _tidy(_body(lines, 0, separator, names, path), names)


def _bytes_of(path: Path | str) -> bytes:
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise InputError(path, f"cannot be read: {error.strerror}") from error
    if not data:
        raise InputError(path, "the file is empty")
    if data.startswith(SQLITE_MAGIC):
        raise InputError(path, "this is a project, not a table: export it first")
    return data


def _lines(data: bytes, path: Path | str) -> list[str]:
    try:
        lines = list(io.TextIOWrapper(io.BytesIO(data), detect_encoding(data, Path(path)), newline=""))
    except UnicodeError as error:
        raise InputError(path, "the file mixes encodings: save it again as UTF-8") from error
    lines[:1] = [first.removeprefix("\ufeff") for first in lines[:1]]
    for index in (0, -1) if len(lines) > 1 and CODE_FENCE.fullmatch(lines[0]) else ():
        lines[index] = "\n" if CODE_FENCE.fullmatch(lines[index]) else lines[index]
    return lines


def _split(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator), [])
    except csv.Error:
        return []


def _header(cells: list[str], required: Required, path: Path | str, line: int) -> list[str]:
    """The column names, if these cells are the header. What follows a colon is a person's name and keeps its case."""
    if len(cells) > MAX_COLUMNS:
        raise InputError(path, f"more than {MAX_COLUMNS:,} columns", line)
    names = []
    for cell in cells:
        name, colon, person = cell.strip().partition(":")
        names.append(re.sub(r"(?<=\w)[\s\-]+(?=\w)", "_", name.strip().lower()) + colon + person.strip())
    if not any(set(wanted) <= set(names) for wanted in required):
        return []
    for index, name in enumerate(names):
        if name and (name in names[:index] or name == LINE):
            if any(name in wanted for wanted in required):
                raise InputError(path, f"two columns are named {name}", line)
            names[index] = f"{name}_{index + 1}"
    return names


def _is_note(name: str) -> bool:
    return name.partition(":")[0].endswith("note")


def _body(lines: list[str], start: int, separator: str, names: list[str], path: Path | str) -> pl.DataFrame:
    """The rows from lines[start:]. Only lines with a quotation mark go through the slow parser."""
    width = len(names)
    plain: list[tuple[int, str]] = []
    quoted: list[Row] = []
    fault = None
    remaining = enumerate(islice(lines, start, None), start + 1)
    for line, text in remaining:
        if '"' not in text:
            plain.append((line, text))
            continue
        following = (more for _, more in remaining)
        try:
            quoted.append((line, next(csv.reader(chain([text], following), delimiter=separator, strict=True))))
        except csv.Error:
            fault = InputError(path, 'a quotation mark (") is not closed where its cell ends', line)
            break
    # Corpus tools quote nothing, so that a " in their tables is a word; taken for a quote, it would swallow rows.
    if fault or not all(_is_sound(cells, names) for _, cells in quoted):
        body = lines[start:]
        if all(text.count(separator) == width - 1 for text in body if text.strip()) and not (
            start and '"' in lines[start - 1]
        ):
            plain, quoted = list(enumerate(body, start + 1)), []
        elif fault:
            raise fault
    return pl.concat([_split_lines(plain, separator, width, path), _frame(quoted, width, path)]).sort(LINE)


def _is_sound(cells: list[str], names: list[str]) -> bool:
    return len(cells) == len(names) and all(
        _is_note(name) or not ("\n" in cell or "\r" in cell) for name, cell in zip(names, cells, strict=True)
    )


def _too_wide(path: Path | str, width: int, line: int) -> InputError:
    return InputError(path, f"the row has more cells than the table's {width} columns", line)


def _split_lines(lines: list[tuple[int, str]], separator: str, width: int, path: Path | str) -> pl.DataFrame:
    frame = pl.DataFrame(lines, schema={LINE: pl.Int64, "text": pl.String}, orient="row")
    cells = pl.col("text").str.strip_chars_end("\r\n").str.splitn(separator, width + 1)
    frame = frame.with_columns(cells.struct.rename_fields([*map(str, range(width)), "rest"])).unnest("text")
    surplus = frame.filter(pl.col("rest").str.strip_chars(separator + " ") != "")
    if surplus.height:
        raise _too_wide(path, width, surplus[LINE][0])
    return frame.drop("rest").fill_null("")


def _frame(rows: Iterable[Row], width: int, path: Path | str) -> pl.DataFrame:
    padded = []
    for line, cells in rows:
        if "".join(cells[width:]).strip():
            raise _too_wide(path, width, line)
        padded.append((line, *cells[:width], *[""] * (width - len(cells))))
    return pl.DataFrame(
        padded, schema={LINE: pl.Int64, **dict.fromkeys(map(str, range(width)), pl.String)}, orient="row"
    )


def _tidy(frame: pl.DataFrame, names: list[str]) -> pl.DataFrame:
    """Name the columns, take off the spreadsheet guard, and drop what is empty. Notes keep every character."""
    columns = []
    for index, name in enumerate(names):
        cells = pl.col(str(index))
        if not _is_note(name):
            cells = cells.str.replace_all(rf"{INVISIBLE}|\x00", "").str.replace_all("\u00a0", " ", literal=True)
            cells = cells.str.strip_chars().str.normalize("NFC")
        if name or (frame[str(index)].str.strip_chars() != "").any():
            columns.append(cells.str.replace(r"^'('*[=+\-@])", "$1").alias(name or f"column_{index + 1}"))
    filled = pl.any_horizontal(pl.exclude(LINE).str.contains(r"\S"))
    return frame.filter(filled).select(*columns, LINE)
