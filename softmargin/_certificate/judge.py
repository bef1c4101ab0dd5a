"""Recompute the primal and dual objectives of an answer to a DualQP."""

from dataclasses import replace

import numpy as np

from .._dual import DualQP
from .._types import TINY, Vector
from . import DEFAULT_TOL, Certificate, rounding
from .intercept import place
from .model import Answer, model_errors, violations
from .repair import repair

# Negative curvature within float32's rounding may move the objective by this share.
FLOAT32_SHARE = 0.1
# Rounding below this share of the tolerance is not worth a pass over the data.
NEGLIGIBLE = 1e-3


def judge(
    dual: DualQP,
    alpha: Vector | None,
    w: Vector | None = None,
    b: float | None = None,
    *,
    scores: Vector | None = None,
    tol: float | None = None,
    is_last: bool = False,
) -> Certificate:
    """Certify a well-formed answer, leaving convexity to ``checked``.

    ``scores`` are Kc, if they have just been computed from alpha. The model is
    bounded only if there is a ``tol``, and no more tightly than that needs. A
    costly bound is tried only if the answer ``is_last``, or the gap has closed.
    """
    gram, y = dual.gram, dual.y
    c = np.zeros_like(y) if alpha is None else alpha * y
    if gram.kernel is None:
        w_alpha = gram.weights(c)
        w = w_alpha if w is None else w
        scores, shift = gram.scores(w), float(gram.centre @ w)
        norm, dual_norm = float(w @ w), float(w_alpha @ w_alpha)
        apart = float(np.linalg.norm(w - w_alpha))
    else:
        scores, shift = gram.expansion(c) if scores is None else scores, 0.0
        norm = dual_norm = float(c @ scores)
        apart = 0.0
    (low, high), offset, rho, z = place(dual, scores, None if b is None else b + shift)
    b = offset - shift if b is None else b
    primal = _primal(dual, norm, z) + offset * (dual.total or 0.0)
    primal -= rho * (dual.alpha_sum or 0.0)
    interval, is_finite = (low - shift, high - shift), bool(np.isfinite(primal))
    if alpha is None:
        blank = None, None, is_finite, interval, None
        return Certificate(primal, *blank, w, b, z, 0.0, _rho=rho)

    feasible, shortfall = dual.is_feasible(alpha), dual.margin - z
    shares, lower, moved = violations(dual, alpha, shortfall), -np.inf, np.inf
    if feasible:
        gain = dual.margin if dual.is_boxed else dual.margin - dual.ridge * alpha / 2
        loss, moved = repair(dual, alpha, shortfall)
        loss += abs(offset * dual.imbalance(alpha)) + abs(rho * dual.excess(alpha))
        lower = float((alpha * gain).sum()) - dual_norm / 2
        lower -= loss + moved * (apart + moved / 2)
        level = abs(b) + abs(rho)
        enough = 0.0 if is_last else NEGLIGIBLE * (tol or 1e-9) * abs(primal)
        above, below = rounding.objective_errors(dual, alpha, w, level, z, norm, enough)
    noise, is_curved, errors = 0.0, False, (np.inf, np.inf)
    if feasible and is_finite:
        if primal == 0 and not scores.any():
            above = 0.0  # A constant that meets every margin does so exactly.
        # ‖w‖² below zero shows negative curvature that the kernel's test missed.
        is_curved = norm < 0 and -norm > 100 * (above + below) + _allowed(dual, alpha)
        size = max(abs(primal), abs(primal + above)) or TINY
        gap, noise = (primal - lower) / size, (above + below) / size
        if tol is not None:
            answer = Answer(alpha, w, level, rho, z, norm, 2 * below, moved)
            found = model_errors(dual, answer, size, gap, noise, tol, is_last)
            errors = float(found[0]), float(found[1])
        if noise > DEFAULT_TOL:
            primal += above
    if feasible and (noise > DEFAULT_TOL or below > DEFAULT_TOL * abs(lower)):
        lower -= below
    gap = (primal - lower) / (abs(primal) or TINY) if feasible and is_finite else np.inf
    bounds = primal, lower, gap, feasible, interval, shares
    verdict = gram.convexity.verdict
    return Certificate(*bounds, w, b, z, noise, is_curved, *errors, verdict, rho)


def _primal(dual: DualQP, squared_norm: float, z: Vector) -> float:
    """Return ½‖w‖² plus the loss at the functional margins z."""
    if dual.is_hard:
        least = min(1.0, float(z.min()))
        return squared_norm / least / least / 2 if least > 0 else np.inf
    slack = dual.margin - z
    return squared_norm / 2 + dual.penalty(np.maximum(0, slack, out=slack))


def _allowed(dual: DualQP, alpha: Vector) -> float:
    """Return how far the kernel's float32 rounding may move ‖w‖²."""
    allowance = dual.gram.convexity.allowance
    return float(allowance @ dual.gram.net(alpha) ** 2) if np.ndim(allowance) else 0.0


def checked(dual: DualQP, alpha: Vector | None, found: Certificate) -> Certificate:
    """Check what the bounds rest on: unchanged data, and a convex problem."""
    dual.guard.verify()
    dual.gram.guard.verify()
    verdict = dual.gram.convexity.verdict
    effect = 0.0 if alpha is None else _allowed(dual, alpha) / 2
    is_curved = effect > FLOAT32_SHARE * abs(found.primal) or found._negative_curvature
    if verdict != "refuted" and not is_curved:
        return found if found.convexity else replace(found, convexity=verdict)
    return replace(voided(found), convexity="refuted", _negative_curvature=True)


def voided(found: Certificate) -> Certificate:
    return replace(found, dual=-np.inf, gap=np.inf, w_error=np.inf, model_error=np.inf)
