"""Classification with two classes: validated data, the penalty C and a kernel."""

from functools import cached_property
from typing import Any

import numpy as np

from .. import _inputs
from .._dual import DualQP
from .._gram.gram import Gram
from .._gram.guard import constant
from .._types import Kernel, Vector
from .base import BaseProblem, as_cost, as_flag

LOSSES = ("hinge", "squared_hinge")


class Problem(BaseProblem):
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
        The penalty on slack. ``float("inf")`` is the hard margin.
    kernel : callable, optional
        A kernel from ``softmargin.kernels`` or any ``k(A, B)``. None is linear.
    weights : sequence of length n, optional
        Each point's multiple of C. A weight of zero leaves the point out.
    loss : "hinge" or "squared_hinge"
        The loss of a point with slack ξ: ξ or ξ².
    intercept : bool
        False fixes b at zero.

    Attributes
    ----------
    cost : array of shape (n,)
        Each point's own penalty on slack, C × weight.

    Examples
    --------
    >>> Problem([[0, 0], [1, 0], [2, 2]], [-1, -1, 1], C=10)
    Problem(3 points, 2 features, C=10)
    """

    C: float
    loss: str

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
        if loss not in LOSSES:
            raise ValueError(f"loss is {loss!r}; pass 'hinge' or 'squared_hinge'.")
        gram = Gram(_inputs.as_features(X), kernel, as_flag(intercept))
        y = _inputs.as_labels(y, len(gram))
        weights, C = _inputs.as_weights(weights, y), _inputs.as_C(C)
        parts = {"y": y, "C": C, "weights": weights, "cost": as_cost(C, weights, y)}
        self._keep(X, gram, loss=loss, intercept=gram.intercept, **parts)

    def __repr__(self) -> str:
        return self._described(f"C={self.C:g}", loss=self.loss * (self.loss != "hinge"))

    @property
    def _is_hard(self) -> bool:
        return bool(np.isinf(self.C))

    @property
    def _is_squared(self) -> bool:
        return self.loss == "squared_hinge" and not self._is_hard

    @cached_property
    def _dual(self) -> DualQP:
        """The squared hinge trades the bound α ≤ C for a term −α²/4C."""
        n, total = len(self.y), 0.0 if self.intercept else None
        upper, ridge = self.cost, constant(0, n)
        if self._is_squared:
            upper = np.where(self.cost > 0, np.inf, 0)
            ridge = np.divide(0.5, self.cost, out=np.zeros(n), where=self.cost > 0)
        return DualQP(self._gram, self.y, constant(1, n), upper, ridge, total)

    def _with_C(self, C: float) -> "Problem":
        """Return the same problem at another C, sharing its kernel values."""
        C = _inputs.as_C(C)
        return self._replace(C=C, cost=as_cost(C, self.weights, self.y))

    def _subset(self, rows: Any, y: Vector | None = None) -> "Problem":
        """Return the problem on some points, taking any new labels on trust."""
        part = super()._subset(rows)
        if y is not None:
            vars(part).update(y=y, cost=as_cost(self.C, part.weights, y))
        return part
