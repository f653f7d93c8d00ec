"""What a user could do to whatever widgets are on screen. It knows no view, so it covers new ones by itself."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QGraphicsView,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QSplitter,
    QTabBar,
    QTextEdit,
    QWidget,
)

Key, Modifier, LEFT = Qt.Key, Qt.KeyboardModifier, Qt.MouseButton.LeftButton
TEXTS = ("", "rain", "make", "take", "time", "heavy rain", "a", "<b>&x", "=1+1", "ž 雨 مطر", "(*[\\", "3", "  ")
KEYS = (Key.Key_Down, Key.Key_Up, Key.Key_Right, Key.Key_PageDown, Key.Key_End, Key.Key_Space, Key.Key_Return)


def _somewhere(chance, widget):
    # Lists are often shorter than their widget, so the top is tried most.
    return QPoint(int(chance.random() * widget.width()), int(chance.random() ** 2 * widget.height()))


def _press(_chance, button):
    if getattr(button, "menu", lambda: None)():  # A click would not return until the menu had closed.
        button.menu().popup(button.mapToGlobal(QPoint()))
    else:
        button.click()


def _choose(chance, box):
    if box.isEditable() and chance.random() < 0.5:
        _type(chance, box.lineEdit())
    elif box.count() and box.model().flags(box.model().index(index := chance.randrange(box.count()), 0)).value:
        box.setCurrentIndex(index)
        box.textActivated.emit(box.currentText())
        box.activated.emit(index)


def _spin(chance, box):
    box.stepBy(chance.choice((-100, -3, -1, 1, 2, 5)))
    box.editingFinished.emit()


def _slide(chance, slider):
    slider.setValue(chance.randint(slider.minimum(), slider.maximum()))


def _type(chance, field):
    field.setFocus()
    field.selectAll()
    if field.isReadOnly():
        field.copy()
    elif isinstance(field, QLineEdit):
        field.insert(chance.choice(TEXTS))
        if chance.random() < 0.6:
            QTest.keyClick(field, Key.Key_Return)
    else:
        field.insertPlainText("\n".join(chance.sample(TEXTS, 2)))


def _switch(chance, bar):
    if usable := [index for index in range(bar.count()) if bar.isTabEnabled(index) and bar.isTabVisible(index)]:
        bar.setCurrentIndex(chance.choice(usable))


def _drag(chance, splitter):
    splitter.setSizes([chance.randint(300, 900) for _ in range(splitter.count())])


def _click(chance, widget):
    area = widget.viewport() if hasattr(widget, "viewport") else widget
    QTest.mouseMove(area, point := _somewhere(chance, area))
    QTest.mouseClick(area, LEFT, pos=point)


def _use_list(chance, view):
    view.setFocus()
    area, point, luck = view.viewport(), _somewhere(chance, view.viewport()), chance.random()
    if luck < 0.55:
        QTest.mouseClick(area, LEFT, chance.choice((Modifier.NoModifier,) * 3 + (Modifier.ShiftModifier,)), point)
    elif luck < 0.7:
        QTest.mouseClick(area, LEFT, pos=point)
        QTest.mouseDClick(area, LEFT, pos=point)
    elif luck < 0.8:
        QApplication.sendEvent(area, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, area.mapToGlobal(point)))
    else:
        QTest.keyClick(view, chance.choice(KEYS))


# The first kind that fits a widget decides.
_MOVES = (
    (QAbstractButton, _press),
    (QComboBox, _choose),
    (QAbstractSpinBox, _spin),
    (QSlider, _slide),
    (QLineEdit | QPlainTextEdit | QTextEdit, _type),
    (QTabBar, _switch),
    (QSplitter, _drag),
    (QHeaderView | QGraphicsView, _click),
    (QAbstractItemView, _use_list),
)


def _name(widget):
    text = widget.text() if isinstance(widget, QAbstractButton) else ""
    own = widget.accessibleName() or text or widget.objectName() or widget.parentWidget().accessibleName()
    return f"{type(widget).__name__} {''.join(letter for letter in own if not letter.isdigit())[:40]}"


def widget_moves(chance, root):
    """(name, move) for each control of this window, view or dialog that can be used now."""
    for widget in root.findChildren(QWidget):
        is_part = isinstance(widget.parentWidget(), QComboBox | QAbstractSpinBox | QLineEdit | QTabBar)
        is_part |= widget.testAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        if widget.isVisible() and widget.isEnabled() and widget.window() is root.window() and not is_part:
            move = next((move for kind, move in _MOVES if isinstance(widget, kind)), None)
            takes_clicks = any(
                "mousePressEvent" in vars(kind) for kind in type(widget).mro() if "colloc" in kind.__module__
            )
            if move or takes_clicks:
                yield _name(widget), partial(move or _click, chance, widget)
