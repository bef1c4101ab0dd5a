"""The dual, on all of the points or on some while the others stand still."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ..._dual import DualQP
from ..._gram.cache import KernelCache
from ..._jit import jit
from ..._types import Indices, Mask, Vector
from .smo import INDEX_MASK

# Shrink when no more than this share of the points is still in play.
SHRINK_AT = 0.6
# Setting up a shrunken problem costs as much as gathering this many kernel values.
SET_UP = 150_000
# Part of a whole matrix is copied once SMO has read this many times as many values.
COPY_AFTER = 4


@dataclass
class Subproblem:
    """The solver's own copy of the points ``where``, with the gradient r at c.

    At the optimum, r equals b wherever c is free.
    """

    dual: DualQP
    rows: KernelCache
    where: Indices
    low: Vector
    high: Vector
    ridge: Vector
    c: Vector
    r: Vector
    # The last working set, and the work so far in kernel values read.
    chosen: Indices = field(default_factory=lambda: np.arange(0))
    effort: float = 0.0
    effort_at_newton: float = 0.0

    @classmethod
    def whole(cls, dual: DualQP, alpha: Vector, cache: KernelCache) -> "Subproblem":
        vectors = dual.low, dual.high, dual.ridge.copy(), alpha * dual.y, dual.target
        whole = cls(dual, cache, np.arange(len(alpha)), *vectors)
        whole.refresh()
        return whole

    def refresh(self) -> None:
        """Recompute the whole problem's gradient, free of the updates' rounding."""
        self.r = self.dual.target - self.rows.expansion(self.c) - self.ridge * self.c

    @property
    def is_free(self) -> Mask:
        return (self.low < self.c) & (self.c < self.high)

    @cached_property
    def groups(self) -> list[Indices]:
        """The points of each sign, where each has its own sum."""
        signs = map(np.flatnonzero, (self.high > 0, self.low < 0))
        return [rows for rows in signs if len(rows)]

    def shrunk(self, kkt: "Optimality") -> "tuple[Indices, Subproblem] | None":
        """Return the points in play and their own problem, if that would be quicker."""
        if self.effort < SET_UP:
            return None
        # Leave out the points that are pressed against a bound too hard to be chosen.
        could_rise = (self.c < self.high) & (self.r >= kkt.bottom)
        could_fall = (self.c > self.low) & (self.r <= kkt.top)
        rows, active = self.rows, np.flatnonzero(could_rise | could_fall)
        n, m = len(self.c), len(active)
        # Build a whole matrix only once doing without it has cost as much.
        whole = 0 < m <= INDEX_MASK and m * m <= min(self.effort, rows.spare_bytes / 8)
        is_smaller = 0 < m <= SHRINK_AT * n
        if rows.matrix is not None:
            # Most of SMO's steps may be over already, and then a copy is wasted.
            worthwhile = whole and is_smaller and COPY_AFTER * m * m <= self.effort
        else:
            # Until the cache is full, it is cheap to keep every point's gradient.
            worthwhile = whole or (rows.filled == rows.capacity < n and is_smaller)
        if not worthwhile:
            return None
        if not whole and (rows.is_cheap or rows.filled < n / 10):
            # The memory is worth more as shorter rows.
            rows.clear()
        active = rows.known_first(active)
        vectors = (self.where, self.low, self.high, self.ridge, self.c, self.r)
        parts: list[Any] = [vector[active] for vector in vectors]
        return active, Subproblem(self.dual, rows.subset(active, whole), *parts)

    def move(self, chosen: Indices, c: Vector) -> float:
        """Set c[chosen], update the gradient, and return what the objective gained."""
        changed = c != self.c[chosen]
        chosen, c = chosen[changed], c[changed]
        change, before = c - self.c[chosen], self.r[chosen]
        if self.dual.gram.kernel is None and self.rows.matrix is None:
            self.r -= self.rows.points @ (change @ self.rows.points[chosen])
        else:
            free = (self.low[chosen] < c) & (c < self.high[chosen])
            self.r -= self.rows.combine(chosen, change, recurring=free)
        self.r[chosen] -= self.ridge[chosen] * change
        self.c[chosen] = c
        return float(change @ (before + self.r[chosen])) / 2

    def optimality(self) -> "Optimality":
        c, low, high = self.c, self.low, self.high
        if self.dual.alpha_sum is None:
            top, bottom, b = extremes(c, self.r, low, high)
        else:
            (top, bottom), b = self._level_signs(), 0.0
        if not self.dual.intercept:
            top, bottom, b = max(top, 0.0), min(bottom, 0.0), 0.0
        if self.dual.is_hard:
            gap = _hard_gap(c, self.r, high, b)
        else:
            gap = soft_gap(c, self.r, low, high, self.ridge, b)
        return Optimality(top, bottom, b, gap)

    def _level_signs(self) -> tuple[float, float]:
        """Take each sign's own b out of r, which no step within a sign can notice."""
        top, bottom = -np.inf, np.inf
        for rows in self.groups:
            vectors = (v[rows] for v in (self.c, self.r, self.low, self.high))
            most, least, b = extremes(*vectors)
            self.r[rows] -= b
            top, bottom = max(top, most - b), min(bottom, least - b)
        return top, bottom


@dataclass(frozen=True)
class Optimality:
    """How far a subproblem is from its optimum.

    ``top`` is the largest gradient of a point that can rise, and ``bottom`` the least
    of one that can fall. ``gap`` is primal − dual at the intercept ``b``.
    """

    top: float
    bottom: float
    b: float
    gap: float

    @property
    def slope(self) -> float:
        return self.top - self.bottom


@jit()
def extremes(
    c: Vector, r: Vector, low: Vector, high: Vector
) -> tuple[float, float, float]:
    top, bottom, total, free = -np.inf, np.inf, 0.0, 0
    for k in range(len(c)):
        rises, falls = c[k] < high[k], c[k] > low[k]
        top = max(top, r[k] if rises else -np.inf)
        bottom = min(bottom, r[k] if falls else np.inf)
        total += r[k] if rises & falls else 0.0
        free += rises & falls
    if free:
        return top, bottom, total / free
    # A shrunken problem may have no point that can rise, or none that can fall.
    top = top if top > -np.inf else bottom
    bottom = bottom if bottom < np.inf else top
    return top, bottom, (top + bottom) / 2


@jit(fastmath={"reassoc"}, error_model="numpy")
def soft_gap(
    c: Vector, r: Vector, low: Vector, high: Vector, ridge: Vector, b: float
) -> float:
    """Add up what each point would gain by moving if the scores stood still."""
    gap = 0.0
    for k in range(len(c)):
        slope = r[k] - b
        step = (high[k] if slope > 0 else low[k]) - c[k]
        if ridge[k] > 0:
            step = min(max(slope / ridge[k], low[k] - c[k]), high[k] - c[k])
        gap += step * (slope - ridge[k] * step / 2)
    return gap


def _hard_gap(c: Vector, r: Vector, high: Vector, b: float) -> float:
    """The primal scales the model up until its least margin is 1."""
    alpha, shortfall = np.abs(c), np.where(high > 0, r - b, b - r)
    worst, surplus = max(float(shortfall.max()), 0.0), -float(alpha @ shortfall)
    if worst >= 1:
        return np.inf
    return surplus + (float(alpha.sum()) + surplus) * (1 / (1 - worst) ** 2 - 1) / 2
