import shlex

import pytest
from click.testing import CliRunner
from PySide6.QtCore import Qt

from colloc_gui.cli.extract import command
from colloc_gui.corpus.options import ReadOptions
from colloc_gui.pipeline.settings import Settings
from colloc_gui.project.project import Project
from colloc_gui.ui.corpus.command_line import command_line
from colloc_gui.ui.importing.faults_dialog import FaultsDialog
from colloc_gui.ui.importing.panel import ReadingPanel
from colloc_gui.ui.importing.preview_dialog import PreviewDialog
from colloc_gui.ui.importing.subcorpus_dialog import SubcorpusDialog
from tests.corpus.reading import EVERY_FORMAT, written
from tests.ui.driving import click, dialog


@pytest.fixture(autouse=True)
def no_processes(monkeypatch):
    """Starting one takes seconds, and other tests do."""
    monkeypatch.setattr("colloc_gui.ui.process.run_in_process", lambda work, progress: work(progress))


def choose(box, text):
    box.setCurrentIndex(box.findText(text, Qt.MatchFlag.MatchStartsWith))
    box.activated.emit(box.currentIndex())


def test_the_preview_shows_its_findings_and_takes_corrections(tmp_path, window, open_workspace, settle):
    lines = "<s>\nPříliš\tRB\tpříliš\tA\n&lt;b&gt;\tNN\t&lt;b&gt;\tB\nžluťoučký\tJJ\tžluťoučký\tC\n</s>\n" * 3
    workspace = open_workspace([written(tmp_path / "c.xml", lines.encode("iso8859-2"))])
    workspace.trigger("import_preview")
    preview = dialog(window, PreviewDialog)
    settle()
    assert preview.boxes["format"].currentText() == "Automatic: Vertical"
    assert preview.boxes["tagset"].currentText() == "Automatic: Penn"
    assert [box.currentText() for box in preview.columns.boxes] == ["Form", "Tag", "Lemma", "Not used"]
    assert not preview.apply_button.isEnabled()

    choose(preview.boxes["encoding"], "ISO 8859-2")
    choose(preview.boxes["language"], "Czech")
    choose(preview.columns.boxes[0], "Not used")
    assert "need one form" in preview.problem.text() and not preview.apply_button.isEnabled()
    choose(preview.columns.boxes[0], "Form")
    choose(preview.columns.boxes[3], "Lemma")
    settle()
    assert preview.sentences.toPlainText().split()[:8] == ["Příliš", "A", "ADV", "|", "<b>", "B", "NOUN", "|"]
    preview.apply_button.click()
    settle()
    expected = ReadOptions(language="cs", encoding="iso8859-2", columns="form,tag,-,lemma")
    assert Project.open(workspace.project.path).settings.reading == expected
    assert set(workspace.table["x"]) == {"A", "B"}


def test_bad_sentences_are_listed_and_their_number_stays_in_view(tmp_path, window, settle):
    good = EVERY_FORMAT["conllu"]
    window.open_paths([written(tmp_path / "c.conllu", good.replace("NNS\t_\t1", "NNS\t_\t99") + good)])
    settle()
    faults = dialog(window, FaultsDialog)
    assert [list(column.values) for column in faults.table.columns[:2]] == [["c.conllu"] * 2, [10, 34]]
    assert window.workspace.extraction is None
    click(faults, "Go on without them")
    settle()
    assert Project.open(window.workspace.project.path).settings.reading.skip_bad
    view = window.workspace.show_tab("corpus")
    assert "2 skipped" in view.summary.text()
    panel = view.findChild(ReadingPanel)
    assert panel.warning.text() == "Skipped 2 sentences that could not be read."
    click(panel, "Skipped…")
    assert len(dialog(window, FaultsDialog).table.order) == 2


def test_a_subcorpus_is_chosen_and_given_up(tmp_path, window, open_workspace, settle):
    for genre, text in (("news", "Red tape.\n" * 3), ("talk", "Cold feet.\n" * 2)):
        written(tmp_path / "corpus" / genre / "a.txt", text)
    workspace = open_workspace([tmp_path / "corpus"])
    workspace.trigger("subcorpus")
    chooser = dialog(window, SubcorpusDialog)
    settle()
    assert chooser.names.currentItem().text() == "folder"
    chooser.values.topLevelItem(1).setCheckState(0, Qt.CheckState.Checked)
    settle()
    assert chooser.total.text() == "1 of 2 documents · 6 tokens"
    chooser.apply_button.click()
    settle()
    assert workspace.table["expression"].to_list() == ["Cold feet"]
    click(workspace.show_tab("corpus"), "Whole corpus")
    settle()
    assert workspace.table.height == 2


def test_the_shown_command_carries_the_reading_options(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.platform", "linux")
    path = written(tmp_path / "c.txt", "<doc a='x, y'>\nred , tape's , end\n<doc a='z'>\nhot dogs")
    reading = ReadOptions(tokenised=False, subcorpus=("a=x, y",), skip_bad=True)
    words = shlex.split(command_line([path], Settings(min_freq=1, patterns="all", pairs="adjacent", reading=reading)))
    assert CliRunner().invoke(command, [*words[2:], "--measures", "table"]).exit_code == 0
    rows = (tmp_path / "candidates.tsv").read_text(encoding="utf-8").splitlines()[1:]
    assert [row.split("\t")[0] for row in rows] == ["tape's"]
