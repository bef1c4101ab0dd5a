"""The soft-margin problem, and what C does."""

import numpy as np

from tools.worlds import world
from tools.worlds._draw import Draw
from tools.worlds._svm import (
    Instance,
    line,
    near,
    objective,
    optimum_of,
    separable,
    solve,
)


def _slack_candidate(draw: Draw, loss: str) -> Instance:
    X, y = draw.data()
    C = draw.penalty()
    fit = solve(X, y, C, loss=loss)
    base = line(X, y, C, *near(draw, fit.w, fit.b))
    best, xi = base["xi_"], base["xi_"].copy()
    xi[draw.index(len(y))] += draw.choice(0, 0, 0.5, -0.1, -0.1)
    is_hinge = loss == "hinge"
    least, power = (best, 1) if is_hinge else (1 - base["z_"], 2)
    cost = objective(X, y, C, loss=loss)(base["w"], base["b"])
    cost += C * (xi**power - best**power).sum()
    return base | {
        "unknowns": "w b xi",
        "xi_": xi,
        "feasible": (xi >= least).all(),
        "J": cost,
        "objective": cost,
        "optimum": fit.objective,
    }


@world
def primal(draw: Draw) -> Instance:
    """A candidate, one of whose slacks may be too large or too small."""
    return _slack_candidate(draw, "hinge")


@world
def squared_primal(draw: Draw) -> Instance:
    return _slack_candidate(draw, "squared_hinge")


@world
def two_penalties(draw: Draw) -> Instance:
    """The optima at C and, with primes, at a higher C."""
    X, y = draw.data()
    C = draw.penalty()
    high = optimum_of(X, y, round(C * draw.choice(1.1, 2, 5), 2))
    primed = {f"{name}'": high[name] for name in ("C", "R", "S", "w")}
    return optimum_of(X, y, C) | primed


@world
def separable_optimum(draw: Draw) -> Instance:
    X, y, hard = separable(draw)
    return optimum_of(X, y, draw.penalty()) | {"J_hard": hard.objective}


@world
def fewer_positives(draw: Draw) -> Instance:
    X, y = draw.data()
    draw.require(y.sum() < 0)
    return optimum_of(X, y, draw.penalty())


@world
def scores_near_zero(draw: Draw) -> Instance:
    """Fewer positives, and scores from t to t + delta, one of them not negative."""
    _, y = draw.data()
    draw.require(y.sum() < 0)
    delta = draw.number(0.1, 0.5)
    t = -delta * draw.choice(1, 1, 0.5, -1)
    scores = t + delta * draw.choice(y > 0, draw.array(len(y), low=0, high=1))
    return line(scores[:, None], y, 1, np.ones(1), 0) | {"t": t, "delta": delta}
