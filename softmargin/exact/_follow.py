"""Follow the optimum as C grows from zero, from one event to the next."""

from collections.abc import Iterator
from fractions import Fraction
from math import inf
from typing import NamedTuple

from ._data import Data
from ._formula import Formula, first_to_reach_zero, just_above
from ._numbers import Fractions
from ._optimality import bounds_on_b
from ._qp import minimise


class Stretch(NamedTuple):
    """Lines in C that are optimal from start to end."""

    start: Fraction
    end: Fraction | float
    alpha: Fractions
    w: Fractions
    b_interval: tuple[Formula, Formula]


def follow(data: Data) -> Iterator[Stretch]:
    """Yield the stretches of C on which α, w and the ends of b's interval are lines.

    Every quantity here is a formula in C. A stretch lasts until one of the KKT
    conditions is about to fail, and the next one starts there.
    """
    upper = data.weights * Formula(0, 1)  # C times each point's weight
    start = Fraction(0)
    while True:
        alpha = optimal_just_above(data, start)
        w = (alpha * data.y) @ data.X
        # Each point's condition on its margin z bounds b from below or above.
        lows, highs = bounds_on_b(data, alpha, upper, w)
        low = max(lows, key=lambda line: just_above(line, start))
        high = min(highs, key=lambda line: just_above(line, start))
        end = first_to_reach_zero(
            [
                *alpha,  # a multiplier falls to zero
                *(upper - alpha),  # or reaches its upper bound
                *(low - lows),  # or another point reaches the margin
                *(highs - high),
                high - low,  # or the interval for b closes
            ]
        )
        yield Stretch(start, end, alpha, w, (low, high))
        if end == inf:
            return
        start = Fraction(end)


def optimal_just_above(data: Data, C: Fraction) -> Fractions:
    """Lines α(·) that are optimal from C to some larger value.

    The dual is solved at C + ε with ε infinitesimal. That settles which way every
    point goes, however many events coincide at C.
    """
    c, zeros = [-1] * len(data.y), [0] * len(data.balance)
    alpha, slope = minimise(
        data.Q, c, data.balance, zeros, upper=C * data.weights, growth=data.weights
    )
    return alpha + slope * Formula(-C, 1)
