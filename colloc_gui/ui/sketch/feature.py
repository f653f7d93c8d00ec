from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

from colloc_gui.ui.actions import Action
from colloc_gui.ui.features import Feature, Tab, later

if TYPE_CHECKING:
    from colloc_gui.ui.sketch.view import SketchView
    from colloc_gui.ui.widgets.concordance import Concordance
    from colloc_gui.ui.workspace import Workspace


def _beside_lines(name: str, text: str, key: str, act: Callable[[Concordance], Any]) -> Action:
    """It works in any view that shows corpus lines."""

    def run(workspace: Workspace) -> None:
        from colloc_gui.ui.widgets.concordance import Concordance

        for concordance in workspace.page.findChildren(Concordance):
            if concordance.isVisible():
                act(concordance)

    return Action(name, text, run, "Label", (key,), group=25, needs="corpus")


def _in_tab(name: str, text: str, key: str, act: Callable[[SketchView], Any]) -> Action:
    def run(workspace: Workspace) -> None:
        act(cast("SketchView", workspace.show_tab("sketch")))

    return Action(name, text, run, "View", (key,), group=30, needs="corpus")


FEATURE = Feature(
    tabs=(Tab("sketch", "Sketch", "mdi6.book-open-variant", later("sketch.view", "SketchView"), 60),),
    actions=(
        _in_tab("sketch_word", "Sketch a &word", "Ctrl+L", lambda view: view.word.begin()),
        _in_tab("sketch_back", "Previous sketch", "Alt+Left", lambda view: view.travel(-1)),
        _in_tab("sketch_forward", "Next sketch", "Alt+Right", lambda view: view.travel(1)),
        _beside_lines("keep", "Keep in the entry", "K", lambda lines: lines.keeping.toggle()),
        _beside_lines("tick", "Tick the example", "T", lambda lines: lines.tick()),
        _beside_lines("edit_form", "Edit the natural form", "F", lambda lines: lines.keeping.edit()),
        _beside_lines("longer", "The longer stretch…", "L", lambda lines: lines.longer.open_menu()),
        Action("load_known", "Load a list of &known expressions…", later("sketch.known", "load_list"), "File"),
        Action(
            "export_entries",
            "Export all &entries…",
            later("sketch.exporting", "export_all_entries"),
            "File",
            needs="project",
        ),
    ),
    filters=(later("sketch.known", "OnlyNewBox"),),
)
