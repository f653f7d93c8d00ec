import pytest

import colloc_gui
from colloc_gui.common.errors import CollocError
from tests.corpora import write_conllu, write_text


def extract(tmp_path, text, **options):
    return colloc_gui.extract(write_text(tmp_path / "c.txt", text), **{"min_freq": 1, "language": "en"} | options)


def test_plain_text_gives_phrases_and_particle_verbs_as_they_are_written(tmp_path):
    text = "We make a decision. They make a decision. He made the decision. Planes take off. It is a point of view."
    table = extract(tmp_path, text).set_index(["x", "y"])
    assert table.loc["make", "decision"][["expression", "f_xy"]].tolist() == ["make a decision", 3]
    assert set(table.expression) == {"make a decision", "Planes take", "take off", "point of view"}


@pytest.mark.parametrize(
    ("base", "words"),
    [("form", {"Ponies", "ponies", "pony"}), ("lower", {"ponies", "pony"}), ("stem", {"poni"}), ("lemma", {"pony"})],
)
def test_base_forms(tmp_path, base, words):
    assert set(extract(tmp_path, "Ponies run.\n\nponies run.\n\npony runs.", base=base).x) == words


def test_chosen_features_split_words(tmp_path):
    line = "1\t{}\tgood\tADJ\t_\tDegree={}|Typo=No\t2\tamod\t_\t_\n2\tday\tday\tNOUN\t_\tNumber=Sing\t0\troot\t_\t_\n\n"
    corpus = write_text(tmp_path / "c.conllu", line.format("good", "Pos") + line.format("best", "Sup"))
    table = colloc_gui.extract(corpus, base="lemma+pos+feats", min_freq=1)
    assert set(zip(table.x_feats, table.y_feats, strict=True)) == {("Degree=Pos", ""), ("Degree=Sup", "")}
    assert colloc_gui.extract(corpus, base="lemma+pos+feats", features="Number", min_freq=1).f_xy.tolist() == [2]


def test_word_order_does_not_split_a_dependency_candidate(tmp_path):
    forward = [("pay", "VERB", 0, "root"), ("attention", "NOUN", 1, "obj")]
    backward = [("attention", "NOUN", 3, "obj"), ("we", "PRON", 3, "nsubj"), ("pay", "VERB", 0, "root")]
    corpus = write_conllu(tmp_path / "c.conllu", [[backward, forward], [forward]])
    [row] = colloc_gui.extract(corpus, min_freq=1).itertuples()
    assert (row.expression, row.f_xy, row.documents, row.direction) == ("pay attention", 3, 2, "head-first")
    assert (row.offset_mean, row.offset_variance) == pytest.approx((0, 3))


@pytest.mark.parametrize("pairs", ["dependency", "adjacent"])
def test_with_a_parse_only_a_true_particle_counts(tmp_path, pairs):
    particle = [("take", "VERB", 0, "root"), ("off", "ADP", 1, "compound:prt")]
    preposition = [("fall", "VERB", 0, "root"), ("off", "ADP", 3, "case"), ("it", "PRON", 1, "obl")]
    corpus = write_conllu(tmp_path / "c.conllu", [[particle, preposition]])
    assert colloc_gui.extract(corpus, min_freq=1, pairs=pairs).expression.tolist() == ["take off"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"pairs": "dependency"}, "parsed corpus"),
        ({"base": "lemma+pos"}, "tagged corpus"),
        ({"patterns": "ADJ:NOUN"}, "tagged corpus"),
        ({"patterns": "ADJ:NUON"}, "ADJ:NUON"),
        ({"min_freq": 0}, "min-freq"),
        ({"min_frequency": 2}, "unknown option"),
        ({"measures": "pmi,mpi"}, "mpi"),
    ],
)
def test_settings_that_cannot_work_name_the_cause(tmp_path, options, cause):
    with pytest.raises(CollocError, match=cause):
        extract(tmp_path, "red tape", **options)
