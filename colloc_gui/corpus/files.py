"""The files behind the paths that a user gives, and the cache keys that notice when they change."""

import os
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from colloc_gui.common.errors import InputError
from colloc_gui.common.folders import cache_folder
from colloc_gui.common.store import cache_key
from colloc_gui.corpus.options import ReadOptions

SMALL_FILE_BYTES = 1 << 18
FILES_PER_BATCH = 256
_ABOUT_THE_CORPUS = re.compile(r"(?:README|LICEN[CS]E|NOTICE|COPYING|CONTRIBUTING|CHANGELOG|[Rr]eadme)(?:\.txt|\.md)?")


def is_clutter(name: str) -> bool:
    """What systems and programs leave in folders and archives, and Colloc's own projects."""
    return (
        name.startswith((".", "~$"))
        or name.endswith((".colloc", ".colloc-journal", ".colloc.lock"))
        or name.lower() in ("thumbs.db", "desktop.ini", "__macosx")
    )


def is_about_the_corpus(name: str) -> bool:
    """Read with a treebank, its licence would turn it into plain text."""
    return _ABOUT_THE_CORPUS.fullmatch(name) is not None


def _files_under(path: Path) -> list[Path]:
    if not path.exists():
        raise InputError(path, "there is no such file or folder")
    if not (path.is_file() or path.is_dir()):
        raise InputError(path, "a pipe or device cannot be read as a corpus: save its text to a file")
    path = path.resolve()
    if path.is_file():
        return [path]
    files: list[Path] = []
    unlisted: list[OSError] = []
    entered: set[Path] = set()
    for folder, folders, names in os.walk(path, onerror=unlisted.append, followlinks=True):
        real = Path(folder).resolve()
        # A link may lead to a folder that is read anyway, or to one that holds this one.
        if real in entered or (real != Path(folder) and (real.is_relative_to(path) or path.is_relative_to(real))):
            folders.clear()
            continue
        entered.add(real)
        folders[:] = sorted(name for name in folders if not is_clutter(name))
        wanted = (name for name in names if not is_clutter(name) and not is_about_the_corpus(name))
        files += filter(Path.is_file, (Path(folder, name) for name in wanted))
    # A folder that cannot be listed is kept as a file, so that reading reports it.
    return sorted([*files, *(Path(error.filename) for error in unlisted)])


def batches(paths: Sequence[Path]) -> Iterator[list[Path]]:
    """The corpus files, each once, in the groups that are read and cached together.

    Small files of a folder share a batch. Their names decide where it ends, so a new file disturbs only its own.
    """
    seen: set[Path] = set()
    for path in paths:
        batch: list[Path] = []
        for file in _files_under(path):
            if file in seen:
                continue
            seen.add(file)
            large = file.stat().st_size > SMALL_FILE_BYTES
            if batch and (large or zlib.crc32(bytes(file)) % FILES_PER_BATCH == 0):
                yield batch
                batch = []
            if large:
                yield [file]
            else:
                batch.append(file)
        if batch:
            yield batch


def fingerprint(file: Path) -> tuple[str, int, int, int]:
    status = file.stat()
    return str(file), status.st_size, status.st_mtime_ns, status.st_ctime_ns


def batch_folder(batch: Sequence[Path], options: ReadOptions) -> Path:
    """Faults are noted and documents chosen when the shards are joined, so neither makes a file be read again."""
    reading = asdict(replace(options, skip_bad=False, subcorpus=()))
    return cache_folder() / "files" / cache_key([fingerprint(file) for file in batch], reading)


def corpus_folder(paths: Sequence[Path], options: ReadOptions) -> Path:
    files = [batch_folder(batch, options).name for batch in batches(paths)]
    named = [path.resolve() for path in paths]
    return cache_folder() / "corpora" / cache_key(files, named, options.skip_bad, options.subcorpus)
