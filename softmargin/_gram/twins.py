"""Regression's 2n multipliers on n kernel rows: points i and n + i are the same."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy import sparse

from .._types import Indices, Mask, Matrix, Vector
from .cache import KernelCache
from .convexity import Convexity
from .gram import Gram
from .guard import read_only


def halves_added(values: Vector) -> Vector:
    return np.add(*values.reshape(2, -1))


@dataclass(frozen=True, eq=False)
class TwinGram(Gram):
    """The points of ``single``, twice. Twins' terms are added before any product."""

    single: Gram = field(kw_only=True)

    @classmethod
    def of(cls, gram: Gram) -> "TwinGram":
        return cls(gram.X, gram.kernel, gram.intercept, gram.guard, single=gram)

    def __len__(self) -> int:
        return 2 * len(self.single)

    @cached_property
    def centre(self) -> Vector:
        return self.single.centre

    @cached_property
    def points(self) -> Matrix:
        X = self.single.points
        stack = sparse.vstack if sparse.issparse(X) else np.vstack
        return self.guard.protect(stack([X, X]))

    @cached_property
    def matrix(self) -> Matrix:
        """Only solvers read this. The certificate reads the single points' own."""
        return read_only(np.tile(self.single.matrix, (2, 2)))

    @cached_property
    def diagonal(self) -> Vector:
        return self.guard.protect(np.tile(self.single.diagonal, 2))

    @cached_property
    def originals(self) -> Indices:
        return self.guard.protect(np.tile(self.single.originals, 2))

    @property
    def repeats(self) -> Indices:
        """Twins do not count, as they are added before any rounding."""
        return np.tile(self.single.repeats, 2)

    @cached_property
    def convexity(self) -> Convexity:
        verdict, *parts = self.single.convexity
        twice = (read_only(np.tile(v, 2)) if np.ndim(v) else v for v in parts)
        return Convexity(verdict, *twice)

    def weights(self, c: Vector) -> Vector:
        return self.single.weights(halves_added(c))

    def scores(self, w: Vector) -> Vector:
        return np.tile(self.single.scores(w), 2)

    def expansion(self, c: Vector, X: Matrix | None = None) -> Vector:
        sums = self.single.expansion(halves_added(c), X)
        return np.tile(sums, 2) if X is None else sums

    def net(self, alpha: Vector) -> Vector:
        return alpha - np.tile(alpha.reshape(2, -1).min(axis=0), 2)


class TwinCache(KernelCache):
    """Holds the rows of the n single points, and answers for all 2n."""

    def _slots_of(self, rows: Indices) -> Indices:
        return super()._slots_of(rows % self.n)

    def expansion(self, c: Vector) -> Vector:
        return np.tile(super().expansion(halves_added(c)), 2)

    def combine(self, rows: Indices, weights: Vector, recurring: Mask) -> Vector:
        rows, place = np.unique(rows % self.n, return_inverse=True)
        added = np.bincount(place, weights).astype(float)
        return np.tile(
            super().combine(rows, added, np.bincount(place, recurring) > 0), 2
        )

    def square(self, rows: Indices, out: Matrix = None) -> Matrix:
        return super().square(rows % self.n, out)

    def fill(self) -> None:
        """Few twins are both in play, so a shrunken problem's matrix is the better."""

    def subset(self, rows: Indices, whole: bool) -> KernelCache:
        return super().subset(rows % self.n, whole)


def cache_for(gram: Gram, limit: float) -> KernelCache:
    if isinstance(gram, TwinGram) and gram.kernel is not None:
        return TwinCache(gram.single, limit)
    return KernelCache(gram, limit)
