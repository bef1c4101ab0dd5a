"""From near an optimum to the optimum itself, with every multiplier at its place."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..._gram.gram import SMALL
from ..._types import EPSILON, Mask, Vector
from .form import Candidate, Form
from .interior_point import Iterate, central_path

# The relative gap from which the kinds of the points are worth guessing.
CLOSE = 1e-8
ROUNDS = 6
ATTEMPTS = 10
HUGE = 1e8
NEGLIGIBLE = 1e-30


def approach(form: Form) -> Iterator[Candidate]:
    """Yield feasible answers. The last is the best that the arithmetic allows."""
    dual, finals = form.dual, []
    least = NEGLIGIBLE * min(1, dual.cost.max())
    if (share := np.minimum(dual.cost / least, 1)).min() < 0.5:
        # So narrow a box would jam the steps, and a wider one still moves no score.
        eased = replace(dual, upper=dual.upper / share, ridge=dual.ridge * share)
        for answer in approach(replace(form, dual=eased)):
            yield answer._replace(alpha=np.minimum(share * answer.alpha, dual.upper))
        return
    # From the middle of a huge box, tiny multipliers are out of reach.
    is_huge = dual.is_boxed and dual.upper.max() * np.median(form.diagonal()) > HUGE
    for unbounded in (False, True)[: 1 + is_huge]:
        for answer in _follow(form, unbounded):
            yield answer
        if not is_huge or form.gap(answer) < 1e-9:
            return
        finals.append(answer)
    yield min(reversed(finals), key=form.gap)


def _follow(form: Form, unbounded: bool) -> Iterator[Candidate]:
    history: list[Iterate] = []
    candidates: list[tuple[float, Candidate]] = []
    attempts, idle, least = 0, 0, np.inf
    for point in central_path(form, unbounded):
        alpha = form.dual.made_feasible(point.multipliers[0])
        yield (answer := Candidate(alpha, point.w, point.b))
        history = [*history[-5:], point]
        if point.progress > CLOSE:
            continue
        gap = form.gap(answer)
        # Where the gaps are alike, multipliers at their ends are the better answer.
        candidates.append((gap + 1e-14, answer))
        guess = _guess_kinds(history)
        # In a ν problem w may be 0, and then a crossover among so many is in vain.
        is_large_nu = len(alpha) > SMALL and not form.dual.margin.any()
        if is_large_nu and gap == 0:
            return
        is_vain = is_large_nu and gap > 0.5
        for vertex, is_optimal in (
            () if is_vain or attempts >= ATTEMPTS else crossover(form, answer, *guess)
        ):
            vertex_gap = form.gap(vertex)
            if is_optimal and vertex_gap <= max(gap, 1e-12):
                yield vertex
                return
            candidates.append((vertex_gap, vertex))
        attempts += gap < 1e-6 or point.progress < 1e-20
        idle, least = 0 if gap < 0.9 * least else idle + 1, min(gap, least)
        if attempts >= ATTEMPTS and (idle > 2 or point.progress < 1e-16):
            break
    candidates.append((form.gap(answer) + 1e-14, answer))
    yield min(candidates, key=lambda candidate: candidate[0])[1]


def _guess_kinds(history: list[Iterate]) -> tuple[Mask, Mask]:
    """Of each pair, the one that is falling faster is on its way to zero.

    Unlike a threshold, this does not depend on the scale of anything.
    """
    now = history[-1]
    earlier = [point for point in history if point.products > 30 * now.products]
    then = earlier[-1] if earlier else history[0]
    vanishing = now.multipliers / then.multipliers < now.slacks / then.slacks
    if len(vanishing) == 1:
        return vanishing[0], np.zeros_like(vanishing[0])
    lower = now.multipliers[0] < now.multipliers[1]
    return vanishing[0] & lower, vanishing[1] & ~lower


def crossover(
    form: Form, near: Candidate, zero: Mask, bound: Mask
) -> Iterator[tuple[Candidate, bool]]:
    """Solve for the guessed kinds, and correct the guess a few times.

    Yields each feasible answer on the way, and whether it meets the KKT conditions.
    """
    dual = form.dual
    if dual.alpha_sum is None:
        # At ε = 0, twins can both be large, and their difference then loses digits.
        net = dual.gram.net(near.alpha)
        cancels = (net < near.alpha) & (net == 0)
        zero, bound, near = zero | cancels, bound & ~cancels, near._replace(alpha=net)
    for _ in range(ROUNDS):
        zero, bound = zero & ~dual.pinned, bound | dual.pinned
        free = ~(zero | bound)
        alpha = np.where(zero, 0, np.where(bound, dual.upper, near.alpha))
        answer = _solve_face(form, alpha, free, near.b)
        alpha = answer.alpha
        if not np.isfinite(alpha).all():
            return
        # A point can be on its margin and at an end of its range at once.
        roundoff = np.minimum(1e-14 * np.abs(alpha).max(), 1e-9 * dual.upper)
        fell, rose = free & (alpha <= roundoff), free & (alpha >= dual.upper - roundoff)
        if fell.any() or rose.any():
            zero, bound = zero | fell, bound | rose
            continue
        surplus, allowed = form.surplus(answer), 64 * form.rounding(answer)
        wrong = (~bound & (surplus < -allowed)) | (~zero & (surplus > allowed))
        imbalance = abs(dual.imbalances(alpha * dual.y)).sum()
        is_balanced = imbalance <= 64 * EPSILON * alpha.sum()
        answer = answer._replace(alpha=dual.made_feasible(alpha))
        yield answer, bool(is_balanced) and not wrong.any()
        if not (wrong & ~free).any():
            return
        zero, bound = zero & ~wrong, bound & ~wrong


def _solve_face(form: Form, alpha: Vector, free: Mask, near_b: Vector) -> Candidate:
    dual, b = form.dual, near_b.copy()
    if free.any():
        alpha, w, b = form.on_face(alpha, np.flatnonzero(free))
    else:
        w = form.weights(alpha * dual.y)
    for k in np.flatnonzero(dual.sums @ free == 0):
        # With no free point, b lies anywhere between the knots on either side.
        knots, below = dual.target - form.scores(w), (alpha > 0) == (dual.y < 0)
        own = dual.sums[k] > 0
        low = knots[own & below].max(initial=-np.inf)
        high = knots[own & ~below].min(initial=np.inf)
        # Where one side has no knot, the interior point's b runs away.
        start = near_b[k] if np.isfinite(high - low) else 0.0
        b[k] = min(max(start, low), high)
    return Candidate(alpha, w, b)
