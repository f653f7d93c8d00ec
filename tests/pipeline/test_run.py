import os
import shutil
import subprocess
import sys

import pytest

import colloc_gui
from colloc_gui.common.errors import Cancelled, CollocError
from colloc_gui.common.folders import cache_folder
from colloc_gui.common.progress import Progress
from colloc_gui.pipeline.cache import cache_size, clear_cache
from colloc_gui.pipeline.result import find_extraction, open_extraction
from colloc_gui.pipeline.run import run_extraction
from colloc_gui.pipeline.settings import Settings
from tests.corpora import random_documents, write_conllu, write_text

SETTINGS = Settings(min_freq=1)


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    monkeypatch.setenv("COLLOC_CACHE", str(tmp_path / "cache"))
    return [write_conllu(tmp_path / f"{seed}.conllu", random_documents(seed)) for seed in range(2)]


def run(paths, settings=SETTINGS, progress=None):
    return open_extraction(run_extraction(paths, settings, progress or Progress()))


def test_the_table_is_published_before_the_contexts(corpus):
    early = []
    final = run(corpus, progress=Progress(on_partial=lambda folder: early.append(open_extraction(folder))))
    assert not early[0].complete and final.complete
    assert {"cosine_pmi", "pmi"} & set(early[0].table.columns) == {"pmi"}
    assert early[0].table.equals(final.table.select(early[0].table.columns))
    assert find_extraction(corpus, SETTINGS) == final.folder


def test_cancelling_at_any_point_leaves_a_cache_that_gives_the_same_table(corpus):
    reports = []
    expected = run(corpus, progress=Progress(lambda *report: reports.append(report))).table
    for allowed in range(len(reports)):
        clear_cache()
        remaining = iter(range(allowed))

        def count_down(*_, remaining=remaining):
            if next(remaining, None) is None:
                raise Cancelled

        with pytest.raises(Cancelled):
            run(corpus, progress=Progress(count_down))
        assert run(corpus).table.equals(expected)
    assert len({stage for stage, _ in reports}) >= 5


def test_other_settings_and_more_files_read_nothing_twice(corpus):
    run(corpus[:1])
    [first] = (cache_folder() / "files").iterdir()
    written = first.stat().st_mtime_ns
    stages = set()
    run(corpus[:1], Settings(pairs="window", min_freq=2, patterns="all"), Progress(lambda stage, _: stages.add(stage)))
    assert "Counting pairs" in stages and "Reading the corpus" not in stages
    run(corpus)
    assert len(list((cache_folder() / "files").iterdir())) == 2
    assert first.stat().st_mtime_ns == written


def test_a_changed_file_is_noticed_even_with_its_old_size_and_date(tmp_path):
    path = write_text(tmp_path / "c.txt", "red tape")
    before = path.stat()
    assert run([path]).table["expression"].to_list() == ["red tape"]
    write_text(path, "hot dogs")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert find_extraction([path], SETTINGS) is None
    assert run([path]).table["expression"].to_list() == ["hot dogs"]


@pytest.mark.parametrize("part", ["files", "corpora", "extractions"])
def test_a_deleted_part_of_the_cache_is_rebuilt(corpus, part):
    expected = run(corpus).table
    shutil.rmtree(cache_folder() / part)
    assert run(corpus).table.equals(expected)


def test_clearing_the_cache_touches_only_its_own_entries(corpus):
    run(corpus)
    stranger = cache_folder() / "corpora" / "my-own-corpus-folder"
    stranger.mkdir()
    assert cache_size() > 0
    clear_cache()
    assert cache_size() == 0 and stranger.is_dir()


def test_a_small_corpus_lowers_the_floor_only_when_asked(corpus):
    assert run(corpus, Settings(min_freq=None)).settings.min_freq == 2
    assert run(corpus, Settings()).settings.min_freq == 6


@pytest.mark.parametrize(
    ("measure", "advice"),
    [
        ("pipeline.candidates.free_disk", "COLLOC_CACHE"),
        ("extraction.candidates.free_memory", "narrow the patterns"),
        ("extraction.contexts.free_memory", "fewer context words"),
    ],
)
def test_a_run_that_would_not_fit_says_what_to_change(corpus, monkeypatch, measure, advice):
    monkeypatch.setattr(f"colloc_gui.{measure}", lambda *_: 10)
    with pytest.raises(CollocError, match=advice):
        run(corpus)


def test_a_script_without_a_main_guard_can_use_every_core(tmp_path):
    script = tmp_path / "study.py"
    script.write_text(
        "import polars as pl\n"
        "from colloc_gui.common.progress import Progress\n"
        "from colloc_gui.corpus import base_forms\n"
        "base_forms._FORMS_WORTH_A_PROCESS = base_forms._FORMS_PER_STEP = 1\n"
        "print(*base_forms.lemmatise(pl.Series(['mice', '3.5', 'went']), 'en', Progress()))\n"
    )
    result = subprocess.run([sys.executable, script], env=os.environ | {"COLLOC_THREADS": "2"}, capture_output=True)
    assert (result.stdout.split(), result.stderr) == ([b"mouse", b"3.5", b"go"], b"")


def test_counts_cannot_give_a_context_measure(tmp_path):
    (counts := tmp_path / "counts.tsv").write_text("x\ty\tf_xy\tf_x\tf_y\tn\nred\ttape\t2\t3\t4\t100\n")
    with pytest.raises(CollocError, match="l1_norm needs a corpus"):
        colloc_gui.extract(counts, measures="pmi,l1_norm")
