"""Bringing labels in from a table: first a plan to look at, then one undo step."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from colloc_gui.common.errors import CollocError
from colloc_gui.common.tables import LINE
from colloc_gui.project.gold import match_rows
from colloc_gui.project.label_files import LabelFile, read_labels
from colloc_gui.project.labels import Labels
from colloc_gui.project.matching import NAMES, item_of
from colloc_gui.project.model import GOLD_QUEUE, UNLABELLED, Item, Label, votes

NEW, UNMATCHED, CONFLICT, CONTRADICTED, UNCHANGED = OUTCOMES = (
    "new",
    "unmatched",
    "conflict",
    "contradicted",
    "unchanged",
)


class Planned(NamedTuple):
    line: int
    row: int | None
    label: Label
    outcome: str
    standing: Label  # What it is up against: the project's label, or an earlier line's if it is CONTRADICTED.


@dataclass(frozen=True)
class MatchedFile:
    """The slow half of an import, which does not depend on what the user then chooses."""

    file: LabelFile
    items: list[Item]  # As the file names them.
    rows: list[int | None]


@dataclass(frozen=True)
class ImportPlan:
    labels: Labels
    entries: list[Planned]

    def count(self, outcome: str) -> int:
        return sum(entry.outcome == outcome for entry in self.entries)

    def disagreements(self) -> int:
        """How many new labels differ from another annotator's."""
        new = ((entry.row, entry.label) for entry in self.entries if entry.outcome == NEW and entry.row is not None)
        return sum(
            label.status >= 0 and bool(set(votes(self.labels.judgements(row))) - {label.status}) for row, label in new
        )

    def accepted(self, replace_conflicts: bool = False, keep_unmatched: bool = True) -> list[Planned]:
        taken = {NEW: True, CONFLICT: replace_conflicts, UNMATCHED: keep_unmatched}
        return [entry for entry in self.entries if taken.get(entry.outcome)]

    def apply(self, replace_conflicts: bool = False, keep_unmatched: bool = True, undoable: bool = True) -> np.ndarray:
        entries = self.accepted(replace_conflicts, keep_unmatched)
        return self.labels.store([(entry.row, entry.label) for entry in entries], "import", undoable)


def match_file(labels: Labels, path: Path) -> MatchedFile:
    file = read_labels(path)
    items = [item_of(names) for names in file.rows.select(NAMES).iter_rows()]
    rows: list[int | None] = [None] * len(items)
    for index, row in match_rows(labels.table, file).filter("chosen").select("index", "row").iter_rows():
        rows[index] = row
    # The rest would carry over once stored, so the preview must say so; but never onto a row that the file labels.
    rest, taken = [index for index, row in enumerate(rows) if row is None], set(rows)
    for index, row in zip(rest, labels.rows_of([items[index] for index in rest]).tolist(), strict=True):
        if row >= 0 and row not in taken:
            rows[index] = row
    return MatchedFile(file, items, rows)


def yes_category(labels: Labels) -> int:
    """The category for a plain "yes". 3 is positive in both presets."""
    positive = labels.project.positive
    return 3 if 3 in positive else max(positive, default=3)


def plan_matched(
    labels: Labels, matched: MatchedFile, annotator: str, gold_set: bool = False, yes: int | None = None
) -> ImportPlan:
    """`annotator` signs the rows that name nobody; `yes` is the category for the 1s of a yes/no file."""
    if not annotator:
        raise CollocError("Imported labels need the name of an annotator")
    meaning = {1: yes_category(labels) if yes is None else yes} if matched.file.binary else {}
    on_rows = iter(labels.items([row for row in matched.rows if row is not None]))
    cells = matched.file.rows.select(LINE, "status", "note", "annotator", "adjudication", "queue", "time").iter_rows()
    earlier: dict[tuple[Item, str | None], Label] = {}
    entries = []
    for named, row, (line, status, note, who, adjudication, queue, time) in zip(
        matched.items, matched.rows, cells, strict=True
    ):
        item, queue = named if row is None else next(on_rows), GOLD_QUEUE if gold_set else queue or "import"
        label = Label(item, meaning.get(status, status), note, who or annotator, adjudication, queue, time)
        standing = labels.standing(row, label)
        if matched.file.fully_named and _adds_nothing(label, labels.project.standing(label._replace(item=named))):
            outcome = UNCHANGED  # The project's own export of a label that has no candidate.
        elif (first := earlier.setdefault((item, label.voice), label)) is not label:
            standing, outcome = first, UNCHANGED if _adds_nothing(label, first) else CONTRADICTED
        elif _adds_nothing(label, standing):
            outcome = UNCHANGED
        else:
            # What the file leaves empty stays as it is.
            status = standing.status if label.status == UNLABELLED else label.status
            label = label._replace(status=status, note=note or standing.note)
            outcome = CONFLICT if not _adds_nothing(standing, label) else UNMATCHED if row is None else NEW
        entries.append(Planned(line, row, label, outcome, standing))
    return ImportPlan(labels, entries)


def _adds_nothing(label: Label, standing: Label) -> bool:
    return label.status in (UNLABELLED, standing.status) and label.note in ("", standing.note)


def plan_import(labels: Labels, path: Path, annotator: str, gold_set: bool = False) -> ImportPlan:
    return plan_matched(labels, match_file(labels, path), annotator, gold_set)
