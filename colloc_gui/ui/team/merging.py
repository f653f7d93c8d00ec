"""Merging the packages and projects that colleagues send back."""

from pathlib import Path

from colloc_gui.common.tables import is_project
from colloc_gui.common.tables.output import PROJECT_SUFFIX
from colloc_gui.project.merging import Merge, plan_merge
from colloc_gui.ui.dialogs import Choices, ask, choose_files
from colloc_gui.ui.team.import_dialog import preview
from colloc_gui.ui.team.parts import PROJECTS
from colloc_gui.ui.widgets.text import counted
from colloc_gui.ui.workspace import Workspace

CLASHES_SHOWN = 5


def choose_returned(workspace: Workspace) -> None:
    choose_files(
        workspace.window, "Merge labels from", f"{PROJECTS};;All files (*)", lambda paths: merge(workspace, paths)
    )


def merge(workspace: Workspace, paths: list[Path]) -> None:
    """Offer each project file in turn, then any tables among them for import."""
    project = next((path for path in paths if path.suffix == PROJECT_SUFFIX or is_project(path)), None)
    if project is not None:
        rest = [path for path in paths if path != project]
        workspace.tasks.start(
            "merge",
            lambda _: plan_merge(workspace.project, project),
            lambda plan: _offer(workspace, plan, project, rest),
            title=f"Reading {project.name}",
        )
    elif paths:
        preview(workspace, paths)


def _offer(workspace: Workspace, plan: Merge, path: Path, rest: list[Path]) -> None:
    labels, clashes = [each for each in plan.latest() if not each.is_blank], plan.clashes()

    def apply(namesake_from: str = "") -> None:
        if workspace.write(lambda: plan.apply(namesake_from)):
            workspace.reload_labels()
            workspace.tell(f"Merged {counted(len(labels), 'label')} from {path.name}")
            merge(workspace, rest)

    if not (plan.judgements or plan.records):
        text = "The project already holds everything in this file."
        ask(workspace.window, f"Nothing new in {path.name}", text, {"OK": lambda: merge(workspace, rest)})
        return
    people = ", ".join(sorted({each.annotator for each in labels}))
    text = f"It brings {counted(len(labels), 'label')}{f' by {people}' if people else ''}."
    if plan.records:
        text += f" It also has {counted(len(plan.records), 'change')} to other work, such as ratings and entries."
    choices: Choices = {"Merge": apply}
    if names := ", ".join(sorted(plan.doubtful_names())):
        text += f"\n\nThis project uses the same name ({names})."
        if clashes:
            examples = ", ".join(f"“{each.item.expression}”" for each in clashes[:CLASHES_SHOWN])
            text += f" It holds another label under it for {counted(len(clashes), 'candidate')}, such as {examples}."
        text += " Is that the same person?"
        choices = {
            "Another person: keep both": lambda: apply(path.stem),
            "The same: keep the later label": apply,
        }
    ask(workspace.window, f"Merge {path.name}?", text, {**choices, "Cancel": None})
