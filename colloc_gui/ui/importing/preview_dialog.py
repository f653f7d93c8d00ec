"""The import preview: what was found in a file, its first sentences, and a way to correct each finding."""

from __future__ import annotations

import html
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QTextBrowser

from colloc_gui.common.encoding import ENCODINGS, encoding_title
from colloc_gui.common.errors import OptionError
from colloc_gui.corpus.languages import RIGHT_TO_LEFT, language, language_choices
from colloc_gui.corpus.options import FORMATS, LAYOUTS, TAGSETS, ReadOptions
from colloc_gui.corpus.preview import TOKENS_SHOWN, Preview, Token, preview
from colloc_gui.ui.dialogs import present
from colloc_gui.ui.errors import EXPECTED, explain, report_error
from colloc_gui.ui.importing.column_chooser import ColumnChooser
from colloc_gui.ui.importing.parts import amount_of, dialog_buttons, read_again
from colloc_gui.ui.widgets.layout import across, down
from colloc_gui.ui.widgets.text import plain_label, plain_tip

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

TASK = "import preview"
TOKENS: dict[Any, str] = {False: "Split off punctuation", True: "Already divided by spaces"}
TITLES = {
    "format": "&Format",
    "encoding": "&Encoding",
    "language": "&Language",
    "text_column": "Te&xt column",
    "layout": "L&ines",
    "tokenised": "&Tokens",
    "tagset": "Tag &set",
}


def _choices(name: str, found: Preview) -> dict[Any, str]:
    fixed: dict[str, dict[Any, str]] = {"format": FORMATS, "layout": LAYOUTS, "tokenised": TOKENS, "tagset": TAGSETS}
    fixed |= {
        "encoding": ENCODINGS,
        "language": language_choices(),
        "text_column": {each: each for each in found.fields},
    }
    return fixed[name]


def _findings(found: Preview) -> dict[str, str]:
    """What was found for each choice that bears on this file."""
    dialect = found.dialect
    if dialect is None:
        return {"format": "", "encoding": ""}
    findings = {"format": found.format, "language": language(found.language).name or "not recognised"}
    if found.encoding:
        findings["encoding"] = encoding_title(found.encoding)
    if found.fields:
        findings["text_column"] = found.text_field
    if (found.format == FORMATS[dialect.reader] and not dialect.roles) or found.fields:
        findings["layout"] = LAYOUTS[dialect.layout].lower()
    if dialect.reader == "text":
        findings["tokenised"] = TOKENS[dialect.tokenised].lower()
    else:
        findings["tagset"] = TAGSETS.get(dialect.tagset, "none recognised")
    return findings


class PreviewDialog(QDialog):
    def __init__(self, workspace: Workspace, file: Path | None = None) -> None:
        super().__init__(workspace.window)
        self.setWindowTitle("Import preview")
        self._workspace, self._file, self.options = workspace, file, workspace.settings.reading
        self._form = QFormLayout()
        self._form.setVerticalSpacing(8)
        self.files = self._box("File")
        self.files.activated.connect(self._file_chosen)
        self.boxes = {name: self._box(title) for name, title in TITLES.items()}
        for name, box in self.boxes.items():
            box.activated.connect(lambda _, name=name: self._correct(**{name: self.boxes[name].currentData()}))
        self.columns = ColumnChooser()
        self.columns.chosen.connect(lambda roles: self._correct(columns=roles))
        self.columns.hide()
        self.sentences = QTextBrowser(openLinks=False)
        self.sentences.setTabChangesFocus(True)
        self.sentences.setAccessibleName("The first sentences, as they will be read")
        self.status, self.problem = plain_label(role="muted"), plain_label(role="warning", wrap=True)
        self.problem.hide()
        buttons, self.apply_button = dialog_buttons(self, "Read the corpus this way", "Close")
        reset = buttons.addButton("All automatic", QDialogButtonBox.ButtonRole.ResetRole)
        reset.clicked.connect(self._reset)

        hint = "A correction holds for every file of the corpus; what is automatic is found for each file. "
        left = down(self._form, plain_label(hint + "Your labels are kept.", "small", wrap=True), None, spacing=12)
        title = across(plain_label("The first sentences", "heading"), None, self.status)
        right = down(self.columns, title, self.sentences, self.problem, grow=self.sentences, spacing=8)
        body = across(left, right, grow=right, spacing=18)
        self.setLayout(down(body, buttons, grow=body, margin=14, spacing=12))
        self.resize(1080, 600)
        self.accepted.connect(self._apply)
        self.finished.connect(lambda: workspace.tasks.drop(TASK))
        self._show_choices(Preview([]))
        self._look()
        present(self)

    def _box(self, title: str) -> QComboBox:
        box = QComboBox(maxVisibleItems=20, minimumContentsLength=30)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setAccessibleName(title.replace("&", ""))
        self._form.addRow(title, box)
        return box

    def _file_chosen(self) -> None:
        self._file = self.files.currentData()
        self._look()

    def _correct(self, **changes: Any) -> None:
        try:
            self.options = replace(self.options, **changes)
        except OptionError as error:
            self._workspace.tasks.drop(TASK)
            self._show_problem(f"{str(error).capitalize()}.")
            self.apply_button.setEnabled(False)
        else:
            self._look()

    def _reset(self) -> None:
        self.options = ReadOptions(skip_bad=self.options.skip_bad, subcorpus=self.options.subcorpus)
        self._look()

    def _look(self) -> None:
        self.status.setText("Reading…")
        self.apply_button.setEnabled(self.options != self._workspace.settings.reading)
        work = partial(preview, self._workspace.paths, self._file, self.options)
        self._workspace.tasks.start(TASK, work, self._show, on_error=self._failed, process=True)

    def _apply(self) -> None:
        read_again(self._workspace, **asdict(self.options))

    def _failed(self, error: Exception) -> None:
        self._show_problem(explain(error))
        if not isinstance(error, EXPECTED):
            report_error(self, error)

    def _show_problem(self, text: str) -> None:
        self.status.clear()
        self.problem.setText(text)
        self.problem.setVisible(bool(text))

    def _show(self, found: Preview) -> None:
        self._file = found.file
        self._show_choices(found)
        self.columns.setVisible(bool(found.rows and found.dialect and found.format == FORMATS[found.dialect.reader]))
        self.columns.show_columns(found.dialect.roles if found.dialect else (), found.rows)
        direction = "rtl" if found.language in RIGHT_TO_LEFT else "ltr"
        paragraphs = (self._as_html(sentence) for sentence in found.sentences)
        self.sentences.setHtml(
            "".join(f'<p dir="{direction}" style="line-height:130%">{each}</p>' for each in paragraphs)
        )
        if found.faults:
            self._show_problem(f"Colloc cannot read {amount_of(found.faults)} here. {found.faults[0]}")
        else:
            self._show_problem("" if found.sentences else "There is no text here. Choose another file or format.")

    def _show_choices(self, found: Preview) -> None:
        with QSignalBlocker(self.files):
            self.files.clear()
            for index, file in enumerate(found.files):
                self.files.addItem(file.name, file)
                self.files.setItemData(index, plain_tip(str(file)), Qt.ItemDataRole.ToolTipRole)
            self.files.setCurrentIndex(found.files.index(found.file) if found.file in found.files else -1)
        findings = _findings(found)
        for name, box in self.boxes.items():
            chosen, choices = getattr(self.options, name), _choices(name, found)
            finding = findings.get(name) if chosen is None else ""
            values = [None, *choices, *([chosen] if chosen not in (None, *choices) else [])]
            box.clear()
            for value in values:
                automatic = f"Automatic: {finding}" if finding else "Automatic"
                box.addItem(automatic if value is None else choices.get(value, value), value)
            box.setCurrentIndex(values.index(chosen))
            self._form.setRowVisible(box, name in findings or chosen is not None)

    def _as_html(self, sentence: list[Token]) -> str:
        """Bars show where tokens end. A lemma is shown where it is not the form."""
        muted = self.palette().color(QPalette.ColorRole.PlaceholderText).name()

        def shown(form: str, lemma: str | None, tag: str) -> str:
            notes = "&nbsp;".join(html.escape(note) for note in (lemma if lemma != form else None, tag) if note)
            return html.escape(form[:200]) + (f'&nbsp;<small style="color:{muted}">{notes}</small>' if notes else "")

        tokens = [shown(*token) for token in sentence] + ["…"] * (len(sentence) == TOKENS_SHOWN)
        return f'&nbsp;<span style="color:{muted}">|</span> '.join(tokens)
