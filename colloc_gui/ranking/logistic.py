"""Logistic regression with an L2 penalty (C = 1) and a free intercept.

Selection needs the curvature of each fit and thousands of warm starts, and word traits need a design that is never
multiplied out; scikit-learn offers neither.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg
from scipy.special import expit

from colloc_gui.common.progress import Progress

_MAX_STEPS = 50


def _loss(logits: np.ndarray, positive: np.ndarray, penalised: np.ndarray) -> float:
    signed = np.where(positive, -logits, logits)
    return float((np.maximum(signed, 0) + np.log1p(np.exp(-np.abs(signed)))).sum() + penalised @ penalised / 2)


def _step_size(
    logits: np.ndarray, shift: np.ndarray, positive: np.ndarray, weights: np.ndarray, step: np.ndarray
) -> float:
    """Newton's full step can overshoot where the classes are nearly separable."""
    size = 1.0
    if np.abs(shift).max() > 1:
        before = _loss(logits, positive, weights[1:])
        while size > 1e-4 and _loss(logits + size * shift, positive, (weights + size * step)[1:]) > before:
            size /= 2
    return size


def with_intercept(matrix: np.ndarray) -> np.ndarray:
    design = np.ones((len(matrix), matrix.shape[1] + 1), dtype=np.float32, order="F")
    design[:, 1:] = matrix
    return design


def _curvature(design: np.ndarray, spread: np.ndarray) -> np.ndarray:
    scaled = design * np.sqrt(spread, dtype=np.float32)[:, None]
    curvature = (scaled.T @ scaled) + np.eye(design.shape[1])
    curvature[0, 0] -= 1 - 1e-6
    return curvature


def fit_dense(
    design: np.ndarray, positive: np.ndarray, start: np.ndarray | None = None, tolerance: float = 1e-4
) -> tuple[np.ndarray, np.ndarray]:
    """Weights and their covariance, for a design whose first column is the intercept's."""
    weights = np.zeros(design.shape[1]) if start is None else start.copy()
    logits = design @ weights.astype(np.float32)
    for _ in range(_MAX_STEPS):
        chance = expit(logits)
        descent = design.T @ (positive - chance) - np.r_[0, weights[1:]]
        covariance = np.linalg.inv(_curvature(design, chance * (1 - chance)))
        step = covariance @ descent
        shift = design @ step.astype(np.float32)
        size = _step_size(logits, shift, positive, weights, step)
        weights += size * step
        logits += size * shift
        if descent @ step < tolerance:
            break
    return weights, covariance


def fit_with_traits(
    design: np.ndarray,
    facets: Sequence[tuple[sparse.csr_array, np.ndarray]],
    positive: np.ndarray,
    offset: np.ndarray,
    progress: Progress,
) -> tuple[np.ndarray, list[np.ndarray]]:
    """Weights of the dense design, and of each facet's traits. A facet is its matrix and each label's level in it."""
    dense = design.shape[1]
    seen = [np.unique(codes, return_inverse=True) for _, codes in facets]
    blocks = [matrix[levels] for (matrix, _), (levels, _) in zip(facets, seen, strict=True)]
    traits = sparse.block_diag([*blocks, sparse.csr_array((0, 0))], format="csr")
    used = np.flatnonzero(np.bincount(traits.indices))
    traits = traits[:, used].astype(np.float32)
    starts = np.cumsum([0, *(len(levels) for levels, _ in seen)])
    codes = np.array([level + start for (_, level), start in zip(seen, starts, strict=False)], dtype=np.intp)
    codes = codes.reshape(len(facets), len(positive))
    transposed = traits.T.tocsr()
    squared = transposed.power(2)

    def forward(weights: np.ndarray) -> np.ndarray:
        progress.check()
        weights = weights.astype(np.float32)  # Or else each product would first copy its matrix into doubles.
        return design @ weights[:dense] + (traits @ weights[dense:])[codes].sum(axis=0)

    def by_level(values: np.ndarray) -> np.ndarray:
        return np.bincount(codes.ravel(), np.tile(values, len(codes)), minlength=traits.shape[0]).astype(np.float32)

    def backward(values: np.ndarray) -> np.ndarray:
        return np.concatenate([design.T @ values.astype(np.float32), transposed @ by_level(values)])

    def newton_step(descent: np.ndarray, spread: np.ndarray) -> np.ndarray:
        # The measures are nearly collinear; inverting their block exactly leaves few iterations for the rest.
        inverse, diagonal = np.linalg.inv(_curvature(design, spread)), squared @ by_level(spread) + 1
        shape = (len(descent),) * 2
        curvature = LinearOperator(shape, lambda v: backward(spread * forward(v)) + penalty * v, dtype=float)
        guess = LinearOperator(
            shape, lambda v: np.concatenate([inverse @ v[:dense], v[dense:] / diagonal]), dtype=float
        )
        return cg(curvature, descent, rtol=0.1, maxiter=20, M=guess)[0]

    weights = np.zeros(dense + len(used))
    weights[0] = np.log(positive.sum() / (~positive).sum()) - offset.mean()
    penalty = np.r_[0, np.ones(len(weights) - 1)]
    logits = offset + weights[0]
    for _ in range(_MAX_STEPS):
        chance = expit(logits)
        descent = backward(positive - chance) - penalty * weights
        step = newton_step(descent, chance * (1 - chance))
        shift = forward(step)
        size = _step_size(logits, shift, positive, weights, step)
        weights += size * step
        logits += size * shift
        if descent @ step < 1e-3 * len(positive):
            break
    ends = np.cumsum([0, *(matrix.shape[1] for matrix, _ in facets)])
    trait_weights = np.zeros(ends[-1], dtype=np.float32)
    trait_weights[used] = weights[dense:]
    return weights[:dense], np.split(trait_weights, ends[1:])[:-1]
