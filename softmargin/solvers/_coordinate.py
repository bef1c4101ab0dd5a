"""Dual coordinate descent (Hsieh, Chang, Lin, Keerthi and Sundararajan, 2008).

Without an intercept there is no constraint Σαy = 0, so a multiplier can move alone.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse

from .._problems.classification import Problem
from .._types import Matrix, Vector
from ._step import Step


def coordinate(
    problem: Problem, alpha: Vector, rng: np.random.Generator
) -> Iterator[Step]:
    """Give each multiplier in turn its best value; a step visits every point.

    >>> problem = Problem([-1, 1], [-1, 1], intercept=False)
    >>> next(coordinate(problem, np.zeros(2), np.random.default_rng(0))).w
    array([1.])
    """
    X, y = problem.X, problem.y
    C, ridge = box_and_ridge(problem)
    w = X.T @ (alpha * y)
    while True:
        before, alpha, w = alpha, alpha.copy(), w.copy()
        for i in rng.permutation(len(y)):
            columns, x = row(X, i)
            slope = 1 - y[i] * (w[columns] @ x) - ridge[i] * alpha[i]
            curvature = x @ x + ridge[i]
            # Along a point at the origin the dual is a rising straight line.
            peak = alpha[i] + slope / curvature if curvature > 0 else C[i]
            best = min(max(peak, 0), C[i])
            w[columns] += (best - alpha[i]) * y[i] * x
            alpha[i] = best
        yield Step(alpha=alpha, w=w)
        if (alpha == before).all():
            return


def box_and_ridge(problem: Problem) -> tuple[Vector, Vector]:
    """The squared hinge trades the bound α ≤ C for a term −α²/4C in the dual."""
    return problem._dual.upper, problem._dual.ridge


def row(X: Matrix, i: int) -> tuple[Any, Vector]:
    """Return the columns and values of xᵢ. A sparse row leaves out its zeros."""
    if not sparse.issparse(X):
        return slice(None), X[i]
    stored = slice(X.indptr[i], X.indptr[i + 1])
    return X.indices[stored], X.data[stored]
