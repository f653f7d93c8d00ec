"""Label and gold files: which candidates they name, and what they say of them."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import polars as pl

from colloc_gui.common.errors import InputError
from colloc_gui.common.tables import LINE, read_table
from colloc_gui.project.journal import timestamp
from colloc_gui.project.matching import NAMES, text_columns
from colloc_gui.project.model import ADJUDICATION_QUEUE, CATEGORIES, DISPUTED, STATUS_CODES, UNLABELLED, UNSURE

_BLANKS = dict.fromkeys(("", "na", "n/a", "#n/a", "nan", "none", "-"), UNLABELLED)
_WORDS = {text: code for text, code in STATUS_CODES.items() if code not in CATEGORIES} | {"?": UNSURE} | _BLANKS
_YES_NO = {"0": 0, "false": 0, "no": 0, "1": 1, "true": 1, "yes": 1}
_COLUMNS = ("status", "note", "annotator", "adjudication", "time", "queue")


@dataclass(frozen=True)
class LabelFile:
    """`rows` has NAMES, LINE, status, note, annotator, adjudication, time and queue for each label."""

    rows: pl.DataFrame
    binary: bool  # The statuses 0 and 1 mean no and yes.
    listed_only: bool  # There is no label column: every row counts as a yes.
    fully_named: bool  # There are columns for tags and relation, so an empty cell there may be meant.


def label_column(frame: pl.DataFrame) -> str | None:
    present = [name for name in ("category", "collocation") if name in frame.columns]
    return next(
        (name for name in present if (text_columns(frame, [name])[name] != "").any()), next(iter(present), None)
    )


def statuses(frame: pl.DataFrame, column: str, path: Path | str) -> pl.Series:
    """The status codes that a column holds, or the first cell that is none."""
    cells = text_columns(frame, [column])[column].str.strip_chars()
    known = _WORDS | (_YES_NO if column == "collocation" else STATUS_CODES)
    plain = cells.str.normalize("NFKC").str.to_lowercase().str.replace(r"^(\d)(?:[.,]0+)?(?:e\+?0+)?$", "$1")
    codes = plain.replace_strict(known, default=None, return_dtype=pl.Int8)
    if codes.has_nulls():
        row = codes.is_null().arg_true()[0]
        wanted = "0 or 1" if column == "collocation" else "0 to 4, unsure or error"
        line = frame[LINE][row] if LINE in frame.columns else None
        raise InputError(path, f"{column} is “{cells[row][:40]}”, but must be {wanted}", line)
    return codes


def _time(text: str) -> str:
    with suppress(ValueError, OverflowError):  # A spreadsheet may have rewritten it; the label counts all the same.
        moment = datetime.fromisoformat(text)
        return timestamp(moment if moment.tzinfo else moment.replace(tzinfo=UTC))
    return ""


def read_labels(source: Path | str | pl.DataFrame, per_annotator: bool = True) -> LabelFile:
    """Read a file's labels: from each annotator's own columns if it has them and `per_annotator` is set."""
    if isinstance(source, pl.DataFrame):
        frame, path = source.rename(str.lower).with_columns(pl.int_range(1, pl.len() + 1).alias(LINE)), "the labels"
        if not ({"x", "y"} <= set(frame.columns) or "expression" in frame.columns):
            raise InputError(path, "the table needs the columns x, y; or expression")
    else:
        frame, path = read_table(source, [("x", "y"), ("expression",)]), str(source)
    names = text_columns(frame).with_columns(frame[LINE])

    def text(column: str) -> pl.Series:
        return text_columns(frame, [column])[column]

    def voice(status: pl.Series, note: str, annotator: pl.Series | pl.Expr, adjudication: bool = False) -> pl.DataFrame:
        # The plain time and queue columns describe the judgement of the plain annotator column.
        described = (pl.col("annotator") == text("annotator")) & ((text("queue") == ADJUDICATION_QUEUE) == adjudication)
        rows = names.with_columns(status=status, note=text(note), annotator=annotator, adjudication=adjudication)
        return rows.with_columns(
            time=pl.when(described).then(text("labelled_at")).otherwise(pl.lit("")),
            queue=pl.when(described).then(text("queue")).otherwise(pl.lit("")),
        )

    column = label_column(frame)
    people = [name.partition(":")[2] for name in frame.columns if name.startswith("category:")]
    if people and (per_annotator or not column):
        column = "category"
        parts = [voice(statuses(frame, f"category:{name}", path), f"note:{name}", pl.lit(name)) for name in people]
        if "adjudicated" in frame.columns:
            parts.append(voice(statuses(frame, "adjudicated", path), "adjudicated_note", text("adjudicated_by"), True))
        if "category" in frame.columns:
            # A category that is nobody's was typed in after the export, and belongs to whoever imports it.
            typed = statuses(frame, column, path)
            for part in parts:
                typed = typed.set(typed == part["status"], UNLABELLED)
            parts.append(voice(typed, "note", pl.lit("")).filter(pl.col("status") != UNLABELLED))
    else:
        status = statuses(frame, column, path) if column else pl.repeat(1, frame.height, dtype=pl.Int8, eager=True)
        other = text("status").str.to_lowercase().replace_strict(_WORDS, default=UNLABELLED, return_dtype=pl.Int8)
        parts = [voice(status.zip_with(status != UNLABELLED, other), "note", text("annotator"))]
    said = (pl.col("status") != DISPUTED) & ((pl.col("status") != UNLABELLED) | (pl.col("note") != ""))
    rows = pl.concat(parts).filter(said).sort(LINE, maintain_order=True)
    nameless = rows.filter(pl.col("expression") == "", (pl.col("x") == "") | (pl.col("y") == ""))
    if nameless.height:
        raise InputError(path, "the row names no candidate: it needs x and y, or an expression", nameless[LINE][0])
    rows = rows.with_columns(pl.col("time").replace({text: _time(text) for text in rows["time"].unique()}))
    fully_named = {"x_pos", "y_pos", "relation"} <= set(frame.columns)
    return LabelFile(rows.select(*NAMES, LINE, *_COLUMNS), column != "category", column is None, fully_named)
