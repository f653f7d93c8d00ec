import pytest
from click.testing import CliRunner

from colloc_gui.cli import main
from colloc_gui.common.errors import Cancelled, CollocError
from colloc_gui.common.folders import RESOURCES
from colloc_gui.common.progress import Progress
from colloc_gui.corpus.indexing import open_corpus
from colloc_gui.corpus.options import ReadOptions
from colloc_gui.corpus.parsing import models, run, worker
from colloc_gui.pipeline.run import extract_table
from colloc_gui.pipeline.settings import Settings

ENGLISH = ReadOptions(language="en")


@pytest.mark.skipif("en_core_web_sm" not in models.installed_models("en"), reason="needs spaCy's en_core_web_sm")
def test_the_english_model_finds_a_verb_and_its_distant_object(tmp_path):
    (tmp_path / "in.txt").write_text("They made a very difficult decision. She didn't make the final decision.\n")
    arguments = ["parse", str(tmp_path / "in.txt"), "--language", "en", "-o", str(tmp_path / "out.conllu.gz")]
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 0, result.output
    table = extract_table([tmp_path / "out.conllu.gz"], Settings(min_freq=2), [], Progress()).table
    assert table.select("x", "y", "relation", "f_xy").rows() == [("decision", "make", "obj", 2)]


def test_a_cancelled_run_goes_on_and_keeps_text_and_documents(tmp_path, monkeypatch, noun_tagger):
    monkeypatch.setenv("COLLOC_THREADS", "1")
    monkeypatch.setattr(run, "TOKENS_PER_PART", 1000)
    paths, output = [RESOURCES / "sample" / "text"], tmp_path / "out.conllu"
    parsed_blocks, sentences = [], worker._sentences
    monkeypatch.setattr(
        worker, "_sentences", lambda corpus, block: parsed_blocks.append(block) or sentences(corpus, block)
    )
    stopping = Progress(lambda stage, done: stage.startswith("Tagging") and done > 0.5 and stopping.cancel())
    with pytest.raises(Cancelled):
        run.parse_corpus(paths, ENGLISH, noun_tagger, output, stopping)
    before = len(parsed_blocks)
    assert not output.exists()
    run.parse_corpus(paths, ENGLISH, noun_tagger, output, Progress())
    assert 0 < before < len(parsed_blocks) == len({block.start for block in parsed_blocks})

    source, result = open_corpus(paths, ENGLISH, Progress()), open_corpus([output], ENGLISH, Progress())
    assert result.tagged and not result.parsed
    texts = [corpus.text(corpus.document_bounds[:-1], corpus.document_bounds[1:]) for corpus in (source, result)]
    assert texts[0].to_list() == texts[1].to_list()
    assert result.documents["name"].to_list() == source.documents["name"].to_list()


def test_a_model_that_does_not_fit_is_named(tmp_path, noun_tagger):
    (source := tmp_path / "in.txt").write_text("Der Hund bellt.\n")
    for model, message in ((noun_tagger, "is for the language 'en'"), ("no_such_model", "cannot load the model")):
        with pytest.raises(CollocError, match=message):
            run.parse_corpus([source], ReadOptions(language="de"), model, tmp_path / "out.conllu", Progress())
    assert not (tmp_path / "out.conllu").exists()


def test_without_a_model_the_message_says_how_to_get_one(monkeypatch):
    monkeypatch.setattr(models, "has_spacy", lambda: False)
    with pytest.raises(CollocError, match=r"pip install spacy.*spacy download fr_core_news_sm"):
        models.chosen_model(None, "fr")
    with pytest.raises(CollocError, match="no model for the language 'cs'"):
        models.chosen_model(None, "cs")
