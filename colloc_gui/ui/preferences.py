"""What belongs to the person and not to a project: name, theme, keys, layout and recent projects."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QIODevice, QSaveFile

from colloc_gui.common.folders import user_folder


def _files() -> tuple[Path, Path]:
    """The settings file, and the spare copy that stands in when it is damaged."""
    return user_folder() / "preferences.json", user_folder() / "preferences-spare.json"


def _read(path: Path) -> dict[str, Any] | None:
    with suppress(OSError, ValueError, RecursionError):
        if isinstance(stored := json.loads(path.read_bytes()), dict):
            return stored
    return None


def _stored() -> dict[str, Any]:
    main, spare = _files()
    if (stored := _read(main)) is None and main.exists():
        stored = _read(spare)
    return stored or {}


def _store(preferences: dict[str, Any]) -> None:
    # Preferences are a convenience: a full disk must not get in the way of the work.
    with suppress(OSError):
        user_folder().mkdir(parents=True, exist_ok=True)
        for path in _files():
            file = QSaveFile(str(path))
            if file.open(QIODevice.OpenModeFlag.WriteOnly):
                file.write(json.dumps(preferences, indent=1).encode())
                file.commit()


def preference(key: str, default: Any) -> Any:
    """The stored value, or the default where there is none of the default's type."""
    value = _stored().get(key)
    return value if type(value) is type(default) else default


def set_preference(key: str, value: Any) -> None:
    # Read afresh each time, so that two running copies of the app keep each other's changes.
    if (stored := _stored()).get(key) != value:
        _store(stored | {key: value})


def repair_preferences() -> str:
    """Replace a damaged settings file. Returns what to tell the user, or "" if all was well."""
    main, spare = _files()
    if not main.exists() or _read(main) is not None:
        return ""
    recovered = _read(spare)
    with suppress(OSError):
        main.replace(main.with_suffix(".damaged"))
    _store(recovered or {})
    outcome = "was restored from its spare copy" if recovered else "was reset to the defaults"
    return f"The settings file was damaged and {outcome}. Projects and labels are not affected."
