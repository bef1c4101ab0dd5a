"""Solve a linear problem exactly on the points near the margin, and verify on all.

Points well outside the margin are left out. Those well inside it are merged, class by
class, into their weighted mean. By Jensen's inequality the small problem is a lower
bound, so when every point turns out to be on the side assumed, it has the same optimum.
"""

from collections.abc import Generator

import numpy as np
from scipy import sparse

from .._problem import Problem
from .._types import EPSILON, Indices, Mask, Matrix, Vector
from ..solvers import Step
from ..solvers._coordinate import box_and_ridge
from ._crossover import optimum
from ._linear_form import fits_in_memory, linear_form


def solve_near_margin(
    problem: Problem, z: Vector, size: int
) -> Generator[Step, None, bool]:
    """Start from the ``size`` points that the margins z put nearest, and enlarge.

    Returns False if the set outgrew what can be factored.
    """
    y, cap = problem.y, problem._cap
    can_merge = bool(np.isfinite(cap[0]))
    inside = (z < 1) & can_merge
    # The built-in abs reuses the temporary, where np.abs would allocate another.
    distance = abs(z - 1) if can_merge else z.copy()
    working = np.zeros(len(y), bool)
    working[_least(distance, size)] = True
    for label in (1, -1):
        # A class with no point at all would leave b unbounded.
        if not (working & (y == label)).any():
            working[np.where(y == label, distance, np.inf).argmin()] = True
    while fits_in_memory(problem.X, size := int(working.sum())):
        inside &= ~working
        alpha, w, b = _solve_merged(problem, np.flatnonzero(working), inside)
        error = _side_errors(problem, w, b, inside)
        is_inseparable = problem._is_hard and not error[working].max() < 1
        error[working] = 0
        wrong = np.flatnonzero(error > 0)
        yield Step(alpha=alpha, w=w, estimate=_gap(problem, alpha, error, wrong))
        if is_inseparable or not len(wrong):
            return True
        working[wrong[_least(-error[wrong], size // 2)]] = True
        if len(wrong) > size // 2 and size > problem.X.shape[1]:
            # The answer was wild, so the first guess is the better guide.
            working[_least(np.where(working, np.inf, distance), size)] = True
    return False


def _least(values: Vector, count: int) -> Indices:
    if count >= len(values):
        return np.arange(len(values))
    return np.argpartition(values, count)[:count]


def _solve_merged(
    problem: Problem, rows: Indices, inside: Mask
) -> tuple[Vector, Vector, float]:
    X, y = problem._space.points, problem.y
    cap, ridge = box_and_ridge(problem)
    groups = [
        (label, np.flatnonzero(members))
        for label in (1, -1)
        if (members := inside & (y == label)).any()
    ]
    totals = [cap[members].sum() for _, members in groups]
    means = [
        _mean(X, members, cap[members] / total)
        for (_, members), total in zip(groups, totals, strict=True)
    ]
    stack = sparse.vstack if sparse.issparse(X) else np.vstack
    form, to_weights = linear_form(
        stack([X[rows], *means]),
        np.append(y[rows], [label for label, _ in groups]),
        np.append(cap[rows], totals),
        np.append(ridge[rows], np.zeros(len(groups))),
        problem.intercept,
    )
    answer = optimum(form)
    alpha = np.zeros(len(y))
    alpha[rows] = answer.alpha[: len(rows)]
    shares = answer.alpha[len(rows) :] / totals
    for (_, members), share in zip(groups, shares, strict=True):
        alpha[members] = share * cap[members]
    return alpha, to_weights(answer.w), answer.b


def _mean(X: Matrix, rows: Indices, shares: Vector) -> Matrix:
    return sparse.csr_array((shares, rows, [0, len(rows)]), (1, X.shape[0])) @ X


def _side_errors(problem: Problem, w: Vector, b: float, inside: Mask) -> Vector:
    """Return how far each point is, beyond rounding, from the side assumed."""
    space = problem._space
    error = space.scores(w, keep=True) + b
    error *= problem.y
    error -= 1
    # A sign takes one byte this way, not eight.
    error *= 2 * inside.view(np.int8) - 1
    error -= 4 * EPSILON * (space.reach @ np.abs(w) + abs(b))
    return error


def _gap(problem: Problem, alpha: Vector, error: Vector, wrong: Indices) -> float:
    """Estimate the relative gap from below, as Σα is at least the dual objective."""
    if problem._is_hard:
        return float(error[wrong].max(initial=0))
    loss = error[wrong] ** (1 + problem._is_squared)
    return float(problem.cost[wrong] @ loss / alpha.sum())
