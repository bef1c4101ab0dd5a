"""What every kind of problem shares: its points, and the way to its dual and back."""

from dataclasses import replace
from functools import cached_property
from math import frexp, ldexp
from numbers import Real
from typing import Any, Self

import numpy as np

from .. import _inputs
from .._certificate import Certificate
from .._dual import DualQP
from .._gram.gram import Gram
from .._types import Kernel, Matrix, Vector

# The square of a smaller multiplier underflows.
LEAST_COST = 1e-150


class BaseProblem:
    """A subclass validates its input, calls ``_keep`` and poses ``_dual``."""

    X: Matrix
    y: Vector
    kernel: Kernel | None
    weights: Vector
    intercept: bool
    cost: Vector
    _gram: Gram
    _columns: list[Any] | None

    def _keep(self, X: Any, gram: Gram, **parts: Any) -> None:
        kernel = gram.kernel
        if kernel is not None and (isinstance(kernel, type) or not callable(kernel)):
            raise ValueError(
                f"kernel is {kernel!r}; pass None for linear, an instance such as "
                "softmargin.kernels.RBF(gamma=1.0), or a function k(A, B)."
            )
        names = _inputs.column_names(X)
        vars(self).update(parts, X=gram.X, kernel=kernel, _gram=gram, _columns=names)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(
            f"A {type(self).__name__} is read-only; make a new one to change {name}."
        )

    def _described(self, *settings: str, loss: str = "") -> str:
        n, d = self.X.shape
        parts = [f"{n} points", f"{d} feature{'s' * (d > 1)}", *settings]
        if self.kernel is not None:
            parts.append(f"kernel={getattr(self.kernel, '__name__', self.kernel)}")
        if (self.weights != 1).any():
            parts.append("weighted")
        if loss:
            parts.append(f"loss={loss!r}")
        if not self.intercept:
            parts.append("intercept=False")
        return f"{type(self).__name__}({', '.join(parts)})"

    def __getstate__(self) -> dict[str, Any]:
        """Leave out what was computed from the rest."""
        computed = ("_dual", "_unit", "_origin")
        return {name: v for name, v in vars(self).items() if name not in computed}

    def _replace(self, **parts: Any) -> Self:
        vars(other := object.__new__(type(self))).update(self.__getstate__(), **parts)
        return other

    def _subset(self, rows: Any) -> Self:
        """Return the problem on some points."""
        parts = {name: vars(self)[name][rows] for name in ("X", "y", "weights", "cost")}
        gram = Gram(parts["X"], self.kernel, self._gram.intercept)
        return self._replace(**parts, _gram=gram)

    def _weighted(self) -> Self:
        """Return the problem without its weightless points, which no solver sees."""
        return self if self.weights.min() > 0 else self._subset(self.weights > 0)

    @property
    def _is_hard(self) -> bool:
        return False

    @cached_property
    def _dual(self) -> DualQP:
        raise NotImplementedError

    @cached_property
    def _unit(self) -> float:
        """The dual counts α, w and b in this power of 2, so its scores are about 1."""
        return 1.0

    @cached_property
    def _origin(self) -> float:
        """The score that the dual calls zero."""
        return 0.0

    def _to_dual(self, alpha: Vector) -> Vector:
        return alpha / self._unit

    def _from_dual(self, alpha: Any, found: Certificate) -> tuple[Any, Certificate]:
        """Return the dual's multipliers and certificate in this problem's terms."""
        unit, origin, (low, high) = self._unit, self._origin, found.b_interval
        if unit == 1 and not (origin or found._rho):
            return alpha, found

        def times(value: Any, factor: float = unit) -> Any:
            return None if value is None else value * factor

        return times(alpha), replace(
            found,
            primal=times(found.primal, unit * unit),
            dual=times(found.dual, unit * unit),
            b_interval=(low * unit + origin, high * unit + origin),
            violations=times(found.violations, unit * unit),
            w_error=times(found.w_error),
            _w=times(found._w),
            _b=found._b * unit + origin,
            _z=(found._z + found._rho) * unit,
            _rho=found._rho * unit,
        )

    def _check_optimum(self, alpha: Any, found: Certificate) -> None:
        """Raise if an answer to the dual shows that there is no model."""

    def _signed(self, alpha: Vector) -> Vector:
        """Return the c for which w = Σcx."""
        return alpha * self.y

    def _z(self, y: Vector, scores: Vector) -> Vector:
        return y * scores

    def _slack(self, found: Certificate) -> Vector:
        return np.maximum(0, 1 - found._z)

    def _predictions(self, scores: Vector) -> Any:
        return np.where(scores > 0, 1, -1)

    def _widths(self, found: Certificate) -> dict[str, float]:
        """Return a fit's ``rho`` or ``epsilon``, by name, if it has one."""
        return {}


def check_is_problem(problem: object, *kinds: type) -> None:
    """Refuse what is not a problem or, given some ``kinds``, not one of those."""
    if not isinstance(problem, BaseProblem):
        raise ValueError(
            f"Expected a Problem, not {type(problem).__name__}; "
            "wrap the data first: Problem(X, y, C)."
        )
    if kinds and not isinstance(problem, kinds):
        names = " or a ".join(kind.__name__ for kind in kinds)
        raise ValueError(f"This takes a {names}, not a {type(problem).__name__}.")


def as_cost(C: float, weights: Vector, y: Vector | None = None) -> Vector:
    """Return C × weight. With labels y, it must not vanish for either class."""
    # A point with no weight is left out even when C is infinite.
    cost = C * weights if np.isfinite(C) else np.where(weights > 0, C, 0.0)
    if cost.min() < LEAST_COST:
        largest = cost.max() if y is None else min(cost[y > 0].max(), cost[y < 0].max())
        if largest < LEAST_COST or not cost[weights > 0].all():
            raise ValueError(
                f"C × weight is below {LEAST_COST:g}, too small for float64; "
                "raise C or the weights, or pass a weight of 0 to leave a point out."
            )
    cost.flags.writeable = False
    return cost


def as_flag(intercept: Any) -> bool:
    if intercept not in (True, False):
        raise ValueError(f"intercept is {intercept!r}; pass True or False.")
    return bool(intercept)


def as_nu(nu: Any) -> float:
    if not (isinstance(nu, Real) and 1 / _inputs.LARGEST <= float(nu) <= 1):
        raise ValueError(f"nu is {nu!r}; pass a share above 0 and at most 1.")
    return float(nu)


def power_of_two(size: float) -> float:
    """Return one near ``size``. Scaling by it rounds nothing."""
    return ldexp(0.5, frexp(size)[1]) if size else 1.0
