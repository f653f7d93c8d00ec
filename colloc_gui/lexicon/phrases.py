"""Natural forms from a parse: the two words with the function words that hold them together, and nothing else."""

from collections import Counter
from collections.abc import Callable, Hashable
from itertools import pairwise

import numpy as np

from colloc_gui.common.arrays import bounds_of
from colloc_gui.corpus.corpus import UNSPELT
from colloc_gui.corpus.words import Words
from colloc_gui.lexicon.habits import habits
from colloc_gui.lexicon.inflection import Features, Inflector
from colloc_gui.lexicon.phrase_reader import Phrase, PhraseReader, Token
from colloc_gui.lexicon.relations import SUBJECTS, split_relation

_MODIFIERS = ("amod", "compound", "det", "nummod", "flat", "advmod", "npadvmod")
_NOUNS = ("NOUN", "PROPN")
_AGREEMENT = ("Gender", "Animacy", "Number")
# The singular and the indefinite article are how dictionaries cite, so a minority of the occurrences is enough.
_SINGULAR_SHARE, _INDEFINITE_SHARE = 0.3, 0.2
_ADJECTIVE_SHARE = 0.7


def _commonest(phrases: list[Phrase], key: Callable[[Phrase], Hashable]) -> list[Phrase]:
    keys = list(map(key, phrases))
    winner = Counter(keys).most_common(1)[0][0]
    return [phrase for phrase, own in zip(phrases, keys, strict=True) if own == winner]


def _preferring(phrases: list[Phrase], test: Callable[[Phrase], object], share: float = 0.0) -> list[Phrase]:
    passed = list(filter(test, phrases))
    return passed if passed and len(passed) >= share * len(phrases) else phrases


def _text(token: Token | None) -> str:
    return token.text if token else ""


def _is_singular(token: Token) -> bool:
    return "Number=Plur" not in token.feats


def _is_nominative(token: Token) -> bool:
    return token.features.get("Case", "Nom") == "Nom"


def _nominative_of(noun: Token) -> Features:
    return {name: noun.features[name] for name in _AGREEMENT if name in noun.features} | {"Case": "Nom"}


def _with_usual_object(phrases: list[Phrase]) -> list[Phrase]:
    """The head's object belongs to the form only where it is mostly the same one."""
    usual = _commonest(phrases, lambda p: _text(p.bare_object))
    if len(usual) > max(len(phrases) / 2, 1) and usual[0].bare_object:
        return usual
    return [phrase._replace(bare_object=None) if phrase.bare_object else phrase for phrase in phrases]


def _written(*tokens: Token | None) -> str:
    present = sorted(token for token in tokens if token and token.text)
    text = present[0].text
    for before, token in pairwise(present):
        text += token.text if before.joined and token.position == before.position + 1 else f" {token.text}"
    return text


class PhraseForms:
    def __init__(self, words: Words) -> None:
        self._corpus = words.corpus
        self._habits = habits(words.corpus.language)
        self._inflector = Inflector(words.corpus)
        self._reader = PhraseReader(words.corpus)

    def of(self, xs: np.ndarray, ys: np.ndarray, sizes: np.ndarray) -> list[str]:
        """A form for each run of occurrences of a dependent x and its head y."""
        phrases, bounds = self._reader.phrases(xs, ys), bounds_of(sizes)
        relations = self._corpus.relations[xs[bounds[:-1]]].tolist()
        return [
            self._form(phrases[start:end], self._corpus.relation_names[relation])
            for (start, end), relation in zip(pairwise(bounds.tolist()), relations, strict=True)
        ]

    def _form(self, phrases: list[Phrase], relation: str) -> str:
        kind, name, preposition = split_relation(relation)
        head, dependent = phrases[0].head, phrases[0].dependent
        if kind in SUBJECTS:
            return self._clause(phrases)
        if kind == "conj":
            return self._coordination(phrases)
        if preposition:  # It can stand out of reach.
            phrases = _preferring(phrases, lambda p: p.preposition)
        phrases = _preferring(phrases, lambda p: p.hyphen, 0.5)
        if all(phrase.hyphen for phrase in phrases):
            return self._as_found(phrases, lambda p: (p.dependent, p.hyphen, p.head))
        if name == "compound:prt" and self._habits.particle_joins:
            return dependent.text + head.lemma.removeprefix(dependent.text)
        if head.pos in ("VERB", "AUX"):
            return self._verb_phrase(phrases, kind in _MODIFIERS and name != "compound:prt")
        if head.pos in _NOUNS:
            phrases = _preferring(phrases, lambda p: _is_singular(p.head), _SINGULAR_SHARE)
            phrases = _preferring(phrases, lambda p: _is_nominative(p.head))
            if kind in _MODIFIERS and not preposition:
                return self._modified_noun(phrases)
        elif dependent.pos != "ADJ":
            phrases = _preferring(phrases, lambda p: p.head.text == p.head.lemma)
        best = self._complement(phrases)
        head = _commonest(phrases, lambda p: p.head.text)[0].head
        text = self._cited(head) or head.text
        return _written(best.head.spelt(text), *self._complement_words(best))

    def _as_found(self, phrases: list[Phrase], parts: Callable[[Phrase], tuple[Token | None, ...]]) -> str:
        """The commonest wording. All its words come from one occurrence, so they agree."""
        return _written(*parts(_commonest(phrases, lambda p: tuple(map(_text, parts(p))))[0]))

    def _clause(self, phrases: list[Phrase]) -> str:
        phrases = _with_usual_object(_commonest(phrases, lambda p: _text(p.particle)))
        phrases = _preferring(phrases, lambda p: p.dependent.position < p.head.position)
        phrases = _preferring(phrases, lambda p: "VerbForm=Fin" in (p.auxiliary or p.head).feats)
        phrases = _preferring(phrases, lambda p: "Tense=Pres" in (p.auxiliary or p.head).feats, _INDEFINITE_SHARE)

        def parts(phrase: Phrase) -> tuple[Token | None, ...]:
            auxiliary = phrase.auxiliary if phrase.auxiliary and "VerbForm=Inf" not in phrase.auxiliary.feats else None
            subject, clitic = phrase.dependent, phrase.particle or auxiliary
            if clitic and clitic.position < min(subject.position, phrase.head.position):  # It cannot come first.
                subject = subject._replace(position=-1)
            return subject, phrase.head, auxiliary, phrase.particle, phrase.bare_object

        return self._as_found(phrases, parts)

    def _cited(self, token: Token) -> str | None:
        """The word in the case that dictionaries cite, or None where its form cannot be told."""
        if _is_nominative(token):
            return token.text
        if "Polarity=Neg" in token.feats or token.features.get("Degree", "Pos") != "Pos":
            return None
        if token.pos not in _NOUNS or _is_singular(token):
            return token.lemma
        return self._inflector.form(token.lemma, token.pos, _nominative_of(token))

    def _modified_noun(self, phrases: list[Phrase]) -> str:
        phrases = _preferring(phrases, lambda p: p.dependent.features.get("Degree", "Pos") == "Pos", _SINGULAR_SHARE)
        best = _commonest(phrases, lambda p: (p.dependent.text, p.head.text))[0]
        noun, modifier = best.head, best.dependent
        if self._habits.article_declines:
            return _written(best.head_determiner, noun, modifier)
        if _is_nominative(noun) or (cited := self._cited(noun)) is None:
            return _written(noun, modifier)
        if "Case" not in modifier.features:  # Unless it is an adjective, it does not agree.
            return _written(noun if modifier.pos == "ADJ" else noun.spelt(cited), modifier)
        agreeing = self._cited(modifier) and self._inflector.form(modifier.lemma, modifier.pos, _nominative_of(noun))
        return _written(noun.spelt(cited), modifier.spelt(agreeing)) if agreeing else _written(noun, modifier)

    def _coordination(self, phrases: list[Phrase]) -> str:
        phrases = _preferring(phrases, lambda p: p.conjunction)
        phrases = _preferring(phrases, lambda p: _is_nominative(p.head) and _is_nominative(p.dependent))
        best = _commonest(phrases, lambda p: (p.head.text, _text(p.conjunction), p.dependent.text))[0]
        both = best.head, best.dependent
        cited = [word.lemma if word.pos == "VERB" else self._cited(word) for word in both]
        first, second = cited if all(cited) else map(_text, both)
        return f"{first} {best.conjunction.text} {second}" if best.conjunction else f"{first}, {second}"

    def _article(self, phrase: Phrase) -> str:
        if phrase.possessive and phrase.possessive.pos in ("PRON", "DET") and phrase.head.pos == "VERB":
            return self._habits.possessive
        article = _text(phrase.determiner).lower()
        return article if article in self._habits.articles else ""

    def _stand_in(self, phrase: Phrase) -> str:
        """For this, any or John's: the definite article, where the language has just one."""
        definite = self._habits.definite
        return min(definite) if len(definite) == 1 else _text(phrase.determiner) if definite else ""

    def _complement(self, phrases: list[Phrase]) -> Phrase:
        """The occurrence whose dependent, with its article and preposition, is the one to cite."""
        everything = len(phrases)
        phrases = _commonest(phrases, lambda p: (p.dependent.position > p.head.position, _text(p.fixed)))
        if phrases[0].dependent.pos in _NOUNS:
            phrases = _preferring(phrases, lambda p: _is_singular(p.dependent), _SINGULAR_SHARE)
            phrases = _preferring(phrases, lambda p: self._article(p) in self._habits.indefinite, _INDEFINITE_SHARE)
            # Any decision and John's decision do not show that the noun can stand bare.
            phrases = _preferring(phrases, lambda p: not p.possessive, 0.5)
            phrases = _preferring(phrases, lambda p: self._article(p) or not (p.determiner or p.possessive))
        elif phrases[0].dependent.pos == "VERB":
            phrases = _preferring(phrases, lambda p: p.dependent.text == p.dependent.lemma, 0.5)
        phrases = _commonest(phrases, lambda p: (self._article(p), _text(p.marker), p.dependent.text))
        # A preposition's shape can depend on the very next word: ze vztahů.
        best = min(phrases, key=lambda p: abs(p.dependent.position - (p.preposition or p.head).position))
        usual = _commonest(phrases, lambda p: _text(p.adjective))
        if usual[0].adjective and len(usual) >= max(3, _ADJECTIVE_SHARE * len(phrases), everything / 3):
            return usual[0]
        elides = self._habits.elides and best.adjective and best.adjective < best.dependent
        return best if elides and (best.determiner or best.possessive) else best._replace(adjective=None)

    def _complement_words(self, phrase: Phrase) -> list[Token | None]:
        corpus, dependent = self._corpus, phrase.dependent
        words = [dependent, phrase.preposition, phrase.fixed, phrase.marker if dependent.pos == "VERB" else None]
        words.append(phrase.adjective)
        holder = phrase.determiner or phrase.possessive
        if holder and (article := self._article(phrase) or self._stand_in(phrase)):
            following = min(dependent, phrase.adjective or dependent)
            if corpus.language == "en" and article in ("a", "an") and holder.position + 1 != following.position:
                article = _english_article(following.text)
            if phrase.preposition and corpus.spelling_codes[corpus.tokens[holder.position]] == UNSPELT:
                contraction = corpus.spellings[int(corpus.tokens[phrase.preposition.position])]
                words[1], article = phrase.preposition.spelt(contraction), ""
            words.append(holder.spelt(article))
        return words

    def _verb_phrase(self, phrases: list[Phrase], adverbial: bool) -> str:
        phrases = _commonest(phrases, lambda p: p.particle.lemma if p.particle else "")
        participles = [p for p in phrases if "VerbForm=Part" in p.head.feats and "Tense=Past" in p.head.feats]
        passive = self._corpus.language == "en" and len(participles) > 0.6 * len(phrases)
        if adverbial and passive:  # heavily armed
            return self._as_found(participles, lambda p: (p.dependent, p.head, p.particle))
        best = self._complement(_with_usual_object(phrases))
        # Involved in a decision, but depend on the weather.
        cited = f"be {participles[0].head.text}" if passive and best.preposition else best.head.lemma
        particle = _text(best.particle)
        if self._habits.particle_joins and best.particle and best.particle.pos != "PRON":
            cited, particle = particle + cited.removeprefix(particle), ""
        verb = " ".join(filter(None, [cited, _text(best.bare_object), particle]))
        complement = _written(*self._complement_words(best))
        verb_last = self._habits.verb_last or (adverbial and best.dependent.position < best.head.position)
        return f"{complement} {verb}" if verb_last else f"{verb} {complement}"


def _english_article(noun: str) -> str:
    noun = noun.lower()
    vowel = noun[0] in "aeiou" and not noun.startswith(("uni", "use", "usa", "uti", "eu", "one"))
    return "an" if vowel or noun.startswith(("hour", "heir", "hono")) else "a"
