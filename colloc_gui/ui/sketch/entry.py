"""A headword's entry: its order and groups, beside a preview."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QDropEvent, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QTextEdit, QTreeWidget, QTreeWidgetItem

from colloc_gui.lexicon.collocation import Key
from colloc_gui.lexicon.entries import Entry, Example, Listed
from colloc_gui.lexicon.export import as_html
from colloc_gui.lexicon.headwords import Headword
from colloc_gui.ui.decisions import decisions
from colloc_gui.ui.sketch.exporting import copy_entries, export_entries
from colloc_gui.ui.sketch.page import Page, Pick, Query
from colloc_gui.ui.theme import styled
from colloc_gui.ui.view import when_visible
from colloc_gui.ui.widgets.empty_state import Placeholder
from colloc_gui.ui.widgets.layout import across, button, down, framed, icon_button, split
from colloc_gui.ui.widgets.table_model import Index

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

Groups = list[tuple[str, list[Key]]]
# What a row of the outline stands for: a group's title, a collocation's key, or a key with one of its examples.
Subject = str | Key | tuple[Key, Example]
NUMBER = Qt.ItemDataRole.UserRole
_PLAIN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_MOVABLE = _PLAIN | Qt.ItemFlag.ItemIsDragEnabled


class Outline(QTreeWidget):
    dropped = Signal()

    def __init__(self) -> None:
        super().__init__(columnCount=1)
        self.setAccessibleName("Groups, collocations and examples of the entry")
        self.keys: dict[str, Callable[[], None]] = {}
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.setEditTriggers(QAbstractItemView.EditTrigger.DoubleClicked)

    def rows(self, parent: QTreeWidgetItem | None = None) -> Iterator[QTreeWidgetItem]:
        parent = parent or self.invisibleRootItem()
        for child in filter(None, map(parent.child, range(parent.childCount()))):
            yield child
            yield from self.rows(child)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        act = self.keys.get(QKeySequence(event.keyCombination()).toString().replace("Num+", ""))
        if act and self.state() != QAbstractItemView.State.EditingState:
            act()
        else:
            super().keyPressEvent(event)

    def drawBranches(self, painter: QPainter, rect: QRect, index: Index) -> None:
        """Nothing folds, so there are no arrows."""

    def dropEvent(self, event: QDropEvent) -> None:
        super().dropEvent(event)
        self.dropped.emit()

    def keyboardSearch(self, search: str) -> None:
        """Letters are the label keys here."""


class EntryPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._decisions = decisions(workspace)
        self.entry: Entry | None = None
        self._listed: dict[Key, Listed] = {}
        self._subjects: list[Subject] = []
        self._headwords: list[Headword] = []
        self._next_subject: Subject | None = None
        self.others = QComboBox(maxVisibleItems=20, minimumContentsLength=16)
        self.others.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.others.setAccessibleName("Headwords that have an entry")
        self.outline, self.preview = Outline(), styled(QTextEdit(readOnly=True), "bare")
        self.preview.setAccessibleName("Preview of the entry")
        self.placeholder = Placeholder(
            split(Qt.Orientation.Horizontal, "sketch: entry", {self.outline: 42, self.preview: 58}),
            "mdi6.book-edit-outline",
        )
        self._arrange()
        self.others.activated.connect(lambda index: self.word_activated.emit(self._headwords[index]))
        self.outline.currentItemChanged.connect(self.pick_changed)
        # Saving rebuilds the outline, which must wait until Qt has finished with the row.
        self._read_soon = QTimer(self, singleShot=True, interval=0)
        self._read_soon.timeout.connect(self._read_outline)
        self.outline.dropped.connect(self._read_soon.start)
        self.outline.itemChanged.connect(lambda: self._read_soon.start())
        self._decisions.changed.connect(when_visible(self, self._refresh))
        self.setFocusProxy(self.outline)

    def _arrange(self) -> None:
        tools = []
        for picture, name, key, act in (
            ("mdi6.arrow-up", "Move up", "Ctrl+Up", partial(self.shift, -1)),
            ("mdi6.arrow-down", "Move down", "Ctrl+Down", partial(self.shift, 1)),
            ("mdi6.folder-plus-outline", "New group", "Ctrl+G", self.add_group),
            ("mdi6.rename-box", "Rename the group", "Return", self.rename_group),
            ("mdi6.close", "Take out of the entry", "Shift+Del", self.remove),
        ):
            self.outline.keys[key] = act
            tools.append(icon_button(picture, f"{name} ({key})", act))
        copy = button("Copy", lambda: copy_entries(self.workspace, self._entries()), icon_name="mdi6.content-copy")
        export = button("Export entry…", lambda: export_entries(self.workspace, self._entries()))
        self._tools = framed(across(*tools, None, copy, export))
        self.setLayout(down(across(self.others, self._tools, grow=self._tools, margin=6), self.placeholder, spacing=0))

    @property
    def pick(self) -> Pick | None:
        subject = self._subject()
        if not self.query or subject is None or isinstance(subject, str):
            return None
        key = subject[0] if isinstance(subject[0], tuple) else subject
        return Pick(self._listed[key].collocation, self.query.headword, self.query.sketcher)

    def clear(self) -> None:
        self.entry = None
        self.outline.clear()

    def step(self, distance: int) -> None:
        keys, pick = list(self._listed), self.pick
        if pick and 0 <= (wanted := keys.index(pick.collocation.key) + distance) < len(keys):
            self._select(keys[wanted])

    def show_query(self, query: Query) -> None:
        self.query = query
        self._refresh()

    # Arranging

    def shift(self, distance: int) -> None:
        """Move a group, or a collocation, which at the edge of its group goes over into the next."""
        groups, subject = self._groups(), self._subject()
        for number, (title, keys) in enumerate(groups):
            has_neighbour = 0 <= number + distance < len(groups)
            place = next((place for place, key in enumerate(keys) if key == subject), None)
            if subject == title and has_neighbour:
                groups.insert(number + distance, groups.pop(number))
            elif place is not None and 0 <= place + distance < len(keys):
                keys.insert(place + distance, keys.pop(place))
            elif place is not None and has_neighbour:
                neighbour = groups[number + distance][1]
                neighbour.insert(0 if distance > 0 else len(neighbour), keys.pop(place))
            else:
                continue
            self._save(groups)
            return

    def add_group(self) -> None:
        groups = self._groups()
        titles = (f"Group {number}" for number in range(len(groups) + 1, 2 * len(groups) + 2))
        self._next_subject = title = next(title for title in titles if title not in dict(groups))
        self._save([*groups, (title, [])])
        self.rename_group()

    def rename_group(self) -> None:
        row: QTreeWidgetItem | None = self.outline.currentItem()
        while row and row.parent():
            row = row.parent()
        if row and self.outline.state() != QAbstractItemView.State.EditingState:
            self.outline.editItem(row)

    def remove(self) -> None:
        """A group's collocations stay, in the group next to it."""
        subject, pick, groups = self._subject(), self.pick, self._groups()
        if isinstance(subject, str) and len(groups) > 1:
            number = list(dict(groups)).index(subject)
            orphans = groups.pop(number)[1]
            groups[max(number - 1, 0)][1].extend(orphans)
            self._save(groups)
        elif pick and subject and isinstance(example := subject[-1], Example):
            self._next_subject = pick.collocation.key
            self._decisions.tick(pick.headword, pick.collocation, example, False)
        elif pick:
            self.step(1)
            self._decisions.keep(pick.headword, pick.collocation, False)

    def _groups(self) -> Groups:
        groups = self.entry.groups if self.entry else []
        return [(title, [listed.collocation.key for listed in members]) for title, members in groups]

    def _read_outline(self) -> None:
        """Top to bottom, so that a row that was dropped at any depth belongs to the title above it."""
        groups: Groups = []
        loose: list[Key] = []
        for row in self.outline.rows():
            subject = self._subjects[row.data(0, NUMBER)]
            if isinstance(subject, str):
                groups.append((" ".join(row.text(0).split()) or subject, [] if groups else loose))
                if row is self.outline.currentItem():
                    self._next_subject = groups[-1][0]
            elif subject in self._listed:
                (groups[-1][1] if groups else loose).append(subject)
        self._save(groups)

    def _save(self, groups: Groups) -> None:
        if self.entry:
            self._decisions.write(partial(self._decisions.notebook.arrange, self.entry.headword, groups))

    # Showing

    def _entries(self) -> list[Entry]:
        return [self.entry] if self.entry else []

    def _subject(self) -> Subject | None:
        row = self.outline.currentItem()
        return self._subjects[row.data(0, NUMBER)] if row else None

    def _select(self, subject: Subject | None) -> None:
        for row in self.outline.rows():
            if self._subjects[row.data(0, NUMBER)] == subject:
                self.outline.setCurrentItem(row)

    def _refresh(self) -> None:
        if self.query is None:
            return
        notebook, headword = self._decisions.notebook, self.query.headword
        kept, before, subject = notebook.by_headword(), self.pick, self._next_subject or self._subject()
        self._headwords, self._next_subject = list(kept), None
        self.others.clear()
        self.others.setPlaceholderText(f"Entries ({len(kept):,})")
        self.others.addItems(list(map(str, kept)))
        self.others.setCurrentIndex(self._headwords.index(headword) if headword in kept else -1)
        self.entry = notebook.entry(headword, kept[headword]) if headword in kept else None
        self._tools.setEnabled(self.entry is not None)
        scrolls = {bar: bar.value() for bar in (self.outline.verticalScrollBar(), self.preview.verticalScrollBar())}
        with QSignalBlocker(self.outline):
            self._fill()
            self.preview.setHtml(as_html(self._entries(), self.workspace.language))
            for bar, value in scrolls.items():
                bar.setValue(value)
            self._select(subject if subject in self._subjects else next(iter(self._listed), None))
        if self.entry:
            self.placeholder.show_content()
        else:
            text = "Under Collocates, tick those that belong in the dictionary, and then their best examples."
            self.placeholder.show_message(f"Nothing is kept under {headword}", text)
        if self.pick != before:
            self.pick_changed.emit()

    def _fill(self) -> None:
        self.outline.clear()
        self._subjects, self._listed = [], {}
        bold, italic = self.font(), self.font()
        bold.setBold(True)
        italic.setItalic(True)

        def add(parent: QTreeWidgetItem, text: str, subject: Subject, flags: Qt.ItemFlag) -> QTreeWidgetItem:
            row = QTreeWidgetItem(parent, [text])
            row.setData(0, NUMBER, len(self._subjects))
            row.setFlags(flags)
            self._subjects.append(subject)
            return row

        open_to_change = _MOVABLE | Qt.ItemFlag.ItemIsDropEnabled | Qt.ItemFlag.ItemIsEditable
        for title, members in self.entry.groups if self.entry else ():
            group = add(self.outline.invisibleRootItem(), title, title, open_to_change)
            group.setFont(0, bold)
            for listed in members:
                self._listed[key := listed.collocation.key] = listed
                row = add(group, listed.form, key, _MOVABLE)
                for example in listed.examples:
                    add(row, example.text, (key, example), _PLAIN).setFont(0, italic)
        self.outline.expandAll()
