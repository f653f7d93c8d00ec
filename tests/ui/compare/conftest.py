import numpy as np
import polars as pl
import pytest

from tests.ranking.conftest import made_up


@pytest.fixture
def counts_file(tmp_path):
    """Writes made-up counts, with their labels unless told otherwise. Also returns those, by expression."""

    def write(name="counts.tsv", size=240, seed=0, labelled=True):
        table, labels = made_up(size, seed)
        table = table.select("x", "y", "relation", "f_xy", "f_x", "f_y", "n", hunch=np.round(table["pmi"], 1))
        table = table.with_columns(pl.col("x").str.replace("noun7", "<b>noun"))
        (table.with_columns(collocation=labels) if labelled else table).write_csv(tmp_path / name, separator="\t")
        return tmp_path / name, dict(zip(table["x"] + " " + table["y"], labels.tolist(), strict=True))

    return write


@pytest.fixture
def judged(open_workspace, counts_file):
    """A counts file whose every row has a label."""
    return open_workspace([counts_file()[0]])


@pytest.fixture
def compare(judged, settle):
    view = judged.show_tab("compare")
    settle()
    return view
