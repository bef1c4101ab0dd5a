"""Regression in a tube, whose width is given or is found from ν.

Each point enters the dual twice: with the sign +1 it must not lie above the tube, and
with −1 not below. So its margins are y − ε and −y − ε.
"""

from dataclasses import replace
from functools import cached_property
from numbers import Real
from typing import Any, Self

import numpy as np

from .. import _inputs
from .._certificate import Certificate
from .._dual import DualQP
from .._gram.gram import Gram
from .._gram.guard import constant
from .._gram.twins import TwinGram, halves_added
from .._types import Kernel, Vector
from .base import BaseProblem, as_cost, as_flag, as_nu, power_of_two

LOSSES = ("epsilon_insensitive", "squared_epsilon_insensitive")


class Tube(BaseProblem):
    """What the two regressions share. Their multipliers are signed: α − α*."""

    C: float

    def _read(
        self, X: Any, y: Any, C: Any, kernel: Any, weights: Any, intercept: bool
    ) -> None:
        points = _inputs.as_features(X)
        y = _inputs.as_targets(y, points.shape[0])
        weights, C = _inputs.as_weights(weights, np.ones(len(y))), _finite_C(C)
        parts = {"y": y, "C": C, "weights": weights, "cost": as_cost(C, weights)}
        self._keep(X, Gram(points, kernel, intercept), intercept=intercept, **parts)

    def _with_C(self, C: float) -> Self:
        """Return the same problem at another C, sharing its kernel values."""
        C = _finite_C(C)
        return self._replace(C=C, cost=as_cost(C, self.weights))

    @cached_property
    def _origin(self) -> float:
        return float(np.median(self.y)) * self.intercept

    @cached_property
    def _unit(self) -> float:
        distances = np.abs(self.y - self._origin)
        typical = np.median(distances[distances > 0]) if distances.any() else 0
        return power_of_two(float(typical))

    def _posed(self, epsilon: float, nu: float | None, squared: bool) -> DualQP:
        n, y = 2 * len(self.y), self.y - self._origin
        signs, cost = np.repeat([1.0, -1.0], len(y)), np.tile(self.cost, 2)
        margin = (np.append(y, -y) - epsilon) / self._unit
        upper, ridge = cost / self._unit, constant(0, n)
        alpha_sum = None if nu is None else nu * float(upper.sum()) / 2
        if squared:
            upper = np.where(cost > 0, np.inf, 0)
            ridge = np.divide(0.5, cost, out=np.zeros(n), where=cost > 0)
        total = 0.0 if self.intercept else None
        return DualQP(
            TwinGram.of(self._gram), signs, margin, upper, ridge, total, alpha_sum
        )

    def _to_dual(self, alpha: Vector) -> Vector:
        return np.maximum(0, np.append(alpha, -alpha)) / self._unit

    def _from_dual(self, alpha: Any, found: Certificate) -> tuple[Any, Certificate]:
        alpha, found = super()._from_dual(alpha, found)
        found = replace(found, _z=(self.y - self._origin) - found._z[: len(self.y)])
        if alpha is None or found.violations is None:
            return None, found
        shares = halves_added(found.violations)
        return np.subtract(*alpha.reshape(2, -1)), replace(found, violations=shares)

    def _signed(self, alpha: Vector) -> Vector:
        return alpha

    def _z(self, y: Vector, scores: Vector) -> Vector:
        return y - scores

    def _slack(self, found: Certificate) -> Vector:
        return np.maximum(0, np.abs(found._z) - self._widths(found).get("epsilon", 0))

    def _predictions(self, scores: Vector) -> Any:
        return scores


class RegressionProblem(Tube):
    """Minimise ½‖w‖² + C Σ weightᵢ · max(0, abs(yᵢ − f(xᵢ)) − ε).

    A solution's ``alpha`` is signed: it is positive for a point above the tube, and
    w = Σ alphaᵢ xᵢ. The other arguments and ``cost`` are those of ``Problem``.

    Parameters
    ----------
    y : sequence of length n
        The targets.
    C : float
        The penalty on slack, which must be finite.
    epsilon : float
        How far a target may be from its score with no loss.
    loss : "epsilon_insensitive" or "squared_epsilon_insensitive"
        The loss of a point with slack ξ: ξ or ξ².

    Examples
    --------
    >>> import softmargin as sm
    >>> sm.solve(RegressionProblem(range(6), [0, 2, 1, 3, 4, 9], C=1, epsilon=0.5))
    Solution(converged, objective=4.5, w=(1), b=0.5, epsilon=0.5)
    """

    epsilon: float
    loss: str

    def __init__(
        self,
        X: Any,
        y: Any,
        C: float = 1.0,
        epsilon: float = 0.1,
        *,
        kernel: Kernel | None = None,
        weights: Any = None,
        loss: str = "epsilon_insensitive",
        intercept: bool = True,
    ) -> None:
        if not (isinstance(epsilon, Real) and 0 <= float(epsilon) <= _inputs.LARGEST):
            raise ValueError(
                f"epsilon is {epsilon!r}; pass a finite number, 0 or more."
            )
        if loss not in LOSSES:
            raise ValueError(f"loss is {loss!r}; pass {LOSSES[0]!r} or {LOSSES[1]!r}.")
        self._read(X, y, C, kernel, weights, as_flag(intercept))
        vars(self).update(epsilon=float(epsilon), loss=loss)

    def __repr__(self) -> str:
        settings = f"C={self.C:g}", f"epsilon={self.epsilon:g}"
        return self._described(*settings, loss=self.loss * (self.loss != LOSSES[0]))

    @cached_property
    def _dual(self) -> DualQP:
        return self._posed(self.epsilon, None, squared=self.loss != LOSSES[0])

    def _widths(self, found: Certificate) -> dict[str, float]:
        return {"epsilon": self.epsilon}


class NuRegressionProblem(Tube):
    """Regression that finds its own ε, by adding C ν n ε to the objective.

    Here n is the sum of the weights. At most a share ν of the points lies outside
    the tube. Unless ε = 0, at least that share are support vectors. The other
    arguments, and the signed ``alpha``, are those of ``RegressionProblem``.

    Parameters
    ----------
    nu : float
        Above 0, and at most 1.

    Examples
    --------
    >>> import softmargin as sm
    >>> sm.solve(NuRegressionProblem(range(6), [0, 2, 1, 3, 4, 9], C=1, nu=0.5))
    Solution(converged, objective=5.875, w=(1.5), b=-0.75, epsilon=1.25)
    """

    nu: float

    def __init__(
        self,
        X: Any,
        y: Any,
        C: float = 1.0,
        nu: float = 0.5,
        *,
        kernel: Kernel | None = None,
        weights: Any = None,
    ) -> None:
        vars(self).update(nu=as_nu(nu))
        self._read(X, y, C, kernel, weights, intercept=True)

    def __repr__(self) -> str:
        return self._described(f"C={self.C:g}", f"nu={self.nu:g}")

    @cached_property
    def _dual(self) -> DualQP:
        """The multiplier of Σα = Cνn is −ε."""
        return self._posed(0.0, self.nu, squared=False)

    def _to_dual(self, alpha: Vector) -> Vector:
        """Make up Σα with equal amounts on both sides of a point, which cancel."""
        both, dual = super()._to_dual(alpha), self._dual
        room = np.maximum(0, dual.upper - np.tile(halves_added(both), 2))
        missing = -dual.excess(both)
        return (
            both + room * (missing / room.sum()) if missing > 0 < room.sum() else both
        )

    def _widths(self, found: Certificate) -> dict[str, float]:
        return {"epsilon": max(0.0, -found._rho)}


def _finite_C(C: Any) -> float:
    if not (isinstance(C, Real) and 0 < float(C) < np.inf):
        raise ValueError(f"C is {C!r}; a regression needs a positive, finite number.")
    return _inputs.as_C(C)
