"""A short cut for a well-conditioned Gram matrix: guess the kinds, solve, guess again.

This is the primal-dual active-set method (Hintermüller, Ito and Kunisch, 2002). It
takes a few small factorisations where the interior point takes many large ones. It may
cycle, so it has few rounds, and its answer counts only if it is the only optimum.
"""

import numpy as np
from scipy.linalg import lapack

from ..._types import Mask, Vector
from .form import Candidate
from .gram_form import GramForm

ROUNDS = 20
# No pivot may be below this share of its diagonal, and no point this near two kinds.
CLEAR = 1e-7


def pivot(form: GramForm, start: Vector) -> Candidate | None:
    """Return the optimum, or None to leave it to the interior point."""
    K, dual, y, upper = form.matrix, form.dual, form.dual.y, form.dual.upper
    curvature = K.diagonal() + dual.ridge
    zero, bound = (start == 0) & start.any(), start == upper
    for _ in range(ROUNDS):
        free = np.flatnonzero(~(zero | bound))
        M = K.take(free, 0).take(free, 1)
        np.fill_diagonal(M, curvature[free])
        R, failed = lapack.dpotrf(M.T, overwrite_a=1, clean=0)
        is_singular = failed or (R.diagonal() ** 2 < CLEAR * curvature[free]).any()
        used, sums = form.sums_with(free)
        if is_singular or not (len(free) and used.all()):
            return None
        c = np.where(bound, upper * y, 0)
        sides = np.vstack([(dual.target - K @ c)[free], sums])
        solved = lapack.dpotrs(R, sides.T)[0]
        step, along_b = solved[:, 0], solved[:, 1:]
        b = np.linalg.solve(sums @ along_b, sums @ step + dual.imbalances(c))
        c[free] = step - along_b @ b
        alpha = c * y
        surplus = form.surplus(Candidate(alpha, c, b))
        stays_zero, stays_bound = zero & (surplus > 0), bound & (surplus < 0)
        kinds = stays_zero | (alpha < 0), stays_bound | (alpha > upper)
        if (kinds[0] == zero).all() and (kinds[1] == bound).all():
            return _if_clear(form, np.abs(alpha), zero | bound)
        zero, bound = kinds
    return None


def _if_clear(form: GramForm, alpha: Vector, fixed: Mask) -> Candidate | None:
    answer = form.on_face(alpha, np.flatnonzero(~fixed))
    alpha = answer.alpha
    room = np.minimum(alpha, form.dual.upper - alpha) / alpha.max()
    clearance = np.where(fixed, np.abs(form.surplus(answer)), room)
    return answer if clearance.min() > CLEAR and form.gap(answer) < 1e-12 else None
