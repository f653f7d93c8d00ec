"""Plain names for the groups of a sketch, for the relations of Universal Dependencies and of spaCy's English models."""

from dataclasses import dataclass
from functools import cache

_CLASSES = {
    **{"ADJ": "adjective", "ADP": "preposition", "ADV": "adverb", "AUX": "auxiliary", "CCONJ": "conjunction"},
    **{"DET": "determiner", "INTJ": "interjection", "NOUN": "noun", "NUM": "number", "PART": "particle"},
    **{"PRON": "pronoun", "PROPN": "name", "SCONJ": "subordinator", "SYM": "symbol", "VERB": "verb", "X": "other word"},
}
# Where a title has the headword. No corpus text can hold this character.
HEADWORD = "\0"

# Relations, the title where the headword is their head, and the title where it is the dependent, in sketch order.
# W is the headword, and C the collocates' word class, which then splits the group.
_LEXICAL = (
    ("amod", "C modifying W", "C modified by W"),
    ("obj", "objects of W", "C with W as object"),
    ("compound:prt", "particles with W", "C with the particle W"),
    ("advmod", "C modifying W", "C modified by W"),
    ("compound", "C modifying W", "C modified by W"),
    ("compound:lvc", "light-verb partners of W", "light verbs with W"),
    ("nsubj", "subjects of W", "C with W as subject"),
    ("nsubj:pass nsubjpass", "passive subjects of W", "C with W as passive subject"),
    ("iobj dative", "indirect objects of W", "C with W as indirect object"),
    ("xcomp acomp attr oprd advcl:pred", "C completing W", "C completed by W"),
    ("conj", "W and/or …", "… and/or W"),
    ("nmod", "C attached to W", "C with W attached"),
    ("obl:arg", "objects of W in other cases", "C with W as object in another case"),
    ("obl:agent", "agents of W", "C with W as agent"),
    ("obl", "circumstances of W", "C with W as circumstance"),
    ("acl", "verbs following W", "C followed by W"),
    ("nmod:poss poss", "possessors of W", "C possessed by W"),
)
# These hold grammar, or words that merely share a sentence.
_GRAMMATICAL = (
    ("acl:relcl relcl", "relative clauses on W", "C with W in a relative clause"),
    ("npadvmod obl:npmod obl:tmod nmod:npmod nmod:tmod", "times and measures with W", "C with W as time or measure"),
    ("advmod:emph", "focusing words with W", "C put in focus by W"),
    ("det predet", "determiners of W", "C determined by W"),
    ("nummod quantmod clf", "numbers with W", "C counted by W"),
    ("case prep", "prepositions with W", "C with the preposition W"),
    ("pobj pcomp", "objects of the preposition W", "prepositions before W"),
    ("agent", "prepositions that bring in the agent of W", "C whose agent W brings in"),
    ("aux auxpass cop", "auxiliaries of W", "C with the auxiliary W"),
    ("neg", "negations of W", "C negated by W"),
    ("mark cc preconj", "conjunctions with W", "C with the conjunction W"),
    ("expl", "reflexive and dummy pronouns with W", "C with the pronoun W"),
    ("fixed flat goeswith", "fixed phrases and names that start with W", "fixed phrases and names that go on with W"),
    ("appos", "words in apposition to W", "C with W in apposition"),
    ("ccomp", "clauses completing W", "C completed by a clause with W"),
    ("csubj csubjpass", "clauses as subject of W", "C whose subject is a clause with W"),
    ("advcl", "adverbial clauses on W", "C with W in an adverbial clause"),
    ("parataxis list orphan", "words set beside W", "C with W set beside them"),
    ("discourse intj vocative", "interjections and addresses with W", "C with W as interjection or address"),
    ("dep meta dislocated reparandum", "other words that depend on W", "other words that W depends on"),
)
_ROWS = (*_LEXICAL, *_GRAMMATICAL)
_RANKS = {name: rank for rank, (names, _, _) in enumerate(_ROWS) for name in names.split()}
SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
_TAKE_PREPOSITIONS = ("nmod", "obl", "obj", "iobj", "xcomp", "acl")


@dataclass(frozen=True)
class Heading:
    template: str
    rank: int
    lexical: bool = True

    def title(self, headword: str) -> str:
        return self.template.replace(HEADWORD, headword)


def word_class(pos: str) -> str:
    return _CLASSES.get(pos, pos.lower() or "word")


def _filled(pattern: str, pos: str) -> str:
    plural = "auxiliaries" if pos == "AUX" else f"{word_class(pos)}s"
    return " ".join({"W": HEADWORD, "C": plural}.get(word, word) for word in pattern.split())


def split_relation(relation: str) -> tuple[str, str, str]:
    """obl:arg+na is obl, obl:arg and na."""
    name, _, preposition = relation.partition("+")
    return name.partition(":")[0], name, preposition


@cache
def heading(relation: str, headword_is_x: bool, headword_pos: str, collocate_pos: str) -> Heading:
    """The group of a pair. With no relation, x is the word on the left."""
    if not relation:
        return Heading(_filled("C after W" if headword_is_x else "C before W", collocate_pos), 0)
    kind, name, preposition = split_relation(relation)
    if preposition and kind in _TAKE_PREPOSITIONS:
        template = f"… {preposition} {HEADWORD}" if headword_is_x else f"{HEADWORD} {preposition} …"
        return Heading(template, _RANKS["nmod"])
    rank = _RANKS.get(name, _RANKS.get(kind, _RANKS["dep"]))
    pattern = _ROWS[rank][2 if headword_is_x else 1]
    if kind == "conj":  # Either order is the same relation.
        pattern = _ROWS[rank][1]
    if name == "acl" and not headword_is_x and collocate_pos != "VERB":
        return heading("acl:relcl", False, headword_pos, collocate_pos)
    if kind in ("amod", "compound") and name == kind and not headword_is_x and collocate_pos == "VERB":
        collocate_pos = "ADJ" if kind == "amod" else "NOUN"  # a leading role, the melting point
    # Nearly any verb can stand in a clause under another word.
    in_clause = headword_is_x and headword_pos == "VERB" and kind in ("acl", "xcomp")
    return Heading(_filled(pattern, collocate_pos), rank, rank < len(_LEXICAL) and not in_clause)
