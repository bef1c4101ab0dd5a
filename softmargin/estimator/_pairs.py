"""One against one, in LIBSVM's layout.

There is a problem for each pair of classes i < j. Its positive class is i, except
that with only two classes it is j. The support vectors are listed class by class,
and ``dual_coef_`` has a column for each: its αy against every other class, in order.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from .._certificate import Certificate
from .._solution import Solution
from .._tiles import Tiles
from .._types import Indices, Kernel, Matrix, Vector


class Pair(NamedTuple):
    positive: int
    negative: int
    rows: Indices
    y: Vector


class Training(NamedTuple):
    """A training set, with the parameters that depend on it worked out."""

    points: Matrix
    kernel: Kernel | None
    gamma: float
    classes: Any
    codes: Indices
    class_weight: Vector
    weights: Vector

    def pairs(self) -> list[Pair]:
        """Leave out weightless points: the cache belongs to those really solved on."""
        codes = np.where(self.weights > 0, self.codes, -1)
        return list(pairs(codes, len(self.classes)))


@dataclass(frozen=True)
class PairFit:
    """What is kept of a Solution: neither its data nor its kernel values."""

    support: Indices
    coefficients: Vector
    w: Vector | None
    b: float
    steps: int
    certified: bool
    certificate: Certificate


def sides(k: int) -> list[tuple[int, int]]:
    """Return the positive and the negative class of each problem."""
    return [(1, 0)] if k == 2 else list(combinations(range(k), 2))


def pairs(codes: Indices, k: int) -> Iterator[Pair]:
    for positive, negative in sides(k):
        rows = np.flatnonzero((codes == positive) | (codes == negative))
        yield Pair(positive, negative, rows, np.where(codes[rows] == positive, 1.0, -1))


def take(X: Matrix, rows: Indices) -> Matrix:
    """Select increasing rows, with no copy when that is all of them."""
    return X if len(rows) == X.shape[0] else X[rows]


def keep(pair: Pair, fit: Solution) -> PairFit:
    assert fit.alpha is not None
    used = fit.alpha > 0
    return PairFit(
        pair.rows[used],
        (fit.alpha * pair.y)[used],
        fit.w,
        fit.b,
        fit.steps,
        fit.status == "converged",
        fit.certificate,
    )


def _slot(own: Any, positive: int, negative: int) -> Any:
    """The row of ``dual_coef_`` that a point of class ``own`` uses in a problem."""
    other = positive + negative - own
    return other - (other > own)


def pack(fits: list[PairFit], codes: Indices, k: int) -> tuple[Indices, Matrix]:
    """Return ``support_`` and ``dual_coef_``."""
    table = np.zeros((k - 1, len(codes)))
    for side, fit in zip(sides(k), fits, strict=True):
        table[_slot(codes[fit.support], *side), fit.support] = fit.coefficients
    support = np.flatnonzero(table.any(axis=0))
    support = support[np.argsort(codes[support], kind="stable")]
    return support, table[:, support]


def unpack(support: Indices, dual_coef: Matrix, codes: Indices, pair: Pair) -> Vector:
    """Return αy for each row of one pair."""
    table = np.zeros((len(dual_coef), len(codes)))
    table[:, support] = dual_coef
    return table[_slot(codes[pair.rows], pair.positive, pair.negative), pair.rows]


def expansions(
    tiles: Callable[[slice], Tiles], m: int, n_support: Matrix, dual_coef: Matrix
) -> Matrix:
    """Return each pair's Σ αy k at m points, from their kernel to the support vectors.

    A support vector serves many pairs, but its kernel values are computed once.
    """
    by_class = np.zeros((len(n_support), m, len(dual_coef)))
    for sums, count, end in zip(by_class, n_support, n_support.cumsum(), strict=True):
        span = slice(end - count, end)
        for rows, columns, K in tiles(span):
            sums[rows] += K @ dual_coef[:, span][:, columns].T
    return np.column_stack(
        [
            by_class[i][:, _slot(i, i, j)] + by_class[j][:, _slot(j, i, j)]
            for i, j in sides(len(n_support))
        ]
    )


def tally(scores: Matrix, k: int) -> tuple[Matrix, Matrix]:
    """Return each class's votes, and a tie-breaker too small to outweigh a vote."""
    votes, totals = np.zeros((2, len(scores), k))
    for (positive, negative), score in zip(sides(k), scores.T, strict=True):
        votes[:, positive] += score > 0
        votes[:, negative] += score <= 0
        totals[:, positive] += score
        totals[:, negative] -= score
    return votes, totals / (3 * (np.abs(totals) + 1))
