import numpy as np
import pandas as pd
import pytest

import colloc_gui
from colloc_gui.common import store
from colloc_gui.common.folders import RESOURCES
from colloc_gui.corpus import indexing, word_index
from colloc_gui.corpus.readers import blocks
from colloc_gui.extraction import candidates, contexts
from colloc_gui.measures import context
from colloc_gui.measures.catalogue import MEASURES
from colloc_gui.pipeline.settings import BASES, PAIR_MODES
from tests.corpora import random_documents, write_conllu, write_text

KEY = ["x", "x_pos", "y", "y_pos", "relation"]


def by_key(table):
    return table.set_index(KEY).sort_index()


def extract_everything(paths, **options):
    return colloc_gui.extract(paths, **{"min_freq": 1, "patterns": "all", "context_span": 3} | options)


@pytest.mark.parametrize("pairs", PAIR_MODES)
@pytest.mark.parametrize("base", BASES)
def test_no_cell_is_negative_and_no_score_infinite(tmp_path, pairs, base):
    corpus = write_conllu(tmp_path / "c.conllu", random_documents(f"{pairs} {base}"))
    table = extract_everything(corpus, pairs=pairs, base=base, language="en")
    assert table.f_xy.sum() == table.n[0]
    assert (table.f_xy <= table[["f_x", "f_y"]].min(axis=1)).all()
    assert (table.n - table.f_x - table.f_y + table.f_xy >= 0).all()
    assert not np.isinf(table[list(MEASURES)].to_numpy(float)).any()


@pytest.mark.parametrize("pairs", PAIR_MODES)
@pytest.mark.parametrize("narrowing", [{"min_freq": 2}, {"patterns": "content"}, {"patterns": "noun:noun, ADJ:NOUN"}])
def test_a_filter_changes_no_score(tmp_path, pairs, narrowing):
    corpus = write_conllu(tmp_path / "c.conllu", random_documents(pairs, documents=8))
    everything = by_key(extract_everything(corpus, pairs=pairs))
    some = by_key(extract_everything(corpus, pairs=pairs, **narrowing))
    assert 0 < len(some) < len(everything)
    pd.testing.assert_frame_equal(some, everything.loc[some.index], check_exact=True)


@pytest.mark.parametrize("pairs", PAIR_MODES)
def test_shards_blocks_and_cores_change_nothing(tmp_path, monkeypatch, pairs):
    documents = random_documents(pairs, documents=6)
    whole = extract_everything(write_conllu(tmp_path / "whole.conllu", documents), pairs=pairs)

    monkeypatch.setenv("COLLOC_THREADS", "1")
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 200)
    monkeypatch.setattr(blocks, "SAMPLE_BYTES", 200)
    monkeypatch.setattr(indexing, "TYPES_MERGED_AT_ONCE", 30)
    monkeypatch.setattr(store, "MOST_BYTES_KEPT_MAPPED", 0)
    monkeypatch.setattr(word_index, "POSITIONS_PER_PASS", 20)
    monkeypatch.setattr(candidates, "POSITIONS_PER_BLOCK", 7)
    monkeypatch.setattr(candidates, "MOST_PAIRS_HELD", 5)
    monkeypatch.setattr(contexts, "POSITIONS_PER_BLOCK", 7)
    monkeypatch.setattr(context, "WORK_PER_BLOCK", 500)
    files = [write_conllu(tmp_path / f"{start}.conllu", documents[start : start + 3]) for start in (0, 3)]
    pd.testing.assert_frame_equal(by_key(extract_everything(files, pairs=pairs)), by_key(whole), check_exact=True)


def test_passing_over_function_words_changes_nothing(monkeypatch):
    text = RESOURCES / "sample" / "text"
    everything = by_key(extract_everything(text, min_freq=3, measures="table"))
    monkeypatch.setattr(candidates, "POSITIONS_PER_BLOCK", 200)
    content = by_key(extract_everything(text, min_freq=3, measures="table", patterns="content"))
    assert 0 < len(content) < len(everything)
    pd.testing.assert_frame_equal(content, everything.loc[content.index], check_exact=True)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "no words"),
        ("\n \n", "no words"),
        ("word", "only one word"),
        ("red tape", "6 times or more"),
        (". . .", "No pair"),
    ],
)
def test_a_degenerate_corpus_says_why_it_is_empty(tmp_path, text, reason):
    table = colloc_gui.extract(write_text(tmp_path / "c.txt", text))
    assert table.empty
    assert set(MEASURES) <= set(table.columns)
    assert reason in table.attrs["empty_reason"]


@pytest.mark.parametrize("word", ["buffalo", "the", "1"])
def test_one_word_repeated_gives_missing_values(tmp_path, word):
    table = colloc_gui.extract(write_text(tmp_path / "c.txt", f"{word} " * 50), patterns="all", pairs="adjacent")
    assert table[["f_xy", "f_x", "f_y", "n"]].to_numpy().tolist() == [[49] * 4]
    assert table[["odds_ratio", "cosine_pmi"]].isna().all(axis=None)
    assert not np.isinf(table[list(MEASURES)].to_numpy(float)).any()
