"""Measures 58–84, from the contexts of each candidate and of its two words."""

from collections.abc import Callable, Iterator

import numpy as np
import polars as pl

from colloc_gui.common.arrays import blocks_of, bounds_of
from colloc_gui.common.progress import Progress
from colloc_gui.corpus.shard import SENTENCE_START
from colloc_gui.corpus.words import Words
from colloc_gui.extraction.contexts import ContextSpace, Vectors, context_vectors, word_vectors
from colloc_gui.extraction.occurrences import Occurrences
from colloc_gui.extraction.tally import tally
from colloc_gui.measures import context_sums as sums

Columns = dict[str, np.ndarray]
WORK_PER_BLOCK = 1 << 24
# Reading an occurrence's window takes about as long as walking this many vector entries.
_WORK_PER_OCCURRENCE = 40
_SENTENCE_EDGE = -1


def _weights(space: ContextSpace, vectors: Vectors, rows: np.ndarray) -> np.ndarray:
    """What each context word weighs in measures 69–70, 72 and the tfidf ones."""
    frequencies = space.words.counts[space.context_words].astype(float)
    totals = np.array([vectors.counts[vectors.bounds[row] : vectors.bounds[row + 1]].sum() for row in rows], float)
    weights = np.zeros((space.size, 4), np.float32)  # Padded, so that no row straddles two cache lines.
    weights[:, sums.LOG_SHARE] = np.log2(frequencies / frequencies.sum())
    weights[:, sums.CONFUSION] = frequencies / len(space.words.corpus) / np.maximum(totals, 1) ** 2
    # Windows are symmetric, so the words whose context holds w are the words in w's own context.
    weights[:, sums.IDF_SQUARE] = 1 / np.maximum(np.diff(vectors.bounds)[rows], 1) ** 2
    return weights


def _neighbour_entropies(words: Words, firsts: np.ndarray, lasts: np.ndarray, bounds: np.ndarray) -> Columns:
    marks, after = words.corpus.marks, (lasts + 1) % len(words.corpus)  # The corpus's first token starts a sentence.
    left = np.where(marks[firsts] & SENTENCE_START, _SENTENCE_EDGE, words.at(firsts - 1))
    right = np.where(marks[after] & SENTENCE_START, _SENTENCE_EDGE, words.at(after))
    return {"left": tally(left, bounds).entropy(), "right": tally(right, bounds).entropy()}


def score_contexts(
    space: ContextSpace,
    candidates: pl.DataFrame,
    occurrences_of: Callable[[np.ndarray], Occurrences],
    progress: Progress,
) -> Columns:
    """Every context measure for candidates that have x_word, y_word and their counts."""
    x_words, y_words, f_xy, f_x, f_y, n = (
        candidates[name].to_numpy() for name in ("x_word", "y_word", "f_xy", "f_x", "f_y", "n")
    )
    needed = np.unique(np.concatenate([space.context_words, x_words, y_words]))
    x_rows, y_rows = np.searchsorted(needed, x_words), np.searchsorted(needed, y_words)
    by_x = np.argsort(x_rows, kind="stable")
    vectors = word_vectors(
        space, needed, progress, (y_words[by_x], bounds_of(np.bincount(x_rows, minlength=len(needed))))
    )
    y_near_x = np.empty(len(by_x))
    y_near_x[by_x] = vectors.probed
    weights = _weights(space, vectors, np.searchsorted(needed, space.context_words))
    sizes = np.diff(vectors.bounds)

    def sum_words(block: slice) -> np.ndarray:
        return sums.vector_sums(
            vectors.bounds[block.start : block.stop + 1], vectors.dimensions, vectors.counts, weights
        )

    word_sums = np.hstack(
        [np.zeros((len(sums.VECTOR_SUMS), 0)), *progress.map(None, sum_words, blocks_of(sizes, WORK_PER_BLOCK))]
    )
    x_is_sparser = sizes[x_rows] <= sizes[y_rows]
    sparser, denser = np.where(x_is_sparser, x_rows, y_rows), np.where(x_is_sparser, y_rows, x_rows)

    def score_block(rows: np.ndarray) -> Columns:
        found = occurrences_of(rows)
        firsts, lasts = np.minimum(found.xs, found.ys), np.maximum(found.xs, found.ys)
        probes = np.stack([x_words[rows], y_words[rows]], axis=1).ravel(), 2 * np.arange(len(rows) + 1)
        own = context_vectors(space, firsts, lasts, found.bounds, probes)
        shared = sums.pair_sums(
            *(sparser[rows], denser[rows], vectors.bounds, vectors.dimensions, vectors.counts, word_sums[0]),
            *(own.bounds, own.dimensions, own.counts, weights),
        )
        pair = _from_x_and_y(dict(zip(sums.PAIR_SUMS, shared.T, strict=True)), x_is_sparser[rows])
        pair |= _neighbour_entropies(space.words, firsts, lasts, found.bounds)
        pair |= {"a": f_xy[rows], "px": f_x[rows] / n[rows], "py": f_y[rows] / n[rows], "y_near_x": y_near_x[rows]}
        pair["near_pair"] = own.probed[::2] + own.probed[1::2]
        own_sums = sums.vector_sums(own.bounds, own.dimensions, own.counts, weights)
        x, y, xy = (
            dict(zip(sums.VECTOR_SUMS, values, strict=True))
            for values in (word_sums[:, x_rows[rows]], word_sums[:, y_rows[rows]], own_sums)
        )
        with np.errstate(divide="ignore", invalid="ignore"):
            measures = dict(_measures(x, y, xy, pair, space.size))
        return {name: np.where(np.isfinite(values), values, np.nan) for name, values in measures.items()}

    order = np.argsort(denser, kind="stable")
    work = (sizes[sparser] + f_xy * _WORK_PER_OCCURRENCE)[order]
    blocks = [order[block] for block in blocks_of(work, WORK_PER_BLOCK)] or [order]
    scores: Columns = {}
    for part, rows in zip(progress.map("Comparing contexts", score_block, blocks), blocks, strict=True):
        scores = scores or {name: np.empty(len(order)) for name in part}
        for name, values in part.items():
            scores[name][rows] = values
    return scores


def _from_x_and_y(pair: Columns, x_is_sparser: np.ndarray) -> Columns:
    """Add the one-sided sums under the names of x and y."""
    twins = {"log": ("s_log_d", "d_log_s")} | {
        name: (f"s_{name}", f"d_{name}") for name in ("skew", "boolean", "tf", "tfidf")
    }
    for name, (of_sparser, of_denser) in twins.items():
        pair[f"x_{name}"] = np.where(x_is_sparser, pair[of_sparser], pair[of_denser])
        pair[f"y_{name}"] = np.where(x_is_sparser, pair[of_denser], pair[of_sparser])
    return pair


def _measures(x: Columns, y: Columns, xy: Columns, pair: Columns, size: int) -> Iterator[tuple[str, np.ndarray]]:
    yield "context_entropy", np.where(xy["total"] > 0, np.abs(xy["entropy"]), np.nan)
    yield "left_context_entropy", pair["left"]
    yield "right_context_entropy", pair["right"]
    yield "left_context_divergence", pair["px"] * np.log2(pair["px"]) + pair["left"]
    yield "right_context_divergence", pair["py"] * np.log2(pair["py"]) + pair["right"]
    both = (x["total"] > 0) & (y["total"] > 0)
    for name, values in _word_comparisons(x, y, pair, size):
        yield name, np.where(both, values, np.nan)
    yield "phrase_word_cooccurrence", pair["near_pair"] / (2 * pair["a"])
    yield "word_association", (pair["y_near_x"] - pair["a"]) / pair["a"]  # f(x|y) = f(y|x)
    defined = np.where(both & (xy["total"] > 0), 1, np.nan)
    for weighting, square in (("boolean", "size"), ("tf", "tf_square"), ("tfidf", "tfidf_square")):
        sides = (pair[f"x_{weighting}"], x[square]), (pair[f"y_{weighting}"], y[square])
        yield f"cosine_context_{weighting}", defined * sum(dot / np.sqrt(word * xy[square]) for dot, word in sides) / 2
        yield f"dice_context_{weighting}", defined * sum(dot / (word + xy[square]) for dot, word in sides)


def _word_comparisons(x: Columns, y: Columns, pair: Columns, size: int) -> Iterator[tuple[str, np.ndarray]]:
    # With q(w) = (2f + 1)/(2S + V), a word outside the other context adds nothing to the sum of p·lb(2f + 1).
    for prefix, side, own, other in (("", "x", x, y), ("reverse_", "y", y, x)):
        cross_entropy = np.log2(2 * other["total"] + size) - pair[f"{side}_log"]
        yield f"{prefix}cross_entropy", cross_entropy
        yield f"{prefix}kl_divergence", _not_negative(cross_entropy - own["entropy"])
        yield f"{prefix}skew_divergence", _not_negative(np.log2(100) + pair[f"{side}_skew"])
        yield f"{prefix}confusion_probability", pair["confusion"] / pair[f"p{side}"]
    squares = x["tf_square"] / x["total"] ** 2 + y["tf_square"] / y["total"] ** 2
    yield "intersection", 2 * pair["shared"] / (x["size"] + y["size"])
    yield "euclidean_norm", np.sqrt(_not_negative(squares - 2 * pair["dot"] / (x["total"] * y["total"])))
    yield "cosine_norm", pair["dot"] / np.sqrt(x["tf_square"] * y["tf_square"])
    yield "l1_norm", _not_negative(2 - 2 * pair["overlap"])
    yield "jensen_shannon", _not_negative(1 + pair["mixture"] / 2)
    # Where p equals u throughout, the vector is 0 but for rounding, and has no direction.
    has_direction = np.minimum(x["pmi_square"] / x["size"], y["pmi_square"] / y["size"]) > 1e-10
    yield "cosine_pmi", np.where(has_direction, pair["pmi_dot"] / np.sqrt(x["pmi_square"] * y["pmi_square"]), np.nan)


def _not_negative(values: np.ndarray) -> np.ndarray:
    """Rounding can take a distance just below 0."""
    return np.maximum(values, 0)
