"""Bare SMO for each group of points against each later group.

On a few hundred points, setting up the working-set solver costs more than SMO does.
Each kernel value is computed once, though a group's own block serves many pairs.
"""

from collections.abc import Iterator
from itertools import combinations, pairwise

import numpy as np
from numba import njit

from ..._row_loops import add_rows
from ..._space import Space
from ..._tiles import kernel_tiles
from ..._types import Indices, Matrix, Vector
from ._dual import extremes, soft_gap
from ._smo import improve_pairs

# Past this many steps a point, shrinking and Newton's method are quicker.
PATIENCE = 5


def solve_groups(
    space: Space, sizes: Indices, cost: Vector, tol: float
) -> Iterator[tuple[Vector, Vector]]:
    """Yield alpha and the sums Σ αyk for groups 0 and 1, then 0 and 2, and so on.

    The points are listed group by group, and the earlier group is the positive one.
    Alpha is feasible, but is not within ``tol`` if the steps ran out. If they have
    run out more often than not, the remaining pairs are left alone.
    """
    spans = [slice(*ends) for ends in pairwise([0, *sizes.cumsum()])]
    lead = 1
    for first, second, K in _gram_matrices(space, spans):
        c, is_solved = _smo(K, np.concatenate([cost[first], -cost[second]]), tol)
        # The certificate must not rest on the solver's running gradient.
        support = np.flatnonzero(c)
        yield np.abs(c), add_rows(K, support, c[support])
        lead += 1 if is_solved else -1
        if lead < 0:
            return


def _gram_matrices(
    space: Space, spans: list[slice]
) -> Iterator[tuple[slice, slice, Matrix]]:
    """Yield each two spans and the kernel among them, which overwrites the last."""
    largest = max(span.stop - span.start for span in spans)
    own, buffer = np.empty((space.n, largest)), np.empty((2 * largest) ** 2)
    for span in spans:
        _fill(own[span], space, span, span)
    for first, second in combinations(spans, 2):
        m, n = len(own[first]), len(own[first]) + len(own[second])
        K = buffer[: n * n].reshape(n, n)
        _fill(K[:m, m:], space, first, second)
        _complete(K, own[first], own[second])
        yield first, second, K


def _fill(out: Matrix, space: Space, left: slice, right: slice) -> None:
    A, B = space.points[left], space.points[right]
    for rows, columns, K in kernel_tiles(space.kernel, A, B):
        out[rows, columns] = K


@njit(cache=True, nogil=True)
def _complete(K: Matrix, A: Matrix, B: Matrix) -> None:
    """Given its upper right block S, make K into [[A, S], [Sᵀ, B]]."""
    m = len(A)
    for j in range(len(B)):
        row = K[m + j]
        for i in range(m):
            row[i] = K[i, m + j]
        _copy(row[m:], B[j])
    for i in range(m):
        _copy(K[i, :m], A[i])


@njit(inline="always")
def _copy(target: Vector, source: Vector) -> None:
    """numba's own slice assignment is several times slower."""
    for k in range(len(target)):
        target[k] = source[k]


def _smo(K: Matrix, ends: Vector, tol: float) -> tuple[Vector, bool]:
    """Return αy, between 0 and ``ends``, and whether its gap came within ``tol``."""
    y, low, high = np.sign(ends), np.minimum(ends, 0), np.maximum(ends, 0)
    c, ridge, r = np.zeros(len(y)), np.zeros(len(y)), y.copy()
    slope, budget = tol, PATIENCE * len(y)
    while steps := improve_pairs(K, ridge, c, r, low, high, slope, budget):
        top, bottom, b = extremes(c, r, low, high)
        gap = soft_gap(c, r, low, high, ridge, b)
        allowed = 0.9 * tol * abs(float(c @ (y + r))) / 2
        if gap <= allowed:
            return c, True
        # The gap falls in step with the steepest slope.
        slope, budget = (top - bottom) * allowed / gap / 2, budget - steps
    return c, False
