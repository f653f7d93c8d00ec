from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from colloc_gui.project.model import CATEGORIES, ERROR, UNLABELLED, UNSURE, status_text
from colloc_gui.ui.actions import Action
from colloc_gui.ui.features import Feature, Tab, later

if TYPE_CHECKING:
    from colloc_gui.ui.view import View
    from colloc_gui.ui.workspace import Workspace


def _in_view(act: Callable[[View], None]) -> Callable[[Workspace], None]:
    def run(workspace: Workspace) -> None:
        if view := workspace.page.current_view():
            act(view)

    return run


def _more_context(view: View) -> None:
    from colloc_gui.ui.widgets.concordance import Concordance

    for concordance in view.findChildren(Concordance):
        if concordance.isVisible():
            concordance.widen()


def _label(status: int, text: str, key: str) -> Action:
    def title(workspace: Workspace) -> str:
        return workspace.project.categories[status].name if status in CATEGORIES else text

    run = _in_view(lambda view: view.give_label(status))
    return Action(f"label_{status_text(status)}", text, run, "Label", (key,), group=10, title=title)


FEATURE = Feature(
    tabs=(Tab("annotate", "Annotate", "mdi6.tag-outline", later("annotate.view", "AnnotateView"), 30),),
    actions=(
        *(_label(category, f"Category {category}", str(category)) for category in CATEGORIES),
        _label(UNSURE, "Unsure", "U"),
        _label(ERROR, "Extraction error", "E"),
        _label(UNLABELLED, "Clear the label", "Del"),
        Action(
            "note", "Note…", later("annotate.questions", "ask_for_note"), "Label", ("N",), "mdi6.pencil-outline", 20
        ),
        Action("skip", "Skip", _in_view(lambda view: view.skip()), "Label", ("S",), "mdi6.skip-next-outline", 20),
        Action(
            "back",
            "Back",
            _in_view(lambda view: view.go_back()),
            "Label",
            ("Backspace",),
            "mdi6.skip-previous-outline",
            20,
        ),
        Action(
            "more_context", "More context", _in_view(_more_context), "Label", ("M",), "mdi6.arrow-expand-horizontal", 20
        ),
        Action("queue", "Choose a queue…", later("annotate.view", "offer_queues"), "Label", ("Q",), group=30),
        Action(
            "blind",
            "Blind mode",
            lambda workspace: workspace.set_blind(not workspace.blind),
            "Label",
            ("Ctrl+B",),
            group=30,
            checked=lambda workspace: workspace.blind,
        ),
        Action(
            "random_sample",
            "New random sample…",
            later("annotate.samples", "ask_for_sample"),
            "Label",
            icon="mdi6.dice-5-outline",
            group=30,
        ),
        Action(
            "positive",
            "Positive categories…",
            later("annotate.questions", "ask_for_positive"),
            "Label",
            group=40,
            needs="project",
        ),
        Action(
            "annotator",
            "Your name…",
            later("annotate.questions", "ask_for_name"),
            "Label",
            icon="mdi6.account-outline",
            group=40,
            needs="project",
        ),
    ),
    attach=later("annotate.questions", "ask_first_questions"),
)
