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

    def room(k: Indices, sign: int, error: float) -> Vector:
        both = np.where(y[k] * error > 0, alpha[k], upper[k] - alpha[k])
        return np.where(sign * y[k] >= 0, both, 0)

    # The error in Σc, over all the points or over those of each sign.
    imbalance, excess = dual.imbalance(alpha), dual.excess(alpha)
    errors = {0: imbalance} if dual.intercept else {}
    if dual.alpha_sum is not None:
        errors = {sign: (imbalance + sign * excess) / 2 for sign in (1, -1)}
    free = np.flatnonzero((alpha > 0) & (alpha < upper))[:FIRST]
    for sign, error in errors.items():
        size, k = abs(error), free
        if not (room(k, sign, error) > size).any():
            k = np.arange(len(y))
        spare = room(k, sign, error)
        if (spare > size).any():
            k = k[spare > size]
            rows = np.append(rows, k[slopes(k, size).argmin()])
            moves = np.append(moves, size)
        else:  # No one point can make it up, as near the largest ν, so all do.
            rows = np.append(rows, k[spare > 0])
            moves = np.append(moves, spare[spare > 0])
    # A sum is itself rounded, which can hide an error.
    distance = (moves + EPSILON * alpha.sum()) @ dual.gram.lengths[rows]
    is_zero = not dual.gram.net(alpha).any()
    return float(moves @ slopes(rows, moves)), 0.0 if is_zero else float(distance)
