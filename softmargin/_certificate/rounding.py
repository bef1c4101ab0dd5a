"""Estimate how much of a computed duality gap could be rounding error.

A gap that happens to round to zero proves nothing, so "converged" needs the gap
plus this estimate to be within the tolerance. It takes the errors of a sum's terms
to be independent, unless their points are the same. So it is realistic, and not a
worst case.
"""

import numpy as np

from .._dual import DualQP
from .._gram.gram import Gram
from .._gram.tiles import tiles
from .._types import EPSILON, Vector
from ..kernels import Polynomial


def amplification(gram: Gram) -> int:
    """A power multiplies the relative error of what it raises."""
    return gram.kernel.degree if type(gram.kernel) is Polynomial else 1


def errors(
    dual: DualQP, alpha: Vector, w: Vector | None, b: float
) -> tuple[Vector, Vector]:
    """Return the error in each margin and, for a linear model, in each part of Σcx."""
    gram, scale = dual.gram, alpha.max() or 1.0
    c, repeats = gram.net(alpha) * dual.y / scale, gram.repeats
    if w is None:
        lengths = gram.lengths
        terms = amplification(gram) * scale * np.linalg.norm(c * repeats**0.5 * lengths)
        return EPSILON * (lengths * terms + abs(b)), np.zeros(0)
    size = np.abs(w)
    # One far point, or one large column, would blur all the rest in a rough estimate.
    scores, (squares, so_far) = np.empty(len(gram)), np.zeros((2, len(w)))
    for rows in tiles(len(gram), min(4096, 256 + len(gram) // 8)):
        A = gram.points[rows]
        scores[rows] = abs(A) @ size
        squares += (repeats[rows] * c[rows] ** 2) @ (A * A)
        # Each addition rounds the sum so far, which grows if the classes are sorted.
        so_far += c[rows] @ A
        squares += (repeats[rows] * (c[rows] != 0)) @ (A != 0) * so_far**2 / 12
    scores += np.abs(gram.centre) @ size + abs(b)
    return EPSILON * scores / 2, EPSILON * scale * np.sqrt(squares)


def objective_errors(
    dual: DualQP,
    alpha: Vector,
    w: Vector | None,
    b: float,
    z: Vector,
    norm: float,
    enough: float,
) -> tuple[float, float]:
    """Return the errors in the primal and the dual, roughly if within ``enough``."""
    for estimate in (_rough_errors, errors):
        z_error, sum_error = estimate(dual, alpha, w, b)
        above = _slack_error(dual, z, z_error, norm)
        if w is None:
            below = float(dual.gram.net(alpha) @ z_error) / 2
            above += below
        else:
            size = np.abs(w) if estimate is errors else norm**0.5
            below = float(sum_error @ (size + sum_error / 2))
        if above + below <= enough:
            break
    return above, below


def _rough_errors(
    dual: DualQP, alpha: Vector, w: Vector | None, b: float
) -> tuple[Vector, Vector]:
    """Overestimate from the lengths alone. The error in Σcx is given as one length."""
    gram = dual.gram
    terms = EPSILON * (gram.net(alpha) @ gram.lengths)
    if w is None:
        return amplification(gram) * terms * gram.lengths + EPSILON * b, np.zeros(0)
    shift = np.abs(gram.centre) @ np.abs(w) + b
    z_error = gram.lengths * (EPSILON * np.linalg.norm(w) / 2) + EPSILON * shift / 2
    # A sum's error grows like this if its terms share a sign.
    return z_error, np.array([terms * (1 + len(alpha) ** 0.5 / 4)])


def cancels(dual: DualQP, alpha: Vector) -> bool:
    """Whether Σcx is zero, to within the rounding of its terms."""
    gram, c = dual.gram, alpha * dual.y
    if gram.kernel is None:
        return bool((abs(gram.weights(c)) <= 1e-12 * (alpha @ abs(gram.points))).all())
    z_error, _ = errors(dual, alpha, None, 0.0)
    return bool(abs(c @ gram.expansion(c)) <= 4 * alpha @ z_error)


def _slack_error(dual: DualQP, z: Vector, z_error: Vector, norm: float) -> float:
    """Return what the objective would gain if every margin fell by its error."""
    if dual.is_hard:
        return abs(norm) * float(((z.min() - z) + z_error).max())
    extra = (dual.margin - z) + z_error
    np.clip(extra, 0, z_error, out=extra)
    if not dual.is_boxed:
        extra *= 2 * np.maximum(0, dual.margin - z) + extra
    return float(dual.cost @ extra)
