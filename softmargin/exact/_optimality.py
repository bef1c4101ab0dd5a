"""What the KKT conditions say about b and α, once one optimal α is known."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from ._data import Data
from ._numbers import Fractions, fractions
from ._qp import minimise


def upper_bounds(data: Data, C: Fraction | float) -> Fractions:
    """Each C·weightᵢ. A point with no weight is absent even from the hard margin."""
    return np.array([C * each if each else 0 for each in data.weights], dtype=object)


def bounds_on_b(
    data: Data, alpha: Any, upper: Any, w: Any, target: Any = 1
) -> tuple[Any, Any]:
    """The lower and upper bounds that the points put on b.

    A point with α below C needs z ≥ target, and one with α above zero needs
    z ≤ target. The arguments may be numbers or formulas in C.
    """
    on_margin = data.y * target - data.X @ w
    below_upper, above_zero, positive = alpha != upper, alpha != 0, data.y > 0
    lows = on_margin[np.where(positive, below_upper, above_zero)]
    highs = on_margin[np.where(positive, above_zero, below_upper)]
    if data.intercept:
        return lows, highs
    # Holding b at zero is one more bound on each side.
    return np.append(lows, 0 * w[0]), np.append(highs, 0 * w[0])


@dataclass(frozen=True, eq=False)
class OptimalSet:
    """Every optimal α: those off the margin are fixed, and the rest satisfy Aα = r."""

    fixed: Fractions
    loose: np.ndarray
    A: Fractions
    r: Fractions
    upper: Fractions

    @classmethod
    def around(cls, data: Data, alpha: Any, upper: Any, z: Any) -> "OptimalSet":
        """Multipliers on the margin may move, provided that w and Σαᵢyᵢ do not."""
        loose = np.flatnonzero((z == 1) & (upper != 0))
        A = np.vstack([data.signed.T, *data.balance])[:, loose]
        return cls(alpha, loose, A, A @ alpha[loose], upper[loose])

    def least_norm(self) -> Fractions:
        k = len(self.loose)
        return self._minimiser(np.eye(k, dtype=object), [0] * k)

    def range_of(self, i: int) -> tuple[Fraction, Fraction]:
        k = len(self.loose)
        if i not in self.loose:
            return self.fixed[i], self.fixed[i]
        flat = np.zeros((k, k), dtype=object)
        pick = fractions(int(j == i) for j in self.loose)
        return self._minimiser(flat, pick)[i], self._minimiser(flat, -pick)[i]

    def _minimiser(self, Q: Any, c: Any) -> Fractions:
        alpha = fractions(self.fixed)
        if len(self.loose):
            alpha[self.loose], _ = minimise(Q, c, self.A, self.r, self.upper)
        return alpha
