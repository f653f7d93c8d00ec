"""A project's labels on the rows of one candidate table."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl

from colloc_gui.project.matching import item_of, locate, text_columns
from colloc_gui.project.model import (
    GOLD_QUEUE,
    SKETCH_QUEUE,
    UNLABELLED,
    Item,
    Judgement,
    Label,
    Sample,
    gold_status,
    votes,
)
from colloc_gui.project.project import SAMPLE, Project

Rows = Sequence[int] | np.ndarray


class Labels:
    """The arrays hold one value a row and are updated in place, at a cost that does not grow with the table."""

    def __init__(self, project: Project, table: pl.DataFrame) -> None:
        self.project = project
        self.table = table
        self.mine, self.gold, self.shown = (np.full(table.height, UNLABELLED, np.int8) for _ in range(3))
        self.disagreed = np.zeros(table.height, bool)
        self.gold_set = np.zeros(table.height, bool)
        self.version = 0
        self.by_row: dict[int, tuple[Judgement, ...]] = {}
        self._names = text_columns(table)
        self._rows: dict[Item, list[int]] = {}  # Several only where a counts file repeats a row.
        self._items: dict[int, dict[Item, bool]] = {}  # True for the row's own item, False for one carried over.
        self._seen = 0
        self._view = (project.annotator, project.gold_rule)
        self._sampled = (0, np.zeros(table.height, bool))
        self._counts: dict[tuple[int, bool], Counter[int]] = {}
        self.refresh()

    def refresh(self) -> np.ndarray:
        """Follow the project's log, annotator and gold rule. Returns the rows touched."""
        new = self.project.log[self._seen :]
        self._seen += len(new)
        items = list({judgement.item: judgement.item for judgement in new}.values())
        unplaced = [item for item in items if item not in self._rows]
        self._rows.update((item, []) for item in unplaced)
        for index, row, exact in locate(self._names, unplaced):
            if exact or not self._judged_beside(unplaced[index], row):
                self._place(unplaced[index], row, exact)
        rows = dict.fromkeys(row for item in items for row in self._rows[item])
        if self._view != (view := (self.project.annotator, self.project.gold_rule)):
            self._view = view
            rows |= dict.fromkeys(self._items)
        for row in rows:
            self._resolve(row)
        self.version += bool(new or rows)
        return np.fromiter(rows, np.int64, len(rows))

    def _judged_beside(self, item: Item, row: int) -> bool:
        """A sketch lists pairs too rare for the table. One of those is not gone: the row is just another pair."""
        if len(item.words) != 2 or any(each.queue != SKETCH_QUEUE for each in self.project.current[item].values()):
            return False
        other = self.item(row)
        if bool(item.relation) != bool(other.relation):  # Pairs are found in another way now.
            return False
        same_order = item.words[0].text.lower() == other.words[0].text.lower() or item.expression == other.expression
        return item.relation != other.relation or not same_order

    def _place(self, item: Item, row: int, exact: bool) -> None:
        if item not in (here := self._items.setdefault(row, {})):
            here[item] = exact
            self._rows.setdefault(item, []).append(row)

    def _resolve(self, row: int) -> None:
        own: dict[str | None, Judgement] = {}
        carried: list[Judgement] = []
        for item, exact in self._items[row].items():
            if exact:
                own = dict(self.project.current.get(item, {}))
            else:
                carried += self.project.current[item].values()
        standing = {}
        for each in sorted(carried, key=lambda each: each.order):
            # A row's own label keeps out a carried one, and so does having been cleared since.
            rival = own.get(each.voice)
            if not each.is_blank and (rival is None or (rival.is_blank and rival.order < each.order)):
                standing[each.voice] = each
        standing |= {voice: each for voice, each in own.items() if not each.is_blank}
        judgements = tuple(standing.values())
        if judgements:
            self.by_row[row] = judgements
        else:
            self.by_row.pop(row, None)
        annotator, rule = self._view
        self.mine[row] = mine = standing[annotator].status if annotator in standing else UNLABELLED
        self.gold[row] = gold = gold_status(judgements, rule)
        self.shown[row] = gold if mine == UNLABELLED else mine
        self.disagreed[row] = len(judgements) > 1 and len(votes(judgements)) > 1
        self.gold_set[row] = any(each.queue == GOLD_QUEUE for each in judgements)

    def binary(self) -> np.ndarray:
        """1 for a positive row, 0 for a negative one, -1 for neither."""
        outcome, rows = np.full(len(self.gold), -1, np.int8), np.flatnonzero(self.gold >= 0)
        outcome[rows] = np.isin(self.gold[rows], list(self.project.positive))
        return outcome

    def counts(self, only_mine: bool) -> Counter[int]:
        """How many rows show each status."""
        if (key := (self.version, only_mine)) not in self._counts:
            statuses = self.mine if only_mine else self.shown
            values, numbers = np.unique(statuses[statuses != UNLABELLED], return_counts=True)
            self._counts = {key: Counter(dict(zip(values.tolist(), numbers.tolist(), strict=True)))}
        return self._counts[key]

    def item(self, row: int) -> Item:
        return item_of(self._names.row(int(row)))

    def items(self, rows: Rows) -> list[Item]:
        return [item_of(names) for names in self._names[np.asarray(rows, np.int64)].iter_rows()]

    def rows_of(self, items: Sequence[Item]) -> np.ndarray:
        rows = np.full(len(items), -1, np.int64)
        for index, row, _ in reversed(locate(self._names, items)):
            rows[index] = row
        return rows

    def row_of_judged(self, item: Item) -> int | None:
        """The row of an item of the log, without a search."""
        return next(iter(self._rows.get(item, ())), None)

    def judgements(self, row: int) -> list[Judgement]:
        return list(self.by_row.get(int(row), ()))

    def note(self, row: int) -> str:
        return next((each.note for each in self.judgements(row) if each.voice == self.project.annotator), "")

    def status_of(self, item: Item) -> int:
        voices = self.project.current.get(item, {})
        mine = voices.get(self.project.annotator)
        if mine and mine.status != UNLABELLED:
            return mine.status
        return gold_status(tuple(voices.values()), self.project.gold_rule)

    def orphans(self) -> list[Judgement]:
        """The labels that no row shows."""
        shown = {each.id for judgements in self.by_row.values() for each in judgements}
        current = (each for voices in self.project.current.values() for each in voices.values())
        return [each for each in current if not each.is_blank and each.id not in shown]

    def orphan_groups(self) -> dict[Item, tuple[Judgement, ...]]:
        groups: dict[Item, tuple[Judgement, ...]] = {}
        for each in self.orphans():
            groups[each.item] = (*groups.get(each.item, ()), each)
        return groups

    def groups(self) -> dict[int | Item, tuple[Judgement, ...]]:
        """Everyone's current judgements: by row, and by item where they have none."""
        return dict([*sorted(self.by_row.items()), *self.orphan_groups().items()])

    def standing(self, row: int | None, label: Label) -> Label:
        """What the same voice says of the row now, or of the label's item if it has no row."""
        if row is None:
            return self.project.standing(label)
        for each in self.by_row.get(row, ()):
            if each.voice == label.voice:
                return each.as_label()._replace(item=label.item)
        return label._replace(status=UNLABELLED, note="", time="")

    def store(
        self, placed: Iterable[tuple[int | None, Label]], action: str = "label", undoable: bool = True
    ) -> np.ndarray:
        """Save labels as one undo step. Each comes with the row whose item it names, or with None."""
        placed = list(placed)
        before = [self.standing(row, label) for row, label in placed]
        self.project.judge([label for _, label in placed], action, before, undoable)
        for row, label in placed:
            if row is not None:
                self._place(label.item, row, True)
        return self.refresh()

    def _give(
        self, targets: Iterable[tuple[int | None, Item]], status: int, queue: str, note: str | None, adjudicate: bool
    ) -> np.ndarray:
        placed = []
        for row, item in targets:
            label = Label(item, int(status), note or "", self.project.annotator, adjudicate, queue)
            placed.append((row, label._replace(note=self.standing(row, label).note) if note is None else label))
        return self.store(placed)

    def label(
        self, rows: Rows, status: int, queue: str = "table", note: str | None = None, adjudicate: bool = False
    ) -> np.ndarray:
        """Label rows as one undo step. With no note given, each keeps the one it has."""
        return self._give(zip(map(int, rows), self.items(rows), strict=True), status, queue, note, adjudicate)

    def label_items(
        self, items: Iterable[Item], status: int, queue: str = "table", note: str | None = None
    ) -> np.ndarray:
        return self._give(((None, item) for item in items), status, queue, note, False)

    def set_note(self, row: int, text: str, queue: str = "table") -> np.ndarray:
        if text == self.note(row):
            return np.empty(0, np.int64)
        # The label still came from the queue that offered it, which is what tells whether it may be biased.
        offered = (each.queue for each in self.judgements(row) if each.voice == self.project.annotator)
        return self.label([row], self.mine[row], next(offered, queue), text)

    def restore(self, judgements: Iterable[Judgement]) -> np.ndarray:
        """Make earlier judgements current again, by appending."""
        placed = {}
        for each in sorted(judgements, key=lambda each: each.order):
            row = self.row_of_judged(each.item)
            label = each.as_label()._replace(item=each.item if row is None else self.item(row))
            placed[label.item, label.voice] = row, label
        return self.store(placed.values(), "restore")

    def undo(self) -> np.ndarray:
        self.project.undo()
        return self.refresh()

    def redo(self) -> np.ndarray:
        self.project.redo()
        return self.refresh()

    def draw_sample(self, rows: Rows, size: int, seed: int, population: str) -> Sample:
        """Draw and store a random sample of `rows`. It does not depend on their order."""
        pool = np.sort(np.asarray(rows, np.int64))
        drawn = np.random.default_rng(seed).choice(pool, min(size, len(pool)), replace=False)
        name = f"Sample {len(self.project.samples) + 1}"
        sample = Sample(name, int(seed), tuple(self.items(drawn)), population, len(pool))
        self.project.add_sample(sample)
        return sample

    def sampled(self) -> np.ndarray:
        """Which rows are members of a stored random sample."""
        count = sum(each.kind == SAMPLE for each in self.project.records)
        if count != self._sampled[0]:
            rows = self.rows_of([item for sample in self.project.samples for item in sample.members])
            mask = np.zeros(self.table.height, bool)
            mask[rows[rows >= 0]] = True
            self._sampled = (count, mask)
        return self._sampled[1]
