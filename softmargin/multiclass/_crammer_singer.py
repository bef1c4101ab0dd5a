"""Run the Crammer–Singer sweeps until a certificate stops them."""

import warnings
from math import inf
from numbers import Real
from typing import Any

import numpy as np
from scipy import sparse

from .._driver.warning import ConvergenceWarning
from .._inputs import as_C, as_count
from .._types import EPSILON, Matrix
from ._ascent import crammer_singer_sweeps
from ._data import read
from ._models import CrammerSinger


def crammer_singer(
    X: Any,
    labels: Any,
    C: float = 1.0,
    *,
    tol: float = 1e-6,
    max_steps: int = 1_000_000,
    seed: int = 0,
) -> CrammerSinger:
    """Fit a linear score for every class at once, and warn unless it is certified.

    It minimises ½ Σₖ ‖wₖ‖² + C Σᵢ ξᵢ, where ξᵢ is how far the score of point i's
    class falls short of beating every other by 1. There is no intercept, so centre
    the features or add a constant one.

    Parameters
    ----------
    X : array, list or DataFrame of shape (n, d)
        One row per point.
    labels : sequence of length n
        Numbers or text.
    C : float
        The penalty on slack, which must be finite.
    tol : float
        The largest relative duality gap that counts as converged.
    max_steps : int
        Stop after the sweep that reaches this many updates of a point.
    seed : int
        Seeds the order of the updates.

    Examples
    --------
    >>> model = crammer_singer([[1, 0], [0, 1], [-1, -1]], [7, 8, 9])
    >>> model, model.predict([[0, 3]])
    (CrammerSinger(converged, 3 classes), array([8]))
    """
    X, y, schema = read(X, labels)
    C, max_steps = as_C(C), as_count(max_steps, "max_steps")
    _check(X, C, tol)
    Y, steps = np.eye(len(schema.classes))[y], 0
    for alpha, visited in crammer_singer_sweeps(X, Y, C, np.random.default_rng(seed)):
        steps += visited
        W, objective, gap = judge(X, Y, C, alpha)
        if gap <= tol or steps >= max_steps or not visited:
            break
    status = "max_steps" if steps >= max_steps else "stalled"
    if gap + _noise(X, Y, C, alpha, W) / objective <= tol:
        status = "converged"
    else:
        remedy = "Raise max_steps" if status == "max_steps" else "Raise tol"
        warnings.warn(
            f"crammer_singer is not certified: after {steps} steps the gap is "
            f"{gap:.2g}, and tol is {tol:g}. {remedy}, standardise the features or "
            "lower C.",
            ConvergenceWarning,
            stacklevel=2,
        )
    W.flags.writeable = alpha.flags.writeable = False
    return CrammerSinger(schema, W, alpha, objective, gap, status, steps)


def judge(X: Matrix, Y: Matrix, C: float, alpha: Matrix) -> tuple[Matrix, float, float]:
    """Return W, the primal objective and the relative gap, from alpha alone."""
    W = coefficients(Y, alpha).T @ X
    scores = X @ W.T
    xi = (scores - scores[Y == 1][:, None] + (1 - Y)).max(axis=1)
    half_norm = float((W * W).sum()) / 2
    primal = half_norm + C * float(xi.sum())
    rivals = alpha * (1 - Y)
    if rivals.min() < 0 or rivals.sum(axis=1).max() > C * (1 + 1e-12):
        return W, primal, inf
    return W, primal, (primal - (float(rivals.sum()) - half_norm)) / primal


def coefficients(Y: Matrix, alpha: Matrix) -> Matrix:
    """Return CY − α, without subtracting from C, which may dwarf the difference."""
    rivals = alpha * (1 - Y)
    return Y * rivals.sum(axis=1, keepdims=True) - rivals


def _noise(X: Matrix, Y: Matrix, C: float, alpha: Matrix, W: Matrix) -> float:
    """Estimate how much of the gap rounding could hide, in units of the objective."""
    score_error = EPSILON * (np.abs(X) @ np.abs(W).T).max(axis=1)
    return C * float(score_error[(alpha * (1 - Y)).any(axis=1)].sum())


def _check(X: Matrix, C: float, tol: object) -> None:
    if sparse.issparse(X):
        raise ValueError("crammer_singer needs dense points; pass X.toarray().")
    if np.isinf(C):
        raise ValueError("crammer_singer has no hard margin; pass a finite C.")
    if not (isinstance(tol, Real) and 0 < float(tol) < 1):
        raise ValueError(f"tol is {tol!r}; pass a relative gap between 0 and 1.")
