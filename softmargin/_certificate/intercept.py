"""The best intercepts for given scores.

Point i reaches its margin when b passes its knot, targetᵢ − scoreᵢ. A positive point
has slack while b is below its knot, and a negative point while b is above.
"""

from typing import NamedTuple

import numpy as np

from .._dual import DualQP
from .._types import Vector


class Placement(NamedTuple):
    """``z`` is y f(x) − ρ, to compare with the dual's margins."""

    interval: tuple[float, float]
    b: float
    rho: float
    z: Vector


def place(dual: DualQP, scores: Vector, b: float | None = None) -> Placement:
    """Choose the best b, unless it is given, and then the best ρ."""
    if dual.alpha_sum is None:
        interval = best_intercepts(dual, scores)
        b = _middle(*interval) if b is None else b
        return Placement(interval, b, 0.0, (scores + b) * dual.y)
    # Each sign has an intercept of its own, b ∓ ρ.
    knots, y, upper = dual.target - scores, dual.y, dual.upper
    plus, minus = (
        _weighted_quantile(knots[rows], y[rows], upper[rows], total)
        for rows, total in ((y > 0, dual.alpha_sum / 2), (y < 0, -dual.alpha_sum / 2))
    )
    b = (_middle(*plus) + _middle(*minus)) / 2 if b is None else b
    z = (scores + b) * y
    rho = _middle(*_weighted_quantile(z - dual.margin, -abs(y), upper, -dual.alpha_sum))
    interval = (plus[0] + minus[0]) / 2, (plus[1] + minus[1]) / 2
    return Placement(interval, b, rho, z - rho)


def _middle(low: float, high: float) -> float:
    """An interval has no end where every multiplier of a sum is bound."""
    return high if low == -np.inf else low if high == np.inf else (low + high) / 2


def best_intercepts(dual: DualQP, scores: Vector) -> tuple[float, float]:
    """Return the ends of the interval of b that minimises the objective."""
    if dual.total is None:
        return 0.0, 0.0
    y, cost, knots = dual.y, dual.cost, dual.target
    knots -= scores
    if dual.total:
        return _weighted_quantile(knots, y, cost, dual.total)
    if dual.is_boxed and cost.min() == cost.max():
        # b has as many knots below it as there are positives.
        knots.partition(positives := np.count_nonzero(y > 0))
        return float(knots[:positives].max()), float(knots[positives])
    # On mixed labels, compress is much quicker than indexing by a mask.
    low, high = float(knots.compress(y > 0).max()), float(knots.compress(y < 0).min())
    if dual.is_hard:
        # The middle gives the nearest points of the two classes equal margins.
        return (low + high) / 2, (low + high) / 2
    if low <= high:
        return low, high
    if dual.is_boxed:
        return _weighted_quantile(knots, y, cost, 0.0)
    return (b := _balance_point(knots, y, cost)), b


def _weighted_quantile(
    knots: Vector, y: Vector, weights: Vector, total: float
) -> tuple[float, float]:
    """The slope is the total less the positives' weight; each knot adds its own."""
    order = np.argsort(knots)
    knots, y, weights = knots[order], y[order], weights[order]
    negatives_behind = np.cumsum(weights * (y < 0))
    positives_ahead = np.append(np.cumsum((weights * (y > 0))[::-1])[-2::-1], 0)
    slope = total + negatives_behind - positives_ahead
    # Weights such as 0.1 + 0.2 and 0.3 are meant to balance.
    flat = 1e-13 * (negatives_behind + abs(total))
    level, rising = slope >= -flat, slope > flat
    level[-1] = True
    starts_level = total > 0 and total - weights.sum() >= -flat[0]
    low = -np.inf if starts_level else float(knots[level.argmax()])
    return low, float(knots[rising.argmax()]) if rising.any() else np.inf


def _balance_point(knots: Vector, y: Vector, weights: Vector) -> float:
    """With a ridge, b is the weighted mean knot of the points with slack."""
    ordered, signed = np.sort(knots), weights * y
    low, high = 0, len(ordered) - 1
    while high - low > 1:
        middle = (low + high) // 2
        slack = knots - ordered[middle]
        slack *= y
        is_higher = signed @ np.maximum(0, slack, out=slack) > 0
        low, high = (middle, high) if is_higher else (low, middle)
    has_slack = np.where(y > 0, knots >= ordered[high], knots <= ordered[low])
    return float(np.average(knots[has_slack], weights=weights[has_slack]))
