"""Recognising a file by its content, and turning it into text or columns that a reader takes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import PurePath

from colloc_gui.common.encoding import INVISIBLE, encoding_title
from colloc_gui.common.errors import InputError
from colloc_gui.common.tables.output import is_results_header
from colloc_gui.common.tables.workbooks import sheets
from colloc_gui.corpus.faults import OnFault
from colloc_gui.corpus.options import FORMATS, ReadOptions
from colloc_gui.corpus.readers import blocks, columns, markup, office, records, text
from colloc_gui.corpus.readers.blocks import Piece, encoded
from colloc_gui.corpus.readers.column_roles import (
    column_dialect,
    column_format,
    has_spaces_for_tabs,
    token_rows,
    with_tabs,
)
from colloc_gui.corpus.readers.dialect import Dialect
from colloc_gui.corpus.readers.layout import WRAPPER, tagged_dialect, text_dialect
from colloc_gui.corpus.readers.sources import Source, part_chunks, whole_file
from colloc_gui.corpus.shard import Shard

JUDGED_BYTES = 48 << 10
_REFUSED = {
    rb"\xd0\xcf\x11\xe0": "this is an old or password-protected Office file: save it as .docx or .xlsx",
    rb"\{\\rtf": "this is an RTF file: save it as .docx or plain text",
    rb"7z\xbc\xaf|Rar!\x1a": "this kind of archive cannot be read: unpack it, or pack it as .zip",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*": "this is a picture: run text recognition (OCR) on it first",
    rb"SQLite format 3\0": "this is a project or database, not text",
}
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x19\ue000-\uefff]")
_JSON = re.compile(r'\s*(?:(?:\[\s*)?\{\s*"|\[\s*"(?:[^"\\\n]|\\.)*+"\s*,\s*"|(?:.*\n){1,5}\{".*\},?\s*\n\{")')
_PROLOGUE = r"\s*(?:(?:<\?[^>]*>|<!--.*?-->)\s*)*+"
_HTML = re.compile(
    rf"(?is){_PROLOGUE}<(?:!doctype\s+html|html|body|meta|div|h[1-6]|script|table|ul|title|br|a\s|span)\b"
)
_HTML_INSIDE = re.compile(r"(?i)<(?:a href|br\s*/?>|div[ >]|/span>|/em>|/strong>|/b>|/i>|/h[1-6]>|/li>|/body>)")
_XML = re.compile(rf"(?s){_PROLOGUE}<(?:!DOCTYPE\s+)?([A-Za-z_][\w:.-]*)[\s>]")

Chunks = Iterator[bytes]


@dataclass
class Opened:
    """A file's text as `dialect` describes it, and what was found out on the way."""

    title: str  # of the format
    dialect: Dialect
    chunks: Chunks
    sample: str
    encoding: str = ""
    fields: list[str] = field(default_factory=list)  # of a file of records
    text_field: str = ""

    @property
    def description(self) -> str:
        return f"{self.title}, {encoding_title(self.encoding)}" if self.encoding else self.title


def read_block(pieces: Sequence[Piece], dialect: Dialect) -> Shard:
    return (columns if dialect.reader in ("conllu", "vertical") else text).read(pieces, dialect)


def _sampled(chunks: Chunks, size: int = JUDGED_BYTES) -> tuple[str, Chunks]:
    """The first lines as text, and all the chunks again."""
    first: list[bytes] = []
    while sum(map(len, first)) <= size and (chunk := next(chunks, None)) is not None:
        first.append(chunk)
    start = b"".join(chunk[: size + 1] for chunk in first)
    if len(start) > size:
        start = start[: start.rfind(b"\n", size // 2, size) + 1 or size]
    return re.sub(INVISIBLE, "", start.decode(errors="replace")), chain(first, chunks)


def _converted(title: str, lines: Iterator[str], options: ReadOptions, layout: str | None = "paragraphs") -> Opened:
    sample, chunks = _sampled(encoded(lines))
    dialect = text_dialect(sample, replace(options, layout=None) if layout else options, layout)
    return Opened(title, replace(dialect, marked_up=False), chunks, sample)


def _of_records(title: str, found: records.Records, options: ReadOptions) -> Opened:
    return replace(_converted(title, found.text, options, None), fields=found.fields, text_field=found.text_field)


def _refuse_results(name: str, first_row: Sequence[str], options: ReadOptions) -> None:
    """Results are often saved in the corpus's own folder, and must not be counted with it the next time."""
    if is_results_header(first_row) and not options.text_column:
        raise InputError(name, "this is a table of results, not text")


def _open_package(source: Source, options: ReadOptions, on_fault: OnFault) -> Opened:
    assert source.package
    parts = source.package.namelist()
    if "word/document.xml" in parts:
        return _converted("Word", office.word_text(source, parts), options)
    if (
        "mimetype" in parts
        and "content.xml" in parts
        and b"spreadsheet" not in next(part_chunks(source, "mimetype"), b"")
    ):
        return _converted("OpenDocument", office.open_document_text(source), options)
    assert source.package.fp
    source.package.fp.seek(0)
    found = [rows for rows in sheets(whole_file(source.name, iter([source.package.fp.read()])), source.name) if rows]
    _refuse_results(source.name, found[0][0][1] if found else [], options)
    return _of_records("Spreadsheet", records.sheet_records(source.name, found, options.text_column, on_fault), options)


def _open_xml(name: str, chunks: Chunks, options: ReadOptions) -> Opened:
    sample, chunks = _sampled(chunks, blocks.SAMPLE_BYTES)  # A header can be long.
    by_word = markup.marks_words(sample)
    lines = markup.xml_text(name, chunks, by_word)
    if not by_word:
        return _converted("XML", lines, options)
    sample, chunks = _sampled(encoded(lines))
    dialect = column_dialect(
        "vertical", sample, token_rows(sample), replace(options, columns=None), ["form", "lemma", "tag"]
    )
    return Opened("XML", dialect, chunks, sample)


def _recognised(sample: str) -> str | None:
    """The formats that show in how the file starts."""
    if _JSON.match(sample):
        return "jsonl"
    if _HTML.match(sample) or (re.match(r"(?i)\s*<(p|head|article)[\s>]", sample) and _HTML_INSIDE.search(sample)):
        return "html"
    root = _XML.match(sample)
    if not root or column_format(sample, token_rows(sample)):
        return None
    if WRAPPER.match(sample) and not markup.marks_words(sample):
        return None
    declared = sample.lstrip().startswith(("<?xml", "<!DOCTYPE")) or root[1] in ("TEI", "teiCorpus", "bncDoc")
    return "xml" if declared or f"</{root[1]}>" in sample or sample.count("</") > 2 else None


def _open_text(name: str, chunks: Chunks, options: ReadOptions, on_fault: OnFault) -> Opened:
    sample, chunks = _sampled(chunks)
    if len(_NOT_TEXT.findall(sample)) > 0.02 * len(sample):
        raise InputError(name, f"this is not text in {options.encoding or 'any encoding that Colloc knows'}")
    _refuse_results(name, re.split(r"[\t,;]", sample.partition("\n")[0]), options)
    kind = options.format or _recognised(sample)
    if kind == "html":
        return _converted(FORMATS[kind], markup.html_text(name, chunks, sample), options)
    if kind == "xml":
        return _open_xml(name, chunks, options)
    if kind == "jsonl":
        return _of_records(
            FORMATS[kind], records.json_records(name, chunks, sample, options.text_column, on_fault), options
        )
    rows = token_rows(sample)
    if kind in (None, "conllu", "vertical") and has_spaces_for_tabs(sample, rows):
        lines = blocks.text_lines(name, chunks)
        sample, chunks = _sampled(encoded(map(with_tabs, lines)))
        rows = token_rows(sample)
    in_columns = column_format(sample, rows)
    if kind == "csv" or (kind is None and in_columns != "conllu"):
        named_so = not in_columns and not {".csv", ".tsv"}.isdisjoint(PurePath(name.lower()).suffixes)
        separator = records.table_separator(sample, options.text_column, kind == "csv" or named_so)
        if separator or kind:
            table = records.csv_rows(name, chunks, separator or ",", sample)
            return _of_records(
                FORMATS["csv"], records.table_records(name, table, options.text_column, on_fault), options
            )
    kind = kind or in_columns
    if kind in ("conllu", "vertical"):
        dialect = column_dialect(kind, sample, rows, options)
    else:
        dialect = (kind != "text" and tagged_dialect(sample, options)) or text_dialect(sample, options)
    return Opened(FORMATS[dialect.reader], dialect, chunks, sample)


def open_source(source: Source, options: ReadOptions, on_fault: OnFault) -> Opened:
    """`on_fault` is told of the records that cannot be read, as the chunks are taken."""
    if source.package:
        return _open_package(source, options, on_fault)
    chunks = source.chunks()
    first = next(chunks, b"")
    chunks = chain([first], chunks)
    if first.lstrip().startswith(b"%PDF-"):
        return _converted("PDF", office.pdf_text(source, whole_file(source.name, chunks)), options)
    for magic, cause in _REFUSED.items():
        if re.match(magic, first):
            raise InputError(source.name, cause)
    encoding, chunks = blocks.decoded(source.name, chunks, options.encoding)
    return replace(_open_text(source.name, chunks, options, on_fault), encoding=encoding)
