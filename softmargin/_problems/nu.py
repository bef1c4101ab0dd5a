"""Classification by ν, and one class. Each finds its own margin ρ."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from .. import _inputs
from .._certificate import Certificate, rounding
from .._dual import DualQP
from .._gram.gram import Gram
from .._gram.guard import constant
from .._types import Kernel, Vector
from .base import BaseProblem, as_cost, as_nu, power_of_two

# A score that is computed again may differ by this share of its terms' size.
SCORE_ROUNDING = 1e-12


class NoBoundary(ValueError):
    """The optimum has w = 0."""


class ReducedHull(BaseProblem):
    """The shortest w = Σαyx with 0 ≤ α ≤ weight and Σα = νn. It may be zero."""

    nu: float
    _why_zero: str

    def _read(self, X: Any, gram: Gram, y: Vector, nu: Any, weights: Any) -> None:
        weights = _inputs.as_weights(weights, y)
        parts = {"y": y, "weights": weights, "cost": as_cost(1.0, weights)}
        self._keep(X, gram, nu=as_nu(nu), intercept=True, **parts)

    def __repr__(self) -> str:
        return self._described(f"nu={self.nu:g}")

    @cached_property
    def _unit(self) -> float:
        largest = min(np.median(self.cost), self.nu * self.cost.sum())
        return power_of_two(float(largest * np.median(np.abs(self._gram.diagonal))))

    def _posed(self, total: float, alpha_sum: float | None) -> DualQP:
        zeros, upper = constant(0, len(self.y)), self.cost / self._unit
        return DualQP(self._gram, self.y, zeros, upper, zeros, total, alpha_sum)

    def _check_optimum(self, alpha: Any, found: Certificate) -> None:
        is_proved = found.primal < 0 and found._gap_with_rounding < 0.5
        if found.feasible and not is_proved and rounding.cancels(self._dual, alpha):
            raise NoBoundary(f"At nu={self.nu:g}, {self._why_zero}")


class NuProblem(ReducedHull):
    """Minimise ½‖w‖² − νnρ + Σ weightᵢ · max(0, ρ − yᵢ f(xᵢ)) over w, b and ρ.

    Here n is the sum of the weights. At most a share ν of the points is inside the
    margin ρ, and at least that share are support vectors. The optimum is −½‖w‖².
    Divided by ρ, a solution solves ``Problem`` at C = 1/ρ. Where ν is so small that
    w = 0, ``solve`` raises ``ValueError``. The other arguments are ``Problem``'s.

    Parameters
    ----------
    nu : float
        Above 0, and at most twice the smaller class's share of the points.

    Examples
    --------
    >>> import softmargin as sm
    >>> sm.solve(NuProblem(*sm.datasets.eight_points(), nu=9 / 16))
    Solution(converged, objective=-0.25, w=(0.5, 0.5), b=-1.5, rho=1)
    """

    _why_zero = (
        "the reduced convex hulls of the two classes meet, to within rounding. "
        "So w = 0, and there is no boundary; raise nu, which shrinks the hulls."
    )

    def __init__(
        self,
        X: Any,
        y: Any,
        nu: float = 0.5,
        *,
        kernel: Kernel | None = None,
        weights: Any = None,
    ) -> None:
        points = _inputs.as_features(X)
        y = _inputs.as_labels(y, points.shape[0])
        self._read(X, Gram(points, kernel, True), y, nu, weights)
        if self.nu > (largest := largest_nu(y, self.weights)) * (1 + 1e-12):
            raise ValueError(
                f"nu is {self.nu:g}, which is infeasible: it can be at most "
                f"{largest:.6g}, twice the smaller class's share of the points. "
                "Lower nu, or give that class more weight."
            )

    @cached_property
    def _dual(self) -> DualQP:
        nu = min(self.nu, largest_nu(self.y, self.weights))
        return self._posed(0.0, nu * float(self.cost.sum()) / self._unit)

    def _slack(self, found: Certificate) -> Vector:
        return np.maximum(0, found._rho - found._z)

    def _widths(self, found: Certificate) -> dict[str, float]:
        return {"rho": found._rho}


class OneClassProblem(ReducedHull):
    """Minimise ½‖w‖² − νnρ + Σ weightᵢ · max(0, ρ − w·xᵢ) over w and ρ.

    Here n is the sum of the weights. The score is f(x) = w·x − ρ, so b = −ρ, and a
    point is novel where its score is negative. That is at most a share ν of the
    training points: ρ is lowered by a rounding error, so that none on the boundary
    falls outside. The optimum is −½‖w‖². Where w = 0, ``solve`` raises
    ``ValueError``. The other arguments are those of ``Problem``.

    Parameters
    ----------
    nu : float
        Above 0, and at most 1.

    Examples
    --------
    >>> import softmargin as sm
    >>> fit = sm.solve(OneClassProblem([1, 2, 3, 4], nu=0.375))
    >>> fit, fit.predict([1, 2, 3, 4])
    (Solution(converged, objective=-2, w=(2), b=-4, rho=4), array([-1,  1,  1,  1]))
    """

    _why_zero = (
        "the reduced convex hull of the points holds the origin, to within rounding. "
        "So w = 0, and there is no boundary; raise nu, which shrinks the hull, or "
        "for centred data use the RBF kernel."
    )

    def __init__(
        self,
        X: Any,
        nu: float = 0.5,
        *,
        kernel: Kernel | None = None,
        weights: Any = None,
    ) -> None:
        # The origin stands for the other class, so it cannot be moved.
        gram = Gram(_inputs.as_features(X), kernel, intercept=False)
        self._read(X, gram, constant(1, len(gram)), nu, weights)

    @cached_property
    def _dual(self) -> DualQP:
        return self._posed(self.nu * float(self.cost.sum()) / self._unit, None)

    def _from_dual(self, alpha: Any, found: Certificate) -> tuple[Any, Certificate]:
        alpha, found = super()._from_dual(alpha, found)
        if alpha is None:
            return alpha, found
        gram, near = self._gram, found._z <= 1e-6 * abs(found._b)
        if found._w is not None:
            size = (abs(gram.points[near]) @ np.abs(found._w)).max(initial=0)
        else:
            size = gram.lengths[near].max(initial=0) * (alpha @ gram.lengths)
        is_float32 = np.ndim(gram.convexity.allowance)
        slack = float(size) * (2.0**-22 if is_float32 else SCORE_ROUNDING)
        return alpha, replace(found, _b=found._b + slack, _z=found._z + slack)

    def _slack(self, found: Certificate) -> Vector:
        return np.maximum(0, -found._z)

    def _predictions(self, scores: Vector) -> Any:
        return np.where(scores >= 0, 1, -1)

    def _widths(self, found: Certificate) -> dict[str, float]:
        return {"rho": -found._b}


def largest_nu(y: Vector, weights: Vector) -> float:
    """Each class's multipliers must add up to νn/2, and none can exceed its weight."""
    return float(2 * min(weights[y > 0].sum(), weights[y < 0].sum()) / weights.sum())
