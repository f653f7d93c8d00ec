"""Dictionary entries, and the lexicographer's decisions from which they are made."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Protocol

import polars as pl

from colloc_gui.corpus.concordance import Line
from colloc_gui.lexicon.collocation import Collocation, Key, Names
from colloc_gui.lexicon.examples import source
from colloc_gui.lexicon.headwords import Headword, folded

KEEP, FORM, EXAMPLE, LAYOUT, KNOWN, ABOUT = "keep", "form", "example", "entry", "known", "lexicon"
_STORED = ("form", "frequency", "documents", "longer")
# The groups of an entry in order, each with its title and the keys of its collocations.
Layout = Sequence[tuple[str, Sequence[Key]]]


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

    def changed(self, change: Callable[[Listed], Listed]) -> "Entry":
        return replace(self, groups=[(title, list(map(change, members))) for title, members in self.groups])


class Records(Protocol):
    """A project's store of JSON values. None deletes one."""

    def get(self, kind: str, key: str, default: Any = None) -> Any: ...
    def values(self, kind: str) -> dict[str, Any]: ...
    def put_many(self, kind: str, values: Mapping[str, Any]) -> None: ...


def _key(*parts: str) -> str:
    return json.dumps(parts, ensure_ascii=False)


class Notebook:
    """Each decision is a record of its own, as text: it merges between copies, and outlives the corpus."""

    def __init__(self, records: Records) -> None:
        self._records = records

    @property
    def language(self) -> str:
        return self._records.get(ABOUT, "language", "")

    def form(self, collocation: Collocation) -> str:
        return self._records.get(FORM, _key(*collocation.key), collocation.form)

    def set_form(self, collocation: Collocation, form: str) -> None:
        """An empty form goes back to the corpus's own."""
        self._records.put_many(FORM, {_key(*collocation.key): " ".join(form.split()) or None})

    def is_kept(self, headword: Headword, collocation: Collocation) -> bool:
        return self._records.get(KEEP, _key(headword.text, headword.pos, *collocation.key)) is not None

    def keep(self, headword: Headword, collocation: Collocation, kept: bool, language: str) -> None:
        """Its form and examples stay when it is taken out of the entry."""
        if language and language != self.language:
            self._records.put_many(ABOUT, {"language": language})
        value = {"pair": collocation.names._asdict()} | {name: getattr(collocation, name) for name in _STORED}
        self._records.put_many(KEEP, {_key(headword.text, headword.pos, *collocation.key): value if kept else None})

    @cached_property
    def _ticked(self) -> dict[Key, dict[str, Example]]:
        ticked: dict[Key, dict[str, Example]] = {}
        for key, value in self._records.values(EXAMPLE).items():
            *owner, text = json.loads(key)
            ticked.setdefault(tuple(owner), {})[text] = Example(tuple(value["parts"]), value["source"])
        return ticked

    def examples(self, collocation: Collocation) -> tuple[Example, ...]:
        return tuple(self._ticked.get(collocation.key, {}).values())

    def tick(self, collocation: Collocation, example: Example, ticked: bool) -> None:
        examples = self._ticked.setdefault(collocation.key, {})
        value = {"parts": example.parts, "source": example.source} if ticked else None
        self._records.put_many(EXAMPLE, {_key(*collocation.key, example.text): value})
        if ticked:
            examples[example.text] = example
        else:
            examples.pop(example.text, None)

    def arrange(self, headword: Headword, layout: Layout) -> None:
        groups = [{"title": title, "collocations": keys} for title, keys in layout]
        self._records.put_many(LAYOUT, {_key(headword.text, headword.pos): groups})

    def kept(self) -> dict[Headword, list[dict[str, Any]]]:
        """The stored collocations of each headword that has any, the headwords in alphabetical order."""
        kept: dict[Headword, list[dict[str, Any]]] = {}
        for key, value in self._records.values(KEEP).items():
            kept.setdefault(Headword(*json.loads(key)[:2]), []).append(value)
        spellings = folded(pl.Series([word.text for word in kept], dtype=pl.String))
        return {word: kept[word] for _, word in sorted(zip(spellings, kept, strict=True))}

    def entries(self) -> list[Entry]:
        return [self.entry(headword, stored) for headword, stored in self.kept().items()]

    def entry(self, headword: Headword, stored: list[dict[str, Any]]) -> Entry:
        """What was kept since the entry was last arranged joins the others of its relation."""
        collocations = (Collocation(Names(**each["pair"]), *(each[name] for name in _STORED)) for each in stored)
        unplaced = {each.key: Listed(each, self.form(each), self.examples(each)) for each in collocations}
        groups: dict[str, list[Listed]] = {}
        went_to: dict[str, str] = {}
        for group in self._records.get(LAYOUT, _key(headword.text, headword.pos), []):
            members = groups.setdefault(group["title"], [])
            for listed in (unplaced.pop(key) for key in map(tuple, group["collocations"]) if key in unplaced):
                members.append(listed)
                went_to.setdefault(listed.collocation.group_title(headword), group["title"])
        for listed in unplaced.values():
            title = listed.collocation.group_title(headword)
            groups.setdefault(title if title in groups else went_to.get(title, title), []).append(listed)
        return Entry(headword, list(groups.items()))

    def known(self) -> list[str]:
        """The expressions of all the lists."""
        return [expression for expressions in self.known_lists().values() for expression in expressions]

    def known_lists(self) -> dict[str, list[str]]:
        return self._records.values(KNOWN)

    def set_known_list(self, name: str, expressions: list[str] | None) -> None:
        self._records.put_many(KNOWN, {name: expressions})
