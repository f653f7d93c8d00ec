"""Where an expression and its two words stand in the corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl

from colloc_gui.common.arrays import ranges
from colloc_gui.common.progress import Progress
from colloc_gui.compositionality.items import LISTED
from colloc_gui.compositionality.options import Options
from colloc_gui.corpus.base_forms import can_lemmatise, lemmatise, stem
from colloc_gui.corpus.corpus import Corpus
from colloc_gui.corpus.languages import as_listed
from colloc_gui.corpus.words import Words
from colloc_gui.pipeline.result import Extraction


@dataclass(frozen=True)
class Part:
    """The modifier or the headword: the corpus's words that it stands for, and its position in each occurrence."""

    words: np.ndarray
    positions: np.ndarray


@dataclass(frozen=True)
class Usage:
    modifier: Part
    head: Part

    def __len__(self) -> int:
        return len(self.head.positions)

    @property
    def spans(self) -> tuple[np.ndarray, np.ndarray]:
        """The first and the last position of each occurrence."""
        ends = self.modifier.positions, self.head.positions
        return np.minimum(*ends), np.maximum(*ends)

    def own_tokens(self, part: Part) -> np.ndarray:
        """That word's tokens that are in an occurrence, each once."""
        one_word_twice = np.array_equal(self.modifier.words, self.head.words)
        positions = np.sort(np.concatenate(self.spans) if one_word_twice else part.positions)
        return positions[np.diff(positions, prepend=-1) > 0]


def _base_forms(words: Words, listed: pl.Series, base: str, progress: Progress) -> pl.Series:
    """The stem or the built-in lemmatiser's lemma of each listed word."""
    language = words.corpus.language
    if base == "stem":
        return stem(listed, language)
    return lemmatise(listed, language, progress) if can_lemmatise(language) else listed


def matching_words(words: Words, listed: Sequence[str], base: str, progress: Progress) -> dict[str, np.ndarray]:
    """For each listed word, the corpus's words that it matches, whatever their tag and letter case."""
    corpus, texts = words.corpus, as_listed(words.table["text"])
    asked = pl.Series(list(dict.fromkeys(listed)), dtype=pl.String)

    def rows_of(keys: pl.Series) -> list[np.ndarray]:
        keys = as_listed(keys)
        found: dict[str, list[int]] = {}
        rows = texts.is_in(keys.implode()).arg_true()
        for row, text in zip(rows, texts.gather(rows), strict=True):
            found.setdefault(text, []).append(row)
        return [np.array(found.get(key, []), np.int64) for key in keys]

    matches = dict(zip(asked, rows_of(asked), strict=True))
    ours = base == "stem" or (base.startswith("lemma") and corpus.types["lemma"].has_nulls())
    pending = pl.Series([word for word, rows in matches.items() if ours or not len(rows)], dtype=pl.String)
    reduced: dict[str, str] = {}
    if ours:  # The corpus already holds the base form of each of its forms, which saves loading the lemmatiser.
        types = corpus.types["form"].is_in(pending.implode()).arg_true().to_numpy()
        reduced = dict(zip(corpus.types["form"].gather(types), texts.gather(words.of_type[types]), strict=True))
    if len(unseen := pl.Series([word for word in pending if word not in reduced], dtype=pl.String)):
        reduced |= zip(unseen, _base_forms(words, unseen, base, progress), strict=True)
    for word, rows in zip(reduced, rows_of(pl.Series(list(reduced.values()), dtype=pl.String)), strict=True):
        if len(rows):
            matches[word] = rows
    return matches


def nearest_pairs(corpus: Corpus, firsts: np.ndarray, seconds: np.ndarray, gap: int) -> tuple[np.ndarray, np.ndarray]:
    """Each of the sorted `firsts` with the next of the `seconds`, if that is in its sentence and near enough."""
    if len(firsts) < len(seconds):  # The rarer word sets the cost.
        following = np.searchsorted(seconds, firsts, "right")
        seconds = seconds[following[(np.diff(following, prepend=-1) > 0) & (following < len(seconds))]]
    starts = np.searchsorted(firsts, np.maximum(seconds - gap - 1, np.append(0, seconds[:-1])))
    sizes = np.searchsorted(firsts, seconds) - starts
    xs, ys = firsts[ranges(starts, sizes)], np.repeat(seconds, sizes)
    together = corpus.sentence_bounds[corpus.sentences_of(ys)] <= xs
    return xs[together], ys[together]


def find_usages(
    words: Words, items: pl.DataFrame, options: Options, extraction: Extraction | None, progress: Progress
) -> list[Usage]:
    listed = items.filter(pl.col("row") == LISTED)
    names = [*listed["first"], *listed["second"]]
    matches = matching_words(words, names, options.base, progress) if names else {}

    @cache
    def tokens_of(word: str) -> np.ndarray:
        return np.sort(words.positions(matches[word]), kind="stable")

    def candidate_part(positions: np.ndarray) -> Part:
        # Under another base form than the extraction's, a candidate's word may be several.
        found = words.at(positions)
        return Part(found[:1] if (found == found[0]).all() else np.unique(found), positions)

    usages = []
    for number, (first, second, head_first, row) in enumerate(items["first", "second", "head_first", "row"].rows()):
        if number % 256 == 0:
            progress.report("Finding occurrences", number / items.height)
        if extraction and row != LISTED:
            one, other = map(candidate_part, extraction.occurrences(row))
            if head_first and extraction.settings.pairs == "dependency":  # There y is the head, wherever it stands.
                one, other = other, one
        else:
            xs, ys = nearest_pairs(words.corpus, tokens_of(first), tokens_of(second), options.gap)
            one, other = Part(matches[first], xs), Part(matches[second], ys)
        usages.append(Usage(other, one) if head_first else Usage(one, other))
    return usages
