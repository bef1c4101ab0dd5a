"""Mehrotra's predictor-corrector method (1992), on a Form.

The conditions are those of ``solvers._interior_point``. Here the pairs that must
multiply to zero are stacked: multipliers = (α, mu) and slacks = (s, ξ). Without a
box there is neither mu nor ξ.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..._dual import DualQP
from ..._types import Matrix, Vector
from .form import Form

MAX_STEPS = 150
# A start that is small beside the optimum jams against the boundary before the
# equations are met. Then the method begins again from further out.
START_SIZES = (1.0, 1e6, 1e14)
# Long steps can go round in a cycle. So once the gap has risen this many times, they
# are kept from raising it.
RISES = 5


class Iterate(NamedTuple):
    w: Vector
    b: Vector
    multipliers: Matrix
    slacks: Matrix

    @property
    def products(self) -> float:
        return float(np.vdot(self.multipliers, self.slacks))

    @property
    def progress(self) -> float:
        """About the relative gap, once the equations are met."""
        return float(self.products / self.multipliers[0].sum())


def central_path(form: Form, unbounded: bool) -> Iterator[Iterate]:
    """Yield the start and each step, until the arithmetic breaks down."""
    for size in START_SIZES:
        point, infeasibility, short_steps = _start(form, size, unbounded), 1.0, 0
        rises = 0
        for _ in range(MAX_STEPS):
            yield point
            before = point.products
            try:
                point, t = _step(form, point, rises >= RISES)
            except np.linalg.LinAlgError:
                return
            if not (0 < point.products < np.inf and np.isfinite(point.w).all()):
                return
            infeasibility *= 1 - t
            rises += point.progress < 1 and point.products > before
            short_steps = short_steps + 1 if t < 0.1 else 0
            is_early = infeasibility > 1e-3 and point.progress < 1e-7
            is_jammed = infeasibility > 1e-12 and short_steps == 6
            if (is_early or is_jammed) and size < START_SIZES[-1]:
                break
        else:
            return


def _start(form: Form, size: float, unbounded: bool) -> Iterate:
    """Start in the middle of the box, or as if there were none."""
    dual, w = form.dual, np.zeros(form.matrix.shape[1])
    b = np.zeros(len(dual.sums))
    if dual.is_boxed and not unbounded:
        return Iterate(
            w, b, np.tile(dual.upper / 2, (2, 1)), np.full((2, len(dual.y)), size)
        )
    length = 0 if dual.ridge.any() else np.median(form.diagonal()) or 1
    alpha = np.minimum(size**2 / (length + dual.ridge), dual.upper / 2)
    multipliers = np.array([alpha, dual.upper - alpha] if dual.is_boxed else [alpha])
    return Iterate(w, b, multipliers, size * (alpha / multipliers))


def _inner_totals(dual: DualQP) -> Vector:
    """At the largest ν, a sum needs every α to be bound, which leaves no interior."""
    if not dual.totals.any():
        return dual.totals
    most = (1 - 1e-7) * (dual.sums @ dual.upper)
    return np.clip(dual.totals, -most, most)


def _step(form: Form, point: Iterate, must_fall: bool) -> tuple[Iterate, float]:
    w, b, multipliers, slacks = point
    alpha, dual, y = multipliers[0], form.dual, form.dual.y
    ratios = slacks / multipliers
    solve = form.factor(dual.ridge + ratios.sum(axis=0))
    signs = np.array([1.0, -1.0])[: len(slacks)]
    shortfall = y * (dual.margin - dual.ridge * alpha) - form.scores(w) - b @ dual.sums
    r_w, r_b = (
        w - form.weights(alpha * y),
        _inner_totals(dual) - dual.sums @ (alpha * y),
    )

    def direction(aim: Matrix) -> Iterate:
        """Head for slacks × multipliers = aim × multipliers."""
        dw, db, dc = solve(shortfall + y * (signs @ aim), r_w, r_b)
        change = signs[:, None] * (dc * y)
        return Iterate(dw, db, change, aim - slacks - ratios * change)

    def fastest_fall(d: Iterate) -> float:
        return -min((d.multipliers / multipliers).min(), (d.slacks / slacks).min())

    trial = direction(np.zeros_like(slacks))
    t = 1 / max(fastest_fall(trial), 1)
    reached = np.vdot(multipliers + t * trial.multipliers, slacks + t * trial.slacks)
    shrink = min(reached / point.products, 1) ** 3
    target = shrink * point.products / slacks.size
    # After a short trial step, its second-order term says little about a whole one.
    bend = trial.multipliers * trial.slacks * (1 if t > 0.1 else t)
    d = direction((target if must_fall else target - bend) / multipliers)
    t = 0.995 / max(fastest_fall(d), 0.995)
    if must_fall and (curvature := np.vdot(d.multipliers, d.slacks)) > 0:
        t = min(t, (1 - shrink) * point.products / (2 * curvature))
    pairs = multipliers + t * d.multipliers, slacks + t * d.slacks
    return Iterate(w + t * d.w, b + t * d.b, *pairs), t
