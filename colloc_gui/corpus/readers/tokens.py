"""Tokens and sentence ends in runs of text between spaces. Each distinct run is looked at once."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from colloc_gui.corpus.languages import Language, as_listed

_CUT = "\x1f"
_WORD = r"[\pL\pM\pN\u200C\u200D]+"
_CLITIC = r"n['’]t|['’](?:s|re|ve|ll|d|m)"
_TOKEN = "|".join(
    [
        r"(?:https?://|www\.)\S*[\w/]",
        r"[\w.+-]+@\w+(?:[.-]\w+)+",
        r"(?:\pL\.){2,}",
        r"\pN+(?:[.,:]\pN+)+",
        rf"(?i:{_CLITIC}){_CUT}",
        rf"{_WORD}(?:[-'’]{_WORD})*(?:['’.]{_CUT})?",
        r"\.{2,}|-{2,}|[!?]+",
        rf"[^\s{_CUT}]",
    ]
)


@dataclass(frozen=True)
class Runs:
    forms: pl.Series  # the tokens of all runs, end to end
    sizes: np.ndarray  # tokens in each run
    spaced: np.ndarray  # for each of `forms`, whether a space follows
    may_end_sentence: np.ndarray
    may_start_sentence: np.ndarray


def tokenise(runs: pl.Series, language: Language) -> Runs:
    stems = as_listed(runs).str.extract(r"^\W*(\w[\w.]*\.)\W*$")
    abbreviated = (
        stems.is_in(language.abbreviations) | runs.str.contains(r"^\W*(\p{Lu}\.|(\pL\.){2,})\W*$")
    ).fill_null(False)
    marked = (
        runs.str.replace(r"(\w\.)(\W*)$", f"${{1}}{_CUT}${{2}}")
        .zip_with(abbreviated, runs)
        .str.replace_all(rf"(?i)(\pL)({_CLITIC})\b", f"${{1}}{_CUT}${{2}}{_CUT}")
        .str.replace_all(r"(?i)\b((?:[cdjlmnst]|\pL*qu|\pL+ll|un)['’])(\pL)", f"${{1}}{_CUT}${{2}}")
    )
    tokens = marked.str.extract_all(rf"(?:{_TOKEN})\s*")
    sizes = tokens.list.len().to_numpy().astype(np.int64)
    matches = tokens.filter(sizes > 0).explode()
    spaced = matches.str.contains(r"\s$").to_numpy(writable=True)
    spaced[np.cumsum(sizes[sizes > 0]) - 1] = True
    return Runs(
        forms=matches.str.strip_chars().str.strip_chars(_CUT),
        sizes=sizes,
        spaced=spaced,
        may_end_sentence=(runs.str.contains(r"""[.!?…।؟。！？][\p{Pe}\p{Pf}"'“]*$""") & ~abbreviated).to_numpy(),
        may_start_sentence=(~runs.str.contains(r"^\W*\p{Ll}")).to_numpy(),
    )
