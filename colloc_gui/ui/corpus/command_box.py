"""Commands for a terminal, to be copied."""

from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from colloc_gui.ui.widgets.layout import across, icon_button

LINES = 3


class CommandBox(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setAccessibleName(name)
        self.text.setFixedHeight(LINES * self.fontMetrics().height() + 16)
        self.setLayout(across(self.text, icon_button("mdi6.content-copy", "Copy the command", self._copy)))

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.text.toPlainText())
