from __future__ import annotations

from typing import TYPE_CHECKING

from colloc_gui.ui.actions import Action
from colloc_gui.ui.features import Detail, Feature, Queue, Tab, later

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

SUGGESTING = "suggest"


def suggesting(workspace: Workspace) -> bool:
    return workspace.state(SUGGESTING, True)


FEATURE = Feature(
    tabs=(Tab("compare", "Compare", "mdi6.chart-line", later("compare.view", "CompareView"), 40),),
    details=(Detail("Why", later("compare.reasons", "Reasons")),),
    queues=(
        Queue(
            "likely",
            "Most likely",
            "The rows of the Candidates tab that look most like your collocations. It learns as you label.",
            later("compare.learner", "most_likely"),
            live=True,
        ),
        Queue(
            "uncertain",
            "Most uncertain",
            "The rows of the Candidates tab that the ranker is least sure of. It learns as you label.",
            later("compare.learner", "most_uncertain"),
            live=True,
        ),
    ),
    actions=(
        Action(
            "suggest",
            "Suggest categories",
            later("compare.learner", "toggle_suggestions"),
            "Label",
            group=30,
            checked=suggesting,
        ),
        Action("apply_ranker", "Apply a saved ranker…", later("compare.files", "choose_ranker"), "File", group=30),
    ),
    attach=later("compare.learner", "learner_of"),
)
