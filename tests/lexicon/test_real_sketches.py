import pytest

from tests.lexicon.sketching import forms, sketcher_of


@pytest.fixture(scope="module")
def czech(shared):
    return sketcher_of(shared / "data" / "corpora" / "cs-mixed.conllu.xz")


def test_czech_adjectives_agree_with_their_nouns(czech):
    assert "účetní jednotka" in forms(czech, "jednotka")["adjectives modifying jednotka"]
    assert {"sociologická práce", "přípravné práce"} <= set(forms(czech, "prace")["adjectives modifying práce"])
    assert {"velká písmena", "velký počet"} <= set(forms(czech, "velký")["nouns modified by velký"])


def test_czech_verbs_govern_their_case(czech):
    found = forms(czech, "mít")
    assert "mít vliv" in found["objects of mít"] and "mít k dispozici" in found["mít k …"]


def test_english_forms_have_their_articles_and_prepositions(shared):
    english = sketcher_of(shared / "data" / "corpora" / "en-ewt.conllu.xz")
    assert "point of view" in forms(english, "point", "NOUN")["point of …"]
    assert {"take care", "take a look", "take place"} <= set(forms(english, "take")["objects of take"])


def test_a_german_particle_joins_its_verb(shared):
    german = sketcher_of(shared / "data" / "corpora" / "languages" / "de-pud.conllu.xz")
    assert forms(german, "geben")["particles with geben"] == ["angeben"]
