"""Convex quadratic programs in exact arithmetic, by Lemke's pivoting method.

The KKT conditions of a convex QP ask for x ≥ 0 with s = Mx + q ≥ 0 and x·s = 0, where
M is positive semidefinite. Lemke's method finds such an x, or shows that there is
none, in finitely many pivots. Ties are broken lexicographically, so it cannot cycle.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import gcd, inf, lcm
from typing import Any

import numpy as np

from ._numbers import Fractions, fractions


class NoOptimum(ArithmeticError):
    """The program is unbounded or infeasible."""


def minimise(
    Q: Any, c: Any, A: Any, r: Any, upper: Any, growth: Any = None
) -> tuple[Fractions, Fractions]:
    """Minimise ½ x·Qx + c·x subject to Ax = r and 0 ≤ x ≤ upper + ε growth.

    Returns (x, slope): x + ε slope is optimal for every small enough ε ≥ 0.
    An upper bound may be inf.
    """
    n = len(c)
    bounded = [i for i in range(n) if upper[i] != inf]
    # Every constraint is written as a row of Gx ≤ h; an equality takes two rows.
    A = np.array(A, dtype=object).reshape(len(r), n)
    G = np.vstack([A, -A, np.eye(n, dtype=object)[bounded]])
    h = [*r, *(-value for value in r), *(upper[i] for i in bounded)]
    M = np.block([[Q, G.T], [-G, np.zeros((len(G), len(G)), dtype=object)]])
    q_slope = [0] * (len(M) - len(bounded))
    q_slope += [0 if growth is None else growth[i] for i in bounded]
    x, slope = _lemke(M, [*c, *h], q_slope)
    return x[:n], slope[:n]


def _lemke(M: Any, q: list[Any], q_slope: list[Any]) -> tuple[Fractions, Fractions]:
    """Solve the complementarity problem for q + ε q_slope, with ε infinitesimal."""
    m = len(q)
    x, slope = fractions([0] * m), fractions([0] * m)
    if min(zip(q, q_slope, strict=True)) >= (0, 0):
        return x, slope
    # Row i says q + ε q_slope = s − Mx − t, in that order of columns. The artificial
    # variable t starts large enough to make s ≥ 0, and the method drives it to zero.
    first_s, first_x, t = 2, 2 + m, 2 + 2 * m
    unit = np.eye(m, dtype=object)
    rows = [_integers([q[i], q_slope[i], *unit[i], *-M[i], -1]) for i in range(m)]
    basis = list(range(first_s, first_x))
    entering = t
    i = _least_ratio(rows, {k: -row[t] for k, row in enumerate(rows)})
    while True:
        _pivot(rows, i, entering)
        leaving, basis[i] = basis[i], entering
        if leaving == t:
            break
        entering = leaving + m if leaving < first_x else leaving - m
        blocking = {k: row[entering] for k, row in enumerate(rows) if row[entering] > 0}
        if not blocking:
            raise NoOptimum
        i = _least_ratio(rows, blocking)
    for row, variable in zip(rows, basis, strict=True):
        if variable >= first_x:
            x[variable - first_x] = Fraction(row[0], row[variable])
            slope[variable - first_x] = Fraction(row[1], row[variable])
    return x, slope


def _integers(row: Sequence[Any]) -> list[int]:
    """An equation may be scaled at will, and integers are quicker than fractions."""
    scale = lcm(*(value.denominator for value in row))
    return [value.numerator * (scale // value.denominator) for value in row]


def _least_ratio(rows: list[list[int]], divisors: dict[int, int]) -> int:
    """The row that is lexicographically least once divided by its divisor."""
    tied, column = list(divisors), 0
    while len(tied) > 1:
        ratios = {k: Fraction(rows[k][column], divisors[k]) for k in tied}
        least = min(ratios.values())
        tied, column = [k for k in tied if ratios[k] == least], column + 1
    return tied[0]


def _pivot(rows: list[list[int]], i: int, column: int) -> None:
    """Use row i to clear the column from every other row."""
    if rows[i][column] < 0:
        rows[i] = [-value for value in rows[i]]
    for k, row in enumerate(rows):
        if k != i and row[column]:
            common = gcd(rows[i][column], row[column])
            keep, take = rows[i][column] // common, row[column] // common
            row = [keep * a - take * b for a, b in zip(row, rows[i], strict=True)]
            common = gcd(*row)
            rows[k] = [value // common for value in row] if common > 1 else row
