from __future__ import annotations

from typing import TYPE_CHECKING

from colloc_gui.ui.actions import Action
from colloc_gui.ui.features import Detail, Feature, Tab, later

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace


def _find(workspace: Workspace) -> None:
    workspace.show_tab("candidates")
    workspace.page.candidates().filters.text.setFocus()
    workspace.page.candidates().filters.text.selectAll()


def _choose_columns(workspace: Workspace) -> None:
    workspace.show_tab("candidates")
    workspace.page.candidates().choose_columns()


FEATURE = Feature(
    tabs=(Tab("candidates", "Candidates", "mdi6.table", later("candidates.view", "CandidatesView"), 20),),
    details=(Detail("Counts", later("candidates.contingency", "ContingencyTable")),),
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
