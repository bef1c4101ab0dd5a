"""Kernel values between two sets of points, a cache-sized tile at a time."""

from collections.abc import Callable, Iterator
from math import log
from typing import Any

import numpy as np
from scipy import sparse

from .. import _threads
from .._jit import has_numba
from .._types import Kernel, Matrix, Vector
from ..kernels import _CANCELLING, RBF, Polynomial, _dot_products, _squared_norms
from .guard import read_only

# A square tile of this side stays in the processor's cache. Its rows would compete
# for the same places there if the side were a power of two.
TILE = 224
# For fewer kernel values than this, loading compiled code is not worth the wait.
COMPILED_FROM = 20_000
# With more features than this, BLAS finds the dot products sooner.
BLAS_ABOVE = 48
# Starting a thread repays itself from this many multiplications.
THREAD_WORK = 10_000_000

Tiles = Iterator[tuple[slice, slice, Matrix]]


def tiles(n: int, size: int = TILE) -> list[slice]:
    return [slice(start, min(start + size, n)) for start in range(0, n, size)]


def kernel_block(kernel: Kernel | None, A: Matrix, B: Matrix) -> Matrix:
    """Return k(A, B) in one piece, or say what is wrong with it."""
    if kernel is None:
        return _dot_products(A, B)
    # Another kernel may need to write to its arguments, so it gets copies.
    is_ours = type(kernel) in (RBF, Polynomial)
    with np.errstate(over="ignore"):
        values = kernel(A, B) if is_ours else kernel(A.copy(), B.copy())
    return _checked(values, (A.shape[0], B.shape[0]))


def kernel_matrix(
    kernel: Kernel | None,
    A: Matrix,
    B: Matrix,
    out: Matrix = None,
    compiled: bool = True,
) -> Matrix:
    """Return k(A, B), put together from tiles."""
    out = np.empty((A.shape[0], B.shape[0])) if out is None else out
    if kernel is None and _are_dense(A, B):
        # Given one table twice, NumPy would compute half and copy it, more slowly.
        return np.matmul(A, B.T.copy("K") if A is B else B.T, out=out)

    def store(rows: slice, columns: slice, K: Matrix) -> None:
        out[rows, columns] = K

    for_tiles(store, kernel, A, B, compiled=compiled)
    return out


def for_tiles(
    use: Callable[[slice, slice, Matrix], None],
    kernel: Kernel | None,
    A: Matrix,
    B: Matrix,
    **options: Any,
) -> None:
    """Call ``use`` on each of ``kernel_tiles``, on several threads if that is quicker.

    The strips of columns are dealt in turn into lanes, and one thread takes a whole
    lane in order. So a sum within a lane is the same on any number of threads.
    """

    def work(thread: int, threads: int) -> Iterator[None]:
        lanes = range(thread, _threads.MOST, threads)
        for tile in kernel_tiles(kernel, A, B, lanes=lanes, **options):
            use(*tile)
            yield

    # A user's kernel may not be safe to call from two threads.
    is_ours = kernel is None or type(kernel) in (RBF, Polynomial)
    size = A.shape[0] * B.shape[0] * (min(A.shape[1], 1000) + 30)
    _threads.share(work, is_ours * size // THREAD_WORK)


def kernel_tiles(
    kernel: Kernel | None,
    A: Matrix,
    B: Matrix,
    *,
    upper: bool = False,
    norms: Vector | None = None,
    compiled: bool = True,
    lanes: range = range(_threads.MOST),
) -> Tiles:
    """Yield ``rows, columns, k(A[rows], B[columns])``; each may overwrite the last.

    ``upper`` leaves out the tiles below the diagonal. ``norms`` are B's squared
    norms, if they are known.
    """
    m, n = A.shape[0], B.shape[0]
    # A few rows make a wide tile, so that each tile is worth its overhead.
    height = TILE if upper else max(1, min(m, TILE))
    width = TILE * min(TILE // height, 15)
    if _are_dense(A, B):
        # Compiled code then sees one type of array.
        A, B = read_only(A), read_only(B)
    strips = [(rows, A[rows]) for rows in tiles(m, height)]
    vectorised: Any = None
    if compiled and type(kernel) is RBF and m * n >= COMPILED_FROM and has_numba():
        norms = _squared_norms(B) if norms is None else norms
        vectorised = _CompiledRBF(kernel, A, norms, height * width)
    elif compiled and type(kernel) is Polynomial and m * n >= COMPILED_FROM:
        is_ready = _are_dense(A, B) and has_numba()
        vectorised = _CompiledPolynomial(kernel, height * width) if is_ready else None
    for strip, columns in enumerate(tiles(n if m else 0, width)):
        if strip % _threads.MOST not in lanes:
            continue
        right = B[columns]
        for rows, left in strips:
            if upper and rows.start > columns.start:
                break
            if vectorised is None:
                yield rows, columns, kernel_block(kernel, left, right)
            else:
                yield rows, columns, vectorised(left, right, rows, columns)


class _CompiledRBF:
    """Computes each tile into the same buffer."""

    def __init__(self, kernel: RBF, A: Matrix, norms: Vector, size: int) -> None:
        from . import simd_rbf

        self.kernel, self.simd = kernel, simd_rbf
        # Exponents are to base 2.
        self.gamma, self.limit = float(kernel.gamma) / log(2), _CANCELLING / log(2)
        self.a, self.b = self.gamma * _squared_norms(A), self.gamma * norms
        self.may_cancel = min(self.a.max(), self.b.max()) > self.limit
        self.buffer = np.empty(size)

    def __call__(
        self, left: Matrix, right: Matrix, rows: slice, columns: slice
    ) -> Matrix:
        a, b, simd = self.a[rows], self.b[columns], self.simd
        if self.may_cancel and min(a.max(), b.max()) > self.limit:
            return self.kernel(left, right)
        width = len(b) + -len(b) % simd.LANES
        padded = self.buffer[: len(a) * width].reshape(len(a), width)
        tile = padded[:, : len(b)]
        if not _are_dense(left, right):
            tile[:] = _dot_products(left, right)
        elif left.shape[1] > BLAS_ABOVE:
            np.matmul(left, right.T, out=tile)
        else:
            simd.from_points(padded, left, right, 2 * self.gamma, a, b)
            return tile
        simd.from_products(padded, 2 * self.gamma, a, b)
        return tile


class _CompiledPolynomial:
    def __init__(self, kernel: Polynomial, size: int) -> None:
        from .loops import raise_products

        self.kernel, self.raise_products = kernel, raise_products
        self.numbers = float(kernel.gamma), float(kernel.coef0), int(kernel.degree)
        self.buffer = np.empty(size)

    def __call__(self, left: Matrix, right: Matrix, *_: slice) -> Matrix:
        tile = self.buffer[: len(left) * len(right)].reshape(len(left), len(right))
        np.matmul(left, right.T.copy("K"), out=tile)
        if self.raise_products(tile, *self.numbers):
            return tile
        return kernel_block(self.kernel, left, right)


def _are_dense(A: Matrix, B: Matrix) -> bool:
    return isinstance(A, np.ndarray) and isinstance(B, np.ndarray)


def _checked(values: Matrix, shape: tuple[int, int]) -> Matrix:
    values = np.asarray(values.toarray() if sparse.issparse(values) else values, float)
    if values.shape != shape:
        raise ValueError(
            f"The kernel returned shape {values.shape}, not {shape}; k(A, B) must "
            "compare every row of A with every row of B."
        )
    if not np.isfinite(values).all():
        raise ValueError(
            "The kernel returned NaN or infinity; scale the features, or lower "
            "its degree or gamma."
        )
    return values
