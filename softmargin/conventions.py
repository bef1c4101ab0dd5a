"""Translate between this book's C and the parameters that other sources use.

==================== ================================================= ===========
Convention           What it minimises                                 Value
==================== ================================================= ===========
``mean_lambda``      mean loss + λ‖w‖²                                 1/(2nC)
``mean_half_lambda`` mean loss + (λ/2)‖w‖², as Pegasos does            1/(nC)
``sum_lambda``       summed loss + λ‖w‖²                               1/(2C)
``sum_half_lambda``  summed loss + (λ/2)‖w‖²                           1/C
``sgd_alpha``        as ``mean_half_lambda``; SGDClassifier's alpha    1/(nC)
``nu``               ½‖w‖² − νρ + mean ξ, with margins of ρ; NuSVC     Σα/(nC)
``budget``           ½‖w‖², with the total slack held to a budget      Σξ
==================== ================================================= ===========

The last two depend on the solution, so converting them solves the problem.
"""

import sys
from functools import cache
from math import inf
from numbers import Real
from typing import Any

import numpy as np
from scipy import optimize, sparse

from ._driver.solve import solve, trace
from ._inputs import as_C, as_count, as_vector
from ._problems.base import check_is_problem
from ._problems.classification import Problem
from ._solution import Solution
from ._types import Vector

__all__ = ["from_C", "to_C", "to_alpha"]

# Whether the loss is a mean, and k in λ = 1/(kC) or 1/(knC).
_LAMBDAS = {
    "mean_lambda": (True, 2),
    "mean_half_lambda": (True, 1),
    "sum_lambda": (False, 2),
    "sum_half_lambda": (False, 1),
    "sgd_alpha": (True, 1),
}
_MEASURED = ("nu", "budget")
# The gap of each fit, and how closely a fit must then match ν or the budget.
_GAP, _MATCH = 1e-9, 1e-7
# How many powers of ten the search for C covers, each way.
_DECADES = 10


def from_C(
    C: float, convention: str, *, n: int | None = None, problem: Problem | None = None
) -> float:
    """Return the value, in another convention, that gives the same classifier as C.

    Parameters
    ----------
    C : float
        The penalty on slack.
    convention : str
        "mean_lambda", "mean_half_lambda", "sum_lambda", "sum_half_lambda",
        "sgd_alpha", "nu" or "budget".
    n : int, optional
        The number of points, which a mean loss needs.
    problem : Problem, optional
        In place of n; "nu" and "budget" need it. Its own C is ignored, and a point
        counts as many times as its weight.

    Examples
    --------
    >>> from softmargin.datasets import eight_points
    >>> from_C(1, "mean_lambda", n=8)
    0.0625
    >>> round(from_C(1, "nu", problem=Problem(*eight_points())), 6)
    0.5625
    """
    C = as_C(C)
    _check_arguments(convention, n, problem)
    if convention in _LAMBDAS:
        return 1 / (_factor(convention, n, problem) * C)
    fit = solve(_hinge_problem(convention, problem)._with_C(C), tol=_GAP)
    return _measure(convention, fit)


def to_C(
    value: float,
    convention: str,
    *,
    n: int | None = None,
    problem: Problem | None = None,
) -> float:
    """Return a C that gives the same classifier as a value in another convention.

    For "nu" and "budget" this searches over C, which takes a few dozen fits. It
    refuses a value that no certified fit reaches. Where a whole interval of C
    serves, it returns one member: across such an interval a budget keeps w, and ν
    keeps the direction of w but not its length.

    Parameters
    ----------
    value : float
        λ, SGDClassifier's alpha, ν or the budget.
    convention, n, problem
        As for ``from_C``.

    Examples
    --------
    >>> from softmargin.datasets import eight_points
    >>> to_C(0.125, "sgd_alpha", n=8)
    1.0
    >>> round(to_C(0.5625, "nu", problem=Problem(*eight_points())), 4)
    1.0
    """
    _check_arguments(convention, n, problem)
    if not (isinstance(value, Real) and 0 <= float(value) < inf):
        raise ValueError(f"{convention} is {value!r}; pass a finite number, 0 or more.")
    if convention in _LAMBDAS:
        factor = _factor(convention, n, problem)
        return 1 / (factor * float(value)) if value else inf
    return _search(float(value), convention, _hinge_problem(convention, problem))


def to_alpha(dual_coef: Any, support: Any, n: int) -> Vector:
    """Return every point's multiplier α from a two-class SVC's attributes.

    ``dual_coef_`` holds αᵢyᵢ, for the support vectors only. The intercept needs no
    converter: b is ``intercept_``, which LIBSVM stores as ``rho`` = −b.

    Parameters
    ----------
    dual_coef : array of shape (1, m) or (m,)
        The model's ``dual_coef_``.
    support : array of shape (m,)
        Its ``support_``. Drop points of zero weight before fitting, as SVC can
        leave them out when it numbers the rows.
    n : int
        The number of training points.

    Examples
    --------
    >>> to_alpha([[-0.5, 0.5]], support=[1, 2], n=4)
    array([0. , 0.5, 0.5, 0. ])
    """
    n = as_count(n, "n")
    dual_coef = dual_coef.toarray() if sparse.issparse(dual_coef) else dual_coef
    rows = as_vector(support, "support", np.size(support), per="support vector")
    if len(np.intersect1d(rows, np.arange(n))) != len(rows):
        raise ValueError(
            f"support must hold distinct rows from 0 to {n - 1}; pass the model's "
            "support_ and the number of training points."
        )
    per = "support vector of a two-class model"
    alpha = np.zeros(n)
    alpha[rows.astype(int)] = np.abs(as_vector(dual_coef, "dual_coef", len(rows), per))
    return alpha


def _check_arguments(convention: str, n: object, problem: object) -> None:
    names = (*_LAMBDAS, *_MEASURED)
    if convention not in names:
        raise ValueError(
            f"convention is {convention!r}; choose one of {', '.join(names)}."
        )
    if problem is not None:
        check_is_problem(problem, Problem)
        if n is not None:
            raise ValueError("Pass n or problem, not both.")


def _factor(convention: str, n: int | None, problem: Problem | None) -> float:
    is_mean, k = _LAMBDAS[convention]
    if not is_mean:
        return k
    if problem is not None:
        return k * float(problem.weights.sum())
    if n is None:
        raise ValueError(f"{convention} averages the loss over the points; pass n.")
    return k * as_count(n, "n")


def _hinge_problem(convention: str, problem: Problem | None) -> Problem:
    if problem is None:
        raise ValueError(
            f"{convention} depends on the data; pass problem=Problem(X, y)."
        )
    if problem.loss != "hinge":
        raise ValueError(f"{convention} belongs to the hinge; use loss='hinge'.")
    return problem


def _measure(convention: str, fit: Solution) -> float:
    problem = fit.problem
    if convention == "budget":
        return float(problem.weights @ fit.slack)
    assert fit.alpha is not None
    return float(fit.alpha.sum() / problem.cost.sum())


def _search(value: float, convention: str, problem: Problem) -> float:
    """Neither ν nor the total slack rises with C, so bracket the value and close in."""
    weights, y = problem.weights, problem.y
    # At w = 0 the best intercept gives each point of the lighter class a slack of 2.
    most = float(weights.sum() - problem.intercept * abs(weights @ y))
    most /= weights.sum() if convention == "nu" else 1
    refusal = f"Found no C that gives {convention} = {value:g}:"
    if value > most * (1 + _MATCH) or (convention == "budget" and value >= most):
        raise ValueError(
            f"{refusal} on these data it tends to {most:g} as C falls to zero; "
            "pass a smaller value."
        )
    # The C at which the sum of the bound points is about as long as a typical point.
    unit = 1 / (abs(weights @ problem._gram.diagonal) or 1)
    reached = [most]

    def unreached() -> ValueError:
        return ValueError(
            f"{refusal} the certified fits ranged from {min(reached):g} to {most:g}. "
            "Pass a value in between, or standardise the features."
        )

    @cache
    def excess(decade: float) -> float:
        (fit,) = trace(
            problem._with_C(unit * 10.0**decade), every=sys.maxsize, tol=_GAP
        )
        if fit.status != "converged":
            raise unreached()
        reached.append(_measure(convention, fit))
        difference = reached[-1] - value
        return difference if abs(difference) > _MATCH * (value or most) else 0.0

    way = 1 if excess(0) > 0 else -1
    for decade in range(0, way * _DECADES, way):
        if excess(decade) * excess(decade + way) <= 0:
            return float(unit * 10 ** optimize.brentq(excess, decade, decade + way))
    raise unreached()
