"""What a view shows while it has nothing else: why, and what to do next."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QProgressBar, QStackedWidget, QToolButton, QWidget

from colloc_gui.ui import theme
from colloc_gui.ui.widgets import layout
from colloc_gui.ui.widgets.text import literal, plain_label

STEPS = 1000


class FractionBar(QProgressBar):
    def __init__(self, width: int) -> None:
        super().__init__(textVisible=False)
        self.setFixedWidth(width)
        self.setAccessibleName("Progress")

    def show_fraction(self, fraction: float) -> None:
        """At 0 the bar only shows that something is going on."""
        self.setMaximum(STEPS if fraction else 0)
        self.setValue(round(fraction * STEPS))


class EmptyState(QWidget):
    def __init__(self, icon: str = "mdi6.information-outline") -> None:
        super().__init__()
        picture = QToolButton()  # Unlike a label's pixmap, its icon follows the theme and the screen's scale.
        picture.setIcon(theme.icon(icon))
        picture.setIconSize(QSize(36, 36))
        picture.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        picture.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.title = plain_label(role="heading", wrap=True)
        self.text = plain_label(role="muted", wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._on_click: Callable[[], Any] | None = None
        self.button = layout.button("", self._clicked, "primary")
        self.button.hide()
        self._bar = FractionBar(320)
        self._bar.hide()
        for label in (self.title, self.text):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        above, bar, below = (layout.across(None, part, None) for part in (picture, self._bar, self.button))
        column = layout.framed(layout.down(None, above, self.title, bar, self.text, below, None))
        column.setMaximumWidth(560)
        row = layout.across(None, column, None, margin=8)
        row.setStretch(1, 100)
        self.setLayout(row)

    def show_message(
        self, title: str, text: str = "", button: str = "", on_click: Callable[[], Any] | None = None
    ) -> None:
        self.title.setText(title)
        self.text.setText(text)
        self.button.setText(literal(button))
        self.button.setVisible(bool(button))
        self._bar.setVisible(False)
        self._on_click = on_click

    def show_progress(self, title: str, text: str, fraction: float, cancel: Callable[[], Any]) -> None:
        self.show_message(title, text, "Cancel", cancel)
        self._bar.show_fraction(fraction)
        self._bar.show()

    def _clicked(self) -> None:
        if self._on_click:
            self._on_click()


class Placeholder(QStackedWidget):
    """Shows either its content or an empty state."""

    def __init__(self, content: QWidget, icon: str = "mdi6.information-outline") -> None:
        super().__init__()
        self.content, self.empty = content, EmptyState(icon)
        self.addWidget(content)
        self.addWidget(self.empty)

    def show_message(
        self, title: str, text: str = "", button: str = "", on_click: Callable[[], Any] | None = None
    ) -> None:
        self.empty.show_message(title, text, button, on_click)
        self.setCurrentWidget(self.empty)

    def show_content(self) -> None:
        self.setCurrentWidget(self.content)
