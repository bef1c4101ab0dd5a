"""Sparse data with many features: dual coordinate descent with shrinking.

This is the method of Hsieh, Chang, Lin, Keerthi and Sundararajan (2008), compiled.
The constraint Σαy = 0 would stop a multiplier from moving alone, so it is moved into
an augmented Lagrangian. The scores use b = b₀ + rho Σαy, and after each sweep b₀ takes
the value of b. At a fixed point Σαy = 0, so b is not penalised.
"""

from collections.abc import Iterator
from itertools import count

import numpy as np

from ..._dual import DualQP
from ..._gram.tiles import tiles
from ..._types import EPSILON, Vector
from ...solvers import Step
from .sweep import ALPHA, shuffled, sweep

# Python can only answer Ctrl-C between calls, so one call reads at most this many.
ENTRIES_PER_CALL = 20_000_000
# rho, as a share of the mean squared length of a row.
RHO = 0.02
SETTLE = 1.02
# A row is set aside when it is pressed by this share of the steepest slope.
SHRINK = 0.25
# Every row comes back when the gap has fallen by this factor, or after this much work.
REVIEW_GAP = 1e-3
REVIEW_PASSES = 10


def solve_wide(dual: DualQP, alpha: Vector, tol: float) -> Iterator[Step]:
    """A step is one sweep over every row, then some over the rows still active."""
    descent, n, target = _Descent(dual, alpha), len(alpha), tol
    while True:
        descent.recall()
        first_gap = descent.sweep()
        is_stuck = descent.steepest < 50 * EPSILON
        gap, objective, visits = first_gap, descent.objective(), n
        while gap > max(REVIEW_GAP * first_gap, target * objective / 2):
            if visits > REVIEW_PASSES * n:
                break
            gap = descent.sweep()
            visits += max(len(descent.rows), n // 50 + 1)
        estimate = gap / descent.objective()
        yield Step(alpha=dual.made_feasible(descent.alpha), estimate=estimate)
        # The certificate wants more than the gap that was aimed at.
        target = min(target, estimate / 4) if estimate <= tol else target
        if is_stuck:
            return


class _Descent:
    def __init__(self, dual: DualQP, alpha: Vector) -> None:
        X, y, self.margin = dual.gram.points, dual.y, dual.margin
        upper, ridge, lengths = dual.upper, dual.ridge, dual.gram.diagonal
        curvature = lengths.mean() + ridge.min() or 1
        self.table = np.column_stack([alpha, y, dual.margin, upper, ridge, lengths])
        self.alpha, self.active = self.table[:, ALPHA], np.ones(len(y), bool)
        # Unsigned indices spare the compiled loop a test for negative ones.
        self.csr = X.indptr, X.indices.view(f"u{X.indices.itemsize}"), X.data
        self.rows_per_call = 1 + ENTRIES_PER_CALL // int(1 + np.diff(X.indptr).max())
        self.rho = self.least_rho = RHO * curvature * dual.intercept
        self.w = (alpha * y) @ X if alpha.any() else np.zeros(X.shape[1])
        self.b, self.excess, self.steepest = 0.0, dual.imbalance(alpha), np.inf
        self.seeds = count(1)

    def recall(self) -> None:
        """Bring back every row that was set aside."""
        self.active[:], self.rows = True, np.arange(len(self.active))

    def sweep(self) -> float:
        """Visit the active rows, and return their share of the gap."""
        rows = self.rows = shuffled(self.rows, self.active, next(self.seeds))
        threshold, self.steepest, gap = SHRINK * self.steepest, 0.0, 0.0
        state, before = (*self.csr, self.table, self.w), self.excess
        for tile in tiles(len(rows), self.rows_per_call):
            self.b, change, slope, share = sweep(
                rows[tile], *state, self.b, self.rho, threshold, self.active
            )
            self.excess += change
            self.steepest, gap = max(self.steepest, slope), gap + share
        shift = self.rho * self.excess
        self.b += shift
        self.steepest = max(self.steepest, abs(shift))
        if abs(self.excess - before) < 0.1 * abs(self.excess):
            # No row responds to b. Those set aside might, or rho is too small.
            if len(rows) < len(self.active) / 2:
                self.recall()
            elif abs(shift) < 0.1:
                # rho must settle in the end, or it can rise and fall in a cycle.
                self.rho, self.least_rho = 2 * self.rho, SETTLE * self.least_rho
        else:
            self.rho = max(self.rho / 2, self.least_rho)
        return gap + abs(shift * self.excess)

    def objective(self) -> float:
        """Estimate the optimum, which lies between half and all of its Σα."""
        total = float((self.alpha * self.margin).sum())
        return max(abs(total - float(self.w @ self.w) / 2), total / 2, 1e-300)
