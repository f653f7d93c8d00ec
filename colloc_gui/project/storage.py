"""The .colloc file: one SQLite database. The format is described in docs/project-file.md."""

import json
import sqlite3
import uuid
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from urllib.parse import quote

from colloc_gui import __version__
from colloc_gui.common.errors import CollocError, InputError
from colloc_gui.project.model import STATUS_CODES, STATUS_TEXTS, Item, Judgement, Record, Word, to_json

APPLICATION_ID = int.from_bytes(b"CLOC")
FORMAT_VERSION = 1
LOCK_WAIT_SECONDS = 3.0

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE judgements (
    id TEXT NOT NULL UNIQUE, batch TEXT NOT NULL,
    words TEXT NOT NULL, relation TEXT NOT NULL, expression TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('0', '1', '2', '3', '4', 'unsure', 'error', 'cleared')),
    note TEXT NOT NULL, annotator TEXT NOT NULL, adjudication INTEGER NOT NULL, time TEXT NOT NULL,
    queue TEXT NOT NULL, action TEXT NOT NULL, settings TEXT NOT NULL
);
CREATE TABLE records (
    id TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL,
    annotator TEXT NOT NULL, time TEXT NOT NULL
);
""" + "".join(
    f"CREATE TRIGGER {table}_no_{change} BEFORE {change} ON {table} BEGIN SELECT RAISE(ABORT, 'append only'); END;\n"
    for table in ("judgements", "records")
    for change in ("update", "delete")
)

# Named, so that a later version can add columns to the same format.
_COLUMNS = {
    "judgements": "id, batch, words, relation, expression, status, note, annotator, adjudication, time, queue, action, "
    "settings",
    "meta": "key, value",
    "records": "id, kind, key, value, annotator, time",
}

_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full, over its limit or disconnected",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder is read-only or out of reach",
    sqlite3.SQLITE_BUSY: "another program has locked the file",
    sqlite3.SQLITE_CORRUPT: "the file is damaged",
    sqlite3.SQLITE_NOTADB: "the file is damaged, or is not a project",
}
# What a row that was damaged or edited by hand raises while it is decoded.
_BAD_ROW = (ValueError, TypeError, KeyError)


class StorageError(CollocError):
    """A change could not be written, and was not made. Saving the project elsewhere is the way on."""


class LockedProject(StorageError):
    """Another program is writing to the file."""


class DamagedProject(InputError):
    """The file cannot be read as a project; its backups may help."""


class NewerProject(InputError):
    """The file is in a format that this version does not know."""


@dataclass
class Contents:
    identity: str
    revision: str = ""
    judgements: list[Judgement] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    state: dict[str, str] = field(default_factory=dict)


def new_id() -> str:
    return uuid.uuid4().hex


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _cause(error: Exception) -> str:
    if isinstance(error, InputError):
        return error.cause
    return _CAUSES.get(_code(error)) or getattr(error, "strerror", None) or str(error)


def _connect(path: Path, patient: bool = True) -> sqlite3.Connection:
    # mode=rw never creates a file. The empty authority lets Windows network paths through.
    place = path.absolute().as_posix()
    address = f"file://{'' if place.startswith('/') else '/'}{quote(place, errors='surrogateescape')}?mode=rw"
    return sqlite3.connect(address, uri=True, isolation_level=None, timeout=LOCK_WAIT_SECONDS if patient else 0)


def _check_format(database: sqlite3.Connection, path: Path) -> None:
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise DamagedProject(path, "the file is damaged, or is not a project")
    if (version := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT_VERSION:
        cause = f"a newer Colloc saved this project (format {version}; this one reads {FORMAT_VERSION}): update Colloc"
        raise NewerProject(path, cause)


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise InputError(path, "there is no such project file")
    try:
        with closing(_connect(path)) as database:
            database.execute("BEGIN")
            _check_format(database, path)
            yield database
    except (sqlite3.Error, *_BAD_ROW) as error:
        if _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY):
            raise InputError(path, f"cannot be opened: {_cause(error)}") from error
        raise DamagedProject(path, _CAUSES.get(_code(error), "the file is damaged")) from error


@contextmanager
def _saving(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError, InputError) as error:
        kind = LockedProject if _code(error) == sqlite3.SQLITE_BUSY else StorageError
        raise kind(f"Nothing can be saved to {path}: {_cause(error)}.") from error


def revision(path: Path) -> str | None:
    """A quick look at the file, which never waits."""
    with _saving(path), closing(_connect(path, patient=False)) as database:
        _check_format(database, path)
        return meta(database).get("revision")


@contextmanager
def writing(path: Path, patient: bool = True) -> Iterator[sqlite3.Connection]:
    """One transaction, on disk when the block ends.

    Each opens the file afresh: a connection that stayed open would go on writing to a file that had been replaced.
    The rollback journal keeps every committed row in the one file, so a plain copy of it is complete.
    """
    with _saving(path), closing(_connect(path, patient)) as database:
        # With FULL, a power cut could bring the deleted journal back, and the last label would be rolled back.
        database.execute("PRAGMA synchronous = EXTRA")
        database.execute("BEGIN IMMEDIATE")
        _check_format(database, path)
        yield database
        database.execute("COMMIT")


def meta(database: sqlite3.Connection) -> dict[str, str]:
    return dict(database.execute("SELECT key, value FROM meta"))


def ids(database: sqlite3.Connection, tables: Iterable[str] = ("judgements", "records")) -> set[str]:
    return {row[0] for table in tables for row in database.execute(f"SELECT id FROM {table}")}


def _rows(database: sqlite3.Connection, table: str, direction: str = "ASC") -> sqlite3.Cursor:
    return database.execute(f"SELECT {_COLUMNS[table]} FROM {table} ORDER BY rowid {direction}")


def _insert(database: sqlite3.Connection, table: str, rows: Iterable[tuple]) -> None:
    places = ", ".join("?" for _ in _COLUMNS[table].split())
    database.executemany(f"INSERT INTO {table} ({_COLUMNS[table]}) VALUES ({places}) ON CONFLICT (id) DO NOTHING", rows)


def _judgement(row: tuple) -> Judgement:
    identifier, batch, words, relation, expression, status, note, annotator, adjudication, *rest = row
    datetime.fromisoformat(rest[0])
    item = Item(tuple([Word(*word) for word in json.loads(words)]), relation, expression)
    return Judgement(identifier, batch, item, STATUS_CODES[status], note, annotator, bool(adjudication), *rest)


def _record(row: tuple) -> Record:
    record = Record(*row)
    json.loads(record.value)
    datetime.fromisoformat(record.time)
    return record


def contents(database: sqlite3.Connection, known: Collection[str] = ()) -> Contents:
    """Everything but the judgements and records whose ids are known."""
    about = meta(database)
    return Contents(
        about["identity"],
        about["revision"],
        [_judgement(row) for row in _rows(database, "judgements") if row[0] not in known],
        [_record(row) for row in _rows(database, "records") if row[0] not in known],
        dict(database.execute("SELECT key, value FROM state")),
    )


def read_file(path: Path) -> Contents:
    with reading(path) as database:
        return contents(database)


def salvage(path: Path) -> Contents:
    """The rows of a damaged file that can still be read."""
    found = Contents("")
    with suppress(sqlite3.Error, *_BAD_ROW), closing(_connect(path)) as database:
        database.execute("PRAGMA writable_schema = ON")  # Makes SQLite read a file that is cut short.

        def rows(table: str) -> Iterator[tuple]:
            for direction in ("ASC", "DESC"):  # From both ends, up to the damage.
                with suppress(sqlite3.Error, *_BAD_ROW):
                    yield from _rows(database, table, direction)

        found.identity = dict(rows("meta")).get("identity", "")
        for row in dict.fromkeys(rows("judgements")):
            with suppress(*_BAD_ROW):
                if None not in row:
                    found.judgements.append(_judgement(row))
        for row in dict.fromkeys(rows("records")):
            with suppress(*_BAD_ROW):
                if None not in row:
                    found.records.append(_record(row))
    return found


def append(
    database: sqlite3.Connection,
    judgements: Iterable[Judgement],
    records: Iterable[Record],
    state: Mapping[str, str],
    about: Mapping[str, str],
) -> None:
    rows = (
        (j.id, j.batch, to_json(j.item.words), j.item.relation, j.item.expression, STATUS_TEXTS[j.status], *j[4:])
        for j in judgements
    )
    _insert(database, "judgements", rows)
    _insert(database, "records", records)
    database.executemany("REPLACE INTO state VALUES (?, ?)", state.items())
    database.executemany("REPLACE INTO meta VALUES (?, ?)", {**about, "written_by": __version__}.items())


def create_file(path: Path, held: Contents, origin: Path | None = None) -> None:
    """Write a whole project where no file is. A backup names the project's path as its `origin`."""
    taken = StorageError(f"{path} exists already, and a project never replaces a file: choose another name")
    if path.exists() or path.is_symlink():
        raise taken
    temporary = path.with_name(f".colloc-{new_id()[:12]}")
    about = {"identity": held.identity, "revision": held.revision} | ({"origin": origin.as_uri()} if origin else {})
    try:
        with _saving(path):
            temporary.touch()
            with closing(_connect(temporary)) as database:
                database.executescript(f"PRAGMA synchronous = FULL; BEGIN; {_SCHEMA}")
                append(database, held.judgements, held.records, held.state, about)
                database.execute("COMMIT")
            try:
                path.touch(exist_ok=False)  # Claims the name, even against another process.
            except FileExistsError:
                raise taken from None
            temporary.replace(path)
    finally:
        with suppress(OSError):
            temporary.unlink()
