"""The annotated table: candidates with their labels, followed by the labels that have no candidate."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from colloc_gui.common.progress import Progress
from colloc_gui.common.tables import write_table
from colloc_gui.project.labels import Labels
from colloc_gui.project.matching import NAMES, names_of
from colloc_gui.project.model import DISPUTED, UNLABELLED, Item, Judgement, gold_status, status_text

LABEL_COLUMNS = ("category", "annotator", "note", "labelled_at", "queue", "status")
_ADJUDICATION_COLUMNS = ("adjudicated", "adjudicated_by", "adjudicated_note")


@dataclass(frozen=True)
class Snapshot:
    """The labels at one moment, so that labelling can go on while they are written."""

    by_row: dict[int, tuple[Judgement, ...]]
    orphans: dict[Item, tuple[Judgement, ...]]
    rule: str
    inputs: list[Path]

    @classmethod
    def of(cls, labels: Labels, rule: str | None = None) -> "Snapshot":
        project, orphans = labels.project, labels.orphan_groups()
        return cls(dict(labels.by_row), orphans, rule or project.gold_rule, [project.path, *project.corpus_paths])

    @property
    def groups(self) -> list[tuple[Judgement, ...]]:
        return [*self.by_row.values(), *self.orphans.values()]

    @property
    def voices(self) -> set[str | None]:
        return {each.voice for group in self.groups for each in group}


def _cells(judgements: tuple[Judgement, ...], rule: str, per_annotator: bool) -> dict[str, str]:
    gold = gold_status(judgements, rule)
    cells = {"category": str(gold)} if gold >= 0 else {} if gold == UNLABELLED else {"status": status_text(gold)}
    if gold != DISPUTED:
        agreeing = [each for each in judgements if each.status == gold] or judgements
        source = max(
            agreeing, key=lambda each: (each.adjudication == (rule == "adjudicated"), bool(each.note), each.order)
        )
        cells |= {"annotator": source.annotator, "note": source.note, "labelled_at": source.time, "queue": source.queue}
    for each in judgements if per_annotator else ():
        said = "" if each.status == UNLABELLED else status_text(each.status)
        if each.adjudication:
            cells |= dict(zip(_ADJUDICATION_COLUMNS, (said, each.annotator, each.note), strict=True))
        else:
            cells |= {f"category:{each.annotator}": said, f"note:{each.annotator}": each.note}
    return cells


def _label_columns(snapshot: Snapshot, per_annotator: bool) -> list[str]:
    columns = list(LABEL_COLUMNS)
    if per_annotator:
        names = sorted(filter(None, snapshot.voices))
        writers = {each.voice for group in snapshot.groups for each in group if each.note}
        columns += [f"category:{name}" for name in names] + [f"note:{name}" for name in names if name in writers]
        columns += _ADJUDICATION_COLUMNS if None in snapshot.voices else ()
    return columns


def export_annotated(
    table: pl.DataFrame,
    snapshot: Snapshot,
    path: Path,
    rows: Iterable[int] | np.ndarray | None = None,
    columns: Sequence[str] | None = None,
    per_annotator: bool | None = None,
    orphans: bool = True,
    raw: bool = False,
    progress: Progress | None = None,
) -> int:
    """Write `rows` in their order and return how many lines that made. A team gets columns per annotator by default."""
    per_annotator = len(snapshot.voices) > 1 if per_annotator is None else per_annotator
    label_columns = _label_columns(snapshot, per_annotator)
    frame = table.select(table.columns if columns is None else columns)
    order = np.arange(table.height) if rows is None else np.asarray(rows, np.int64)
    extra = list(snapshot.orphans) if orphans else []
    if extra:
        names = names_of(extra)
        # Whatever columns were chosen, these rows need their words to mean anything.
        needed = [name for name in NAMES if name in frame.columns or (names[name] != "").any()]
        frame = frame.with_columns(table[name] for name in needed if name in table.columns)
        frame = pl.concat([frame, names.select(needed)], how="diagonal_relaxed")
        order = np.concatenate([order, table.height + np.arange(len(extra))])
    labelled = snapshot.by_row | {table.height + index: snapshot.orphans[item] for index, item in enumerate(extra)}
    cells = [_cells(judgements, snapshot.rule, per_annotator) for judgements in labelled.values()]
    said = pl.DataFrame([*cells, {}], schema=dict.fromkeys(label_columns, pl.String))
    source = np.full(table.height + len(extra), len(cells))
    source[list(labelled)] = np.arange(len(cells))
    # A counts file may have brought columns of the same names.
    frame = frame.rename({name: f"{name}_in_file" for name in label_columns if name in frame.columns})
    frame = frame.hstack(said.with_columns(pl.col("category").cast(pl.Int8))[source])
    write_table(frame, path, raw, snapshot.inputs, progress, None if rows is None and not extra else order)
    return len(order)
