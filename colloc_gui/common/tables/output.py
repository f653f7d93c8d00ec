"""Outputs appear whole or not at all, and never in place of an input, a corpus or a project."""

import os
import re
import shutil
import sys
import tempfile
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from colloc_gui.common.errors import CollocError

PROJECT_SUFFIX = ".colloc"
STANDARD_OUTPUT = Path("-")
SQLITE_MAGIC = b"SQLite format 3\0"
TABLE_SUFFIXES = {".tsv", ".csv", ".xlsx"}
# Any other file may be somebody's corpus, unless it starts as our own tables and pages do.
_OUTPUT_SUFFIXES = TABLE_SUFFIXES | {".png", ".svg", ".json"}
_PAGE_SUFFIXES = {".html", ".htm", ".xml"}
_OWN_HEADER = re.compile(rb"(\xef\xbb\xbf)?([^\t\n]*\t)*(expression|f_xy|ranking|judgements|headword|relation)[\t\n]")
_OWN_PAGE = re.compile(rb"(?i)\bcolloc\b|dmlex")
# The columns that mark tables of candidates or collocates, compositionality, rankings and simulations.
_RESULT_COLUMNS = ({"x", "y", "f_xy"}, {"expression", "occurrences"}, {"ranking", "ap"}, {"judgements", "found"})


def is_results_header(names: Iterable[str]) -> bool:
    return any(map(set(names).issuperset, _RESULT_COLUMNS))


def _start_of(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


def is_project(path: Path | str) -> bool:
    """Judged by content, since projects get renamed. Colloc reads no other kind of database."""
    try:
        return Path(path).is_file() and _start_of(Path(path), len(SQLITE_MAGIC)) == SQLITE_MAGIC
    except OSError:
        return False


def _is_earlier_output(target: Path) -> bool:
    suffix = target.suffix.lower()
    if suffix in _OUTPUT_SUFFIXES or not (start := _start_of(target, 4096)):
        return True
    return bool(_OWN_PAGE.search(start) if suffix in _PAGE_SUFFIXES else _OWN_HEADER.match(start))


def check_output(path: Path | str, inputs: Iterable[Path | str] = ()) -> None:
    """Refuse a path that cannot be written, or whose file must not be replaced."""
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise CollocError(f"{path} is a folder: name a file to write")
    if is_project(target):
        raise CollocError(f"{path} is a project, which an output never replaces: choose another name")
    if not target.is_file():
        if not Path(path).exists() and not target.parent.is_dir():
            raise CollocError(f"{path} cannot be written: the folder {target.parent} does not exist")
        return
    for source in map(Path, inputs):
        if source.exists() and any(place.samefile(source) for place in (target, *target.parents)):
            raise CollocError(f"{path} is part of the input, which an output never replaces: choose another name")
    if not _is_earlier_output(target):
        raise CollocError(f"{path} is not an earlier output and may be a corpus: choose another name, or delete it")


@contextmanager
def atomic_output(path: Path | str, inputs: Iterable[Path | str] = ()) -> Iterator[Path]:
    """Yield a temporary path, whose file takes the place of `path` if the block succeeds."""
    path, inputs = Path(path), list(inputs)
    check_output(path, inputs)
    if path.suffix.lower() == PROJECT_SUFFIX:
        raise CollocError(f"{path}: names ending in {PROJECT_SUFFIX} are for projects: choose another name")
    # A pipe or device is written to, never replaced.
    stream = path == STANDARD_OUTPUT or (path.exists() and not path.is_file())
    target = Path(os.path.realpath(path))
    folder = Path(tempfile.gettempdir()) if stream else target.parent
    temporary = folder / f".colloc-{uuid.uuid4().hex[:12]}{path.suffix}"
    try:
        temporary.touch(exist_ok=False)
        yield temporary
        with temporary.open("rb+") as written:
            if stream:
                with nullcontext(sys.stdout.buffer) if path == STANDARD_OUTPUT else path.open("wb") as sink:
                    shutil.copyfileobj(written, sink)
                    sink.flush()
                return
            os.fsync(written.fileno())
        check_output(path, inputs)  # Writing can take long enough for a project to appear there.
        if target.exists():
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CollocError(f"{path} cannot be written: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            temporary.unlink()
