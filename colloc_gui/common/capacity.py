"""Refuse work that would not fit the machine, before it starts to swap or fills the disk."""

import shutil
from pathlib import Path

from colloc_gui.common.errors import CollocError


def free_memory() -> int:
    import psutil

    return int(psutil.virtual_memory().available)


def free_disk(folder: Path) -> int:
    return shutil.disk_usage(next(place for place in (folder, *folder.absolute().parents) if place.exists())).free


def require(what: str, needed: float, free: int, advice: str) -> None:
    if needed > free:
        raise CollocError(
            f"this run needs {needed / 1e9:.1f} GB of {what} or more, and {free / 1e9:.1f} GB is free: {advice}"
        )
