"""The longer stretch that most occurrences of a pair share: as a matter of fact, for matter and fact."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from colloc_gui.corpus.words import CONTENT, PUNCTUATION, Words
from colloc_gui.lexicon.collocation import Collocation
from colloc_gui.lexicon.forms import span_texts
from colloc_gui.lexicon.habits import habits
from colloc_gui.lexicon.sampling import even_sample

SAMPLED = 400
MOST_ADDED = 4  # on either side
LONGEST_SPAN = 8
FEWEST = 3
_NOTHING = -1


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


def longer_expression(words: Words, xs: np.ndarray, ys: np.ndarray, pair: Collocation) -> Longer | None:
    if len(xs) < FEWEST:
        return None
    firsts, lasts = np.minimum(xs, ys), np.maximum(xs, ys)
    sample = even_sample(len(xs), SAMPLED)
    stretch, span = _shared_stretch(words, firsts[sample], lasts[sample])
    if not stretch:
        return None
    # An article at either end belongs to the sentence.
    articles, start, end = habits(words.corpus.language).articles, min(stretch), max(stretch)
    while start < 0 and words.table["text"][int(stretch[start])].lower() in articles:
        start += 1
    while end > span and words.table["text"][int(stretch[end])].lower() in articles:
        end -= 1
    firsts = firsts[(lasts - firsts == span) & (firsts + start >= 0) & (firsts + end < len(words.corpus))]
    for offset in range(start, end + 1):
        firsts = firsts[words.at(firsts + offset) == stretch[offset]]
    inner_content = (words.kinds_at(firsts[0] + np.arange(1, span)) & CONTENT).any()
    if end - start == span and not inner_content:
        return None
    starts = firsts + start
    shown = starts[even_sample(len(starts), SAMPLED)]
    spellings = span_texts(words, shown, shown + end - start).alias("text").value_counts()
    form = spellings.sort(pl.col("count"), "text", descending=[True, False])["text"][0]
    if len(form.split()) <= len(pair.form.split()):
        return None
    documents = len(np.unique(words.corpus.documents_of(starts)))
    return Longer(Collocation(pair.names, form, len(starts), documents, longer=True), starts, starts + end - start)
