"""The one quadratic program that the tuned solvers solve and the certificate judges."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ._gram.gram import Gram
from ._gram.guard import Guard, read_only
from ._types import EPSILON, Mask, Matrix, Vector

# How far, relatively, rounding may carry multipliers outside their constraints.
FEASIBILITY = 1e-9


@dataclass(frozen=True, eq=False)
class DualQP:
    """Maximise target·c − ½ cᵀ(K + diag(ridge))c over low ≤ c ≤ high, with Σc = total.

    Each c = yα keeps the sign y, with 0 ≤ α ≤ upper, and target = y × margin. In the
    primal, a point's slack is max(0, margin − y f(x)). Its loss is upper × slack, or
    with a ridge slack² / 2 ridge. The multiplier of the sum is the intercept b, and
    without one ``total`` is None.

    Either ``upper`` is finite and there is no ridge, or it is infinite and the total
    is zero. With neither a box nor a ridge, no slack is allowed and each margin is 1.

    The ν problems have a box, a total of zero and a second sum, Σα = ``alpha_sum``.
    Its multiplier ρ is added to every margin. Each sign's α add up to half of it.
    """

    gram: Gram
    y: Vector
    margin: Vector
    upper: Vector
    ridge: Vector
    total: float | None
    alpha_sum: float | None = None
    guard: Guard = field(default_factory=Guard, init=False)

    def __post_init__(self) -> None:
        for name in ("y", "margin", "upper", "ridge"):
            vars(self)[name] = self.guard.protect(getattr(self, name))

    @property
    def target(self) -> Vector:
        return self.y * self.margin

    @property
    def low(self) -> Vector:
        return np.where(self.y > 0, 0.0, -self.upper)

    @property
    def high(self) -> Vector:
        return np.where(self.y > 0, self.upper, 0.0)

    @property
    def intercept(self) -> bool:
        return self.total is not None

    @cached_property
    def is_boxed(self) -> bool:
        return bool(np.isfinite(self.upper[0]))

    @cached_property
    def is_hard(self) -> bool:
        return not (self.is_boxed or self.ridge[0])

    @property
    def cost(self) -> Vector:
        """Each point's loss at a slack of 1."""
        return self.upper if self.is_boxed or self.is_hard else 0.5 / self.ridge

    def penalty(self, slack: Vector) -> float:
        """Return the total loss, given each point's slack."""
        return float(self.cost @ (slack if self.is_boxed else slack**2))

    def imbalance(self, alpha: Vector) -> float:
        return 0.0 if self.total is None else float(alpha @ self.y) - self.total

    def excess(self, alpha: Vector) -> float:
        return 0.0 if self.alpha_sum is None else float(alpha.sum()) - self.alpha_sum

    @cached_property
    def sums(self) -> Matrix:
        """A row of 0s and 1s for each group of points whose Σc is fixed."""
        if self.alpha_sum is None:
            return self.guard.protect(np.ones((int(self.intercept), len(self.y))))
        return self.guard.protect(np.array([self.y > 0, self.y < 0], float))

    @cached_property
    def totals(self) -> Vector:
        if self.alpha_sum is None:
            return self.guard.protect(np.full(int(self.intercept), self.total, float))
        return self.guard.protect(np.array([self.alpha_sum, -self.alpha_sum]) / 2)

    @cached_property
    def pinned(self) -> Mask:
        """The points of a sum that needs every α to be bound, as at the largest ν."""
        if not self.totals.any():
            return read_only(np.zeros(len(self.y), bool))
        is_full = abs(self.totals) >= (1 - 1e-13) * (self.sums @ self.upper)
        return read_only(is_full @ self.sums > 0)

    def imbalances(self, c: Vector) -> Vector:
        return self.sums @ c - self.totals

    def outside(self, alpha: Vector) -> float:
        """Return how far the multipliers are outside the box, in all."""
        if alpha.min() >= 0 and (alpha <= self.upper).all():
            return 0.0
        return float(np.abs(alpha - np.clip(alpha, 0, self.upper)).sum())

    def is_feasible(self, alpha: Vector) -> bool:
        error = abs(self.imbalance(alpha)) + abs(self.excess(alpha))
        allowed = FEASIBILITY * float(alpha.sum())
        return max(1000 * self.outside(alpha), error) <= allowed

    def made_feasible(self, alpha: Vector) -> Vector:
        """Clip to the box and restore the sums, leaving the ends alone if possible."""
        alpha, y, upper = np.clip(alpha, 0, self.upper), self.y, self.upper
        if self.alpha_sum is None:
            return (
                alpha if self.total is None else _summing(alpha, y, upper, self.total)
            )
        for rows, total in zip(self.sums > 0, self.totals, strict=True):
            alpha[rows] = _summing(alpha[rows], y[rows], upper[rows], total)
        return alpha


def _summing(alpha: Vector, y: Vector, upper: Vector, total: float) -> Vector:
    excess = float(alpha @ y) - total
    if abs(excess) <= 4 * EPSILON * alpha.sum():
        return alpha
    room = np.minimum(alpha, upper - alpha)
    if room.sum() > abs(excess):
        return alpha - y * room * (excess / room.sum())
    heavier = y * excess > 0
    wanted = alpha[~heavier].sum() + np.sign(excess) * total
    if wanted < 0:
        room = (upper - alpha) * ~heavier
        if room.sum() <= abs(excess) * (1 + 1e-14):
            return np.where(heavier, alpha, upper)
        return alpha + room * (abs(excess) / room.sum())
    alpha[heavier] *= wanted / alpha[heavier].sum()
    return alpha
