"""Other losses: their slopes, their population minimisers, the squared slack."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.optimize import brentq

import softmargin as sm
from tools.worlds import world
from tools.worlds._draw import Draw
from tools.worlds._svm import (
    Instance,
    dual_candidate,
    line,
    objective,
    slope,
    solve,
)
from tools.worlds.general import any_line

SMOOTH = ("squared_hinge", "logistic", "exponential", "squared")


def _loss(name: str) -> tuple[Callable[..., Any], Callable[..., Any]]:
    return getattr(sm.losses, name), getattr(sm.losses, f"{name}_subgradient")


@world
def losses(draw: Draw) -> Instance:
    """Each loss at a margin z, and minus its slope as, say, `logistic_pull`."""
    z = draw.number(-3, 3)
    values = {"z": z}
    for name in ("hinge", *SMOOTH):
        loss, derivative = _loss(name)
        values |= {name: float(loss(z)), f"{name}_pull": -float(derivative(z))}
    return values


@world
def any_loss(draw: Draw) -> Instance:
    base, name = any_line(draw), draw.choice("hinge", "squared_hinge")
    J = objective(base["x_"], base["y_"], base["C"], loss=name)(base["w"], base["b"])
    return base | {"ell()": _loss(name)[0], "J": J}


@world
def smooth_optimum(draw: Draw) -> Instance:
    """The optimum under the squared hinge, or the squared loss by ridge regression."""
    X, y = draw.data()
    C, name = draw.penalty(), draw.choice("squared_hinge", "squared")
    w, b, alpha, *_ = solve(X, y, C, loss="squared_hinge")
    if name == "squared":
        centred = X - X.mean(axis=0)
        ridge = np.eye(len(w)) / (2 * C)
        w = np.linalg.solve(centred.T @ centred + ridge, centred.T @ y)
        b = (y - X @ w).mean()
        alpha = -C * _loss(name)[1](y * (X @ w + b))
    loss, derivative = _loss(name)
    return line(X, y, C, w, b) | {"alpha": alpha, "ell()": loss, "ell'()": derivative}


def _conditional(draw: Draw, name: str, f: float, cost: float = 1) -> Instance:
    """The expected loss R of a score f, at a point that is positive with chance p."""
    loss, derivative = _loss(name)
    p = draw.number(0.05, 0.95)
    draw.require(p != 0.5)

    def R(f: float) -> float:
        return np.average(loss([f, -f]) * [cost, 1], weights=[p, 1 - p])

    def rate(f: float) -> float:
        return derivative([f, -f]) @ [p, p - 1]

    best = brentq(rate, -5, 5, xtol=1e-13)
    symbols = {"p": p, "f": f, "f^*": best, "c": cost, "R": R(f), "R()": R}
    return symbols | {
        "R'()": lambda f: slope(R, f),
        "ell()": loss,
        "ell'()": derivative,
    }


@world
def expected_loss(draw: Draw) -> Instance:
    return _conditional(draw, draw.choice("hinge", *SMOOTH), draw.number())


@world
def expected_hinge(draw: Draw) -> Instance:
    """For a score between -1 and 1."""
    return _conditional(draw, "hinge", draw.number(-1, 1))


@world
def expected_weighted_hinge(draw: Draw) -> Instance:
    return _conditional(draw, "hinge", draw.number(-1, 1), cost=draw.number(0.5, 4))


@world
def expected_hinge_wrong_sign(draw: Draw) -> Instance:
    base = _conditional(draw, "hinge", draw.choice(0, draw.number(-2, 0)))
    draw.require(base["p"] > 0.5)
    return base


@world
def expected_squared(draw: Draw) -> Instance:
    return _conditional(draw, "squared", draw.number())


@world
def best_logistic_score(draw: Draw) -> Instance:
    base = _conditional(draw, "logistic", 0)
    return base | {"f": base["f^*"]}


@world
def best_exponential_score(draw: Draw) -> Instance:
    base = _conditional(draw, "exponential", 0)
    return base | {"f": base["f^*"]}


@world
def squared_optimum(draw: Draw) -> Instance:
    """The squared-slack optimum; v holds the weights of the private features."""
    X, y = draw.data()
    C = draw.choice(0.125, 0.5, 2, 8)  # So that a private feature is a fraction.
    fit = solve(X, y, C, loss="squared_hinge")
    hard = solve(np.hstack([X, np.eye(len(y)) / np.sqrt(2 * C)]), y, np.inf)
    base = line(X, y, C, fit.w, fit.b)
    return base | {"alpha_": fit.alpha, "alpha": fit.alpha[-1], "v": hard.w[-len(y) :]}


@world
def squared_dual(draw: Draw) -> Instance:
    X, y = draw.data()
    C = draw.penalty()
    best = solve(X, y, C, loss="squared_hinge").alpha
    return dual_candidate(draw, sm.Problem(X, y, C, loss="squared_hinge"), best)


@world
def squared_dual_by_hand(draw: Draw) -> Instance:
    a = draw.number(0, 1)
    problem = sm.Problem([-1, 1, 3], [-1, 1, 1], C=1, loss="squared_hinge")
    return {"a": a, "D": sm.certify(problem, [a, a, 0]).dual}


@world
def expected_squared_hinge(draw: Draw) -> Instance:
    return _conditional(draw, "squared_hinge", draw.number())


@world
def expected_loss_wrong_sign(draw: Draw) -> Instance:
    base = _conditional(draw, draw.choice("hinge", *SMOOTH), draw.number(-2, 0))
    draw.require(base["p"] > 0.5)
    return base
