"""An exact regression, proven by a zero duality gap."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from ._data import Data, read_column, read_number, read_points, read_weights
from ._numbers import Vector, fractions
from ._optimality import OptimalSet, bounds_on_b, upper_bounds
from ._qp import minimise

MAX_POINTS = 30


@dataclass(frozen=True, eq=False, repr=False)
class Regression:
    """An optimal regression in fractions, whose duality gap is exactly zero.

    Attributes
    ----------
    C, epsilon
        As they were read.
    w, objective
        These are unique.
    b, b_interval
        The midpoint of the optimal intercepts, and the two ends.
    alpha
        The signed multipliers α − α* of least norm, positive above the tube.
    residual, slack
        Each point's yᵢ − f(xᵢ), and how far that is off the tube, at the midpoint b.

    Examples
    --------
    >>> regression([0, 1, 2], [0, 0, 4], C=1, epsilon=1).residual
    (-1/2, -3/2, 3/2)
    """

    C: Fraction
    epsilon: Fraction
    w: Vector
    b: Fraction
    b_interval: Vector
    alpha: Vector
    objective: Fraction
    residual: Vector
    slack: Vector

    def __repr__(self) -> str:
        low, high = self.b_interval
        b = f"b = {self.b}" if low == high else f"b in [{low}, {high}]"
        return (
            f"Exact regression at C = {self.C}, epsilon = {self.epsilon}\n"
            f"  w = {self.w}, {b}, objective = {self.objective}\n"
            f"  alpha = {self.alpha}"
        )


def regression(
    X: Any,
    y: Any,
    C: Any = 1,
    epsilon: Any = "1/10",
    *,
    weights: Any = None,
    intercept: bool = True,
) -> Regression:
    """Minimise ½‖w‖² + C Σ weightᵢ · max(0, abs(yᵢ − w·xᵢ − b) − ε) exactly.

    It takes at most 30 points, and a finite C. Numbers are read as by ``solve``.

    Examples
    --------
    >>> regression(range(6), [0, 2, 1, 3, 4, 9], C=0.1, epsilon=0.5)
    Exact regression at C = 1/10, epsilon = 1/2
      w = (2/3), b = 5/6, objective = 34/45
      alpha = (-1/10, 1/90, -1/10, 0, 4/45, 1/10)
    """
    X = read_points(X, intercept, MAX_POINTS, "softmargin.RegressionProblem")
    n, C, epsilon = len(X), read_number(C, "C"), read_number(epsilon, "epsilon")
    y, weights = read_column(y, "y", n), read_weights(weights, n)
    if C <= 0 or epsilon < 0:
        raise ValueError(f"C is {C} and epsilon {epsilon}; pass C > 0 and epsilon ≥ 0.")

    # Each point enters twice: it must lie neither above the tube nor below.
    signs = fractions([1] * n + [-1] * n)
    data = Data(np.vstack([X, X]), signs, np.tile(weights, 2), bool(intercept))
    margin, upper = signs * np.tile(y, 2) - epsilon, upper_bounds(data, C)
    alpha, _ = minimise(data.Q, -margin, data.balance, [0] * len(data.balance), upper)
    w = alpha @ data.signed
    lows, highs = bounds_on_b(data, alpha, upper, w, target=margin)
    ends = max(lows), min(highs)
    b = (ends[0] + ends[1]) / 2
    surplus = signs * (data.X @ w + b) - margin
    alpha = OptimalSet.around(data, alpha, upper, 1 + surplus).least_norm()

    def slack(b: Fraction) -> Any:
        return fractions(np.maximum(0, abs(y - X @ w - b) - epsilon))

    c = alpha[:n] - alpha[n:]
    objective = c @ y - epsilon * abs(c).sum() - (c @ X) @ (c @ X) / 2
    is_feasible = all(abs(c) <= C * weights) and not (intercept and c.sum())
    primals = {w @ w / 2 + C * (weights @ slack(end)) for end in ends}
    if not is_feasible or primals != {objective}:
        raise ArithmeticError("The exact duality gap is not zero; this is a bug.")
    parts = Vector(ends), Vector(c), objective, Vector(y - X @ w - b), Vector(slack(b))
    return Regression(C, epsilon, Vector(w), b, *parts)
