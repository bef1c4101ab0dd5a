"""Judge an answer from the problem alone, by its duality gap."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from . import _rounding
from ._inputs import as_vector
from ._intercept import best_intercepts
from ._problem import Problem, check_is_problem
from ._types import Vector

# How far, relatively, rounding may carry a multiplier outside its constraints.
FEASIBILITY = 1e-9


@dataclass(frozen=True, eq=False)
class Certificate:
    """Bounds on the optimal objective: ``dual`` ≤ optimum ≤ ``primal``.

    Attributes
    ----------
    primal : float
        The objective at w and b. Under the hard margin, they are first scaled up
        until they meet every constraint; if no scale does, it is infinite.
    dual : float or None
        The dual objective at alpha, or None without an alpha. It is minus infinity
        if alpha is infeasible or the kernel shows negative curvature.
    gap : float or None
        (primal − dual) / primal.
    feasible : bool
        Whether alpha meets the dual's constraints. Without an alpha, whether the
        primal is finite.
    b_interval : pair of floats
        The ends of the interval of intercepts that are best for this w.
    violations : array of shape (n,) or None
        How far each point is from complementary slackness, in units of the
        objective. When w comes from alpha, they add up to primal − dual.

    Examples
    --------
    >>> certify(Problem([0, 1], [-1, 1]), alpha=[1, 1]).b_interval
    (-1.0, 0.0)
    """

    primal: float
    dual: float | None
    gap: float | None
    feasible: bool
    b_interval: tuple[float, float]
    violations: Vector | None
    # The model that was judged, and the share of the gap that rounding could hide.
    _w: Vector | None = field(repr=False)
    _b: float = field(repr=False)
    _z: Vector = field(repr=False)
    _noise: float = field(repr=False)
    _negative_curvature: bool = field(repr=False, default=False)

    def __repr__(self) -> str:
        parts = [f"primal={self.primal:.6g}"]
        if self.dual is not None:
            parts += [f"dual={self.dual:z.6g}", describe_gap(self.gap)]
        if not self.feasible:
            parts.append("infeasible")
        if self._negative_curvature:
            parts.append("the kernel shows negative curvature")
        return f"Certificate({', '.join(parts)})"

    def _proves(self, tol: float) -> bool:
        return self.gap is not None and abs(self.gap) + self._noise <= tol


def describe_gap(gap: float | None) -> str:
    """A small gap's digits are rounding error, and differ between machines."""
    if gap is None:
        return "gap=None"
    return "gap<1e-06" if gap < 1e-6 else f"gap={gap:.2g}"


def certify(
    problem: Problem, alpha: Any = None, w: Any = None, b: float | None = None
) -> Certificate:
    """Bound how far an answer, from any source, is from the optimum.

    Parameters
    ----------
    problem : Problem
        The problem that the answer claims to solve.
    alpha : sequence of length n, optional
        Multipliers, without the labels' signs. They give the lower bound.
    w : sequence of length d, optional
        The weights of a linear model. By default, Σ alphaᵢ yᵢ xᵢ.
    b : float, optional
        The intercept. By default, the best one for this w.

    Examples
    --------
    >>> problem = Problem([0, 1], [-1, 1], C=1)
    >>> certify(problem, alpha=[0.5, 0.5])
    Certificate(primal=1.625, dual=0.875, gap=0.46)
    >>> certify(problem, alpha=[1, 1])
    Certificate(primal=1.5, dual=1.5, gap<1e-06)
    """
    check_is_problem(problem)
    n, d = problem.X.shape
    if alpha is None and w is None:
        raise ValueError("There is nothing to certify; pass alpha, w or both.")
    if w is not None and problem.kernel is not None:
        raise ValueError("A kernel model has no w; pass alpha.")
    if alpha is not None:
        alpha = as_vector(alpha, "alpha", n)
    if w is not None:
        w = as_vector(w, "w", d, per="feature")
    if b is not None:
        b = float(as_vector(b, "b", 1, per="model")[0])
    if b and not problem.intercept:
        raise ValueError(f"b is {b:g}, but this problem has no intercept; leave b out.")
    return void_if_not_convex(problem, judge(problem, alpha, w, b))


def void_if_not_convex(problem: Problem, certificate: Certificate) -> Certificate:
    """Weak duality needs a positive semidefinite kernel."""
    if certificate._negative_curvature or problem._space.has_negative_curvature:
        return replace(certificate, dual=-np.inf, gap=np.inf, _negative_curvature=True)
    return certificate


def judge(
    problem: Problem,
    alpha: Vector | None,
    w: Vector | None,
    b: float | None,
    sums: Vector | None = None,
) -> Certificate:
    """Certify inputs that are known to be well formed, taking convexity on trust.

    ``sums`` are each point's Σ αyk, if they have just been computed from alpha.
    """
    space, y = problem._space, problem.y
    coefficients = np.zeros_like(y) if alpha is None else alpha * y
    if problem.kernel is None:
        w_alpha = space.points.T @ coefficients
        w = w_alpha if w is None else w
        scores, shift = space.scores(w), float(space.centre @ w)
        norm, dual_norm = float(w @ w), float(w_alpha @ w_alpha)
    else:
        scores, shift = space.expansion(coefficients) if sums is None else sums, 0.0
        norm = dual_norm = float(coefficients @ scores)

    low, high = best_intercepts(problem, scores)
    offset = (low + high) / 2 if b is None else b + shift
    b = offset - shift if b is None else b
    z = (scores + offset) * y
    primal = primal_objective(problem, norm, z)

    dual = gap = violations = None
    feasible, noise, curved = bool(np.isfinite(primal)), 0.0, False
    if alpha is not None:
        feasible = is_feasible(problem, alpha)
        dual, gap = -np.inf, np.inf
        if feasible:
            # What rounding left of Σ αy is charged at the price of its multiplier.
            imbalance = abs(offset * float(coefficients.sum()))
            dual = dual_objective(problem, dual_norm, alpha) - imbalance
        if feasible and np.isfinite(primal) and primal != 0:
            gap = (primal - dual) / abs(primal)
            error = _rounding.objective_error(problem, alpha, w, b, z, norm)
            noise, curved = error / abs(primal), norm < -100 * error
        violations = slackness_violations(problem, alpha, z)
    interval = (low - shift, high - shift)
    return Certificate(
        primal, dual, gap, feasible, interval, violations, w, b, z, noise, curved
    )


def primal_objective(problem: Problem, squared_norm: float, z: Vector) -> float:
    """Return ½‖w‖² plus the cost of slack at the functional margins z."""
    if problem._is_hard:
        least = min(1.0, float(z[problem.weights > 0].min()))
        return squared_norm / least / least / 2 if least > 0 else np.inf
    return squared_norm / 2 + float(problem.cost @ _losses(problem, z))


def dual_objective(problem: Problem, squared_norm: float, alpha: Vector) -> float:
    """Return Σα − ½‖w‖², less Σα²/4C under the squared hinge."""
    return float((alpha - _ridge_terms(problem, alpha)).sum()) - squared_norm / 2


def is_feasible(problem: Problem, alpha: Vector) -> bool:
    total, outside = alpha.sum(), 0.0
    if alpha.min() < 0 or (alpha > problem._cap).any():
        total = np.abs(alpha).sum()
        outside = np.abs(alpha - np.clip(alpha, 0, problem._cap)).sum()
    imbalance = abs(alpha @ problem.y) if problem.intercept else 0.0
    return bool(
        outside <= FEASIBILITY / 1000 * total and imbalance <= FEASIBILITY * total
    )


def slackness_violations(problem: Problem, alpha: Vector, z: Vector) -> Vector:
    """Return each point's share of the gap: its loss less its term of the dual."""
    if problem._is_hard:
        return np.abs(alpha * (z - 1))
    return (
        _losses(problem, z) * problem.cost
        + (z - 1) * alpha
        + _ridge_terms(problem, alpha)
    )


def _losses(problem: Problem, z: Vector) -> Vector:
    """The hinge or its square, in place: on a million points, fresh memory is dear."""
    slack = 1 - z
    np.maximum(0, slack, out=slack)
    return slack**2 if problem._is_squared else slack


def _ridge_terms(problem: Problem, alpha: Vector) -> Vector | float:
    if not problem._is_squared:
        return 0.0
    return alpha**2 / (4 * np.where(problem.cost > 0, problem.cost, np.inf))
