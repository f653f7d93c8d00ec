from colloc_gui.common.folders import RESOURCES
from colloc_gui.ui.parsing import dialog as parsing
from tests.ui.driving import choose_file, click, dialog, saved_labels

TEXT = RESOURCES / "sample" / "text"


def test_parsing_plain_text_and_moving_to_it_keeps_the_labels(open_workspace, window, settle, noun_tagger, tmp_path):
    workspace = open_workspace([TEXT])
    workspace.label([0], 3)
    labels = saved_labels(workspace)
    click(workspace.show_tab("corpus"), "Tag and parse…")
    settle()
    chooser = dialog(window, parsing.ParseDialog)
    click(chooser, "From a folder…")
    choose_file(window, noun_tagger)
    assert "about 1 minute" in chooser.advice.text()
    click(chooser, "Parse and save as…")
    choose_file(window, tmp_path / "parsed.conllu")
    workspace.tasks.cancel(parsing.PARSING)
    click(window.banners, "Go on")
    settle()
    click(window.banners, "Use it")
    settle()
    assert workspace.project.corpus_paths[0] == tmp_path / "parsed.conllu"
    assert workspace.corpus.tagged and saved_labels(workspace) == labels


def test_without_a_model_the_dialog_gives_the_command(open_workspace, window, settle, monkeypatch):
    monkeypatch.setattr(parsing, "installed_models", lambda language: [])
    open_workspace([TEXT]).trigger("parse")
    settle()
    chooser = dialog(window, parsing.ParseDialog)
    assert (
        chooser.commands.text.toPlainText().endswith("-m spacy download en_core_web_sm") and not chooser.go.isEnabled()
    )
