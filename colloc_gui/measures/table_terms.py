"""A block of contingency tables, and the terms that several measures share, each computed at most once."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

_EXACT_BELOW = 256
_SMALL_REMAINDERS = np.array([0.0] + [math.lgamma(k + 1) - k * math.log(k) + k for k in range(1, _EXACT_BELOW)])


def factorial_remainder(counts: np.ndarray) -> np.ndarray:
    """ln k! − (k ln k − k) for whole k. It stays small, whereas sums of ln k! cancel to noise on a large corpus."""
    inverse = 1 / counts
    remainder = 0.5 * np.log(2 * np.pi * counts) + inverse * (1 / 12 - inverse * inverse / 360)
    small = np.flatnonzero(counts < _EXACT_BELOW)
    remainder[small] = _SMALL_REMAINDERS.take(counts[small].astype(np.intp), mode="clip")
    return remainder


class _term:
    """Like functools.cached_property, whose lock in Python 3.11 lets only one thread compute at a time."""

    def __init__(self, compute: Callable[[Any], np.ndarray]) -> None:
        self._compute = compute

    def __get__(self, tables: Any, owner: type | None = None) -> np.ndarray:
        value = tables.__dict__[self._compute.__name__] = self._compute(tables)
        return value


class Tables:
    """Cells a, b, c and d, with row total R, column total C and sample size N."""

    def __init__(self, a: np.ndarray, b: np.ndarray, c: np.ndarray, d: np.ndarray) -> None:
        self.a, self.b, self.c, self.d = a, b, c, d
        self.R, self.C, self.not_R, self.not_C = a + b, a + c, c + d, b + d
        self.N = self.R + self.not_R

    def with_halves(self, rows: np.ndarray) -> "Tables":
        """These rows, with ½ in each empty cell."""
        return Tables(*(np.maximum(cell[rows], 0.5) for cell in (self.a, self.b, self.c, self.d)))

    @_term
    def ad(self) -> np.ndarray:
        return self.a * self.d

    @_term
    def bc(self) -> np.ndarray:
        return self.b * self.c

    @_term
    def cross(self) -> np.ndarray:
        """ad − bc, which is N(a − E). Differences of probabilities are rewritten with it to keep their digits."""
        return self.ad - self.bc

    @_term
    def excess(self) -> np.ndarray:
        return self.cross / self.N

    @_term
    def RC(self) -> np.ndarray:
        return self.R * self.C

    @_term
    def E(self) -> np.ndarray:
        return self.RC / self.N

    @_term
    def expected_b(self) -> np.ndarray:
        return self.R * self.not_C / self.N

    @_term
    def expected_c(self) -> np.ndarray:
        return self.not_R * self.C / self.N

    @_term
    def expected_d(self) -> np.ndarray:
        return self.not_R * self.not_C / self.N

    @_term
    def agreeing(self) -> np.ndarray:
        return self.a + self.d

    @_term
    def apart(self) -> np.ndarray:
        return self.b + self.c

    @_term
    def expected_apart(self) -> np.ndarray:
        return self.expected_b + self.expected_c

    @_term
    def rarer(self) -> np.ndarray:
        return np.minimum(self.R, self.C)

    @_term
    def commoner(self) -> np.ndarray:
        return np.maximum(self.R, self.C)

    @_term
    def joint(self) -> np.ndarray:
        return self.a / self.N

    @_term
    def y_given_x(self) -> np.ndarray:
        return self.a / self.R

    @_term
    def x_given_y(self) -> np.ndarray:
        return self.a / self.C

    @_term
    def confidence(self) -> np.ndarray:
        return self.a / self.rarer

    @_term
    def dice(self) -> np.ndarray:
        return 2 * self.a / (self.R + self.C)

    @_term
    def log_a(self) -> np.ndarray:
        return np.log2(self.a)

    @_term
    def pmi(self) -> np.ndarray:
        return np.log2(self.a * self.N / self.RC)

    @_term
    def mutual_dependency(self) -> np.ndarray:
        return np.log2(self.a * self.a / self.RC)

    @_term
    def cosine(self) -> np.ndarray:
        return self.a / np.sqrt(self.RC)

    @_term
    def root_margins(self) -> np.ndarray:
        return np.sqrt(self.RC * (self.not_R * self.not_C))

    @_term
    def phi(self) -> np.ndarray:
        return self.cross / self.root_margins

    @_term
    def root_ad(self) -> np.ndarray:
        return np.sqrt(self.ad)

    @_term
    def root_bc(self) -> np.ndarray:
        return np.sqrt(self.bc)

    @_term
    def evidence_a(self) -> np.ndarray:
        return _evidence(self.a, self.excess / self.E)

    @_term
    def evidence_b(self) -> np.ndarray:
        return _evidence(self.b, -self.excess / self.expected_b)

    @_term
    def evidence_c(self) -> np.ndarray:
        return _evidence(self.c, -self.excess / self.expected_c)

    @_term
    def log_likelihood(self) -> np.ndarray:
        evidence_d = _evidence(self.d, self.excess / self.expected_d)
        return 2 * np.maximum(self.evidence_a + (self.evidence_b + self.evidence_c) + evidence_d, 0)

    @_term
    def remainder_a(self) -> np.ndarray:
        return factorial_remainder(self.a)

    @_term
    def u_cost(self) -> np.ndarray:
        return np.log2(1 + self.rarer / self.commoner)

    @_term
    def s_cost(self) -> np.ndarray:
        return 1 / np.sqrt(np.log2(2 + (self.rarer - self.a) / (self.a + 1)))

    @_term
    def r_cost(self) -> np.ndarray:
        return np.log2(1 + self.y_given_x) * np.log2(1 + self.x_given_y)

    @_term
    def added_value(self) -> np.ndarray:
        return np.maximum(self.excess / self.R, self.excess / self.C)

    @_term
    def delta_p(self) -> np.ndarray:
        return self.cross / (self.R * self.not_R)

    @_term
    def reverse_delta_p(self) -> np.ndarray:
        return self.cross / (self.C * self.not_C)


def _evidence(observed: np.ndarray, relative_excess: np.ndarray) -> np.ndarray:
    """f ln(f/E), with 0 ln 0 = 0. For the large cells f/E is so near 1 that only log1p keeps its digits."""
    evidence = observed * np.log1p(relative_excess)
    evidence[observed == 0] = 0
    return evidence
