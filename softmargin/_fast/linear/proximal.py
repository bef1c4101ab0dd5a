"""A large linear problem of any shape: proximal steps on the dual (Rockafellar, 1976).

Adding −‖α − α₀‖²/2σ to the dual makes the primal smooth, with
α = clip(α₀ − σ × surplus, 0, upper). Newton's method minimises it, by conjugate
gradients, and then α₀ moves to α and σ grows. The preconditioner undoes the scales of
the columns, which are what defeat coordinate descent. X is only ever multiplied.
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse.linalg import LinearOperator, cg

from ..._dual import DualQP
from ..._types import Indices, Vector
from ...solvers import Step
from .smoothed import Points, Ramp, steepest_descent, step_length

ROUNDS = 60
NEWTON_STEPS = 25
CG_STEPS = 500
GROWTH = 4.0


def solve_proximal(dual: DualQP, alpha: Vector) -> Iterator[Step]:
    """A step is one Newton step."""
    upper, length = dual.upper, np.median(dual.gram.diagonal) or 1.0
    sigma = min(float(np.median(upper)), 10 / length)
    v = np.zeros(dual.gram.points.shape[1] + 1)
    for _ in range(ROUNDS):
        slope = 1 / (dual.ridge + 1 / sigma)
        points, centre = Points.of(dual, slope), alpha
        ramp, u = Ramp(alpha / sigma, 1.0, upper / slope), points.surplus(v)
        for count in range(1, NEWTON_STEPS + 1):
            descent, curved = steepest_descent(points, ramp, v, u)
            dv = _newton_direction(points, curved, descent)
            du, fall = points.margins(dv), float(descent @ dv)
            t = step_length(points, ramp, v, dv, u, du, fall)
            v, u = v + t * dv, u + t * du
            share = ramp(u)
            alpha = np.where(share == ramp.top, upper, slope * share)
            yield Step(alpha=dual.made_feasible(alpha), w=v[:-1])
            # Solve no more finely than the outer step moves.
            enough = 0.01 * np.sum((alpha - centre) ** 2) / sigma + 1e-28 * alpha.sum()
            is_quick = count <= NEWTON_STEPS // 2
            if fall <= enough:
                break
        if np.abs(alpha - centre).max() < 1e-15 * sigma:
            return
        if is_quick:
            sigma *= GROWTH


def _newton_direction(points: Points, curved: Indices, descent: Vector) -> Vector:
    """Solve roughly, with b eliminated by measuring from the curved points' mean."""
    A, weights = points.X[curved], points.cost[curved]
    total, d = weights.sum() or points.cost.sum(), A.shape[1]
    mean, At = weights @ A / total * points.intercept, A.T

    def hessian(u: Vector) -> Vector:
        scores = weights * (A @ u - mean @ u)
        return u + At @ scores - mean * scores.sum()

    diagonal = 1 + np.maximum(weights @ (A * A) - total * mean**2, 0)
    dw, _ = cg(
        LinearOperator((d, d), hessian, dtype=float),
        descent[:-1] - mean * descent[-1],
        rtol=1e-3,
        maxiter=CG_STEPS,
        M=LinearOperator((d, d), lambda u: u / diagonal, dtype=float),
    )
    return np.append(dw, descent[-1] / total - mean @ dw)
