"""Advice for a machine that cannot show a window: no display, or a missing system library."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from colloc_gui.common.errors import CollocError

NO_DISPLAY = (
    "There is no display to show the window on. Start Colloc from a desktop, or connect with: ssh -X HOST. "
    "Without a window, use the commands listed by: colloc --help"
)
_INSTALL_COMMANDS = {
    "debian": "sudo apt-get install libegl1 libgl1 libxkbcommon0 libdbus-1-3 libfontconfig1 libglib2.0-0 "
    "libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-render-util0 libxcb-shape0 "
    "libxkbcommon-x11-0 fonts-dejavu-core",
    "fedora": "sudo dnf install mesa-libEGL mesa-libGL libxkbcommon-x11 dbus-libs fontconfig glib2 "
    "xcb-util-cursor xcb-util-wm xcb-util-image xcb-util-keysyms xcb-util-renderutil",
    "arch": "sudo pacman -S libglvnd libxkbcommon-x11 dbus fontconfig glib2 "
    "xcb-util-cursor xcb-util-wm xcb-util-image xcb-util-keysyms xcb-util-renderutil",
}


def missing_library_advice(cause: str) -> str:
    if sys.platform != "linux":
        return f"Qt could not start ({cause}). Reinstall it with: pip install --force-reinstall PySide6-Essentials"
    import platform

    try:
        release = platform.freedesktop_os_release()
    except OSError:
        release = {}
    families = f"{release.get('ID', '')} {release.get('ID_LIKE', '')}".split()
    command = next((_INSTALL_COMMANDS[name] for name in families if name in _INSTALL_COMMANDS), None)
    how = f"Install it with: {command}" if command else f"On Debian the command is: {_INSTALL_COMMANDS['debian']}"
    return f"The window needs a system library that is missing ({cause}). {how}"


@contextmanager
def advice_on_failure() -> Iterator[None]:
    """Surrounds the start of Qt, which otherwise aborts the process when it cannot open a window."""
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise CollocError(NO_DISPLAY)
    try:
        import PySide6.QtWidgets  # noqa: F401
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
    except ImportError as error:
        raise CollocError(missing_library_advice(str(error))) from None
    complaints: list[str] = []

    def listen(kind: QtMsgType, _context: object, message: str) -> None:
        complaints.append(message)
        if kind == QtMsgType.QtFatalMsg:
            unreachable = any("could not connect to display" in complaint for complaint in complaints)
            print(NO_DISPLAY if unreachable else missing_library_advice(complaints[0]), file=sys.stderr, flush=True)
            os._exit(1)  # Qt aborts as soon as this returns.

    earlier = qInstallMessageHandler(listen)
    try:
        yield
    finally:
        qInstallMessageHandler(earlier)
