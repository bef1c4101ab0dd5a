"""The training points as the kernel sees them. Nothing here depends on y or C."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from .. import _threads
from .._types import Indices, Kernel, Matrix, Vector
from ..kernels import RBF, Polynomial, _squared_norms
from .convexity import PROVED, Convexity, examine
from .guard import Guard, constant
from .tiles import TILE, for_tiles, kernel_block, kernel_matrix, kernel_tiles, tiles

# By default, a problem this small is solved whole, and loads no compiled code.
SMALL = 800


@dataclass(frozen=True, eq=False)
class Gram:
    """Kernel values between the rows of X, computed where rounding hurts least.

    Moving the origin changes nothing under the RBF kernel, and only b under the
    linear one. So there ``points`` is X minus its ``centre``.
    """

    X: Matrix
    kernel: Kernel | None
    intercept: bool
    guard: Guard = field(default_factory=Guard)

    def __reduce__(self) -> Any:
        """Leave what was computed out of a pickle."""
        return Gram, (self.X, self.kernel, self.intercept)

    def __len__(self) -> int:
        return self.X.shape[0]

    @cached_property
    def centre(self) -> Vector:
        n, d = self.X.shape
        movable = self.intercept if self.kernel is None else type(self.kernel) is RBF
        if not movable or sparse.issparse(self.X):
            return constant(0, d)
        # Unlike a mean, a median ignores outliers and keeps whole numbers exact.
        sample = self.X[:: max(1, n // 101)]
        low, middle, high = np.sort(sample, axis=0)[len(sample) * np.arange(1, 4) // 4]
        # A large table that is near the origin already is not worth a second copy.
        is_near = (np.abs(middle) <= high - low).all()
        is_large = self.kernel is None and n >= 10_000
        return self.guard.protect(np.zeros(d) if is_near and is_large else middle)

    @cached_property
    def points(self) -> Matrix:
        return self.guard.protect(self.moved(self.X))

    def moved(self, X: Matrix) -> Matrix:
        """Put new points in the same coordinates as ``points``."""
        return X - self.centre if self.centre.any() else X

    def block(self, rows: Indices | slice, columns: Indices | slice) -> Matrix:
        """Return a fresh copy of part of the matrix, without loading compiled code."""
        A, B = self.points[rows], self.points[columns]
        return kernel_matrix(self.kernel, A, B, compiled=False)

    @cached_property
    def matrix(self) -> Matrix:
        X = self.points
        K = kernel_matrix(self.kernel, X, X, compiled=len(self) > SMALL)
        return self.guard.protect(K)

    @cached_property
    def diagonal(self) -> Vector:
        if self.kernel is None:
            return self.guard.protect(_squared_lengths(self.points))
        if type(self.kernel) is RBF:
            return constant(1, len(self))
        parts = (self.points[tile] for tile in tiles(len(self), 64))
        diagonals = [kernel_block(self.kernel, A, A).diagonal() for A in parts]
        return self.guard.protect(np.concatenate(diagonals))

    @cached_property
    def convexity(self) -> Convexity:
        kernel = self.kernel
        is_polynomial = type(kernel) is Polynomial and kernel.coef0 >= 0
        if kernel is None or type(kernel) is RBF or is_polynomial:
            return PROVED
        return examine(self.block, self.diagonal, self.intercept)

    @cached_property
    def lengths(self) -> Vector:
        """No kernel value is much above the product of its two points' lengths."""
        squares = np.abs(self.diagonal)
        squares += 2 * np.abs(self.convexity.shift)
        return self.guard.protect(np.sqrt(squares, out=squares))

    @cached_property
    def originals(self) -> Indices:
        """For each point, the first that equals it."""
        X, n = self.points, len(self)
        # BLAS would round a projection differently from one row to the next.
        v = np.random.default_rng(0).random(X.shape[1])
        keys = np.concatenate([(X[rows] * v).sum(axis=1) for rows in tiles(n, TILE)])
        _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
        later = np.flatnonzero((found := firsts[groups]) < np.arange(n))
        unequal = later[abs(X[later] - X[found[later]]).sum(axis=1) > 0]
        found[unequal] = unequal
        return self.guard.protect(found)

    @property
    def repeats(self) -> Indices:
        """How often each point occurs."""
        return np.bincount(self.originals)[self.originals]

    def weights(self, c: Vector) -> Vector:
        """Return the linear kernel's w = Σcx."""
        return self.points.T @ c

    def scores(self, w: Vector) -> Vector:
        return self.points @ w

    def net(self, alpha: Vector) -> Vector:
        """Return the multipliers, less what cancels before any sum is taken."""
        return alpha

    def expansion(self, c: Vector, X: Matrix | None = None) -> Vector:
        """Return Σⱼ cⱼ k(xⱼ, x) at each training point, or at each row of X."""
        points = self.points if X is None else self.moved(X)
        if self.kernel is None:
            return points @ (self.points.T @ c)
        if X is None and "matrix" in vars(self):
            return self.matrix @ c
        support, sums = mixed_support(c), np.zeros(points.shape[0])
        if len(support) == 0:
            return sums
        A, weights = self.points[support], c[support]
        if type(self.kernel) not in (RBF, Polynomial):
            for rows, columns, K in kernel_tiles(self.kernel, points, A):
                sums[rows] += K @ weights[columns]
            return sums
        others = np.flatnonzero(c == 0) if X is None else np.arange(len(sums))

        def add(rows: slice, columns: slice, K: Matrix) -> None:
            sums[others[columns]] += weights[rows] @ K

        for_tiles(add, self.kernel, A, points[others] if X is None else points)
        if X is None:
            sums[support] = _symmetric_product(self.kernel, A, weights)
        return sums


def mixed_support(c: Vector) -> Indices:
    """Return where c is not zero, in the order in which to add up its terms.

    In a table that is sorted by class, the partial sums would grow and lose digits.
    Steps of the golden ratio visit every stretch of the table evenly.
    """
    support = np.flatnonzero(c)
    return support[np.argsort(np.arange(len(support)) * (5**0.5 - 1) / 2 % 1)]


def _squared_lengths(X: Matrix) -> Vector:
    if not sparse.issparse(X):
        return _squared_norms(X)
    # X has no repeated entries, so this can be quicker than SciPy's product.
    lengths, rows = np.zeros(X.shape[0]), np.flatnonzero(np.diff(X.indptr))
    lengths[rows] = np.add.reduceat(X.data**2, X.indptr[rows])
    return lengths


def _symmetric_product(kernel: Kernel, A: Matrix, weights: Vector) -> Vector:
    """Return k(A, A) @ weights, computing each value once and using it twice."""
    lanes = np.zeros((_threads.MOST, len(weights)))

    def add(rows: slice, columns: slice, K: Matrix) -> None:
        sums = lanes[columns.start // TILE % len(lanes)]
        sums[rows] += K @ weights[columns]
        if rows != columns:
            sums[columns] += weights[rows] @ K

    for_tiles(add, kernel, A, A, upper=True)
    return lanes.sum(axis=0)
