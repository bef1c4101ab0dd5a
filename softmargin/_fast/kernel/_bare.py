"""SMO alone, for a problem so small that setting up more would cost more."""

import numpy as np

from ..._types import Matrix, Vector
from ._dual import extremes, soft_gap
from ._smo import improve_pairs

# Past this many steps a point, shrinking and Newton's method are quicker.
PATIENCE = 5


def bare_smo(K: Matrix, ends: Vector, tol: float) -> tuple[Vector, bool]:
    """Return αy, between 0 and ``ends``, and whether its gap came within ``tol``."""
    y, low, high = np.sign(ends), np.minimum(ends, 0), np.maximum(ends, 0)
    c, ridge, r = np.zeros(len(y)), np.zeros(len(y)), y.copy()
    slope, budget = tol, PATIENCE * len(y)
    while steps := improve_pairs(K, ridge, c, r, low, high, slope, budget):
        top, bottom, b = extremes(c, r, low, high)
        gap = soft_gap(c, r, low, high, ridge, b)
        allowed = 0.9 * tol * abs(float(c @ (y + r))) / 2
        if gap <= allowed:
            return c, True
        # The gap falls in step with the steepest slope.
        slope, budget = (top - bottom) * allowed / gap / 2, budget - steps
    return c, False
