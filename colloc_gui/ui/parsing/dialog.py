"""Choosing a spaCy model, running it in the background, and moving the project to the result."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QDialog, QFrame

from colloc_gui.common.progress import worker_count
from colloc_gui.corpus.options import ReadOptions
from colloc_gui.corpus.parsing.models import has_spacy, install_commands, installed_models, why_no_model
from colloc_gui.corpus.parsing.run import parse_corpus
from colloc_gui.ui.corpus.command_box import CommandBox
from colloc_gui.ui.dialogs import choose_folder, choose_save_path, present
from colloc_gui.ui.theme import styled
from colloc_gui.ui.widgets.layout import across, button, down, framed
from colloc_gui.ui.widgets.text import counted, plain_label
from colloc_gui.ui.workspace import Workspace

PARSING = "parsing"
# Of a small model; the status bar gives the real time left once the work is under way.
TOKENS_PER_CORE_MINUTE = 400_000
WHY = (
    "With tags and a parse, candidates are grammatical pairs (verb and object, adjective and noun), however far apart."
)


class ParseOffer(QFrame):
    """A card on the Corpus tab, there while the corpus has no parse."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        offer = button("Tag and parse…", lambda: workspace.trigger("parse"), icon_name="mdi6.file-tree-outline")
        why = plain_label(WHY, "muted", wrap=True)
        styled(self, "card").setLayout(across(why, offer, grow=why, margin=14))
        workspace.table_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        corpus = self._workspace.corpus
        self.setHidden(not corpus or corpus.parsed)


class ParseDialog(QDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window)
        self._workspace = workspace
        self.setWindowTitle("Tag and parse")
        self.setMinimumWidth(600)
        self.models = QComboBox(placeholderText="Looking for models…")
        self.models.setAccessibleName("spaCy model")
        self._from_folder = button("From a folder…", lambda: choose_folder(self, "A spaCy model", self._add_folder))
        self.advice = plain_label(wrap=True)
        self.commands = CommandBox("Commands that install a model")
        self._help = framed(down(self.commands, across(button("Look again", self._look), None)))
        self._help.hide()
        self.go = button("Parse and save as…", self._choose_output, "primary")
        self.go.setEnabled(False)
        self.go.setDefault(True)
        self.setLayout(
            down(
                plain_label(WHY, wrap=True),
                across(plain_label("spaCy model"), self.models, self._from_folder, grow=self.models),
                *(self.advice, self._help, None),
                across(None, button("Cancel", self.reject), self.go),
                margin=16,
                spacing=10,
            )
        )
        self.finished.connect(lambda: workspace.tasks.drop("spaCy models"))
        self._look()
        present(self)

    def _look(self) -> None:
        language = self._workspace.language
        self._workspace.tasks.start("spaCy models", lambda _: installed_models(language), self._show_models)

    def _add_folder(self, folder: Path) -> None:
        self._show_models([str(folder), *map(self.models.itemText, range(self.models.count()))])

    def _show_models(self, models: list[str]) -> None:
        language = self._workspace.language
        commands = [] if models else install_commands(language)
        self.models.clear()
        self.models.setPlaceholderText("None")
        self.models.addItems(models)
        self.models.setCurrentIndex(0)
        self._from_folder.setEnabled(has_spacy())
        self.go.setEnabled(bool(models))
        self.commands.text.setPlainText("\n".join(commands))
        self._help.setVisible(bool(commands))
        how = " Run this in a terminal, then look again:" if commands else ""
        self.advice.setText(self._estimate() if models else why_no_model(language) + how)
        self.resize(self.width(), self.heightForWidth(self.width()))  # A window does not grow with wrapped text.

    def _estimate(self) -> str:
        tokens = len(self._workspace.corpus or ())
        minutes = max(1, round(tokens / worker_count() / TOKENS_PER_CORE_MINUTE))
        duration = counted(minutes, "minute") if minutes < 120 else counted(round(minutes / 60), "hour")
        return (
            f"A small model needs about {duration} for these {tokens:,} tokens. You can work meanwhile. "
            "If you cancel or quit, parsing later goes on from where it stopped."
        )

    def _choose_output(self) -> None:
        workspace, model = self._workspace, self.models.currentText()
        self.accept()
        choose_save_path(
            workspace.window,
            "Save the parsed corpus",
            f"{workspace.paths[0].name.split('.')[0]}-parsed.conllu",
            "CoNLL-U (*.conllu)",
            partial(start_parsing, workspace, model),
            may_replace=False,
        )


def start_parsing(workspace: Workspace, model: str, output: Path) -> None:
    def use() -> None:
        reading = ReadOptions(language=workspace.settings.reading.language)
        workspace.dismiss(PARSING)
        workspace.extract([output], replace(workspace.settings, pairs=None, base=None, reading=reading))

    def done(_: Path) -> None:
        text = (
            f"The parsed corpus is saved as {output.name}. If this project uses it, your labels and entries are kept."
        )
        workspace.notify(PARSING, text, {"Use it": use})

    def cancelled() -> None:
        resume = partial(start_parsing, workspace, model, output)
        workspace.notify(PARSING, "Parsing was cancelled. What was finished is kept.", {"Go on": resume})

    workspace.dismiss(PARSING)
    work = partial(parse_corpus, workspace.paths, workspace.settings.reading, model, output)
    workspace.tasks.start(PARSING, work, done, title="Parsing", on_cancelled=cancelled, process=True)
