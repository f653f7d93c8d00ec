"""Where Colloc keeps things."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the resources inside the package; a checkout keeps them beside it.
RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"


def cache_folder() -> Path:
    """Indexes and scores, all of which can be rebuilt."""
    return Path(os.environ.get("COLLOC_CACHE") or platformdirs.user_cache_dir("colloc", appauthor=False))


def user_folder() -> Path:
    """Untitled projects, backups, preferences and the log: never cleared."""
    return Path(os.environ.get("COLLOC_HOME") or platformdirs.user_data_dir("colloc", appauthor=False))
