"""The exact solution at one value of C, proven by a zero duality gap."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import inf
from typing import Any

import numpy as np

from ._data import Data, read_C, read_data
from ._numbers import Fractions, Vector, fractions
from ._optimality import OptimalSet, bounds_on_b, upper_bounds
from ._qp import NoOptimum, minimise

MAX_POINTS = 60


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """An optimum in fractions, whose duality gap is exactly zero.

    Attributes
    ----------
    C
        As it was read: a fraction, or ``inf``.
    w, objective
        These are unique.
    b, b_interval
        The midpoint of the optimal intercepts, and the two ends.
    alpha
        The optimal α of least norm. It is unique, so it shares the data's symmetries.
    z, slack
        Each point's yᵢf(xᵢ) and max(0, 1 − zᵢ), at the midpoint b.

    Examples
    --------
    >>> fit = solve([[0], [1]], [-1, 1])
    >>> fit.b_interval, fit.slack
    ((-1, 0), (1/2, 1/2))
    """

    C: Fraction | float
    w: Vector
    b: Fraction
    b_interval: Vector
    alpha: Vector
    objective: Fraction
    slack: Vector
    z: Vector
    _optimal_set: OptimalSet = field(kw_only=True)

    def alpha_range(self, i: int) -> Vector:
        """The least and the greatest value of ``alpha[i]`` over all optimal α.

        >>> twins = solve([[0], [2], [2]], [-1, 1, 1])
        >>> twins.alpha, twins.alpha_range(1)
        ((1/2, 1/4, 1/4), (0, 1/2))
        """
        return Vector(self._optimal_set.range_of(range(len(self.alpha))[i]))

    def __repr__(self) -> str:
        low, high = self.b_interval
        b = f"b = {self.b}" if low == high else f"b in [{low}, {high}]"
        return (
            f"Exact solution at C = {self.C}\n"
            f"  w = {self.w}, {b}, objective = {self.objective}\n"
            f"  alpha = {self.alpha}"
        )


def solve(
    X: Any,
    y: Any,
    C: Any = 1,
    *,
    weights: Any = None,
    loss: str = "hinge",
    intercept: bool = True,
) -> Solution:
    """Minimise ½‖w‖² + C Σ weightᵢ · loss(yᵢ(w·xᵢ + b)) in exact arithmetic.

    A number may be an integer, a ``Fraction``, a string such as ``"4/45"``, or a
    float, which is read as it prints: 0.1 is 1/10, but ``1 / 3`` is not a third.

    Parameters
    ----------
    X : shape (n, d)
        At most 60 points with at most 10 features. A flat sequence is one feature.
    y : shape (n,)
        Labels, -1 and +1.
    C
        Positive; ``inf`` is the hard margin.
    weights : shape (n,), optional
        Non-negative; 1 by default.
    loss
        ``"hinge"`` or ``"squared_hinge"``.
    intercept
        If false, b is 0.

    Examples
    --------
    >>> solve([[-2], [-1], [1], [3], [0.2]], [-1, -1, 1, 1, -1], C=1)
    Exact solution at C = 1
      w = (4/5), b in [-29/25, -1/5], objective = 42/25
      alpha = (0, 0, 1, 0, 1)
    """
    if loss not in ("hinge", "squared_hinge"):
        raise ValueError(f'Unknown loss {loss!r}; use "hinge" or "squared_hinge".')
    data = read_data(
        X, y, weights, intercept, max_points=MAX_POINTS, instead="softmargin.solve"
    )
    return solve_data(data, read_C(C), squared=loss == "squared_hinge")


def solve_data(data: Data, C: Fraction | float, squared: bool = False) -> Solution:
    upper, ridge = _dual_terms(data, C, squared)
    Q, zeros = data.Q + np.diag(ridge), [0] * len(data.balance)
    try:
        alpha, _ = minimise(Q, [-1] * len(Q), data.balance, zeros, upper)
    except NoOptimum:
        how = "" if data.intercept else " by a plane through the origin"
        raise ValueError(
            f"There is no hard margin: the classes cannot be separated{how}; "
            "use a finite C."
        ) from None
    return complete(data, C, alpha, squared)


def complete(
    data: Data, C: Fraction | float, alpha: Fractions, squared: bool = False
) -> Solution:
    """Grow any optimal α into the whole solution, and prove it."""
    upper, ridge = _dual_terms(data, C, squared)
    w = alpha @ data.signed
    lows, highs = bounds_on_b(data, alpha, upper, w, target=1 - ridge * alpha)
    low, high = max(lows), min(highs)
    b = (low + high) / 2
    z = data.y * (data.X @ w + b)
    # The squared hinge has α = 2C·weight·ξ, so none of its multipliers can move.
    optimal_set = OptimalSet.around(data, alpha, np.where(ridge, 0, upper), z)
    alpha = optimal_set.least_norm()
    objective = _dual(data, alpha, upper, ridge)
    if any(_primal(data, C, w, end, squared) != objective for end in (low, high)):
        raise ArithmeticError("The exact duality gap is not zero; this is a bug.")
    return Solution(
        C=C,
        w=Vector(w),
        b=b,
        b_interval=Vector([low, high]),
        alpha=Vector(alpha),
        objective=objective,
        slack=Vector(fractions(np.maximum(0, 1 - z))),
        z=Vector(z),
        _optimal_set=optimal_set,
    )


def _dual_terms(
    data: Data, C: Fraction | float, squared: bool
) -> tuple[Fractions, Fractions]:
    """The bounds on α, and the ridge on Q's diagonal that replaces them if squared."""
    upper = upper_bounds(data, C)
    if squared and isinstance(C, Fraction):
        ridge = fractions(1 / (2 * bound) if bound else 0 for bound in upper)
        return upper_bounds(data, inf), ridge
    return upper, fractions([0] * len(upper))


def _primal(
    data: Data, C: Fraction | float, w: Fractions, b: Fraction, squared: bool
) -> Any:
    xi = np.maximum(0, 1 - data.y * (data.X @ w + b))
    penalty = data.weights @ (xi * xi if squared else xi)
    return w @ w / 2 + (C * penalty if penalty else 0)


def _dual(data: Data, alpha: Fractions, upper: Fractions, ridge: Fractions) -> Any:
    in_box = all(alpha >= 0) and all(alpha <= upper)
    if not in_box or any(row @ alpha for row in data.balance):
        return -inf
    w = alpha @ data.signed
    return alpha.sum() - w @ w / 2 - ridge @ (alpha * alpha) / 2
