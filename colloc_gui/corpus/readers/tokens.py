"""The tokens in runs of text between spaces. Each distinct run is looked at once."""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl

from colloc_gui.common.arrays import bounds_of, distinct_rows, ranges
from colloc_gui.corpus.languages import language
from colloc_gui.corpus.readers.dialect import Dialect
from colloc_gui.corpus.readers.scan import rewritten, unescaped

# Scripts without spaces between words: Han and kana; Thai, Lao, Myanmar and Khmer.
HAN = "\u3040-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
THAI = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
EMOTICON = r"[:;=]-?[()DPp]+"

_CUT = "\x1f"  # put where a token must end
_LETTER = r"[\pL\pM\pN\u200C\u200D]"
_WORD = f"{_LETTER}+"
_CLITIC = r"(?i:n['’]t|['’](?:s|re|ve|ll|d|m))"
_INVERTED = r"(?:-t)?-(?:je|tu|ils?|elles?|on|nous|vous|moi|toi|lui|y)"
_TOKEN = "|".join(
    [
        rf"""(?i:https?://|ftp://|www\.)[^\s<>"{_CUT}]*[\w/=]""",
        r"[A-Za-z0-9][A-Za-z0-9_.+-]{0,63}@[A-Za-z0-9]+(?:[.-][A-Za-z0-9]+)*",
        rf"(?:{_CLITIC}|{_INVERTED}){_CUT}",
        rf"{_WORD}(?:(?:[-.]|\.-){_WORD})*\.{_CUT}",
        r"(?:\pL\.){2,}",
        r"\pN+(?:[.,:/]\pN+)+",
        rf"{_WORD}(?:[-‐‑'’&_·]{_WORD}|\.[\p{{Ll}}\pN]{_LETTER}*)*(?:['’]{_CUT})?",
        rf"^{EMOTICON}$",
        r"[.!?]{2,}|-{2,}|\*{2,}|={2,}|_{2,}|\+{2,}|~{2,}|<{2,}|>{2,}|\${2,}|``|''",
        rf"[^\s{_CUT}]\pM*",
    ]
)
_ELIDED = {
    "fr": "[cdjlmnst]|(?:jus|lors|puis|quoi)?qu",
    "it": r"\pL+",
    "ca": "[dlmnst]",
    "": "[cdjlmnst]|qu|(?:de|a|da|ne|su)ll|un",
}
# These write an ordinal number with a full stop: am 3. Oktober.
_DOTTED_ORDINALS = frozenset({"cs", "da", "de", "fi", "hr", "hu", "nb", "pl", "sk", "sl", "tr"})


@dataclass(frozen=True)
class Runs:
    forms: pl.Series  # each once
    tokens: np.ndarray  # of all runs end to end, as indexes of `forms`
    bounds: np.ndarray  # of each run in `tokens`
    spaced: np.ndarray  # for each of `tokens`, whether a space follows


@cache
def _abbreviation(code: str) -> str:
    """What comes before the full stop. Text in an unknown language gets the English list."""
    listed = [re.escape(word[:-1]) for word in language(code or "en").abbreviations]
    ordinal = ["[0-9]{1,2}"] if code in _DOTTED_ORDINALS else []
    return "|".join([*([f"(?i:{'|'.join(listed)})"] if listed else []), r"[\p{Lu}--I]", *ordinal])


def _replaced(runs: pl.Series, pattern: str, replacement: str, hint: str = "") -> pl.Series:
    return rewritten(runs, hint or pattern, lambda some: some.str.replace_all(pattern, replacement))


def _with_cuts(runs: pl.Series, code: str) -> pl.Series:
    """Mark the cuts that depend on the language."""
    abbreviated = rf"^([^\w.]*(?:{_abbreviation(code)})\.)((?:[^\w.]\W*)?)$"
    runs = _replaced(runs, abbreviated, f"${{1}}{_CUT}${{2}}")
    if code in ("en", ""):
        runs = _replaced(runs, rf"([\w.]|^)({_CLITIC})\b", f"${{1}}{_CUT}${{2}}{_CUT}", "['’]")
    if code in _ELIDED:
        runs = _replaced(runs, rf"\b((?i:{_ELIDED[code]})['’])(\w)", f"${{1}}{_CUT}${{2}}", "['’]")
    if code == "fr":
        runs = _replaced(runs, rf"(\pL)({_INVERTED})(\W*)$", f"${{1}}{_CUT}${{2}}{_CUT}${{3}}")
        runs = _replaced(runs, rf"(?i)(rendez){_CUT}", "${1}")
    return runs


def segment(text: str) -> list[str]:
    """Words by ICU's dictionaries, and whatever is between them."""
    from icu4py.breakers import WordBreaker

    return list(WordBreaker(text, "zh"))


def _segmented(runs: pl.Series) -> pl.Series:
    stretch = re.compile(f"[{HAN}{THAI}]+")
    texts = runs.to_list()
    stretches = list({found: None for text in texts for found in stretch.findall(text)})
    words = _CUT.join(segment("\n".join(stretches))).split("\n")
    cut = dict(zip(stretches, words, strict=True))
    return pl.Series([stretch.sub(lambda found: f"{_CUT}{cut[found[0]]}{_CUT}", text) for text in texts])


def _matches(runs: pl.Series, dialect: Dialect) -> pl.Series:
    """The tokens of each run, with any space that follows them."""
    if dialect.tokenised:
        return runs.str.extract_all(r"\S+\s*")
    runs = unescaped(runs)
    if not dialect.segmented:
        runs = rewritten(runs, f"[{HAN}{THAI}]", _segmented)
    return _with_cuts(runs, dialect.language).str.extract_all(rf"(?:{_TOKEN})(?:{_CUT}*\s+)?")


def tokenise(runs: pl.Series, dialect: Dialect) -> Runs:
    # Most runs are a word, or a word and a comma, and need no pattern.
    plain = runs.str.contains(rf"^[\pL\pM\pN--[{HAN}{THAI}]]+{'' if dialect.tokenised else ',?'}$").to_numpy()
    comma = plain & runs.str.ends_with(",").to_numpy()
    matches = _matches(runs.filter(~plain), dialect)
    sizes = 1 + comma.astype(np.int64)
    sizes[~plain] = matches.list.len().to_numpy()
    matches = matches.filter(sizes[~plain] > 0).explode().drop_nulls()
    words = runs.filter(plain).str.strip_suffix(",")
    trimmed = matches.str.strip_chars().str.strip_chars(_CUT)
    forms, ids = distinct_rows(
        pl.concat([words, trimmed, pl.Series([","] * int(comma.any()), dtype=pl.String)]).to_frame("form")
    )

    bounds = bounds_of(sizes)
    tokens, spaced = np.empty(bounds[-1], np.int32), np.zeros(bounds[-1], bool)
    matched = ranges(bounds[:-1][~plain], sizes[~plain])
    tokens[bounds[:-1][plain]] = ids[: len(words)]
    tokens[matched] = ids[len(words) : len(words) + len(matches)]
    tokens[bounds[:-1][comma] + 1] = ids[-1:]
    spaced[matched] = matches.str.contains(r"\s$").to_numpy()
    spaced[bounds[1:][sizes > 0] - 1] = True
    return Runs(forms.to_series(), tokens, bounds, spaced)
