"""Feasible multipliers to start from, where the sums rule out zero."""

import numpy as np

from .._dual import DualQP
from .._gram.gram import SMALL
from .._gram.twins import TwinGram
from .._types import Vector

SAMPLE = 300


def is_trivial(dual: DualQP) -> bool:
    """Whether a constant lies in the tube, or every multiplier must be bound."""
    if isinstance(dual.gram, TwinGram):
        return bool(dual.margin.reshape(2, -1).max(axis=1).sum() <= 0)
    return bool((dual.total or dual.alpha_sum) and dual.pinned.all())


def first_guess(dual: DualQP) -> Vector:
    """SMO must move every multiplier that starts off its bounds, so few should."""
    n = len(dual.y)
    if not (dual.total or dual.alpha_sum):
        return np.zeros(n)
    even = dual.made_feasible(np.zeros(n))
    if n <= SMALL:
        return even
    # One Frank-Wolfe step from the even spread, with the gradient from a sample.
    c = np.zeros(n)
    for rows, total in zip(dual.sums > 0, dual.totals, strict=True):
        few = np.flatnonzero(rows)[:: 1 + rows.sum() // SAMPLE]
        c[few] = even[few] * (total / even[few].sum())
    return _vertex(dual, dual.margin - dual.y * dual.gram.expansion(c))


def _vertex(dual: DualQP, gain: Vector) -> Vector:
    """Fill each sum with the multipliers that gain most."""
    alpha = np.zeros(len(gain))
    for rows, total in zip(dual.sums > 0, dual.totals, strict=True):
        order = np.flatnonzero(rows)[np.argsort(-gain[rows], kind="stable")]
        upper = dual.upper[order]
        alpha[order] = np.clip(abs(total) - (upper.cumsum() - upper), 0, upper)
    return dual.made_feasible(alpha)
