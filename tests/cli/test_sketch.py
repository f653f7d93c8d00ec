import pytest

from colloc_gui.common.folders import RESOURCES
from colloc_gui.lexicon.headwords import Headword
from colloc_gui.lexicon.notebook import Notebook
from colloc_gui.project.project import Project
from tests.cli.test_extract import colloc, read
from tests.corpora import write_text
from tests.lexicon.sketching import named, sketcher_of

SAMPLE = RESOURCES / "sample" / "sample.conllu.xz"


def test_a_sketch_is_printed_or_written(tmp_path):
    assert "verbs with decision as object\n  make a decision" in colloc("sketch", "Decisions", SAMPLE).stdout
    known = write_text(tmp_path / "known.txt", "heavy rain\n")
    colloc("sketch", "heavy", SAMPLE, "--known", known, "--measure", "pmi", "--raw", "-o", tmp_path / "out.tsv")
    rows = read(tmp_path / "out.tsv").set_index("expression")
    assert (rows.known["heavy rain"], rows.known["heavy snow"]) == ("1", "0")
    assert float(rows.pmi["heavy rain"]) > 0 and "heavy rain" in rows.example_1["heavy rain"].lower()
    new = colloc("sketch", "heavy", SAMPLE, "--known", known, "--new").stdout
    assert "heavy snow" in new and "heavy rain" not in new


def test_a_projects_entries_need_no_corpus(tmp_path):
    project = Project.create(tmp_path / "study.colloc", [tmp_path / "gone.conllu"])
    Notebook(project).keep(Headword("rain", "NOUN"), named(sketcher_of(SAMPLE), "rain", "heavy rain"), True, "en")
    assert colloc("sketch", "RAIN", project.path, "--entry").stdout.split("\n")[2:4] == [
        "adjectives modifying rain",
        "  heavy rain",
    ]
    assert colloc("sketch", "--all-entries", project.path, "-o", tmp_path / "all.xml").exit_code == 0
    assert 'langCode="en"' in (tmp_path / "all.xml").read_text("utf-8")
    assert "no collocation has been kept under “snow”" in colloc("sketch", "snow", project.path, "--entry").stderr


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["decission"], 1, "Did you mean “decision”?"),
        (["decision", "--pos", "verb"], 1, "only as decision (noun)"),
        (["decision", "--new"], 2, "--known"),
        (["decision", "-o", "out.docx"], 2, "must end in"),
        (["decision", "--entry"], 2, "kept in a project"),
    ],
)
def test_a_wrong_call_names_its_cause(arguments, status, cause):
    result = colloc("sketch", arguments[0], SAMPLE, *arguments[1:])
    assert result.exit_code == status and cause in result.stderr
