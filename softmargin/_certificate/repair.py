"""Allow for multipliers that miss their constraints by a little.

Only a feasible α bounds the optimum, and rounding leaves none exactly so. An error
that is tiny beside Σα can still be all of w, where large multipliers cancel. So the
bounds are those of a feasible α nearby: this one, with a few multipliers moved.
"""

from typing import Any

import numpy as np

from .._dual import DualQP
from .._types import EPSILON, Vector
from ..kernels import _squared_norms


def repair(dual: DualQP, alpha: Vector, shortfall: Vector) -> tuple[float, float]:
    """Return the moves' first-order loss of objective, and how far they move Σcx."""
    gram, y, upper, ridge = dual.gram, dual.y, dual.upper, dual.ridge
    inside = np.clip(alpha, 0, upper)
    rows = np.flatnonzero(inside != alpha)
    moves = np.abs(inside[rows] - alpha[rows])

    def slopes(k: Any, move: Any) -> Vector:
        return np.abs(shortfall[k] - ridge[k] * inside[k]) + ridge[k] * move / 2

    def movable(k: Any, group: Vector, error: float) -> Any:
        room = np.where(y[k] * error > 0, inside[k], upper[k] - inside[k])
        return k[(group[k] > 0) & (room >= abs(error))]

    free = np.flatnonzero((inside > 0) & (inside < upper))
    for group, error in zip(dual.sums, dual.imbalances(inside * y), strict=True):
        k = movable(free, group, error)
        k = k if len(k) else movable(np.arange(len(y)), group, error)
        if len(k):  # Otherwise the sum needs every α to be bound, and they are.
            rows = np.append(rows, k[slopes(k, abs(error)).argmin()])
            moves = np.append(moves, abs(error))
    loss = float(moves @ slopes(rows, moves))
    if not gram.net(alpha).any():
        return loss, 0.0
    is_linear = gram.kernel is None
    lengths = (
        _squared_norms(gram.points[rows]) ** 0.5 if is_linear else gram.lengths[rows]
    )
    # A sum is itself rounded, which can hide an error.
    return loss, float((moves + EPSILON * inside.sum()) @ lengths)
