"""What the pages of the Sketch tab share."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from colloc_gui.api.lexicon import item_for
from colloc_gui.lexicon.collocation import Collocation
from colloc_gui.lexicon.headwords import Headword
from colloc_gui.lexicon.known import Known
from colloc_gui.lexicon.sketch import Choices, Sketch, Sketcher

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Target, Workspace

# One page shows at a time, and its work replaces any other's.
TASK = "sketch page"


@dataclass(frozen=True)
class Query:
    sketcher: Sketcher
    headword: Headword
    choices: Choices
    known: Known | None

    def sketch(self) -> Sketch:
        return self.sketcher.sketch(self.headword, self.choices)


@dataclass(frozen=True)
class Pick:
    """A collocation as it stands under a headword."""

    collocation: Collocation
    headword: Headword
    sketcher: Sketcher

    @property
    def target(self) -> Target:
        return self.collocation.row if self.collocation.row >= 0 else item_for(self.collocation)


class Page(QWidget):
    pick_changed = Signal()
    word_activated = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.query: Query | None = None

    @property
    def pick(self) -> Pick | None:
        raise NotImplementedError

    def show_query(self, query: Query) -> None:
        raise NotImplementedError

    def clear(self) -> None:
        """Forget everything that points into the candidate table."""
        raise NotImplementedError

    def step(self, distance: int) -> None:
        raise NotImplementedError

    def reveal(self, row: int) -> None:
        """Select the collocation that is this row of the candidate table, if it shows."""
