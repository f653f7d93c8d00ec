"""An open project's part of the window: the row of tabs and the views, each built when first shown."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QByteArray, QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QSplitter, QStackedWidget, QTabBar, QWidget

from colloc_gui.ui.features import all_tabs, features
from colloc_gui.ui.loader import EXTRACTION
from colloc_gui.ui.preferences import preference, set_preference
from colloc_gui.ui.shell.status import describe
from colloc_gui.ui.tasks import WARM_UP
from colloc_gui.ui.theme import icon, styled
from colloc_gui.ui.view import View
from colloc_gui.ui.widgets.empty_state import EmptyState
from colloc_gui.ui.widgets.layout import across, button, framed
from colloc_gui.ui.widgets.text import plain_tip

if TYPE_CHECKING:
    from colloc_gui.ui.candidates.view import CandidatesView
    from colloc_gui.ui.workspace import Workspace

ATTACH_MILLISECONDS = 50


class ProjectPage(QStackedWidget):
    """`navigation` is the row of tabs, which the window places above its banners."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._tabs = {tab.id: tab for tab in all_tabs()}
        self._views: dict[str, View] = {}
        self._attached = False
        self.tab_id = "candidates"
        self.waiting = EmptyState("mdi6.text-box-search-outline")
        self.addWidget(self.waiting)

        self._bar = styled(QTabBar(expanding=False), "navigation")
        self._bar.setAccessibleName("Views")
        for index, tab in enumerate(self._tabs.values()):
            self._bar.addTab(icon(tab.icon), tab.title)
            self._bar.setTabToolTip(index, workspace.window.commands.key_text(f"tab_{tab.id}"))
        self._bar.setCurrentIndex(list(self._tabs).index(self.tab_id))
        self._bar.currentChanged.connect(lambda index: self.show_tab(list(self._tabs)[index]))
        self._save = button("Save as…", lambda: workspace.trigger("save_as"), icon_name="mdi6.content-save-outline")
        self._save.setToolTip(plain_tip("Your work is already kept. Give it a name and a place of your own."))
        self._export = button("Export…", lambda: workspace.trigger("export"), icon_name="mdi6.export-variant")
        for each in (self._save, self._export):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        row = across(self._bar, self._save, self._export, grow=self._bar)
        row.setContentsMargins(8, 0, 8, 0)
        self.navigation = framed(row, "navigation")

        workspace.table_changed.connect(self._table_changed)
        workspace.loader.changed.connect(self._refresh)
        workspace.project_moved.connect(self._refresh)
        workspace.tasks.changed.connect(self._show_progress)

    def has_tab(self, tab_id: str) -> bool:
        return tab_id in self._tabs

    def view(self, tab_id: str) -> View:
        if tab_id not in self._views:
            view = self._views[tab_id] = self._tabs[tab_id].build(self._workspace)
            self.addWidget(view)
            layouts = preference("layout", {})
            for splitter in _named_splitters(view):
                splitter.restoreState(QByteArray.fromBase64(str(layouts.get(splitter.objectName(), "")).encode()))
        return self._views[tab_id]

    def candidates(self) -> CandidatesView:
        return cast("CandidatesView", self.view("candidates"))

    def current_view(self) -> View | None:
        shown = self.currentWidget()
        return shown if isinstance(shown, View) else None

    def show_tab(self, tab_id: str) -> View:
        self.tab_id = tab_id
        self._workspace.set_state("tab", tab_id)
        with QSignalBlocker(self._bar):
            self._bar.setCurrentIndex(list(self._tabs).index(tab_id))
        self._refresh()
        return self.view(tab_id)

    def remember_layout(self) -> None:
        states = {
            splitter.objectName(): bytes(splitter.saveState().toBase64().data()).decode()
            for splitter in _named_splitters(self)
        }
        set_preference("layout", preference("layout", {}) | states)

    def reset_layout(self) -> None:
        set_preference("layout", {})
        for splitter in _named_splitters(self):
            splitter.setSizes(splitter.property("shares") or [1] * splitter.count())

    def _table_changed(self) -> None:
        workspace = self._workspace
        if workspace.table.height and not self._attached:
            self._attached = True
            remembered = workspace.state("tab", "annotate" if workspace.package else "candidates")
            self.show_tab(remembered if remembered in self._tabs else "candidates")
            QTimer.singleShot(ATTACH_MILLISECONDS, self, self._attach_features)

    def _attach_features(self) -> None:
        if self._workspace.window.workspace is self._workspace:
            for feature in features():
                if feature.attach:
                    feature.attach(self._workspace)

    def _refresh(self) -> None:
        workspace = self._workspace
        self._save.setVisible(workspace.project.untitled)
        self._export.setEnabled(workspace.table.height > 0 or bool(workspace.project.log))
        if workspace.table.height or self.tab_id == "corpus":
            view = self.view(self.tab_id)
            if view is not self.currentWidget():
                self.setCurrentWidget(view)
                if not self._bar.hasFocus():
                    view.setFocus()
        else:
            self._explain_empty_table()
            self.setCurrentWidget(self.waiting)

    def _explain_empty_table(self) -> None:
        workspace, loader = self._workspace, self._workspace.loader
        settings = "Change the files or settings", lambda: self.show_tab("corpus")
        if loader.busy:
            self.waiting.show_message(f"Opening {workspace.project.name}")
            self._show_progress()
        elif loader.problem and loader.missing_paths():
            self.waiting.show_message(*loader.problem, "Locate the corpus…", loader.locate)
        elif loader.problem:
            self.waiting.show_message(
                *loader.problem, *(("Extract again", loader.start) if loader.may_resume else settings)
            )
        elif workspace.extraction:
            self.waiting.show_message("There are no candidates", workspace.extraction.empty_reason, *settings)

    def _show_progress(self) -> None:
        tasks = self._workspace.tasks
        for task in tasks.titled:
            if task.key == EXTRACTION and task.stage and not self._workspace.table.height:
                title = f"Finding candidates in {self._workspace.project.name}"
                text = f"{describe(task)}\nThe table opens as soon as the pairs are counted."
                if tasks.is_running(WARM_UP):
                    text += "\nThe first run after installing takes longer: Colloc is being compiled for this computer."
                self.waiting.show_progress(title, text, task.fraction, lambda: tasks.cancel(EXTRACTION))


def _named_splitters(parent: QWidget) -> list[QSplitter]:
    return [splitter for splitter in parent.findChildren(QSplitter) if splitter.objectName()]
