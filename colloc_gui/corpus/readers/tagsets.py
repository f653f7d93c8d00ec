"""Telling tag sets apart, and mapping their tags to universal ones."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache

import polars as pl

from colloc_gui.common.folders import RESOURCES
from colloc_gui.corpus.options import TAGSETS

LEAST_KNOWN_SHARE = 0.8
_NO_LEMMA = ["_", "<unknown>", "<UNKNOWN>", "@card@", "@ord@", ""]
_PENN_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}", "\\/": "/"}
# Penn tags make no difference between these and other verbs and adverbs.
_PENN_WORDS = {
    "VERB": ("AUX", ["be", "am", "is", "are", "was", "were", "been", "being", "'m", "'re", "'s", "'ve", "'d"]),
    "ADV": ("PART", ["not", "n't"]),
}


@cache
def _rules(tagset: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """What to take off a tag, and a pattern whose groups are named for the universal tags."""
    rules = dict(_tables()[tagset])
    ignored = re.compile(rules.pop("ignore", "$^"))
    return ignored, re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in rules.items()))


@cache
def _tables() -> dict[str, dict[str, str]]:
    return tomllib.loads((RESOURCES / "tagsets.toml").read_text(encoding="utf-8"))


@lru_cache(1 << 16)
def universal_tag(tag: str, tagset: str) -> str | None:
    if len(tag) > 40:
        return None
    ignored, pattern = _rules(tagset)
    found = pattern.fullmatch(ignored.sub("", tag if tagset == "prague" else tag.upper()))
    return found.lastgroup if found else None


def tagset_of(tags: Iterable[str]) -> tuple[str, float]:
    """The tag set that knows most of these words' tags, and their share. Its name is empty if that is too few."""
    counts = Counter(tags)
    best, most = "", 0
    for tagset in TAGSETS:
        known = sum(count for tag, count in counts.most_common(300) if universal_tag(tag, tagset))
        if known > most:
            best, most = tagset, known
        if most == counts.total():
            break
    share = most / max(counts.total(), 1)
    return best if share >= LEAST_KNOWN_SHARE else "", share


def _universal(words: pl.DataFrame, tagset: str) -> pl.Expr:
    tags = pl.col("tag").fill_null("")
    mapping = {tag: universal_tag(tag, tagset) for tag in words["tag"].drop_nulls().unique()}
    mapped = tags.replace_strict(mapping, default=None, return_dtype=pl.String)
    if tagset == "universal":
        return mapped.fill_null(tags.replace("_", ""))
    if tagset == "penn":
        form = pl.col("form").str.to_lowercase().str.replace("’", "'")
        for tag, (better, forms) in _PENN_WORDS.items():
            mapped = pl.when(mapped == tag, form.is_in(forms)).then(pl.lit(better)).otherwise(mapped)
    return mapped.fill_null(
        pl.when(pl.col("form").str.contains(r"[\pL\pN]")).then(pl.lit("X")).otherwise(pl.lit("PUNCT"))
    )


def token_types(words: pl.DataFrame, tagset: str) -> pl.DataFrame:
    """A shard's types, from a form and whichever of lemma, lempos, tag and feats a file gives."""
    nothing = pl.lit(None, pl.String)
    if "lempos" in words:
        words = words.with_columns(lemma=pl.col("lempos").str.replace(r"-[a-z]$", ""))
    if tagset == "penn":
        words = words.with_columns(pl.col("^(form|lemma)$").str.replace_many(_PENN_ESCAPES))
    lemma = pl.when(pl.col("lemma").is_in(_NO_LEMMA)).then("form").otherwise("lemma")
    return words.with_columns(
        lemma=lemma if "lemma" in words else nothing,
        pos=_universal(words, tagset) if tagset and "tag" in words else pl.lit(""),
        feats=pl.col("feats").replace("_", "") if "feats" in words else pl.lit(""),
        shown=nothing,
    ).select("form", "lemma", "pos", "feats", "shown")
