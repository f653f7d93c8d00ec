"""The first lines of a file of columns, with a choice of what each column holds."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QScrollArea, QWidget

from colloc_gui.corpus.options import IGNORED, ROLES
from colloc_gui.ui.widgets.text import ElidedLabel

ROLE_TITLES = {"lempos": "Lemma-POS", "feats": "Features", "id": "Number", "misc": "Spacing", IGNORED: "Not used"}


class ColumnChooser(QScrollArea):
    chosen = Signal(str)  # The roles, with commas between them.

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.boxes: list[QComboBox] = []
        self._rows: Sequence[Sequence[str]] = []

    def show_columns(self, roles: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        width = max([len(roles), *map(len, rows)])
        if (rows, width) != (self._rows, len(self.boxes)):  # Otherwise the keyboard stays where it is.
            self._build(rows, width)
        for index, box in enumerate(self.boxes):
            box.setCurrentIndex(ROLES.index(roles[index] if index < len(roles) else IGNORED))

    def _build(self, rows: Sequence[Sequence[str]], width: int) -> None:
        content, self._rows, self.boxes = QWidget(), rows, [QComboBox() for _ in range(width)]
        grid = QGridLayout(content)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(2)
        grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        for index, box in enumerate(self.boxes):
            box.addItems([ROLE_TITLES.get(role, role.capitalize()) for role in ROLES])
            box.setAccessibleName(f"What column {index + 1} holds")
            box.activated.connect(lambda _, box=box: self._changed(box))
            grid.addWidget(box, 0, index)
        for line, row in enumerate(rows, 1):
            for index, cell in enumerate(row):
                grid.addWidget(label := ElidedLabel("muted"), line, index)
                label.setText(cell[:200])
                label.setContentsMargins(8, 0, 0, 0)
        self.setWidget(content)
        self.setFixedHeight(content.sizeHint().height() + self.horizontalScrollBar().sizeHint().height() + 4)

    def _changed(self, changed: QComboBox) -> None:
        """A role moves from the column that had it."""
        for box in self.boxes:
            if box is not changed and box.currentIndex() == changed.currentIndex():
                box.setCurrentIndex(ROLES.index(IGNORED))
        self.chosen.emit(",".join(ROLES[box.currentIndex()] for box in self.boxes))
