"""Where sentences end among tokens."""

import numpy as np
import polars as pl

from colloc_gui.common.kernel import kernel
from colloc_gui.corpus.languages import language
from colloc_gui.corpus.readers.tokens import EMOTICON
from colloc_gui.corpus.shard import NO_SPACE_AFTER, SENTENCE_START

# What a token can be. The first four may end a sentence.
STOP, WIDE_STOP, ELLIPSIS, ABBREVIATION, BRACKET, QUOTE, COMMA, LOWER, SHORT, CAPITAL, OPENER = range(1, 12)
_PUNCTUATION = {
    COMMA: "[,;:，、；：،]",
    QUOTE: r"""["'\p{Pi}\p{Pf}]""",
    BRACKET: rf"\p{{Pe}}|''|{EMOTICON}",
    STOP: "[.!?؟۔։።]+",
    WIDE_STOP: "[。！？｡।॥]",
    ELLIPSIS: r"\.{2,}|…",
}


@kernel
def _mark(tokens: np.ndarray, kinds: np.ndarray, marks: np.ndarray, lower_case_starts: bool) -> None:
    ending, doubtful = 0, False
    for position in range(len(tokens)):
        kind = kinds[tokens[position]]
        stops = STOP <= kind <= ELLIPSIS
        if ending and not stops and not marks[position] & SENTENCE_START:
            glued = marks[position - 1] & NO_SPACE_AFTER
            if kind == BRACKET or (kind == QUOTE and glued):
                doubtful = True  # “Why?” she asked.
                continue
            if kind == COMMA:
                starts = False
            elif ending == WIDE_STOP:
                starts = True
            elif ending == ABBREVIATION:
                starts = kind == OPENER
            elif glued or ending == ELLIPSIS:
                starts = kind >= CAPITAL
            else:
                starts = not (doubtful and kind in (LOWER, SHORT))
            marks[position] |= SENTENCE_START * starts
        ending = kind if kind <= ABBREVIATION else 0
        if ending:
            # A short word before a full stop may be an abbreviation that is not listed.
            doubtful = not lower_case_starts and (position == 0 or kinds[tokens[position - 1]] != LOWER)


def _kinds(forms: pl.Series, code: str) -> np.ndarray:
    def where(pattern: str, among: pl.Series = forms) -> np.ndarray:
        return among.str.contains(pattern).to_numpy()

    kinds = np.zeros(len(forms), np.uint8)
    lengths = forms.str.len_chars().to_numpy()
    kinds[where(r"^\p{Lu}")] = CAPITAL
    lower = where(r"^\p{Ll}")
    kinds[lower] = np.where(lengths[lower] > 4, LOWER, SHORT)
    openers = [word.capitalize() for word in language(code or "en").function_words if len(word) > 1]
    kinds[forms.is_in(pl.Series(openers, dtype=pl.String).implode()).to_numpy()] = OPENER
    others = np.flatnonzero((kinds == 0) | forms.str.ends_with(".").to_numpy())
    kinds[others[where(r"\w\.$", forms[others])]] = ABBREVIATION
    for kind, pattern in _PUNCTUATION.items():
        kinds[others[where(f"^(?:{pattern})$", forms[others])]] = kind
    return kinds


def mark_sentences(forms: pl.Series, tokens: np.ndarray, marks: np.ndarray, code: str) -> None:
    """Add the sentence starts inside paragraphs to `marks`."""
    _mark(tokens, _kinds(forms, code), marks, code in ("en", ""))
