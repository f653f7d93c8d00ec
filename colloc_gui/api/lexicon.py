"""Joins entries with what a project knows of their collocations, for the window and the command line alike."""

from dataclasses import replace

from colloc_gui.lexicon.collocation import Collocation
from colloc_gui.lexicon.entries import Entry, Listed
from colloc_gui.lexicon.known import Known
from colloc_gui.project.labels import Labels
from colloc_gui.project.matching import item_of
from colloc_gui.project.model import UNLABELLED, Item, status_text


def item_for(collocation: Collocation) -> Item:
    return Item.from_text(collocation.form) if collocation.longer else item_of((*collocation.names, collocation.form))


def annotated(entries: list[Entry], labels: Labels | None, known: Known | None) -> list[Entry]:
    """The entries with the project's labels, and with what is known marked."""
    collocations = [listed.collocation for entry in entries for _, members in entry.groups for listed in members]
    is_known = dict(zip(collocations, known.has(collocations), strict=True)) if known else {}
    entries = [
        entry.changed(lambda each: replace(each, known=is_known.get(each.collocation, False))) for entry in entries
    ]
    if labels is None:
        return entries
    items = list(map(item_for, collocations))
    statuses = {
        collocation: int(labels.shown[row]) if row >= 0 and labels.item(row) == item else labels.status_of(item)
        for collocation, item, row in zip(collocations, items, labels.rows_of(items), strict=True)
    }

    def labelled(listed: Listed) -> Listed:
        status = statuses[listed.collocation]
        return replace(listed, label="" if status == UNLABELLED else status_text(status))

    return [entry.changed(labelled) for entry in entries]
