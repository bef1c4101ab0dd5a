"""The training points as the kernel sees them. Nothing here depends on y or C."""

from functools import cached_property
from threading import get_ident
from weakref import WeakValueDictionary

import numpy as np
from scipy import linalg, sparse

from ._row_cache import RowCache
from ._tiles import kernel_block, kernel_tiles, tiles
from ._types import Indices, Kernel, Matrix, Vector
from .kernels import RBF, Polynomial, _squared_norms

# The largest Gram matrix that is kept whole: 200 MB.
GRAM_LIMIT = 5000
# By default, a problem this small is solved whole, and loads no compiled code.
SMALL = 800
# The most points on which an unknown kernel's curvature is tested.
CURVATURE_SAMPLE = 2000
# The most memory that a tuned solver may fill with kernel values.
CACHE_BYTES = 1000 * 2**20
# Whole rows may take this share of it. The rest is for the rows of shrunken problems.
CACHE_SHARE = 0.8


class Space:
    """Kernel values between points, computed where rounding hurts least.

    Moving the origin changes nothing under the RBF kernel, and only b under the
    linear one. So there ``points`` is X minus its ``centre``.
    """

    def __init__(self, X: Matrix, kernel: Kernel | None, intercept: bool) -> None:
        self.X, self.kernel = X, kernel
        self.n, self.d = X.shape
        self.cache_bytes, self.direct_up_to = CACHE_BYTES, SMALL
        movable = intercept if kernel is None else isinstance(kernel, RBF)
        self.is_centred = movable and not sparse.issparse(X)

    def __getstate__(self) -> dict[str, object]:
        """Leave the caches out of a pickle."""
        kept = ("X", "kernel", "n", "d", "is_centred", "cache_bytes", "direct_up_to")
        return {name: getattr(self, name) for name in kept}

    @cached_property
    def centre(self) -> Vector:
        if not self.is_centred:
            return np.zeros(self.d)
        # Unlike a mean, a median ignores outliers and keeps whole numbers exact.
        sample = self.X[:: max(1, self.n // 101)]
        low, middle, high = np.sort(sample, axis=0)[len(sample) * np.arange(1, 4) // 4]
        # A large table that is near the origin already is not worth a second copy.
        is_near = (np.abs(middle) <= high - low).all()
        is_large = self.kernel is None and self.n >= 10_000
        return np.zeros(self.d) if is_near and is_large else middle

    @cached_property
    def points(self) -> Matrix:
        return self.moved(self.X)

    def moved(self, X: Matrix) -> Matrix:
        """Put new points in the same coordinates as ``points``."""
        return X - self.centre if self.is_centred and self.centre.any() else X

    @cached_property
    def reach(self) -> Vector:
        """The largest magnitude in each column of ``points``."""
        if sparse.issparse(self.X):
            reach = np.zeros(self.d)
            np.maximum.at(reach, self.X.indices, np.abs(self.X.data))
            return reach
        # NumPy reduces a few long rows much faster than many short ones.
        whole = self.n - self.n % 64
        folded = self.points[:whole].reshape(-1, 64 * self.d)
        ends = np.zeros(64 * self.d)
        for rows in tiles(len(folded), 1 + 500 // self.d):
            np.maximum(ends, np.abs(folded[rows]).max(axis=0), out=ends)
        return np.abs(np.vstack([ends.reshape(-1, self.d), self.points[whole:]])).max(0)

    def scores(self, w: Vector, keep: bool = False) -> Vector:
        """Return points @ w. ``keep`` saves the next call a pass, if its w is this."""
        last, scores = vars(self).pop("_kept", (None, None))
        if last != w.tobytes():
            scores = self.points @ w
        if keep:
            self._kept = w.tobytes(), scores
        return scores

    def block(self, A: Matrix, B: Matrix) -> Matrix:
        """Return the kernel between two sets of moved points."""
        return kernel_block(self.kernel, A, B)

    def rows(self, indices: Indices | list[int]) -> Matrix:
        return self.block(self.points[indices], self.points)

    @cached_property
    def gram(self) -> Matrix:
        points, K = self.points, np.empty((self.n, self.n))
        if self.n <= SMALL:
            for rows in tiles(self.n, 64):
                K[rows] = self.block(points[rows], points)
        else:
            for rows, columns, tile in kernel_tiles(self.kernel, points, points):
                K[rows, columns] = tile
        K.flags.writeable = False
        return K

    @cached_property
    def diagonal(self) -> Vector:
        if self.kernel is None:
            return _squared_norms(self.points)
        if isinstance(self.kernel, RBF):
            return np.ones(self.n)
        parts = (self.points[tile] for tile in tiles(self.n))
        return np.concatenate([self.block(A, A).diagonal() for A in parts])

    def expansion(self, coefficients: Vector, X: Matrix | None = None) -> Vector:
        """Return Σⱼ coefficients[j] k(xⱼ, x) at each training point, or row of X."""
        points = self.points if X is None else self.moved(X)
        if self.kernel is None:
            return points @ (self.points.T @ coefficients)
        if X is None and "gram" in vars(self):
            return self.gram @ coefficients
        support = np.flatnonzero(coefficients)
        sums = np.zeros(points.shape[0])
        if X is None and (cache := self._caches.get(get_ident())) and cache.filled:
            sums, missing = cache.combine_known(support, coefficients[support])
            support = support[missing]
        if len(support) == 0:
            return sums
        weights = coefficients[support]
        if X is None and isinstance(self.kernel, RBF | Polynomial):
            return sums + self._symmetric_expansion(support, weights)
        for rows, columns, K in kernel_tiles(self.kernel, points, self.points[support]):
            sums[rows] += K @ weights[columns]
        return sums

    def _symmetric_expansion(self, support: Indices, weights: Vector) -> Vector:
        """Compute the kernel between two support vectors once, and use it twice."""
        others = np.setdiff1d(np.arange(self.n), support, assume_unique=True)
        A = self.points[support]
        inside, outside = np.zeros(len(support)), np.zeros(len(others))
        for rows, columns, K in kernel_tiles(self.kernel, A, A, upper=True):
            inside[rows] += K @ weights[columns]
            if rows != columns:
                inside[columns] += weights[rows] @ K
        for rows, columns, K in kernel_tiles(self.kernel, A, self.points[others]):
            outside[columns] += weights[rows] @ K
        sums = np.empty(self.n)
        sums[support], sums[others] = inside, outside
        return sums

    @cached_property
    def _caches(self) -> WeakValueDictionary[int, RowCache]:
        return WeakValueDictionary()

    def row_cache(self) -> RowCache:
        """Return this thread's kernel rows, which last while a caller holds them."""
        cache = self._caches.get(get_ident())
        if cache is None:
            cache = RowCache(self.kernel, self.points, CACHE_SHARE * self.cache_bytes)
            self._caches[get_ident()] = cache
        return cache

    @cached_property
    def has_negative_curvature(self) -> bool:
        """Whether the Gram matrix is seen not to be symmetric and semidefinite."""
        kernel = self.kernel
        if kernel is None or isinstance(kernel, RBF):
            return False
        if isinstance(kernel, Polynomial) and kernel.coef0 >= 0:
            return False
        sample = self.points[:: -(-self.n // CURVATURE_SAMPLE)]
        K = self.block(sample, sample)
        rounding = 1e-13 * len(K) * np.abs(K).max() + np.finfo(float).tiny
        if np.abs(K - K.T).max() > rounding or self.diagonal.min() < -rounding:
            return True
        try:
            linalg.cholesky(K + rounding * np.eye(len(K)))
        except linalg.LinAlgError:
            return True
        return False
