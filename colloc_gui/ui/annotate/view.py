"""Focus mode: one candidate, large, with its corpus lines and the guidelines."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent, QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QCheckBox, QComboBox, QProgressBar, QTextEdit

from colloc_gui.project.model import UNLABELLED
from colloc_gui.ui.annotate.queues import SAMPLE_PREFIX, SAMPLE_QUEUE, TABLE, Walk, all_queues
from colloc_gui.ui.theme import styled
from colloc_gui.ui.view import View
from colloc_gui.ui.widgets.candidate_text import WordLabel, remarks_on, words_of
from colloc_gui.ui.widgets.concordance import Concordance
from colloc_gui.ui.widgets.empty_state import Placeholder
from colloc_gui.ui.widgets.label_bar import LabelBar, status_name
from colloc_gui.ui.widgets.layout import across, button, down, framed, scrolled, split
from colloc_gui.ui.widgets.text import ElidedLabel, counted, literal, plain_label, plain_tip

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Target, Workspace

KEYS_SHOWN = {
    "back": "Back",
    "skip": "Skip",
    "note": "Note",
    "more_context": "More context",
    "queue": "Queue",
    "undo": "Undo",
    "keys": "All keys",
}
ROWS_AHEAD = 3


def offer_queues(workspace: Workspace) -> None:
    cast(AnnotateView, workspace.show_tab("annotate")).queue_box.showPopup()


class AnnotateView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.queue_box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.queue_box.setAccessibleName("Queue")
        self.queue_box.activated.connect(lambda: self.choose_queue(self.queue_box.currentData()))
        self.blind_box = QCheckBox("Blind")
        self.blind_box.setToolTip(plain_tip("Hide scores and other people's labels."))
        self.blind_box.clicked.connect(workspace.set_blind)
        self.place = plain_label(role="muted")
        self._about_queue = ElidedLabel("muted")
        self._progress = QProgressBar(textVisible=False)
        self._progress.setAccessibleName("Place in the queue")
        self._progress.setFixedWidth(140)
        self.expression, self.words = WordLabel(workspace, "display"), WordLabel(workspace, "muted")
        self.remarks = ElidedLabel()
        self.concordance = Concordance(workspace, "focus", whole_sentences=True)
        self.bar = LabelBar(workspace, self, lines=3)
        self.guidelines = styled(QTextEdit(readOnly=True), "bare")
        self.guidelines.setAccessibleName("Guidelines")
        self._shown_guidelines = ""
        self._key_buttons = {name: button("", partial(workspace.trigger, name), "quiet") for name in KEYS_SHOWN}
        self._arrange()

        self.walk = self._saved_walk()
        workspace.table_changed.connect(self._follow_table)
        workspace.labels_changed.connect(self.when_visible(self._show_labels))
        workspace.blind_changed.connect(self.when_visible(self._show_labels))
        workspace.window.commands.keys_changed.connect(self._show_keys)
        self._show_keys()

    def _arrange(self) -> None:
        sample = button(
            "New random sample…", lambda: self.workspace.trigger("random_sample"), icon_name="mdi6.dice-5-outline"
        )
        top = across(
            self.queue_box,
            sample,
            self._about_queue,
            self.place,
            self._progress,
            self.blind_box,
            grow=self._about_queue,
            spacing=10,
        )
        for label in (self.expression, self.words, self.remarks):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        styled(self.concordance.list, "reading")
        candidate = down(
            self.expression, self.words, self.remarks, self.concordance, grow=self.concordance, margin=4, spacing=2
        )
        self.placeholder = Placeholder(framed(candidate), "mdi6.check-circle-outline")
        keys = across(None, *self._key_buttons.values(), None, spacing=2)
        main = framed(down(self.placeholder, keys, grow=self.placeholder, margin=8), "card")
        heading = plain_label("Guidelines", "heading")
        heading.setContentsMargins(4, 8, 0, 0)
        side = scrolled(framed(down(self.bar, heading, self.guidelines, margin=7, spacing=2), "card"))
        halves = split(Qt.Orientation.Horizontal, "annotate: side", {main: 73, side: 27})
        self.setLayout(down(top, halves, grow=halves, margin=8, spacing=8))
        self.setFocusProxy(self.concordance.list)

    def label_targets(self) -> list[Target]:
        return [] if self.walk.row is None else [self.walk.row]

    def give_label(self, status: int) -> None:
        """The candidate leaves the screen at once, so the status bar says what it was given."""
        workspace, row = self.workspace, self.walk.row
        super().give_label(status)
        if row is not None and row != self.walk.row:
            workspace.tell(
                f"Saved: “\u2068{workspace.table['expression'][row]}\u2069” as {status_name(workspace, status)}"
            )

    def advance(self) -> None:
        self.walk.step(1)
        self._show_candidate()

    def go_back(self) -> None:
        self.walk.step(-1)
        self._show_candidate()

    def reveal(self, row: int) -> None:
        self.walk.go_to(row)
        self._show_candidate()

    def choose_queue(self, queue_id: str) -> None:
        """Each queue is taken up where it was left."""
        workspace, left = self.workspace, self.walk.queue
        workspace.set_state("queue", queue_id)
        self.walk = self._saved_walk()
        if self.walk.queue.blind or left.blind:
            workspace.set_blind(self.walk.queue.blind)
        self._show_queue()
        self.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            # The table may have been sorted or filtered meanwhile.
            if not self.walk.queue.live:
                self.walk = self._saved_walk()
            self._show_queue()

    def _follow_table(self) -> None:
        self.walk = self._saved_walk()
        self._show_queue()

    def _saved_walk(self) -> Walk:
        workspace = self.workspace
        queue = all_queues(workspace).get(workspace.state("queue", TABLE.id), TABLE)
        if queue is TABLE:
            workspace.page.candidates()  # Building it restores the current row, which is this queue's place.
            return Walk(workspace, queue, workspace.current_row)
        return Walk(workspace, queue, workspace.row_of_bookmark(workspace.state(f"place in {queue.id}", [])))

    def _show_queue(self) -> None:
        queue = self.walk.queue
        self.queue_name = SAMPLE_QUEUE if queue.id.startswith(SAMPLE_PREFIX) else queue.id
        with QSignalBlocker(self.queue_box):
            self.queue_box.clear()
            for each in all_queues(self.workspace).values():
                self.queue_box.addItem(each.title, each.id)
            self.queue_box.setCurrentIndex(self.queue_box.findData(queue.id))
        self._about_queue.setText(queue.explanation)
        self._about_queue.setToolTip(plain_tip(queue.explanation))
        self._show_candidate()

    def _show_candidate(self) -> None:
        workspace, walk = self.workspace, self.walk
        row, total = walk.row, len(walk.rows)
        self.place.setText(f"{min(walk.position + 1, total):,}" + (" so far" if walk.queue.live else f" of {total:,}"))
        self._progress.setVisible(not walk.queue.live)
        self._progress.setMaximum(max(total, 1))
        self._progress.setValue(walk.position)
        if walk.queue is not TABLE:
            workspace.set_state(f"place in {walk.queue.id}", None if row is None else workspace.bookmark(row))
        elif row is not None:
            workspace.set_current_row(row)
        self._show_labels()
        if row is None:
            self._show_end()
            return
        self.expression.setText(workspace.table["expression"][row])
        self.words.setText(f"{words_of(workspace, row)} · {counted(workspace.table['f_xy'][row], 'time')}")
        self.concordance.show_row(row)
        self.concordance.prefetch(walk.upcoming(ROWS_AHEAD))
        self.placeholder.show_content()

    def _show_end(self) -> None:
        total, left = len(self.walk.rows), len(self.walk.unlabelled())
        if not total:
            self.placeholder.show_message(
                "This queue is empty", f"{self.walk.queue.explanation} There are none now: choose another queue above."
            )
        elif left:
            text = f"You labelled {total - left:,} of {total:,}."
            self.placeholder.show_message("The end of the queue", text, "Go to the first unlabelled", self._resume)
        elif self.workspace.package and total == self.workspace.table.height:
            text = f"All {total:,} are labelled and saved. Send this file back as it is:\n{self.workspace.project.path}"
            self.placeholder.show_message("The package is finished", text)
        elif self.queue_name == SAMPLE_QUEUE and not self.workspace.package:
            text = f"All {total:,} are labelled and saved. For colleagues' labels, make a package on the Team tab."
            self.placeholder.show_message("The sample is finished", text, "Compare the measures", self._compare)
        else:
            self.placeholder.show_message(
                "This queue is finished", f"All {total:,} are labelled and saved. Choose another queue above."
            )

    def _compare(self) -> None:
        self.workspace.set_blind(False)
        self.workspace.show_tab("compare")

    def _resume(self) -> None:
        self.walk.go_to_unlabelled()
        self._show_candidate()
        self.setFocus()

    def _show_labels(self) -> None:
        workspace, row = self.workspace, self.walk.row
        self.blind_box.setChecked(workspace.blind)
        self.bar.show_status(UNLABELLED if row is None else workspace.status_of(row))
        self.remarks.setText("" if row is None else remarks_on(workspace, row))
        self.remarks.setToolTip(plain_tip(self.remarks.text()))
        if self._shown_guidelines != workspace.project.guidelines:
            self._show_guidelines(workspace.project.guidelines)

    def _show_guidelines(self, text: str) -> None:
        self._shown_guidelines = text
        self.guidelines.setPlainText(text)
        paragraphs, spacing = QTextCursor(self.guidelines.document()), QTextBlockFormat()
        spacing.setBottomMargin(5)
        paragraphs.select(QTextCursor.SelectionType.Document)
        paragraphs.mergeBlockFormat(spacing)

    def _show_keys(self) -> None:
        for name, title in KEYS_SHOWN.items():
            key = self.workspace.window.commands.key_text(name)
            self._key_buttons[name].setText(literal(f"{title} ({key})" if key else title))
            self._key_buttons[name].setFocusPolicy(Qt.FocusPolicy.TabFocus)
