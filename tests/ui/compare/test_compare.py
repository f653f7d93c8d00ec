import json
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pypdfium2
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox
from sklearn.metrics import average_precision_score

from colloc_gui.pipeline.settings import Settings
from colloc_gui.project.model import UNLABELLED
from colloc_gui.project.project import Project
from colloc_gui.ranking.columns import RANKERS
from colloc_gui.ui.annotate.questions import set_positive
from colloc_gui.ui.compare.basis import AUTOMATIC, EVERY_LABEL, UNBIASED, basis_of
from colloc_gui.ui.theme import theme
from tests.ui.driving import CONTROL, choose_file, click, dialog, press

LEFT_BUTTON = Qt.MouseButton.LeftButton


def cell(view, name, column_id):
    (column,) = [column for column in view.leaderboard.table.columns if column.id == column_id]
    return column.texts([view.leaderboard.names.index(name)])[0]


def click_cell(view, name, section, modifier=Qt.KeyboardModifier.NoModifier):
    table = view.leaderboard.table
    index = table.model().index(table.order.tolist().index(view.leaderboard.names.index(name)), section)
    table.scrollTo(index)
    QTest.mouseClick(table.viewport(), LEFT_BUTTON, modifier, table.visualRect(index).center())


def pixel(figure, x, y):
    return figure.plot.mapFromScene(figure.plot.getPlotItem().vb.mapViewToScene(QPointF(x, y)))


def drag(figure, start, end):
    viewport = figure.plot.viewport()
    QTest.mousePress(viewport, LEFT_BUTTON, pos=pixel(figure, *start))
    QTest.mouseMove(viewport, pixel(figure, *end))
    QTest.mouseRelease(viewport, LEFT_BUTTON, pos=pixel(figure, *end))


def expected_ap(workspace, name, rows=slice(None)):
    return f"{average_precision_score(workspace.labels.binary()[rows], workspace.table[name].to_numpy()[rows]):.3f}"


def test_the_leaderboard_follows_ticks_restrictions_and_labels(compare, judged, window, settle):
    figure = compare.figure()
    for name in ("pmi", *RANKERS):
        assert cell(compare, name, "ap") == expected_ap(judged, name)
        assert "–" in cell(compare, name, "interval")
    assert cell(compare, "hunch", "direction") == "high*"
    click_cell(compare, "jaccard", 1)
    assert cell(compare, "jaccard", "title").endswith("≈") and "logDice" in compare.leaderboard.verdict.text()
    assert "240 labels, 60 positive (categories 2, 3, 4); gold set" in figure.caption.text()
    assert len(figure.plot.curves) == 5

    click(compare, "None")
    assert not figure.is_drawn
    click_cell(compare, "log_dice", 0)
    click_cell(compare, "learned", 1, CONTROL)
    settle()
    assert compare.leaderboard.verdict.text().startswith("Learned is better than logDice")
    press(window, Qt.Key.Key_Space)
    assert list(compare.comparison.ticked) == ["log_dice", "learned"]
    click(compare, "Best five")
    assert len(figure.plot.curves) == 5 and "log_dice" not in compare.comparison.ticked

    relation = compare.restrictions.boxes["relation"]
    relation.setCurrentIndex(relation.findData("obj"))
    compare.restrictions.highest.setValue(40)
    settle()
    rows = ((judged.table["relation"] == "obj") & (judged.table["f_xy"] <= 40)).to_numpy()
    assert [cell(compare, name, "ap") for name in ("pmi", "learned")] == [
        expected_ap(judged, name, rows) for name in ("pmi", "learned")
    ]
    assert f"{rows.sum()} labels" in figure.caption.text() and "relation obj" in figure.caption.text()

    set_positive(judged, frozenset({4}))
    settle()
    assert "Every label so far is negative" in figure.placeholder.empty.text.text()
    assert "learned" not in judged.table.columns
    judged.set_blind(True)
    assert compare.placeholder.empty.title.text() == "Hidden in blind mode"


def test_pointing_at_plots(compare, judged, window, settle, make_window, settle_window):
    click(compare, "None")
    compare.comparison.tick("pmi")
    figure, curve = compare.figure(), compare.comparison.board.curves["pmi"]
    point = int(np.searchsorted(curve.found, 30))
    row, place = int(curve.order[curve.accepted[point] - 1]), (29.5 / 60, curve.precision[point])
    settle()
    QTest.mouseMove(figure.plot.viewport(), pixel(figure, *place))
    assert figure.readout.text().startswith(f"PMI ≥ {curve.thresholds[point]:.2f}")
    assert judged.table["expression"][row] in figure.readout.text()

    figure.column.click()
    drag(figure, (0.9, 0.5), place)
    accepted = judged.table["accepts_pmi"].to_numpy()
    assert (accepted.sum(), judged.labels.binary()[accepted].sum()) == (curve.accepted[point], 30)
    figure.plot.setFocus()
    press(window, Qt.Key.Key_Right)
    assert judged.table["accepts_pmi"].sum() == curve.accepted[point + 1]
    figure.value.selectAll()
    QTest.keyClicks(figure.value, "3,5\r")
    assert judged.table["accepts_pmi"].equals(judged.table["pmi"] >= 3.5)
    QTest.mouseClick(figure.plot.viewport(), LEFT_BUTTON, pos=pixel(figure, *place))
    assert (judged.page.tab_id, judged.current_row) == ("candidates", row)
    assert "accepts_pmi" in judged.shown_columns()

    judged.show_tab("compare")
    squares = compare.show_plot("Correlations")
    settle()
    names = squares.data()()["ranking"]
    QTest.mouseClick(squares.plot.viewport(), LEFT_BUTTON, pos=pixel(squares, 2.5, 5.5))
    scatter = compare.figure()
    settle()
    assert [box.currentData() for box in scatter.axes] == [names[2], names[5]]
    scatter.show_pair("pmi", "log_dice")
    settle()
    drag(scatter, (50, -1), (101, 101))
    click(scatter, "Show in the table")
    assert len(judged.shown_rows()) == pytest.approx(120, abs=1)
    assert judged.table["pmi"][judged.shown_rows()].min() > judged.table["pmi"].quantile(0.48)

    path = judged.project.path
    window.close()
    again = make_window()
    reopened = again.show_project(Project.open(path))
    settle_window(again)
    assert reopened.table["accepts_pmi"].equals(reopened.table["pmi"] >= 3.5)


def test_every_plot_exports_on_white_with_its_labels(compare, judged, window, settle, tmp_path):
    theme().set_mode("dark")
    for title in ("Selection", "Correlations", "Scatter", "Top n", "Precision–recall"):
        figure = compare.show_plot(title)
        settle()
        figure.export(tmp_path / "plot.svg")
        figure.export(tmp_path / f"{title}.tsv")
        assert "240 labels" in " ".join("".join(ElementTree.parse(tmp_path / "plot.svg").getroot().itertext()).split())
        drawing = (tmp_path / "plot.svg").read_text("utf-8")
        assert drawing.count("font-family=") == drawing.count(', sans-serif"') and 'stroke="#ffffff"' not in drawing
    figure.export(tmp_path / "plot.pdf")
    with pypdfium2.PdfDocument(tmp_path / "plot.pdf") as document:
        assert len(document) == 1 and "240 labels" in " ".join(document[0].get_textpage().get_text_range().split())
    click(compare, "Export plot…")
    choose_file(window, tmp_path / "plot.png")
    settle()
    theme().set_mode("light")
    picture = QImage(str(tmp_path / "plot.png"))
    assert picture.width() > 2000 and picture.pixelColor(5, 5).name() == "#ffffff"
    points = pl.read_csv(tmp_path / "Precision–recall.tsv", separator="\t").filter(ranking="learned")
    area = (points["precision"] * np.diff(points["recall"], prepend=0)).sum()
    assert f"{area:.3f}" == expected_ap(judged, "learned")

    before = judged.paths[0].read_bytes()
    figure.export(judged.paths[0])
    settle()
    assert "part of the input" in dialog(window, QMessageBox).text() and judged.paths[0].read_bytes() == before


def test_combining_explaining_and_saving(compare, judged, window, settle, open_workspace, counts_file, tmp_path):
    compare.show_ranker("linear")
    sliders = compare.combine.sliders
    for place, slider in enumerate(sliders.values()):
        slider.setValue(0 if place else -100)
    settle()
    by_score = np.argsort(judged.table[next(iter(sliders))].to_numpy())
    assert np.all(np.diff(judged.table["linear"].to_numpy()[by_score]) <= 0)
    assert "your own weights" in compare.combine.figures.text()

    chosen = compare.rankers.ranking("logistic_selected").model.path.chosen
    path_plot = compare.show_plot("Selection")
    settle()
    click(path_plot, "Show these columns")
    assert set(chosen) <= set(judged.shown_columns())

    judged.show_tab("compare")
    compare.show_ranker("learned")
    click(compare, "Sort the table by it")
    assert judged.current_row == judged.table["learned"].arg_max()
    details = judged.page.candidates().details
    details.setCurrentIndex([details.tabText(index) for index in range(details.count())].index("Why"))
    why = details.currentWidget().widget()
    assert why.summary.text() == f"Score {judged.table['learned'].max():.2f}"
    assert why.lines[0][0].text().startswith("▲")

    judged.show_tab("compare")
    click(compare, "Save…")
    choose_file(window, tmp_path / "verbs.json")
    settle()
    assert json.loads((tmp_path / "verbs.json").read_bytes())["kind"] == "learned"
    judged.trigger("apply_ranker")
    choose_file(window, tmp_path / "verbs.json")
    settle()
    assert "No fair test" in compare.combine.figures.text() and cell(compare, "saved_verbs", "ap") == ""
    click(compare, "Remove")
    assert "saved_verbs" not in judged.table.columns and not judged.project.keys("ranker")

    path, truth = counts_file("other.tsv", seed=1, labelled=False)
    other = open_workspace([path])
    (tmp_path / "cut.json").write_bytes((tmp_path / "verbs.json").read_bytes()[:500])
    for name in ("verbs.json", "cut.json"):
        other.trigger("apply_ranker")
        choose_file(window, tmp_path / name)
        settle()
    assert "cut short" in dialog(window, QMessageBox).text() and other.project.keys("ranker") == ["verbs"]
    assert (
        average_precision_score([truth[each] for each in other.table["expression"]], other.table["saved_verbs"]) > 0.8
    )


def test_a_random_sample_takes_over_at_fifty_of_each_class(open_workspace, counts_file):
    workspace = open_workspace([counts_file(labelled=False)[0]])
    workspace.labels.draw_sample(np.arange(100), 100, 0, "the first rows")
    workspace.label(np.arange(49), 3)
    workspace.label(np.arange(50, 200), 0)
    basis = basis_of(workspace, AUTOMATIC)
    assert (len(basis.rows), basis.bias) == (199, "may be biased")
    workspace.label([49], 3)
    basis = basis_of(workspace, AUTOMATIC)
    assert (len(basis.rows), basis.bias, basis.left_out) == (100, "random sample", "")
    workspace.label([98], UNLABELLED)
    workspace.project.annotator = "second"
    workspace.label([99, 150], 3)
    assert basis_of(workspace, UNBIASED).left_out == "1 disputed and 1 of the sample still unlabelled"
    assert basis_of(workspace, EVERY_LABEL).left_out == "2 disputed"


def test_fitting_can_be_cancelled_and_the_tab_survives_a_new_table(workspace, window, qtbot, settle):
    view = workspace.show_tab("compare")
    qtbot.waitUntil(lambda: window.tasks.is_running("fitting"), timeout=60_000)
    window.task_status.cancel_button.click()
    settle()
    assert cell(view, "vote", "interval") == "outdated" and view.leaderboard.refit.isVisible()
    scatter, height = view.show_plot("Scatter"), workspace.table.height
    view.restrictions.highest.setValue(9999)
    workspace.extract(settings=Settings(min_freq=4))
    settle()
    assert len(view.comparison.scope.within) == workspace.table.height
    assert workspace.table.height < height and scatter.is_drawn
    assert cell(view, "vote", "ap") == expected_ap(workspace, "vote", workspace.labels.binary() >= 0)
