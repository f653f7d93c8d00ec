"""The word lists of each language, and which language a text is in."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain

import numpy as np
import polars as pl

from colloc_gui.common.folders import RESOURCES

RIGHT_TO_LEFT = frozenset({"ar", "fa", "he", "ur"})
# Running text has about 40% function words; a few shared ones turn up in any language.
LEAST_FUNCTION_WORD_SHARE = 0.1
LEAST_FUNCTION_WORDS = 3
# These have lemmas, once the user names the language.
_WITHOUT_LISTS = {
    **{"cy": "Welsh", "et": "Estonian", "fa": "Persian", "ga": "Irish", "gl": "Galician", "hy": "Armenian"},
    **{"is": "Icelandic", "ka": "Georgian", "la": "Latin", "lt": "Lithuanian", "lv": "Latvian", "mk": "Macedonian"},
    **{"he": "Hebrew", "sq": "Albanian", "sw": "Swahili", "tl": "Tagalog"},
}
_FOLDER = RESOURCES / "languages"


@dataclass(frozen=True)
class Language:
    name: str
    function_words: tuple[str, ...] = ()
    particles: tuple[str, ...] = ()
    abbreviations: tuple[str, ...] = ()


@cache
def language_codes() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


@cache
def language(code: str) -> Language:
    """The lists for an ISO 639-1 code: empty ones where Colloc has none."""
    if code not in language_codes():
        return Language(_WITHOUT_LISTS.get(code, code))
    lists = tomllib.loads((_FOLDER / f"{code}.toml").read_text(encoding="utf-8"))
    return Language(lists.pop("name"), **{name: tuple(words.split()) for name, words in lists.items()})


def language_choices() -> dict[str, str]:
    """Each language's code and name, in the order of the names."""
    names = {code: language(code).name for code in (*language_codes(), *_WITHOUT_LISTS)}
    return dict(sorted(names.items(), key=lambda entry: entry[1]))


def plain_apostrophes(words: pl.Series) -> pl.Series:
    """Word processors curl the apostrophes that are typed straight, and a corpus often has both."""
    return words.str.replace_all("’", "'", literal=True)


def as_listed(words: pl.Series) -> pl.Series:
    """Words as the lists spell them."""
    return plain_apostrophes(words.str.to_lowercase())


@cache
def _function_words() -> tuple[dict[str, int], np.ndarray]:
    """Each function word's row in a matrix that has 1 in the columns of its languages."""
    lists = [language(code).function_words for code in language_codes()]
    rows = {word: row for row, word in enumerate(dict.fromkeys(chain.from_iterable(lists)))}
    matrix = np.zeros((len(rows), len(lists)))
    for column, words in enumerate(lists):
        matrix[[rows[word] for word in words], column] = 1
    return rows, matrix


def language_of(counts: Mapping[str, int], total: int) -> str:
    """The language whose function words cover most of the `total` words, or an empty string.

    The words must be spelt as the lists spell them.
    """
    rows, matrix = _function_words()
    known = [word for word in counts if word in rows]
    languages = matrix[[rows[word] for word in known]]
    covered = np.dot([counts[word] for word in known], languages)
    english = language_codes().index("en")
    best = english if covered[english] == covered.max() else int(covered.argmax())
    # One or two shared words prove nothing, but a few words of English are what people try first.
    is_clear = best == english or languages[:, best].sum() >= LEAST_FUNCTION_WORDS
    return language_codes()[best] if is_clear and covered[best] > LEAST_FUNCTION_WORD_SHARE * total else ""


def detect_language(words: pl.Series, counts: pl.Series) -> str:
    frequent = pl.DataFrame({"word": words, "count": counts}).top_k(2000, by=["count", "word"])
    listed = frequent.with_columns(as_listed(frequent["word"])).group_by("word").sum()
    return language_of(dict(listed.iter_rows()), int(counts.sum()))
