"""Short ways to arrange widgets."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QListWidget,
    QPushButton,
    QScrollArea,
    QSplitter,
    QToolButton,
    QTreeWidget,
    QVBoxLayout,
    QWidget,
)

from colloc_gui.ui.theme import icon, styled
from colloc_gui.ui.widgets.text import literal, plain_tip

Box = TypeVar("Box", bound=QBoxLayout)
# None is a gap that takes up the slack; so is the part named as `grow`.
Part = QWidget | QLayout | None


def _filled(box: Box, parts: tuple[Part, ...], grow: Part, margin: int, spacing: int) -> Box:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, int(part is grow))
        else:
            box.addWidget(part, int(part is grow))
    return box


def across(*parts: Part, grow: Part = None, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, grow, margin, spacing)


def down(*parts: Part, grow: Part = None, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, grow, margin, spacing)


def framed(layout: QLayout, role: str = "") -> QFrame:
    frame = styled(QFrame(), role)
    frame.setLayout(layout)
    return frame


def scrolled(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def split(orientation: Qt.Orientation, name: str, parts: dict[QWidget, int]) -> QSplitter:
    """A splitter with the parts' usual shares. The window remembers and resets it by its name."""
    splitter = QSplitter(orientation)
    splitter.setObjectName(name)
    splitter.setHandleWidth(8)
    for index, (part, share) in enumerate(parts.items()):
        splitter.addWidget(part)
        splitter.setStretchFactor(index, share)
    splitter.setSizes([share * 100 for share in parts.values()])
    splitter.setProperty("shares", [share * 100 for share in parts.values()])
    return splitter


def button(text: str, on_click: Callable[[], Any], role: str = "", icon_name: str = "") -> QPushButton:
    made = styled(QPushButton(literal(text)), role)
    if icon_name:
        made.setIcon(icon(icon_name))
    made.clicked.connect(lambda: on_click())
    return made


def plain_list(name: str, spacing: int = 0) -> QListWidget:
    """A short list of texts, each cut in the middle if it is too long."""
    made = QListWidget()
    made.setAccessibleName(name)
    made.setSpacing(spacing)
    made.setTextElideMode(Qt.TextElideMode.ElideMiddle)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return made


def plain_tree(name: str, columns: int = 1) -> QTreeWidget:
    made = QTreeWidget(columnCount=columns)
    made.setAccessibleName(name)
    made.setHeaderHidden(True)
    made.setUniformRowHeights(True)
    return made


def icon_button(icon_name: str, name: str, on_click: Callable[[], Any]) -> QToolButton:
    made = QToolButton()
    made.setIcon(icon(icon_name))
    made.setAccessibleName(name)
    made.setToolTip(plain_tip(name))
    made.clicked.connect(lambda: on_click())
    return made
