"""Where in the corpus a pair occurs, and whether its frequency can be trusted."""

from dataclasses import dataclass

import numpy as np

from colloc_gui.common.arrays import bounds_of, ranges
from colloc_gui.corpus.corpus import Corpus
from colloc_gui.lexicon.sampling import even_sample

SLICES = 200
_SENTENCES_COMPARED = 300
_TOKENS_COMPARED = 60
# Of fewer occurrences, "most" says nothing.
_FEWEST_TO_WARN = 3


@dataclass(frozen=True)
class Spread:
    strip: np.ndarray  # the occurrences in each of SLICES equal parts of the corpus
    summary: str
    warning: str


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def _repeated_share(corpus: Corpus, xs: np.ndarray) -> float:
    """The share of occurrences in the sentence that has most copies. Numbers may differ, as in a template."""
    sentences = corpus.sentences_of(xs[even_sample(len(xs), _SENTENCES_COMPARED)])
    starts = corpus.sentence_bounds[sentences]
    sizes = np.minimum(corpus.sentence_bounds[sentences + 1] - starts, _TOKENS_COMPARED)
    tokens = corpus.tokens[ranges(starts, sizes)]
    codes = corpus.spelling_codes[tokens] * ~corpus.spellings.gather(tokens).str.contains(r"\d").to_numpy()
    _, wording, counts = np.unique(
        np.add.reduceat(codes, bounds_of(sizes)[:-1]), return_inverse=True, return_counts=True
    )
    has_copies = len(np.unique(sentences[wording == counts.argmax()])) > 1
    return counts.max() / len(sentences) if has_copies else 0.0


def _warning(corpus: Corpus, xs: np.ndarray, per_document: np.ndarray) -> str:
    if len(xs) < _FEWEST_TO_WARN:
        return ""
    if (share := _repeated_share(corpus, xs)) > 0.5:
        return f"{share:.0%} of the occurrences are in one repeated sentence."
    top = int(per_document.argmax())
    share, expected = per_document[top] / len(xs), np.diff(corpus.document_bounds[top : top + 2])[0] / len(corpus)
    # A document that is much of the corpus holds much of everything.
    if share > (1 + expected) / 2:
        return f"{share:.0%} of the occurrences are in one document, {corpus.documents['name'][top]}."
    return ""


def spread(corpus: Corpus, xs: np.ndarray) -> Spread:
    """`xs` are the positions of the occurrences, ascending."""
    per_document = np.diff(np.searchsorted(xs, corpus.document_bounds))
    strip = np.diff(np.searchsorted(xs, np.arange(SLICES + 1) * len(corpus) // SLICES))
    documents = int(np.count_nonzero(per_document))
    place = (
        "the only document" if corpus.document_count == 1 else f"{documents:,} of {corpus.document_count:,} documents"
    )
    return Spread(strip, f"{times(len(xs)).capitalize()}, in {place}", _warning(corpus, xs, per_document))
