"""The box in which a headword is typed."""

from PySide6.QtCore import QModelIndex, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

from colloc_gui.lexicon.headwords import Headword, Headwords
from colloc_gui.ui.theme import icon

LONGEST_WORD = 200


class WordBox(QLineEdit):
    """Emits what was typed, and the tag if a completion was chosen."""

    asked = Signal(str, str)

    def __init__(self, name: str) -> None:
        super().__init__(placeholderText=name, maxLength=LONGEST_WORD)
        self.headwords: Headwords | None = None
        self.offered: list[Headword] = []
        self.setAccessibleName(name)
        self.addAction(icon("mdi6.magnify"), QLineEdit.ActionPosition.LeadingPosition)
        self._texts = QStringListModel(self)
        self.completions = QCompleter(self._texts, self)
        self.completions.setWidget(self)
        self.completions.setMaxVisibleItems(12)
        self.completions.activated[QModelIndex].connect(self._chosen)  # type: ignore[index]
        self.textEdited.connect(self._complete)

    def begin(self) -> None:
        self.setFocus()
        self.selectAll()

    def _complete(self, typed: str) -> None:
        self.offered = self.headwords.complete(typed) if self.headwords else []
        self._texts.setStringList(list(map(str, self.offered)))
        self.completions.complete()

    def _chosen(self, index: QModelIndex) -> None:
        word = self.offered[index.row()]
        self.asked.emit(word.text, word.pos)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.completions.popup()
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif popup and popup.isVisible() and popup.currentIndex().isValid():
            event.ignore()  # The completer then takes it.
        elif self.text().strip():
            if popup:
                popup.hide()
            self.asked.emit(self.text().strip(), "")
