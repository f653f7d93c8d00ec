import math

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt

from colloc_gui.ui.widgets.ordering import collation_ranks, stable_order
from colloc_gui.ui.widgets.table import Column, DataTable
from tests.ui.driving import click_header


@given(st.lists(st.sampled_from([math.nan, -0.0, 0.0, 1.5, -2.0]) | st.floats(allow_infinity=False)), st.booleans())
def test_sorting_is_stable_with_missing_values_last(values, descending):
    def key(row):
        return (1, 0) if math.isnan(values[row]) else (0, -values[row] if descending else values[row])

    assert stable_order(np.array(values), descending).tolist() == sorted(range(len(values)), key=key)


@pytest.mark.parametrize(
    ("language", "in_order"),
    [
        ("cs", ["cukr", "černá díra", "černá káva", "hrad", "chata", "Ivan", ""]),
        ("de", ["Apfel", "Äste", "Zug"]),
        ("sv", ["apa", "zon", "äta"]),
        ("", ["a", "a b", "a b c d e", "a b c d f", "ab"]),
    ],
)
def test_words_sort_by_the_alphabet_of_the_language(language, in_order):
    words = pl.Series(in_order[::-1])
    assert words.gather(stable_order(collation_ranks(words, language), False)).to_list() == in_order


@pytest.fixture
def table(qtbot):
    qtbot.addWidget(table := DataTable("Test"))
    table.set_columns(
        [Column("word", "Word", ["b", "<s>", "a", "c"]), Column("score", "Score", np.array([1, np.nan, 3, 2]))]
    )
    table.show()
    return table


def test_the_model_keeps_qts_rules(table, qtmodeltester):
    qtmodeltester.check(table.model())
    assert "&lt;s&gt;" in table.model().index(1, 0).data(Qt.ItemDataRole.ToolTipRole)
    assert [table.model().index(row, 1).data() for row in range(2)] == ["1.00", ""]


def test_the_first_click_puts_the_strongest_first_and_the_selection_follows_its_rows(table):
    table.go_to(0)
    click_header(table, "score")
    assert (table.order.tolist(), table.current_row()) == ([2, 3, 0, 1], 0)
    table.selectAll()
    click_header(table, "score")
    assert table.order.tolist() == [0, 3, 2, 1]
    table.set_filter(np.array([True, True, True, False]))
    assert table.selected_rows().tolist() == [0, 2, 1]


def test_an_empty_table_can_be_sorted_and_stepped_through(table):
    table.set_columns([Column("word", "Word", pl.Series([], dtype=pl.String))])
    table.sort_by("word")
    table.step(1)
    assert table.current_row() is None
