"""The longer stretch that most occurrences of a pair share: as a matter of fact, for matter and fact."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from colloc_gui.corpus.words import CONTENT, PUNCTUATION, Words
from colloc_gui.lexicon.collocation import Collocation
from colloc_gui.lexicon.forms import BASE_FORM_WEIGHT, span_texts
from colloc_gui.lexicon.habits import habits
from colloc_gui.lexicon.sampling import even_sample

SAMPLED = 400
MOST_ADDED = 4  # on either side
LONGEST_SPAN = 8
FEWEST = 3
_NOTHING = -1
_END_TAGS = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "ADP")


@dataclass(frozen=True, eq=False)
class Longer:
    collocation: Collocation
    firsts: np.ndarray  # positions of the first and last word of each occurrence
    lasts: np.ndarray


def _words_at(words: Words, positions: np.ndarray, anchors: np.ndarray) -> np.ndarray:
    """The words, but nothing for punctuation and beyond the anchor's sentence."""
    corpus = words.corpus
    inside = positions.clip(0, len(corpus) - 1)
    usable = (inside == positions) & (corpus.sentences_of(inside) == corpus.sentences_of(anchors))
    return np.where(usable & (words.kinds_at(inside) & PUNCTUATION == 0), words.at(inside), _NOTHING)


def _shared_stretch(words: Words, firsts: np.ndarray, lasts: np.ndarray) -> tuple[dict[int, int], int]:
    """The word at each offset from the pair's first word that most occurrences have, and the pair's own span."""
    needed = max(len(firsts) // 2 + 1, FEWEST)
    span = int(np.bincount(lasts - firsts).argmax())
    firsts = firsts[lasts - firsts == span]
    stretch: dict[int, int] = {}

    def add(offset: int) -> bool:
        nonlocal firsts
        found = words.at(firsts + offset) if 0 <= offset <= span else _words_at(words, firsts + offset, firsts)
        values, counts = np.unique(found[found != _NOTHING], return_counts=True)
        if not len(values) or counts.max() < needed:
            return False
        stretch[offset] = values[counts.argmax()]
        firsts = firsts[found == stretch[offset]]
        return True

    if span > LONGEST_SPAN or not all(map(add, range(span + 1))):
        return {}, span
    for offsets in (range(-1, -MOST_ADDED - 1, -1), range(span + 1, span + MOST_ADDED + 1)):
        if all(map(add, offsets)):  # What goes on and on is a repeated sentence, not an expression.
            return {}, span
    return stretch, span


def _cited(words: Words, firsts: np.ndarray, lasts: np.ndarray) -> str:
    """The commonest spelling, with its first word as dictionaries cite it where that is safe."""
    corpus = words.corpus
    found = corpus.types[corpus.tokens[firsts]].with_columns(text=span_texts(words, firsts, lasts))
    oblique = pl.col("feats").str.contains("Case=") & ~pl.col("feats").str.contains("Case=Nom")
    is_base = found["form"] == words.table["text"].gather(words.at(firsts))
    weight = 1 + (BASE_FORM_WEIGHT - 1) * pl.lit(is_base)
    ranked = found.with_columns(oblique=oblique & (pl.col("pos") != "ADP"), count=pl.len().over("text") * weight)
    best = ranked.sort("oblique", "count", "text", descending=[False, True, False]).row(0, named=True)
    first, space, rest = best["text"].partition(" ")
    finite = corpus.language == "en" and "VerbForm=Fin" in best["feats"]
    lone_noun = best["oblique"] and best["pos"] == "NOUN" and "Number=Sing" in best["feats"]
    if first == best["form"] and best["lemma"] and (finite or lone_noun or first.lower() == best["lemma"]):
        first = best["lemma"]
    return first + space + rest


def _can_be_an_end(words: Words, word: int) -> bool:
    """An article, pronoun or conjunction at either end belongs to the sentence."""
    corpus, lists = words.corpus, habits(words.corpus.language)
    if corpus.tagged:
        return corpus.types["pos"][int(corpus.tokens[words.index[words.index_bounds[word]]])] in _END_TAGS
    return words.table["text"][int(word)].lower() not in lists.articles | lists.dangling


def longer_expression(words: Words, xs: np.ndarray, ys: np.ndarray, pair: Collocation) -> Longer | None:
    if len(xs) < FEWEST:
        return None
    firsts, lasts = np.minimum(xs, ys), np.maximum(xs, ys)
    sample = even_sample(len(xs), SAMPLED)
    stretch, span = _shared_stretch(words, firsts[sample], lasts[sample])
    if not stretch:
        return None
    start, end = min(stretch), max(stretch)
    while start < 0 and not _can_be_an_end(words, stretch[start]):
        start += 1
    while end > span and not _can_be_an_end(words, stretch[end]):
        end -= 1
    firsts = firsts[(lasts - firsts == span) & (firsts + start >= 0) & (firsts + end < len(words.corpus))]
    for offset in range(start, end + 1):
        firsts = firsts[words.at(firsts + offset) == stretch[offset]]
    inner_content = (words.kinds_at(firsts[0] + np.arange(1, span)) & CONTENT).any()
    if end - start == span and not inner_content:
        return None
    starts = firsts + start
    shown = starts[even_sample(len(starts), SAMPLED)]
    form = _cited(words, shown, shown + end - start)
    if len(form.split()) <= len(pair.form.split()):
        return None
    documents = len(np.unique(words.corpus.documents_of(starts)))
    return Longer(Collocation(pair.names, form, len(starts), documents, longer=True), starts, starts + end - start)
