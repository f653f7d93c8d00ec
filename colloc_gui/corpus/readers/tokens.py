"""The tokens in runs of text between spaces. Each distinct run is looked at once."""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl

from colloc_gui.common.arrays import bounds_of
from colloc_gui.common.kernel import kernel
from colloc_gui.corpus.languages import language
from colloc_gui.corpus.readers.dialect import Dialect
from colloc_gui.corpus.readers.scan import NEWLINE, intern, rewritten, unescaped

# Scripts without spaces between words: Han and kana; Thai, Lao, Myanmar and Khmer.
HAN = "\u3040-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
THAI = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
EMOTICON = r"[:;=]-?[()DPp]+"

_PEELED = np.isin(np.arange(256), list(b'"()[],;:.'))
_CUT = "\x1f"  # put where a token must end
_DOT = "\x1e"  # stands for a full stop that is part of its word
_LETTER = rf"[\pL\pM\pN\u200C\u200D{_DOT}]"
_WORD = f"{_LETTER}+"
_CLITIC = r"(?i:n['’]t|['’](?:s|re|ve|ll|d|m))"
_INVERTED = r"(?:-t)?-(?:je|tu|ils?|elles?|on|nous|vous|moi|toi|lui|y)"
_TOKEN = "|".join(
    [
        rf"""(?i:https?://|ftp://|www\.)[^\s<>"{_CUT}]*[\w/=]""",
        r"[A-Za-z0-9]+(?:[_.+-][A-Za-z0-9]+){0,3}@[A-Za-z0-9]+(?:[.-][A-Za-z0-9]+)*",
        rf"(?:{_CLITIC}|{_INVERTED}){_CUT}",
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
_DOTTED_ORDINALS = frozenset({"cs", "da", "de", "fi", "hbs", "hu", "nb", "pl", "sk", "sl", "tr"})


@dataclass(frozen=True)
class Runs:
    forms: pl.Series  # each once
    tokens: np.ndarray  # of all runs end to end, as indexes of `forms`
    bounds: np.ndarray  # of each run in `tokens`
    spaced: np.ndarray  # for each of `tokens`, whether a space follows


@cache
def _abbreviated(code: str) -> str:
    """A run whose full stop belongs to its word, and what follows. An unknown language gets the English list."""
    listed = [re.escape(word[:-1]) for word in language(code or "en").abbreviations]
    ordinal = ["[0-9]{1,2}"] if code in _DOTTED_ORDINALS else []
    stems = "|".join([*([f"(?i:{'|'.join(listed)})"] if listed else []), r"[\p{Lu}--I]", *ordinal])
    return rf"^([^\w.]*(?:{stems})\.)((?:[^\w.]\W*)?)$"


def _replaced(runs: pl.Series, pattern: str, replacement: str, hint: str = "") -> pl.Series:
    return rewritten(runs, hint or pattern, lambda some: some.str.replace_all(pattern, replacement))


def _with_cuts(runs: pl.Series, code: str) -> pl.Series:
    """Mark the cuts that depend on the language."""

    def with_own_dots(some: pl.Series) -> pl.Series:
        word, rest = some.str.extract_groups(_abbreviated(code)).struct.unnest()
        return word.str.replace_all(".", _DOT, literal=True) + rest

    runs = rewritten(runs, _abbreviated(code), with_own_dots)
    if code in ("en", ""):
        runs = _replaced(runs, rf"([\w.{_DOT}]|^)({_CLITIC})\b", f"${{1}}{_CUT}${{2}}{_CUT}", "['’]")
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
    # Given a pattern for each row, polars keeps the automaton between calls, which is seven times as quick.
    patterns = pl.repeat(rf"(?:{_TOKEN})(?:{_CUT}*\s+)?", len(runs), dtype=pl.String, eager=True)
    return _with_cuts(runs, dialect.language).str.extract_all(patterns)


@kernel
def _peel(data: np.ndarray, marks: np.ndarray, marked_bytes: int, starts: np.ndarray, ends: np.ndarray) -> int:
    """Spans of the lines in `data`. In its first `marked_bytes`, a byte that `marks` picks out is a span by itself."""
    count = start = 0
    for position, byte in enumerate(data):
        alone = marks[byte] and position < marked_bytes
        if alone or byte == NEWLINE:
            starts[count], ends[count] = start, position
            count += position > start or position >= marked_bytes
            starts[count], ends[count] = position, position + 1
            count += alone
            start = position + 1
    return count


def _is_simple(runs: pl.Series, dialect: Dialect) -> np.ndarray:
    """Most runs are a word with a mark or two around it, and need no pattern to cut them."""
    word = rf"[\pL\pM\pN--[{HAN}{THAI}]]+"
    if dialect.tokenised:
        return runs.str.contains(f"^{word}$").to_numpy()
    word = word if dialect.language == "fr" else f"{word}(?:-{word})*"
    simple = runs.str.contains(rf'^["(\[]*{word}[,;:")\]]*\.?[,;:")\]]*$')
    return (simple & ~runs.str.contains(_abbreviated(dialect.language))).to_numpy()


def _as_lines(strings: pl.Series) -> bytes:
    return pl.concat([strings, pl.Series([""])]).str.join("\n").cast(pl.Binary).item()


def tokenise(runs: pl.Series, dialect: Dialect) -> Runs:
    simple = _is_simple(runs, dialect)
    matches = _matches(runs.filter(~simple), dialect)
    match_counts = matches.list.len().to_numpy()
    matches = matches.filter(match_counts > 0).explode().drop_nulls()
    simple_text = _as_lines(runs.filter(simple))
    data = np.frombuffer(
        simple_text + _as_lines(matches.str.strip_chars().str.strip_chars(_CUT)).replace(_DOT.encode(), b"."), np.uint8
    )
    starts, ends = np.empty(len(data) + 1, np.int32), np.empty(len(data) + 1, np.int32)
    count = _peel(data, _PEELED, len(simple_text), starts, ends)
    simple_count = count - len(matches)

    sizes = np.empty(len(runs), np.int64)
    sizes[simple] = np.diff(np.flatnonzero(data[ends[:simple_count]] == NEWLINE), prepend=-1)
    sizes[~simple] = match_counts
    # Back in the text's order, so that forms are numbered alike in every format and however a file is cut.
    matched, spans = np.repeat(~simple, sizes), np.empty(count, np.int32)
    spans[~matched], spans[matched] = np.arange(simple_count), np.arange(simple_count, count)
    tokens, forms = intern(data, starts[spans], ends[spans])
    spaced = np.zeros(count, bool)
    spaced[matched] = matches.str.contains(r"\s$").to_numpy()
    bounds = bounds_of(sizes)
    spaced[bounds[1:][sizes > 0] - 1] = True
    return Runs(forms, tokens, bounds, spaced)
