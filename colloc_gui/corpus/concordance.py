"""Corpus lines around pairs of positions."""

from dataclasses import dataclass

import numpy as np

from colloc_gui.corpus.corpus import Corpus

# Unpunctuated text can make one sentence of a whole file.
MOST_TOKENS_EACH_SIDE = 300


@dataclass(frozen=True)
class Line:
    """The first five strings, joined, are the text as written; `first` and `second` are the two words."""

    left: str
    first: str
    between: str
    second: str
    right: str
    document: str
    sentence_id: str
    position: int


def concordance(corpus: Corpus, xs: np.ndarray, ys: np.ndarray, sentences_around: int = 0) -> list[Line]:
    """A line for each pair of positions: its sentence, and as many before and after it as its document has."""
    firsts, seconds = corpus.spelt_from(np.minimum(xs, ys)), corpus.spelt_from(np.maximum(xs, ys))
    sentences, documents = corpus.sentences_of(firsts), corpus.documents_of(firsts)
    opening = corpus.sentences_of(corpus.document_bounds[documents])
    closing = corpus.sentences_of(corpus.document_bounds[documents + 1])
    reach = MOST_TOKENS_EACH_SIDE * (sentences_around + 1)
    starts = np.maximum(corpus.sentence_bounds[np.maximum(sentences - sentences_around, opening)], firsts - reach)
    ends = np.minimum(corpus.sentence_bounds[np.minimum(sentences + sentences_around + 1, closing)], seconds + reach)
    cuts = np.stack([starts, firsts, firsts + 1, np.maximum(seconds, firsts + 1), seconds + 1, ends], axis=1)
    parts = corpus.text(cuts[:, :-1].ravel(), cuts[:, 1:].ravel()).to_list()
    names = corpus.documents["name"].gather(documents).to_list()
    given_ids = corpus.sentence_ids.gather(sentences).to_list() if len(corpus.sentence_ids) else [None] * len(firsts)
    lines = []
    for index, given_id in enumerate(given_ids):
        left, first, between, second, right = parts[5 * index : 5 * index + 5]
        lines.append(
            Line(
                left=left,
                first=first.rstrip(),
                between=first[len(first.rstrip()) :] + between,
                second=second.rstrip(),
                right=(second[len(second.rstrip()) :] + right).rstrip(),
                document=names[index],
                sentence_id=given_id or str(sentences[index] - opening[index] + 1),
                position=int(firsts[index]),
            )
        )
    return lines
