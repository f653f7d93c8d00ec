"""Banners about how the corpus was read, and the way on when it could not be."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from colloc_gui.common.errors import InputError
from colloc_gui.corpus.faults import BadInput
from colloc_gui.corpus.languages import language
from colloc_gui.corpus.options import FORMATS
from colloc_gui.corpus.report import PARTLY_PARSED, reading_report
from colloc_gui.ui.importing.faults_dialog import FaultsDialog
from colloc_gui.ui.importing.parts import amount_of, skipped_notice
from colloc_gui.ui.importing.preview_dialog import PreviewDialog
from colloc_gui.ui.loader import EXTRACTION

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

READING = "reading"
_NOTHING_GUESSED = f"{FORMATS['conllu']}, UTF-8"


def offer_way_on(workspace: Workspace, error: Exception) -> None:
    if isinstance(error, BadInput):
        faults, loader = error.faults, workspace.loader
        title = f"Colloc cannot read {amount_of(faults)}"
        loader.problem = title, str(faults[0])
        loader.changed.emit()
        workspace.notify(EXTRACTION, f"{title}.", {"Show the list…": lambda: FaultsDialog(workspace, faults, False)})
        FaultsDialog(workspace, faults, skipped=False)
    elif isinstance(error, InputError) and not workspace.table.height and (file := Path(error.path)).is_file():
        text = "If the format or the encoding was mistaken, you can correct it."
        workspace.notify(EXTRACTION, text, {"Import preview…": lambda: PreviewDialog(workspace, file)})


def follow_reading(workspace: Workspace) -> None:
    workspace.table_changed.connect(lambda: _announce(workspace))
    _announce(workspace)


def _announce(workspace: Workspace) -> None:
    """What was skipped is said each time; what was guessed, once for each corpus."""
    workspace.dismiss(READING)
    if (corpus := workspace.corpus) is None:
        return
    report = reading_report(corpus)
    readings = list(report.readings)
    texts: list[str] = []
    choices: dict[str, Callable[[], object]] = {}

    def preview() -> None:
        if not report.faults:  # The banner has done its job.
            workspace.dismiss(READING)
        PreviewDialog(workspace)

    if readings not in ([_NOTHING_GUESSED], workspace.state("readings announced", [])):
        workspace.set_state("readings announced", readings)
        kinds = "; ".join(readings[:3]) + ("; and more" if len(readings) > 3 else "")
        texts.append(f"Read as {kinds}. Language: {language(corpus.language).name or 'not recognised'}.")
        texts += [PARTLY_PARSED] * report.partly_parsed
        choices["Import preview…"] = preview
    if report.faults:
        texts.append(skipped_notice(report.faults))
        choices["Skipped…"] = lambda: FaultsDialog(workspace, report.faults, skipped=True)
    if texts:
        workspace.notify(READING, " ".join(texts), choices)
