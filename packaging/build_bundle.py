"""Build the desktop bundle for this system into dist/: `python3 packaging/build_bundle.py`."""

import shutil
import subprocess
import sys
import venv
from pathlib import Path

from run import CONSTRAINTS, ROOT, install_system_packages, python_of

RECIPES = ROOT / "packaging" / "bundle"
WORK = ROOT / "build" / "bundle"
# Pillow turns the icon into the formats of Windows and macOS.
TOOLS = ("pyinstaller", "pillow")


def main() -> None:
    install_system_packages()
    # An environment of its own keeps the development tools out of the bundle.
    venv.create(WORK / "environment", clear=True, with_pip=True)
    python = python_of(WORK / "environment")
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--constraint", CONSTRAINTS, ROOT, *TOOLS], check=True)
    places = "--distpath", ROOT / "dist", "--workpath", WORK / "work"
    subprocess.run([python, "-m", "PyInstaller", "--noconfirm", *places, RECIPES / "colloc.spec"], check=True, cwd=WORK)
    bundle = ROOT / "dist" / "colloc"
    extras: list[Path] = [ROOT / "LICENSE", ROOT / "docs" / "licences.md"]
    if sys.platform == "linux":
        extras += [ROOT / "resources" / "icon.svg", *(RECIPES / "linux").iterdir()]
    for extra in extras:
        shutil.copy(extra, bundle)
    print(f"Built {bundle}")


if __name__ == "__main__":
    main()
