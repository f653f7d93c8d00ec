"""Which labels a plot or a figure rests on."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from colloc_gui.project.model import DISPUTED, UNLABELLED
from colloc_gui.ui.widgets.text import counted

if TYPE_CHECKING:
    from colloc_gui.ui.workspace import Workspace

AUTOMATIC, EVERY_LABEL, UNBIASED = "automatic", "all", "unbiased"
ENOUGH_OF_A_CLASS = 50  # From here on, a random sample says more than all labels do.
BIAS_ADVICE = "Labels given down one ranking flatter that measure. A random sample (Annotate tab) does not."


@dataclass(frozen=True, eq=False)
class Basis:
    rows: np.ndarray
    positive: np.ndarray
    bias: str
    left_out: str  # The candidates whose absence may tilt the figures; empty if there are none.

    @property
    def count(self) -> str:
        return f"{counted(len(self.rows), 'label')}, {self.positive.sum():,} positive"


def basis_of(workspace: Workspace, choice: str, within: np.ndarray | None = None) -> Basis:
    """`within` narrows the labels after the choice is made, so that a restriction never changes their kind."""
    labels = workspace.labels
    binary = labels.binary()
    rows = np.flatnonzero(binary >= 0)
    sampled, gold = labels.sampled(), labels.gold_set
    unbiased = rows[sampled[rows] | gold[rows]]
    enough = np.bincount(binary[unbiased], minlength=2).min() >= ENOUGH_OF_A_CLASS
    disputed = np.flatnonzero(labels.gold == DISPUTED)
    if choice == UNBIASED or (choice == AUTOMATIC and enough):
        rows, disputed = unbiased, disputed[sampled[disputed] | gold[disputed]]
    members = np.flatnonzero(sampled)
    waiting = members[labels.gold[members] == UNLABELLED] if len(rows) == len(unbiased) else members[:0]
    if len(rows) > len(unbiased):
        bias = "may be biased"
    else:
        bias = "gold set" if gold[rows].all() else "random sample and gold set" if gold[rows].any() else "random sample"
    if within is not None:
        rows, disputed, waiting = (each[within[each]] for each in (rows, disputed, waiting))
    absent = {"disputed": len(disputed), "of the sample still unlabelled": len(waiting)}
    left_out = " and ".join(f"{count:,} {what}" for what, count in absent.items() if count)
    return Basis(rows, binary[rows] == 1, bias, left_out)
