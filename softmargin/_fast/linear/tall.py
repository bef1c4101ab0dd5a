"""A linear problem with many more points than features.

Newton's method on a smoothed loss finds the points near the margin, and the direct
solver runs on those. Points well outside the margin are left out. Those well inside it
are merged, sign by sign, into their weighted mean (as in Park and Klabjan, 2016). By
Jensen's inequality the small problem is a lower bound, so when every point turns out
to be on the side assumed, it has the same optimum.
"""

from collections import deque
from collections.abc import Generator

import numpy as np
from scipy import sparse

from ..._certificate import model_tolerance
from ..._dual import DualQP
from ..._gram.gram import Gram
from ..._types import EPSILON, Indices, Mask, Vector
from ...solvers import Step
from ..direct.choice import cheapest_form, fits_in_memory
from ..direct.crossover import approach
from .smoothed import Points, guess_surplus, with_ridge

# Points within this many times the working set's distance of the margin are near it.
NEAR = 5


def solve_tall(dual: DualQP) -> Generator[Step, None, bool]:
    """Return False if the points near the margin outgrow what can be factorised."""
    n, d = dual.gram.points.shape
    size = 300 + min(8 * d, 1200 + 2 * d)
    if dual.is_hard:
        # Any spread of points will do: those it misplaces join it.
        surplus = np.random.default_rng(0).random(n)
    elif dual.is_boxed:
        surplus = guess_surplus(Points.of(dual, dual.upper))
    else:
        for v, surplus, gap in with_ridge(Points.of(dual, 1 / dual.ridge)):
            alpha = np.maximum(0, -surplus) / dual.ridge
            w, estimate = v[:-1], gap / alpha.sum() / 10
            # A certificate costs more than a step, so it waits until w can be bounded.
            if estimate < EPSILON or 2 * gap < model_tolerance(0) ** 2 * (w @ w):
                yield Step(dual.made_feasible(alpha), w, estimate=estimate)
        size += int(np.count_nonzero(surplus < 0))
    return (yield from solve_near_margin(dual, surplus, size))


def solve_near_margin(
    dual: DualQP, surplus: Vector, size: int
) -> Generator[Step, None, bool]:
    """Start from the ``size`` points that a guess puts nearest, and enlarge."""
    X, y, inside = dual.gram.points, dual.y, (surplus < 0) & dual.is_boxed
    distance = abs(surplus) if dual.is_boxed else surplus
    working = np.zeros(len(y), bool)
    working[nearest := _least(distance, size)] = True
    near = np.flatnonzero(distance <= NEAR * distance[nearest].max())
    for sign in (1, -1):
        # A sign with no point at all would leave b unbounded.
        if not (working & (y == sign)).any():
            working[np.where(y == sign, distance, np.inf).argmin()] = True
    while fits_in_memory(X, size := int(working.sum())):
        inside &= ~working
        alpha, w, b = _solve_merged(dual, np.flatnonzero(working), inside)
        if dual.is_boxed and len(near) < len(y) / 4:
            # If these are right, the rest seldom need a pass before the certificate's.
            others = near[~working[near]]
            if not (_side_errors(dual, others, w, b, inside) > 0).any():
                yield Step(alpha=alpha, w=w, estimate=0.0)
        error = _side_errors(dual, slice(None), w, b, inside)
        is_inseparable = dual.is_hard and not error[working].max() < 1
        error[working] = 0
        wrong = np.flatnonzero(error > 0)
        np.maximum(error, 0, out=error)
        # This is below the relative gap, as Σα is at least the dual objective.
        gap = error.max() if dual.is_hard else dual.penalty(error) / alpha.sum()
        yield Step(alpha=alpha, w=w, estimate=float(gap))
        if is_inseparable or not len(wrong):
            return True
        working[wrong[_least(-error[wrong], size // 2)]] = True
        if len(wrong) > size // 2 and size > X.shape[1]:
            # The answer was wild, so the first guess is the better guide.
            working[_least(np.where(working, np.inf, distance), size)] = True
    return False


def _least(values: Vector, count: int) -> Indices:
    if count >= len(values):
        return np.arange(len(values))
    return np.argpartition(values, count)[:count]


def _solve_merged(
    dual: DualQP, rows: Indices, inside: Mask
) -> tuple[Vector, Vector, float]:
    X, y, upper = dual.gram.points, dual.y, dual.upper
    groups = [g for s in (1, -1) if len(g := np.flatnonzero(inside & (y == s)))]
    bounds = [upper.take(group) for group in groups]
    totals = [each.sum() for each in bounds]
    means = [
        sparse.csr_array((each / total, group, [0, len(group)]), (1, len(y)))
        for group, each, total in zip(groups, bounds, totals, strict=True)
    ]
    parts = [X[rows], *(mean @ X for mean in means)]
    points = sparse.vstack(parts, "csr") if sparse.issparse(X) else np.vstack(parts)
    merged = DualQP(
        Gram(points, None, intercept=False),
        np.append(y[rows], [y[group[0]] for group in groups]),
        np.append(dual.margin[rows], [mean @ dual.margin for mean in means]),
        np.append(upper[rows], totals),
        np.append(dual.ridge[rows], np.zeros(len(groups))),
        dual.total,
    )
    form = cheapest_form(merged)
    answer, alpha = deque(approach(form), maxlen=1).pop(), np.zeros(len(y))
    alpha[rows] = answer.alpha[: len(rows)]
    shares = answer.alpha[len(rows) :] / totals
    for group, each, share in zip(groups, bounds, shares, strict=True):
        alpha[group] = share * each
    return alpha, np.asarray(form.to_weights(answer.w)), float(answer.b.sum())


def _side_errors(
    dual: DualQP, rows: Indices | slice, w: Vector, b: float, inside: Mask
) -> Vector:
    """Return how far each point is, beyond rounding, from the side assumed."""
    X = dual.gram.points[rows] if isinstance(rows, np.ndarray) else dual.gram.points
    error = X @ w + b
    error *= dual.y[rows]
    error -= dual.margin[rows]
    # A sign takes one byte this way, not eight.
    error *= 2 * inside[rows].view(np.int8) - 1
    wrong = np.flatnonzero(error > 0)
    error[wrong] -= 4 * EPSILON * (abs(X[wrong]) @ abs(w) + abs(b))
    return error
