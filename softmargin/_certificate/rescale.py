"""Scale a model up slightly: at a huge C, a margin of 1 − 1e-16 adds visibly to J."""

import numpy as np

from .._dual import DualQP
from .._types import EPSILON, TINY, Vector
from . import Certificate
from .judge import judge


def is_C_huge(dual: DualQP, alpha: Vector, found: Certificate, tol: float) -> bool:
    """Whether C is far above every α, or above them and makes rounding matter."""
    factor = 1 if found._noise > tol / 2 else 1000
    return bool(factor * alpha.max() < dual.cost.min())


def would_help(dual: DualQP, found: Certificate, tol: float) -> bool:
    """Whether the gap would close if the points nearly on their margins were on."""
    if dual.is_hard or found.gap is None or not tol < found._gap_with_rounding < np.inf:
        return False
    slack = np.maximum(0, dual.margin - found._z)
    near = dual.penalty(slack * (slack < max(tol, 1e-8)))
    return found.gap - found._noise - near / (abs(found.primal) or TINY) < tol


def rescaled(
    dual: DualQP, alpha: Vector, found: Certificate, enough: float
) -> tuple[Vector, Certificate]:
    """Return the multipliers and certificate at the best of some scales above 1."""
    best, w, excess = (alpha, found), found._w, 4 * EPSILON
    if not dual.is_hard and 0 < (worst := (dual.margin - found._z).max()) < 1e-3:
        excess = max(excess, 1.01 * worst)
    # Scaling by 1 + excess costs about that share of the objective.
    while best[1]._gap_with_rounding > max(enough, 4 * excess) and excess < 1e-3:
        if w is not None:
            trial = alpha, judge(dual, alpha, (1 + excess) * w)
        elif ((scaled := (1 + excess) * alpha) <= dual.upper).all():
            trial = scaled, judge(dual, scaled)
        else:
            break
        if trial[1]._gap_with_rounding < best[1]._gap_with_rounding / 2:
            best = trial
        excess *= 4
    return best
