"""The Team tab, and the actions that move labels in and out of a project."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from colloc_gui.ui.actions import Action
from colloc_gui.ui.features import Feature, Tab

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace


def _later(module: str, name: str) -> Callable[[Workspace], Any]:
    return lambda workspace: getattr(import_module(f"{__package__}.{module}"), name)(workspace)


FEATURE = Feature(
    tabs=(Tab("team", "Team", "mdi6.account-group-outline", _later("view", "TeamView"), 70),),
    actions=(
        Action(
            "import_labels",
            "&Import labels…",
            _later("import_dialog", "choose_labels"),
            "File",
            ("Ctrl+I",),
            "mdi6.import",
            30,
        ),
        Action(
            "export",
            "&Export…",
            _later("export_dialog", "show_export"),
            "File",
            ("Ctrl+E",),
            "mdi6.export-variant",
            30,
            "project",
        ),
        Action(
            "restore_backup",
            "Restore a &backup…",
            _later("backup_dialog", "show_backups"),
            "File",
            (),
            "mdi6.backup-restore",
            40,
            "project",
        ),
        Action(
            "history",
            "&History…",
            _later("history", "show_history"),
            "Edit",
            ("Ctrl+H",),
            "mdi6.history",
            10,
            "project",
        ),
        Action(
            "edit_categories",
            "Edit categories and guidelines…",
            _later("category_editor", "edit_categories"),
            "Label",
            (),
            "mdi6.pencil-outline",
            90,
            "project",
        ),
        Action(
            "orphans",
            "Labels without a candidate…",
            _later("history", "show_orphans"),
            "Label",
            (),
            "mdi6.link-variant-off",
            90,
            "project",
        ),
        Action(
            "make_package",
            "Make a &package for a colleague…",
            _later("packages", "show_package_form"),
            "Team",
            (),
            "mdi6.package-variant-closed",
            20,
        ),
        Action(
            "merge",
            "&Merge returned files…",
            _later("packages", "choose_returned"),
            "Team",
            (),
            "mdi6.call-merge",
            20,
            "project",
        ),
    ),
)
