import csv
import lzma
import tomllib
import unicodedata

import pytest

from colloc_gui.api.extraction import extract
from colloc_gui.common.folders import RESOURCES

SAMPLE = RESOURCES / "sample"
LANGUAGES = {path.stem: path for path in sorted((RESOURCES / "languages").glob("*.toml"))}
WORD_LISTS = ("function_words", "particles", "abbreviations")


def read_language(code):
    return tomllib.loads(LANGUAGES[code].read_text(encoding="utf-8"))


@pytest.mark.parametrize("code", LANGUAGES)
def test_language_file_is_well_formed(code):
    language = read_language(code)
    assert set(language) == {"name", *WORD_LISTS}
    for key in WORD_LISTS:
        words = language[key].split()
        assert len(words) == len(set(words))
        assert language[key] == unicodedata.normalize("NFC", language[key].lower())
        assert "\N{RIGHT SINGLE QUOTATION MARK}" not in language[key]
    assert len(language["function_words"].split()) > 100
    assert all(word.endswith(".") for word in language["abbreviations"].split())


def test_english_stop_list_holds_function_words_and_spares_content_words():
    words = set(read_language("en")["function_words"].split())
    assert {"the", "of", "n't", "would"} <= words
    assert not {"make", "take", "world", "point", "view"} & words


def test_parsed_sample_holds_exactly_the_sample_text():
    lines = lzma.decompress((SAMPLE / "sample.conllu.xz").read_bytes()).decode().splitlines()
    parsed = "".join(line.split("\t")[1] for line in lines if "\t" in line)
    texts = [path.read_text(encoding="utf-8") for path in sorted((SAMPLE / "text").glob("*.txt"))]
    assert parsed == "".join("".join(texts).split())


def test_every_sample_label_fits_its_own_candidate_and_leaves_some_to_judge():
    key = ["x", "x_pos", "y", "y_pos", "relation"]
    table = extract(SAMPLE / "sample.conllu.xz", min_freq=3, measures="log_dice")
    candidates = set(table[key].itertuples(index=False, name=None))
    with (SAMPLE / "labels.tsv").open(encoding="utf-8", newline="") as file:
        labels = list(csv.DictReader(file, delimiter="\t"))
    labelled = {tuple(label[column] for column in key) for label in labels}
    assert len(candidates) >= 200
    assert len(labelled) == len(labels)
    assert labelled < candidates
    assert {label["category"] for label in labels} == set("01234")
    assert {label["annotator"] for label in labels} == {"model"}
