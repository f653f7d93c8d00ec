"""Rotating copies of each project in the user's data folder, and recovery from them."""

from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from colloc_gui.common.errors import CollocError, InputError
from colloc_gui.common.folders import user_folder
from colloc_gui.common.tables.output import PROJECT_SUFFIX
from colloc_gui.project import storage
from colloc_gui.project.storage import Contents, new_id

INTERVAL_SECONDS = 600
KEEP_NEWEST = 10
KEEP_DAYS = 30
_STAMP = "%Y%m%d-%H%M%S-%f"


def _folder(identity: str) -> Path:
    # The identity comes from a file that anyone may have made.
    return user_folder() / "backups" / "".join(filter(str.isalnum, identity))[:64]


def list_backups(identity: str) -> list[Path]:
    """Newest first."""
    return sorted(_folder(identity).glob(f"{'[0-9]' * 8}-*-*{PROJECT_SUFFIX}"), reverse=True)


def backup_time(backup: Path) -> datetime:
    return datetime.strptime(backup.name[:22], _STAMP).replace(tzinfo=UTC)


def _about(backup: Path) -> dict[str, str]:
    with suppress(CollocError), storage.reading(backup) as database:
        return storage.meta(database)
    return {}


def make_backup(held: Contents, origin: Path) -> None:
    earlier = list_backups(held.identity)
    if earlier and _about(earlier[0]).get("revision") == held.revision:
        return
    path = _folder(held.identity) / f"{datetime.now(UTC).strftime(_STAMP)}{PROJECT_SUFFIX}"
    path.parent.mkdir(parents=True, exist_ok=True)
    storage.create_file(path, held, origin)
    last_of_day = {backup.name[:8]: backup for backup in reversed(earlier)}
    keep = {*earlier[: KEEP_NEWEST - 1], *list(last_of_day.values())[-KEEP_DAYS:]}
    for backup in set(earlier) - keep:
        backup.unlink(missing_ok=True)


def _identity_at(path: Path) -> str:
    """Which project was last backed up from this path."""
    copies = sorted((user_folder() / "backups").glob(f"*/*{PROJECT_SUFFIX}"), key=lambda copy: copy.name, reverse=True)
    found = (about["identity"] for about in map(_about, copies) if about.get("origin") == path.resolve().as_uri())
    return next(found, "")


def recover(damaged: Path) -> Path:
    """Make a new project of what the file and its backups still hold. The damaged file is left as it is."""
    held = storage.salvage(damaged)
    held.identity = held.identity or _identity_at(damaged) or new_id()
    judgements, records = {each.id: each for each in held.judgements}, {each.id: each for each in held.records}
    for backup in list_backups(held.identity):
        with suppress(CollocError):
            copy = storage.read_file(backup)
            judgements |= {each.id: each for each in copy.judgements}
            records |= {each.id: each for each in copy.records}
    if not judgements and not records:
        raise InputError(damaged, "nothing in the file can be read, and this computer has no backup of it")
    names = (f"{damaged.stem} (recovered{f' {number}' if number > 1 else ''}){PROJECT_SUFFIX}" for number in count(1))
    path = next(path for path in map(damaged.with_name, names) if not path.exists())
    in_order = sorted(judgements.values(), key=lambda each: each.order)
    storage.create_file(path, Contents(held.identity, new_id(), in_order, list(records.values())))
    return path
