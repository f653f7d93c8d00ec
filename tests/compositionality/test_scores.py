import random
import shutil
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from colloc_gui.common.errors import Cancelled
from colloc_gui.common.progress import Progress
from colloc_gui.compositionality import second_order
from colloc_gui.compositionality.bins import bin_names, thresholds
from colloc_gui.compositionality.evidence import context_words, senses
from colloc_gui.compositionality.items import candidate_items
from colloc_gui.compositionality.options import SCORES, Options
from colloc_gui.compositionality.scoring import Request, score_items
from colloc_gui.compositionality.second_order import EXPRESSION, SecondOrderSpace
from colloc_gui.pipeline.run import extract_table
from colloc_gui.pipeline.settings import Settings
from colloc_gui.ui.sample import SAMPLE_CORPUS
from tests.cli.test_extract import colloc
from tests.corpora import write_conllu, write_text

NOUNS, FUNCTION_WORDS = list("abcdefgh"), ["the", "of"]


def scored(request, scores=tuple(SCORES)):
    return score_items(request, scores, Progress())


def only_usage(request):
    words = request.words(Progress())
    return words, *request.usages(words, Progress())


class Literal:
    """The definitions, word for word and slowly. A span is a document, a first and a last position."""

    def __init__(self, documents, options):
        self.options = options
        self.texts = [[word for sentence in document for word in sentence] for document in documents]
        self.sentences = [[n for n, sentence in enumerate(document) for _ in sentence] for document in documents]
        counts = Counter(word for text in self.texts for word in text if word in NOUNS)
        self.dimensions = sorted(counts, key=lambda word: (-counts[word], word))[: options.dimensions]

    def tokens(self, word):
        return [(d, p, p) for d, text in enumerate(self.texts) for p, each in enumerate(text) if each == word]

    def occurrences(self, first, second):
        found = []
        for d, p, _ in self.tokens(first):
            near = range(p + 1, min(p + self.options.gap + 2, len(self.texts[d])))
            matches = [q for q in near if self.texts[d][q] == second and self.sentences[d][q] == self.sentences[d][p]]
            found += [(d, p, q) for q in matches[:1]]
        return found

    def window(self, d, first, last):
        span = self.options.context_span
        return self.texts[d][max(0, first - span) : first] + self.texts[d][last + 1 : last + 1 + span]

    def vector(self, spans):
        counts = Counter(word for span in spans for word in self.window(*span))
        return np.array([counts[word] for word in self.dimensions], float)

    def second_order(self, span):
        members = (word for word in self.window(*span) if word in NOUNS)
        return sum((self.vector(self.tokens(word)) for word in members), self.vector([]))

    def cosine(self, left, right, empty=np.nan):
        a, b = self.vector(left), self.vector(right)
        return 100 * a @ b / np.sqrt((a @ a) * (b @ b)) if a.any() and b.any() else empty

    def c1(self, pair, x, y, empty=np.nan):
        return (self.cosine(pair, x, empty) + self.cosine(pair, y, empty)) / 2


def random_corpus(seed, folder):
    chance = random.Random(seed)
    vocabulary = [*NOUNS, *FUNCTION_WORDS, "a", "a", "b"]
    documents = [[chance.choices(vocabulary, k=chance.randint(1, 12)) for _ in range(4)] for _ in range(10)]
    tagged = [
        [[(word, "NOUN" if word in NOUNS else "DET", 0, "root") for word in sentence] for sentence in document]
        for document in documents
    ]
    options = {"context_span": chance.randint(1, 6), "dimensions": chance.randint(3, 9), "gap": seed % 4}
    return documents, write_conllu(folder / "random.conllu", tagged), options


@pytest.mark.parametrize("seed", range(4))
def test_c1_and_c2_equal_the_literal_version(seed, tmp_path, request_for):
    documents, path, options = random_corpus(seed, tmp_path)
    pairs = [("a b", "A-N"), ("a b", "V-O"), ("c a", "S-V"), ("a a", "N-N"), ("the b", ""), ("a zebra", "")]
    request = request_for(path, pairs, **options)
    literal = Literal(documents, request.options)
    for (expression, kind), row in zip(pairs, scored(request, ["c1", "c2"]).to_dicts(), strict=True):
        x, y = expression.split()
        pair, head = literal.occurrences(x, y), x if kind == "V-O" else y
        inside = {(d, p, p) for d, *ends in pair for p in ends if literal.texts[d][p] == head}
        c2 = literal.cosine(inside, set(literal.tokens(head)) - inside)
        expected = len(pair), literal.c1(pair, literal.tokens(x), literal.tokens(y)), c2
        assert (row["occurrences"], row["c1"], row["c2"]) == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize("seed", range(4))
def test_c3_equals_the_literal_version_given_the_same_clusters(seed, tmp_path, request_for, monkeypatch):
    monkeypatch.setattr(second_order, "SAMPLE_SIZE", 40)  # So that most contexts are assigned, not fitted.
    monkeypatch.setattr(second_order, "POSITIONS_PER_BLOCK", 32)
    documents, path, options = random_corpus(seed, tmp_path)
    request = request_for(path, ["a b"], clusters=2 + seed, **options)
    literal, (words, usage) = Literal(documents, request.options), only_usage(request)
    space = SecondOrderSpace(words, request.options, Progress())
    found = space.cluster(usage, Progress())
    groups = literal.occurrences("a", "b"), literal.tokens("a"), literal.tokens("b")
    spans, starts = [span for group in groups for span in group], np.cumsum([0, *map(len, literal.texts)])
    assert [(starts[d] + p, starts[d] + q) for d, p, q in spans] == list(zip(found.firsts, found.lasts, strict=True))
    assert space.vectors(found.firsts, found.lasts) == pytest.approx(np.array(list(map(literal.second_order, spans))))
    cluster_of, expected = dict(zip(spans, found.clusters, strict=True)), 0
    assert len(set(found.clusters)) == 2 + seed
    for cluster in set(found.clusters):
        members = [[span for span in group if cluster_of[span] == cluster] for group in groups]
        expected += sum(map(len, members)) / len(spans) * literal.c1(*members, empty=0)
    assert scored(request)["c3"][0] == pytest.approx(expected)


def test_c3_with_one_cluster_is_c1(planted, request_for):
    table = scored(request_for(planted, ["great deal", "red tape"], clusters=1))
    assert table["c3"].to_list() == pytest.approx(table["c1"].to_list())


def test_scores_are_the_same_in_every_run_and_every_list(planted, request_for):
    request = request_for(planted, ["red tape", "great deal"])
    first = scored(request).select(*SCORES)
    shutil.rmtree(request.words(Progress()).folder)
    assert scored(request).select(*SCORES).equals(first)
    assert scored(request_for(planted, ["great deal"])).select(*SCORES).row(0) == pytest.approx(first.row(1), rel=1e-4)


@pytest.mark.parametrize("clusters", [2, 4])
def test_c3_separates_two_planted_senses(planted, request_for, clusters):
    request = request_for(planted, ["great deal"], clusters=clusters)
    found = senses(*only_usage(request), request.options, Progress())
    of_expression = found.clustering.clusters[found.clustering.sources == EXPRESSION]
    shop, amount = set(of_expression[:30]), set(of_expression[30:])
    assert len(of_expression) == 60 and not shop & amount
    for topic, members in (("shop", shop), ("amount", amount)):
        assert all(word.startswith(topic) for cluster in members for word in found.typical_words[cluster])
    in_shop = np.isin(found.clustering.clusters[found.drawn], list(shop))
    in_amount = np.isin(found.clustering.clusters[found.drawn], list(amount))
    assert not set(np.sign(found.points[in_shop, 0])) & set(np.sign(found.points[in_amount, 0]))


def test_score_tells_an_idiom_from_a_literal_phrase_and_marks_thin_evidence(planted, request_for):
    table = scored(request_for(planted, ["red tape", "red brush", "rare bird", "red bird"]))
    assert table["score_bin"].to_list() == ["low", "high", "", ""]
    assert table["c1_thin"].to_list() == [False, False, True, False]
    assert table.select(*SCORES).row(3) == pytest.approx([np.nan] * 4, nan_ok=True)


def test_context_words_are_shared_or_the_expressions_own(planted, request_for):
    def topics(expression):
        request = request_for(planted, [expression])
        found = context_words(*only_usage(request), request.options, Progress())
        return [{word[:-1] for word, _ in group} for group in (found.with_modifier, found.with_head, found.own)]

    assert topics("red tape") == [set(), set(), {"office"}]
    assert topics("great deal") == [{"amount"}, {"shop"}, set()]


def test_only_unusual_capitals_count_as_use_as_a_name(tmp_path, request_for):
    text = "They saw Silver Spoon on a rainy Monday.\nA spoon fell on Monday.\n" * 5
    table = scored(
        request_for(write_text(tmp_path / "c.txt", text), ["silver spoon", "rainy Monday"], "lower"), ["score"]
    )
    assert table["as_name"].to_list() == [0.5, 0]


def test_a_listed_word_is_matched_in_any_form_and_case(tmp_path, request_for):
    path = write_text(tmp_path / "c.txt", "She helps the children. He HELPED a child. They help. Children play.\n" * 3)
    expressions = ["help child", "Helped Children", "helping children"]
    assert scored(request_for(path, expressions), ["c1"])["occurrences"].to_list() == [6, 6, 6]
    assert scored(request_for(path, expressions, "lower"), ["c1"])["occurrences"].to_list() == [0, 0, 0]


def test_a_candidate_has_its_own_occurrences_and_the_head_of_its_parse():
    extraction = extract_table([SAMPLE_CORPUS], Settings(), [], Progress())
    table = extraction.table.with_row_index()
    rows = [table.filter(x=x, y=y)["index"][0] for x, y in (("heavy", "rain"), ("decision", "make"))]
    items = candidate_items(extraction, np.array(rows))
    assert items.select("type", "first", "second", "head_first").rows() == [
        ("A-N", "heavy", "rain", False),
        ("V-O", "make", "decision", True),
    ]
    request = Request(extraction.corpus, items, Options(extraction.settings.base), extraction)
    assert scored(request, ["c1"])["occurrences"].to_list() == table["f_xy"].gather(rows).to_list()
    words = request.words(Progress())
    heads = [words.table["text"].gather(usage.head.words).to_list() for usage in request.usages(words, Progress())]
    assert heads == [["rain"], ["make"]]


def test_score_does_not_follow_the_window_or_the_dimensions(planted, request_for):
    usual, other = (
        scored(request_for(planted, ["great deal"], **o)) for o in ({}, {"context_span": 2, "dimensions": 30})
    )
    assert usual["score"][0] == other["score"][0] and usual["c1"][0] != other["c1"][0]


@pytest.mark.parametrize("text", ["of the\n", "red tape\n", "red tape red tape red tape\n"])
@pytest.mark.parametrize("paper", [False, True])
def test_a_corpus_with_next_to_no_context_is_scored(text, paper, tmp_path, request_for):
    request = request_for(write_text(tmp_path / "c.txt", text), [text[:8]], "lower", paper=paper)
    table = scored(request)
    assert table["occurrences"][0] > 0 and np.isnan(table["c1"][0]) == (len(text) < 10)
    assert np.isfinite(senses(*only_usage(request), request.options, Progress()).points).all()


def test_results_come_from_the_cache_and_a_cancelled_run_leaves_none(planted, request_for):
    request, stages = request_for(planted, ["red brush"], gap=7), []
    cancelling = Progress(lambda stage, _: stage == "Comparing contexts" and cancelling.cancel())
    with pytest.raises(Cancelled):
        score_items(request, list(SCORES), cancelling)
    watching = Progress(lambda stage, _: stages.append(stage))
    first = score_items(request, list(SCORES), watching)
    assert "Clustering contexts" in stages
    stages.clear()
    assert score_items(request, list(SCORES), watching).equals(first) and not stages
    score_items(replace(request, options=replace(request.options, gap=8)), ["c1"], watching)
    assert "Comparing contexts" in stages


def test_bins_are_thirds_of_the_highest_value_but_fixed_for_score():
    values = np.array([0, 20, 20.01, 39.99, 40, 60, np.nan])
    assert bin_names(values, thresholds("c1", values)).tolist() == ["low"] * 2 + ["medium"] * 2 + ["high"] * 2 + [""]
    assert thresholds("score", values) == (100 / 3, 200 / 3)


def test_the_expected_values_agree(shared, tmp_path):
    expected, output = shared / "golden" / "en-ewt.compositionality.tsv", tmp_path / "out.tsv"

    corpus = shared / "data" / "corpora" / "en-ewt.conllu.xz"
    assert (
        colloc("compositionality", corpus, "--list", expected, "--scores", "c1,c2", "--raw", "-o", output).exit_code
        == 0
    )
    subprocess.run([sys.executable, shared / "golden" / "compare.py", expected, output, "14"], check=True)
    assert pl.read_csv(output, separator="\t").height == 14
