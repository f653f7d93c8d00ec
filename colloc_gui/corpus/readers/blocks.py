"""Files as blocks of UTF-8 that end between sentences, so that each can be read on its own."""

import codecs
import html
import json
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import PurePath

import numpy as np
import polars as pl

from colloc_gui.common.encoding import detect_encoding
from colloc_gui.common.errors import InputError
from colloc_gui.corpus.faults import MOST_FAULTS, Fault
from colloc_gui.corpus.readers.scan import count_lines
from colloc_gui.corpus.shard import DOCUMENT_SCHEMA

BLOCK_BYTES = 24 << 20
SAMPLE_BYTES = 1 << 20
LONGEST_LINE_BYTES = 128 << 20
WRONG_ENCODING = "this line is not in the encoding of the rest: mend it or choose the file's encoding"

Marker = tuple[int, dict[str, str]]  # Where a document starts in a block, and its attributes.
_ATTRIBUTE = re.compile(r"""(?<![\w:.-])([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")


def printable(text: str) -> str:
    """Without the lone surrogates that file names and JSON can hold."""
    return text.encode(errors="replace").decode()


def attributes_of(tag: str) -> dict[str, str]:
    return {name: html.unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(tag)}


def document_tag(attributes: Mapping[str, str]) -> str:
    """The line by which a converted file starts a document."""
    named = ((re.sub(r"[^\w:.-]+", "_", name), " ".join(value.split())) for name, value in attributes.items())
    return "<doc" + "".join(f' {name}="{html.escape(value)}"' for name, value in named if name and value) + ">\n"


@dataclass(frozen=True)
class Piece:
    """A stretch of one file, ending in a line end."""

    name: str
    text: bytes
    lines_before: int = 0
    last: bool = True


class Block:
    """Pieces of one dialect end to end, with a blank line between files.

    Bytes that are not UTF-8 become question marks, and `broken` has their offsets.
    """

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.pieces = pieces
        self.text = b"\n".join([piece.text for piece in pieces])
        self.offsets = np.cumsum([0] + [len(piece.text) + 1 for piece in pieces[:-1]]).tolist()
        self.broken = np.zeros(0, np.int32)
        try:
            pl.Series([self.text]).cast(pl.String)  # Checks without holding up other threads.
        except pl.exceptions.PolarsError:
            damaged, self.text = self.text, printable(self.text.decode(errors="surrogateescape")).encode()
            self.broken = np.flatnonzero(np.frombuffer(damaged, np.uint8) != self.data).astype(np.int32)

    @property
    def data(self) -> np.ndarray:
        return np.frombuffer(self.text, np.uint8)

    def _piece_at(self, offset: int) -> int:
        return bisect_right(self.offsets, offset) - 1

    def faults(self, found: Iterable[tuple[int, str]]) -> list[Fault]:
        """For offsets in rising order, each with its cause."""
        faults, counted, line, current = [], 0, 0, -1
        for offset, cause in islice(found, MOST_FAULTS + 1):
            if (index := self._piece_at(offset)) != current:
                current, counted, line = index, self.offsets[index], self.pieces[index].lines_before + 1
            line += self.text.count(b"\n", counted, offset)
            counted = offset
            faults.append(Fault(self.pieces[index].name, line, cause))
        return faults

    def documents(self, markers: Sequence[Marker], token_offsets: np.ndarray) -> pl.DataFrame:
        """A document for each file that starts here and for each marker. Nested markers pool their attributes."""
        files = zip(self.offsets, self.pieces, strict=True)
        found: list[Marker] = [(offset, {}) for offset, piece in files if not piece.lines_before]
        found = sorted([*found, *markers], key=lambda marker: marker[0])
        starts = np.searchsorted(token_offsets, np.array([offset for offset, _ in found], token_offsets.dtype))
        rows: list[tuple[int, str, str, str]] = []
        outer: dict[str, str] = {}
        for start, (offset, attributes) in zip(starts.tolist(), found, strict=True):
            file = self.pieces[self._piece_at(offset)].name
            # One that repeats a name follows an empty document, and is not inside it.
            if rows and rows[-1][0] == start and rows[-1][2] == file and outer.keys().isdisjoint(attributes):
                attributes = outer | attributes
            outer = attributes
            name = attributes.get("title") or attributes.get("id") or PurePath(file).name
            rows.append((start, name, file, unicodedata.normalize("NFC", json.dumps(attributes, ensure_ascii=False))))
        return pl.DataFrame(rows, schema=DOCUMENT_SCHEMA, orient="row")


def decoded(name: str, chunks: Iterator[bytes], encoding: str | None) -> tuple[str, Iterator[bytes]]:
    """The file's encoding, and its chunks as UTF-8 with plain line ends. What cannot be decoded stays invalid."""
    sample = next(chunks, b"")
    # Detection must not see half a character; a multiple of four keeps UTF-16 and UTF-32 whole too.
    end = len(sample) if len(sample) < SAMPLE_BYTES else _last_whole_word(sample)
    codec = codecs.lookup(encoding or detect_encoding(sample[:end], name))

    def recode() -> Iterator[bytes]:
        decoder = None if codec.name == "utf-8" else codec.incrementaldecoder("surrogateescape")
        after_return = False
        for number, raw in enumerate(chain([sample], chunks, [b""])):
            try:
                chunk = decoder.decode(raw, not raw).encode(errors="surrogatepass") if decoder else raw
            except UnicodeError:
                raise InputError(name, f"this is not {codec.name} throughout: choose the file's encoding") from None
            chunk = chunk if number else chunk.removeprefix(codecs.BOM_UTF8)
            chunk = chunk.removeprefix(b"\n") if after_return else chunk
            after_return = chunk.endswith(b"\r")
            if b"\r" in chunk:
                chunk = chunk.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
            if chunk:
                yield chunk

    return codec.name, recode()


def _last_whole_word(raw: bytes) -> int:
    ends = (end for end in range((len(raw) - 1) // 4 * 4, len(raw) // 2, -4) if raw[end] in b"\n\r \0")
    return next(ends, None) or next((end for end in range(len(raw) - 1, 0, -1) if raw[end] >= 0xC0), len(raw))


def too_long(name: str, line: int | None) -> InputError:
    return InputError(name, f"a line or sentence is over {LONGEST_LINE_BYTES >> 20} MB long", line)


def pieces(name: str, chunks: Iterator[bytes], cuts: Sequence[re.Pattern[bytes]]) -> Iterator[Piece]:
    """Cut the chunks anew, where a sentence ends."""
    pending: list[bytes] = []
    size = lines = 0
    for chunk in chunks:
        size += len(chunk)
        matches = (pattern.match(chunk) for pattern in cuts if size >= BLOCK_BYTES // 2 and b"\n" in chunk)
        if found := next(filter(None, matches), None):
            text = b"".join([*pending, memoryview(chunk)[: found.end()]])
            pending, size = [chunk[found.end() :]], len(chunk) - found.end()
            yield Piece(name, text, lines, last=False)
            lines += count_lines(np.frombuffer(text, np.uint8))
        else:
            pending.append(chunk)
            if size > LONGEST_LINE_BYTES:
                raise too_long(name, lines + sum(part.count(b"\n") for part in pending[:2]) + 1)
    if size:
        text = b"".join(pending)
        yield Piece(name, text if text.endswith(b"\n") else text + b"\n", lines)


def text_lines(name: str, chunks: Iterator[bytes]) -> Iterator[str]:
    """Each line with its line end, for the formats that are converted line by line."""
    for piece in pieces(name, chunks, [re.compile(rb"(?s:.*)\n")]):
        for line in piece.text.splitlines(keepends=True):
            yield line.decode(errors="surrogateescape")


def encoded(texts: Iterable[str]) -> Iterator[bytes]:
    """A converter's output as chunks."""
    held: list[str] = []
    size = 0
    for text in texts:
        held.append(text)
        size += len(text)
        if size >= SAMPLE_BYTES:
            yield "".join(held).encode(errors="surrogatepass")
            held, size = [], 0
    yield "".join(held).encode(errors="surrogatepass")
