"""The word lists of each language, and which language a text is in."""

import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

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


def as_listed(words: pl.Series) -> pl.Series:
    """Words as the lists spell them."""
    return words.str.to_lowercase().str.replace_all("’", "'", literal=True)


@cache
def _languages_of_word() -> dict[str, list[str]]:
    codes = defaultdict(list)
    for code in language_codes():
        for word in language(code).function_words:
            codes[word].append(code)
    return dict(codes)


def language_of(counts: Iterable[tuple[str, int]], total: int) -> str:
    """The language whose function words cover most of the `total` words, or an empty string."""
    codes, covered, distinct = _languages_of_word(), Counter[str](), Counter[str]()
    for word, count in counts:
        for code in codes.get(word.lower().replace("’", "'"), ()):
            covered[code] += count
            distinct[code] += 1
    best = max(sorted(covered), key=lambda code: (covered[code], code == "en"), default="")
    # One or two shared words prove nothing, but a few words of English are what people try first.
    is_clear = distinct[best] >= LEAST_FUNCTION_WORDS or best == "en"
    return best if is_clear and covered[best] > LEAST_FUNCTION_WORD_SHARE * total else ""


def detect_language(words: pl.Series, counts: pl.Series) -> str:
    frequent = pl.DataFrame({"word": words, "count": counts}).top_k(2000, by=["count", "word"])
    return language_of(frequent.iter_rows(), int(counts.sum()))
