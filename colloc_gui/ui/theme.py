"""Colours, type sizes and icons, in light and dark."""

from dataclasses import asdict, dataclass
from functools import cache
from string import Template
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QIcon, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from colloc_gui.common.folders import RESOURCES
from colloc_gui.project.model import DISPUTED, ERROR, UNSURE
from colloc_gui.ui.preferences import preference, set_preference

Widget = TypeVar("Widget", bound=QWidget)
ZOOM_STEPS = range(-3, 9)
SMALLEST_BASE_POINTS = 10


@dataclass(frozen=True)
class Colours:
    dark: bool
    window: str
    base: str
    alternate: str
    text: str
    muted: str
    border: str
    accent: str
    selection: str
    mark: str
    warning: str
    notice: str
    series: tuple[str, ...]


# The series and the categories use Okabe and Ito's colours, which colour-blind readers can tell apart.
LIGHT = Colours(
    dark=False, window="#f4f5f7", base="#ffffff", alternate="#f8f9fb", text="#1d2430", muted="#626c7a",
    border="#d9dde3", accent="#0b67a8", selection="#d9eafa", mark="#fdeab3", warning="#a84400", notice="#fff6dd",
    series=("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#1d2430", "#8c7a00"),
)  # fmt: skip
DARK = Colours(
    dark=True, window="#1b1e24", base="#23272f", alternate="#272c35", text="#e4e7ec", muted="#9ba4b2",
    border="#3a414d", accent="#6cb8f0", selection="#2c4763", mark="#5c4b1a", warning="#ffa366", notice="#3a3421",
    series=("#56b4e9", "#f07c2a", "#2cc69b", "#e095c0", "#f0e442", "#5a8dee", "#e4e7ec", "#e69f00"),
)  # fmt: skip
_STATUS_COLOURS = {
    0: "#8a929e", 1: "#56b4e9", 2: "#009e73", 3: "#e69f00", 4: "#cc79a7",
    UNSURE: "#d6c92b", ERROR: "#d55e00", DISPUTED: "#7c4dff",
}  # fmt: skip


def status_colour(status: int) -> str:
    """The one colour of a category, or of unsure, error or disputed."""
    return _STATUS_COLOURS.get(status, "#c3c8d0")


class Theme(QObject):
    changed = Signal()

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self._application = application
        self._base_font = QFont(application.font())
        self.colours = LIGHT
        # Icons hold this very object, so changing it in place recolours them all.
        self.icon_colour = QColor()
        application.setStyle("Fusion")
        application.styleHints().colorSchemeChanged.connect(self.apply)
        self.apply()

    def set_mode(self, mode: str) -> None:
        """One of "system", "light" and "dark"."""
        set_preference("theme", mode)
        self.apply()

    def zoom(self, steps: int) -> None:
        """Make text larger or smaller; 0 goes back to the normal size."""
        if (level := preference("zoom", 0) + steps if steps else 0) in ZOOM_STEPS:
            set_preference("zoom", level)
            self.apply()

    def apply(self) -> None:
        system_is_dark = self._application.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = {"light": False, "dark": True}.get(preference("theme", "system"), system_is_dark)
        self.colours = DARK if dark else LIGHT
        self.icon_colour.setRgb(QColor(self.colours.muted).rgb())
        level = zoom if (zoom := preference("zoom", 0)) in ZOOM_STEPS else 0
        points = max(self._base_font.pointSizeF(), SMALLEST_BASE_POINTS) * 1.1**level
        font = QFont(self._base_font)
        font.setPointSizeF(points)
        self._application.setFont(font)
        self._application.setPalette(_palette(self.colours))
        scales = {"normal": 1, "small": 0.9, "heading": 1.1, "reading": 1.15, "title": 1.5, "display": 2.6}
        sizes = {name: f"{points * scale:.1f}pt" for name, scale in scales.items()}
        sheet = Template((RESOURCES / "style" / "window.qss").read_text(encoding="utf-8"))
        pictures = (RESOURCES / "style").as_posix()
        self._application.setStyleSheet(sheet.substitute(asdict(self.colours), **sizes, pictures=pictures))
        self.changed.emit()


def _palette(colours: Colours) -> QPalette:
    palette = QPalette(QColor(colours.base), QColor(colours.window))
    role = QPalette.ColorRole
    texts = (role.WindowText, role.Text, role.ButtonText)
    for colour, roles in (
        (colours.window, (role.Window,)),
        (colours.base, (role.Base, role.Button, role.ToolTipBase)),
        (colours.alternate, (role.AlternateBase,)),
        (colours.text, (*texts, role.ToolTipText, role.HighlightedText)),
        (colours.muted, (role.PlaceholderText,)),
        (colours.selection, (role.Highlight,)),
        (colours.accent, (role.Accent, role.Link, role.LinkVisited)),
        (colours.border, (role.Mid,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, tinted(colours.muted, 150))
    return palette


@cache
def theme() -> Theme:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return Theme(application)


def tinted(colour: str, alpha: int) -> QColor:
    result = QColor(colour)
    result.setAlpha(alpha)
    return result


def icon(name: str) -> QIcon:
    import qtawesome

    return qtawesome.icon(
        name, color=theme().icon_colour, color_disabled=tinted(LIGHT.muted, 90), scale_factor=1.1, offset=(0, 0.04)
    )


def application_icon() -> QIcon:
    return QIcon(str(RESOURCES / "icon.svg"))


def styled(widget: Widget, role: str) -> Widget:
    """Give a widget one of the style sheet's roles."""
    widget.setProperty("role", role)
    return widget
