"""Taking in the work of another project file: a returned package, a colleague's copy or a backup."""

from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from colloc_gui.project import storage
from colloc_gui.project.model import RENAME, Judgement, Record
from colloc_gui.project.project import PACKAGE, Project
from colloc_gui.project.settings import SETTING


def _latest(judgements: list[Judgement]) -> list[Judgement]:
    in_order = sorted(judgements, key=lambda each: each.order)
    return list({(each.item, each.voice): each for each in in_order}.values())


@dataclass(frozen=True)
class Merge:
    """What a file holds that the project lacks. Every entry has an id of its own, so merging again finds nothing."""

    project: Project
    judgements: list[Judgement]
    records: list[Record]
    known: frozenset[str]  # The annotators whose earlier work in this file the project holds already.

    def latest(self) -> list[Judgement]:
        return _latest(self.judgements)

    def clashes(self) -> list[Judgement]:
        """Labels that differ from what the project holds under the same name: second thoughts, or a namesake."""
        return [
            each
            for each in self.latest()
            if (held := self.project.current.get(each.item, {}).get(each.voice))
            and not held.is_blank
            and (held.status, held.note) != (each.status, each.note)
        ]

    def doubtful_names(self) -> set[str]:
        """Those that two people may share, as logins often are. One person's labels would then replace the other's."""
        project = self.project
        overlapping = {
            each.annotator
            for each in self.latest()
            if not each.is_blank
            and (each.annotator == project.annotator or each.voice in project.current.get(each.item, ()))
        }
        return (overlapping - self.known) | {each.annotator for each in self.clashes()}

    def apply(self, namesake_from: str = "") -> None:
        """The later label of a name stands. Given a file's name, the doubtful names become other annotators."""
        apart = self.doubtful_names() if namesake_from else set()
        names = {name: self._unused_name(name, namesake_from) for name in apart}
        judgements = [each._replace(annotator=names.get(each.annotator, each.annotator)) for each in self.judgements]
        if judgements or self.records:
            self.project.append(judgements, self.records)

    def _unused_name(self, name: str, file: str) -> str:
        """Packages come back under the name that they were sent with, so the file's name alone may be taken."""
        taken = {each.annotator for each in (*self.project.log, *self.judgements)}
        offers = chain([f"{name} ({file})"], (f"{name} ({file} {number})" for number in count(2)))
        return next(offer for offer in offers if offer not in taken)


def plan_merge(project: Project, path: Path) -> Merge:
    held = storage.read_file(path)
    # A namesake who was kept apart once stays apart when their file comes back with more.
    stored = {each.id: each.annotator for each in project.log}
    names = {each.annotator: stored[each.id] for each in held.judgements if each.id in stored}
    # What a colleague gave and withdrew under a login's name must not clear the label of another with that login.
    known = {(each.item, each.voice) for each in held.judgements if each.id in stored}
    latest = _latest(held.judgements)
    withdrawn = {(each.item, each.voice) for each in latest if each.is_blank and each.action == RENAME} - known
    judgements = [
        each._replace(annotator=names.get(each.annotator, each.annotator))
        for each in held.judgements
        if each.id not in stored and (each.item, each.voice) not in withdrawn
    ]
    records = [each for each in held.records if each.id not in project.ids and each.kind not in (SETTING, PACKAGE)]
    return Merge(project, judgements, records, frozenset(names.values()))


def restore_backup(project: Project, backup: Path, revert: bool = False) -> None:
    """Bring back what the project has lost since the backup.

    With `revert`, labels changed since go back to what they were, as one undo step. Labels on other items stay.
    """
    plan_merge(project, backup).apply()
    if revert:
        then = _latest(storage.read_file(backup).judgements)
        labels = [each.as_label() for each in then if not each.is_blank]
        project.judge([label for label in labels if project.standing(label) != label], "restore")
