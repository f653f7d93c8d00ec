import polars as pl
import pytest

from colloc_gui.project.labels import Labels
from colloc_gui.project.project import Project

COLUMNS = ["expression", "x", "x_pos", "y", "y_pos", "relation", "direction", "f_xy"]
ROWS = [
    ("red tape", "red", "ADJ", "tape", "NOUN", "amod", "head-last", 9),
    ("made a decision", "decision", "NOUN", "make", "VERB", "obj", "head-first", 30),
    ("decision was made", "decision", "NOUN", "make", "VERB", "nsubj:pass", "head-last", 7),
    ("points of view", "view", "NOUN", "point", "NOUN", "nmod+of", "head-first", 12),
    ("Red Cross", "Red", "PROPN", "Cross", "PROPN", "compound", "head-last", 8),
    ("red cross", "red", "ADJ", "cross", "NOUN", "amod", "head-last", 6),
    ("NA -ing", "NA", "X", "-ing", "X", "dep", "head-last", 6),
]


@pytest.fixture
def table():
    return pl.DataFrame(ROWS, COLUMNS, orient="row")


@pytest.fixture
def new_labels(tmp_path, table):
    def make(name, annotator="First"):
        project = Project.create(tmp_path / f"{name}.colloc")
        project.annotator = annotator
        return Labels(project, table)

    return make


@pytest.fixture
def labels(new_labels):
    return new_labels("work")


@pytest.fixture
def label_as(labels):
    def give(annotator, rows, status, **more):
        labels.project.annotator = annotator
        labels.refresh()
        labels.label(rows, status, **more)

    return give
