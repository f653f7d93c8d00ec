"""The Team tab, and the actions that move labels in and out of a project."""

from __future__ import annotations

from colloc_gui.ui.actions import Action
from colloc_gui.ui.features import Feature, Tab, later

FEATURE = Feature(
    tabs=(Tab("team", "Team", "mdi6.account-group-outline", later("team.view", "TeamView"), 70),),
    actions=(
        Action(
            "import_labels",
            "&Import labels…",
            later("team.import_dialog", "choose_labels"),
            "File",
            ("Ctrl+I",),
            "mdi6.import",
            30,
        ),
        Action(
            "export",
            "&Export…",
            later("team.export_dialog", "show_export"),
            "File",
            ("Ctrl+E",),
            "mdi6.export-variant",
            30,
            "project",
        ),
        Action(
            "restore_backup",
            "Restore a &backup…",
            later("team.backup_dialog", "show_backups"),
            "File",
            (),
            "mdi6.backup-restore",
            40,
            "project",
        ),
        Action(
            "history",
            "&History…",
            later("team.history", "show_history"),
            "Edit",
            ("Ctrl+H",),
            "mdi6.history",
            10,
            "project",
        ),
        Action(
            "edit_categories",
            "Edit categories and guidelines…",
            later("team.category_editor", "edit_categories"),
            "Label",
            (),
            "mdi6.pencil-outline",
            90,
            "project",
        ),
        Action(
            "orphans",
            "Labels without a candidate…",
            later("team.history", "show_orphans"),
            "Label",
            (),
            "mdi6.link-variant-off",
            90,
            "project",
        ),
        Action(
            "make_package",
            "Make a &package for a colleague…",
            later("team.package_dialog", "show_package_form"),
            "Team",
            (),
            "mdi6.package-variant-closed",
            20,
        ),
        Action(
            "merge",
            "&Merge returned files…",
            later("team.merging", "choose_returned"),
            "Team",
            (),
            "mdi6.call-merge",
            20,
            "project",
        ),
    ),
)
