"""A kernel's principal components, and the kernel with part of them taken out."""

from typing import NamedTuple

import numpy as np
from scipy import linalg
from scipy.linalg import lapack

from .._types import Matrix, Vector
from .gram import Gram
from .tiles import kernel_matrix

RANK = 300
# Below this share of the diagonal, a variance is mostly rounding.
NEGLIGIBLE = 1e-13


class Components(NamedTuple):
    """K is about scores @ scoresᵀ + shift + shiftᵀ, and ``rest`` on the diagonal.

    While Σc is fixed, the shift moves only b.
    """

    gram: Gram
    scores: Matrix
    variances: Vector
    shift: Vector
    rest: float

    def deflated(self, removed: Vector) -> Gram:
        """Take out the shift and a share of each variance. Its points are indices."""
        G = (self.scores * np.sqrt(removed)).compress(removed > 0, axis=1)
        gram, shift = self.gram, self.shift

        def kernel(A: Matrix, B: Matrix) -> Matrix:
            i, j = A[:, 0], B[:, 0]
            K = kernel_matrix(gram.kernel, gram.points[i], gram.points[j])
            K -= shift[i, None] + shift[j]
            K -= G[i] @ G[j].T
            return K

        return Gram(np.arange(len(gram))[:, None], kernel, gram.intercept)


def principal_components(gram: Gram, spare_bytes: float) -> Components | None:
    """Estimate them from a sample, by Nyström's method (Williams and Seeger, 2001)."""
    n = len(gram)
    sample = np.arange(0, n, max(1, n // (2 * RANK)))
    K = gram.block(sample, sample)
    least = NEGLIGIBLE * float(K.diagonal().max())
    L, pivots, rank, _ = lapack.dpstrf(K, least, lower=1)
    rank = int(min(rank, RANK, spare_bytes // (64 * n)))
    if rank < 1 or gram.kernel is None or np.any(gram.convexity.shift):
        return None
    F = kernel_matrix(gram.kernel, gram.points[sample[pivots[:rank] - 1]], gram.points)
    F = linalg.solve_triangular(L[:rank, :rank], F, lower=True, check_finite=False).T
    rest = float(np.median(gram.diagonal - np.einsum("ij,ij->i", F, F)))
    mean = gram.intercept * F.mean(axis=0)
    F -= mean
    variances, axes = np.linalg.eigh(F.T @ F / n)
    variances, shift = np.maximum(variances, least / n), F @ mean + mean @ mean / 2
    return Components(gram, F @ axes, variances, shift, max(rest, least))
