from __future__ import annotations

from typing import TYPE_CHECKING

from colloc_gui.ui.actions import Action
from colloc_gui.ui.features import Feature, later

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace


def _offer_way_on(workspace: Workspace, error: Exception) -> None:
    from colloc_gui.ui.importing.notices import offer_way_on

    offer_way_on(workspace, error)


FEATURE = Feature(
    actions=(
        Action(
            "import_preview",
            "Import &preview…",
            later("importing.preview_dialog", "PreviewDialog"),
            "Corpus",
            icon="mdi6.file-eye-outline",
            group=15,
            needs="project",
        ),
        Action(
            "subcorpus",
            "Choose a &subcorpus…",
            later("importing.subcorpus_dialog", "SubcorpusDialog"),
            "Corpus",
            icon="mdi6.filter-variant",
            group=15,
            needs="corpus",
        ),
    ),
    corpus_panels=(later("importing.panel", "ReadingPanel"),),
    attach=later("importing.notices", "follow_reading"),
    on_failure=_offer_way_on,
)
