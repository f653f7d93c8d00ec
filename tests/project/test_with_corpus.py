import shutil

import pytest
from click.testing import CliRunner

from colloc_gui.cli.export import command as export
from colloc_gui.common.errors import CollocError
from colloc_gui.common.progress import Progress
from colloc_gui.common.tables import read_table
from colloc_gui.pipeline.run import extract_table
from colloc_gui.pipeline.settings import Settings
from colloc_gui.project.labels import Labels
from colloc_gui.project.merging import plan_merge
from colloc_gui.project.package import read_package, write_package
from colloc_gui.project.project import Project
from colloc_gui.project.update import save_extraction

SETTINGS = Settings.from_options({"min_freq": 1, "language": "en", "base": "form"})


@pytest.fixture
def work(tmp_path):
    """A project on a small corpus, with two labels, and its extraction."""
    corpus = tmp_path / "corpus.txt"
    corpus.write_text("They cut red tape. More red tape came. The Heavy rain fell.\n")
    save_extraction(tmp_path / "work.colloc", [corpus], SETTINGS)
    extraction = extract_table([corpus], SETTINGS, [], Progress())
    labels = Labels(Project.open(tmp_path / "work.colloc"), extraction.table)
    for expression, status in {"red tape": 4, "Heavy rain": 1}.items():
        labels.label([extraction.table["expression"].index_of(expression)], status)
    return labels, extraction


def exported(path):
    output = path.with_suffix(".tsv")
    CliRunner().invoke(export, [str(path), "-o", str(output), "--measures", "pmi"], catch_exceptions=False)
    frame = read_table(output, [("expression", "category")])
    return {row[0]: row[1:] for row in frame.select("expression", "category", "f_xy").iter_rows() if row[1]}


def test_labels_survive_other_settings_and_more_files(work, tmp_path):
    project = work[0].project
    (tmp_path / "more.txt").write_text("Red tape again.\n")
    paths = [*project.corpus_paths, tmp_path / "more.txt"]
    save_extraction(project.path, paths, Settings.from_options({"min_freq": 2, "language": "en", "base": "lower"}))
    assert exported(project.path) == {"red tape": ("4", "3"), "Heavy rain": ("1", "")}


def test_export_needs_neither_cache_nor_corpus(work):
    labels, extraction = work
    shutil.rmtree(extraction.folder)
    assert exported(labels.project.path) == {"red tape": ("4", "2"), "Heavy rain": ("1", "1")}
    labels.project.corpus_paths[0].unlink()
    assert exported(labels.project.path) == {"red tape": ("4", ""), "Heavy rain": ("1", "")}


def test_extraction_never_turns_another_file_into_a_project(tmp_path):
    (tmp_path / "notes.colloc").write_text("precious")
    with pytest.raises(CollocError):
        save_extraction(tmp_path / "notes.colloc", [], SETTINGS)
    assert (tmp_path / "notes.colloc").read_text() == "precious"


def test_a_package_goes_out_and_comes_back(work, tmp_path):
    labels, extraction = work
    row = extraction.table["expression"].index_of("red tape")
    labels.project.set_guidelines("Be strict.")
    write_package(labels.project, extraction, [row], tmp_path / "for Second.colloc", Progress())
    labels.project.corpus_paths[0].unlink()

    theirs = Project.open(tmp_path / "for Second.colloc")
    theirs.annotator = "Second"
    package = read_package(theirs)
    assert (theirs.guidelines, theirs.log, theirs.corpus_paths) == ("Be strict.", [], [])
    assert {line.left for line in package.lines(0)} == {"They cut ", "More "}
    Labels(theirs, package.extraction.table).label([0], 3)
    assert exported(theirs.path) == {"red tape": ("3", "2")}

    plan_merge(labels.project, theirs.path).apply()
    assert labels.refresh().tolist() == [row]
    assert labels.disagreed[row]
    assert read_package(labels.project) is None
