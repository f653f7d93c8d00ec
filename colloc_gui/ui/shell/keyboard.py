"""Keys as annotators press them: digits without Shift on Czech and French layouts, and a held key as one press."""

import sys

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from colloc_gui.ui.actions import ActionSet

# The physical keys, which are the same in every layout: é is 0 in Czech and 2 in French.
_CODES = {"win32": range(2, 12), "darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25, 29)}.get(sys.platform, range(10, 20))
DIGIT_AT = dict(zip(_CODES, "1234567890", strict=True))
KEY_PRESS, KEY_RELEASE = QEvent.Type.KeyPress, QEvent.Type.KeyRelease


def _is_typing() -> bool:
    focused = QApplication.focusWidget()
    return focused is not None and focused.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)


class Keyboard(QObject):
    """Watches a native window, which is asked about each key before the shortcuts, and sent those that none took."""

    def __init__(self, commands: ActionSet) -> None:
        super().__init__(commands)
        self._commands = commands
        self._released = (0, 0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or not (code := _physical_key(event)):
            return False
        if event.type() == KEY_RELEASE:
            self._released = code, event.timestamp()
            return False
        if _is_typing():
            return False
        bound = self._commands.holder_of(QKeySequence(event.keyCombination()))
        action_id = bound or self._commands.holder_of(_as_digit(code, event))
        if action_id is None:
            return False
        # X11 repeats a key as a release and a press at one instant. On a busy machine Qt misses some of those.
        if event.isAutoRepeat() or (event.timestamp() and self._released == (code, event.timestamp())):
            event.accept()
            return True
        if event.type() == KEY_PRESS and not bound:
            self._commands.trigger(action_id)
            return True
        return False


def _physical_key(event: QKeyEvent) -> int:
    return event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()


def _as_digit(code: int, event: QKeyEvent) -> QKeySequence:
    digit = DIGIT_AT.get(code)
    return QKeySequence(QKeyCombination(event.modifiers(), Qt.Key(ord(digit)))) if digit else QKeySequence()
