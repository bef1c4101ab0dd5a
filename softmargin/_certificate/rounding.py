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
    gram = dual.gram
    if w is not None:
        # Lengths alone give a rough estimate, with no pass over the data.
        shift = float(np.abs(gram.centre) @ np.abs(w)) + abs(b)
        z_error = gram.lengths * (EPSILON * norm**0.5 / 2) + EPSILON * shift / 2
        growth = 1 + len(z) ** 0.5 / 4  # Of a sum's error, if its terms share a sign.
        spread = EPSILON * growth * float(gram.net(alpha) @ gram.lengths)
        above, below = (
            _slack_error(dual, z, z_error, norm),
            spread * (norm**0.5 + spread / 2),
        )
        if above + below <= enough:
            return above, below
    z_error, sum_error = errors(dual, alpha, w, b)
    above = _slack_error(dual, z, z_error, norm)
    if w is not None:
        return above, float(sum_error @ (np.abs(w) + sum_error / 2))
    below = float(gram.net(alpha) @ z_error) / 2
    return above + below, below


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
