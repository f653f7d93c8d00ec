"""The expressions to be scored, as a frame: from a list, typed in, or from the candidate table."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np
import polars as pl

from colloc_gui.common.errors import CollocError
from colloc_gui.pipeline.result import Extraction

TYPES = ("A-N", "S-V", "V-O", "N-N")
LISTED = -1
# `first` and `second` are in the order of the text. `row` is the candidate whose occurrences are used, or LISTED.
SCHEMA = {
    "type": pl.String,
    "expression": pl.String,
    "first": pl.String,
    "second": pl.String,
    "head_first": pl.Boolean,
    "row": pl.Int64,
}
IS_RATED = pl.col("rating").is_not_nan() | (pl.col("rating_bin") != "")
_TYPE_NAMES = {
    "": "",
    **dict.fromkeys(("an", "adjn", "adjnn", "adjnoun", "adjectivenoun"), "A-N"),
    **dict.fromkeys(("sv", "vsubj", "subjv", "subjectverb"), "S-V"),
    **dict.fromkeys(("vo", "vobj", "verbobject"), "V-O"),
    **dict.fromkeys(("nn", "nounnoun"), "N-N"),
}
_TYPE_OF_RELATION = {"amod": "A-N", "nsubj": "S-V", "obj": "V-O", "compound": "N-N"}
_TYPE_OF_TAGS = {"ADJ:NOUN": "A-N", "NOUN:VERB": "S-V", "VERB:NOUN": "V-O", "NOUN:NOUN": "N-N"}


def type_named(name: str) -> str | None:
    # DiSCo puts the language first: EN_ADJ_NN.
    return _TYPE_NAMES.get(re.sub(r"^[a-z]{2}_(?=\w+_)|[\W_]", "", name.lower()))


def item_row(expression: str, type_name: str, head: str = "") -> tuple[str, str, str, str, bool, int]:
    words = unicodedata.normalize("NFC", expression).replace("_", " ").split()
    if len(words) < 2:
        raise CollocError(f"“{expression[:60]}” is not two words" if words else "the row has no expression")
    if (kind := type_named(type_name)) is None:
        raise CollocError(f"the type “{type_name[:40]}” is none of {', '.join(TYPES)}")
    first, second = words[0], words[-1]
    if head and head.lower() not in (first.lower(), second.lower()):
        raise CollocError(f"the head “{head[:40]}” is neither “{first}” nor “{second}”")
    return kind, expression, first, second, head.lower() != second.lower() if head else kind == "V-O", LISTED


def typed_items(expressions: Sequence[Sequence[str]]) -> pl.DataFrame:
    """From each expression, its type and perhaps its headword. Of more than two words, the first and last count."""
    return pl.DataFrame([item_row(*entry) for entry in expressions], SCHEMA, orient="row")


def candidate_items(extraction: Extraction, rows: np.ndarray) -> pl.DataFrame:
    parsed = extraction.settings.pairs == "dependency"
    kind = pl.col("relation" if parsed else "pos_pattern").replace_strict(
        _TYPE_OF_RELATION if parsed else _TYPE_OF_TAGS, default="", return_dtype=pl.String
    )
    y_first = pl.col("direction") == "head-first"
    return extraction.table.select("expression", "x", "y", "relation", "pos_pattern", "direction")[rows].select(
        type=kind,
        expression="expression",
        first=pl.when(y_first).then("y").otherwise("x"),
        second=pl.when(y_first).then("x").otherwise("y"),
        head_first=y_first if parsed else kind == "V-O",
        row=pl.Series(rows, dtype=pl.Int64),
    )
