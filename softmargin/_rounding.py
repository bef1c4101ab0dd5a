"""Estimate how much of a computed duality gap could be rounding error.

A gap that happens to round to zero proves nothing, so "converged" needs the gap
plus this estimate to be within the tolerance. It takes the errors of a sum's terms
to be independent, so it is realistic and not a worst case.
"""

import numpy as np

from ._problem import Problem
from ._tiles import tiles
from ._types import EPSILON, Vector

# An error below this share of Σα is not worth a pass over the data to sharpen.
NEGLIGIBLE = 1e-12


def objective_error(
    problem: Problem, alpha: Vector, w: Vector | None, b: float, z: Vector, norm: float
) -> float:
    space = problem._space
    if w is None:
        lengths = np.sqrt(np.abs(space.diagonal))
        z_error = EPSILON * (lengths * np.linalg.norm(alpha * lengths) + abs(b))
        return float(alpha @ z_error) + _primal_error(problem, z, z_error, norm)

    size = np.abs(w)
    shift = float(np.abs(space.centre) @ size) + abs(b)

    def error(scores: Vector | float, spread: Vector) -> float:
        """Given the size of the terms in each score, and in each part of Σ αyx."""
        z_error, w_error = EPSILON * (scores + shift) / 2, EPSILON * spread
        dual_error = float(w_error @ (size + w_error / 2))
        return dual_error + _primal_error(problem, z, z_error, norm)

    rough = error(float(space.reach @ size), np.linalg.norm(alpha) * space.reach)
    if rough <= NEGLIGIBLE * alpha.sum():
        return rough
    # One far point would otherwise blur all the rest.
    scores, squares = np.empty_like(z), np.zeros_like(w)
    scale = alpha.max() or 1.0
    for rows in tiles(space.n, min(4096, 256 + space.n // 8)):
        A = abs(space.points[rows])
        scores[rows] = A @ size
        squares += (alpha[rows] / scale) ** 2 @ (A * A)
    return error(scores, scale * np.sqrt(squares))


def _primal_error(
    problem: Problem, z: Vector, z_error: Vector | float, norm: float
) -> float:
    """Return what the objective would gain if every margin fell by its error."""
    if problem._is_hard:
        counted = problem.weights > 0
        fall = ((z[counted].min() - z) + z_error)[counted].max()
        return abs(norm) * float(fall)
    extra_slack = (1 - z) + z_error
    np.clip(extra_slack, 0, z_error, out=extra_slack)
    if problem._is_squared:
        extra_slack *= 2 * np.maximum(0, 1 - z) + extra_slack
    return float(problem.cost @ extra_slack)
