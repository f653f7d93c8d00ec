"""The buttons that give a label, and the column that shows it, for any view."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from colloc_gui.project.model import CATEGORIES, ERROR, UNLABELLED, UNSURE, Category, status_text
from colloc_gui.ui.theme import LIGHT, status_colour, theme, tinted
from colloc_gui.ui.widgets.layout import across, down
from colloc_gui.ui.widgets.table_model import LEFT, RIGHT, Column
from colloc_gui.ui.widgets.text import plain_tip

if TYPE_CHECKING:
    from colloc_gui.ui.view import View
    from colloc_gui.ui.workspace import Target, Workspace

OTHER_STATUSES = (
    Category(UNSURE, "Unsure", "You cannot decide yet. It counts as neither positive nor negative.", ""),
    Category(ERROR, "Error", "An extraction error: wrong tokens, tags or parse. It counts as neither.", ""),
)
PAD = 5


def status_name(workspace: Workspace, status: int) -> str:
    if status in CATEGORIES:
        return f"{status} {workspace.project.categories[status].name}"
    return "" if status == UNLABELLED else status_text(status).capitalize()


def label_column(workspace: Workspace, targets: Sequence[Target] | None = None) -> Column:
    """For the candidate table's rows, or for a table whose rows stand for these targets. It is always current."""

    def status(row: int) -> int:
        return workspace.status_of(row if targets is None else targets[row])

    def text(row: int) -> str:
        target = row if targets is None else targets[row]
        noted = isinstance(target, int) and target in workspace.labels.by_row and workspace.labels.note(target)
        return (status_name(workspace, status(row)) + (" ✎" if noted else "")).strip()

    def sort_keys() -> np.ndarray:
        statuses = workspace.statuses if targets is None else np.array([status(row) for row in range(len(targets))])
        return np.where(statuses == UNLABELLED, np.nan, statuses)

    count = workspace.table.height if targets is None else len(targets)
    tooltip = "Your label, or else your team's. ✎ marks a note."
    return Column(
        "label",
        "Label",
        np.empty(count, bool),
        tooltip,
        width=max(len(status_name(workspace, number)) for number in CATEGORIES) + 1,
        text=text,
        chip=lambda row: status_colour(status(row)),
        keys=sort_keys,
    )


class LabelButton(QAbstractButton):
    """A key in the category's colour, with as much about the category as there is room for."""

    def __init__(self, category: Category, lines: int) -> None:
        super().__init__()
        self.category, self.key, self.count, self.given = category, "", 0, False
        self._lines = lines
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        # A click must not take the keyboard away from the table.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def describe(self, category: Category, key: str) -> None:
        if (category, key) != (self.category, self.key) or not self.toolTip():
            self.category, self.key = category, key
            example = f"\nFor example: {category.example}" if category.example else ""
            self.setToolTip(plain_tip(f"{category.name}\n{category.description}{example}"))
            self.setAccessibleName(f"Label as {category.name}")
            self.setAccessibleDescription(category.description)
            self.updateGeometry()
            self.update()

    def show_state(self, given: bool, count: int) -> None:
        if (given, count) != (self.given, self.count):
            self.given, self.count = given, count
            self.update()

    def _key_size(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(max(metrics.height() + 4, metrics.horizontalAdvance(self.key) + 10), metrics.height() + 4)

    def minimumSizeHint(self) -> QSize:
        height = max(self._key_size().height(), self._lines * (self.fontMetrics().height() - 2)) + 6
        return QSize(self._key_size().width() + 2 * PAD, height)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint() + QSize(self.fontMetrics().horizontalAdvance(self.category.name) + 3 * PAD, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, colour = theme().colours, status_colour(self.category.number)
        key = QRect(self.rect().topLeft(), self._key_size())
        key.moveTo(PAD, min((self.height() - key.height()) // 2, 2 * PAD))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.accent if self.hasFocus() else colour if self.given else "transparent"))
            painter.setBrush(tinted(colour, 70 if self.given or self.isDown() else 30 if self.underMouse() else 0))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(tinted(colour, 230 if colours.dark else 150))
            painter.drawRoundedRect(key, 5, 5)
            painter.setPen(QColor(LIGHT.text))
            painter.drawText(key, Qt.AlignmentFlag.AlignCenter, self.key)
            self._paint_words(painter, self.rect().adjusted(key.right() + PAD + 3, 2, -PAD, -2))

    def _paint_words(self, painter: QPainter, area: QRect) -> None:
        colours, category = theme().colours, self.category

        def write(text: str, font: QFont, colour: str, where: QRect) -> int:
            metrics = QFontMetrics(font)
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(where, LEFT, metrics.elidedText(text, Qt.TextElideMode.ElideRight, where.width()))
            return metrics.horizontalAdvance(text)

        small, italic, bold = self.font(), self.font(), self.font()
        small.setPointSizeF(small.pointSizeF() * 0.9)
        italic.setItalic(True)
        bold.setWeight(QFont.Weight.DemiBold if self._lines > 1 else QFont.Weight.Normal)
        first = QRect(area.left(), area.top(), area.width(), area.height() // self._lines)
        if self._lines == 2:
            write(category.description, small, colours.muted, first.translated(0, first.height()))
        elif self._lines > 2:
            painter.setFont(small)
            painter.setPen(QColor(colours.muted))
            painter.drawText(area.adjusted(0, first.height(), 0, 2), Qt.TextFlag.TextWordWrap, category.description)
        if self.count:
            painter.setFont(small)
            painter.setPen(QColor(colours.muted))
            painter.drawText(first, RIGHT, f"{self.count:,}")
            first.setRight(first.right() - painter.fontMetrics().horizontalAdvance(f"{self.count:,}") - PAD)
        first.setLeft(first.left() + write(category.name, bold, colours.text, first) + 2 * PAD)
        if self._lines > 1 and first.width() > 4 * PAD:
            write(category.example, italic, colours.text, first)


class LabelBar(QWidget):
    """One row of buttons; or, with more lines to each, a column with each category's meaning, example and count."""

    def __init__(self, workspace: Workspace, view: View, lines: int = 1) -> None:
        super().__init__()
        self._workspace, self._detailed = workspace, lines > 1
        self.buttons: dict[int, LabelButton] = {}
        for category in (*workspace.project.categories, *OTHER_STATUSES):
            made = self.buttons[category.number] = LabelButton(category, lines if category.number >= 0 else 1)
            made.clicked.connect(lambda _=False, status=category.number: view.give_label(status))
        *categories, unsure, error = self.buttons.values()
        if self._detailed:
            self.setLayout(down(*categories, across(unsure, error, spacing=2), spacing=1))
        else:
            self.setLayout(across(*self.buttons.values(), None, spacing=2))
        workspace.labels_changed.connect(self._labels_changed)
        workspace.window.commands.keys_changed.connect(self._describe)
        self._describe()

    def show_status(self, status: int | None) -> None:
        workspace = self._workspace
        counts = workspace.labels.counts(workspace.blind) if self._detailed and status is not None else Counter()
        for number, button in self.buttons.items():
            button.show_state(number == status, counts[number])

    def _labels_changed(self, rows: np.ndarray | None) -> None:
        if rows is None:
            self._describe()

    def _describe(self) -> None:
        commands = self._workspace.window.commands
        for category in (*self._workspace.project.categories, *OTHER_STATUSES):
            self.buttons[category.number].describe(category, commands.key_text(f"label_{status_text(category.number)}"))
