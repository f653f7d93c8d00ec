"""An open project: its judgements with undo, its samples, and its place on disk."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from colloc_gui.common.errors import CollocError
from colloc_gui.common.folders import user_folder
from colloc_gui.common.tables.output import PROJECT_SUFFIX
from colloc_gui.pipeline.settings import Settings
from colloc_gui.project import backups, storage
from colloc_gui.project.journal import time_after
from colloc_gui.project.model import (
    RENAME,
    UNLABELLED,
    Item,
    Judgement,
    Label,
    Sample,
    to_json,
)
from colloc_gui.project.settings import SETTING, ProjectSettings, corpus_places
from colloc_gui.project.storage import Contents, LockedProject, StorageError, new_id

SAMPLE, PACKAGE = "sample", "package"
RecordValues = Mapping[tuple[str, str], Any]  # Each under its kind and key.
Step = tuple[Callable[[], None], Callable[[], None]]  # What undoes a change, and what makes it again.


def _untitled_folder() -> Path:
    return Path(os.path.realpath(user_folder() / "untitled"))


def untitled_projects() -> list[Path]:
    return sorted(_untitled_folder().glob(f"*{PROJECT_SUFFIX}"), key=lambda path: -path.stat().st_mtime)


class Project(ProjectSettings):
    def __init__(self, path: Path, held: Contents) -> None:
        super().__init__(path, held)
        # Those of the table being labelled, with the defaults resolved. Each judgement records them.
        self.settings_in_force: Settings | None = None
        self._undo: list[Step] = []
        self._redo: list[Step] = []
        self._last_time = ""
        self._next_backup = 0.0
        self._backup: threading.Thread | None = None

    @classmethod
    def create(
        cls, path: Path | None = None, corpus: Iterable[Path] = (), settings: Settings | None = None
    ) -> "Project":
        """A new project. With no path it is untitled, and kept in the user's data folder."""
        identity = new_id()
        if path is None:
            _untitled_folder().mkdir(parents=True, exist_ok=True)
            path = _untitled_folder() / f"{time.strftime('%Y-%m-%d')}-{identity[:8]}{PROJECT_SUFFIX}"
        project = cls(Path(os.path.realpath(path)), Contents(identity, new_id()))
        values = {"corpus": corpus_places(corpus, project.path), "extraction": (settings or Settings()).to_options()}
        project._absorb((), project.new_records(SETTING, values, project.annotator))
        storage.create_file(project.path, project.contents())
        return project

    @classmethod
    def open(cls, path: Path | str) -> "Project":
        return cls(Path(os.path.realpath(path)), storage.read_file(Path(path)))

    @property
    def untitled(self) -> bool:
        return self.path.parent == _untitled_folder()

    @property
    def name(self) -> str:
        paths = self.corpus_paths if self.untitled else []
        return (paths[0].name.partition(".")[0] or paths[0].name) if paths else self.path.stem

    @property
    def holds_work(self) -> bool:
        return bool(self.log) or any(
            each.kind != SETTING or each.key in ("categories", "guidelines") for each in self.records
        )

    def save_as(self, path: Path) -> None:
        """Go on in a new file. This needs nothing from the old one, which may be out of reach."""
        with suppress(StorageError):
            self.exchange(patient=True)
        path, held = Path(os.path.realpath(path)), self.contents()
        records = self.new_records(SETTING, {"corpus": corpus_places(self.corpus_paths, path)}, self.annotator)
        held.records += records
        held.revision = new_id()
        storage.create_file(path, held)
        if self.untitled:
            with suppress(OSError):
                self.path.unlink()
        self.path, self.revision = path, held.revision
        self._absorb((), records)

    def sync(self, with_state: bool = True) -> bool:
        """Call every few seconds. True if work has arrived from another window or computer. May raise StorageError."""
        if time.monotonic() >= self._next_backup and self.holds_work:
            self.back_up(wait=False)
        with suppress(LockedProject):
            self.exchange(patient=False, with_state=with_state)
        news, self.news = self.news, False
        return news

    def back_up(self, wait: bool = True) -> None:
        def copy(held: Contents, origin: Path) -> None:
            # The project itself is safe, so a backup that fails must not stop the work.
            with suppress(CollocError, OSError):
                backups.make_backup(held, origin)

        if self._backup:
            self._backup.join()
        self._next_backup = time.monotonic() + backups.INTERVAL_SECONDS
        self._backup = threading.Thread(target=copy, args=(self.contents(), self.path))
        self._backup.start()
        if wait:
            self._backup.join()

    def close(self, discard_empty: bool = False) -> None:
        with suppress(StorageError):
            self.exchange(patient=True)
        if self.holds_work:
            self.back_up()
        elif discard_empty and self.untitled:
            with suppress(OSError):
                self.path.unlink()

    @property
    def samples(self) -> list[Sample]:
        return [
            Sample(
                value["name"],
                value["seed"],
                tuple(Item.from_key(*member) for member in value["members"]),
                value["population"]["description"],
                value["population"]["size"],
            )
            for value in sorted(self.values(SAMPLE).values(), key=lambda value: value["drawn"])
        ]

    def add_sample(self, sample: Sample) -> None:
        population = {
            "description": sample.population,
            "size": sample.population_size,
            "corpus": [path.name for path in self.corpus_paths],
            "extraction": self._options_in_force(),
        }
        members = [[item.key, item.expression] for item in sample.members]
        value = {"name": sample.name, "seed": sample.seed, "drawn": self._now(), "population": population}
        self.put(SAMPLE, new_id(), value | {"members": members})

    @property
    def annotators(self) -> list[str]:
        return sorted({each.annotator for each in self.log if not each.adjudication})

    def standing(self, label: Label) -> Label:
        """What this label would supersede."""
        last = self.current.get(label.item, {}).get(label.voice)
        return last.as_label() if last else label._replace(status=UNLABELLED, note="", time="")

    def judge(
        self, labels: Sequence[Label], action: str = "label", before: Sequence[Label] = (), undoable: bool = True
    ) -> None:
        """Append one batch, which is one undo step. Undoing it gives `before`, by default the labels superseded."""
        if not labels:
            return
        before = before or [self.standing(label) for label in labels]
        self._write(labels, action)
        if undoable:
            self._add_step(partial(self._write, before, "undo"), partial(self._write, labels, "redo"))

    def put_undoable(self, kind: str, key: str, value: Any) -> None:
        """Store the annotator's own value, as one undo step."""
        before = self.values_by_annotator(kind).get(key, {}).get(self.annotator)
        self._put_as_step({(kind, key): before}, {(kind, key): value})

    def put_step(self, values: RecordValues) -> None:
        """Store values that all annotators share, as one write and one undo step."""
        self._put_as_step({place: self.get(*place) for place in values}, values)

    def _put_as_step(self, before: RecordValues, after: RecordValues) -> None:
        annotator = self.annotator

        def store(values: RecordValues) -> None:
            made = (self.new_records(kind, {key: value}, annotator) for (kind, key), value in values.items())
            self.append(records=[record for records in made for record in records])

        if to_json(list(before.values())) != to_json(list(after.values())):
            store(after)
            self._add_step(partial(store, before), partial(store, after))

    def _add_step(self, undo: Callable[[], None], redo: Callable[[], None]) -> None:
        self._undo.append((undo, redo))
        self._redo.clear()

    def given_by(self, annotator: str) -> list[Judgement]:
        """The annotator's current labels and notes."""
        own = (voices[annotator] for voices in self.current.values() if annotator in voices)
        return [each for each in own if not each.is_blank]

    def sign_over(self, old: str, new: str) -> None:
        """Move labels to another name, but for the items that it has labelled itself."""
        taken, labels = {each.item for each in self.given_by(new)}, []
        for each in self.given_by(old):
            if each.item not in taken:
                label = each.as_label()
                labels += [label._replace(status=UNLABELLED, note=""), label._replace(annotator=new, time=each.time)]
        if labels:
            self.judge(labels, RENAME, undoable=False)
            self._undo, self._redo = [], []  # They speak of the old name.

    def _options_in_force(self) -> dict[str, Any]:
        options, usual = (self.settings_in_force or self.settings).to_options(), Settings().to_options()
        return {name: value for name, value in options.items() if value or value != usual[name]}

    def _now(self) -> str:
        self._last_time = time_after(self._last_time)
        return self._last_time

    def _write(self, labels: Sequence[Label], action: str) -> None:
        batch, now = new_id(), self._now()
        settings = to_json(self._options_in_force())
        judgements = []
        for number, label in enumerate(labels):
            when = min(label.time or now, now)
            if last := self.current.get(label.item, {}).get(label.voice):
                when = now if now > last.time else time_after(last.time)
            judgements.append(Judgement(f"{batch}-{number}", batch, *label[:5], when, label.queue, action, settings))
        self.append(judgements)

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def undo(self) -> None:
        if self._undo:
            self._undo[-1][0]()
            self._redo.append(self._undo.pop())

    def redo(self) -> None:
        if self._redo:
            self._redo[-1][1]()
            self._undo.append(self._redo.pop())
