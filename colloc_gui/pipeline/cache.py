"""The size of the cache, and clearing it."""

from contextlib import suppress
from pathlib import Path

from colloc_gui.common.folders import cache_folder
from colloc_gui.common.store import discard

# COLLOC_CACHE may name a folder that holds other things too, so only Colloc's own parts are touched.
_PARTS = ("extractions", "corpora", "files", "parses")


def _entries() -> list[Path]:
    return [entry for part in _PARTS for entry in (cache_folder() / part).glob("[0-9a-f]" * 20) if entry.is_dir()]


def cache_size() -> int:
    """In bytes."""
    total = 0
    for entry in _entries():
        for path in entry.rglob("*"):
            with suppress(FileNotFoundError):  # A running extraction renames its drafts.
                total += path.stat().st_size
    return total


def clear_cache(keep: tuple[Path, ...] = ()) -> None:
    """Remove every index and score, but for the folders in use."""
    for entry in _entries():
        if entry not in keep:
            discard(entry)
