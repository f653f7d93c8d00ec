"""Copying rows so that they paste into a spreadsheet."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import polars as pl
from PySide6.QtGui import QStatusTipEvent
from PySide6.QtWidgets import QApplication, QWidget

from colloc_gui.common.tables import write_table
from colloc_gui.ui.widgets.text import counted

MOST_COPIED_CELLS = 200_000


def copy_table(source: QWidget, titles: Sequence[str], columns: Sequence[pl.Series], whole: bool = True) -> None:
    """The text is that of an exported TSV file, so that a cell such as =1+1 stays text."""
    # A frame's column names must differ; titles need not.
    names = [title + " " * titles[:index].count(title) for index, title in enumerate(titles)]
    frame = pl.DataFrame(dict(zip(names, columns, strict=True)))
    with tempfile.TemporaryDirectory(prefix="colloc-") as folder:
        write_table(frame, path := Path(folder) / "copied.tsv")
        QApplication.clipboard().setText(path.read_text(encoding="utf-8-sig"))
    rows = counted(frame.height, "row")
    message = f"Copied {rows}." if whole else f"Copied the first {rows}. Use Export for more."
    QApplication.sendEvent(source, QStatusTipEvent(message))
