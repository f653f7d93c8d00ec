"""The context measures against their definitions, written out with dense vectors."""

from collections import Counter, defaultdict

import numpy as np
import pytest
from scipy.stats import entropy

import colloc_gui
from colloc_gui.measures.context_sums import lb
from tests.corpora import random_documents, write_conllu

SPAN, DIMENSIONS = 3, 9


def cosine(u, v):
    return u @ v / np.sqrt((u @ u) * (v @ v))


def dice(u, v):
    return 2 * (u @ v) / (u @ u + v @ v)


class Literal:
    def __init__(self, documents):
        self.near = defaultdict(Counter)
        self.sides = defaultdict(lambda: (Counter(), Counter()))
        self.frequency = Counter()
        for document in documents:
            words = [token[:2] for sentence in document for token in sentence]
            self.frequency.update(words)
            start = 0
            for sentence in document:
                edged = [None, *(token[:2] for token in sentence), None]
                for index, (form, tag, head, relation) in enumerate(sentence):
                    self.add_window((form, tag), words, start + index, start + index)
                    if head:
                        pair = (form, tag), edged[head], relation
                        first, last = sorted((index, head - 1))
                        self.add_window(pair, words, start + first, start + last)
                        self.sides[pair][0][edged[first]] += 1
                        self.sides[pair][1][edged[last + 2]] += 1
                start += len(sentence)
        content = [word for word in self.frequency if word[1] in ("NOUN", "VERB", "ADJ")]
        self.dimensions = sorted(content, key=lambda word: (-self.frequency[word], word))[:DIMENSIONS]

    def add_window(self, key, words, first, last):
        self.near[key].update(words[max(0, first - SPAN) : first] + words[last + 1 : last + 1 + SPAN])

    def vector(self, key):
        return np.array([self.near[key][word] for word in self.dimensions], float)

    def measures(self, row):
        x, y = (row.x, row.x_pos), (row.y, row.y_pos)
        pair = x, y, row.relation
        fx, fy, fxy = self.vector(x), self.vector(y), self.vector(pair)
        left, right = (entropy(list(side.values()), base=2) for side in self.sides[pair])
        yield "left_context_entropy", left
        yield "right_context_divergence", row.f_y / row.n * np.log2(row.f_y / row.n) + right
        yield "phrase_word_cooccurrence", (self.near[pair][x] + self.near[pair][y]) / (2 * row.f_xy)
        yield "word_association", (self.near[y][x] + self.near[x][y] - 2 * row.f_xy) / (2 * row.f_xy)
        yield "context_entropy", entropy(fxy, base=2) if fxy.any() else np.nan
        if not (fx.any() and fy.any()):
            yield "l1_norm", np.nan
            return
        px, py = fx / fx.sum(), fy / fy.sum()
        rows = np.array([self.vector(word) for word in self.dimensions])
        counts = np.array([self.frequency[word] for word in self.dimensions])
        confusion = (fx * fy / np.maximum(rows.sum(axis=1), 1) ** 2 * counts).sum() / self.frequency.total()
        for prefix, p, other, marginal in (("", px, fy, row.f_x), ("reverse_", py, fx, row.f_y)):
            q = (other + 0.5) / (other.sum() + DIMENSIONS / 2)
            yield f"{prefix}cross_entropy", -p @ np.log2(q)
            yield f"{prefix}kl_divergence", entropy(p, q, base=2)
            yield f"{prefix}skew_divergence", entropy(p, 0.99 * other / other.sum() + 0.01 * p, base=2)
            yield f"{prefix}confusion_probability", confusion * row.n / marginal
        yield "intersection", dice(np.sign(fx), np.sign(fy))
        yield "euclidean_norm", np.linalg.norm(px - py)
        yield "cosine_norm", cosine(px, py)
        yield "l1_norm", np.abs(px - py).sum()
        yield "jensen_shannon", (entropy(px, px + py, base=2) + entropy(py, px + py, base=2)) / 2
        yield "cosine_pmi", cosine(*(np.log2(np.where(p > 0, p * counts.sum() / counts, 1)) for p in (px, py)))
        df = np.maximum((rows > 0).sum(axis=0), 1)
        for weighting, weigh in (("boolean", np.sign), ("tf", np.array), ("tfidf", lambda f: f / df)):
            for similarity in (cosine, dice):
                value = sum(similarity(weigh(f), weigh(fxy)) for f in (fx, fy)) / 2 if fxy.any() else np.nan
                yield f"{similarity.__name__}_context_{weighting}", value


@pytest.mark.parametrize("seed", range(4))
def test_context_measures_follow_their_definitions(tmp_path, seed):
    documents = random_documents(seed)
    corpus = write_conllu(tmp_path / "c.conllu", documents)
    table = colloc_gui.extract(corpus, min_freq=1, patterns="all", context_span=SPAN, context_words=DIMENSIONS)
    literal = Literal(documents)
    assert len(table) > 20
    for row in table.itertuples():
        for name, expected in literal.measures(row):
            assert getattr(row, name) == pytest.approx(expected, rel=1e-5, abs=5e-6, nan_ok=True), (name, row[:6])


def test_the_logarithm_is_as_good_as_single_precision():
    values = np.geomspace(1e-12, 1e10, 5000).astype(np.float32)
    np.testing.assert_allclose([lb(value) for value in values], np.log2(values.astype(float)), rtol=2e-7, atol=1e-7)
