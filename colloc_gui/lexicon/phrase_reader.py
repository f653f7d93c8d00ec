"""The occurrences of dependency pairs, each with the words around it that a natural form may need."""

from functools import cache
from typing import NamedTuple

import numpy as np
import polars as pl

from colloc_gui.corpus.corpus import Corpus
from colloc_gui.corpus.shard import NO_SPACE_AFTER, SENTENCE_START
from colloc_gui.lexicon.inflection import Features, parse_features
from colloc_gui.lexicon.relations import split_relation

# The parts that the dependents of the two words can play.
NONE, PREPOSITION, DETERMINER, POSSESSIVE, PARTICLE, CONJUNCTION = range(6)
AUXILIARY, FIXED, MARKER, OBJECT, ADJECTIVE = range(6, 11)
_PARTS = {
    **{"obj": OBJECT, "amod": ADJECTIVE},
    **{"case": PREPOSITION, "det": DETERMINER, "cc": CONJUNCTION, "fixed": FIXED, "mark": MARKER, "aux": MARKER},
    **dict.fromkeys(("poss", "nmod:poss", "det:poss"), POSSESSIVE),
    **dict.fromkeys(("compound:prt", "expl:pv"), PARTICLE),
    **dict.fromkeys(("cop", "auxpass", "aux:pass", "expl:pass"), AUXILIARY),
}
_REACH = np.array([-1, 1, -2, 2, -3, 3, -4, -5, -6])
_features = cache(parse_features)


class Token(NamedTuple):
    position: int
    text: str
    lemma: str
    pos: str
    feats: str
    joined: bool  # no space follows

    @property
    def features(self) -> Features:
        return _features(self.feats)

    def spelt(self, text: str) -> "Token":
        return self._replace(text=text)


class Phrase(NamedTuple):
    """One occurrence."""

    head: Token
    dependent: Token
    preposition: Token | None
    fixed: Token | None  # the second word of the preposition
    determiner: Token | None
    possessive: Token | None
    marker: Token | None  # to, in a decision to leave
    adjective: Token | None  # long, in take a long time
    particle: Token | None  # of the head
    auxiliary: Token | None
    head_determiner: Token | None
    conjunction: Token | None
    bare_object: Token | None  # right after the head: place, in an election takes place
    hyphen: Token | None  # the one token between the two, if nothing is spaced


class PhraseReader:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        names = map(split_relation, corpus.relation_names)
        self._part_of_relation = np.array([_PARTS.get(name, _PARTS.get(kind, NONE)) for kind, name, _ in names])

    def _children(self, positions: np.ndarray, *parts: int) -> list[np.ndarray]:
        """For each part, the nearest dependent of each position that plays it, or -1."""
        near = (positions[:, None] + _REACH).clip(0, len(self._corpus) - 1)
        attached = (near + self._corpus.heads[near] == positions[:, None]) & (near != positions[:, None])
        played = self._part_of_relation[self._corpus.relations[near]] * attached
        rows = np.arange(len(positions))
        return [np.where((played == p).any(axis=1), near[rows, (played == p).argmax(axis=1)], -1) for p in parts]

    def _tokens(self, positions: np.ndarray) -> list:
        corpus, present = self._corpus, np.flatnonzero(positions >= 0)
        places = positions[present]
        ids = corpus.tokens[places]
        types = corpus.types[ids]
        lemmas = types["lemma"].fill_null(types["form"])
        # Capitals come from titles and the start of a sentence; but taggers also give French a small-lettered lemma.
        incidental = (types["pos"] != "ADJ") | pl.Series(corpus.marks[places] & SENTENCE_START > 0)
        is_abbreviation = types["form"].str.contains(r"^.+\p{Lu}") & (types["pos"] == "NOUN")
        lowered = lemmas.str.contains(r"^\p{Ll}") & incidental & ~is_abbreviation
        texts = types["form"].str.to_lowercase().zip_with(lowered, types["form"])
        columns = (places, texts, lemmas, types["pos"], types["feats"], corpus.marks[places] & NO_SPACE_AFTER > 0)
        tokens: list[Token | None] = [None] * len(positions)
        rows = zip(*(c.tolist() if isinstance(c, np.ndarray) else c.to_list() for c in columns), strict=True)
        for slot, row in zip(present.tolist(), rows, strict=True):
            tokens[slot] = tuple.__new__(Token, row)
        return tokens

    def phrases(self, xs: np.ndarray, ys: np.ndarray) -> list[Phrase]:
        marks = self._corpus.marks
        *own, x_conjunction = self._children(xs, PREPOSITION, DETERMINER, POSSESSIVE, MARKER, ADJECTIVE, CONJUNCTION)
        y_conjunction, bare_object, *of_head = self._children(ys, CONJUNCTION, OBJECT, PARTICLE, AUXILIARY, DETERMINER)
        bare_object[bare_object != ys + 1] = -1
        fixed = np.where(own[0] >= 0, self._children(own[0], FIXED)[0], -1)
        first = np.minimum(xs, ys)
        unspaced = (np.abs(xs - ys) == 2) & (marks[first] & marks[first + 1] & NO_SPACE_AFTER > 0)
        hyphen = np.where(unspaced, first + 1, -1)
        hyphen[self._corpus.spellings.gather(self._corpus.tokens[first + 1]).ne("-").to_numpy()] = -1
        conjunction = np.where(x_conjunction >= 0, x_conjunction, y_conjunction)
        helpers = np.stack([own[0], fixed, *own[1:], *of_head, conjunction, bare_object, hyphen])
        helpers[(helpers == xs) | (helpers == ys)] = -1
        tokens = self._tokens(np.vstack([ys, xs, helpers]).T.ravel())
        return list(map(Phrase._make, zip(*[iter(tokens)] * len(Phrase._fields), strict=True)))
