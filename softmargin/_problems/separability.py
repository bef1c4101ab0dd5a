"""Refuse a hard margin that does not exist.

That takes a witness: some points, and weights under which their two classes have the
same mean. Kernel values lose too many digits to show one, so it is sought among
explicit features, or else as one point with both labels.
"""

from itertools import combinations_with_replacement
from math import comb

import numpy as np
from scipy import sparse
from scipy.optimize import nnls

from .._types import EPSILON, Indices, Matrix, Vector
from ..kernels import Polynomial
from .classification import Problem

# Each round adds this many misplaced points to the search.
BATCH = 200
ROUNDS = 10
MOST_ENTRIES = 1_000_000
MOST_MONOMIALS = 300


def check_separable(problem: Problem) -> None:
    """Raise if a bounded search finds a witness. Otherwise a solver may try."""
    X, kernel = problem.X, problem.kernel
    if type(kernel) is Polynomial and kernel.coef0 >= 0:
        X = _monomials(X, int(kernel.degree), kernel.coef0 > 0)
    elif kernel is not None:
        X = None
    rows = None if X is None else _witness(X, problem.y, problem.intercept)
    if rows is not None or (kernel is not None and _has_contradiction(problem)):
        raise ValueError(
            "There is no hard margin: the classes cannot be separated; use a finite C."
        )


def _has_contradiction(problem: Problem) -> bool:
    labels: dict[bytes, float] = {}
    X = sparse.csr_array(problem.X, copy=True)
    X.eliminate_zeros()
    for start, end, label in zip(X.indptr, X.indptr[1:], problem.y, strict=False):
        key = X.indices[start:end].tobytes() + X.data[start:end].tobytes()
        if labels.setdefault(key, label) != label:
            return True
    return False


def _monomials(X: Matrix, degree: int, has_constant: bool) -> Matrix:
    """Return features with the polynomial kernel's span, if they are few."""
    n, d = X.shape[0], X.shape[1] + has_constant
    if comb(d + degree - 1, degree) > MOST_MONOMIALS:
        return None
    X = X.toarray() if sparse.issparse(X) else X
    X = np.column_stack([X - np.median(X, axis=0), np.ones(n)]) if has_constant else X
    terms = combinations_with_replacement(range(d), degree)
    return np.column_stack([X[:, term].prod(axis=1) for term in terms])


def _witness(X: Matrix, y: Vector, intercept: bool) -> Indices | None:
    rows = np.arange(0, len(y), -(-len(y) // BATCH))
    for _ in range(ROUNDS):
        used = np.flatnonzero(abs(X[rows]).sum(axis=0))
        if len(rows) * len(used) > MOST_ENTRIES:
            break
        A = X[rows][:, used]
        A = A.toarray() if sparse.issparse(A) else A
        try:
            weights, w, _ = _nearest_means(A, y[rows], intercept)
            # On their own, the few points that matter are measured more finely.
            few = weights > 1e-12 * weights.max()
            if _nearest_means(A[few], y[rows[few]], intercept)[2]:
                return rows[few]
        except (RuntimeError, ValueError):  # No convergence, or an overflow.
            break
        z = y * (X[:, used] @ w[:-1] + w[-1])
        if z.min() > 0:
            break
        rows = np.union1d(rows, np.argsort(z)[:BATCH])
    return None


def _nearest_means(
    A: Matrix, y: Vector, intercept: bool
) -> tuple[Vector, Vector, bool]:
    """Return the weights, a separating (w, b), and whether the means coincide."""
    centre = np.sort(A, axis=0)[len(A) // 2] * intercept
    A = y[:, None] * np.column_stack([A - centre, np.full(len(y), float(intercept))])
    scale = np.where(A.any(axis=0), np.abs(A).max(axis=0), 1)
    A = A / scale
    M, goal = np.vstack([A.T, np.ones(len(y))]), np.append(0 * scale, 1)
    weights = nnls(M, goal)[0]
    # A step of refinement gives a small weight as many digits as a large one.
    step = np.linalg.lstsq(M[:, weights > 0], goal - M @ weights)[0]
    weights[weights > 0] = np.maximum(0, weights[weights > 0] + step)
    difference = weights @ A
    meet = (
        np.abs(difference) <= 16 * EPSILON * len(y) ** 0.5 * (weights @ np.abs(A))
    ).all()
    w = difference / scale
    w[-1] -= centre @ w[:-1]
    return weights, w, bool(meet and weights.any())
