"""Which rows of a candidate table stored labels belong to."""

from collections.abc import Iterable, Sequence

import polars as pl

from colloc_gui.project.model import Item, Word

IDENTITY = ("x", "x_pos", "x_feats", "y", "y_pos", "y_feats", "relation")
DETAILS = tuple(name for name in IDENTITY if name not in ("x", "y"))
NAMES = (*IDENTITY, "expression")


def text_columns(table: pl.DataFrame, names: Iterable[str] = NAMES) -> pl.DataFrame:
    """The named columns as text, empty where the table lacks them."""
    absent = [pl.repeat("", pl.len()).alias(name) for name in names if name not in table.columns]
    return table.with_columns(absent).select(pl.col(*names).cast(pl.String).fill_null(""))


def item_of(names: Sequence[str]) -> Item:
    """The item that a row of NAMES stands for."""
    if not (names[0] and names[3]):
        return Item(Item.from_text(names[7]).words, names[6], names[7])
    return Item((Word(*names[:3]), Word(*names[3:6])), names[6], names[7] or f"{names[0]} {names[3]}")


def names_of(items: Iterable[Item]) -> pl.DataFrame:
    """Rows of NAMES. Only a pair has an x and a y."""
    rows = [
        (*(item.words[0] + item.words[1] if len(item.words) == 2 else [""] * 6), item.relation, item.expression)
        for item in items
    ]
    return pl.DataFrame(rows, schema=dict.fromkeys(NAMES, pl.String), orient="row")


def locate(candidates: pl.DataFrame, items: Sequence[Item]) -> list[tuple[int, int, bool]]:
    """(index of an item, its row, whether the row is its exact candidate), for the items that have a row.

    An item whose candidate is gone carries over to the only one with the same words in either order, else to the
    only one with the same expression. Letter case, which varies with the base, is ignored as a second try.
    """
    if not items or candidates.is_empty():
        return []
    rows = candidates.with_row_index("row")
    wanted = names_of(items).with_row_index("index")
    exact = _join(rows, wanted, ["x", "y"]).filter(*(pl.col(name) == pl.col(f"{name}_wanted") for name in DETAILS))
    found = [(index, row, True) for index, row in exact.select("index", "row").iter_rows()]
    wanted = wanted.join(exact, on="index", how="anti")
    if wanted.height:
        rows = _sharing_a_word(rows, wanted)
    for on in (["x", "y"], ["expression"]):
        for lower in (False, True):
            if wanted.is_empty():
                return found
            keys = [pl.col(name).str.to_lowercase() if lower else pl.col(name) for name in on]
            asked = wanted.select("index", *keys).filter(pl.col(on[0]) != "")
            if len(on) == 2:
                asked = pl.concat([asked, asked.select("index", x="y", y="x")]).unique()
            only = _join(rows.select("row", *keys), asked, on).filter(pl.len().over("index") == 1)
            found += [(index, row, False) for index, row in only.select("index", "row").iter_rows()]
            wanted = wanted.join(only, on="index", how="anti")
    return found


def _sharing_a_word(rows: pl.DataFrame, wanted: pl.DataFrame) -> pl.DataFrame:
    """One pass over a large table spares the four that carrying over would make."""
    words, expressions = (
        pl.concat([wanted[name] for name in names]).str.to_lowercase().implode()
        for names in (["x", "y"], ["expression"])
    )
    lower = {name: pl.col(name).str.to_lowercase() for name in ("x", "expression")}
    return rows.filter(lower["x"].is_in(words) | lower["expression"].is_in(expressions))


def _join(rows: pl.DataFrame, wanted: pl.DataFrame, on: list[str]) -> pl.DataFrame:
    # Sifting by hash first is several times quicker than joining a million rows on strings.
    code = pl.col(on[0]).hash(1) ^ pl.col(on[-1]).hash(2)
    likely = rows.filter(code.is_in(wanted.select(code).to_series().implode()))
    return likely.join(wanted, on=on, suffix="_wanted", maintain_order="left")
