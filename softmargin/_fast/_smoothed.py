"""Newton's method on a hinge with a rounded corner, for few features.

Under such a loss each multiplier is a ramp in its point's margin:
α = clip((edge − z) / ridge, 0, cap). The squared hinge is one already.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.linalg import lapack

from .._tiles import tiles
from .._types import Indices, Matrix, Vector

NEWTON_STEPS = 40
# The corner stops narrowing when it holds this many points for each feature.
CORNER_POINTS = 8
NARROWEST = 1e-3
SAMPLE_STRIDE = 8


@dataclass(frozen=True)
class Points:
    """Some points, and Σ α y (x, 1) over those left out, whose α is settled."""

    X: Matrix
    y: Vector
    cost: Vector
    intercept: bool
    pull: Vector | float = 0.0

    def margins(self, v: Vector) -> Vector:
        """Return z for the model v = (w, b)."""
        z = self.X @ v[:-1]
        z += v[-1]
        z *= self.y
        return z

    def total(self, alpha: Vector) -> Vector:
        beta = alpha * self.y
        return np.append(beta @ self.X, beta.sum()) + self.pull

    def only(self, rows: Indices, z: Vector) -> "Points":
        settled = self.cost * (z < 1)
        settled[rows] = 0
        kept = _take(self.X, rows), self.y[rows], self.cost[rows]
        return Points(*kept, self.intercept, self.total(settled))

    @property
    def is_worth_sampling(self) -> bool:
        n, d = self.X.shape
        return bool(n > max(5000, 100 * d))

    def sample(self) -> "Points":
        """Return every few points of each class, at that class's whole cost."""
        classes = np.flatnonzero(self.y > 0), np.flatnonzero(self.y < 0)
        chosen = [rows[:: min(SAMPLE_STRIDE, 1 + len(rows) // 200)] for rows in classes]
        cost = [
            self.cost[few] * (self.cost[rows].sum() / self.cost[few].sum())
            for rows, few in zip(classes, chosen, strict=True)
        ]
        rows = np.concatenate(chosen)
        return Points(
            _take(self.X, rows), self.y[rows], np.concatenate(cost), self.intercept
        )


@dataclass(frozen=True)
class Ramp:
    """α is cost × clip((edge − z) / width, 0, top)."""

    edge: Vector | float
    width: float
    top: Vector | float

    def __call__(self, z: Vector) -> Vector:
        share = self.edge - z
        share *= 1 / self.width
        return np.clip(share, 0, self.top, out=share)


SQUARED_HINGE = Ramp(1, 0.5, np.inf)


def rounded_hinge(h: float) -> Ramp:
    return Ramp(1 + h, 2 * h, 1)


def guess_hinge(points: Points) -> Vector:
    """Return margins near those of the hinge's optimum. Nothing relies on how near."""
    # A corner this wide holds every point of the zero model.
    v, h = np.zeros(points.X.shape[1] + 1), 1.2
    if len(points.y) > 10_000 * len(v):
        # So large a sample already shows which points are far from the margin.
        sample = points.sample()
        v, h = _narrow(sample.sample(), v, h, least=0.3)
        v, h = _narrow(sample, v, max(h / 3, 0.1), least=0.1)
        if h <= 0.1:
            z = points.margins(v)
            rows = np.flatnonzero((1 - 2 * h < z) & (z < 1 + 2 * h))
            near = points.only(rows, z)
            z[rows] = near.margins(_narrow(near, v, h, NARROWEST)[0])
            return z
    elif points.is_worth_sampling:
        v, h = _narrow(points.sample(), v, h, least=0.3)
    return points.margins(_narrow(points, v, h, NARROWEST)[0])


def _narrow(points: Points, v: Vector, h: float, least: float) -> tuple[Vector, float]:
    """Narrow the corner as Newton's method settles, and drop points far from it."""
    z = points.margins(v)
    for _ in range(NEWTON_STEPS):
        v, z, moved = newton_step(points, rounded_hinge(h), v, z)
        if not moved < h / 2:
            continue
        distance = np.abs(z - 1)
        if h <= least or np.count_nonzero(distance < h) < CORNER_POINTS * len(v):
            break
        if h < 0.5 and np.count_nonzero(near := distance < 2 * h) < len(z) / 2:
            rows = np.flatnonzero(near)
            points, z = points.only(rows, z), z[rows]
        h = max(h / 3, least)
    return v, h


def squared_hinge(points: Points) -> Iterator[tuple[Vector, Vector]]:
    """Yield v and z once the steps are small. On its last piece, Newton is exact."""
    v = np.zeros(points.X.shape[1] + 1)
    if points.is_worth_sampling:
        v, _ = next(squared_hinge(points.sample()))
    z, exact_steps = points.margins(v), 0
    for count in range(1, NEWTON_STEPS + 1):
        paying = z < 1
        v, z, moved = newton_step(points, SQUARED_HINGE, v, z)
        exact_steps += np.array_equal(paying, z < 1)
        if moved < 0.02 or exact_steps or count == NEWTON_STEPS:
            yield v, z
        if exact_steps == 3:
            return


def newton_step(
    points: Points, ramp: Ramp, v: Vector, z: Vector
) -> tuple[Vector, Vector, float]:
    """Return the next v and z, and how far a whole step moves a typical margin."""
    descent, curved = steepest_descent(points, ramp, v, z)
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
    dz = points.margins(dv)
    t = step_length(points, ramp, v, dv, z, dz, float(descent @ dv))
    moved = np.abs(dz[curved] if len(curved) else dz).mean()
    return v + t * dv, z + t * dz, float(moved)


def steepest_descent(
    points: Points, ramp: Ramp, v: Vector, z: Vector
) -> tuple[Vector, Indices]:
    """Return minus the gradient, and the points at which the loss is curved."""
    share = ramp(z)
    descent = points.total(share * points.cost)
    descent[:-1] -= v[:-1]
    descent[-1] *= points.intercept
    return descent, np.flatnonzero((share > 0) & (share < ramp.top))


def step_length(
    points: Points,
    ramp: Ramp,
    v: Vector,
    dv: Vector,
    z: Vector,
    dz: Vector,
    first_fall: float,
) -> float:
    """Find roughly where the objective stops falling along the step."""
    steady = float(np.sum(points.pull * dv) - v[:-1] @ dv[:-1])
    price = points.cost * dz
    low, low_fall, t, high, high_fall = 0.0, first_fall, 1.0, 1.0, 0.0
    for _ in range(20):
        fall = steady + float(ramp(z + t * dz) @ price - t * (dv[:-1] @ dv[:-1]))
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
