"""The tuned kernel solver: SMO on working sets, with shrinking. It needs numba."""

from ._groups import solve_groups
from ._solver import solve_kernel

__all__ = ["solve_groups", "solve_kernel"]
