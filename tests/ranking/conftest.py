import numpy as np
import polars as pl
import pytest

from colloc_gui.api.evaluation import read_labelled
from colloc_gui.measures.table import score_table
from colloc_gui.ranking.attributes import Attributes


def made_up(size=600, seed=0):
    """A table whose positives have a high PMI or one of a few verbs."""
    random = np.random.default_rng(seed)
    pairs = random.choice(200 * 30, size, replace=False)
    nouns, verbs = pairs // 30, pairs % 30
    f_xy = random.integers(5, 60, size)
    counts = {"f_xy": f_xy, "f_x": 100 + nouns**2, "f_y": random.integers(100, 9000, size), "n": np.full(size, 10**7)}
    scores = score_table(*counts.values())
    table = pl.DataFrame(
        {
            "x": [f"noun{noun}" for noun in nouns],
            "y": [f"verb{verb}" for verb in verbs],
            "relation": random.choice(["obj", "nsubj", "obl+to"], size),
            **counts,
            **scores,
        }
    )
    merit = scores["pmi"] + 5 * (verbs < 4) + random.normal(size=size)
    return table, (merit > np.quantile(merit, 0.75)).astype(np.int8)


@pytest.fixture(scope="session")
def make_task():
    return made_up


@pytest.fixture(scope="session")
def task():
    table, labels = made_up()
    return Attributes(table), labels


@pytest.fixture(scope="session")
def krenn(shared):
    table, labels = read_labelled(shared / "data" / "gold" / "krenn-pp-verb.tsv", None, 2, False, print)
    return Attributes(table), labels
