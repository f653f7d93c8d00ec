# PyInstaller's recipe for all three systems. build_bundle.py runs it.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from colloc_gui import __version__
from colloc_gui.common.folders import RESOURCES

icon = str(Path(workpath) / "icon.png")
drawing = QImageReader(str(RESOURCES / "icon.svg"))
drawing.setScaledSize(QSize(512, 512))
assert drawing.read().save(icon)

analysis = Analysis(
    ["start.py"],
    # Commands and views are imported by name.
    hiddenimports=collect_submodules("colloc_gui"),
    # The metadata carries each dependency's licence.
    datas=[*collect_data_files("colloc_gui"), *collect_data_files("simplemma"), *copy_metadata("colloc-gui", True)],
    excludes=["PIL", "spacy", "tkinter"],
    # numba caches a compiled kernel only if it can see the source file.
    module_collection_mode={"colloc_gui": "py"},
)
archive = PYZ(analysis.pure)


def program(name, console):
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)


# On Windows one program cannot both print to a terminal and start without one.
programs = [program("colloc", console=sys.platform != "darwin")]
programs += [program("colloc-window", console=False)] if sys.platform == "win32" else []
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="colloc", upx=False)

if sys.platform == "darwin":
    project_type = {"CFBundleTypeName": "Colloc project", "CFBundleTypeExtensions": ["colloc"], "CFBundleTypeRole": "Editor"}
    BUNDLE(folder, name="Colloc.app", icon=icon, version=__version__, info_plist={"CFBundleDocumentTypes": [project_type]})
