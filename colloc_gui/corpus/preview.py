"""The start of a file as it will be read, and what was found out about it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise
from pathlib import Path

import numpy as np
import polars as pl

from colloc_gui.common.progress import Progress
from colloc_gui.corpus.faults import Fault
from colloc_gui.corpus.files import batches
from colloc_gui.corpus.languages import detect_language
from colloc_gui.corpus.options import ReadOptions
from colloc_gui.corpus.readers.dialect import Dialect
from colloc_gui.corpus.shard import SENTENCE_START, Shard

MOST_FILES_OFFERED = 500
SENTENCES_SHOWN = 25
TOKENS_SHOWN = 120  # of each sentence
ROWS_SHOWN = 4
_PREVIEW_BYTES = 1 << 18

Token = tuple[str, str | None, str]  # form, lemma and tag


@dataclass
class Preview:
    """With no `dialect`, nothing could be read, and `faults` says why."""

    files: list[Path]
    file: Path | None = None
    format: str = ""
    encoding: str = ""
    language: str = ""
    dialect: Dialect | None = None
    fields: list[str] = field(default_factory=list)
    text_field: str = ""
    rows: list[list[str]] = field(default_factory=list)  # the first lines of a file of columns
    sentences: list[list[Token]] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)


class _Enough(Exception):
    """Leaves the rest of a file or archive unread."""


def _sentences(shard: Shard) -> list[list[Token]]:
    bounds = np.append(np.flatnonzero(shard.marks & SENTENCE_START), len(shard.tokens))[: SENTENCES_SHOWN + 1]
    types = shard.types.select("form", "lemma", "pos")
    return [types[shard.tokens[start:end][:TOKENS_SHOWN]].rows() for start, end in pairwise(bounds)]


def preview(paths: Sequence[Path], file: Path | None, options: ReadOptions, progress: Progress) -> Preview:
    """Of the given file, or else of the corpus's first that has any text."""
    # The window imports this module for its result, and must not wait for the readers.
    from colloc_gui.corpus.readers.blocks import Piece
    from colloc_gui.corpus.readers.column_roles import token_rows
    from colloc_gui.corpus.readers.formats import open_source, read_block
    from colloc_gui.corpus.readers.sources import Source, visit_sources

    files = list(islice(chain.from_iterable(batches(paths)), MOST_FILES_OFFERED))
    found = Preview([*files, file] if file and file not in files else files)

    def look_at(source: Source) -> None:
        opened = open_source(source, options, found.faults.append)
        text = b""
        while len(text) <= _PREVIEW_BYTES and (chunk := next(opened.chunks, None)) is not None:
            text += chunk[: _PREVIEW_BYTES + 1]
        if not (whole := len(text) <= _PREVIEW_BYTES):
            cut = next(filter(None, (pattern.match(text) for pattern in opened.dialect.cuts)), None)
            text = text[: cut.end()] if cut else text.decode(errors="ignore").encode()
        shard = read_block([Piece(source.name, text.removesuffix(b"\n") + b"\n", last=whole)], opened.dialect)
        found.format, found.encoding, found.dialect = opened.title, opened.encoding, opened.dialect
        found.fields, found.text_field = opened.fields, opened.text_field
        found.rows = token_rows(opened.sample)[:ROWS_SHOWN] if opened.dialect.roles else []
        counts = pl.Series(np.bincount(shard.tokens, minlength=shard.types.height))
        found.language = options.language or detect_language(shard.types["form"], counts)
        found.sentences = _sentences(shard)
        found.faults += shard.skipped
        if found.sentences or shard.skipped:
            raise _Enough

    with suppress(_Enough):
        for found.file in [file] if file else files:
            found.faults.clear()
            visit_sources(found.file, look_at, found.faults.append, lambda _: progress.check())
    return found
