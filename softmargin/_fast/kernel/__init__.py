"""The tuned kernel solver: SMO on working sets, with shrinking. It needs numba."""

from ._bare import bare_smo
from ._solver import solve_kernel

__all__ = ["bare_smo", "solve_kernel"]
