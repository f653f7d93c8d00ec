import bz2
import gzip
import io
import json
import lzma
import re
import tarfile
import unicodedata
import zipfile
from pathlib import Path

import pandas as pd
import pytest
import xlsxwriter
from xopen import xopen

import colloc_gui
from colloc_gui.corpus.readers import blocks, office
from colloc_gui.corpus.readers.tagsets import tagset_of, universal_tag
from tests.corpus.reading import EVERY_FORMAT, FORMS, LINES, TAGGED, WITH_TAGS, read, sentences, spaced, written

SAMPLES = Path(__file__).parent / "samples"  # page.txt, and what LibreOffice made of it
SAVED_AS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16 and CRLF": lambda text: text.replace("\r\n", "\n").replace("\n", "\r\n").encode("utf-16"),
    "code page and CR": lambda text: text.replace("\r\n", "\n").replace("\n", "\r").encode("cp1252"),
    "invisible": lambda text: unicodedata.normalize("NFD", text).replace("tention", "ten\u00adti\u200bon").encode(),
}


def table(path):
    found = colloc_gui.extract(path, base="form", pairs="adjacent", patterns="all", min_freq=1, measures="table")
    return found.set_index(["x", "y"])[["f_xy", "f_x", "f_y", "n", "log_likelihood"]].sort_index()


@pytest.mark.parametrize("name", EVERY_FORMAT)
def test_every_format_gives_the_same_table_whatever_the_file_is_called(tmp_path, name):
    path = written(tmp_path / "corpus", EVERY_FORMAT[name])
    assert sentences(read(path)) == FORMS
    # Only a tag keeps # and & from being punctuation.
    reference = (
        EVERY_FORMAT["conllu"]
        if name in WITH_TAGS
        else re.sub(r"\t_\t[^_\s]+\t_\t(?=\d)", "\t_\t_\t_\t", EVERY_FORMAT["conllu"])
    )
    pd.testing.assert_frame_equal(table(path), table(written(tmp_path / "reference", reference)))


@pytest.mark.parametrize("name", WITH_TAGS)
def test_lemmas_and_tags_are_kept(tmp_path, name):
    corpus = read(written(tmp_path / "corpus", WITH_TAGS[name]))
    assert corpus.tagged
    assert spaced(corpus, "pos")[:2] == ["DET NOUN VERB NOUN PUNCT", "SYM NOUN CCONJ PUNCT NOUN VERB PUNCT"]
    assert corpus.parsed == (name.startswith("conll") and name != "conllu-plus")
    if name not in ("slash", "underscore"):
        assert sentences(corpus, "lemma") == [[lemma for _, lemma, _ in sentence] for sentence in TAGGED]


@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_encodings_and_line_ends_change_nothing(tmp_path, saved_as):
    for name, text in EVERY_FORMAT.items():
        written(tmp_path / name, SAVED_AS[saved_as](text))
    corpus = read(tmp_path, **{"encoding": "cp1252"} if "code page" in saved_as else {})
    assert sentences(corpus) == FORMS * len(EVERY_FORMAT)


@pytest.mark.parametrize("name", ["conllu", "vertical", "treetagger", "slash", "text", "tei", "jsonl"])
def test_where_a_file_is_cut_changes_nothing(tmp_path, monkeypatch, name):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 150)
    monkeypatch.setattr(blocks, "SAMPLE_BYTES", 60)
    assert sentences(read(written(tmp_path / "corpus", EVERY_FORMAT[name]))) == FORMS


@pytest.mark.parametrize("kind", ["docx", "odt", "html", "pdf"])
def test_documents_from_a_word_processor_read_like_their_text(tmp_path, kind):
    nameless = written(tmp_path / "page", (SAMPLES / f"page.{kind}").read_bytes())
    assert spaced(read(nameless)) == spaced(read(SAMPLES / "page.txt"))


def test_a_spreadsheet_gives_its_text_column_and_keeps_the_others(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        sheet = book.add_worksheet()
        for row, cells in enumerate([["Survey"], [], ["Year", "Answer"], *([2020, line] for line in LINES)]):
            sheet.write_row(row, 0, cells)
    corpus = read(tmp_path / "book.xlsx")
    assert sentences(corpus) == FORMS
    assert json.loads(corpus.documents["attributes"][0]) == {"Year": "2020"}
    assert spaced(read(tmp_path / "book.xlsx", text_column="year"))[0] == "2020"


def test_compressed_files_and_archives_are_opened_by_content(tmp_path):
    data = EVERY_FORMAT["vertical"].encode()
    folder = tmp_path / "corpus"
    for number, pack in enumerate((gzip.compress, bz2.compress, lzma.compress)):
        written(folder / str(number), pack(data))
    with xopen(folder / "3.zst", "wb", threads=0) as file:
        file.write(data)
    with tarfile.open(folder / "4", "w:gz") as archive:
        archive.add(folder / "0", "inner/0")
    with zipfile.ZipFile(folder / "5", "w") as archive:
        archive.write(folder / "4", "deep/4")
        archive.writestr("__MACOSX/._4", b"\0\5\26\7")
        archive.writestr("README.md", "About this corpus.")
    corpus = read(folder)
    assert sentences(corpus) == FORMS * 6 and not corpus.skipped


def test_a_document_in_an_archive_is_read(tmp_path):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.write(SAMPLES / "page.docx", "page.docx")
    assert spaced(read(written(tmp_path / "a.zip", data.getvalue()))) == spaced(read(SAMPLES / "page.txt"))


def test_columns_can_be_named(tmp_path):
    path = written(tmp_path / "c.vrt", "<s>\nPays\tpay\tVBZ\tPAYING\nheed\theed\tNN\tHEED\n<g/>\n.\t.\t.\t.\n</s>\n")
    assert spaced(read(path), "lemma") == ["pay heed ."]
    corpus = read(path, columns="form,-,tag,lemma")
    assert spaced(corpus, "lemma") == ["PAYING HEED ."]
    assert corpus.text(corpus.sentence_bounds[:1], corpus.sentence_bounds[1:])[0] == "Pays heed. "


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("text\tNN\ttext\nflows\tVBZ\tflow\n", ["text flows"]),
        ("red\ttape\n", ["red tape"]),
        ('// exported\n{"text": "red tape"},\n{"text": "hot dogs"}\n', ["red tape", "hot dogs"]),
        (
            "Letters, text, pictures\nAll of it went into the fire.\n",
            ["Letters , text , pictures", "All of it went into the fire ."],
        ),
        ("no,story\n" + "1,It was a dark night\n" * 3, ["It was a dark night"] * 3),
        ("# Title\n\n<3 caf&eacute;s\n", ["# Title", "< 3 cafés"]),
    ],
)
def test_lookalikes_are_told_apart(tmp_path, content, expected):
    assert spaced(read(written(tmp_path / "c", content))) == expected


def test_markup_that_is_not_text_is_left_out(tmp_path):
    page = "<!DOCTYPE html><title>T</title><script>var a</script><nav>Home</nav><p>Red <b>ta</b>pe<br>ends&nbsp;here"
    assert spaced(read(written(tmp_path / "page", page))) == ["Red tape", "ends here"]
    tei = """<TEI><teiHeader><titleStmt><title>A <hi>book</hi></title></titleStmt></teiHeader><text><p>Red
    <note>Not this.
    </note> <choice><sic>tpae</sic><corr>tape</corr></choice> in the har-
    <lb break="no"/>bour caf&eacute;</p></text></TEI>"""
    corpus = read(written(tmp_path / "tei", tei))
    assert (spaced(corpus), corpus.documents["name"][0]) == (["Red tape in the harbour café"], "A book")


@pytest.mark.parametrize(
    ("tagset", "tags", "universal"),
    [
        ("penn", "DT JJR NNS NNP VVZ MD IN PRP$", "DET ADJ NOUN PROPN VERB AUX ADP PRON"),
        ("brown", "at np-tl nns$ bedz* vbn ppss+md cs", "DET PROPN NOUN AUX VERB PRON SCONJ"),
        ("claws", "AT0 AJ0-NN1 NN2 VVD VM0 PRF II21 PPHS1", "DET ADJ NOUN VERB AUX ADP ADP PRON"),
        ("stts", "ART ADJA NN NE VVFIN VAFIN APPRART", "DET ADJ NOUN PROPN VERB AUX ADP"),
        (
            "prague",
            "AAIS1----1A---- NNIS1-----A---- VB-S---3P-AA--- J,-------------",
            "ADJ NOUN VERB SCONJ",
        ),
    ],
)
def test_tag_sets_are_recognised_and_mapped(tagset, tags, universal):
    assert tagset_of(tags.split())[0] == tagset
    assert [universal_tag(tag, tagset) for tag in tags.split()] == universal.split()


@pytest.mark.parametrize(
    ("file", "size", "position", "token"),
    [
        ("bnc-xml/FX8.xml", 151, 3, ("are", "be", "AUX")),
        ("conll-x/en-orig.conll", 40, 6, ("taken", "take", "VERB")),
        ("conll-x/fi-orig.conll", 34, 9, ("ottaa", "ottaa", "VERB")),
        ("conllu-valid/whitespace.conllu", 3, 1, ("100 000", "100 000", "NOUN")),
        ("conllu-valid/maximal-empty-node.conllu", 2, 1, ("holes", "hole", "NOUN")),
        ("cupt/en-200.cupt", 3407, 2, ("joined", "join", "VERB")),
        ("plain/czech-not-utf8.txt", 20619, 2, ("LAŠTŮVKA", None, "")),
        ("tagged/brown-ca01.slash.txt", 2242, 10, ("Atlanta's", None, "PROPN")),
        ("tagged/masc-110CYL067.txt", 596, 3, ("contribution", None, "NOUN")),
        ("tei/brown-a01.xml", 2242, 10, ("Atlanta's", None, "PROPN")),
        ("treetagger/corpus.treetagger", 55, 8, ("measured", "measure", "VERB")),
        ("vertical/GUM_news_iodine.xml", 1071, 1, ("children", "child", "NOUN")),
        ("vertical/T990507.2.vrt", 16, 5, ("mußte", None, "VERB")),
        ("vertical/brown-ref.vrt", 6794, 10, ("Atlanta's", None, "PROPN")),
        ("vertical/test.txt.gz", 12946, 8, ("wurde", "werden", "AUX")),
    ],
)
def test_real_files(shared, file, size, position, token):
    corpus = read(shared / "data" / "formats" / file)
    assert (len(corpus), corpus.types.row(corpus.tokens[position])[:3]) == (size, token)


def test_every_real_file_opens_and_two_editions_of_a_text_agree(shared):
    formats = shared / "data" / "formats"
    assert not read(formats).skipped
    slash, tei = read(formats / "tagged/brown-ca01.slash.txt"), read(formats / "tei/brown-a01.xml")
    assert sentences(slash) == sentences(tei)
    assert sentences(slash, "pos") == sentences(tei, "pos")


def test_a_pdf_loses_its_running_heads_and_mends_broken_words():
    pages = [
        f"Harbour Notes\n{text}\nPage {number}"
        for number, text in enumerate(["A well\ufffeknown fer-", "ry.\nIt is well known."])
    ]
    assert "".join(office.paragraphs([office.page_lines(page) for page in pages])).split() == [
        "A",
        "well-known",
        "ferry.",
        "It",
        "is",
        "well",
        "known.",
    ]
