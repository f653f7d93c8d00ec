"""What a dictionary already has: reading its list, and telling which pairs are on it."""

import zlib
from base64 import b64decode, b64encode
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path
from typing import TypedDict

import numpy as np
import polars as pl

from colloc_gui.common.errors import InputError
from colloc_gui.common.tables import LINE, read_rows, read_table
from colloc_gui.corpus.languages import as_listed, language
from colloc_gui.corpus.words import Words
from colloc_gui.lexicon.collocation import Collocation, Names
from colloc_gui.lexicon.habits import habits
from colloc_gui.lexicon.relations import split_relation

MOST_EXPRESSIONS = 300_000
_WHOLE = (("expression",), ("collocation",), ("phrase",), ("mwe",))
_IN_TWO = (("x", "y"), ("headword", "collocate"), ("word1", "word2"), ("w1", "w2"))
_TOKEN = r"[\pL\pN\pM]+(?:'\pL+)?"
# Between two words named in separate columns, whose order and preposition are left open.
_EITHER_WAY = " + "
_ANY = "*"
_PAIRS = pl.Schema({"x": pl.String, "y": pl.String, "preposition": pl.String, "x_first": pl.Boolean})
_CONVERTED_AT_ONCE = 1000  # Rows that pass between Python and polars hold up the window meanwhile.
# Relations that fix which word comes first: a house boat is no boat house.
_X_FIRST, _Y_FIRST = r"^(compound|nsubj)$", r"^nmod\+"


class KnownList(TypedDict):
    """Packed, since storing megabytes of text in a project would hold up the window."""

    count: int
    packed: str


def _wordy(cells: pl.Series) -> bool:
    return 2 * cells.str.contains(r"\pL").sum() > len(cells)


def _expressions_in(path: Path) -> pl.Series:
    try:
        table = read_table(path, (*_WHOLE, *_IN_TWO))
    except InputError:  # It has no header; any other fault is met again here.
        rows = read_rows(path).drop(LINE)
        columns = [column for column in rows if _wordy(column)] or [rows.to_series()]
        phrases = max(columns, key=lambda cells: cells.str.contains(r"\S[ _]\S").sum())
        single_words = len(columns) > 1 and not phrases.str.contains(r"\S[ _]\S").any()
        return columns[0] + _EITHER_WAY + columns[1] if single_words else phrases
    for names in (*_WHOLE, *_IN_TWO):
        if set(names) <= set(table.columns) and _wordy(table[names[0]]):
            return table.select(pl.concat_str(names, separator=_EITHER_WAY)).to_series()
    return pl.Series(dtype=pl.String)


def read_known(path: Path) -> KnownList:
    """The expressions of a list with one on each line, or of a table."""
    texts = _expressions_in(path).str.replace_all(r"[_\s]+", " ").str.normalize("NFC").str.strip_chars()
    expressions = texts.filter(texts.str.count_matches(_TOKEN) > 1).unique(maintain_order=True)
    if not len(expressions):
        raise InputError(path, "it lists no expression of two or more words: put one on each line, such as heavy rain")
    if len(expressions) > MOST_EXPRESSIONS:
        raise InputError(path, f"a list can hold {MOST_EXPRESSIONS:,} expressions, not {len(expressions):,}")
    lines = expressions.str.join("\n").item().encode()
    return KnownList(count=len(expressions), packed=b64encode(zlib.compress(lines)).decode())


def _unpacked(known: KnownList) -> str:
    return zlib.decompress(b64decode(known["packed"])).decode()


def _tokens(texts: pl.Series) -> pl.Series:
    return as_listed(texts).str.extract_all(_TOKEN)


class Known:
    """A listed expression stands for the pair of its two main words, in any inflection, with the same preposition."""

    def __init__(self, lists: Sequence[KnownList], words: Words | None, code: str) -> None:
        expressions = pl.Series(list(map(_unpacked, lists)), dtype=pl.String).str.split("\n").explode()
        tokens = _tokens(expressions)
        self._texts = tokens.list.join(" ")
        self._lists, self._habits = language(code), habits(code)
        self._minor = set(self._lists.function_words) | set(self._lists.particles)
        relations = words.corpus.relation_names if words else []
        self._prepositions = {split_relation(name)[2] for name in relations} - {""}
        self._bases: dict[str, set[str]] = defaultdict(set)
        if words:
            forms = as_listed(words.corpus.types["form"])
            used = forms.is_in(tokens.explode().drop_nulls().unique().implode()).arg_true()
            bases = as_listed(words.table["text"].gather(words.of_type[used.to_numpy()]))
            for form, base in zip(forms[used], bases, strict=True):
                self._bases[form].add(base)
        listed = pl.DataFrame({"tokens": tokens, "either_way": expressions.str.contains(_EITHER_WAY, literal=True)})
        self._pairs = pl.concat(
            pl.DataFrame([pair for row in part.rows() for pair in self._pairs_of(*row)], _PAIRS, orient="row")
            for part in listed.iter_slices(_CONVERTED_AT_ONCE)
        ).rechunk()

    def _spellings(self, token: str) -> set[str]:
        return self._bases.get(token, set()) | {token}

    def _pairs_of(self, tokens: list[str], either_way: bool) -> Iterable[tuple[str, str, str, bool]]:
        tokens = [token for token in tokens if token not in self._habits.placeholders]
        if len(tokens) > 2:
            tokens = [token for token in tokens[tokens[0] == "to" :] if token not in self._habits.articles]
        main = [place for place, token in enumerate(tokens) if token not in self._minor]
        if len(tokens) == 2:
            main = [0, 1]
        if len(main) != 2:
            return

        def prepositions(among: list[str]) -> set[str]:
            return {spelling for token in among for spelling in self._spellings(token)} & self._prepositions

        links = prepositions(tokens[main[0] + 1 : main[1]])
        if links <= set(self._lists.particles):
            links |= {"", *prepositions(tokens[: main[0]])}
        first, second = (self._spellings(tokens[place]) for place in main)
        for one, other, link in product(first, second, [_ANY] if either_way else links):
            yield one, other, link, True
            yield other, one, link, False

    def has(self, collocations: Sequence[Collocation]) -> list[bool]:
        """Which are known: a pair in any of its forms, a longer expression word for word."""
        names = pl.DataFrame(
            [each.names for each in collocations], dict.fromkeys(Names._fields, pl.String), orient="row"
        )
        texts = _tokens(pl.Series([each.form for each in collocations], dtype=pl.String)).list.join(" ")
        return [
            text in self._texts if each.longer else bool(as_pair)
            for each, as_pair, text in zip(collocations, self.mask(names), texts, strict=True)
        ]

    def mask(self, table: pl.DataFrame) -> np.ndarray:
        """Which rows are known, of a table with the columns x, y and relation."""
        rows = pl.DataFrame({"x": as_listed(table["x"]), "y": as_listed(table["y"]), "relation": table["relation"]})
        relation, x_first = pl.col("relation"), pl.col("x_first")
        in_order = (
            pl.when((relation == "") | relation.str.contains(_X_FIRST))
            .then(x_first)
            .otherwise(~x_first | ~relation.str.contains(_Y_FIRST))
        )
        same_link = (relation == "") | (relation.str.extract(r"\+(.*)").fill_null("") == pl.col("preposition"))
        matches = rows.with_row_index("row").join(self._pairs, on=["x", "y"])
        known = np.zeros(table.height, bool)
        known[matches.filter((pl.col("preposition") == _ANY) | (in_order & same_link))["row"].to_numpy()] = True
        return known
