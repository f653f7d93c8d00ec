"""The settings of the scores: where they are kept, and the dialog that changes them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QSpinBox, QWidget

from colloc_gui.compositionality.options import LIMITS, PAPER, Options
from colloc_gui.compositionality.project_settings import DEPARTURES, options_for
from colloc_gui.pipeline.settings import Settings
from colloc_gui.ui.corpus.settings_form import BASES
from colloc_gui.ui.dialogs import ask_with_form
from colloc_gui.ui.widgets.layout import across, button
from colloc_gui.ui.widgets.text import plain_label, plain_tip

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

NUMBERS = {
    "context_span": ("Window", "The positions on each side that count as context, for c1, c2 and c3."),
    "dimensions": ("Dimensions", "How many of the most frequent content words are counted, for c1, c2 and c3."),
    "gap": ("Gap", "The most tokens between the two words of a listed or typed expression."),
    "clusters": ("Clusters (K)", "How many clusters c3 makes."),
}


def _extraction_settings(workspace: Workspace) -> Settings:
    return workspace.extraction.settings if workspace.extraction else workspace.settings


def usual_options(workspace: Workspace) -> Options:
    return options_for(_extraction_settings(workspace))


def chosen_options(workspace: Workspace) -> Options:
    return options_for(_extraction_settings(workspace), workspace.state(DEPARTURES, {}))


class SettingsForm(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        form = QFormLayout(self)
        self.base = QComboBox()
        for base, (title, _) in BASES.items():
            if base and ("+pos" not in base or (workspace.corpus is not None and workspace.corpus.tagged)):
                self.base.addItem(title, base)
        self.base.setAccessibleName("Base form")
        form.addRow("Base form:", self.base)
        self.numbers = {name: QSpinBox() for name in NUMBERS}
        for name, (title, meaning) in NUMBERS.items():
            box = self.numbers[name]
            box.setRange(*LIMITS[name])
            box.setAccessibleName(title)
            box.setToolTip(plain_tip(meaning))
            form.addRow(f"{title}:", box)
        self.paper = QCheckBox("Tell content words by a stop list, as the paper did")
        form.addRow(self.paper)
        presets = [
            button("Colloc's defaults", lambda: self.show_options(usual_options(workspace))),
            button("The paper's own", lambda: self.show_options(PAPER)),
        ]
        for preset in presets:
            preset.setAutoDefault(False)
        form.addRow(across(*presets, None))
        form.addRow(plain_label("score keeps the window and dimensions that it was calibrated with.", "small"))
        self.show_options(chosen_options(workspace))

    def show_options(self, options: Options) -> None:
        self.base.setCurrentIndex(max(0, self.base.findData(options.base)))
        for name, box in self.numbers.items():
            box.setValue(getattr(options, name))
        self.paper.setChecked(options.paper)

    def store(self) -> None:
        values = {name: box.value() for name, box in self.numbers.items()}
        values |= {"base": self.base.currentData(), "paper": self.paper.isChecked()}
        usual = usual_options(self._workspace)
        departures = {name: new for name, new in values.items() if new != getattr(usual, name)}
        self._workspace.set_state(DEPARTURES, departures)


def ask_for_settings(workspace: Workspace, on_changed: Callable[[], Any]) -> None:
    form = SettingsForm(workspace)

    def accept() -> None:
        form.store()
        on_changed()

    ask_with_form(workspace.window, "Compositionality settings", [form], "Score", accept)
