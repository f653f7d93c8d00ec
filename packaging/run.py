"""Set up a checkout and run it: `python3 packaging/run.py [CORPUS]` opens the app, `... test` runs the tests.

`... setup` only installs. Everything goes into .venv, at the versions in constraints.txt.
"""

import ctypes.util
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
# Qt's wheels bring everything but these, by library and Debian package.
QT_LIBRARIES = {
    "EGL": "libegl1",
    "GL": "libgl1",
    "dbus-1": "libdbus-1-3",
    "fontconfig": "libfontconfig1",
    "glib-2.0": "libglib2.0-0",
    "xcb-cursor": "libxcb-cursor0",
    "xcb-icccm": "libxcb-icccm4",
    "xcb-image": "libxcb-image0",
    "xcb-keysyms": "libxcb-keysyms1",
    "xcb-render-util": "libxcb-render-util0",
    "xcb-shape": "libxcb-shape0",
    "xkbcommon": "libxkbcommon0",
    "xkbcommon-x11": "libxkbcommon-x11-0",
}


def python_of(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


PYTHON = python_of(ENVIRONMENT)


def install_system_packages() -> None:
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return
    missing = [package for library, package in QT_LIBRARIES.items() if not ctypes.util.find_library(library)]
    if not any(Path("/usr/share/fonts").rglob("*.ttf")):
        missing.append("fonts-dejavu-core")
    if sys.base_prefix == "/usr" and not importlib.util.find_spec("ensurepip"):
        missing.append("python3-venv")
    if missing:
        print("Installing the system packages", *missing, flush=True)
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        subprocess.run([*apt, "update", "-qq"], check=True)
        subprocess.run([*apt, "install", "-y", "-qq", *missing], check=True)


def install_python_packages(extras: str) -> None:
    wanted = hashlib.sha256(CONSTRAINTS.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()[:16]
    if any((ENVIRONMENT / f"installed-{wanted}{installed}").exists() for installed in (extras, "[dev]")):
        return
    print(f"Installing Colloc into {ENVIRONMENT}", flush=True)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--constraint", str(CONSTRAINTS)]
    subprocess.run([*pip, "--editable", f".{extras}"], check=True, cwd=ROOT)
    (ENVIRONMENT / f"installed-{wanted}{extras}").touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Colloc needs Python 3.11 or newer.")
    task = arguments[0] if arguments else ""
    try:
        install_system_packages()
        install_python_packages("[dev]" if task in ("test", "setup") else "")
    except subprocess.CalledProcessError as error:
        sys.exit(f"Set-up stopped, because this failed: {' '.join(error.cmd)}")
    if task == "test":
        return subprocess.call([PYTHON, "-m", "pytest", "--numprocesses", "auto", *arguments[1:]], cwd=ROOT)
    return 0 if task == "setup" else subprocess.call([PYTHON, "-m", "colloc_gui", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
