"""One piece of the path: its formulas, and the proof that they are optimal."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import inf

import numpy as np

from ._data import Data
from ._follow import Stretch
from ._formula import Formula, first_to_reach_zero, just_above, slope
from ._numbers import Fractions, Vector, fractions
from ._optimality import OptimalSet


@dataclass(frozen=True, eq=False, repr=False)
class Piece:
    """The solution for ``start`` ≤ C ≤ ``end``, as formulas in C.

    Attributes
    ----------
    start, end
        The first piece starts at 0, and the last ends at ``inf``.
    w, b, b_interval, z
        As in a `Solution`.
    alpha
        An optimal α. Where α is not unique it may jump from one piece to the next.
    objective, dual
        The primal objective at (w, b) and the dual objective at α. Both points are
        feasible on the whole piece and the two formulas are equal, which proves it.

    Examples
    --------
    >>> from softmargin import exact
    >>> piece = exact.path([[0], [1]], [-1, 1]).pieces[0]
    >>> piece
    C in (0, 2]: w = (C), b in [-1, 1 - C], objective = 2C - C²/2
    >>> piece.alpha, piece.objective - piece.dual
    ((C, C), 0)
    """

    start: Fraction
    end: Fraction | float
    w: Vector
    b: Formula
    b_interval: Vector
    alpha: Vector
    z: Vector
    objective: Formula
    dual: Formula

    def __repr__(self) -> str:
        C, w, b, objective = cells(self)
        b = f"in {b}" if b.startswith("[") else f"= {b}"
        return f"C in {C}: w = {w}, b {b}, objective = {objective}"


def cells(piece: Piece) -> list[str]:
    """The interval of C, w, b and the objective, as text."""
    left = "(0" if piece.start == 0 else f"[{piece.start}"
    right = "∞)" if piece.end == inf else f"{piece.end}]"
    low, high = piece.b_interval
    b = str(low) if low == high else f"[{low}, {high}]"
    return [f"{left}, {right}", str(piece.w), b, str(piece.objective)]


def dual_objective(data: Data, alpha: Fractions) -> Formula:
    w = alpha @ data.signed
    return alpha.sum() - w @ w / 2


def join(data: Data, run: list[Stretch]) -> Piece:
    """One piece from consecutive stretches that differ only in their choice of α."""
    first, last = run[0], run[-1]
    low, high = first.b_interval
    b = (low + high) / 2
    z = data.y * (data.X @ first.w + b)
    alpha = _alpha_across(data, first, last, z)
    piece = Piece(
        start=first.start,
        end=last.end,
        w=Vector(first.w),
        b=b,
        b_interval=Vector([low, high]),
        alpha=Vector(alpha),
        z=Vector(z),
        objective=_primal(data, first.w, _slack(z, first.start)),
        dual=dual_objective(data, alpha),
    )
    if not is_proven(data, piece):
        raise ArithmeticError("The exact duality gap is not zero; this is a bug.")
    return piece


def is_proven(data: Data, piece: Piece) -> bool:
    """Whether α and both ends of b's interval are feasible with no gap throughout."""
    w, alpha = np.asarray(piece.w), np.asarray(piece.alpha)
    non_negative = [*alpha, *(data.weights * Formula(0, 1) - alpha)]
    zero = [row @ alpha for row in data.balance]
    for b in piece.b_interval:
        z = data.y * (data.X @ w + b)
        xi = _slack(z, piece.start)
        non_negative += [*xi[data.weights > 0], *(xi + z - 1)[data.weights > 0]]
        zero.append(_primal(data, w, xi) - dual_objective(data, alpha))
    return (
        all(formula == 0 for formula in zero)
        and all(line(piece.start) >= 0 for line in non_negative)
        and first_to_reach_zero(non_negative) >= piece.end
    )


def _alpha_across(data: Data, first: Stretch, last: Stretch, z: Fractions) -> Fractions:
    """One line for α on the whole piece, with the data's symmetries.

    Only points that stay on the margin have a choice. Give them the least norm at
    each end; the line between is optimal, because no point changes sides on the way.
    """

    def least_norm(alpha: Fractions, C: Fraction) -> Fractions:
        upper = C * data.weights
        return OptimalSet.around(data, at(alpha, C), upper, z).least_norm()

    left = least_norm(first.alpha, first.start)
    if isinstance(last.end, Fraction):
        rate = (least_norm(last.alpha, last.end) - left) / (last.end - first.start)
    else:
        # With no right-hand end, take the least rate that keeps w where it is.
        rate = fractions(map(slope, last.alpha))
        rate = OptimalSet.around(data, rate, data.weights, z).least_norm()
    return left + rate * Formula(-first.start, 1)


def at(formulas: Iterable[Formula], C: Fraction) -> Fractions:
    return fractions(formula(C) for formula in formulas)


def _slack(z: Fractions, start: Fraction) -> Fractions:
    shortfalls = [
        max(Formula(), 1 - each, key=lambda line: just_above(line, start)) for each in z
    ]
    return np.array(shortfalls, dtype=object)


def _primal(data: Data, w: Fractions, xi: Fractions) -> Formula:
    return w @ w / 2 + Formula(0, 1) * (data.weights @ xi)
