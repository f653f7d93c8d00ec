"""The files behind the paths that a user gives, and the cache keys that notice when they change."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

from colloc_gui.common.errors import InputError
from colloc_gui.common.folders import cache_folder
from colloc_gui.common.store import cache_key
from colloc_gui.corpus.options import ReadOptions

SMALL_FILE_BYTES = 1 << 18
FILES_PER_BATCH = 256


def _files_under(path: Path) -> list[Path]:
    if not path.exists():
        raise InputError(path, "there is no such file or folder")
    if not path.is_dir():
        return [path]
    return sorted(
        file
        for file in path.rglob("*")
        if file.is_file()
        and file.suffix != ".colloc"
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    )


def batches(paths: Sequence[Path]) -> Iterator[list[Path]]:
    """The corpus files, each once, in the groups that are read and cached together.

    Small files of a folder share a batch. Their names decide where it ends, so a new file disturbs only its own.
    """
    seen: set[Path] = set()
    for path in paths:
        batch: list[Path] = []
        for file in _files_under(path.resolve()):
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
    return cache_folder() / "files" / cache_key([fingerprint(file) for file in batch], asdict(options))


def corpus_folder(paths: Sequence[Path], options: ReadOptions) -> Path:
    return cache_folder() / "corpora" / cache_key([batch_folder(batch, options).name for batch in batches(paths)])
