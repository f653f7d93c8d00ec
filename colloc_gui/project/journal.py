"""A project's two logs, held in memory and kept equal to the file. Memory changes only once the file has."""

import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from colloc_gui.common.errors import InputError
from colloc_gui.project import storage
from colloc_gui.project.model import Item, Judgement, Record, to_json
from colloc_gui.project.storage import Contents, new_id


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")


def time_after(latest: str) -> str:
    """Now, or just after the given time if a clock was wrong: what is done later must win."""
    now = timestamp(datetime.now(UTC))
    return now if now > latest else timestamp(datetime.fromisoformat(latest) + timedelta(microseconds=1))


class Journal:
    def __init__(self, path: Path, held: Contents) -> None:
        self.path = path
        self.identity = held.identity
        self.revision = held.revision
        self.log: list[Judgement] = []
        self.current: dict[Item, dict[str | None, Judgement]] = {}
        self.records: list[Record] = []
        self.ids: set[str] = set()
        self._latest: dict[str, dict[str, Record]] = {}
        self._state = held.state
        self._unsaved_state: dict[str, str] = {}
        self.news = False  # Work has arrived from elsewhere.
        self._absorb(held.judgements, held.records)

    def _absorb(self, judgements: Iterable[Judgement], records: Iterable[Record]) -> None:
        for judgement in judgements:
            if judgement.id not in self.ids:
                self.ids.add(judgement.id)
                voices = self.current.setdefault(judgement.item, {})
                if judgement.voice not in voices or voices[judgement.voice].order < judgement.order:
                    voices[judgement.voice] = judgement
                self.log.append(judgement)
        for record in records:
            if record.id not in self.ids:
                self.ids.add(record.id)
                latest = self._latest.setdefault(record.kind, {})
                if record.key not in latest or latest[record.key].order < record.order:
                    latest[record.key] = record
                self.records.append(record)

    def contents(self) -> Contents:
        return Contents(self.identity, self.revision, list(self.log), list(self.records), dict(self._state))

    def append(
        self, judgements: Sequence[Judgement] = (), records: Sequence[Record] = (), patient: bool = True
    ) -> None:
        """Write to the file, first merging both ways if something else has changed or replaced it."""
        if not self.path.exists():
            storage.create_file(self.path, self.contents())
        arrived, lost = Contents(self.identity), Contents(self.identity)
        with storage.writing(self.path, patient) as database:
            about = storage.meta(database)
            if about.get("identity") != self.identity or "revision" not in about:
                raise InputError(self.path, "another project has taken this file's place")
            if about["revision"] != self.revision:
                arrived, present = storage.contents(database, self.ids), storage.ids(database)
                lost.judgements = [each for each in self.log if each.id not in present]
                lost.records = [each for each in self.records if each.id not in present]
            new_judgements, new_records = [*lost.judgements, *judgements], [*lost.records, *records]
            # A revision names a set of rows, so that an unchanged one means there is nothing to merge.
            revision = new_id() if new_judgements or new_records else about["revision"]
            storage.append(database, new_judgements, new_records, self._unsaved_state, {"revision": revision})
        self.revision = revision
        self._unsaved_state = {}
        self.news |= bool(arrived.judgements or arrived.records)
        self._absorb([*arrived.judgements, *judgements], [*arrived.records, *records])

    def exchange(self, patient: bool, with_state: bool = True) -> None:
        """Catch up with the file. One that is gone is left alone until the next change: it may be on its way back."""
        if self.path.exists() and (
            (with_state and self._unsaved_state) or storage.revision(self.path) != self.revision
        ):
            self.append(patient=patient)

    def get(self, kind: str, key: str, default: Any = None) -> Any:
        record = self._latest.get(kind, {}).get(key)
        value = json.loads(record.value) if record else None
        return default if value is None else value

    def keys(self, kind: str) -> list[str]:
        return [key for key, each in self._latest.get(kind, {}).items() if each.value != "null"]

    def values(self, kind: str) -> dict[str, Any]:
        return {key: self.get(kind, key) for key in self.keys(kind)}

    def values_by_annotator(self, kind: str) -> dict[str, dict[str, Any]]:
        of_kind = sorted((each for each in self.records if each.kind == kind), key=lambda each: each.order)
        found: dict[str, dict[str, Any]] = {}
        for (key, annotator), value in {(each.key, each.annotator): each.value for each in of_kind}.items():
            if value != "null":
                found.setdefault(key, {})[annotator] = json.loads(value)
        return found

    def new_records(self, kind: str, values: Mapping[str, Any], annotator: str) -> list[Record]:
        """Records for the values that this annotator has not just stored."""
        records = []
        for key, value in values.items():
            text, last = to_json(value), self._latest.get(kind, {}).get(key)
            if not last or (last.value, last.annotator) != (text, annotator):
                records.append(Record(new_id(), kind, key, text, annotator, time_after(last.time if last else "")))
        return records

    def state(self, key: str, default: Any = None) -> Any:
        try:
            return json.loads(self._state[key])
        except (KeyError, ValueError):
            return default

    def set_state(self, key: str, value: Any) -> None:
        """Remember how the window stands. It reaches the file with the next write, and is never merged."""
        if self._state.get(key) != (text := json.dumps(value)):
            self._state[key] = self._unsaved_state[key] = text
