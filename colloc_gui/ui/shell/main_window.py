"""The main window: it shows the start screen or one project, and opens and closes projects."""

from __future__ import annotations

import gc
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QShowEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QToolButton

from colloc_gui.common.progress import Progress
from colloc_gui.ui.actions import ActionSet
from colloc_gui.ui.dialogs import ask
from colloc_gui.ui.preferences import preference, repair_preferences, set_preference
from colloc_gui.ui.sample import SAMPLE_NOTICE
from colloc_gui.ui.shell import opening, recent
from colloc_gui.ui.shell.keyboard import Keyboard
from colloc_gui.ui.shell.menus import all_actions
from colloc_gui.ui.shell.start_screen import StartScreen
from colloc_gui.ui.shell.status import Banners, TaskStatus
from colloc_gui.ui.tasks import WARM_UP, TaskRunner
from colloc_gui.ui.theme import application_icon, theme
from colloc_gui.ui.widgets.layout import down, framed
from colloc_gui.ui.widgets.text import literal, plain_label, plain_tip

if TYPE_CHECKING:
    from colloc_gui.project.project import Project
    from colloc_gui.ui.workspace import Workspace

USUAL_SIZE = QSize(1440, 900)
FRAME = QSize(16, 48)
MESSAGE_MILLISECONDS = 8000
IMPORTS = "imports"
QUIT_SECONDS = 0.4


def _import_views(_: Progress) -> None:
    for name in ("workspace", "candidates.view"):
        import_module(f"colloc_gui.ui.{name}")


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        repaired = repair_preferences()
        theme()
        super().__init__()
        self.workspace: Workspace | None = None
        self._paths_to_open: list[Path] = []
        self.tasks = TaskRunner(self)
        self.commands = ActionSet(self, all_actions())
        recent.add_menu(self)
        self._keyboard = Keyboard(self.commands)
        self.banners = Banners()
        self.start_screen = StartScreen(self)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.start_screen)
        self.banners.focus_freed.connect(self._focus_view)
        self._column = down(self.banners, self._pages, grow=self._pages, spacing=0)
        self.setCentralWidget(framed(self._column))

        self.task_status = TaskStatus(self.tasks)
        self._annotator = QToolButton()
        self._annotator.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The Label menu has it for the keyboard.
        self._annotator.setAccessibleName("Your name")
        self._annotator.setToolTip(plain_tip("Your labels carry this name. Click to change it."))
        self._annotator.clicked.connect(lambda: self.commands.trigger("annotator"))
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addPermanentWidget(self.task_status)
        self._sample_notice = plain_label(f"Sample · {SAMPLE_NOTICE.lower()}", "notice")
        self.statusBar().addPermanentWidget(self._sample_notice)
        self.statusBar().addPermanentWidget(self._annotator)
        self.task_status.hide()

        self.setWindowIcon(application_icon())
        self.setAcceptDrops(True)
        if not self.restoreGeometry(QByteArray.fromBase64(preference("geometry", "").encode())):
            room = self.screen().availableSize() - FRAME
            self.resize(USUAL_SIZE.boundedTo(room))
            if room.width() < USUAL_SIZE.width() and QGuiApplication.platformName() != "offscreen":
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.refresh()
        if repaired:
            self.banners.show_banner("preferences", repaired, {})

    def tell(self, text: str) -> None:
        self.statusBar().showMessage(text, MESSAGE_MILLISECONDS)

    def _focus_view(self) -> None:
        page = self.workspace.page if self.workspace else None
        (page.current_view() or page.waiting.button if page else self.start_screen).setFocus()

    def open_paths(self, paths: Sequence[Path]) -> None:
        """Open a project, or a corpus in its latest project or a new one."""
        self._paths_to_open = [Path(path).absolute() for path in paths]
        if self._paths_to_open and not self.tasks.is_running(IMPORTS):
            opening.open_paths(self, self._paths_to_open)

    def finish_starting(self) -> None:
        """Import the slow libraries behind the start screen. Whatever is opened meanwhile waits for them."""

        def imported(_: None) -> None:
            gc.freeze()  # Modules never become garbage, and a full collection is quick without them.
            self.open_paths(self._paths_to_open)
            if self.workspace is None:
                self.start_screen.refresh()

        self.tasks.start(IMPORTS, _import_views, imported)

    def show_project(self, project: Project) -> Workspace:
        from colloc_gui.ui.workspace import Workspace

        self.close_project()
        project.annotator = preference("annotator", "") or project.annotator
        workspace = self.workspace = Workspace(self, project)
        self._column.insertWidget(0, workspace.page.navigation)
        self._pages.addWidget(workspace.page)
        self._pages.setCurrentWidget(workspace.page)
        workspace.table_changed.connect(self.refresh)
        workspace.project_moved.connect(self.refresh)
        self.refresh()
        workspace.extract()
        workspace.page.candidates().ensurePolished()  # Now, so that the table's arrival has less to do.
        return workspace

    def close_project(self, quitting: bool = False) -> None:
        """An untitled project with no work in it is dropped, unless it is to be there at the next start."""
        if (workspace := self.workspace) is None:
            return
        self.workspace = None
        self.tasks.drop_all(keep=(WARM_UP, *(task.key for task in self.tasks.writing)))
        workspace.saver.timer.stop()
        workspace.page.remember_layout()
        workspace.project.close(discard_empty=not (quitting and workspace.extraction))
        self._pages.removeWidget(workspace.page)
        for widget in (workspace.page, workspace.page.navigation):
            widget.hide()
            widget.deleteLater()
        workspace.deleteLater()
        gc.unfreeze()  # So that the project's table can be collected.
        self.banners.clear()
        if not quitting:
            set_preference("open project", "")
            self.start_screen.refresh()
            self.start_screen.setFocus()
            self.refresh()

    def refresh(self) -> None:
        """Bring the title, the menus and the list of recent projects up to date."""
        self.commands.refresh()
        self._annotator.setVisible(self.workspace is not None)
        self._sample_notice.setVisible(self.workspace is not None and self.workspace.is_sample)
        project = self.workspace.project if self.workspace else None
        if project is None:
            self.setWindowTitle("Colloc")
            return
        recent.remember(project)
        set_preference("open project", str(project.path))
        self.setWindowTitle(
            f"{project.name}{' (untitled)' if project.untitled else ''} – Colloc".replace("[*]", "[*][*]")
        )
        self._annotator.setText(literal(f"Labelling as {project.annotator}"))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.windowHandle().installEventFilter(self._keyboard)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.workspace:
            self.workspace.loader.check_corpus()  # The user may be back from editing it.

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        opening.open_dropped(self, [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def _quit_anyway(self) -> None:
        self.tasks.drop_all()
        QTimer.singleShot(0, self, self.close)

    def closeEvent(self, event: QCloseEvent) -> None:
        if writing := self.tasks.writing:
            text = (
                f"{writing[0].title} is not finished. If you quit now, that file is not written. Your labels are saved."
            )
            ask(self, "A file is still being written", text, {"Wait": None, "Quit anyway": self._quit_anyway})
            event.ignore()
            return
        set_preference("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        self.tasks.drop_all()
        self.close_project(quitting=True)
        self.tasks.wait(QUIT_SECONDS)
        super().closeEvent(event)
