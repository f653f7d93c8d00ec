import re
import runpy
from pathlib import Path

import pytest

from colloc_gui.common.errors import OptionError
from colloc_gui.measures.catalogue import FEATURES, MEASURES, PRESETS, select_measures
from colloc_gui.measures.table import TABLE_MEASURES


def test_the_source_is_numbered_without_gaps():
    assert [m.number for m in [*MEASURES.values(), *FEATURES.values()] if m.number] == list(range(1, 88))


def test_every_table_measure_has_a_formula_and_every_preset_known_measures():
    assert tuple(m.id for m in MEASURES.values() if m.needs == "table") == TABLE_MEASURES
    assert all(ids and set(ids) <= set(MEASURES) for ids in PRESETS.values())


def test_numbers_and_directions_follow_the_definitions(shared):
    text = (shared / "spec" / "measures.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (\d+) \| `(\w+)` ?(↓?)(\??) \|", text, re.MULTILINE)
    assert len(rows) == 81
    for number, name, low, uncertain in rows:
        measure = (MEASURES | FEATURES)[name]
        assert (measure.number, measure.low, measure.uncertain_direction) == (int(number), bool(low), bool(uncertain))


def test_two_sided_measures_say_so():
    assert [m.number for m in MEASURES.values() if "avoid each other score high" in m.description] == [12, 13, 16, 17]


def test_selecting_measures():
    assert select_measures("all") == list(MEASURES)
    assert select_measures(" PMI, log_dice,pmi") == ["pmi", "log_dice"]
    assert set(select_measures("table")) == {*TABLE_MEASURES, "offset_mean", "offset_variance", "documents"}
    with pytest.raises(OptionError, match="did you mean log_dice"):
        select_measures("pmi,logdice")
    with pytest.raises(OptionError, match="No measure"):
        select_measures(",")


def test_the_manual_is_current():
    script = runpy.run_path(str(Path(__file__).parents[2] / "packaging" / "write_measure_reference.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["reference"]()
