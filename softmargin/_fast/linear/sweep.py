"""The compiled inner loop of dual coordinate descent on a CSR matrix."""

from typing import Any

import numpy as np

from ..._jit import jit
from ..._types import Indices, Matrix, Vector

# The columns of the table of points. One point's entries share a cache line.
ALPHA, SIGN, MARGIN, UPPER, RIDGE, LENGTH = range(6)


@jit(fastmath={"reassoc", "contract"}, error_model="numpy")
def sweep(
    rows: Indices,
    indptr: Any,
    indices: Any,
    data: Vector,
    table: Matrix,
    w: Vector,
    b: float,
    rho: float,
    threshold: float,
    active: Any,
) -> tuple[float, float, float, float]:
    """Give each row's multiplier its best value, with b moving by rho × Δ Σαy.

    A row that is pressed against an end of its range by more than ``threshold`` is
    marked as not active. Returns b, the change in Σαy, the steepest slope that a
    multiplier could follow, and the sum of the points' shares of the gap as met.
    """
    steepest = gap = change = 0.0
    for i in rows:
        first, last = np.uint64(indptr[i]), np.uint64(indptr[i + 1])
        score = 0.0
        for k in range(first, last):
            score += data[k] * w[indices[k]]
        alpha, y, upper = table[i, ALPHA], table[i, SIGN], table[i, UPPER]
        ridge = table[i, RIDGE]
        slope = table[i, MARGIN] - y * (score + b) - ridge * alpha
        if (alpha == 0 and slope <= 0) or (alpha == upper and slope >= 0):
            active[i] = abs(slope) <= threshold
            continue
        steepest = max(steepest, abs(slope))
        curvature = max(table[i, LENGTH] + rho + ridge, 1e-200)
        best = min(max(alpha + slope / curvature, 0.0), upper)
        if ridge > 0:
            gap += slope * slope / (2 * ridge)
        else:
            # At a huge C, scaling w up removes slack for less than its loss.
            gap += (
                slope * min(upper - alpha, 30 * best) if slope > 0 else -slope * alpha
            )
        move = (best - alpha) * y
        table[i, ALPHA] = best
        b, change = b + rho * move, change + move
        for k in range(first, last):
            w[indices[k]] += move * data[k]
    return b, change, steepest, gap


@jit()
def shuffled(rows: Indices, active: Any, seed: int) -> Indices:
    """Return the active rows in an order drawn by a linear congruential generator."""
    order, count, state = np.empty_like(rows), 0, np.uint64(seed)
    for i in rows:
        if active[i]:
            state = state * np.uint64(6364136223846793005) + np.uint64(seed | 1)
            place = (state >> np.uint64(32)) * np.uint64(count + 1) >> np.uint64(32)
            order[count] = order[place]
            order[place] = i
            count += 1
    return order[:count]
