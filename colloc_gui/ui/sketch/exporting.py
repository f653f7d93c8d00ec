"""Entries and sketches on their way out of the window."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from colloc_gui.api.lexicon import annotated
from colloc_gui.common.progress import Progress
from colloc_gui.lexicon.draft import sketch_entry
from colloc_gui.lexicon.entries import Entry
from colloc_gui.lexicon.export import FORMATS, as_html, as_text, write_entries
from colloc_gui.ui.decisions import decisions
from colloc_gui.ui.dialogs import choose_save_path
from colloc_gui.ui.sketch.known import known_lists

if TYPE_CHECKING:
    from colloc_gui.ui.sketch.page import Query
    from colloc_gui.ui.workspace import Workspace

FILTERS = ";;".join(f"{name} (*{suffix})" for suffix, name in FORMATS.items())
COLLOCATES_EXPORTED = 25
NOTHING_KEPT = "Nothing is kept yet. Select a collocation and tick Keep."


def file_name(word: str, suffix: str) -> str:
    return (re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", word)[:60].strip(". ") or "entry") + suffix


def _write(workspace: Workspace, path: Path, entries: list[Entry], score_name: str = "") -> None:
    entries = annotated(entries, workspace.labels, known_lists(workspace).known)
    language = workspace.language or decisions(workspace).notebook.language
    inputs, window = [workspace.project.path, *workspace.paths], workspace.window
    workspace.tasks.start(
        f"writing {path}",
        lambda _: write_entries(entries, path, language, inputs, score_name),
        lambda _: window.tell(f"Exported to {path}."),
        title="Exporting",
        writes_file=True,
    )


def _choose_place(workspace: Workspace, name: str, then: Callable[[Path], None]) -> None:
    choose_save_path(workspace.window, "Export", file_name(name, ".html"), FILTERS, then)


def export_entries(workspace: Workspace, entries: list[Entry]) -> None:
    if entries:
        name = entries[0].headword.text if len(entries) == 1 else "entries"
        _choose_place(workspace, name, lambda path: _write(workspace, path, entries))
    else:
        workspace.tell(NOTHING_KEPT)


def export_all_entries(workspace: Workspace) -> None:
    export_entries(workspace, decisions(workspace).notebook.entries())


def export_sketch(workspace: Workspace, query: Query) -> None:
    def make(progress: Progress) -> Entry:
        return sketch_entry(query.sketcher, query.sketch(), COLLOCATES_EXPORTED, 1, progress)

    def gather(path: Path) -> None:
        def write(draft: Entry) -> None:
            _write(workspace, path, [decisions(workspace).notebook.applied_to(draft)], query.choices.ranking.id)

        workspace.tasks.start(f"gathering {path}", make, write, title="Choosing examples")

    _choose_place(workspace, f"{query.headword.text} sketch", gather)


def copy_entries(workspace: Workspace, entries: list[Entry]) -> None:
    if not entries:
        workspace.tell(NOTHING_KEPT)
        return
    data = QMimeData()
    data.setHtml(as_html(entries, workspace.language))
    data.setText(as_text(entries))
    QApplication.clipboard().setMimeData(data)
    workspace.tell("Copied the entry, ready for a word processor.")
