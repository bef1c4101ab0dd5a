"""Bound the distance from a model to the optimal one.

For any w and b, primal − dual is ½‖w − Σcx‖² plus the points' violations of
complementary slackness. At the optimal w and b that sum is no larger, so it bounds
their distance from ours. A relative gap does not, where a constant dominates J.
"""

from math import fsum
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack, norm

from .._dual import DualQP
from .._gram.tiles import tiles
from .._types import EPSILON, TINY, Matrix, Vector
from . import model_tolerance, rounding
from .intercept import place

# An optimum may have w = 0, so no w counts as shorter than this share of a usual one.
SHORTEST = 0.01
# The bound on the scores uses at most this many free points. Unless it is cheap, in
# multiplications, it waits until the solver can close the gap no further.
MOST_FREE = 1200
CHEAP = 1e8


class Answer(NamedTuple):
    alpha: Vector
    w: Vector | None
    # The sizes of b and ρ together.
    level: float
    rho: float
    z: Vector
    squared_norm: float
    norm_error: float
    # How far Σcx is from that of a feasible α.
    moved: float


def violations(dual: DualQP, alpha: Vector, shortfall: Vector) -> Vector:
    """Return each point's share of the gap, in a form in which nothing cancels."""
    if dual.is_hard:
        return np.abs(alpha * shortfall)
    if dual.is_boxed:
        shares = dual.upper * (shortfall > 0)
        shares -= alpha
        shares *= shortfall
        return np.add(shares, 0.0, out=shares)  # Adding 0 turns −0 into 0.
    slack = np.maximum(0, shortfall)
    return alpha * (slack - shortfall) + (slack - dual.ridge * alpha) ** 2 / (
        2 * dual.ridge
    )


def model_errors(
    dual: DualQP,
    answer: Answer,
    J: float,
    relative_gap: float,
    noise: float,
    tol: float,
    is_last: bool,
) -> tuple[float, float]:
    """Return ``w_error`` and ``model_error``, by the cheapest bound that will do."""
    gram, (alpha, w, level, rho, z, squared_norm, norm_error, moved) = dual.gram, answer
    wanted, relative_gap = model_tolerance(tol), abs(relative_gap) + noise
    # The two objectives are themselves rounded, however exact the scores are.
    absolute_gap = (relative_gap + 4 * EPSILON) * J
    length = max(squared_norm - norm_error, 0) ** 0.5 or TINY
    if dual.total:
        length = min(length, _varying_length(dual, z))
    # A kernel model's w is Σcx, so both halves of the gap bound the same distance.
    factor = 1 if w is None and not dual.is_hard else 2
    error = (factor * absolute_gap) ** 0.5 + moved
    if dual.is_hard:
        error += length * max(1 / float(z.min()) - 1, 0)
    if gram.convexity.verdict == "refuted":
        return error, 0.0  # Nothing can be proved, so the solver need not go on.
    if error <= wanted * length or relative_gap > tol or dual.is_hard:
        return error, error / length

    if (radius := _radius(dual)) == 0:
        return error, 0.0  # The points coincide, so they share one score.
    free = int(((alpha > 0) & (alpha < dual.upper)).sum())
    free = min(free, MOST_FREE if w is None else min(200 + 2 * len(w), MOST_FREE))
    is_due = is_last or len(z) * free**2 < CHEAP or relative_gap < 100 * noise
    if not is_due and length * radius > SHORTEST:
        return error, error / length

    # Summed point by point, the gap is free of the rounding of a constant in J.
    z_error, sum_error = rounding.errors(dual, alpha, w, level)
    if w is None:
        # b takes no part in ‖w‖², so neither does its rounding.
        hidden = 2 * alpha @ rounding.errors(dual, alpha, w, 0.0)[0]
        apart, longest = 0.0, float(max(squared_norm, 0) + hidden) ** 0.5
        # Where copies of a point cancel, the triangle inequality loses fewer digits.
        net = abs(np.bincount(gram.originals, alpha * dual.y, len(z)))
        longest = min(longest, (net + EPSILON * alpha * gram.repeats) @ gram.lengths)
    else:
        apart = norm(w - gram.weights(alpha * dual.y)) + norm(sum_error)
        longest = norm(w)
    ends = [violations(dual, alpha, dual.margin - z + e) for e in (z_error, -z_error)]
    gap = float(np.abs(ends).max(axis=0).sum()) + apart**2 / 2
    # An error in a constraint moves the optimal w by at most this.
    unmet = abs(fsum(alpha * dual.y) - (dual.total or 0)) * dual.intercept
    unmet += abs(dual.excess(alpha)) + dual.outside(alpha)
    repair = 4 * unmet * gram.lengths.max()
    # The margins of w = 0 have no rounding, so its own gap can bound the optimal w.
    flat = dual.margin - place(dual, np.zeros_like(z)).z
    via_zero = (
        (2 * abs(violations(dual, alpha, flat)).sum()) ** 0.5 + 2 * longest + apart
    )
    error = float(min(error, min((factor * gap) ** 0.5, via_zero) + repair))

    # A usual w moves a score by 1, or at a small C is a sum with random signs.
    terms = max(1, np.minimum(alpha / dual.cost, 1).sum())
    usual = min(1 / radius, float(np.median(dual.cost) * terms**0.5) * radius)
    share = error / max(length, SHORTEST * usual)
    if share > wanted and is_due:
        spread = max(float(((z + rho) * dual.y).std()), SHORTEST * usual * radius)
        score_error = _score_error(
            dual, alpha, free, gap + error * repair, wanted * spread
        )
        share = min(share, (score_error + float(z_error.max())) / spread)
    return error, float(share)


def _varying_length(dual: DualQP, z: Vector) -> float:
    """With one class, most of w may add a constant to the scores. Measure the rest."""
    if (radius := _radius(dual)) == 0:
        return np.inf
    total = dual.total or 0.0
    random_sum = (total * min(total, float(np.median(dual.upper)))) ** 0.5
    return max(float(z.std()) / radius, random_sum * radius)


def _radius(dual: DualQP) -> float:
    """Return a typical distance between points, or from 0 without an intercept."""
    for rows in (slice(0, None, 1 + len(dual.y) // 1000), slice(None)):
        squares = dual.gram.diagonal[rows]
        if dual.intercept:
            squares = squares + squares[0] - 2 * dual.gram.block(slice(1), rows)[0]
        if squares.max() > 0:
            return float(np.median(squares[squares > 0])) ** 0.5
    return 0.0


def _room(dual: DualQP, alpha: Vector) -> Vector:
    """Return each α's distance from its bounds, with copies of a point as one."""
    keys = (dual.gram.originals + 1) * dual.y + 1j * dual.margin
    _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
    sides = [
        np.bincount(firsts[groups], v, len(v)) for v in (alpha, dual.upper - alpha)
    ]
    return np.minimum(*sides)


def _score_error(
    dual: DualQP, alpha: Vector, count: int, gap: float, enough: float
) -> float:
    """Bound every training score's error, or return infinity once it is too large.

    A free point's violation grows with its distance from the margin, so the gap
    fixes its score. Other scores follow as in kriging, with the free points as noisy
    observations. At a large C this is far tighter than the bound on w.
    """
    gram, room = dual.gram, _room(dual, alpha) if dual.is_boxed else alpha
    free = np.argsort(-room)[: min(count, np.count_nonzero(room > 0))]
    roundoff = (
        EPSILON * (16 + 2 * len(free)) * gram.lengths**2 + gram.convexity.allowance
    )
    sums = dual.sums[:, free]
    if len(free) <= len(sums) or not sums.any(axis=1).all():
        return np.inf
    K = gram.block(free, free)
    K += np.diag(dual.ridge[free] + gap / (2 * room[free] ** 2) + roundoff[free])
    # Measure from the first free point of each sum, so that b and ρ drop out.
    firsts, share = sums.argmax(axis=1), np.full(len(sums), 1 / max(len(sums), 1))

    def differences(M: Matrix) -> Matrix:
        return np.delete(M - sums.T @ M[firsts], firsts, axis=0)

    first = share @ K[firsts]
    L, failed = lapack.dpotrf(differences(differences(K).T), lower=1)
    worst = np.inf if failed else 0.0
    for rows in tiles(len(gram), 2000):
        if not worst <= enough:
            return np.inf
        k = gram.block(free, rows)
        own = share @ k[firsts] - share @ first[firsts] / 2
        known = lapack.dtrtrs(L, differences(k - first[:, None]), lower=1)[0]
        variance = gram.diagonal[rows] - 2 * own - (known**2).sum(axis=0)
        worst = float(
            np.max([worst, *np.sqrt(8 * gap * (abs(variance) + roundoff[rows]))])
        )
    return worst if worst <= enough else np.inf
