"""The lexicographer's decisions as a project stores them, and the entries that they make."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Protocol

import polars as pl

from colloc_gui.lexicon.collocation import Collocation, Key, Names
from colloc_gui.lexicon.entries import Entry, Example, Kept, Listed
from colloc_gui.lexicon.headwords import Headword, folded
from colloc_gui.lexicon.known import KnownList

KEEP, FORM, EXAMPLE, LAYOUT, KNOWN, ABOUT = "keep", "form", "example", "entry", "known", "lexicon"
_STORED = ("form", "frequency", "documents", "longer")
# The groups of an entry in order, each with its title and the keys of its collocations.
Layout = Sequence[tuple[str, Sequence[Key]]]
Changes = dict[tuple[str, str], Any]  # by kind and key


class Records(Protocol):
    """A project's store of JSON values. None deletes one."""

    def get(self, kind: str, key: str, default: Any = None) -> Any: ...
    def keys(self, kind: str) -> list[str]: ...
    def values(self, kind: str) -> dict[str, Any]: ...
    def put(self, kind: str, key: str, value: Any) -> None: ...
    def put_step(self, values: Changes) -> None: ...


def _key(*parts: str) -> str:
    return json.dumps(parts, ensure_ascii=False)


class Notebook:
    """Each decision is a record of its own, as text: it merges between copies, and outlives the corpus.

    A record stays under the names that it was made with, so trying other settings changes nothing that is stored.
    """

    def __init__(self, records: Records) -> None:
        self._records = records
        # The sentences that were ever ticked. Whether they still are is read from the records, which Undo changes.
        self._sentences: dict[Key, dict[str, None]] = defaultdict(dict)
        self.index_examples()
        self.follow(None)

    def index_examples(self) -> None:
        """Call when records have arrived from another copy."""
        for *owner, text in map(json.loads, self._records.keys(EXAMPLE)):
            self._sentences[tuple(owner)][text] = None

    def follow(self, carried: Mapping[Kept, Kept] | None) -> None:
        """Take what `carry_over` found for the present settings, or None while that is not known."""
        self._follows_corpus = carried is not None
        moves = (carried or {}).items()
        self._present = {old.collocation.key: new.collocation for old, new in moves}
        self._original = {new.collocation.key: old.collocation for old, new in moves}
        self._present_headword = {(old.headword, old.collocation.key): new.headword for old, new in moves}
        self._original_headword = {(new.headword, new.collocation.key): old.headword for old, new in moves}

    def _stored_key(self, key: Key) -> Key:
        return self._original[key].key if key in self._original else key

    @property
    def language(self) -> str:
        return self._records.get(ABOUT, "language", "")

    # Forms, keep marks and examples. Each change is one step to undo.

    def form(self, collocation: Collocation) -> str:
        return self._records.get(FORM, _key(*self._stored_key(collocation.key)), collocation.form)

    def set_form(self, collocation: Collocation, form: str) -> None:
        """An empty form goes back to the corpus's own."""
        self._records.put_step({(FORM, _key(*self._stored_key(collocation.key))): " ".join(form.split()) or None})

    def _mark_keys(self, headword: Headword, collocation: Collocation) -> list[str]:
        words = self._original_headword.get((headword, collocation.key), headword), headword
        return [_key(word.text, word.pos, *self._stored_key(collocation.key)) for word in dict.fromkeys(words)]

    def is_kept(self, headword: Headword, collocation: Collocation) -> bool:
        return any(self._records.get(KEEP, key) for key in self._mark_keys(headword, collocation))

    def _keeping(self, headword: Headword, collocation: Collocation, language: str) -> Changes:
        if self.is_kept(headword, collocation):
            return {}
        if language and language != self.language:
            self._records.put(ABOUT, "language", language)
        stored = self._original.get(collocation.key, collocation)
        value = {"pair": stored.names._asdict()} | {name: getattr(stored, name) for name in _STORED}
        return {(KEEP, self._mark_keys(headword, collocation)[0]): value}

    def keep(self, headword: Headword, collocation: Collocation, kept: bool, language: str) -> None:
        """Its form and examples stay when it is taken out of the entry."""
        if kept:
            self._records.put_step(self._keeping(headword, collocation, language))
        else:
            self._records.put_step({(KEEP, key): None for key in self._mark_keys(headword, collocation)})

    def examples(self, collocation: Collocation) -> tuple[Example, ...]:
        key = self._stored_key(collocation.key)
        values = (self._records.get(EXAMPLE, _key(*key, text)) for text in self._sentences.get(key, ()))
        return tuple(Example(tuple(value["parts"]), value["source"]) for value in values if value)

    def tick(self, headword: Headword, collocation: Collocation, example: Example, ticked: bool, language: str) -> None:
        """An example needs its collocation, so ticking keeps that too."""
        key = self._stored_key(collocation.key)
        value = {"parts": example.parts, "source": example.source} if ticked else None
        mark = self._keeping(headword, collocation, language) if ticked else {}
        self._records.put_step(mark | {(EXAMPLE, _key(*key, example.text)): value})
        self._sentences[key][example.text] = None

    def applied_to(self, draft: Entry) -> Entry:
        """A sketch's entry with the forms that were edited and the examples that were ticked."""
        return draft.changed(
            lambda each: replace(
                each, form=self.form(each.collocation), examples=self.examples(each.collocation) or each.examples
            )
        )

    # Entries

    def arrange(self, headword: Headword, layout: Layout) -> None:
        groups = [{"title": title, "collocations": list(map(self._stored_key, keys))} for title, keys in layout]
        words = [
            headword,
            *(self._original_headword.get((headword, key), headword) for _, keys in layout for key in keys),
        ]
        self._records.put_step({(LAYOUT, _key(word.text, word.pos)): groups for word in words})

    def marks(self) -> list[Kept]:
        """All that is kept, as it was stored."""
        return [
            Kept(Headword(*json.loads(key)[:2]), Collocation(Names(**each["pair"]), *(each[name] for name in _STORED)))
            for key, each in self._records.values(KEEP).items()
        ]

    def by_headword(self) -> dict[Headword, list[Kept]]:
        """In alphabetical order. With no corpus to ask, an untagged word joins its tagged self if it has just one."""
        marks, grouped = self.marks(), defaultdict(list)
        tagged = set() if self._follows_corpus else {mark.headword for mark in marks if mark.headword.pos}
        homonyms = Counter(word.text for word in tagged)
        joins = {Headword(word.text): word for word in tagged if homonyms[word.text] == 1}
        for mark in marks:
            usual = joins.get(mark.headword, mark.headword)
            grouped[self._present_headword.get((mark.headword, mark.collocation.key), usual)].append(mark)
        spellings = folded(pl.Series([word.text for word in grouped], dtype=pl.String))
        return {word: grouped[word] for _, word in sorted(zip(spellings, grouped, strict=True))}

    def entries_of(self, headword: Headword) -> list[Entry]:
        """Its entry, if it has one."""
        marks = self.by_headword().get(headword)
        return [self.entry(headword, marks)] if marks else []

    def entries(self) -> list[Entry]:
        return [self.entry(headword, marks) for headword, marks in self.by_headword().items()]

    def _listed(self, headword: Headword, mark: Kept) -> tuple[Listed, str]:
        """With the title of its relation, from whichever of its old and new names has one."""
        old = mark.collocation
        new = replace(self._present.get(old.key, old), form=old.form)
        named_then = old.names.relation and mark.headword in old.words
        title = (
            new.group_title(headword) if headword in new.words and not named_then else old.group_title(mark.headword)
        )
        return Listed(new, self.form(new), self.examples(new)), title

    def entry(self, headword: Headword, marks: list[Kept]) -> Entry:
        """What was kept since the entry was last arranged joins the others of its relation."""
        unplaced = {mark.collocation.key: self._listed(headword, mark) for mark in marks}
        names = dict.fromkeys([headword, *(mark.headword for mark in marks)])
        layouts = (self._records.get(LAYOUT, _key(word.text, word.pos)) for word in names)
        groups: dict[str, list[Listed]] = {}
        went_to: dict[str, str] = {}
        for group in next(filter(None, layouts), []):
            members = groups.setdefault(group["title"], [])
            for listed, title in (unplaced.pop(key) for key in map(tuple, group["collocations"]) if key in unplaced):
                members.append(listed)
                went_to.setdefault(title, group["title"])
        for listed, title in unplaced.values():
            groups.setdefault(title if title in groups else went_to.get(title, title), []).append(listed)
        return Entry(headword, list(groups.items()))

    # What the dictionary already has

    def known_lists(self) -> dict[str, KnownList]:
        return self._records.values(KNOWN)

    def set_known_list(self, name: str, known: KnownList | None) -> None:
        self._records.put(KNOWN, name, known)
