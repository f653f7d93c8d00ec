import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from colloc_gui.common.errors import CollocError
from colloc_gui.common.progress import Progress
from colloc_gui.corpus.options import ReadOptions
from colloc_gui.lexicon.comparison import FIRST, SECOND, SHARED, compare
from colloc_gui.lexicon.draft import best_examples
from colloc_gui.lexicon.headwords import Headword
from colloc_gui.lexicon.index import PairIndex, build_index
from colloc_gui.lexicon.longer import longer_expression
from colloc_gui.lexicon.network import Network, expand, fitted
from colloc_gui.lexicon.sketch import Choices, Ranking
from colloc_gui.lexicon.spread import spread
from colloc_gui.lexicon.subcorpora import OTHERS, WHOLE, Subcorpora
from colloc_gui.pipeline.settings import Settings
from tests.corpora import random_documents, write_conllu, write_text
from tests.lexicon.sketching import collocations, forms, named, sketcher_of

ENGLISH = Settings(min_freq=1, base="lower", reading=ReadOptions(language="en"))


def plain(folder, *documents):
    for number, lines in enumerate(documents):
        write_text(folder / f"text-{number}.txt", "\n\n".join(lines) + "\n")
    return sketcher_of(folder, ENGLISH)


def test_collocates_stand_under_plain_names_in_natural_forms(sample):
    assert forms(sample, "decision")["verbs with decision as object"][0] == "make a decision"
    assert forms(sample, "heavy")["nouns modified by heavy"][0] == "heavy rain"
    assert "take a long time" in forms(sample, "time")["verbs with time as object"]
    assert "cup of water" in forms(sample, "water")["… of water"]


def test_a_pair_seen_only_in_another_case_is_cited_in_the_nominative(tmp_path):
    def phrase(case, *words):
        return "".join(
            f"{number}\t{form}\t{lemma}\t{tag}\t_\tCase={case}|Gender=Fem|Number=Sing\t{link}\t_\t_\n"
            for number, (form, lemma), tag, link in zip(
                (1, 2), words, ("ADJ", "NOUN"), ("2\tamod", "0\troot"), strict=True
            )
        )

    phrases = [
        phrase("Ins", ("černou", "černý"), ("dírou", "díra")),
        phrase("Nom", ("dobrá", "dobrý"), ("voda", "voda")),
        phrase("Nom", ("nová", "nový"), ("kniha", "kniha")),
    ]
    sketcher = sketcher_of(write_text(tmp_path / "c.conllu", "\n".join(phrases) + "\n"))
    assert forms(sketcher, "dira") == {"adjectives modifying díra": ["černá díra"]}


def test_grammar_is_listed_only_on_request(sample):
    assert "determiners of decision" not in forms(sample, "decision")
    assert "a decision" in forms(sample, "decision", everything=True)["determiners of decision"]
    assert forms(sample, "the")["nouns determined by the"]


def test_a_word_with_only_names_around_it_shows_those(tmp_path):
    path = write_conllu(tmp_path / "c.conllu", [[[("united", "ADJ", 2, "amod"), ("states", "PROPN", 0, "root")]]])
    assert forms(sketcher_of(path), "united") == {"names modified by united": ["united states"]}


def test_a_word_is_found_by_any_form_case_or_accent(sample, tmp_path):
    assert sample.headwords.find("MADE")[0] == Headword("make", "VERB")
    assert sample.headwords.complete("decis")[0] == Headword("decision", "NOUN")
    assert not sample.headwords.find("decission") and "“decision”" in sample.headwords.hint("decission")
    czech = write_conllu(tmp_path / "c.conllu", [[[("Černá", "ADJ", 2, "amod"), ("díra", "NOUN", 0, "root")]]])
    assert sketcher_of(czech).headwords.find("CERNA") == [Headword("černá", "ADJ")]


def test_the_floor_is_the_sketchs_own(sample):
    rare = named(sample, "decision", "final decision")
    assert (rare.frequency, rare.row) == (1, -1)
    assert all(each.frequency >= 4 for group in collocations(sample, "decision", floor=4).values() for each in group)


def test_a_ranker_orders_its_candidates_and_the_rest_follow(sample):
    values = np.arange(sample.index.extraction.table.height, dtype=float)
    ranking = Ranking("mine", "Mine", False, values)
    rows = [each.row for each in collocations(sample, "make", most=99, floor=1, ranking=ranking)["objects of make"]]
    assert rows == sorted(rows, reverse=True) and rows[0] > 0 and rows[-1] == -1


@settings(max_examples=8)
@given(st.integers(0, 1000), st.sampled_from(["dependency", "window", "phrase"]))
def test_a_sketch_has_the_tables_counts_scores_and_occurrences(tmp_path_factory, seed, pairs):
    path = write_conllu(tmp_path_factory.mktemp("corpus") / "c.conllu", random_documents(seed))
    sketcher = sketcher_of(path, Settings(pairs=pairs, min_freq=1, patterns="all"))
    extraction, seen = sketcher.index.extraction, set()
    for word in set(map(Headword, extraction.table["x"], extraction.table["x_pos"])):
        for group in sketcher.sketch(word, Choices(floor=1, everything=True)).groups:
            for each, score in zip(sketcher.describe(group.pairs), group.scores, strict=True):
                assert score == pytest.approx(extraction.table["log_dice"][each.row])
                assert np.array_equal(sketcher.occurrences(each), extraction.occurrences(each.row))
                assert each.form
                seen.add(each.row)
    assert seen == set(range(extraction.table.height))


def test_without_a_parse_the_groups_are_left_and_right(tmp_path):
    sketcher = plain(tmp_path, ["We make a decision today.", "Make a decision today.", "They make a decision."])
    assert forms(sketcher, "decision") == {
        "words before decision": ["make a decision"],
        "words after decision": ["decision today"],
    }


def test_the_best_example_is_whole_clean_and_stands_alone(tmp_path):
    good = [
        "The heavy rain kept the children in the house all day.",
        "A week of heavy rain is good for the old garden.",
    ]
    repeat = "The heavy rain kept the children in the house all week."
    bad = [
        "heavy rain",
        "It kept off the heavy rain for most of the day in the garden.",
        "See www.example.com for the heavy rain in the old garden all week.",
        "The <b> heavy rain </b> is good for the children all day.",
        "The heavy rain " + "and the wind " * 20 + "stopped.",
    ]
    sketcher = plain(tmp_path, [*bad, good[0], repeat, good[1]])
    found = sketcher.occurrences(named(sketcher, "rain", "heavy rain"))
    texts = [example.text for example in best_examples(sketcher.index.corpus, *found, 9)]
    assert set(texts[:2]) in ({*good}, {repeat, good[1]})
    assert set(texts) == {*good, *bad, repeat}


def test_an_example_joins_the_words_in_their_usual_way(tmp_path):
    usual = ["The court gave its decision to withdraw in 1990.", "The board gave a decision to withdraw (at last)."]
    sketcher = plain(tmp_path, ["The board had to accept the decision and withdraw at last.", *usual])
    found = sketcher.occurrences(named(sketcher, "decision", "decision to withdraw"))
    texts = [example.text for example in best_examples(sketcher.index.corpus, *found, 3)]
    assert len(texts) == 3 and texts[0] in usual


def test_the_longer_stretch_is_what_most_occurrences_share(tmp_path):
    lines = [f"{who} as a matter of fact {did}." for who, did in zip("IUWX", ("ran", "sat", "won", "ate"), strict=True)]
    sketcher = plain(
        tmp_path, [*lines, "One matter of fact remains.", "Heavy rain fell.", "No heavy rain.", "Heavy rain."]
    )
    pair = named(sketcher, "matter", "matter of fact")
    longer = longer_expression(sketcher.index.words, *sketcher.occurrences(pair), pair).collocation
    assert (longer.form, longer.frequency, pair.frequency) == ("as a matter of fact", 4, 5)
    assert len(sketcher.occurrences(longer)[0]) == 4
    pair = named(sketcher, "rain", "heavy rain")
    assert longer_expression(sketcher.index.words, *sketcher.occurrences(pair), pair) is None


def test_spread_warns_of_one_document_and_of_one_sentence(tmp_path):
    own = [f"The {word} has red tape." for word in ("office", "school", "bank", "city")]
    shared = [[f"Page {number} is under copyright law.", f"Heavy rain {'fell ' * number}here."] for number in range(8)]
    sketcher = plain(tmp_path, own, *shared)

    def of(word, form):
        return spread(sketcher.index.corpus, sketcher.occurrences(named(sketcher, word, form))[0])

    assert "100% of the occurrences are in one document, text-0" in of("tape", "red tape").warning
    assert "one repeated sentence" in of("law", "copyright law").warning
    even = of("rain", "heavy rain")
    assert (even.summary, even.warning, even.strip.sum()) == ("8 times, in 8 of 9 documents", "", 8)


def test_two_words_share_some_collocates_and_keep_others(tmp_path):
    sketcher = plain(tmp_path, ["Strong tea.", "Strong wind.", "Powerful wind.", "Powerful engine."] * 2)
    (contrast,) = compare((sketcher, Headword("strong")), (sketcher, Headword("powerful")), Choices()).contrasts

    def listed(kind, side):
        return [each.form for each in sketcher.describe(contrast.pairs[side, contrast.columns[kind]])]

    assert (listed(FIRST, 0), listed(SECOND, 1)) == (["strong tea"], ["powerful engine"])
    assert listed(SHARED, 0) + listed(SHARED, 1) == ["strong wind", "powerful wind"]


def test_two_subcorpora_share_out_the_counts(sample):
    extraction, parts = sample.index.extraction, Subcorpora(sample.index.corpus)
    counts = []
    for documents in parts.pair("name: football…", OTHERS):
        build_index(extraction.folder, documents, Progress())
        counts.append(named(sample.within(PairIndex(extraction, documents)), "decision", "make a decision").frequency)
    assert min(counts) > 0 and sum(counts) == named(sample, "decision", "make a decision").frequency
    assert np.array_equal(parts.pair("FOOTB", WHOLE)[0], parts.named["name: football…"])
    for first, second in (("no such name", WHOLE), (WHOLE, OTHERS)):
        with pytest.raises(CollocError):
            parts.pair(first, second)


def test_a_network_grows_without_repeats_or_overlaps(sample):
    network = first = expand(Network((Headword("make", "VERB"),)), 0, sample, Choices())
    for number in range(1, 6):
        network = expand(network, number, sample, Choices())
    assert Headword("decision", "NOUN") in first.words and network.words[: len(first.words)] == first.words
    assert len(set(network.words)) == len(network.words) > len(first.words)
    assert len({frozenset((link.source, link.target)) for link in network.links}) == len(network.links)
    size = np.array([80.0, 26.0])
    centres = fitted(network.points, np.tile(size, (len(network.words), 1)), np.array([900, 500]))
    assert (np.abs(centres[:, None] - centres) < size - 1).all(axis=2).sum() == len(centres)
