from __future__ import annotations

from typing import TYPE_CHECKING

from colloc_gui.ui.actions import Action
from colloc_gui.ui.features import CandidateDetail, Detail, Feature, Tab

if TYPE_CHECKING:
    from colloc_gui.ui.view import View
    from colloc_gui.ui.workspace import Workspace


def _view(workspace: Workspace) -> View:
    from colloc_gui.ui.candidates.view import CandidatesView

    return CandidatesView(workspace)


def _counts(workspace: Workspace) -> CandidateDetail:
    from colloc_gui.ui.candidates.contingency import ContingencyTable

    return ContingencyTable(workspace)


def _find(workspace: Workspace) -> None:
    workspace.show_tab("candidates")
    workspace.page.candidates().filters.text.setFocus()
    workspace.page.candidates().filters.text.selectAll()


def _choose_columns(workspace: Workspace) -> None:
    workspace.show_tab("candidates")
    workspace.page.candidates().choose_columns()


FEATURE = Feature(
    tabs=(Tab("candidates", "Candidates", "mdi6.table", _view, 20),),
    details=(Detail("Counts", _counts),),
    actions=(
        Action("find", "&Find a candidate", _find, "Edit", ("Ctrl+F",), "mdi6.magnify", 30),
        Action("columns", "Choose &columns…", _choose_columns, "View", ("Ctrl+K",), "mdi6.view-column-outline", 20),
        Action(
            "reset_table",
            "Reset columns and filters",
            lambda workspace: workspace.page.candidates().reset(),
            "View",
            group=90,
        ),
    ),
)
