"""The three kinds of point."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._inputs import as_vector
from .base import BaseProblem, check_is_problem
from .regression import Tube

ZERO, FREE, BOUND = "zero", "free", "bound"


def kinds(problem: BaseProblem, alpha: Any, *, tol: float = 1e-12) -> NDArray[np.str_]:
    """Label each point ``ZERO`` (α = 0), ``FREE`` (0 < α < C) or ``BOUND`` (α = C).

    The labels are the strings "zero", "free" and "bound". A multiplier within
    ``tol`` times the largest one of either end counts as being there. Raise ``tol``
    for an interior-point method, whose multipliers only approach the ends. No point
    is bound under the hard margin or a squared loss. A regression's multipliers are
    signed, and go by their size.

    >>> from softmargin import Problem
    >>> kinds(Problem([0, 1, 5], [-1, 1, 1], C=1), [1, 1, 0]).tolist()
    ['bound', 'bound', 'zero']
    """
    check_is_problem(problem)
    if alpha is None:
        raise ValueError("alpha is None; solve with a dual method, such as 'auto'.")
    alpha = as_vector(alpha, "alpha", len(problem.y))
    upper = problem._dual.upper * problem._unit
    if isinstance(problem, Tube):
        above, below = upper.reshape(2, -1)
        alpha, upper = np.abs(alpha), np.where(alpha >= 0, above, below)
    near = tol * np.abs(alpha).max()
    outside = np.abs(alpha - np.clip(alpha, 0, upper))
    if outside.max() > near:
        i = outside.argmax()
        raise ValueError(
            f"alpha[{i}] is {alpha[i]:g}, outside [0, {upper[i]:g}]; pass this "
            "problem's multipliers, without the labels' signs."
        )
    return np.where(alpha <= near, ZERO, np.where(alpha >= upper - near, BOUND, FREE))
