"""Count the pairs of a corpus, word by word through its index, and keep the candidates with their occurrences."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from colloc_gui.common import store
from colloc_gui.common.arrays import blocks_of, bounds_of, position_type
from colloc_gui.common.capacity import free_memory, require
from colloc_gui.common.kernel import kernel
from colloc_gui.common.progress import Progress
from colloc_gui.corpus.corpus import Corpus
from colloc_gui.corpus.words import CONTENT, LISTED_PARTICLE, PUNCTUATION, Words
from colloc_gui.extraction.occurrences import Occurrences, describe, pattern_names, span_text
from colloc_gui.extraction.pairs import Pairs, pairs_from
from colloc_gui.extraction.patterns import tag_patterns
from colloc_gui.extraction.tally import tally

POSITIONS_PER_BLOCK = 1 << 17
MOST_PAIRS_HELD = 4_000_000
# A hundred columns, and their copies while they are put together.
BYTES_PER_CANDIDATE = 1000


@dataclass(frozen=True)
class PairRule:
    mode: str
    window: int
    min_freq: int
    patterns: str


@dataclass(frozen=True)
class Counted:
    """The candidates of some x words."""

    columns: dict[str, np.ndarray]
    occurrences: Occurrences
    y_words: np.ndarray  # of all their pairs, kept or not, with…
    y_counts: np.ndarray  # …how many each stands for


def _is_content_pair(words: Words, pairs: Pairs) -> np.ndarray:
    """Two content words, or one with its particle."""
    corpus, xs, ys = words.corpus, pairs.xs, pairs.ys
    x_content, y_kinds = words.kind_of_type.take(pairs.x_types) & CONTENT > 0, words.kind_of_type.take(pairs.y_types)
    y_content = y_kinds & CONTENT > 0
    if not corpus.parsed:
        return x_content & (y_content | (y_kinds & LISTED_PARTICLE > 0))
    is_particle = np.array([name.split("+")[0] == "compound:prt" for name in corpus.relation_names])

    def is_particle_of(dependents: np.ndarray, heads: np.ndarray) -> np.ndarray:
        return is_particle[corpus.relations[dependents]] & (dependents + corpus.heads[dependents] == heads)

    return x_content & (y_content | is_particle_of(ys, xs)) | y_content & is_particle_of(xs, ys)


def _keys(words: Words, pairs: Pairs, rule: PairRule) -> np.ndarray:
    """Each pair's relation and y word in one number."""
    keys = words.of_type.take(pairs.y_types).astype(np.int64)
    if rule.mode == "dependency":
        keys |= words.corpus.relations[pairs.xs].astype(np.int64) << 32
    return keys


def count_pairs(words: Words, x_words: np.ndarray, rule: PairRule) -> Counted:
    pairs, before = pairs_from(words, words.positions(x_words), rule.mode, rule.window)
    return _count(words, x_words, pairs, before[bounds_of(words.counts[x_words])], rule)


def _stretches(words: Words, word: int) -> list[range]:
    """A word's entries in the index, in blocks."""
    entries = range(*words.index_bounds[word : word + 2])
    return [entries[start : start + POSITIONS_PER_BLOCK] for start in range(0, len(entries), POSITIONS_PER_BLOCK)]


def _pairs_of(words: Words, stretch: range, rule: PairRule) -> Pairs:
    positions = store.take_once(words.index, np.arange(stretch.start, stretch.stop))
    return pairs_from(words, positions.astype(np.int64), rule.mode, rule.window)[0]


def _count_partners(words: Words, stretch: range, rule: PairRule) -> Counted:
    """For a word that starts no candidate, only what its pairs add to the totals of their y words."""
    y_words = words.of_type.take(_pairs_of(words, stretch, rule).y_types).astype(np.int64)
    return replace(count_pairs(words, np.zeros(0, np.int64), rule), y_words=y_words, y_counts=np.ones_like(y_words))


def _count_share(words: Words, word: int, share: int, shares: int, rule: PairRule) -> Counted:
    """Of a word with too many pairs to hold at once, those with one share of the y words."""
    f_x = np.zeros(len(words.corpus.relation_names), np.int64)
    parts = []
    for stretch in _stretches(words, word):
        pairs = _pairs_of(words, stretch, rule)
        keys = _keys(words, pairs, rule)
        f_x += np.bincount(keys >> 32, minlength=len(f_x))
        parts.append(pairs.take(np.flatnonzero(keys.astype(np.uint32) % shares == share)))
    pairs = Pairs(*(np.concatenate(column) for column in zip(*parts, strict=True)))
    del parts
    counted = _count(words, np.array([word]), pairs, np.array([0, len(pairs.xs)]), rule)
    counted.columns["f_x"] = f_x[counted.columns["relation"]]
    return counted


def counting_jobs(words: Words, rule: PairRule) -> Sequence[Callable[[], Counted]]:
    """Independent pieces of work of bounded size that together count every pair."""
    shares = -(-words.counts * (rule.window if rule.mode == "window" else 1) // MOST_PAIRS_HELD)
    is_word = np.bincount(words.of_type, words.kind_of_type & PUNCTUATION == 0, len(words)) > 0
    # Without a parse a content pair starts with a content word, and the commonest words are none.
    is_barren = np.bincount(words.of_type, words.kind_of_type & CONTENT, len(words)) == 0
    is_barren &= (
        is_word & (words.counts > POSITIONS_PER_BLOCK) & (rule.patterns == "content" and not words.corpus.parsed)
    )
    shares = np.maximum(shares, 1) * (is_word & ~is_barren)
    light = np.flatnonzero(shares == 1)
    jobs = [
        partial(_count_partners, words, stretch, rule)
        for word in np.flatnonzero(is_barren).tolist()
        for stretch in _stretches(words, word)
    ]
    jobs += [
        partial(_count_share, words, word, share, int(shares[word]), rule)
        for word in np.flatnonzero(shares > 1).tolist()
        for share in range(shares[word])
    ]
    blocks = blocks_of(words.counts[light], POSITIONS_PER_BLOCK) or [slice(0, 0)]
    return jobs + [partial(count_pairs, words, light[block], rule) for block in blocks]


def _count(words: Words, x_words: np.ndarray, pairs: Pairs, bounds: np.ndarray, rule: PairRule) -> Counted:
    keys = _keys(words, pairs, rule)
    groups = tally(keys, bounds)
    relations, y_words = keys[groups.firsts] >> 32, keys[groups.firsts] & 0xFFFFFFFF
    by_relation = tally(relations, groups.bounds)
    f_x = np.bincount(by_relation.group_of_item, groups.counts).astype(np.int64)

    kept = np.flatnonzero(groups.counts >= rule.min_freq)
    pairs = pairs.take(groups.items_of(kept))
    if rule.patterns == "content" and len(kept):
        # Where the base form has no tag, occurrences can differ: the majority decides.
        sizes = groups.counts[kept]
        votes = _is_content_pair(words, pairs)
        passed = 2 * np.add.reduceat(votes, bounds_of(sizes)[:-1], dtype=np.int64) >= sizes
        kept, pairs = kept[passed], pairs.take(np.flatnonzero(np.repeat(passed, sizes)))
    occurrences = Occurrences(pairs.xs, pairs.ys, bounds_of(groups.counts[kept]))
    columns = {
        "x_word": x_words[np.searchsorted(groups.bounds, kept, "right") - 1],
        "y_word": y_words[kept],
        "relation": relations[kept],
        "f_xy": groups.counts[kept],
        "f_x": f_x[by_relation.group_of_item[kept]],
    }
    return Counted(columns | describe(words.corpus, pairs, occurrences.bounds), occurrences, y_words, groups.counts)


@kernel
def _add_at(totals: np.ndarray, indexes: np.ndarray, amounts: np.ndarray) -> None:
    for item in range(len(indexes)):
        totals[indexes[item]] += amounts[item]


def _expressions(corpus: Corpus, xs: np.ndarray, ys: np.ndarray, progress: Progress) -> pl.Series:
    _ = corpus.spellings  # Once, before the threads ask for them.
    blocks = [slice(start, start + POSITIONS_PER_BLOCK) for start in range(0, max(len(xs), 1), POSITIONS_PER_BLOCK)]
    return pl.concat(
        progress.map("Spelling the candidates", lambda rows: span_text(corpus, xs[rows], ys[rows]), blocks)
    )


def extract_candidates(words: Words, rule: PairRule, draft: Path, progress: Progress) -> pl.DataFrame:
    """The candidates, with their occurrences written to the folder from row `first_occurrence` on."""
    corpus = words.corpus
    corpus.hold_in_memory()
    _ = corpus.tags, corpus.signposts  # Once, before the threads ask for them.
    f_y = np.zeros(len(words), np.int64)
    parts = []

    room, found = free_memory(), 0
    for counted in progress.map("Counting pairs", operator.call, counting_jobs(words, rule)):
        found += len(counted.columns["f_xy"])
        require("memory", found * BYTES_PER_CANDIDATE, room, "raise the minimum frequency, or narrow the patterns")
        _add_at(f_y, counted.y_words, counted.y_counts)
        xs, ys = counted.occurrences.xs, counted.occurrences.ys
        store.append_column(draft, "positions", xs.astype(position_type(len(corpus))))
        store.append_column(draft, "offsets", (ys - xs).astype(np.int16))
        parts.append(counted.columns)

    columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    expressions = _expressions(corpus, columns.pop("typical_x"), columns.pop("typical_y"), progress)
    x, y = words.table[columns["x_word"]], words.table[columns["y_word"]]
    directions = ["head-first", "head-last"] if rule.mode == "dependency" else ["", ""]
    table = pl.DataFrame(
        {
            "expression": expressions,
            **{"x": x["text"], "x_pos": x["pos"], "x_feats": x["feats"]},
            **{"y": y["text"], "y_pos": y["pos"], "y_feats": y["feats"]},
            "relation": pl.Series(corpus.relation_names).gather(columns.pop("relation")),
            "pos_pattern": pattern_names(corpus, columns.pop("pattern")),
            "direction": pl.Series(directions).gather(columns.pop("head_last").view(np.uint8)),
            "first_occurrence": bounds_of(columns["f_xy"])[:-1],
            "f_y": f_y[columns["y_word"]],
            "n": np.full(x.height, f_y.sum()),
            **columns,
        }
    )
    listed = tag_patterns(rule.patterns)
    return table.filter(pl.col("pos_pattern").is_in(listed)) if listed else table
