"""Judge many classifications at once, under the hinge with an intercept.

These are the sums of ``judge`` and its first bound on the model, over all the pairs of
a batch together. Whatever they cannot prove is left to ``judge`` itself.
"""

from typing import NamedTuple

import numpy as np

from .._dual import FEASIBILITY
from .._gram.gram import Gram
from .._gram.pairs import Batch, Blocks, add_sums
from .._jit import jit
from .._types import EPSILON, Indices, Mask, Vector
from . import DEFAULT_TOL, model_tolerance
from .rounding import amplification


class Bounds(NamedTuple):
    """``violations`` has an entry for each point, and the rest for each pair.

    The intercepts are those of the Gram matrix's own points, which may be centred.
    """

    proved: Mask
    primal: Vector
    dual: Vector
    gap: Vector
    noise: Vector
    w_error: Vector
    model_error: Vector
    least_b: Vector
    greatest_b: Vector
    violations: Vector


@np.errstate(all="ignore")
def judge_batch(
    gram: Gram, batch: Batch, upper: Vector, c: Vector, tol: float
) -> Bounds:
    """Bound each pair's optimum. ``upper`` and c = αy list the batch's points."""
    starts, y, alpha = batch.spans[:, 4], batch.y, c * batch.y
    counts = batch.spans[:, 5] - starts

    def total(values: Vector) -> Vector:
        return np.add.reduceat(values, starts)

    scores, low, high = _scores_and_intercepts(batch.blocks, batch.spans, y, upper, c)
    b, norm, size = (low + high) / 2, total(c * scores), total(alpha)
    shortfall = 1 - y * (scores + b.repeat(counts))
    slack = np.maximum(shortfall, 0)
    primal = norm / 2 + total(upper * slack)
    lengths, shift, imbalance = gram.lengths[batch.points], np.abs(b), np.abs(total(c))
    # As in ``repair``, but allowing for the longest point and the farthest b.
    moved = (imbalance + EPSILON * size) * np.maximum.reduceat(lengths, starts)
    dual = size - (norm + moved**2) / 2 - imbalance * np.maximum(-low, high)

    # As if every point were repeated, which spares a search for those that are.
    terms = amplification(gram) * total(alpha * lengths)
    if gram.kernel is None:
        # w will score the points where they were before they were centred.
        shift += np.linalg.norm(gram.centre) * np.sqrt(np.abs(norm))
    z_error = EPSILON * (lengths * terms.repeat(counts) + shift.repeat(counts))
    noise = total(upper * np.clip(shortfall + z_error, 0, z_error) + alpha * z_error)
    gap = (primal - dual) / primal
    w_error = np.sqrt((np.abs(gap) + 4 * EPSILON) * primal + noise) + moved
    model_error = w_error / np.sqrt(norm - total(alpha * z_error))
    noise /= primal

    proved = np.logical_and.reduceat((alpha >= 0) & (alpha <= upper), starts)
    proved &= imbalance <= FEASIBILITY * size
    proved &= (np.abs(gap) + noise <= tol) & (noise >= 0) & (noise <= DEFAULT_TOL)
    proved &= model_error <= model_tolerance(tol)
    violations = alpha * (slack - shortfall) + (upper - alpha) * slack
    bounds = primal, dual, gap, noise, w_error, model_error
    return Bounds(proved, *bounds, low, high, violations)


@jit()
def _scores_and_intercepts(
    blocks: Blocks, spans: Indices, y: Vector, upper: Vector, c: Vector
) -> tuple[Vector, Vector, Vector]:
    scores, low, high = np.zeros(len(c)), np.zeros(len(spans)), np.zeros(len(spans))
    for pair in range(len(spans)):
        span = spans[pair]
        own = slice(span[4], span[5])
        add_sums(blocks, span, c[own], scores[own])
        low[pair], high[pair] = _best_intercepts(
            y[own], upper[own], c[own], scores[own]
        )
    return scores, low, high


@jit(inner=True)
def _best_intercepts(
    y: Vector, upper: Vector, c: Vector, scores: Vector
) -> tuple[float, float]:
    """Bisect on the knots of ``intercept.py``, which needs no sorting.

    The trials come from the free points first, as their knots lie at the answer.
    """
    below, above = -np.inf, np.inf
    for trial in range(2 * len(y)):
        i = trial % len(y)
        b = y[i] - scores[i]
        if not below < b < above or (trial == i and not 0 < abs(c[i]) < upper[i]):
            continue
        behind = ahead = 0.0
        for k in range(len(y)):
            knot = y[k] - scores[k]
            behind += upper[k] * ((y[k] < 0) & (knot <= b))
            ahead += upper[k] * ((y[k] > 0) & (knot > b))
        # Weights such as 0.1 + 0.2 and 0.3 are meant to balance.
        if abs(behind - ahead) <= 1e-13 * behind:
            for k in range(len(y)):
                if b < y[k] - scores[k] < above:
                    above = y[k] - scores[k]
            return b, above
        below, above = (b, above) if behind < ahead else (below, b)
    return above, above
