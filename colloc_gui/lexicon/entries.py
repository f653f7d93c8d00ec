"""Dictionary entries, and the lexicographer's decisions from which they are made."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np
import polars as pl

from colloc_gui.common.progress import Progress
from colloc_gui.corpus.concordance import concordance
from colloc_gui.corpus.corpus import Corpus
from colloc_gui.lexicon.collocation import Collocation, Names
from colloc_gui.lexicon.examples import good_examples, source
from colloc_gui.lexicon.headwords import Headword, folded
from colloc_gui.lexicon.longer import longer_expression
from colloc_gui.lexicon.sketch import Sketch, Sketcher

KEEP, FORM, EXAMPLE, LAYOUT, KNOWN, ABOUT = "keep", "form", "example", "entry", "known", "lexicon"
# The groups of an entry in order, each with its title and the keys of its collocations.
Layout = Sequence[tuple[str, Sequence[str]]]


@dataclass(frozen=True)
class Example:
    parts: tuple[str, ...]  # the second and fourth are the two words
    source: str

    @property
    def text(self) -> str:
        return "".join(self.parts)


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


def best_examples(corpus: Corpus, xs: np.ndarray, ys: np.ndarray, most: int) -> list[Example]:
    best = good_examples(corpus, xs, ys)[:most]
    examples: dict[str, Example] = {}
    for line in concordance(corpus, xs[best], ys[best]) if len(best) else ():
        example = Example((line.left, line.first, line.between, line.second, line.right), source(line))
        examples.setdefault(example.text, example)
    return list(examples.values())


def sketch_entry(sketcher: Sketcher, sketch: Sketch, most: int, examples: int, progress: Progress) -> Entry:
    """A sketch in the shape of an entry, with the best examples standing in for chosen ones."""
    index, groups = sketcher.index, []
    for group, collocations in zip(sketch.groups, sketcher.collocations(sketch.groups, most), strict=True):
        members = []
        for collocation, score in zip(collocations, group.scores.tolist(), strict=False):
            progress.check()
            xs, ys = index.occurrences(collocation.pair)
            longer = longer_expression(index.words, xs, ys, collocation.form)
            shown = tuple(best_examples(index.corpus, xs, ys, examples)) if examples else ()
            members.append(
                Listed(collocation, collocation.form, shown, score, longer=longer.collocation.form if longer else "")
            )
        groups.append((group.heading.title(sketch.headword.text), members))
    return Entry(sketch.headword, groups)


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
        return self._records.get(FORM, collocation.key, collocation.form)

    def set_form(self, collocation: Collocation, form: str) -> None:
        """An empty form goes back to the corpus's own."""
        self._records.put_many(FORM, {collocation.key: " ".join(form.split()) or None})

    def is_kept(self, headword: Headword, collocation: Collocation) -> bool:
        return self._records.get(KEEP, _key(headword.text, headword.pos, collocation.key)) is not None

    def keep(self, headword: Headword, collocations: Mapping[Collocation, str | None], language: str) -> None:
        """Put each collocation in the group with the given title; None takes it out of the entry."""
        if language and language != self.language:
            self._records.put_many(ABOUT, {"language": language})
        self._records.put_many(
            KEEP,
            {
                _key(headword.text, headword.pos, each.key): None
                if group is None
                else {"group": group, "collocation": [each.names, each.form, each.frequency, each.documents]}
                for each, group in collocations.items()
            },
        )

    def tick(self, collocation: Collocation, example: Example, ticked: bool) -> None:
        value = {"parts": example.parts, "source": example.source} if ticked else None
        self._records.put_many(EXAMPLE, {_key(collocation.key, example.text): value})

    def examples(self) -> dict[str, tuple[Example, ...]]:
        """The ticked examples, by the key of their collocation."""
        ticked: dict[str, tuple[Example, ...]] = {}
        for key, value in self._records.values(EXAMPLE).items():
            owner = json.loads(key)[0]
            ticked[owner] = (*ticked.get(owner, ()), Example(tuple(value["parts"]), value["source"]))
        return ticked

    def arrange(self, headword: Headword, layout: Layout) -> None:
        self._records.put_many(LAYOUT, {_key(headword.text, headword.pos): layout})

    def entries(self) -> dict[Headword, Entry]:
        """Those of the headwords that have a kept collocation, in alphabetical order."""
        kept: dict[Headword, dict[str, tuple[str, Listed]]] = {}
        examples = self.examples()
        for key, value in self._records.values(KEEP).items():
            text, pos, own_key = json.loads(key)
            names, *rest = value["collocation"]
            collocation = Collocation(Names(*names), *rest)
            listed = Listed(collocation, self.form(collocation), examples.get(own_key, ()))
            kept.setdefault(Headword(text, pos), {})[own_key] = value["group"], listed
        spellings = folded(pl.Series([word.text for word in kept], dtype=pl.String))
        return {word: self._arranged(word, kept[word]) for _, word in sorted(zip(spellings, kept, strict=True))}

    def _arranged(self, headword: Headword, kept: dict[str, tuple[str, Listed]]) -> Entry:
        """What was kept since the entry was last arranged goes at the end of its own group."""
        groups: dict[str, list[Listed]] = {}
        went_to: dict[str, str] = {}
        for title, keys in self._records.get(LAYOUT, _key(headword.text, headword.pos), []):
            members = groups.setdefault(title, [])
            for usual_title, listed in (kept.pop(key) for key in keys if key in kept):
                members.append(listed)
                went_to.setdefault(usual_title, title)
        for title, listed in kept.values():
            groups.setdefault(title if title in groups else went_to.get(title, title), []).append(listed)
        return Entry(headword, list(groups.items()))

    def known(self) -> list[str]:
        """The expressions of all the lists."""
        return [expression for expressions in self.known_lists().values() for expression in expressions]

    def known_lists(self) -> dict[str, list[str]]:
        return self._records.values(KNOWN)

    def set_known_list(self, name: str, expressions: list[str] | None) -> None:
        self._records.put_many(KNOWN, {name: expressions})
