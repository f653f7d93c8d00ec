import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from colloc_gui.corpus.concordance import Line
from colloc_gui.ui.widgets.line_list import LineList


@pytest.fixture
def concordance(workspace, settle):
    workspace.show_row(workspace.table["expression"].index_of("great deal"))
    settle()
    return workspace.page.candidates().concordance


def test_scrolling_loads_every_line(workspace, concordance, qtbot):
    def at_the_end():
        concordance.list.scrollToBottom()
        return len(concordance.lines) == workspace.table["f_xy"][workspace.current_row]

    qtbot.waitUntil(at_the_end)
    assert len({line.position for line in concordance.lines}) == len(concordance.lines) > 20


def test_lines_sort_by_either_context_and_widen(concordance, settle):
    concordance.order_box.setCurrentText("By left context")
    settle()
    before = [word for line in concordance.lines if (word := line.left.split()[-1].lower()).isalpha()]
    assert before == sorted(before)
    concordance.order_box.setCurrentText("By right context")
    settle()
    after = [word for line in concordance.lines if (word := line.right.split()[0].lower()).isalpha()]
    assert after == sorted(after)
    narrow = sum(len(line.left + line.right) for line in concordance.lines[:5])
    concordance.width_box.setCurrentText("± 1 sentence")
    settle()
    assert sum(len(line.left + line.right) for line in concordance.lines[:5]) > narrow
    concordance.list.copy()
    first = concordance.lines[0]
    assert QApplication.clipboard().text().splitlines()[1].endswith(f"{first.document}\t{first.sentence_id}")


@pytest.mark.parametrize(
    ("words", "direction", "first_at"),
    [
        (
            ("😀😀 <b> ", "red", " ", "tape", " grew"),
            Qt.LayoutDirection.LeftToRight,
            lambda area: area.left() + area.width() * 0.42 + 6,
        ),
        (
            ("في ", "الولايات", " ", "المتحدة", " اليوم"),
            Qt.LayoutDirection.RightToLeft,
            lambda area: area.right() - area.width() * 0.42 - 6,
        ),
    ],
)
def test_the_pair_is_aligned_in_either_direction(qtbot, words, direction, first_at):
    qtbot.addWidget(lines := LineList())
    lines.setLayoutDirection(direction)
    lines.resize(700, 100)
    lines.set_lines([Line(*words, "document", "1", 0)], wrapped=False)
    lines.show()
    area = lines.areas(lines.visualRect(lines.model().index(0)))[0]
    assert lines.word_at(QPoint(round(first_at(area)), area.center().y())) == words[1]
