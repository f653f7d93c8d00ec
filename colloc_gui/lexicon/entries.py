"""Dictionary entries, and what they are made of."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from colloc_gui.corpus.concordance import Line
from colloc_gui.lexicon.collocation import Collocation
from colloc_gui.lexicon.examples import source
from colloc_gui.lexicon.headwords import Headword


@dataclass(frozen=True)
class Example:
    parts: tuple[str, ...]  # the second and fourth are the two words
    source: str

    @classmethod
    def of(cls, line: Line) -> "Example":
        return cls((line.left, line.first, line.between, line.second, line.right), source(line))

    @property
    def text(self) -> str:
        return "".join(self.parts)

    def is_in(self, line: Line) -> bool:
        """Whether the line shows this sentence, with or without its neighbours."""
        left, *middle, right = self.parts
        same_pair = middle == [line.first, line.between, line.second]
        return same_pair and line.left.endswith(left) and line.right.startswith(right)


@dataclass(frozen=True)
class Kept:
    """A keep mark."""

    headword: Headword
    collocation: Collocation


@dataclass(frozen=True)
class Listed:
    """A collocation in an entry."""

    collocation: Collocation
    form: str
    examples: tuple[Example, ...] = ()
    score: float = math.nan
    label: str = ""
    known: bool = False
    longer: str = ""


@dataclass(frozen=True)
class Entry:
    headword: Headword
    groups: list[tuple[str, list[Listed]]]

    @property
    def filled_groups(self) -> list[tuple[str, list[Listed]]]:
        return [(title, members) for title, members in self.groups if members]

    def changed(self, change: Callable[[Listed], Listed]) -> "Entry":
        return replace(self, groups=[(title, list(map(change, members))) for title, members in self.groups])
