"""The Corpus tab: what the project is made from, and how."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QListWidgetItem, QWidget

from colloc_gui import __version__
from colloc_gui.common.errors import OptionError
from colloc_gui.common.folders import cache_folder
from colloc_gui.corpus.languages import language
from colloc_gui.pipeline.cache import cache_size, clear_cache
from colloc_gui.pipeline.settings import Settings
from colloc_gui.ui.corpus.command_box import CommandBox
from colloc_gui.ui.corpus.command_line import command_line
from colloc_gui.ui.corpus.settings_form import SettingsForm
from colloc_gui.ui.features import features
from colloc_gui.ui.sample import SAMPLE_NOTICE
from colloc_gui.ui.view import View
from colloc_gui.ui.widgets.layout import across, button, down, framed, plain_list, scrolled
from colloc_gui.ui.widgets.text import counted, plain_label, plain_tip

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

MOST_FILE_ROWS = 5


def _card(heading: str, *parts: QWidget | QLayout | None) -> QWidget:
    return framed(down(plain_label(heading, "heading"), *parts, margin=14, spacing=8), "card")


class CorpusView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._shown_settings: Settings | None = None
        self.files = plain_list("Corpus files")
        self.summary, self.problem = plain_label(wrap=True), plain_label(role="warning", wrap=True)
        self.problem.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._remove = button("Remove", self._remove_file)
        self._locate = button("Locate…", workspace.loader.locate, "primary")
        self.files.currentRowChanged.connect(lambda row: self._remove.setEnabled(row >= 0 and self.files.count() > 1))
        add_files = button("Add files…", lambda: workspace.trigger("add_files"), icon_name="mdi6.file-plus-outline")
        add_folder = button(
            "Add a folder…", lambda: workspace.trigger("add_folder"), icon_name="mdi6.folder-plus-outline"
        )
        corpus = _card(
            "Corpus",
            self.summary,
            self.problem,
            self.files,
            across(self._locate, add_files, add_folder, self._remove, None),
        )

        self.form = SettingsForm()
        self.form.changed.connect(self._check_form)
        self._verdict = plain_label(role="muted", wrap=True)
        self.extract_button = button("Extract", self._extract, "primary")
        defaults = button("Defaults", lambda: self.form.show_settings(Settings(min_freq=None)))
        self._settings = _card(
            "Extraction", self.form, across(self._verdict, defaults, self.extract_button, grow=self._verdict)
        )

        self._about = plain_label(role="muted", wrap=True)
        command_box = CommandBox("The command that repeats this extraction")
        self.command = command_box.text
        self.cache = plain_label(role="muted", wrap=True)
        self.cache.setToolTip(plain_tip(str(cache_folder())))
        self.clear_button = button("Clear the cache", self._clear_cache)
        project = _card("Project", self._about, command_box, across(self.cache, self.clear_button, grow=self.cache))

        panels = [build(workspace) for feature in features() for build in feature.corpus_panels]
        columns = across(
            down(corpus, *panels, project, None, spacing=8), down(self._settings, None), margin=8, spacing=8
        )
        columns.setStretch(0, 1)
        columns.setStretch(1, 1)
        self.setLayout(down(scrolled(framed(columns))))
        self.setFocusProxy(add_files)
        refresh = self.when_visible(self._refresh)
        workspace.loader.changed.connect(refresh)
        workspace.project_moved.connect(refresh)
        refresh()

    def _refresh(self) -> None:
        workspace, loader, extraction = self.workspace, self.workspace.loader, self.workspace.extraction
        self._show_files()
        self.summary.setText(self._summary())
        self.problem.setText(". ".join(loader.problem or ()))
        self.problem.setVisible(loader.problem is not None)
        self._locate.setVisible(bool(loader.missing_paths()))
        self._settings.setVisible(extraction is None or extraction.corpus is not None)
        if workspace.settings != self._shown_settings:
            self._shown_settings = workspace.settings
            self.form.show_settings(workspace.settings)
        if extraction and extraction.corpus:
            self.form.show_resolved(workspace.project.settings, extraction.settings)
        self._check_form()
        project = workspace.project
        place = "Untitled, and kept in your data folder until you save it." if project.untitled else str(project.path)
        self._about.setText(f"{place}\nThis command repeats the extraction with Colloc {__version__}:")
        settings = extraction.settings if extraction else project.settings
        is_corpus = extraction is None or extraction.corpus is not None
        self.command.setPlainText(
            command_line(project.corpus_paths, settings, is_corpus) if project.corpus_paths else ""
        )
        self.clear_button.setEnabled(not loader.busy)
        workspace.tasks.start("cache size", lambda _: cache_size(), self._show_cache_size)

    def _show_files(self) -> None:
        self.files.clear()
        for path in self.workspace.paths:
            item = QListWidgetItem(str(path) if path.exists() else f"{path} (missing)", self.files)
            item.setToolTip(plain_tip(str(path)))
        self.files.setFixedHeight(min(self.files.count(), MOST_FILE_ROWS) * self.files.sizeHintForRow(0) + 6)
        self._remove.setEnabled(False)

    def _summary(self) -> str:
        workspace, corpus = self.workspace, self.workspace.corpus
        candidates = counted(workspace.table.height, "candidate")
        if workspace.extraction is None:
            return "Reading…" if workspace.loader.busy else "Nothing has been extracted yet."
        if corpus is None:
            return (
                f"An annotation package of {candidates}." if workspace.package else f"A table of counts: {candidates}."
            )
        kind = "parsed" if corpus.parsed else "tagged" if corpus.tagged else "plain text"
        name = language(corpus.language).name or corpus.language or "Unknown language"
        sizes = (
            counted(len(corpus), "token"),
            counted(corpus.sentence_count, "sentence"),
            counted(corpus.document_count, "document"),
        )
        facts = [f"{name}, {kind}", *sizes, candidates]
        facts += ["a subcorpus"] if workspace.extraction.settings.reading.subcorpus else []
        facts += [f"{len(corpus.skipped):,} skipped"] if corpus.skipped else []
        return " · ".join([*facts, SAMPLE_NOTICE.lower()] if workspace.is_sample else facts)

    def _check_form(self) -> None:
        workspace = self.workspace
        try:
            unchanged = self.form.applied_to(workspace.settings) == workspace.settings
        except OptionError as error:
            self._verdict.setText(str(error))
            self.extract_button.setEnabled(False)
            return
        self.extract_button.setEnabled(not unchanged or workspace.loader.problem is not None)
        done = (
            "Extracting…" if workspace.loader.busy else "" if workspace.loader.problem else "The table is up to date."
        )
        self._verdict.setText(done if unchanged else "Your labels are kept.")

    def _extract(self) -> None:
        self.workspace.extract(settings=self.form.applied_to(self.workspace.settings))
        self.workspace.show_tab("candidates")

    def _remove_file(self) -> None:
        self.workspace.extract(
            [path for row, path in enumerate(self.workspace.paths) if row != self.files.currentRow()]
        )

    def _show_cache_size(self, size: int) -> None:
        amount = self.locale().formattedDataSize(size, 1, self.locale().DataSizeFormat.DataSizeSIFormat)
        self.cache.setText(f"The cache of indexes and scores takes {amount}. It holds no labels.")

    def _clear_cache(self) -> None:
        extraction, corpus = self.workspace.extraction, self.workspace.corpus
        in_use = tuple(part.folder for part in (extraction, corpus) if part is not None)

        def cleared(size: int) -> None:
            self._show_cache_size(size)
            self.workspace.tell("The cache was cleared, apart from what this project is using.")

        def clear(_: object) -> int:
            clear_cache(keep=in_use)
            return cache_size()

        self.workspace.tasks.start("clear cache", clear, cleared, title="Clearing the cache")
