"""Between the engine's polars tables and the pandas frames that programs see."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import polars as pl

from colloc_gui.common.errors import InputError
from colloc_gui.common.tables import LINE

if TYPE_CHECKING:
    import pandas as pd

# What a message calls a frame, where it would name a file.
SOURCE = "the data frame"


def to_pandas(table: pl.DataFrame) -> "pd.DataFrame":
    import pandas as pd

    text = {column.name: pd.Series(column.to_numpy(), dtype="str") for column in table if column.dtype == pl.String}
    return pd.DataFrame(
        {column.name: text[column.name] if column.name in text else column.to_numpy() for column in table}
    )


def from_pandas(frame: "pd.DataFrame") -> pl.DataFrame:
    """Numbers stay numbers. Anything else becomes text, with an empty string for what is missing."""
    from pandas.api.types import is_numeric_dtype

    return pl.DataFrame(
        pl.Series(str(name), column.to_numpy(float, na_value=float("nan")) if column.hasnans else column.to_numpy())
        if is_numeric_dtype(column)
        else pl.Series(str(name), column.astype("string").fillna("").tolist(), dtype=pl.String)
        for name, column in frame.items()
    )


def text_cells(frame: "pd.DataFrame", required: Sequence[str]) -> pl.DataFrame:
    """The frame as `read_table` would give it from a file."""
    if missing := [name for name in required if name not in frame.columns]:
        raise InputError(SOURCE, f"it has no column {', '.join(missing)}")
    return from_pandas(frame.astype("string")).with_row_index(LINE, offset=1)
