"""A soft-margin problem: validated data, a price of slack and a kernel."""

from copy import copy
from typing import Any

import numpy as np

from . import _inputs
from ._space import Space
from ._types import Indices, Kernel, Matrix, Vector

LOSSES = ("hinge", "squared_hinge")


class Problem:
    """Minimise ½‖w‖² + C Σ weightᵢ · loss(yᵢ f(xᵢ)), where f(x) = w·x + b.

    The intercept b is not penalised. A problem keeps read-only copies of its
    inputs, under the same names, and cannot be changed.

    Parameters
    ----------
    X : array, list, DataFrame or SciPy sparse matrix of shape (n, d)
        One row per point. A flat sequence is read as one feature.
    y : sequence of length n
        Labels, each −1 or +1.
    C : float
        The price of slack. ``float("inf")`` is the hard margin.
    kernel : callable, optional
        A kernel from ``softmargin.kernels`` or any ``k(A, B)``. None is linear.
    weights : sequence of length n, optional
        Each point's multiple of C. A weight of zero leaves the point out.
    loss : "hinge" or "squared_hinge"
        What a point pays for its slack ξ: ξ or ξ².
    intercept : bool
        False fixes b at zero.

    Attributes
    ----------
    cost : array of shape (n,)
        Each point's own price of slack, C × weight.

    Examples
    --------
    >>> Problem([[0, 0], [1, 0], [2, 2]], [-1, -1, 1], C=10)
    Problem(3 points, 2 features, C=10)
    """

    X: Matrix
    y: Vector
    C: float
    kernel: Kernel | None
    weights: Vector
    loss: str
    intercept: bool
    cost: Vector
    _space: Space
    _columns: list[Any] | None

    def __init__(
        self,
        X: Any,
        y: Any,
        C: float = 1.0,
        *,
        kernel: Kernel | None = None,
        weights: Any = None,
        loss: str = "hinge",
        intercept: bool = True,
    ) -> None:
        _check_options(kernel, loss, intercept)
        points = _inputs.as_features(X)
        y = _inputs.as_labels(y, points.shape[0])
        weights, C = _inputs.as_weights(weights, y), _inputs.as_price(C)
        vars(self).update(
            X=points,
            y=y,
            C=C,
            kernel=kernel,
            weights=weights,
            loss=loss,
            intercept=bool(intercept),
            cost=_cost(C, weights),
            _space=Space(points, kernel, intercept),
            _columns=_inputs.column_names(X),
        )

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(
            f"A Problem is read-only; make a new one to change {name}."
        )

    def __repr__(self) -> str:
        n, d = self.X.shape
        parts = [f"{n} points", f"{d} feature{'s' * (d > 1)}", f"C={self.C:g}"]
        if self.kernel is not None:
            parts.append(f"kernel={getattr(self.kernel, '__name__', self.kernel)}")
        if (self.weights != 1).any():
            parts.append("weighted")
        if self.loss != "hinge":
            parts.append(f"loss={self.loss!r}")
        if not self.intercept:
            parts.append("intercept=False")
        return f"Problem({', '.join(parts)})"

    @property
    def _is_hard(self) -> bool:
        return bool(np.isinf(self.C))

    @property
    def _is_squared(self) -> bool:
        return self.loss == "squared_hinge" and not self._is_hard

    @property
    def _cap(self) -> Vector:
        """The upper end of each multiplier's range."""
        return _cost(np.inf, self.weights) if self._is_squared else self.cost

    def _with_C(self, C: float) -> "Problem":
        """Return the same problem at another C, sharing its kernel values."""
        other, C = copy(self), _inputs.as_price(C)
        vars(other).update(C=C, cost=_cost(C, self.weights))
        return other

    def _relabelled(self, rows: Indices, y: Vector) -> "Problem":
        """Return a kernel problem on some points, taking its labels on trust."""
        other, X = copy(self), self.X[rows]
        space = Space(X, self.kernel, self.intercept)
        space.diagonal = self._space.diagonal[rows]
        vars(other).update(
            X=X, y=y, weights=self.weights[rows], cost=self.cost[rows], _space=space
        )
        return other

    def _subset(self, rows: Any) -> "Problem":
        part = Problem(
            self.X[rows],
            self.y[rows],
            self.C,
            kernel=self.kernel,
            weights=self.weights[rows],
            loss=self.loss,
            intercept=self.intercept,
        )
        part._space.cache_bytes = self._space.cache_bytes
        return part

    def _weighted(self) -> "Problem":
        """Return the problem without its weightless points."""
        kept = self.weights > 0
        return self if kept.all() else self._subset(kept)


def check_is_problem(problem: object) -> None:
    if not isinstance(problem, Problem):
        raise ValueError(
            f"Expected a Problem, not {type(problem).__name__}; "
            "wrap the data first: Problem(X, y, C)."
        )


def _cost(C: float, weights: Vector) -> Vector:
    # A point with no weight is left out even when C is infinite.
    cost = C * weights if np.isfinite(C) else np.where(weights > 0, C, 0.0)
    cost.flags.writeable = False
    return cost


def _check_options(kernel: object, loss: str, intercept: object) -> None:
    if kernel is not None and (isinstance(kernel, type) or not callable(kernel)):
        raise ValueError(
            f"kernel is {kernel!r}; pass None for linear, an instance such as "
            "softmargin.kernels.RBF(gamma=1.0), or a function k(A, B)."
        )
    if loss not in LOSSES:
        raise ValueError(f"loss is {loss!r}; pass 'hinge' or 'squared_hinge'.")
    if intercept not in (True, False):
        raise ValueError(f"intercept is {intercept!r}; pass True or False.")
