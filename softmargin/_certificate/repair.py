"""Allow for multipliers that miss their constraints by a little.

Only a feasible α bounds the optimum, and rounding leaves none exactly so. An error
that is tiny beside Σα can still be all of w, where large multipliers cancel. So the
bounds are those of a feasible α nearby: this one, with a few multipliers moved.
"""

import numpy as np

from .._dual import DualQP
from .._types import EPSILON, Indices, Vector

# The search for a point to move starts with this many of the free ones.
FIRST = 100


def repair(dual: DualQP, alpha: Vector, shortfall: Vector) -> tuple[float, float]:
    """Return the moves' first-order loss of objective, and how far they move Σcx."""
    y, upper, ridge = dual.y, dual.upper, dual.ridge
    rows, moves = np.arange(0), np.zeros(0)
    if dual.outside(alpha):
        given, alpha = alpha, np.clip(alpha, 0, upper)
        rows = np.flatnonzero(given != alpha)
        moves = np.abs(given - alpha)[rows]

    def slopes(k: Indices, move: Vector | float) -> Vector:
        return np.abs(shortfall[k] - ridge[k] * alpha[k]) + ridge[k] * move / 2

    def movable(k: Indices, sign: int, error: float) -> Indices:
        room = np.where(y[k] * error > 0, alpha[k], upper[k] - alpha[k])
        return k[(sign * y[k] >= 0) & (room >= abs(error))]

    # The error in Σc, over all the points or over those of each sign.
    imbalance, excess = dual.imbalance(alpha), dual.excess(alpha)
    errors = {0: imbalance} if dual.intercept else {}
    if dual.alpha_sum is not None:
        errors = {sign: (imbalance + sign * excess) / 2 for sign in (1, -1)}
    free = np.flatnonzero((alpha > 0) & (alpha < upper))[:FIRST]
    for sign, error in errors.items():
        k = movable(free, sign, error)
        k = k if len(k) else movable(np.arange(len(y)), sign, error)
        if len(k):  # Otherwise the sum needs every α to be bound, and they are.
            rows = np.append(rows, k[slopes(k, abs(error)).argmin()])
            moves = np.append(moves, abs(error))
    # A sum is itself rounded, which can hide an error.
    distance = (moves + EPSILON * alpha.sum()) @ dual.gram.lengths[rows]
    is_zero = not dual.gram.net(alpha).any()
    return float(moves @ slopes(rows, moves)), 0.0 if is_zero else float(distance)
