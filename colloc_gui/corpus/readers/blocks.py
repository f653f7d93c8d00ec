"""Files as blocks of UTF-8 that end between sentences, so that each can be read on its own."""

import codecs
import json
import lzma
import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from xopen import xopen

from colloc_gui.common.encoding import detect_encoding
from colloc_gui.common.errors import InputError
from colloc_gui.corpus.shard import DOCUMENT_SCHEMA

BLOCK_BYTES = 24 << 20
SAMPLE_BYTES = 1 << 20
LONGEST_LINE_BYTES = 256 << 20


@dataclass(frozen=True)
class Piece:
    """A stretch of one file, ending in a line end."""

    path: Path
    text: bytes
    lines_before: int


class Block:
    """Pieces of one format end to end, with a blank line between files."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.pieces = pieces
        self.text = b"\n".join([piece.text for piece in pieces])
        self.offsets = np.cumsum([0] + [len(piece.text) + 1 for piece in pieces[:-1]]).tolist()

    def _piece_at(self, offset: int) -> int:
        return bisect_right(self.offsets, offset) - 1

    def fault(self, offset: int, cause: str) -> InputError:
        index = self._piece_at(offset)
        piece = self.pieces[index]
        return InputError(
            piece.path, cause, piece.lines_before + self.text.count(b"\n", self.offsets[index], offset) + 1
        )

    def check_utf8(self) -> None:
        try:
            pl.Series([self.text]).cast(pl.String)  # Checks without holding up other threads.
        except pl.exceptions.PolarsError:
            try:
                self.text.decode()
            except UnicodeDecodeError as error:
                raise self.fault(error.start, "this line is not UTF-8; choose the file's encoding") from None

    def documents(self, markers: Sequence[tuple[int, dict[str, str]]], token_offsets: np.ndarray) -> pl.DataFrame:
        """A document for each file that starts here, and for each marker, given as its offset and attributes."""
        files = zip(self.offsets, self.pieces, strict=True)
        found: list[tuple[int, dict[str, str]]] = [(offset, {}) for offset, piece in files if not piece.lines_before]
        found += markers
        found.sort(key=lambda entry: entry[0])
        starts = np.searchsorted(token_offsets, np.array([offset for offset, _ in found], token_offsets.dtype))
        rows = []
        for start, (offset, attributes) in zip(starts.tolist(), found, strict=True):
            path = self.pieces[self._piece_at(offset)].path
            name = attributes.get("title") or attributes.get("id") or path.name
            rows.append((start, name, str(path), json.dumps(attributes, ensure_ascii=False)))
        return pl.DataFrame(rows, schema=DOCUMENT_SCHEMA, orient="row")


def utf8_chunks(path: Path, encoding: str | None, on_read: Callable[[int], None]) -> Iterator[bytes]:
    """The unpacked file as UTF-8 with plain line ends. The first chunk is a sample to tell the format by."""
    try:
        with path.open("rb") as packed, xopen(packed, "rb", threads=0) as file:
            raw = file.read(SAMPLE_BYTES)
            # Detection must not see half a character; a multiple of four keeps UTF-16 and UTF-32 whole too.
            whole = len(raw) if len(raw) < SAMPLE_BYTES else _last_whole_line(raw)
            codec = codecs.lookup(encoding or detect_encoding(raw[:whole], path))
            decoder = None if codec.name == "utf-8" else codec.incrementaldecoder()
            done, after_return = 0, False
            while raw:
                chunk = decoder.decode(raw).encode() if decoder else raw
                chunk = chunk if done else chunk.removeprefix(codecs.BOM_UTF8)
                chunk = chunk.removeprefix(b"\n") if after_return else chunk
                after_return = chunk.endswith(b"\r")
                on_read(packed.tell() - done)
                done = packed.tell()
                yield chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in chunk else chunk
                raw = file.read(BLOCK_BYTES)
    except UnicodeDecodeError as error:
        raise InputError(path, f"this is not {error.encoding} throughout; choose the file's encoding") from None
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise InputError(path, f"it cannot be read ({getattr(error, 'strerror', None) or error})") from None


def _last_whole_line(raw: bytes) -> int:
    end = raw.rfind(b"\n")
    while end > 0 and end % 4:
        end = raw.rfind(b"\n", 0, end)
    return end if end > 0 else len(raw)


def pieces(path: Path, chunks: Iterator[bytes], separator: bytes) -> Iterator[Piece]:
    """Cut the chunks anew, after the separator that ends a sentence in the file's format."""
    pending, lines = b"", 0
    for chunk in chunks:
        cut = chunk.rfind(separator) + len(separator)
        if cut < len(separator) or len(pending) + len(chunk) < BLOCK_BYTES // 2:
            pending += chunk
            if len(pending) > LONGEST_LINE_BYTES:
                raise InputError(path, f"a line or sentence is over {LONGEST_LINE_BYTES >> 20} MB long", lines + 1)
            continue
        text, pending = b"".join([pending, memoryview(chunk)[:cut]]), chunk[cut:]
        yield Piece(path, text, lines)
        lines += int(np.count_nonzero(np.frombuffer(text, np.uint8) == 10))
    if pending:
        yield Piece(path, pending + b"\n", lines)
