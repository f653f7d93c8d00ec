"""Tell the collocates that a lexicographer would consider from those they would strike out at sight."""

import numpy as np
import polars as pl

from colloc_gui.corpus.languages import as_listed, language
from colloc_gui.corpus.words import LISTED_PARTICLE, Words
from colloc_gui.lexicon.habits import habits
from colloc_gui.lexicon.headwords import Headword
from colloc_gui.lexicon.relations import SUBJECTS, split_relation
from colloc_gui.lexicon.traits import ATTRACTED, CLOSE, FRAGMENT, INFINITIVE, STRONGLY_ATTRACTED


class Sieve:
    def __init__(self, words: Words) -> None:
        code = words.corpus.language
        texts, tags = words.table["text"], words.table["pos"]
        listed = as_listed(texts)
        content = np.zeros(len(words), bool)
        content[words.content_by_frequency] = True
        # Whatever their tags, other, also and have mean too little, and a lone letter is no word.
        self._meaningful = content & ~listed.is_in(language(code).function_words).to_numpy()
        plain = listed.is_in(pl.Series(list(habits(code).bland | habits(code).dangling), dtype=pl.String).implode())
        self._lexical = self._meaningful & (texts.str.contains(r"\pL\pM*\pL|\p{Lo}") & ~plain).to_numpy()
        self._verb = content & (tags == "VERB").to_numpy()
        self._name = (tags == "PROPN").to_numpy()
        self._particle = np.zeros(len(words), bool)
        self._particle[words.of_type[words.kind_of_type & LISTED_PARTICLE > 0]] = True

        relations = [split_relation(name) for name in words.corpus.relation_names]
        self._linear = np.array([not name for _, name, _ in relations])
        self._of_particle = np.array([name == "compound:prt" for _, name, _ in relations])
        self._of_object = np.array([kind == "obj" for kind, _, _ in relations])
        self._of_conjunct = np.array([kind == "conj" for kind, _, _ in relations])
        self._of_preposition = np.array([bool(preposition) for _, _, preposition in relations])
        self._of_subject = np.array([kind in SUBJECTS for kind, _, _ in relations])
        self._of_clause = np.array([name == "acl" and not preposition for _, name, preposition in relations])
        self._fixed_order = code == "en"

    def is_grammatical(self, words: np.ndarray) -> bool:
        """Whether the headword is a function word, whose grammar is then what there is to see."""
        return not (self._meaningful[words] | self._verb[words]).any()

    def passes(
        self, headword: Headword, others: np.ndarray, relations: np.ndarray, is_x: np.ndarray, traits: np.ndarray
    ) -> np.ndarray:
        wanted = self._lexical[others]
        if headword.pos != "NOUN":  # A noun with a particle is a verb that was tagged wrongly.
            wanted |= self._of_particle[relations]
        wanted |= self._verb[others] & self._of_object[relations]  # have a role
        wanted |= self._particle[others] & self._linear[relations] & is_x
        if headword.pos != "PROPN":
            wanted &= ~self._name[others]
        # Far from a verb, a conjunct opens a new clause, and an English preposition gives a time or place.
        loose = self._of_conjunct[relations] | (self._of_preposition[relations] & self._fixed_order)
        wanted &= (traits & CLOSE > 0) | ~(loose & (self._verb[others] | (headword.pos == "VERB")))
        # The decision made only repeats make a decision.
        wanted &= (traits & INFINITIVE > 0) | ~self._of_clause[relations]
        return wanted & (traits & FRAGMENT == 0)

    def beats_chance(self, relations: np.ndarray, traits: np.ndarray) -> np.ndarray:
        """A verb chooses its subjects more freely than its objects, so they must show more."""
        needed = np.where(self._of_subject[relations], STRONGLY_ATTRACTED, ATTRACTED)
        return (traits & needed > 0) | self._of_particle[relations]
