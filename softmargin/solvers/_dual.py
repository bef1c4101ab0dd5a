"""One form for every dual that the solvers meet."""

from collections import OrderedDict
from typing import NamedTuple

import numpy as np

from .._gram.gram import Gram
from .._problems.classification import Problem
from .._types import Matrix, Vector

# The largest Gram matrix that is kept whole: 200 MB.
GRAM_LIMIT = 5000
ROW_CACHE_BYTES = 200_000_000
# Multipliers that differ by this share of their size differ only by rounding.
ROUNDING = 1e-14


class Dual(NamedTuple):
    """Maximise Σα − ½ ΣΣ αᵢαⱼyᵢyⱼKᵢⱼ over 0 ≤ αᵢ ≤ Cᵢ, with Σ αᵢyᵢ = 0 if b is free.

    >>> K, y, C = dual_form(Problem([0, 1], [-1, 1], C=2))
    >>> C
    array([2., 2.])
    """

    K: Matrix
    y: Vector
    C: Vector


class RowCache:
    """A Gram matrix that computes row ``K[i]`` on demand and keeps the latest rows.

    Parameters
    ----------
    problem : Problem
        Whose Gram matrix it is.
    capacity : int
        How many rows to keep. The row unused for longest is dropped first.

    Attributes
    ----------
    computed : int
        How many rows have been computed. Each costs n kernel evaluations.

    Examples
    --------
    >>> K = RowCache(Problem([0, 1, 3], [-1, -1, 1]), capacity=2)
    >>> rows = [K[i] for i in (0, 1, 0, 2, 1)]
    >>> K.computed
    4
    """

    def __init__(self, problem: Problem, capacity: int) -> None:
        self.capacity, self.computed = capacity, 0
        self._gram, self._ridge = _gram(problem), problem._dual.ridge
        self._rows: OrderedDict[int, Vector] = OrderedDict()

    def __getitem__(self, i: int) -> Vector:
        row = self._rows.pop(i, None)
        if row is None:
            row = self._gram.block(slice(i, i + 1 or None), slice(None))[0]
            row[i] += self._ridge[i]
            self.computed += 1
        self._rows[i] = row
        if len(self._rows) > self.capacity:
            self._rows.popitem(last=False)
        return row

    def __matmul__(self, coefficients: Vector) -> Vector:
        return self._gram.expansion(coefficients) + self._ridge * coefficients

    def diagonal(self) -> Vector:
        """Return every Kᵢᵢ, without computing a row."""
        return self._gram.diagonal + self._ridge


def dual_form(problem: Problem, cache: RowCache | None = None) -> Dual:
    """Return the Gram matrix K, the labels y and each multiplier's upper bound C.

    The squared hinge has the hard margin's dual, with 1/2C added to K's diagonal.
    K is ``cache`` if one is given, and a ``RowCache`` of 200 MB past 5,000 points.
    Points that lie over ten times their spread from the origin are centred first,
    which spares rounding error and changes b but not α.

    >>> dual_form(Problem([1, 2], [-1, 1])).K
    array([[1., 2.],
           [2., 4.]])
    """
    n = len(problem.y)
    if cache is None and n > GRAM_LIMIT:
        cache = RowCache(problem, max(2, ROW_CACHE_BYTES // (8 * n)))
    if cache is not None:
        return Dual(cache, problem.y, problem._dual.upper)
    K, ridge = _gram(problem).matrix, problem._dual.ridge
    return Dual(
        K + np.diag(ridge) if ridge.any() else K, problem.y, problem._dual.upper
    )


def prediction_errors(dual: Dual, alpha: Vector, b: float = 0.0) -> Vector:
    """Return Eᵢ = f(xᵢ) − yᵢ for every point.

    >>> prediction_errors(dual_form(Problem([0, 1], [-1, 1])), np.zeros(2))
    array([ 1., -1.])
    """
    K, y, _ = dual
    return K @ (alpha * y) + b - y


def snap(alpha: float, C: float, rounding: float) -> float:
    """Put a multiplier that is within ``rounding`` of a bound exactly on it."""
    if min(alpha, C - alpha) > rounding:
        return alpha
    return C if alpha > C / 2 else 0.0


def _gram(problem: Problem) -> Gram:
    """Where that is safe, leave the origin alone, so K and b are the textbook's."""
    gram = problem._gram
    is_moved = problem.kernel is None and gram.centre.any()
    if is_moved and np.abs(gram.centre).max() <= 10 * np.abs(gram.points).max():
        return Gram(problem.X, None, intercept=False)
    return gram
