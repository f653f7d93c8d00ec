"""The files inside a file: compression, zip and tar archives. Nothing is ever unpacked to the disk."""

import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import IO, Any

from colloc_gui.common.encoding import system_text
from colloc_gui.common.errors import InputError
from colloc_gui.corpus.faults import REST_UNREAD, Fault, OnFault
from colloc_gui.corpus.files import is_about_the_corpus, is_clutter
from colloc_gui.corpus.readers import blocks

# Text packs to a tenth or so of its size, and treebanks to a thirtieth.
MOST_EXPANSION = 200
FREE_EXPANSION_BYTES = 64 << 20
DEEPEST_PACKING = 5
LARGEST_DOCUMENT_BYTES = 512 << 20

_COMPRESSIONS = {
    re.compile(rb"\x1f\x8b"): "gz",
    re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P)"): "bz2",
    re.compile(rb"\xfd7zXZ"): "xz",
    re.compile(rb"\x28\xb5\x2f\xfd"): "zst",
}
_OFFICE_PARTS = {"word/document.xml", "xl/workbook.xml", "content.xml"}
_EPUB_PARTS = {"mimetype", "META-INF/container.xml"}
_CHAPTER = re.compile(r"(?i)(?!META-INF/).*\.(x?html?|xml)")
# RuntimeError is for a password or an unknown method.
_DAMAGE = (OSError, EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile, tarfile.TarError, RuntimeError)


@dataclass
class Source:
    """One file's bytes. `name` is its path, and for a member of an archive the archive's path and its own."""

    name: str
    stream: IO[bytes]
    on_read: Callable[[], None]
    package: zipfile.ZipFile | None = None  # of an office document
    started: bool = False  # some of its text has been taken

    def chunks(self) -> Iterator[bytes]:
        """The first is a sample to tell the format by."""
        size = blocks.SAMPLE_BYTES
        while chunk := _attempt(self.name, self.stream.read, size):
            self.on_read()
            yield chunk
            size = blocks.BLOCK_BYTES


def whole_file(name: str, chunks: Iterator[bytes]) -> bytes:
    """For the formats that cannot be read a part at a time."""
    held = io.BytesIO()
    for chunk in chunks:
        held.write(chunk)
        if held.tell() > LARGEST_DOCUMENT_BYTES:
            raise InputError(name, f"a file of this kind can be {LARGEST_DOCUMENT_BYTES >> 20} MB at most: split it")
    return held.getvalue()


def _damaged(name: str, error: Exception) -> InputError:
    if isinstance(error, EOFError):
        return InputError(name, "the file is cut off")
    if "encrypted" in str(error):
        return InputError(name, "it needs a password: unpack the archive first")
    return InputError(name, f"it cannot be read ({getattr(error, 'strerror', None) or error})")


def _attempt(name: str, action: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return action(*arguments)
    except (*_DAMAGE, ValueError) as error:
        raise _damaged(name, error) from None


class _TooLarge(InputError):
    """Ends the whole archive, not just the member."""


class _Unpacked(io.RawIOBase):
    """Counts what a decompressor gives, and turns its errors, which are of many kinds, into ours."""

    def __init__(self, name: str, stream: IO[bytes], spend: Callable[[int], None]) -> None:
        self._name, self._stream, self._spend = name, stream, spend

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._stream.read(len(buffer))
        except InputError:
            raise
        except Exception as error:
            raise _damaged(self._name, error) from None
        self._spend(len(data))
        buffer[: len(data)] = data
        return len(data)


class _Walk:
    def __init__(
        self,
        path: Path,
        visit: Callable[[Source], None],
        on_fault: OnFault,
        on_read: Callable[[int], None],
    ) -> None:
        self._path, self._visit, self._on_fault, self._on_read = path, visit, on_fault, on_read
        self._unpacked = self._packed = self._reported = 0
        self._file: IO[bytes] = io.BytesIO()
        self._sources: list[Source] = []

    def _report(self) -> None:
        before, self._reported = self._reported, max(self._reported, self._file.tell())
        self._on_read(self._reported - before)

    def _spend(self, size: int) -> None:
        """Judged against the bytes read so far, which refuses early. Opening a zip file reads its end."""
        self._unpacked += size
        self._packed = max(self._packed, self._file.tell())
        if self._unpacked > max(FREE_EXPANSION_BYTES, MOST_EXPANSION * self._packed):
            cause = f"it unpacks to over {MOST_EXPANSION} times its size: if it is really text, unpack it first"
            raise _TooLarge(self._path, cause)

    def enter(self, name: str, opened: Callable[[], Any], depth: int = 0) -> None:
        """Visit what is in one file or member. What goes wrong with it is a fault of that file alone."""
        before = len(self._sources)
        try:
            with _attempt(name, opened) as stream:
                self._file = self._file if depth else stream
                self._unpack(name, self._counted(name, stream) if depth else stream, depth)
        except InputError as error:
            if depth and isinstance(error, _TooLarge):
                raise
            started = any(source.started for source in self._sources[before:])
            cause = f"{error.cause}; {REST_UNREAD}" if started else error.cause
            self._on_fault(Fault(name, error.line, cause, not started))

    def _counted(self, name: str, stream: IO[bytes]) -> io.BufferedReader:
        return io.BufferedReader(_Unpacked(name, stream, self._spend))

    def _unpack(self, name: str, stream: io.BufferedReader, depth: int) -> None:
        if depth > DEEPEST_PACKING:
            raise InputError(name, f"it is packed more than {DEEPEST_PACKING} times over: unpack it first")
        head = _attempt(name, stream.peek, 512)
        source = Source(name, stream, self._report)
        if compression := next((kind for magic, kind in _COMPRESSIONS.items() if magic.match(head)), None):
            from xopen import xopen

            with xopen(stream, "rb", threads=0, format=compression) as unpacked:
                self._unpack(name, self._counted(name, unpacked), depth + 1)
        elif head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            self._zip(source, depth)
        elif head[257:263] in (b"ustar\0", b"ustar "):
            try:
                with tarfile.open(fileobj=stream, mode="r|") as archive:
                    for member in filter(tarfile.TarInfo.isfile, archive):
                        self._member(name, member.name, lambda: archive.extractfile(member), depth)  # noqa: B023
            except tarfile.TarError as error:
                raise _damaged(name, error) from None
        else:
            self._take(source)

    def _take(self, source: Source) -> None:
        self._sources.append(source)
        self._visit(source)

    def _zip(self, source: Source, depth: int) -> None:
        try:
            archive = zipfile.ZipFile(io.BytesIO(whole_file(source.name, source.chunks())) if depth else source.stream)
        except (*_DAMAGE, ValueError):
            raise InputError(source.name, "the archive or document is damaged or cut off") from None
        with archive:
            declared = sum(member.file_size for member in archive.infolist())
            self._spend(declared)
            names = set(archive.namelist())
            if names & _OFFICE_PARTS and names & {"[Content_Types].xml", "mimetype"}:
                source.package = archive
                self._take(source)
                return
            if "ppt/presentation.xml" in names:
                raise InputError(source.name, "this is a PowerPoint file: save it as PDF")
            self._spend(-declared)  # Members are counted as they are read.
            is_book = names >= _EPUB_PARTS  # Its styles and tables of contents are no text.
            for member in sorted(archive.infolist(), key=lambda member: member.filename):
                if _CHAPTER.fullmatch(member.filename) if is_book else not member.filename.endswith("/"):
                    self._member(source.name, member.filename, lambda: archive.open(member), depth)  # noqa: B023

    def _member(self, archive: str, name: str, opened: Callable[[], Any], depth: int) -> None:
        # The name is only ever shown, so a path that leads out of the archive leads nowhere.
        parts = [part for part in re.split(r"[/\\:]", system_text(name)) if part not in ("", ".", "..")]
        if parts and not any(map(is_clutter, parts)) and not is_about_the_corpus(parts[-1]):
            self.enter(str(PurePath(archive, *parts)), opened, depth + 1)


def part_chunks(source: Source, part: str) -> Iterator[bytes]:
    """One part of an office document."""
    assert source.package
    try:
        with source.package.open(part) as stream:
            while chunk := stream.read(blocks.SAMPLE_BYTES):
                source.on_read()
                yield chunk
    except (*_DAMAGE, ValueError) as error:
        raise _damaged(source.name, error) from None


def visit_sources(
    path: Path, visit: Callable[[Source], None], on_fault: OnFault, on_read: Callable[[int], None]
) -> None:
    """Call `visit` for the file, or for each file in it. `on_read` is told of the bytes read from the disk."""
    _Walk(path, visit, on_fault, on_read).enter(system_text(path), lambda: path.open("rb"))
