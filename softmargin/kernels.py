"""Kernels: functions ``k(A, B)`` that compare each row of A with each row of B."""

from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.spatial.distance import cdist

from ._types import Matrix, Vector

__all__ = ["RBF", "Polynomial"]

# Past this value of gamma ‖x‖², distances found from dot products lose digits.
_CANCELLING = 100
# A sparse tile is made dense for a product if that takes no more values than this.
_DENSE_TILE = 2**18


@dataclass(frozen=True)
class RBF:
    """The Gaussian kernel, exp(−gamma ‖x − x′‖²).

    >>> RBF(gamma=0.5)([[0, 0]], [[0, 0], [1, 1]]).round(3)
    array([[1.   , 0.368]])
    """

    gamma: float

    def __post_init__(self) -> None:
        _check_gamma(self.gamma)

    def __call__(self, A: ArrayLike, B: ArrayLike) -> Matrix:
        """Return the matrix of kernel values, of shape (len(A), len(B))."""
        exponent = -self.gamma * _squared_distances(_rows(A), _rows(B), self.gamma)
        return np.exp(exponent, out=exponent)


@dataclass(frozen=True)
class Polynomial:
    """The polynomial kernel, (gamma x·x′ + coef0) to the power ``degree``.

    >>> Polynomial(degree=2)([[1, 2]], [[3, 1]])
    array([[36.]])
    """

    degree: int
    gamma: float = 1.0
    coef0: float = 1.0

    def __post_init__(self) -> None:
        _check_gamma(self.gamma)
        if not (_is_finite(self.degree) and self.degree >= 1 and self.degree % 1 == 0):
            raise ValueError(f"degree is {self.degree!r}; pass 1, 2, 3, ...")
        if not _is_finite(self.coef0):
            raise ValueError(f"coef0 is {self.coef0!r}; pass a finite number.")

    def __call__(self, A: ArrayLike, B: ArrayLike) -> Matrix:
        """Return the matrix of kernel values, of shape (len(A), len(B))."""
        products = _dot_products(_rows(A), _rows(B))
        products *= self.gamma
        products += self.coef0
        return _power(products, int(self.degree))


def _power(base: Matrix, degree: int) -> Matrix:
    """Raise by repeated squaring, which is many times quicker than NumPy's power."""
    if degree == 1:
        return base
    result = _power(base * base, degree // 2)
    if degree % 2:
        result *= base
    return result


def _is_finite(value: object) -> bool:
    return isinstance(value, Real) and bool(np.isfinite(float(value)))


def _check_gamma(gamma: float) -> None:
    if not (_is_finite(gamma) and gamma > 0):
        raise ValueError(
            f"gamma is {gamma!r}; pass a positive number, such as 1 / X.shape[1] "
            "for standardised features."
        )


def _rows(A: Matrix) -> Matrix:
    if sparse.issparse(A):
        return sparse.csr_array(A, dtype=float)
    A = np.asarray(A, dtype=float)
    if A.ndim != 2:
        raise ValueError("A kernel takes one point per row; pass [x] for one point.")
    return A


def _dot_products(A: Matrix, B: Matrix) -> Matrix:
    if sparse.issparse(B) and B.shape[0] * B.shape[1] <= _DENSE_TILE:
        # A sparse result is several times slower to build than a dense one.
        B = B.toarray(order="F")
    products = A @ B.T
    return products.toarray() if sparse.issparse(products) else products


def _squared_norms(A: Matrix) -> Vector:
    if sparse.issparse(A):
        return A.multiply(A).sum(axis=1)
    return np.einsum("ij,ij->i", A, A)


def _squared_distances(A: Matrix, B: Matrix, gamma: float) -> Matrix:
    a, b = _squared_norms(A), _squared_norms(B)
    # ‖a‖² + ‖b‖² − 2a·b is one matrix product, but long vectors cancel in it.
    if gamma * min(a.max(initial=0), b.max(initial=0)) > _CANCELLING:
        return cdist(*_occupied_columns(A, B), "sqeuclidean")
    return np.maximum(a[:, None] + b - 2 * _dot_products(A, B), 0)


def _occupied_columns(A: Matrix, B: Matrix) -> tuple[Matrix, Matrix]:
    """Make two tiles dense, without the columns that are empty in both."""
    if not (sparse.issparse(A) or sparse.issparse(B)):
        return A, B
    A, B = sparse.csr_array(A), sparse.csr_array(B)
    columns = np.union1d(A.indices, B.indices)
    return A[:, columns].toarray(), B[:, columns].toarray()
