"""Makes the top row of keys act as digits on layouts where digits need Shift, such as Czech and French."""

import sys

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from colloc_gui.ui.actions import ActionSet

# The physical keys, which are the same in every layout: é is 0 in Czech and 2 in French.
_CODES = {"win32": range(2, 12), "darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25, 29)}.get(sys.platform, range(10, 20))
DIGIT_AT = dict(zip(_CODES, "1234567890", strict=True))
KEY_PRESS = QEvent.Type.KeyPress


def _is_typing() -> bool:
    focused = QApplication.focusWidget()
    return focused is not None and focused.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)


class TopRowDigits(QObject):
    """Watches a native window, which is sent only the keys that no shortcut took."""

    def __init__(self, commands: ActionSet) -> None:
        super().__init__(commands)
        self._commands = commands

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != KEY_PRESS or _is_typing():
            return False
        digit = DIGIT_AT.get(event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode())
        if digit is None:
            return False
        action_id = self._commands.holder_of(QKeySequence(QKeyCombination(event.modifiers(), Qt.Key(ord(digit)))))
        if action_id and not event.isAutoRepeat():
            self._commands.trigger(action_id)
        return action_id is not None
