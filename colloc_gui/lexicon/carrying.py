"""Find what was kept under other settings, as before a corpus was parsed, among the pairs of the present ones."""

import re
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cache

import numpy as np

from colloc_gui.common.progress import Progress
from colloc_gui.lexicon.collocation import Collocation, Key
from colloc_gui.lexicon.entries import Kept
from colloc_gui.lexicon.headwords import Headword
from colloc_gui.lexicon.sketch import Sketcher

_WORD = re.compile(r"\w+")


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one.lower(), other.lower()).ratio()


def _agree(one: str, other: str) -> bool:
    """Of two tags or relations, which an extraction may lack."""
    return one == other or not (one and other)


def _in_order(collocation: Collocation) -> list[Headword]:
    """Its two words as its form has them."""
    tokens = _WORD.findall(collocation.form)
    if not (collocation.names.relation and tokens):
        return list(collocation.words)
    return sorted(collocation.words, key=lambda word: np.argmax([_likeness(word.text, token) for token in tokens]))


def _fit(old: Collocation, new: Collocation) -> tuple[bool, bool]:
    """Whether they print alike, and whether they have the same words in the same order."""
    words = list(zip(_in_order(old), _in_order(new), strict=True))
    if not (_agree(old.names.relation, new.names.relation) and all(_agree(a.pos, b.pos) for a, b in words)):
        return False, False
    return old.form.lower() == new.form.lower(), all(a.text.lower() == b.text.lower() for a, b in words)


def carry_over(sketcher: Sketcher, marks: list[Kept], progress: Progress) -> dict[Kept, Kept]:
    """For each mark whose pair is not in the index, the headword and the pair that now stand for it."""
    index, readings, words_of = sketcher.index, cache(sketcher.headwords.find), cache(sketcher.headwords.words_of)
    taken = {mark.collocation.key for mark in marks}

    def is_present(old: Collocation) -> bool:
        x, y = map(words_of, old.words)
        return index.find(x, y, old.names) is not None

    def successor(old: Collocation) -> Collocation:
        """Itself, if no pair fits or the one that does is kept already."""
        spellings = {old.names.x, old.names.y, *_WORD.findall(old.form)}
        found = [words_of(word) for spelling in spellings for word in readings(spelling)]
        words = np.unique(np.concatenate([np.zeros(0, np.int64), *found]))
        fits = [(fit, new) for new in sketcher.describe(index.between(words, words)) if any(fit := _fit(old, new))]
        _, new = max(fits, key=lambda each: (each[0], each[1].frequency), default=(None, old))
        if old.longer:
            return replace(old, names=new.names)
        if new.key in taken:
            return old
        taken.add(new.key)
        return replace(new, pair=-1, row=-1)

    def present_headword(old: Headword, collocation: Collocation) -> Headword:
        same = [word for word in readings(old.text) if _agree(word.pos, old.pos)]
        if is_present(collocation):
            return max(collocation.words, key=lambda word: (word in same, _likeness(word.text, old.text)))
        return next((word for word in same if word.text == old.text), old)

    carried: dict[Kept, Kept] = {}
    successors: dict[Key, Collocation] = {}
    for mark in marks:
        progress.check()
        old = mark.collocation
        if old.key not in successors:
            successors[old.key] = old if is_present(old) else successor(old)
        new = successors[old.key]
        if new.names != old.names or not len(words_of(mark.headword)):
            carried[mark] = Kept(present_headword(mark.headword, new), new)
    return carried
