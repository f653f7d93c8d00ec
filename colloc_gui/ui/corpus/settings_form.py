"""The extraction settings, each with what it does."""

from __future__ import annotations

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QLabel, QLineEdit, QSpinBox, QWidget

from colloc_gui.extraction.patterns import tag_patterns
from colloc_gui.pipeline.settings import DEFAULT_MIN_FREQ, LIMITS, Settings
from colloc_gui.ui.widgets.text import plain_label

# Each choice: its title, and what it means.
Meanings = dict[str | None, tuple[str, str]]
PAIRS: Meanings = {
    None: ("Automatic", "Grammatical relations if the corpus is parsed, otherwise short phrases."),
    "dependency": (
        "Grammatical relations",
        "A word and its head, in any order and at any distance. Needs a parsed corpus.",
    ),
    "phrase": (
        "Short phrases",
        "Neighbours, and content words with one or two function words between them: point of view.",
    ),
    "adjacent": ("Neighbours", "Two words side by side."),
    "window": ("Within a window", "Any two words of a sentence that are close enough."),
}
BASES: Meanings = {
    None: ("Automatic", "Lemma and part of speech if the corpus is tagged; else the lemma, if the language is known."),
    "lemma+pos": ("Lemma and part of speech", "Made and makes are one word; the noun and the verb play are two."),
    "lemma+pos+feats": (
        "Lemma, part of speech and features",
        "Also keeps apart forms that differ in the chosen features.",
    ),
    "lemma": ("Lemma", "Made and makes are one word, whatever the part of speech."),
    "stem": ("Stem", "Endings are cut off by rule: connected and connection are one word."),
    "lower": ("Lower-cased form", "Each form is its own word, whatever its capitals."),
    "form": ("Form as written", "Each spelling is its own word."),
}
PATTERNS: Meanings = {
    "content": ("Content words", "Two nouns, verbs, adjectives or adverbs, or one with its particle: take off."),
    "all": ("All pairs", "Function words too: of the. Scores are the same either way."),
    "listed": ("Chosen parts of speech", "Only the pairs of tags listed below."),
}
NUMBERS = {
    "window": ("Window", "The greatest distance between the two words."),
    "min_freq": (
        "Minimum frequency",
        f"Rarer pairs are left out. Automatic is {DEFAULT_MIN_FREQ}, or down to 2 in a small corpus.",
    ),
    "context_span": ("Context span", "How many words on each side the context measures look at."),
    "context_words": ("Context words", "How many of the most frequent content words describe a context."),
}


class SettingsForm(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(14)
        self._grid.setVerticalSpacing(3)
        self._grid.setColumnStretch(1, 1)
        self._rows: dict[QWidget, tuple[QLabel, QLabel]] = {}
        self.choices = {"pairs": QComboBox(), "base": QComboBox(), "patterns": QComboBox()}
        self.numbers = {name: QSpinBox(minimum=LIMITS[name][0], maximum=LIMITS[name][1]) for name in NUMBERS}
        self.numbers["min_freq"].setMinimum(0)
        self.numbers["min_freq"].setSpecialValueText("Automatic")
        self.features, self.tags = QLineEdit(), QLineEdit(placeholderText="ADJ:NOUN, NOUN:VERB")
        for box, meanings in zip(self.choices.values(), (PAIRS, BASES, PATTERNS), strict=True):
            for value, (title, _) in meanings.items():
                box.addItem(title, value)
            box.currentIndexChanged.connect(self._edited)
        for spin in self.numbers.values():
            spin.setGroupSeparatorShown(True)
            spin.valueChanged.connect(self._edited)
        for line in (self.features, self.tags):
            line.textChanged.connect(self._edited)

        self._add(self.choices["pairs"], "Pairs")
        self._add(self.numbers["window"], *NUMBERS["window"])
        self._add(self.choices["base"], "Words")
        self._add(self.features, "Features", "Names of Universal Dependencies features, with commas between them.")
        self._add(self.choices["patterns"], "Keep")
        self._add(self.tags, "Tags", "Universal tags, first word then second; in relations, dependent then head.")
        for name in ("min_freq", "context_span", "context_words"):
            self._add(self.numbers[name], *NUMBERS[name])

    def _add(self, field: QWidget, title: str, meaning: str = "") -> None:
        row, label, explanation = self._grid.rowCount(), plain_label(title), plain_label(meaning, "small", wrap=True)
        field.setAccessibleName(title)
        explanation.setContentsMargins(2, 0, 0, 8)
        self._grid.addWidget(label, row, 0)
        self._grid.addWidget(field, row, 1)
        self._grid.addWidget(explanation, row + 1, 1)
        self._rows[field] = label, explanation

    def show_settings(self, settings: Settings) -> None:
        listed = settings.patterns not in PATTERNS
        values = {"pairs": settings.pairs, "base": settings.base, "patterns": "listed" if listed else settings.patterns}
        for (name, box), meanings in zip(self.choices.items(), (PAIRS, BASES, PATTERNS), strict=True):
            box.setCurrentIndex(list(meanings).index(values[name]))
        for name, spin in self.numbers.items():
            spin.setValue(getattr(settings, name) or 0)
        self.features.setText(", ".join(settings.features))
        self.tags.setText(settings.patterns if listed else "")
        self._edited()

    def show_resolved(self, asked: Settings, used: Settings) -> None:
        """Say what each automatic choice came to."""
        for name, meanings in (("pairs", PAIRS), ("base", BASES)):
            outcome = f": {meanings[getattr(used, name)][0].lower()}" if getattr(asked, name) is None else ""
            self.choices[name].setItemText(0, f"Automatic{outcome}")
        self.numbers["min_freq"].setSpecialValueText(
            "Automatic" + (f": {used.min_freq}" if asked.min_freq is None else "")
        )

    def applied_to(self, settings: Settings) -> Settings:
        """The settings with the form's values. Raises OptionError if one cannot be used."""
        pairs, base, patterns = (box.currentData() for box in self.choices.values())
        if patterns == "listed":
            patterns = ",".join(tag_patterns(self.tags.text() or self.tags.placeholderText())) or "content"
        return replace(
            settings,
            pairs=pairs,
            base=base,
            patterns=patterns,
            features=tuple(self.features.text().replace(",", " ").split()),
            window=self.numbers["window"].value(),
            min_freq=self.numbers["min_freq"].value() or None,
            context_span=self.numbers["context_span"].value(),
            context_words=self.numbers["context_words"].value(),
        )

    def _edited(self) -> None:
        pairs, base, patterns = (box.currentData() for box in self.choices.values())
        for box, meaning in zip(self.choices.values(), (PAIRS[pairs], BASES[base], PATTERNS[patterns]), strict=True):
            self._rows[box][1].setText(meaning[1])
        needed = {
            self.numbers["window"]: pairs == "window",
            self.features: base == "lemma+pos+feats",
            self.tags: patterns == "listed",
        }
        for field, shown in needed.items():
            for widget in (field, *self._rows[field]):
                widget.setVisible(shown)
        self.changed.emit()
