"""The dual, on all of the points or on some while the others stand still."""

from dataclasses import dataclass, field

import numpy as np
from numba import njit

from ..._problem import Problem
from ..._row_cache import Mask, RowCache
from ..._space import CACHE_SHARE
from ..._types import Indices, Vector

# Up to this many points, most rows will be needed, and symmetry halves their cost.
WHOLE_FROM_THE_START = 2500
LINEAR_BYTES = 2**26


@dataclass
class Dual:
    """Maximise y·c − ½ c·(K + diag(ridge))c over low ≤ c ≤ high, where c = alpha × y.

    With an intercept, Σc stays as it is. The gradient r is kept up to date. At the
    optimum it equals b wherever c is free, and the ridge is 1/2C under the squared
    hinge and zero otherwise.
    """

    problem: Problem
    rows: RowCache
    limit: float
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
    def at(cls, problem: Problem, alpha: Vector) -> "Dual":
        y, cap, space = problem.y, problem._cap, problem._space
        limit, rows = space.cache_bytes, None
        if problem.kernel is None:
            # A linear fit needs no rows, and keeps its memory near the data's own.
            limit = min(limit, max(8 * space.points.size, LINEAR_BYTES))
            rows = RowCache(None, space.points, limit)
        dual = cls(
            problem,
            rows=rows or space.row_cache(),
            limit=limit,
            where=np.arange(len(y)),
            low=np.where(y > 0, 0.0, -cap),
            high=np.where(y > 0, cap, 0.0),
            ridge=1 / (2 * problem.cost) if problem._is_squared else np.zeros(len(y)),
            c=alpha * y,
            r=y.copy(),
        )
        if (
            len(y) <= min(WHOLE_FROM_THE_START, len(dual.rows.values))
            and not dual.rows.filled
        ):
            dual.rows.make_whole(dual.rows, dual.where)
        dual.refresh()
        return dual

    def refresh(self) -> None:
        """Recompute the whole problem's gradient, free of the updates' rounding."""
        scores = self.problem._space.expansion(self.c)
        self.r = self.problem.y - scores - self.ridge * self.c

    @property
    def spare_bytes(self) -> float:
        return self.limit - self.rows.bytes_used

    @property
    def is_free(self) -> Mask:
        return (self.low < self.c) & (self.c < self.high)

    def restricted(self, kept: Indices, whole: bool) -> "Dual":
        """Return the dual on ``kept``, which is in the order of ``known_first``."""
        room = self.spare_bytes * (1 if whole else CACHE_SHARE)
        rows = RowCache(self.rows.kernel, self.rows.points[kept], room)
        if whole:
            rows.make_whole(self.rows, kept)
        names = ("where", "low", "high", "ridge", "c", "r")
        vectors = {name: getattr(self, name)[kept] for name in names}
        return Dual(self.problem, rows, self.spare_bytes, **vectors)

    def move(self, chosen: Indices, c: Vector) -> float:
        """Set c[chosen], update the gradient, and return what the objective gained."""
        changed = c != self.c[chosen]
        chosen, c = chosen[changed], c[changed]
        change, before = c - self.c[chosen], self.r[chosen]
        if self.rows.kernel is None and not self.rows.is_whole:
            self.r -= self.rows.points @ (change @ self.rows.points[chosen])
        else:
            free = (self.low[chosen] < c) & (c < self.high[chosen])
            self.r -= self.rows.combine(chosen, change, recurring=free)
        self.r[chosen] -= self.ridge[chosen] * change
        self.c[chosen] = c
        return float(change @ (before + self.r[chosen])) / 2

    def survey(self) -> "Survey":
        c, low, high = self.c, self.low, self.high
        top, bottom, b = extremes(c, self.r, low, high)
        if not self.problem.intercept:
            top, bottom, b = max(top, 0.0), min(bottom, 0.0), 0.0
        if self.problem._is_hard:
            gap = _hard_gap(c, self.r, high, b)
        else:
            gap = soft_gap(c, self.r, low, high, self.ridge, b)
        return Survey(top, bottom, b, gap)


@dataclass(frozen=True)
class Survey:
    """How far a dual is from its optimum.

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


@njit(cache=True, nogil=True)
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
    top, bottom = (
        (top if top > -np.inf else bottom),
        (bottom if bottom < np.inf else top),
    )
    return top, bottom, (top + bottom) / 2


@njit(cache=True, nogil=True, fastmath={"reassoc"}, error_model="numpy")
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
