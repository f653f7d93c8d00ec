"""Find a headword from what was typed: any of its forms, in any letter case, with or without accents."""

import difflib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from colloc_gui.common import store
from colloc_gui.corpus.words import PUNCTUATION, Words
from colloc_gui.lexicon.relations import word_class

# Letters whose stroke or ligature Unicode does not take apart.
_PLAIN = {"ł": "l", "ø": "o", "đ": "d", "ı": "i", "ß": "ss", "æ": "ae", "œ": "oe", "ς": "σ", "’": "'"}
# What was typed exactly wins over a looser match, unless it is so much rarer that it looks like a tagger's slip.
_EXACT_WEIGHT = 50
_SPELLINGS_COMPARED = 2000
_LAST_CHARACTER = chr(0x10FFFF)


@dataclass(frozen=True, order=True)
class Headword:
    text: str
    pos: str = ""

    def __str__(self) -> str:
        return f"{self.text} ({word_class(self.pos)})" if self.pos else self.text


def folded(texts: pl.Series) -> pl.Series:
    bare = texts.str.to_lowercase().str.normalize("NFKD").str.replace_all(r"\p{Mn}", "")
    return bare.str.replace_many(list(_PLAIN), list(_PLAIN.values()))


def write_spellings(words: Words, draft: Path) -> None:
    """Every form and base form with its word, sorted by its folded spelling."""
    corpus = words.corpus
    forms = pl.DataFrame({"spelling": corpus.types["form"], "word": words.of_type, "count": corpus.type_counts})
    forms = forms.filter(words.kind_of_type & PUNCTUATION == 0).group_by("spelling", "word").sum()
    found = forms["word"].unique()
    bases = pl.DataFrame(
        {"spelling": words.table["text"].gather(found), "word": found, "count": words.counts[found.to_numpy()]}
    )
    spellings = pl.concat([forms, bases]).group_by("spelling", "word").max()
    store.save_frame(draft, "spellings", spellings.with_columns(key=folded(spellings["spelling"])).sort("key", "word"))


class Headwords:
    def __init__(self, words: Words, index_folder: Path) -> None:
        self._words = words
        self._spellings = store.load_frame(index_folder, "spellings")

    def _matches(self, typed: str, ending: str = "") -> pl.DataFrame:
        key = folded(pl.Series([typed.strip()]))[0]
        keys = self._spellings["key"]
        start, end = keys.search_sorted(key, "left"), keys.search_sorted(key + ending, "right")
        return self._spellings.slice(start, end - start if typed.strip() else 0)

    def _ranked(self, matches: pl.DataFrame, weight: pl.Expr) -> list[Headword]:
        words = matches.sort(weight, -pl.col("word"), descending=True)["word"]
        return list(dict.fromkeys(Headword(text, pos) for text, pos, _ in self._words.table[words].iter_rows()))

    def find(self, typed: str, pos: str = "") -> list[Headword]:
        """The headwords that this may be, likeliest first; those with the tag, if one is given, before all others."""
        exact = pl.col("spelling") == pl.lit(typed.strip()).str.normalize("NFC")
        found = self._ranked(self._matches(typed), pl.col("count") * pl.when(exact).then(_EXACT_WEIGHT).otherwise(1))
        return sorted(found, key=lambda word: (word.pos != pos, word.text != typed)) if pos else found

    def complete(self, typed: str, most: int = 12) -> list[Headword]:
        """The likeliest match, then the commonest headwords with a form that starts like this."""
        starting = self._matches(typed, _LAST_CHARACTER).top_k(5 * most, by="count")
        return list(dict.fromkeys(self.find(typed)[:1] + self._ranked(starting, pl.col("count"))))[:most]

    def hint(self, typed: str) -> str:
        """What to try instead of a word that is not there."""
        if len(typed.split()) > 1:
            return "A sketch is of one word."
        starting = self._matches(typed.strip()[:2], _LAST_CHARACTER).top_k(_SPELLINGS_COMPARED, by="count")
        near = difflib.get_close_matches(typed.lower(), starting["spelling"].unique().sort().to_list(), 1, 0.75)
        return f"Did you mean “{near[0]}”?" if near else ""

    def words_of(self, headword: Headword) -> np.ndarray:
        """Its numbers among the corpus's words: several where the base form has features."""
        words = self._matches(headword.text)["word"].unique(maintain_order=True)
        table = self._words.table[words]
        return words.filter((table["text"] == headword.text) & (table["pos"] == headword.pos)).to_numpy()
