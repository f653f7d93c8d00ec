"""A pair or a longer expression, as sketches and entries show it."""

from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from colloc_gui.lexicon.headwords import Headword
from colloc_gui.lexicon.relations import heading

# Dictionaries list a collocation under its base: the noun if it has one, else the verb.
_BASE_ORDER = {"NOUN": 0, "VERB": 1, "PROPN": 2, "ADJ": 3}
Key = tuple[str, ...]


class Names(NamedTuple):
    """What tells a pair from all others, as in the candidate table."""

    x: str = ""
    x_pos: str = ""
    x_feats: str = ""
    y: str = ""
    y_pos: str = ""
    y_feats: str = ""
    relation: str = ""

    @classmethod
    def of_row(cls, table: pl.DataFrame, row: int) -> "Names":
        return cls(*(table[name][row] if name in table.columns else "" for name in cls._fields))


@dataclass(frozen=True)
class Collocation:
    names: Names
    form: str
    frequency: int
    documents: int
    longer: bool = False  # It is the longer stretch around the pair that `names` names.
    pair: int = -1  # in the pair index
    row: int = -1  # in the candidate table

    @property
    def key(self) -> Key:
        """The same in any extraction and any copy of a project."""
        return (self.form,) if self.longer else tuple(self.names)

    @property
    def words(self) -> tuple[Headword, Headword]:
        return Headword(self.names.x, self.names.x_pos), Headword(self.names.y, self.names.y_pos)

    @property
    def base(self) -> Headword:
        return min(reversed(self.words), key=lambda word: _BASE_ORDER.get(word.pos, len(_BASE_ORDER)))

    def collocate(self, headword: Headword) -> Headword:
        x, y = self.words
        return y if x == headword else x

    def group_title(self, headword: Headword) -> str:
        is_x = self.words[0] == headword
        return heading(self.names.relation, is_x, headword.pos, self.collocate(headword).pos).title(headword.text)
