import json
from dataclasses import replace

import jsonschema
import pytest
import xmlschema
from lxml import etree, html
from python_calamine import CalamineWorkbook

from colloc_gui.common.errors import CollocError
from colloc_gui.common.progress import Progress
from colloc_gui.lexicon.draft import sketch_entry
from colloc_gui.lexicon.entries import Example
from colloc_gui.lexicon.export import write_entries
from colloc_gui.lexicon.headwords import Headword
from colloc_gui.lexicon.known import Known, read_known
from colloc_gui.lexicon.notebook import Notebook
from colloc_gui.project.project import Project
from tests.lexicon.sketching import MARKUP, named, sketcher_of, write_markup_corpus

DECISION = Headword("decision", "NOUN")
EXAMPLE = Example(("😀 We ", "made", " a ", "decision", "."), "minutes · 3")


def outline(project):
    return [
        [(title, [each.form for each in members]) for title, members in e.groups] for e in Notebook(project).entries()
    ]


@pytest.fixture
def project(tmp_path, sample):
    project = Project.create(tmp_path / "study.colloc")
    for form in ("make a decision", "final decision"):
        Notebook(project).keep(DECISION, named(sample, "decision", form), True, "en")
    Notebook(project).tick(DECISION, named(sample, "decision", "make a decision"), EXAMPLE, True, "en")
    return project


def test_an_entry_is_read_back_from_the_file_alone(project, sample):
    make, final, harsh = (named(sample, "decision", f"{word} decision") for word in ("make a", "final", "harsh"))
    notebook = Notebook(project)
    notebook.set_form(make, " make  a/the decision ")
    notebook.arrange(DECISION, [("qualities", [final.key]), ("acts", [make.key])])
    notebook.keep(DECISION, harsh, True, "en")
    reopened = Project.open(project.path)
    assert outline(reopened) == [
        [("qualities", ["final decision", "harsh decision"]), ("acts", ["make a/the decision"])]
    ]
    assert Notebook(reopened).examples(make) == (EXAMPLE,)


def test_taking_a_collocation_out_loses_neither_form_nor_examples(project, sample):
    notebook, make = Notebook(project), named(sample, "decision", "make a decision")
    notebook.set_form(make, "mine")
    notebook.keep(DECISION, make, False, "en")
    assert outline(project) == [[("adjectives modifying decision", ["final decision"])]]
    notebook.keep(DECISION, make, True, "en")
    listed = dict(notebook.entries()[0].groups)["verbs with decision as object"][0]
    assert (listed.form, listed.examples) == ("mine", (EXAMPLE,))


def test_two_windows_on_one_project_keep_each_others_work(project, sample):
    other = Project.open(project.path)
    Notebook(other).keep(DECISION, named(sample, "decision", "harsh decision"), True, "en")
    Notebook(project).keep(DECISION, named(sample, "decision", "difficult decision"), True, "en")
    assert len(dict(outline(Project.open(project.path))[0])["adjectives modifying decision"]) == 3


@pytest.fixture
def markup(tmp_path):
    sketcher = sketcher_of(write_markup_corpus(tmp_path / "markup.conllu"))
    return [sketch_entry(sketcher, sketcher.sketch(Headword(f"{MARKUP}tag", "NOUN")), 5, 1, Progress())]


def written(entries, path):
    write_entries(entries, path, "en", [])
    return path


def test_corpus_text_stays_text_in_every_export(markup, tmp_path):
    form = f"=sum(1+1) {MARKUP}tag"
    page = html.parse(written(markup, tmp_path / "e.html")).getroot()
    assert page.findtext(".//p/b") == form and f"{form} <i>" in page.text_content()
    assert f"\t'{form}\t" in written(markup, tmp_path / "e.tsv").read_text("utf-8")
    with CalamineWorkbook.from_path(written(markup, tmp_path / "e.xlsx")) as book:
        assert form in book.get_sheet_by_index(0, load_merged_cells=False).to_python()[1]
    assert form in etree.parse(written(markup, tmp_path / "e.xml")).xpath("//*[local-name()='headword']/text()")
    assert json.loads(written(markup, tmp_path / "e.json").read_text("utf-8"))["entries"][1]["headword"] == form


def test_dmlex_is_valid(shared, project, markup, sample, tmp_path):
    whole = sketch_entry(sample, sample.sketch(Headword("make", "VERB")), 20, 2, Progress())
    entries = [*Notebook(project).entries(), *markup, whole, replace(whole, headword=Headword("make"))]
    schemas = shared / "data" / "schemas"
    xmlschema.XMLSchema11(schemas / "dmlex_no-crosslingual.xsd").validate(written(entries, tmp_path / "e.xml"))
    schema = json.loads((schemas / "dmlex_no-crosslingual.schema.json").read_text("utf-8"))
    jsonschema.validate(json.loads(written(entries, tmp_path / "e.json").read_text("utf-8")), schema)


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("list.txt", "Made a Decision\n\nheavier rain\nrain\n", "utf-8"),
        ("list.txt", "to make the decision\r\nheavy_rain\r\n", "utf-16"),
        ("list.csv", "Our dictionary\nID;Expression\n1;make decisions\n2;heavy rain\n", "utf-8-sig"),
        ("list.tsv", "Headword\tCollocate\ndecision\tmake\nrain\theavy\n", "utf-8"),
    ],
)
def test_a_known_list_matches_in_any_inflection(sample, tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    known = Known([read_known(tmp_path / name)], sample.index.words, "en")
    asked = [("make", "make a decision"), ("heavy", "heavy rain"), ("heavy", "heavy snow"), ("make", "make sense")]
    assert known.has([named(sample, *each) for each in asked]) == [True, True, False, False]


def test_a_list_of_single_words_is_refused(tmp_path):
    (tmp_path / "words.txt").write_text("rain\nsnow\n")
    with pytest.raises(CollocError, match="two or more words"):
        read_known(tmp_path / "words.txt")
