import textwrap

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import colloc_gui
from colloc_gui.corpus.readers import blocks, formats
from colloc_gui.corpus.readers.scan import intern, split_at_white_space
from tests.corpus.reading import read, spaced, written
from tests.corpus.test_formats import SAMPLES

FRENCH = """L'homme prend une décision à la dernière minute, et il a déjà fait très attention à l'été qui vient.
Où est passée la forêt près de la rivière ? Les élèves y étaient allés après le déjeuner, même les plus âgés.
Ça ne fait rien : le garçon reçoit une leçon de français, puis il va à la fenêtre pour voir la mère et le père.
"""


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "en",
            "I don't know, e.g. about John's 3.5 m. It’s odd.",
            ["I do n't know , e.g. about John 's 3.5 m .", "It ’s odd ."],
        ),
        (
            "en",
            'Dr.\u00a0J.\u202fSmith left the U.S. The rest said "No." So did I.',
            ["Dr. J. Smith left the U.S.", 'The rest said " No . "', "So did I ."],
        ),
        (
            "en",
            "“Why?” she asked (see www.a.org/b, or a.b@c.org). Well-known &amp; #1…",
            ["“ Why ? ” she asked ( see www.a.org/b , or a.b@c.org ) .", "Well-known & # 1 …"],
        ),
        (
            "fr",
            "L'homme qu'il voit aujourd'hui a-t-il rendez-vous\u00a0? Oui.",
            ["L' homme qu' il voit aujourd'hui a -t-il rendez-vous ?", "Oui ."],
        ),
        ("de", "Am 3. Oktober kam er z.B. spät. Dann ging er.", ["Am 3. Oktober kam er z.B. spät .", "Dann ging er ."]),
        ("hi", "यह हिन्दी की किताब है। वह पढ़ता है।", ["यह हिन्दी की किताब है ।", "वह पढ़ता है ।"]),
        (
            None,
            "我们 今天 去 北京大学 参观。 他们 的 老师 也 在。",
            ["我们 今天 去 北京大学 参观 。", "他们 的 老师 也 在 。"],
        ),
        (None, "我们今天去参观。他们的老师。", ["我们 今天 去 参观 。", "他们 的 老师 。"]),
        (None, "今日は天気がいいです。", ["今日 は 天気 が いい です 。"]),
        (None, "ฉันชอบกินข้าว", ["ฉัน ชอบ กิน ข้าว"]),
    ],
)
def test_tokens_and_sentences(tmp_path, language, text, expected):
    assert spaced(read(written(tmp_path / "c.txt", text), language=language)) == expected


def test_the_text_can_be_put_together_again(tmp_path):
    text = (SAMPLES / "page.txt").read_text(encoding="utf-8")
    corpus = read(SAMPLES / "page.txt")
    assert corpus.text(np.array([0]), np.array([len(corpus)]))[0].split() == text.split()


@pytest.mark.parametrize("width", [40, 52, 72, 100])
def test_hard_wrapping_changes_nothing(tmp_path, width):
    paragraphs = (SAMPLES / "page.txt").read_text(encoding="utf-8").splitlines()
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs)
    assert spaced(read(written(tmp_path / "c.txt", wrapped))) == spaced(read(SAMPLES / "page.txt"))


def test_layout_and_tokens_can_be_corrected(tmp_path):
    path = written(tmp_path / "c.txt", "A well-\nknown case. It isn't\nover.")
    assert spaced(read(path, layout="wrapped")) == ["A well-known case .", "It is n't over ."]
    assert spaced(read(path, layout="sentences", tokenised=True)) == ["A well-", "known case. It isn't", "over."]


def test_tokenised_text_keeps_its_tokens(tmp_path):
    lines = ["It is n't 3.5 km/h , Mr. O'Neil .", "and/or ( so ) they say ."]
    assert spaced(read(written(tmp_path / "c.txt", "\n".join(lines)))) == lines


def test_the_language_is_that_of_the_file_not_of_the_block(tmp_path, monkeypatch):
    text = FRENCH + "It is the end of the day and l'homme isn't in the house.\n" * 3
    monkeypatch.setattr(formats, "JUDGED_BYTES", 300)
    whole = spaced(read(written(tmp_path / "whole.txt", text)))
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 100)
    monkeypatch.setattr(blocks, "SAMPLE_BYTES", 100)
    assert spaced(read(written(tmp_path / "cut.txt", text))) == whole


@pytest.mark.parametrize("code", ["ar", "de", "fr", "hi", "zh"])
def test_real_text_is_recognised_and_tokenised_much_like_its_treebank(shared, tmp_path, code):
    treebank = read(shared / "data" / "corpora" / "languages" / f"{code}-pud.conllu.xz")
    text = "\n".join(treebank.text(treebank.sentence_bounds[:-1], treebank.sentence_bounds[1:]))
    corpus = read(written(tmp_path / "c.txt", text))
    assert corpus.language == code
    assert len(corpus) == pytest.approx(len(treebank), rel=0.15)


def pairs(path, **options):
    options = {"base": "form", "pairs": "adjacent", "patterns": "all", "min_freq": 1, "measures": "table"} | options
    return {(row.x, row.y): row for row in colloc_gui.extract(path, **options).itertuples()}


def test_no_pair_crosses_a_sentence_or_a_file(tmp_path):
    written(tmp_path / "a.txt", "Red tape. Hot dogs")
    written(tmp_path / "b.txt", "cold feet")
    assert set(pairs(tmp_path, pairs="window")) == {("Red", "tape"), ("Hot", "dogs"), ("cold", "feet")}


def test_the_table_of_a_window_pair(tmp_path):
    row = pairs(written(tmp_path / "c.txt", "a b a b a"), pairs="window", window=3)["a", "b"]
    assert (row.f_xy, row.f_x - row.f_xy, row.f_y - row.f_xy, row.n - row.f_x - row.f_y + row.f_xy) == (3, 2, 1, 3)


def test_a_phrase_reaches_over_a_function_word(tmp_path):
    path = written(tmp_path / "c.txt", "cup of tea")
    assert ("cup", "tea") in pairs(path, pairs="phrase")
    assert set(pairs(path)) == {("cup", "of"), ("of", "tea")}


def test_tiny_files_together_give_one_pair(tmp_path):
    for name, text in (("a", ""), ("b", "word"), ("c", "red tape")):
        written(tmp_path / name, text)
    assert list(pairs(tmp_path)) == [("red", "tape")]


@pytest.mark.parametrize("others", [("utf-16-be", "utf-32"), ("cp1252", "iso8859-15")])
def test_a_page_in_five_encodings_counts_five_times(tmp_path, others):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", *others):
        written(tmp_path / encoding, FRENCH.encode(encoding))
    once, five = pairs(tmp_path / "utf-8"), pairs(tmp_path)
    assert ("L'", "homme") in once
    assert {key: row.f_xy for key, row in five.items()} == {key: 5 * row.f_xy for key, row in once.items()}


@given(
    st.lists(st.tuples(st.sampled_from(["", "x" * 7, "y" * 15, "z" * 30]), st.text("aé \n\t", max_size=4)), max_size=80)
)
def test_interning_agrees_with_plain_python(parts):
    text = "".join(map("".join, parts)) + "\n"
    data = np.frombuffer(text.encode(), np.uint8)
    ids, strings = intern(data, *split_at_white_space(data)[:2])
    assert strings.to_list() == list(dict.fromkeys(text.split()))
    assert strings[ids].to_list() == text.split()


@pytest.mark.parametrize("base", ["lemma", "stem", "lower"])
def test_curly_and_straight_apostrophes_make_the_same_words(tmp_path, base):
    line = "It doesn't rain at five o'clock in the O'Neill valley.\n"
    options = {"base": base, "patterns": "all", "pairs": "adjacent", "min_freq": 1, "measures": "pmi"}
    straight = colloc_gui.extract(written(tmp_path / "straight.txt", line * 3), **options)
    mixed = colloc_gui.extract(written(tmp_path / "mixed.txt", line + line.replace("'", "’") * 2), **options)
    assert mixed.drop(columns="expression").equals(straight.drop(columns="expression"))
    assert "five o’clock" in set(mixed.expression)
