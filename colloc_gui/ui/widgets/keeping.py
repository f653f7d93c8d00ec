"""The controls beside corpus lines: keep a collocation, edit its form, and take up its longer stretch."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QMenu, QPushButton, QWidget

from colloc_gui.lexicon.collocation import Collocation
from colloc_gui.lexicon.headwords import Headword
from colloc_gui.project.model import CATEGORIES, ERROR, UNLABELLED, UNSURE, Item
from colloc_gui.ui.decisions import decisions
from colloc_gui.ui.theme import styled
from colloc_gui.ui.widgets.label_bar import status_name
from colloc_gui.ui.widgets.layout import across
from colloc_gui.ui.widgets.text import literal, plain_tip

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

LONGEST_FORM, WIDEST_OFFER = 300, 260


class KeepBar(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._decisions = workspace, decisions(workspace)
        self.collocation: Collocation | None = None
        self.headword: Headword | None = None
        self.keep = QCheckBox("Keep")
        self.keep.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard where it was.
        self.keep.clicked.connect(self.toggle)
        self.form = QLineEdit(maxLength=LONGEST_FORM)
        self.form.setAccessibleName("Natural form")
        self.form.setToolTip(plain_tip("The form for the dictionary. Edit it, or empty it to get the corpus's own."))
        self.form.editingFinished.connect(self._save_form)
        self.setLayout(across(self.keep, self.form, grow=self.form))
        if workspace.package:  # Its annotator has no corpus, and sends back only labels.
            self.hide()
        self._decisions.changed.connect(self._refresh)

    def show_collocation(self, collocation: Collocation | None, headword: Headword | None) -> None:
        if collocation != self.collocation:
            self._save_form()
        self.collocation, self.headword = collocation, headword
        self._refresh()

    def toggle(self) -> None:
        if self.collocation and self.headword:
            self._decisions.toggle(self.headword, self.collocation)
        else:
            self._refresh()

    def edit(self) -> None:
        if self.collocation:
            self.form.setFocus()
            self.form.selectAll()

    def _save_form(self) -> None:
        if (collocation := self.collocation) and self.form.isModified():
            self.form.setModified(False)
            self._decisions.write(partial(self._decisions.notebook.set_form, collocation, self.form.text()))

    def _refresh(self) -> None:
        notebook, collocation, headword = self._decisions.notebook, self.collocation, self.headword
        self.keep.setChecked(bool(collocation and headword and notebook.is_kept(headword, collocation)))
        self.keep.setToolTip(plain_tip(f"Put it in the entry of {headword}." if headword else ""))
        self.form.setReadOnly(collocation is None)
        if not self.form.isModified():
            self.form.setText(notebook.form(collocation) if collocation else "")
            self.form.setCursorPosition(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter and Escape give the keyboard back, so that the next digit is a label."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            super().keyPressEvent(event)
            return
        self.form.setModified(False)
        self._refresh()
        if view := self._workspace.page.current_view():
            view.setFocus()


class LongerButton(QPushButton):
    """Offers the stretch that most occurrences share. Its menu labels and keeps that, not the pair."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Mostly")
        styled(self, "chip")
        self._workspace, self._decisions = workspace, decisions(workspace)
        self.collocation: Collocation | None = None
        self._headword: Headword | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.choices = QMenu(self)
        self.clicked.connect(self.open_menu)
        workspace.labels_changed.connect(self._refresh)
        self._decisions.changed.connect(self._refresh)

    def offer(self, collocation: Collocation | None, headword: Headword | None) -> None:
        self.collocation, self._headword = collocation, headword
        self._refresh()

    def _refresh(self) -> None:
        self.setVisible(self.collocation is not None)
        if (longer := self.collocation) and self._headword:
            form = self.fontMetrics().elidedText(longer.form, Qt.TextElideMode.ElideRight, WIDEST_OFFER)
            label = status_name(self._workspace, self._workspace.status_of(Item.from_text(longer.form)))
            kept = "kept" if self._decisions.notebook.is_kept(self._headword, longer) else ""
            self.setText(literal(" · ".join(filter(None, [f"Mostly “{form}”", label, kept])) + " ▾"))
            self.setToolTip(plain_tip(f"{longer.frequency:,} occurrences are “{longer.form}”. Label or keep that."))

    def open_menu(self) -> None:
        if not ((longer := self.collocation) and (headword := self._headword)):
            return
        workspace, item, menu = self._workspace, Item.from_text(longer.form), self.choices
        menu.clear()
        keep = menu.addAction("&Keep it in the entry", partial(self._decisions.toggle, headword, longer))
        keep.setCheckable(True)
        keep.setChecked(self._decisions.notebook.is_kept(headword, longer))
        menu.addSeparator()
        for status in (*CATEGORIES, UNSURE, ERROR, UNLABELLED):
            text = literal(status_name(workspace, status)) or "Clear its label"
            menu.addAction(f"&{text}", partial(workspace.label, [item], status, "sketch"))
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
