"""Natural forms: a pair as a dictionary would print it, from a sample of its occurrences."""

from collections import defaultdict
from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl

from colloc_gui.common.arrays import bounds_of
from colloc_gui.corpus.shard import SENTENCE_START
from colloc_gui.corpus.words import Words
from colloc_gui.lexicon.collocation import Collocation, Names
from colloc_gui.lexicon.habits import habits
from colloc_gui.lexicon.phrases import PhraseForms
from colloc_gui.lexicon.sampling import even_sample
from colloc_gui.pipeline.result import Extraction

SPANS_SAMPLED = 100
PHRASES_SAMPLED = 48
# A spelling counts so many times over for each word in its base form, and for an indefinite article between them.
BASE_FORM_WEIGHT, _INDEFINITE_WEIGHT = 2.5, 3


def span_texts(words: Words, firsts: np.ndarray, lasts: np.ndarray) -> pl.Series:
    """The spans as written, but for a capital that is there only because a sentence starts."""
    corpus = words.corpus
    starts = corpus.spelt_from(firsts)
    texts = corpus.text(starts, lasts + 1).str.strip_chars_end()
    opening = np.flatnonzero(corpus.marks[starts] & SENTENCE_START)
    opening = opening[words.table["text"].gather(words.at(starts[opening])).str.contains(r"^\p{Ll}").to_numpy()]
    opening = opening[~texts[opening].str.contains(r"^.+\p{Lu}").to_numpy()]
    return texts.scatter(opening, texts[opening].str.to_lowercase())


class NaturalForms:
    def __init__(self, words: Words, dependencies: bool) -> None:
        self._words = words
        self._phrases = PhraseForms(words) if dependencies else None
        self.sample_size = PHRASES_SAMPLED if dependencies else SPANS_SAMPLED

    def of(self, xs: np.ndarray, ys: np.ndarray, sizes: np.ndarray) -> list[str]:
        """A form for each run of sampled occurrences."""
        if not len(sizes):
            return []
        return (self._phrases.of if self._phrases else self._spans)(xs, ys, sizes)

    def of_pair(self, xs: np.ndarray, ys: np.ndarray) -> str:
        """The form of one pair, given all its occurrences."""
        sample = even_sample(len(xs), self.sample_size)
        return self.of(xs[sample], ys[sample], np.array([len(sample)]))[0]

    def _spans(self, xs: np.ndarray, ys: np.ndarray, sizes: np.ndarray) -> list[str]:
        """With no parse, only a spelling that really occurs is safe. Of those, the most dictionary-like."""
        words, corpus = self._words, self._words.corpus

        def spelt(positions: np.ndarray) -> pl.Series:
            return corpus.spellings.gather(corpus.tokens[positions]).str.to_lowercase()

        weights = np.ones(len(xs))
        for positions in (xs, ys):
            is_base = spelt(positions) == words.table["text"].gather(words.at(positions)).str.to_lowercase()
            weights[is_base.to_numpy()] *= BASE_FORM_WEIGHT
        indefinite = np.isin(spelt(ys - 1).to_list(), list(habits(corpus.language).indefinite))
        weights[indefinite & (ys - xs > 1)] *= _INDEFINITE_WEIGHT
        weights -= 0.01 * np.minimum(ys - xs, 50)  # Of equals, the shorter.
        texts, votes = span_texts(words, xs, ys).to_list(), weights.tolist()
        forms = []
        for start, end in pairwise(bounds_of(sizes).tolist()):
            totals: dict[str, float] = defaultdict(float)
            for text, vote in zip(texts[start:end], votes[start:end], strict=True):
                totals[text] += vote
            forms.append(max(totals, key=totals.__getitem__))
        return forms


_FORMS: WeakKeyDictionary[Extraction, NaturalForms] = WeakKeyDictionary()


def natural_forms(extraction: Extraction) -> NaturalForms:
    """One for each extraction, because it remembers the paradigms that it has worked out."""
    if extraction not in _FORMS:
        _FORMS[extraction] = NaturalForms(extraction.words, extraction.settings.pairs == "dependency")
    return _FORMS[extraction]


def collocation_of_row(extraction: Extraction, row: int, xs: np.ndarray, ys: np.ndarray) -> Collocation:
    """A candidate of the table, given its occurrences."""
    table, form = extraction.table, natural_forms(extraction).of_pair(xs, ys)
    return Collocation(Names.of_row(table, row), form, len(xs), table["documents"][row], row=row)
