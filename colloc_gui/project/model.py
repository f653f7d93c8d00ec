"""What a project holds: judgements on items, and records of other work."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from colloc_gui.common.errors import OptionError

CATEGORIES = range(5)
UNLABELLED, UNSURE, ERROR, DISPUTED = -1, -2, -3, -4
STATUS_TEXTS = {category: str(category) for category in CATEGORIES} | {
    UNLABELLED: "cleared",
    UNSURE: "unsure",
    ERROR: "error",
    DISPUTED: "disputed",
}
STATUS_CODES = {text: status for status, text in STATUS_TEXTS.items()}

POSITIVE_PRESETS = {"Pecina": frozenset({2, 3, 4}), "Dictionary": frozenset({1, 3, 4})}
GOLD_RULES = ("adjudicated", "majority", "unanimous")
GOLD_QUEUE = "gold"
SKETCH_QUEUE = "sketch"
STARTER_QUEUE = "starter"  # Marks the labels that the sample comes with.
ADJUDICATION_QUEUE = "adjudication"
RENAME = "rename"  # The action that moves labels from one name to another.


def status_text(status: int) -> str:
    return STATUS_TEXTS[status]


def parse_positive(categories: str) -> frozenset[int]:
    """The positive categories, from an option such as "2,3,4"."""
    texts = {each.strip() for each in categories.split(",")}
    if not texts <= set(map(str, CATEGORIES)):
        raise OptionError(f"positive must list categories from 0 to 4, as in 2,3,4, not {categories!r}")
    return frozenset(map(int, texts))


def to_json(value: object) -> str:
    # A file name that is not valid Unicode becomes JSON escapes, which SQLite can hold.
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "backslashreplace").decode()


class Word(NamedTuple):
    text: str
    tag: str = ""
    features: str = ""


@dataclass(frozen=True, slots=True)
class Item:
    """What was judged, as text, so that it outlives any table. The spelling shown is no part of its identity."""

    words: tuple[Word, ...]
    relation: str = ""
    expression: str = field(default="", compare=False)

    @property
    def key(self) -> str:
        return to_json([self.words, self.relation])

    @classmethod
    def from_key(cls, key: str, expression: str = "") -> "Item":
        words, relation = json.loads(key)
        return cls(tuple(Word(*word) for word in words), relation, expression)

    @classmethod
    def from_text(cls, expression: str) -> "Item":
        return cls(tuple(map(Word, expression.split())), "", expression)


class Label(NamedTuple):
    """A judgement that is not in the log yet. `time` is set only when it was made earlier, elsewhere."""

    item: Item
    status: int
    note: str
    annotator: str
    adjudication: bool
    queue: str
    time: str = ""

    @property
    def voice(self) -> str | None:
        return None if self.adjudication else self.annotator


class Judgement(NamedTuple):
    id: str
    batch: str
    item: Item
    status: int
    note: str
    annotator: str
    adjudication: bool
    time: str
    queue: str
    action: str
    settings: str

    @property
    def voice(self) -> str | None:
        """A judgement supersedes earlier ones of the same voice: its annotator's, or None for adjudications."""
        return None if self.adjudication else self.annotator

    @property
    def order(self) -> tuple[str, str]:
        """The same in every copy of a project, however their logs were merged."""
        return self.time, self.id

    @property
    def is_blank(self) -> bool:
        return self.status == UNLABELLED and not self.note

    def as_label(self) -> Label:
        return Label(self.item, self.status, self.note, self.annotator, self.adjudication, self.queue)


class Record(NamedTuple):
    id: str
    kind: str
    key: str
    value: str  # JSON
    annotator: str
    time: str

    @property
    def order(self) -> tuple[str, str]:
        return self.time, self.id


class Category(NamedTuple):
    number: int
    name: str
    description: str
    example: str


class Sample(NamedTuple):
    name: str
    seed: int
    members: tuple[Item, ...]
    population: str
    population_size: int


def votes(judgements: Iterable[Judgement]) -> Counter[int]:
    """What the annotators said. Being unsure is no vote."""
    return Counter(
        each.status for each in judgements if not each.adjudication and each.status not in (UNLABELLED, UNSURE)
    )


def gold_status(judgements: tuple[Judgement, ...], rule: str) -> int:
    """One item's label, from the current judgement of each voice."""
    if len(judgements) == 1 and not judgements[0].adjudication:  # Nearly always, and much quicker.
        return judgements[0].status
    if rule == "adjudicated":
        for each in judgements:
            if each.adjudication and each.status != UNLABELLED:
                return each.status
    if any(each.queue != STARTER_QUEUE and not each.adjudication and each.status != UNLABELLED for each in judgements):
        judgements = tuple(each for each in judgements if each.queue != STARTER_QUEUE)
    leaders = votes(judgements).most_common(2)
    if not leaders:
        return UNSURE if any(each.status == UNSURE for each in judgements) else UNLABELLED
    if len(leaders) == 1 or (rule == "majority" and leaders[0][1] > leaders[1][1]):
        return leaders[0][0]
    return DISPUTED
