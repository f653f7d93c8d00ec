"""JSON Lines, CSV and spreadsheets: a document for each record, with its other fields as attributes."""

import csv
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from colloc_gui.common.encoding import CODE_FENCE
from colloc_gui.common.errors import InputError
from colloc_gui.common.tables.reading import SEPARATORS
from colloc_gui.common.tables.workbooks import Row
from colloc_gui.corpus.faults import Fault, OnFault
from colloc_gui.corpus.readers import blocks
from colloc_gui.corpus.readers.blocks import document_tag, printable
from colloc_gui.corpus.readers.sources import whole_file

TEXT_NAMES = ("text", "content", "body", "full_text", "fulltext", "sentence", "paragraph", "article", "tweet", "review")
LONGEST_ATTRIBUTE = 300
_SAMPLE_RECORDS = 200
_TITLE_LINES = 10

Record = dict[str, Any]

csv.field_size_limit(max(csv.field_size_limit(), blocks.LONGEST_LINE_BYTES))


@dataclass
class Records:
    fields: list[str]
    text_field: str
    text: Iterator[str]


def _plain(name: str) -> str:
    return "_".join(name.lower().split())


def _words_in(cells: Sequence[Any]) -> float:
    """On average, with a guess for scripts that have no spaces."""
    texts = [cell for cell in cells if isinstance(cell, str)]
    return sum(len(text.split()) + (len(text.encode(errors="replace")) - len(text)) / 6 for text in texts) / max(
        len(cells), 1
    )


def _documents(name: str, records: Iterator[tuple[int, Record]], wanted: str | None, on_fault: OnFault) -> Records:
    sample = list(islice(records, _SAMPLE_RECORDS))
    fields = list(dict.fromkeys(field for _, record in sample for field in record))
    by_name = {_plain(field): field for field in reversed(fields)}
    if wanted and _plain(wanted) not in by_name:
        raise InputError(name, f"there is no column called {wanted}: it has {', '.join(fields[:20]) or 'none'}")
    lengths = {field: _words_in([record.get(field) for _, record in sample]) for field in fields}
    named = (by_name[known] for known in TEXT_NAMES if known in by_name and lengths[by_name[known]])
    chosen = by_name[_plain(wanted)] if wanted else next(named, max(fields, key=lengths.__getitem__, default=""))
    if sample and not wanted and _plain(chosen) not in TEXT_NAMES and lengths.get(chosen, 0) < 2:
        raise InputError(name, f"no column holds running text: choose the text column among {', '.join(fields[:20])}")

    def text() -> Iterator[str]:
        for line, record in chain(sample, records):
            if chosen not in record or isinstance(record[chosen], list | dict):
                on_fault(Fault(name, line, f"this record has no text under {chosen}"))
                continue
            body = "" if record[chosen] is None else str(record[chosen])
            others = {field: str(value) for field, value in record.items() if isinstance(value, str | int | float)}
            attributes = {field: value for field, value in others.items() if len(value) <= LONGEST_ATTRIBUTE}
            attributes.pop(chosen, None)
            if printable(body) != body:
                on_fault(Fault(name, line, blocks.WRONG_ENCODING))
            else:
                yield printable(document_tag(attributes)) + body.replace("\r\n", "\n").replace("\r", "\n") + "\n"

    return Records(fields, chosen, text())


def _flat(record: Record) -> Record:
    """Many collections keep their metadata one level down."""
    inner = {
        f"{field}.{key}": value
        for field, nested in record.items()
        if isinstance(nested, dict)
        for key, value in nested.items()
    }
    return record | inner


def _unwrapped(records: Iterator[tuple[int, Record]], wanted: str | None) -> Iterator[tuple[int, Record]]:
    """A file that is one object with no text of its own often holds the records in a list: {"data": […]}."""
    first = list(islice(records, 2))
    if len(first) == 1:
        line, wrapper = first[0]
        lists = [value for value in wrapper.values() if isinstance(value, list) and value]
        lists = [value for value in lists if all(isinstance(record, dict) for record in value)]
        texts = {name: value for name, value in wrapper.items() if isinstance(value, str)}
        has_text = _is_header(list(texts), wanted) or any(len(text) > LONGEST_ATTRIBUTE for text in texts.values())
        if lists and not has_text:
            first = [(line, _flat(record)) for record in max(lists, key=len)]
    return chain(first, records)


def json_records(name: str, chunks: Iterator[bytes], sample: str, wanted: str | None, on_fault: OnFault) -> Records:
    def by_line() -> Iterator[tuple[int, Record]]:
        for number, line in enumerate(blocks.text_lines(name, chunks), 1):
            try:
                is_data = line.strip() and not line.startswith(("//", "#")) and not CODE_FENCE.fullmatch(line)
                record = json.loads(line.strip().strip("\ufeff,"), strict=False) if is_data else {}
            except (ValueError, RecursionError):
                record = None
            if not isinstance(record, dict):
                on_fault(Fault(name, number, "this line is not a JSON object"))
            elif record:
                yield number, _flat(record)

    def at_once() -> Iterator[tuple[int, Record]]:
        try:
            content = json.loads(whole_file(name, chunks), strict=False)
        except (ValueError, RecursionError) as error:
            cause = f"this is not valid JSON ({getattr(error, 'msg', 'it is nested too deep or is not text')})"
            raise InputError(name, cause, getattr(error, "lineno", None)) from None
        for record in content if isinstance(content, list) else [content]:
            yield 0, _flat(record) if isinstance(record, dict) else {"text": record}

    is_one_value = re.match(r"\s*(\[|\{[ \t]*\n)", sample)
    return _documents(name, _unwrapped(at_once() if is_one_value else by_line(), wanted), wanted, on_fault)


def _is_header(cells: Sequence[str], wanted: str | None) -> bool:
    return any(_plain(cell) in ((_plain(wanted),) if wanted else TEXT_NAMES) for cell in cells)


def _header_index(top: Sequence[list[str]], wanted: str | None) -> int | None:
    """The row that names the text column; else the first of several cells, if they are all short labels."""
    rows = top[:_TITLE_LINES]
    if named := [index for index, cells in enumerate(rows) if _is_header(cells, wanted)]:
        return named[0]
    first = next((index for index, cells in enumerate(rows) if sum(map(bool, cells)) > 1), 0)
    is_data = not rows or any(len(cell.split()) > 3 or re.search(r"^\d+$|[.!?。]$", cell) for cell in rows[first])
    return None if is_data else first


def table_records(name: str, rows: Iterator[Row], wanted: str | None, on_fault: OnFault) -> Records:
    rows = (row for row in rows if (text := "".join(row[1]).strip()) and not CODE_FENCE.fullmatch(text))
    top = list(islice(rows, _SAMPLE_RECORDS))
    header = _header_index([cells for _, cells in top], wanted)
    if header is None:
        names = [str(number + 1) for number in range(max((len(cells) for _, cells in top), default=0))]
    else:
        names = [cell.strip() or str(number + 1) for number, cell in enumerate(top[header][1])]
        names = [f"{cell}_{number + 1}" if cell in names[:number] else cell for number, cell in enumerate(names)]
        top = top[header + 1 :]

    def records() -> Iterator[tuple[int, Record]]:
        for line, cells in chain(top, rows):
            if len(names) == 1:
                yield line, {names[0]: ",".join(cells)}
            elif "".join(cells[len(names) :]).strip():
                on_fault(Fault(name, line, f"the row has more cells than the table's {len(names)} columns"))
            elif [cell.strip() for cell in cells] != names:
                yield line, dict(zip(names, map(str.strip, cells), strict=False))

    return _documents(name, records(), wanted, on_fault)


def sheet_records(name: str, sheets: Sequence[list[Row]], wanted: str | None, on_fault: OnFault) -> Records:
    """Every sheet that has a column of text."""
    found, errors = [], []
    for rows in sheets:
        try:
            found.append(table_records(name, iter(rows), wanted, on_fault))
        except InputError as error:
            errors.append(error)
    found = [sheet for sheet in found if _plain(sheet.text_field) in TEXT_NAMES] or found
    if not found:
        raise errors[0] if errors else InputError(name, "the workbook is empty")
    return Records(found[0].fields, found[0].text_field, chain.from_iterable(sheet.text for sheet in found))


def _sample_rows(sample: str, separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    try:
        rows += islice(csv.reader(sample.splitlines(keepends=True), delimiter=separator), _SAMPLE_RECORDS)
    except csv.Error:
        return []
    return [row for row in rows if "".join(row).strip()]


def _fit(rows: list[list[str]], separator: str, wanted: str | None, is_table: bool) -> float:
    """How surely these rows are a table with a column of text; 0 if they are not."""
    header = _header_index(rows, wanted)
    names, body = ([], rows) if header is None else (rows[header], rows[header + 1 :])
    width = len(names or rows[len(rows) // 2])
    regular = [row for row in body if len(row) == width]
    if width < 2 or any(len(name.split()) > 4 for name in names):
        return 0
    share = len(regular) / max(len(body), 1)
    lengths = sorted(_words_in(cells) for cells in zip(*regular, strict=True))
    if is_table and names and share > 0.8 and max(lengths, default=0) < 2:
        return 1  # A table without text is refused, not read as prose.
    if _is_header(names, wanted):
        # In a vertical file, “text” or “review” can simply be one of the first tokens.
        has_text = separator != "\t" or bool(wanted) or max(lengths, default=2) >= 2
        return 2 + share if has_text and (is_table or share > 0.6) else 0
    # Prose has commas too, but no short, filled column beside the text in nearly every row.
    is_likely = is_table or (len(body) > 2 and (separator == "\t" or (header == 0 and share > 0.95)))
    return share if is_likely and share > 0.8 and lengths[-1] > 3 and 0.5 < lengths[0] < 2.5 else 0


def table_separator(sample: str, wanted: str | None, is_table: bool) -> str | None:
    """The separator of a table with a column of text, or None if this is no such table."""
    top = sample.lstrip().split("\n", _TITLE_LINES)[:_TITLE_LINES]
    # Most files are prose, whose long lines rule out a header at no cost.
    tried = SEPARATORS if is_table or any(0 < len(line.split(None, 20)) < 20 for line in top) else "\t"
    present = (separator for separator in tried if any(separator in line for line in top))
    fits = {each: _fit(rows, each, wanted, is_table) for each in present if (rows := _sample_rows(sample, each))}
    if any(fits.values()):
        return max(fits, key=fits.__getitem__)
    if not is_table:
        return None
    one_column = any(_is_header([line.strip().strip('"')], wanted) for line in top) or top[0].startswith('"')
    return "," if one_column else None


def csv_rows(name: str, chunks: Iterator[bytes], separator: str, sample: str) -> Iterator[Row]:
    # Corpus tools write tabs and quote nothing, so that a sentence may start with a quotation mark.
    quoted = True
    if separator == "\t":
        try:
            list(csv.reader(sample.splitlines(keepends=True), delimiter=separator, strict=True))
            quoted = '"' in sample
        except csv.Error as error:
            quoted = "end of data" in str(error) and '""' in sample
    reader = csv.reader(
        blocks.text_lines(name, chunks), delimiter=separator, quotechar='"' if quoted else None, strict=True
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(name, 'a quotation mark (") is not closed where its cell ends', line) from None
