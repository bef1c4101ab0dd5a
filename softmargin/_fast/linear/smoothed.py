"""Newton's method in the primal, on a hinge with a rounded corner (Chapelle, 2007).

Write u for a point's surplus, y f(x) − margin. Under such a loss each multiplier is a
ramp in u: α = clip((edge − u) / ridge, 0, upper). A dual with a ridge is one already.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.linalg import lapack

from ..._dual import DualQP
from ..._gram.tiles import tiles
from ..._types import Indices, Matrix, Vector

NEWTON_STEPS = 40
# The corner stops narrowing when it holds this many points for each feature.
CORNER_POINTS = 8
NARROWEST = 1e-3
SAMPLE_STRIDE = 8


@dataclass(frozen=True)
class Points:
    """Some points, and Σ c (x, 1) − (0, total) over the rest, whose c is settled."""

    X: Matrix
    y: Vector
    margin: Vector
    cost: Vector
    intercept: bool
    settled: Vector

    @classmethod
    def of(cls, dual: DualQP, cost: Vector) -> "Points":
        X = dual.gram.points
        settled = np.append(np.zeros(X.shape[1]), -(dual.total or 0.0))
        return cls(X, dual.y, dual.margin, cost, dual.intercept, settled)

    def margins(self, v: Vector) -> Vector:
        """Return y f(x) for the model v = (w, b)."""
        z = self.X @ v[:-1]
        z += v[-1]
        z *= self.y
        return z

    def surplus(self, v: Vector) -> Vector:
        return self.margins(v) - self.margin

    def total(self, alpha: Vector) -> Vector:
        c = alpha * self.y
        return np.append(c @ self.X, c.sum()) + self.settled

    def _part(self, rows: Indices, cost: Vector, settled: Vector) -> "Points":
        X, y, margin = _take(self.X, rows), self.y[rows], self.margin[rows]
        return Points(X, y, margin, cost, self.intercept, settled)

    def only(self, rows: Indices, u: Vector) -> "Points":
        alpha = self.cost * (u < 0)
        alpha[rows] = 0
        return self._part(rows, self.cost[rows], self.total(alpha))

    @property
    def is_worth_sampling(self) -> bool:
        n, d = self.X.shape
        return bool(n > max(5000, 100 * d))

    def sample(self) -> "Points":
        """Return every few points of each sign, at that sign's whole cost."""
        chosen, cost = [], []
        for own in (self.y > 0, self.y < 0):
            if len(rows := np.flatnonzero(own)):
                chosen.append(few := rows[:: min(SAMPLE_STRIDE, 1 + len(rows) // 200)])
                cost.append(self.cost[few] * (self.cost @ own / self.cost[few].sum()))
        return self._part(np.concatenate(chosen), np.concatenate(cost), self.settled)


@dataclass(frozen=True)
class Ramp:
    """α is cost × clip((edge − u) / width, 0, top)."""

    edge: Vector | float
    width: float
    top: Vector | float

    def __call__(self, u: Vector) -> Vector:
        share = self.edge - u
        share *= 1 / self.width
        return np.clip(share, 0, self.top, out=share)


QUADRATIC = Ramp(0, 1, np.inf)


def guess_surplus(points: Points) -> Vector:
    """Return surpluses near those of the optimum. Nothing relies on how near."""
    # A corner this wide holds every point of the zero model.
    v, h = np.zeros(points.X.shape[1] + 1), 1.2
    if len(points.y) > 10_000 * len(v):
        # So large a sample already shows which points are far from the margin.
        sample = points.sample()
        v, h = _narrow(sample.sample(), v, h, least=0.3)
        v, h = _narrow(sample, v, max(h / 3, 0.1), least=0.1)
        if h <= 0.1:
            u = points.surplus(v)
            rows = np.flatnonzero((-2 * h < u) & (u < 2 * h))
            near = points.only(rows, u)
            u[rows] = near.surplus(_narrow(near, v, h, NARROWEST)[0])
            return u
    elif points.is_worth_sampling:
        v, h = _narrow(points.sample(), v, h, least=0.3)
    return points.surplus(_narrow(points, v, h, NARROWEST)[0])


def _narrow(points: Points, v: Vector, h: float, least: float) -> tuple[Vector, float]:
    """Narrow the corner as Newton's method settles, and drop points far from it."""
    u = points.surplus(v)
    for _ in range(NEWTON_STEPS):
        ramp = Ramp(edge=h, width=2 * h, top=1)
        descent = steepest_descent(points, ramp, v, u)
        v, u, moved = newton_step(points, ramp, v, u, *descent)
        if not moved < h / 2:
            continue
        distance = np.abs(u)
        if h <= least or np.count_nonzero(distance < h) < CORNER_POINTS * len(v):
            break
        if h < 0.5 and np.count_nonzero(near := distance < 2 * h) < len(u) / 2:
            rows = np.flatnonzero(near)
            points, u = points.only(rows, u), u[rows]
        h = max(h / 3, least)
    return v, h


def with_ridge(points: Points) -> Iterator[tuple[Vector, Vector, float]]:
    """Yield v, u and about the gap once the steps are small. The last are exact."""
    v = np.zeros(points.X.shape[1] + 1)
    if points.is_worth_sampling:
        v, *_ = next(with_ridge(points.sample()))
    u, exact_steps = points.surplus(v), 0
    descent = steepest_descent(points, QUADRATIC, v, u)
    for count in range(1, NEWTON_STEPS + 1):
        has_slack = u < 0
        v, u, moved = newton_step(points, QUADRATIC, v, u, *descent)
        descent = steepest_descent(points, QUADRATIC, v, u)
        exact_steps += np.array_equal(has_slack, u < 0)
        if moved < 0.02 or exact_steps or count == NEWTON_STEPS:
            yield v, u, float(descent[0][:-1] @ descent[0][:-1]) / 2
        if exact_steps == 3:
            return


def newton_step(
    points: Points, ramp: Ramp, v: Vector, u: Vector, descent: Vector, curved: Indices
) -> tuple[Vector, Vector, float]:
    """Return the next v and u, and how far a whole step moves a typical margin."""
    H = _second_moments(points.X, curved, points.cost[curved] / ramp.width)
    # With no point on the corner, nothing else would limit the step in b.
    H[-1, -1] = H[-1, -1] or points.cost.sum()
    if not points.intercept:
        H[-1, :-1] = H[:-1, -1] = 0
    diagonal = H.diagonal() * (1 + 1e-13) + np.append(np.ones(len(v) - 1), 0)
    np.fill_diagonal(H, diagonal)
    *_, dv, failed = lapack.dposv(H, descent)
    if failed:
        dv = descent / diagonal
    du = points.margins(dv)
    t = step_length(points, ramp, v, dv, u, du, float(descent @ dv))
    moved = np.abs(du[curved] if len(curved) else du).mean()
    return v + t * dv, u + t * du, float(moved)


def steepest_descent(
    points: Points, ramp: Ramp, v: Vector, u: Vector
) -> tuple[Vector, Indices]:
    """Return minus the gradient, and the points at which the loss is curved."""
    share = ramp(u)
    descent = points.total(share * points.cost)
    descent[:-1] -= v[:-1]
    descent[-1] *= points.intercept
    return descent, np.flatnonzero((share > 0) & (share < ramp.top))


def step_length(
    points: Points,
    ramp: Ramp,
    v: Vector,
    dv: Vector,
    u: Vector,
    du: Vector,
    first_fall: float,
) -> float:
    """Find roughly where the objective stops falling along the step."""
    steady = float(points.settled @ dv - v[:-1] @ dv[:-1])
    weighted = points.cost * du
    low, low_fall, t, high, high_fall = 0.0, first_fall, 1.0, 1.0, 0.0
    for _ in range(20):
        fall = steady + float(ramp(u + t * du) @ weighted - t * (dv[:-1] @ dv[:-1]))
        if abs(fall) <= 0.2 * first_fall or (t == 1 and fall > 0) or first_fall <= 0:
            return t
        if fall > 0:
            low, low_fall = t, fall
        else:
            high, high_fall = t, fall
        secant = low_fall / (low_fall - high_fall)
        # Keeping off the ends stops one of them from sticking.
        t = low + (high - low) * (
            min(max(secant, 0.2), 0.8) if low else min(secant, 0.8)
        )
    return low


def _take(X: Matrix, rows: Indices) -> Matrix:
    """On short dense rows, ``take`` is much quicker than indexing."""
    return X[rows] if sparse.issparse(X) else X.take(rows, axis=0)


def _second_moments(X: Matrix, rows: Indices, weights: Vector) -> Matrix:
    """Return Σ weight (x, 1)(x, 1)ᵀ over the rows, copying few at a time."""
    d = X.shape[1]
    H, root = np.zeros((d + 1, d + 1)), np.sqrt(weights)
    is_thin = sparse.issparse(X) and X.nnz < 0.03 * X.shape[0] * d
    for tile in tiles(len(rows), 20_000 if is_thin else 1000):
        A = _take(X, rows[tile])
        if is_thin:
            A = sparse.diags_array(root[tile]) @ A
        else:
            A = A.toarray() if sparse.issparse(A) else A
            A *= root[tile, None]
        H[:d, :d] += (A.T @ A).toarray() if is_thin else A.T @ A
        H[d, :d] += root[tile] @ A
    H[:d, d], H[d, d] = H[d, :d], weights.sum()
    return H
