"""The dual under any kernel, by decomposition with shrinking (Joachims, 1999).

Compiled SMO improves one working set after another. The multipliers stay feasible,
and the dual objective never falls.
"""

from collections.abc import Iterator

import numpy as np

from ..._dual import DualQP
from ..._gram.cache import KernelCache
from ..._types import EPSILON, Vector
from ...solvers import Step
from . import newton, working_set
from .subproblem import Optimality, Subproblem

# Up to this many points, most rows will be needed, and symmetry halves their cost.
WHOLE_FROM_THE_START = 2500
# A shrunken problem is checked against all points when its gap has fallen this far.
RECHECK = 0.001
# Within this factor of the target, SMO will get there sooner than Newton's method.
NEARLY = 30
# When the certificate is not satisfied, the target falls by this factor.
TIGHTEN = 10
# Steps without progress, after which a problem that may have no proof is left.
PATIENCE = 300


def solve_kernel(
    dual: DualQP, alpha: Vector, tol: float, cache: KernelCache
) -> Iterator[Step]:
    """Improve a feasible alpha.

    A step's estimate is within ``tol`` only when every point has been checked, and
    then the steps go on only if the certificate wants more.
    """
    if len(alpha) <= min(WHOLE_FROM_THE_START, cache.capacity) and not cache.filled:
        cache.fill()
    whole, target = Subproblem.whole(dual, alpha, cache), 0.95 * tol
    search = Search(whole, tol)
    before = np.inf
    while True:
        yield from search.descend(whole, target)
        gap = search.relative(whole.optimality().gap)
        yield search.step(min(gap, tol))
        if not 0 < gap < min(before / 2, tol):
            return
        whole.refresh()
        before, target = gap, gap / TIGHTEN
        # Where w is nearly 0, SMO may never bound the model, so limit the attempt.
        search.is_hopeful = False


def is_provable(dual: DualQP, tol: float) -> bool:
    """False if the rounding of one multiplier at its bound swamps every score."""
    noise = EPSILON * np.median(dual.cost * dual.gram.lengths**2) * len(dual.y) ** 0.5
    return bool(noise <= max(tol, 1e-6))


class Search:
    """What the whole problem and its shrunken ones have in common."""

    def __init__(self, whole: Subproblem, tol: float) -> None:
        dual, n = whole.dual, len(whole.c)
        self.alpha, self.tol, self.lengths = np.abs(whole.c), tol, dual.gram.lengths
        self.objective = float(whole.c @ (dual.target + whole.r)) / 2
        self.longest = float(self.lengths.max())
        self.buffer = np.empty(min(n, working_set.SIZE) ** 2)
        self.dual, self.is_hopeful, self.patience = dual, True, max(PATIENCE, n // 10)
        self.least_slope, self.idle, self.steps_left = np.inf, 0, np.inf

    def relative(self, gap: float) -> float:
        return gap / (gap + abs(self.objective)) if 0 < gap < np.inf else min(gap, 1)

    def step(self, estimate: float) -> Step:
        return Step(alpha=self.alpha.copy(), estimate=estimate)

    def is_stuck(self, kkt: Optimality) -> bool:
        """Whether rounding alone could produce this slope, or it has long stood."""
        if kkt.slope < self.least_slope / 2:
            self.least_slope, self.idle = kkt.slope, 0
        size = self.longest * float(np.linalg.norm(self.alpha * self.lengths))
        noise = EPSILON * (size / 4 + 2 * abs(kkt.b) + 2)
        is_idle = self.idle > self.patience and not (
            self.is_hopeful and is_provable(self.dual, self.tol)
        )
        return not kkt.slope > noise or is_idle or self.steps_left <= 0

    def descend(self, part: Subproblem, target: float) -> Iterator[Step]:
        """Yield steps until the gap on these points is within ``target``, or stuck."""
        kkt, may_shrink = part.optimality(), False
        while (gap := self.relative(kkt.gap)) > target and not self.is_stuck(kkt):
            if may_shrink and (shrunk := part.shrunk(kkt)):
                (active, smaller), objective = shrunk, self.objective
                least_slope = self.least_slope
                yield from self.descend(smaller, max(0.9 * target, RECHECK * gap))
                c, self.least_slope = smaller.c, least_slope
                del smaller, shrunk  # Its cache must go before the larger one grows.
                self.objective = objective + part.move(active, c)
                kkt, may_shrink = part.optimality(), False
            elif self.improve(part, kkt, is_far=gap > NEARLY * target):
                kkt, may_shrink = part.optimality(), True
                yield self.step(max(self.relative(kkt.gap), 1.01 * self.tol))
            else:
                return

    def improve(self, part: Subproblem, kkt: Optimality, is_far: bool) -> bool:
        """Do a bounded amount of work, and say whether anything moved."""
        self.idle, self.steps_left = self.idle + 1, self.steps_left - 1
        if part.rows.matrix is not None:
            was_free = part.is_free
            self.objective += working_set.improve_all(part, kkt)
            if is_far and newton.is_due(part, was_free):
                self.objective += newton.improve_free(part)
        else:
            self.objective += working_set.improve_some(part, kkt, self.buffer)
        alpha = np.abs(part.c)
        if (alpha == self.alpha[part.where]).all():
            return False
        self.alpha[part.where] = alpha
        return True
