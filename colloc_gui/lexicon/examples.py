"""Rank the sentences of a pair by how well they would serve in a dictionary."""

import numpy as np
import polars as pl

from colloc_gui.common.arrays import bounds_of, ranges
from colloc_gui.corpus.concordance import Line
from colloc_gui.corpus.corpus import Corpus
from colloc_gui.lexicon.habits import habits
from colloc_gui.lexicon.sampling import even_sample

# Length is judged on the first many, since it is nearly free; the rest on the best of those.
MEASURED, READ, COMPARED = 1000, 120, 40
SHORTEST_IDEAL, LONGEST_IDEAL = 9, 22
_MOST_TOKENS_READ = 60
_RARE_LINK = 0.1
# Sentences that share this much of the shorter one's words say the same thing.
NEAR_DUPLICATE = 0.7
_MARKUP = r"(?i)[<>{}\[\]|\\@#=_*^~©®\p{Cc}\x{FFFD}]|://|^www\.|\w\.(com|org|net|edu|gov|html?)\b|&\w+;"
_ASIDE = r"[()\"“”„«»;:/–—…]|\.\.|--"
_OPENING = r"^[\p{Lu}\p{Lt}\p{Lo}¿¡]"
_CLOSING = r"^[.!?。！？؟।۔]$"


def source(line: Line) -> str:
    """Treebanks often repeat the document's name in the sentence's id."""
    return line.sentence_id if line.document in line.sentence_id else f"{line.document} · {line.sentence_id}"


def _length_faults(lengths: np.ndarray) -> np.ndarray:
    return 0.7 * np.maximum(SHORTEST_IDEAL - lengths, 0) + 0.2 * np.maximum(lengths - LONGEST_IDEAL, 0)


def _joining_faults(corpus: Corpus, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
    """Words that stand far apart, or are joined in a rare way: the making of decisions, for make a decision."""
    distances = np.abs(xs - ys)
    link = np.where(distances > 1, corpus.tokens[np.minimum(xs, ys) + 1].astype(np.int64), -1)
    _, way, counts = np.unique(link, return_inverse=True, return_counts=True)
    rare = (counts <= max(_RARE_LINK * len(xs), 1)) & (counts < counts.max())
    return 0.3 * np.maximum(distances - 3, 0) + 2 * rare[way]


def _wording_faults(corpus: Corpus, tokens: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    types, type_of_token = np.unique(tokens, return_inverse=True)
    text = corpus.spellings.gather(types)

    def matching(pattern: str) -> np.ndarray:
        return text.str.contains(pattern).to_numpy()[type_of_token]

    def per_sentence(values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, bounds[:-1], dtype=float)

    firsts, lasts = bounds[:-1], bounds[1:] - 1
    capitals = matching(r"^\p{Lu}") & (corpus.language != "de")
    capitals[firsts] = False
    rare = corpus.type_counts[tokens] <= max(1, len(corpus) // 200_000)
    openers = text.gather(type_of_token[firsts]).str.to_lowercase()
    dangling = openers.is_in(pl.Series(list(habits(corpus.language).dangling), dtype=pl.String).implode()).to_numpy()
    faults = (
        8 * np.minimum(per_sentence(matching(_MARKUP)), 2)
        + 4 * ~matching(_OPENING)[firsts]
        + 4 * ~matching(_CLOSING)[lasts]
        + 3 * dangling
        + 0.7 * per_sentence(matching(_ASIDE))
        + 0.5 * per_sentence(matching(r"\d"))
        + 0.5 * per_sentence(rare)
        + 0.3 * per_sentence(capitals)
        + 0.2 * per_sentence(matching("^,$"))
    )
    if corpus.tagged:
        has_verb = corpus.types["pos"].gather(types).is_in(["VERB", "AUX"]).to_numpy()[type_of_token]
        faults += 3 * (per_sentence(has_verb) == 0)
    return faults


def _without_repeats(order: np.ndarray, tokens: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """Move each sentence that nearly repeats a better one to the end."""
    types, columns = np.unique(tokens, return_inverse=True)
    has = np.zeros((len(order), len(types)), bool)
    has[np.repeat(np.arange(len(order)), np.diff(bounds)), columns] = True
    has = has[order]
    sizes, repeats = has.sum(axis=1), np.zeros(len(order), bool)
    for place in range(min(len(order), COMPARED)):
        if not repeats[place]:
            shared = has[place + 1 :, has[place]].sum(axis=1)
            repeats[place + 1 :] |= shared >= NEAR_DUPLICATE * np.minimum(sizes[place + 1 :], sizes[place])
    return order[np.argsort(repeats, kind="stable")]


def good_examples(corpus: Corpus, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
    """Indexes of up to READ of the occurrences, best first."""
    sample = even_sample(len(xs), MEASURED)
    if not len(sample):
        return sample
    sentences = corpus.sentences_of(xs[sample])
    starts = corpus.sentence_bounds[sentences]
    lengths = corpus.sentence_bounds[sentences + 1] - starts
    faults = _length_faults(lengths) + _joining_faults(corpus, xs[sample], ys[sample])
    read = np.argsort(faults, kind="stable")[:READ]
    sizes = np.minimum(lengths[read], _MOST_TOKENS_READ)
    tokens, bounds = corpus.tokens[ranges(starts[read], sizes)], bounds_of(sizes)
    order = np.argsort(faults[read] + _wording_faults(corpus, tokens, bounds), kind="stable")
    return sample[read[_without_repeats(order, tokens, bounds)]]


def best_first(corpus: Corpus, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
    """Every index: the good examples, then the rest in their own order."""
    best = good_examples(corpus, xs, ys)
    unread = np.ones(len(xs), bool)
    unread[best] = False
    return np.concatenate([best, np.flatnonzero(unread)])
