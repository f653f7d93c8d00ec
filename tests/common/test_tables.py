import os

import numpy as np
import polars as pl
import pytest
import xlsxwriter
from hypothesis import example, given
from hypothesis import strategies as st

from colloc_gui.common.errors import Cancelled, CollocError, InputError
from colloc_gui.common.progress import Progress
from colloc_gui.common.tables import LINE, numbers, read_rows, read_table, write_table

XY = [("x", "y")]
FRAME = pl.DataFrame({"expression": ["red tape"], "score": [1.5]})


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "table").write_bytes(text.encode(encoding))
    return read_table(tmp_path / "table", XY)


@pytest.mark.parametrize(
    "text",
    [
        "x\ty\tf_xy\nčerný\tNA\t1\nnull\tnan\t2\n",
        "\ufeffX;Y;F_XY\r\nčerný;NA;1\r\n;;\r\nnull;nan;2",
        'My list, 2024\n\n"x","y","f xy",\r"c\u030cerný", NA ,1,\r  \rnull,nan,2,\r',
        "sep=;\nx;y;f_xy\nčerný;NA;1\nnull;nan;2\n\n\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_tables_as_people_save_them(tmp_path, text, encoding):
    expected = {"x": ["černý", "null"], "y": ["NA", "nan"], "f_xy": ["1", "2"]}
    assert read(tmp_path, text, encoding).drop(LINE).to_dict(as_series=False) == expected


@pytest.mark.parametrize("words", [['"', "a", '"'], ['"', "a", "b"], ['5"', '"a', 'b"']])
def test_a_quotation_mark_in_an_unquoted_table_is_a_word(tmp_path, words):
    assert read(tmp_path, "x\ty\n" + "".join(f"{word}\tz\n" for word in words))["x"].to_list() == words


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("a\tb\n1\t2\n", "needs the columns x, y"),
        ('x,y,note\na,b,"two\nlines"\nc,d,e,f\n', "line 4: the row has more cells"),
        ('x,y\na,"cut\noff', "line 2: a quotation mark"),
        ("x,y,X\n", "two columns are named x"),
        ("PK\x03\x04 broken", "not a workbook"),
    ],
)
def test_faults_are_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


def test_rows_without_a_header(tmp_path):
    (tmp_path / "list").write_text("red tape\n\nwell, well\nhard disk\n")
    assert read_rows(tmp_path / "list").rows() == [("red tape", 1), ("well, well", 3), ("hard disk", 4)]
    (tmp_path / "list").write_text("N;red tape\nN;hard disk\n")
    assert read_rows(tmp_path / "list")["1"].to_list() == ["red tape", "hard disk"]


def parse(cells, whole=False):
    return numbers(pl.DataFrame({"v": cells}).with_row_index(LINE, 2), "v", "file", whole)


@pytest.mark.parametrize(
    ("cells", "whole", "expected"),
    [
        (["1.234", "", "1e-3", "NA"], False, [1.234, np.nan, 0.001, np.nan]),
        (["12,5", "1.234", "−1\u00a0234\u00a0567,5"], False, [12.5, 1234, -1234567.5]),
        (["1,234", "0.5"], False, [1234, 0.5]),
        (["15.000", "12", "1.234.567"], True, [15000, 12, 1234567]),
        (["15,000", "12.0", "1e3"], True, [15000, 12, 1000]),
        (["12.000", "1500.000"], True, [12, 1500]),
    ],
)
def test_numbers(cells, whole, expected):
    np.testing.assert_array_equal(parse(cells, whole), expected)


@pytest.mark.parametrize(
    ("cells", "whole"),
    [
        (["1", "about 3"], False),
        (["1,5", "1.5"], False),
        (["1", "1,234"], False),
        (["1", "inf"], False),
        (["1", ""], True),
        (["1", "1.5"], True),
    ],
)
def test_unclear_numbers_are_refused_with_their_line(cells, whole):
    with pytest.raises(InputError, match="line 3"):
        parse(cells, whole)


AWKWARD = ["=1+1", "-ing", "'-a", "'s", '"', "NA", "a\tb", "a\r\nb\rc\n", " @x ", "<r>a</r>", "_x000D_", "007", "\x01"]


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".xlsx"])
@given(st.lists(st.text("\"'=-\t\n\r,; aé\u0301<&", max_size=8), max_size=5))
@example(AWKWARD)
def test_any_note_comes_back(tmp_path_factory, suffix, notes):
    path = tmp_path_factory.mktemp("trip") / f"table{suffix}"
    frame = pl.DataFrame({"x": ["-ing"] * len(notes), "y": ['"'] * len(notes), "note": notes}).cast(pl.String)
    write_table(frame, path)
    assert read_table(path, XY).drop(LINE).equals(frame)


def test_spreadsheet_guards_and_raw(tmp_path):
    frame = pl.DataFrame({"x": ["=a", "'s", "", "'@"], "v": [-1.0, np.nan, 1 / 3, 2.0]})
    write_table(frame, tmp_path / "a.tsv")
    assert (tmp_path / "a.tsv").read_text("utf-8") == "\ufeffx\tv\n'=a\t-1.0\n's\t\n\t0.3333333333333333\n''@\t2.0\n"
    write_table(frame, tmp_path / "a.tsv", raw=True, rows=np.array([3, 0]))
    assert (tmp_path / "a.tsv").read_text("utf-8") == "x\tv\n'@\t2.0\n=a\t-1.0\n"


def test_a_table_of_many_blocks_keeps_its_order_and_one_header(tmp_path):
    frame, rows = pl.DataFrame({"x": range(600_000), "y": "a"}), np.arange(600_000)[::-1].copy()
    write_table(frame, tmp_path / "a.tsv", rows=rows)
    assert pl.read_csv(tmp_path / "a.tsv", separator="\t").equals(frame.reverse())


def test_nothing_of_value_is_replaced(tmp_path):
    (tmp_path / "corpus").mkdir()
    files = {"in.tsv": b"x", "corpus/a.csv": b"x", "renamed.tsv": b"SQLite format 3\0", "other.txt": b"Some text."}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    links = []
    if os.name == "posix":
        (tmp_path / "link.tsv").symlink_to(tmp_path / "in.tsv")
        links.append("link.tsv")
    for name in [*files, *links, "new.colloc", "corpus", "missing/a.tsv"]:
        with pytest.raises(CollocError):
            write_table(FRAME, tmp_path / name, inputs=[tmp_path / "in.tsv", tmp_path / "corpus"])
    assert {name: (tmp_path / name).read_bytes() for name in files} == files


def test_an_earlier_output_is_replaced_whatever_its_name(tmp_path):
    write_table(FRAME.clear(), tmp_path / "out.txt")
    write_table(FRAME, tmp_path / "out.txt")
    assert "red tape" in (tmp_path / "out.txt").read_text("utf-8")


@pytest.mark.parametrize("name", ["a.tsv", "a.xlsx"])
def test_cancelling_leaves_the_old_file(tmp_path, name):
    (tmp_path / name).write_text("old")
    progress = Progress(lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        write_table(pl.DataFrame({"x": range(20_001)}), tmp_path / name, progress=progress)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "old")]


def test_what_pasting_leaves_in_a_table_is_passed_over(tmp_path):
    path = tmp_path / "pasted.tsv"
    path.write_text("```tsv\nexpression\nred\u00a0ta\u00adpe\u200b\n```\n", encoding="utf-8")
    assert read_table(path, [("expression",)])["expression"].to_list() == ["red tape"]


def test_a_stray_cell_in_a_far_corner_is_refused(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "far.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "x")
        sheet.write("XFD1048576", "stray")
    with pytest.raises(InputError, match="XFD1048576"):
        read_table(tmp_path / "far.xlsx", [("x",)])
