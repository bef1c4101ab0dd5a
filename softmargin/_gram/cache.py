"""Rows of a Gram matrix, kept within a limit on memory."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from scipy import sparse

from .._threads import MOST, share
from .._types import EPSILON, Indices, Mask, Matrix, Vector
from ..kernels import RBF, _squared_norms
from .gram import Gram, mixed_support
from .guard import WRITTEN, read_only
from .tiles import TILE, for_tiles, tiles

# With fewer dense features, an RBF value costs less than fresh memory to keep it in.
CHEAP_FEATURES = 100
# Rows may take this share of the limit. The rest is for the caches of subsets.
SHARE = 0.8
# Held rows are added up this many columns at a time, by a thread for this many values.
STRIP, THREAD_VALUES = 2048, 400_000

# The probe allows this many times the rounding of one score.
PROBE_ROUNDING = 100


class KernelCache:
    """It computes every value that it holds, so the certificate can read them too.

    Row i is ``_values[_slots[i]]``, unless that slot is −1. The row that was used
    least recently makes way for a new one. Only ``matrix`` is not handed out as a copy.
    """

    def __init__(self, gram: Gram, limit: float, rows: Indices | None = None) -> None:
        self.gram, self.limit, self._rows = gram, limit, rows
        self.n = len(gram if rows is None else rows)
        self.capacity = min(self.n, int(SHARE * limit // (8 * self.n)))
        is_dense_rbf = type(gram.kernel) is RBF and not sparse.issparse(gram.X)
        self.is_cheap = is_dense_rbf and gram.X.shape[1] < CHEAP_FEATURES
        self.clear()

    def clear(self) -> None:
        self.matrix: Matrix = None
        self._values: Matrix = np.empty((0, self.n))
        self.filled, self._clock = 0, 0
        self._probe: tuple[Vector, Vector] | None = None

    @cached_property
    def points(self) -> Matrix:
        return self.gram.points if self._rows is None else self.gram.points[self._rows]

    @cached_property
    def _norms(self) -> Vector:
        return _squared_norms(self.points)

    @property
    def spare_bytes(self) -> float:
        return self.limit - 8 * self.filled * self.n

    def _slots_of(self, rows: Indices) -> Indices:
        return self._slots[rows] if self.filled else np.full(len(rows), -1)

    def expansion(self, c: Vector) -> Vector:
        """Return Kc from the rows that are held, and fresh values for the rest."""
        if not (self.filled and c.any()):
            return self.gram.expansion(c)
        support = mixed_support(c)
        sums, missing = self._combine_known(support, c[support])
        self._verify(c, sums)
        rest = np.zeros(self.n)
        rest[support[missing]] = c[support[missing]]
        return sums + self.gram.expansion(rest) if missing.any() else sums

    def _verify(self, c: Vector, sums: Vector) -> None:
        """Check scores from ``matrix`` by u·Kc = c·Ku, with u random (Freivalds, 1977).

        Ku was found before any solver saw K. A checksum would read it all twice more.
        """
        if self._probe is None:
            return
        (u, Ku), lengths = self._probe, self.gram.lengths
        rounding = EPSILON * np.linalg.norm(lengths) * np.linalg.norm(c * lengths)
        if abs(u @ sums - c @ Ku) <= PROBE_ROUNDING * rounding < np.inf:
            return
        if not np.array_equal(self.matrix, self._computed()[0]):
            raise RuntimeError(WRITTEN)

    def _combine_known(self, rows: Indices, weights: Vector) -> tuple[Vector, Mask]:
        from .loops import add_rows

        known = (slots := self._slots_of(rows)) >= 0
        given = read_only(self._values), slots[known], weights[known]
        sums = np.zeros(self.n)

        def add(thread: int, threads: int) -> Iterator[None]:
            for columns in tiles(self.n, STRIP)[thread::threads]:
                add_rows(*given, columns.start, sums[columns])
                yield

        share(add, int(known.sum()) * self.n // THREAD_VALUES)
        return sums, ~known

    def combine(self, rows: Indices, weights: Vector, recurring: Mask) -> Vector:
        """Return Σ weights[k] K[rows[k]], and keep the rows that are worth keeping.

        ``recurring`` marks those that are likely to be asked for again.
        """
        sums, missing = self._combine_known(rows, weights)
        if self.matrix is not None:
            return sums
        if self._clock == 0:
            # Memory that is never written to is never taken from the system.
            self._values = np.empty((self.capacity, self.n))
            self._slots, self._owners = np.full(self.n, -1), np.full(self.capacity, -1)
            self._last_used = np.zeros(self.capacity, int)
        self._clock += 1
        worthy = recurring | (not self.is_cheap)
        self._last_used[self._slots[rows[~missing]]] = self._clock * worthy[~missing]
        # The rows to keep go first, so that they are the top of each tile.
        order = np.flatnonzero(missing)[np.argsort(~worthy[missing], kind="stable")]
        rows, weights = rows[order] % self.n, weights[order]
        slots, kernel = self._vacate(int(worthy[order].sum())), self.gram.kernel

        def add(part: slice, columns: slice, K: Matrix) -> None:
            sums[columns] += weights[part] @ K
            if len(kept := slots[part]):
                self._values[kept, columns] = K[: len(kept)]

        for_tiles(add, kernel, self.points[rows], self.points, norms=self._norms)
        # Only now are they whole: an interruption leaves no half-written row in use.
        self._owners[slots], self._slots[rows[: len(slots)]] = rows[: len(slots)], slots
        return sums

    def _vacate(self, wanted: int) -> Indices:
        """Free up to ``wanted`` slots, sparing those used at this tick."""
        # Ties go to the lowest slot, so memory is reused before more is touched.
        slots = np.argsort(self._last_used, kind="stable")[:wanted]
        slots = slots[self._last_used[slots] < self._clock]
        evicted = self._owners[slots]
        self._slots[evicted[evicted >= 0]] = self._owners[slots] = -1
        self.filled = max(self.filled, int(slots.max(initial=-1)) + 1)
        self._last_used[slots] = self._clock
        return slots

    def known_first(self, rows: Indices) -> Indices:
        """Order rows as ``square`` needs them, and as they lie in memory."""
        rows = np.sort(rows)
        return rows[np.argsort(self._slots_of(rows) < 0, kind="stable")]

    def square(self, rows: Indices, out: Matrix = None) -> Matrix:
        """Return the kernel among ``rows``, which list the known ones first."""
        from .loops import gather_square

        out = np.empty((len(rows), len(rows))) if out is None else out
        slots = self._slots_of(rows)
        # Cheap values are quicker to make than to fetch from far apart in memory.
        is_scattered = self.is_cheap and 8 * len(rows) < self.n
        known = 0 if is_scattered else int((slots >= 0).sum())
        gather_square(read_only(self._values), slots[:known], rows, out)
        A, rest = self.points[rows[known:]], out[known:, known:]

        def store(part: slice, columns: slice, K: Matrix) -> None:
            rest[part, columns] = K
            if part != columns:
                rest[columns, part] = K.T

        for_tiles(store, self.gram.kernel, A, A, upper=True)
        return out

    def fill(self) -> None:
        """Compute the whole ``matrix`` of an empty cache."""
        matrix, self._probe = self._computed()
        self._hold(read_only(matrix))

    def _computed(self) -> tuple[Matrix, tuple[Vector, Vector]]:
        """Return K, and a random u with Ku."""
        from .loops import store_tile

        u, K = np.random.default_rng(0).standard_normal(self.n), np.empty((self.n,) * 2)
        lanes = np.zeros((MOST, self.n))

        def store(rows: slice, columns: slice, tile: Matrix) -> None:
            Ku = lanes[columns.start // TILE % MOST]
            tile = read_only(np.ascontiguousarray(tile))
            store_tile(K, rows.start, columns.start, tile, u, Ku)

        for_tiles(store, self.gram.kernel, self.points, self.points, upper=True)
        return K, (u, lanes.sum(axis=0))

    def subset(self, rows: Indices, whole: bool) -> "KernelCache":
        """Return a cache in the spare memory, which the certificate never reads."""
        where = rows if self._rows is None else self._rows[rows]
        part = KernelCache(self.gram, self.spare_bytes, where)
        if whole:
            part._hold(read_only(self.square(rows)))
        return part

    def _hold(self, matrix: Matrix) -> None:
        self.matrix = self._values = matrix
        self._slots, self.filled = np.arange(self.n), self.n
