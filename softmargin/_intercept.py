"""The best intercepts for given scores.

Point i reaches its margin when b passes its knot, yᵢ − scoreᵢ. A positive point
pays while b is below its knot, and a negative point while b is above.
"""

import numpy as np

from ._problem import Problem
from ._types import Vector


def best_intercepts(problem: Problem, scores: Vector) -> tuple[float, float]:
    """Return the ends of the interval of b that minimises the objective."""
    if not problem.intercept:
        return 0.0, 0.0
    y, weights, knots = problem.y, problem.weights, problem.y - scores
    if weights.min() == 0:
        y, knots, weights = (v[weights > 0] for v in (y, knots, weights))
    if not (problem._is_hard or problem._is_squared) and weights.min() == weights.max():
        return _quantile(knots, y)
    # On mixed labels, compress is much quicker than indexing by a mask.
    low, high = float(knots.compress(y > 0).max()), float(knots.compress(y < 0).min())
    if problem._is_hard:
        # The middle gives the nearest points of the two classes equal margins.
        return (low + high) / 2, (low + high) / 2
    if low <= high:
        return low, high
    if problem._is_squared:
        b = _balance_point(knots, y, weights)
        return b, b
    return _weighted_quantile(knots, y, weights)


def _quantile(knots: Vector, y: Vector) -> tuple[float, float]:
    """With equal weights, b has as many knots below it as there are positives."""
    positives = np.count_nonzero(y > 0)
    knots.partition(positives)
    return float(knots[:positives].max()), float(knots[positives])


def _weighted_quantile(
    knots: Vector, y: Vector, weights: Vector
) -> tuple[float, float]:
    """The slope starts at minus the positives' weight; each knot adds its own."""
    order = np.argsort(knots)
    knots, y, weights = knots[order], y[order], weights[order]
    negatives_behind = np.cumsum(weights * (y < 0))
    positives_ahead = np.append(np.cumsum((weights * (y > 0))[::-1])[-2::-1], 0)
    slope = negatives_behind - positives_ahead
    # Weights such as 0.1 + 0.2 and 0.3 are meant to balance.
    flat = 1e-13 * negatives_behind
    return float(knots[np.argmax(slope >= -flat)]), float(
        knots[np.argmax(slope > flat)]
    )


def _balance_point(knots: Vector, y: Vector, weights: Vector) -> float:
    """Under the squared hinge, b is the weighted mean knot of the points that pay."""
    ordered = np.sort(knots)
    low, high = 0, len(ordered) - 1
    while high - low > 1:
        middle = (low + high) // 2
        slack = np.maximum(0, y * (knots - ordered[middle]))
        low, high = (middle, high) if weights @ (y * slack) > 0 else (low, middle)
    paying = np.where(y > 0, knots >= ordered[high], knots <= ordered[low])
    return float(np.average(knots[paying], weights=weights[paying]))
