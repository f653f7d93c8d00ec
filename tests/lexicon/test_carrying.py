import pytest

from colloc_gui.common.folders import RESOURCES
from colloc_gui.common.progress import Progress
from colloc_gui.lexicon.carrying import carry_over
from colloc_gui.lexicon.entries import Example
from colloc_gui.lexicon.headwords import Headword
from colloc_gui.lexicon.notebook import Notebook
from colloc_gui.pipeline.settings import Settings
from colloc_gui.project.project import Project
from tests.corpora import write_conllu
from tests.lexicon.sketching import collocations, named, sketcher_of

PLAIN, TAGGED = Headword("decision"), Headword("decision", "NOUN")
EXAMPLE = Example(("We ", "made", " a ", "decision", "."), "minutes")


@pytest.fixture
def project(tmp_path):
    return Project.create(tmp_path / "study.colloc")


def following(project, sketcher):
    notebook = Notebook(project)
    notebook.follow(carry_over(sketcher, notebook.marks(), Progress()))
    return notebook


def marked(notebook, sketcher, headword):
    found = collocations(sketcher, headword.text, most=50).values()
    return sorted(each.form for members in found for each in members if notebook.is_kept(headword, each))


def outline(notebook):
    return {e.headword: [(title, [m.form for m in members]) for title, members in e.groups] for e in notebook.entries()}


def test_an_entry_begun_on_plain_text_goes_on_after_parsing_and_back(project, sample):
    plain = sketcher_of(RESOURCES / "sample" / "text")
    notebook, make = Notebook(project), named(plain, "decision", "make a decision")
    notebook.tick(PLAIN, make, EXAMPLE, True, "en")
    notebook.set_form(make, "make a/the decision")
    notebook.keep(PLAIN, named(plain, "decision", "final decision"), True, "en")

    notebook, parsed_make = following(project, sample), named(sample, "decision", "make a decision")
    assert marked(notebook, sample, TAGGED) == ["final decision", "make a decision"]
    assert notebook.examples(parsed_make) == (EXAMPLE,)
    notebook.keep(TAGGED, named(sample, "decision", "final decision"), False, "en")
    notebook.keep(TAGGED, harsh := named(sample, "decision", "harsh decision"), True, "en")
    assert outline(notebook) == {
        TAGGED: [
            ("verbs with decision as object", ["make a/the decision"]),
            ("adjectives modifying decision", ["harsh decision"]),
        ]
    }
    notebook.arrange(TAGGED, [("all", [harsh.key, parsed_make.key])])
    arranged = [("all", ["harsh decision", "make a/the decision"])]
    assert outline(Notebook(Project.open(project.path))) == {TAGGED: arranged}
    assert outline(following(project, plain)) == {PLAIN: arranged}


@pytest.mark.parametrize("base", ["lemma", "lower", "stem"])
def test_a_mark_is_found_under_any_base_form(project, sample, base):
    Notebook(project).keep(TAGGED, named(sample, "decision", "final decision"), True, "en")
    other = sketcher_of(RESOURCES / "sample" / "sample.conllu.xz", Settings(base=base))
    assert marked(following(project, other), other, other.headwords.find("decision")[0]) == ["final decision"]


def test_a_mark_does_not_move_to_another_relation(project, tmp_path):
    def corpus(relation):
        sentence = [("dog", "NOUN", 2, relation), ("bite", "VERB", 0, "root")]
        return sketcher_of(write_conllu(tmp_path / f"{relation}.conllu", [[sentence] * 3]))

    dog, before, after = Headword("dog", "NOUN"), corpus("nsubj"), corpus("obj")
    Notebook(project).keep(dog, named(before, "dog", "dog bite"), True, "en")
    notebook = following(project, after)
    assert not marked(notebook, after, dog) and outline(notebook) == {
        dog: [("verbs with dog as subject", ["dog bite"])]
    }
