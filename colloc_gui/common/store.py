"""Folders of memory-mapped columns in the cache. A folder is there whole or not at all."""

import hashlib
import json
import mmap
import os
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import numpy as np
import polars as pl

from colloc_gui import __version__
from colloc_gui.common.errors import CollocError
from colloc_gui.common.folders import cache_folder

# Raise this with any change to what the cache holds or to how a cached value is computed.
CACHE_FORMAT = 6
MOST_BYTES_KEPT_MAPPED = 1 << 28
_DRAFT = "draft-"


def cache_key(*parts: Any) -> str:
    described = json.dumps([__version__, CACHE_FORMAT, parts], default=str, sort_keys=True)
    return hashlib.sha256(described.encode()).hexdigest()[:20]


def built(folder: Path, build: Callable[[Path], object]) -> Path:
    """Return the folder, first filling it with `build` if it is not there."""
    if folder.is_dir():
        return folder
    draft = _new_draft(folder.parent)
    try:
        build(draft)
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():  # Otherwise another run built the same thing first.
                raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return folder


def _new_draft(parent: Path) -> Path:
    try:
        parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned_drafts(parent)
        return Path(tempfile.mkdtemp(prefix=f"{_DRAFT}{os.getpid()}-", dir=parent))
    except OSError as error:
        cause = f"the cache in {cache_folder()} cannot be written ({error.strerror})"
        raise CollocError(f"{cause}: put that right, or set COLLOC_CACHE to another folder") from error


def discard(folder: Path) -> None:
    """Remove a built folder. It is renamed first, so that what cannot be deleted is never taken for whole."""
    with suppress(OSError):
        shutil.rmtree(folder.rename(folder.with_name(f"{_DRAFT}{os.getpid()}-{folder.name}")), ignore_errors=True)


def _remove_abandoned_drafts(parent: Path) -> None:
    for draft in parent.glob(f"{_DRAFT}*"):
        import psutil

        if not psutil.pid_exists(int(draft.name.split("-")[1])):
            shutil.rmtree(draft, ignore_errors=True)


def append_column(folder: Path, name: str, values: np.ndarray) -> None:
    """Add values to a column: a raw file whose suffix is its type."""
    with (folder / f"{name}.{values.dtype.name}").open("ab") as file:
        file.write(np.ascontiguousarray(values).data)


def load_column(folder: Path, name: str) -> np.ndarray:
    """The column, read-only; empty if nothing was ever appended."""
    for path in folder.glob(f"{name}.*"):
        dtype = np.dtype(path.suffix[1:])
        with path.open("rb") as file:
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if path.stat().st_size else b""
        return np.frombuffer(mapped, dtype)
    return np.frombuffer(b"", np.int32)


def take_once(column: np.ndarray, entries: np.ndarray) -> np.ndarray:
    """Entries of a loaded column that are not needed again soon. A large column's pages go back to the system."""
    values = column.take(entries)
    if column.nbytes > MOST_BYTES_KEPT_MAPPED and hasattr(mmap, "MADV_DONTNEED"):
        cast(Any, column.base).obj.madvise(mmap.MADV_DONTNEED)
    return values


def save_frame(folder: Path, name: str, frame: pl.DataFrame) -> None:
    # One record batch, so that a numeric column maps to one NumPy array without a copy.
    with (folder / f"{name}.arrow").open("wb") as file:  # Polars opens only paths that are valid UTF-8.
        frame.rechunk().write_ipc(file, record_batch_size=max(1, frame.height))


def load_frame(folder: Path, name: str, columns: str = "*") -> pl.DataFrame:
    with (folder / f"{name}.arrow").open("rb") as file:
        return pl.scan_ipc(file).select(columns).collect().rechunk()


def save_scores(folder: Path, scores: pl.DataFrame) -> None:
    """Columns of floats, end to end in one file, so that they open without being read."""
    for column in scores:
        append_column(folder, "scores", column.to_numpy().astype(np.float64, copy=False))
    save_facts(folder, columns=scores.columns)


def load_scores(folder: Path) -> pl.DataFrame:
    names = load_facts(folder)["columns"]
    values = load_column(folder, "scores").astype(np.float64, copy=False).reshape(len(names), -1)
    return pl.DataFrame(dict(zip(names, values, strict=True)))


def save_facts(folder: Path, **facts: Any) -> None:
    (folder / "facts.json").write_text(json.dumps(facts), encoding="utf-8")


def load_facts(folder: Path) -> dict[str, Any]:
    return json.loads((folder / "facts.json").read_text(encoding="utf-8"))
