"""The Gram matrix of every two classes. This needs numba.

Each kernel value is computed once, though a class's own block serves many pairs.
"""

from collections.abc import Iterator
from itertools import combinations, pairwise

import numpy as np
from numba import njit

from ._space import Space
from ._tiles import kernel_tiles
from ._types import Indices, Matrix, Vector


def pair_grams(space: Space, sizes: Indices) -> Iterator[tuple[slice, slice, Matrix]]:
    """Yield the spans of two classes and their matrix, which overwrites the last.

    The points are listed class by class. The order is 0 and 1, 0 and 2, and so on.
    """
    spans = [slice(*ends) for ends in pairwise([0, *sizes.cumsum()])]
    largest = sizes.max()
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
