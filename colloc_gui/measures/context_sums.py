"""The sums over context words behind measures 58 and 63–84.

Each measure splits into constants of single vectors and sums over the words that two vectors share. Of a candidate's
two words the denser is spread into an array, and only the sparser is walked.
"""

import numpy as np

from colloc_gui.common.kernel import vector_kernel

f32 = np.float32
# Single-precision sums run over this many entries, then move into double precision.
CHUNK = 512

VECTOR_SUMS = ("total", "size", "entropy", "tf_square", "tfidf_square", "pmi_square")
# With s the sparser word, d the denser one and c the candidate.
PAIR_SUMS = (
    *("shared", "overlap", "s_log_d", "d_log_s", "mixture", "s_skew", "d_skew", "pmi_dot", "confusion", "dot"),
    *("s_boolean", "s_tf", "s_tfidf", "d_boolean", "d_tf", "d_tfidf"),
)
# Columns of the table of weights, which has a row for each context word.
LOG_SHARE, CONFUSION, IDF_SQUARE = range(3)


@vector_kernel
def lb(value: np.float32) -> np.float32:
    """Log base 2 to single precision, in a form that runs in SIMD lanes, as the C library's does not. Finite at 0."""
    bits = f32(value).view(np.int32)
    exponent = np.int32(np.int32(bits - 0x3F3504F3) >> 23)  # Leaves a mantissa from √½ to √2.
    mantissa = np.int32(bits - (exponent << 23)).view(f32)
    z = (mantissa - f32(1)) / (mantissa + f32(1))
    zz = z * z
    return f32(exponent) + z * (f32(2.88539008) + zz * (f32(0.9617967) + zz * (f32(0.5768) + zz * f32(0.4286))))


@vector_kernel
def vector_sums(bounds: np.ndarray, dimensions: np.ndarray, counts: np.ndarray, weights: np.ndarray) -> np.ndarray:
    sums = np.zeros((len(VECTOR_SUMS), len(bounds) - 1))
    for row in range(len(bounds) - 1):
        own_dimensions, own_counts = dimensions[bounds[row] : bounds[row + 1]], counts[bounds[row] : bounds[row + 1]]
        total = float(own_counts.sum())
        entropy = tf_square = tfidf_square = pmi_square = 0.0
        for index in range(len(own_counts)):
            count, dimension = float(own_counts[index]), own_dimensions[index]
            log_p = lb(f32(count) / f32(total))
            entropy -= count * float(log_p)
            tf_square += count * count
            tfidf_square += count * count * weights[dimension, IDF_SQUARE]
            pmi_square += float(log_p - weights[dimension, LOG_SHARE]) ** 2
        sums[0, row], sums[1, row], sums[2, row] = total, len(own_counts), entropy / max(total, 1.0)
        sums[3, row], sums[4, row], sums[5, row] = tf_square, tfidf_square, pmi_square
    return sums


@vector_kernel
def _add_chunk(gathered: np.ndarray, length: int, s_scale: np.float32, d_scale: np.float32, sums: np.ndarray) -> None:
    shared = overlap = s_log_d = d_log_s = mixture = s_skew = d_skew = pmi_dot = confusion = f32(0)
    s_counts, d_counts, log_shares, confusion_weights = gathered[0], gathered[1], gathered[2], gathered[3]
    for index in range(length):
        fs, fd = s_counts[index], d_counts[index]
        ps, pd = fs * s_scale, fd * d_scale
        log_s, log_d, log_both = lb(ps), lb(pd), lb(ps + pd)
        both = min(fd, f32(1))
        shared += both
        overlap += min(ps, pd)
        s_log_d += ps * lb(f32(2) * fd + f32(1))
        d_log_s += pd * lb(f32(2) * fs + f32(1))
        mixture += ps * (log_s - log_both) + pd * (log_d - log_both)
        s_skew += ps * (log_s - lb(f32(99) * pd + ps))
        d_skew += pd * (log_d - lb(f32(99) * ps + pd))
        pmi_dot += both * (log_s - log_shares[index]) * (log_d - log_shares[index])
        confusion += fs * fd * confusion_weights[index]
    for index, value in enumerate((shared, overlap, s_log_d, d_log_s, mixture, s_skew, d_skew, pmi_dot, confusion)):
        sums[index] += value


@vector_kernel
def _add_candidate_sums(
    dimensions: np.ndarray, counts: np.ndarray, spread: np.ndarray, weights: np.ndarray, sums: np.ndarray
) -> None:
    """The boolean, tf and tfidf dot products of a sparse vector with a spread one."""
    boolean, tf, tfidf = 0, 0.0, 0.0
    for index in range(len(dimensions)):
        other = spread[dimensions[index]]
        product = float(counts[index]) * other
        boolean += other != 0
        tf += product
        tfidf += product * weights[dimensions[index], IDF_SQUARE]
    sums[0], sums[1], sums[2] = boolean, tf, tfidf


@vector_kernel
def pair_sums(
    sparser: np.ndarray,
    denser: np.ndarray,
    bounds: np.ndarray,
    dimensions: np.ndarray,
    counts: np.ndarray,
    totals: np.ndarray,
    own_bounds: np.ndarray,
    own_dimensions: np.ndarray,
    own_counts: np.ndarray,
    weights: np.ndarray,
) -> np.ndarray:
    """A row of PAIR_SUMS for each candidate, given its words' rows and its own vector. Sort by `denser` first."""
    sums = np.zeros((len(sparser), len(PAIR_SUMS)))
    d_spread, s_spread = np.zeros(len(weights), np.uint32), np.zeros(len(weights), np.uint32)
    gathered = np.empty((4, CHUNK), f32)
    for candidate in range(len(sparser)):
        s, d = sparser[candidate], denser[candidate]
        if not candidate or d != denser[candidate - 1]:
            d_spread[:] = 0
            for entry in range(bounds[d], bounds[d + 1]):
                d_spread[dimensions[entry]] = counts[entry]
        own = slice(own_bounds[candidate], own_bounds[candidate + 1])
        for dimension in own_dimensions[own]:  # Only these are read, so only these need clearing.
            s_spread[dimension] = 0
        dot = np.uint64(0)  # Exact, since the distance between two like contexts is a small difference of sums.
        for start in range(bounds[s], bounds[s + 1], CHUNK):
            end = min(start + CHUNK, bounds[s + 1])
            chunk_dimensions, chunk_counts = dimensions[start:end], counts[start:end]
            for index in range(len(chunk_counts)):
                dimension, count = chunk_dimensions[index], chunk_counts[index]
                s_spread[dimension] = count
                dot += np.uint64(count) * np.uint64(d_spread[dimension])
                gathered[0, index], gathered[1, index] = count, d_spread[dimension]
                gathered[2, index], gathered[3, index] = weights[dimension, LOG_SHARE], weights[dimension, CONFUSION]
            _add_chunk(gathered, end - start, f32(1 / totals[s]), f32(1 / max(totals[d], 1.0)), sums[candidate])
        sums[candidate, 9] = dot
        _add_candidate_sums(own_dimensions[own], own_counts[own], s_spread, weights, sums[candidate, 10:13])
        _add_candidate_sums(own_dimensions[own], own_counts[own], d_spread, weights, sums[candidate, 13:16])
    return sums
