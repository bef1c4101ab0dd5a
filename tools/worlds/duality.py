"""Lagrangians, the dual and the KKT conditions."""

from functools import partial

import numpy as np
from scipy.linalg import null_space
from scipy.optimize import brentq

import softmargin as sm
from tools.worlds import world
from tools.worlds._draw import Array, Draw
from tools.worlds._svm import (
    Instance,
    dual,
    dual_candidate,
    line,
    multipliers,
    near,
    optimum_of,
    separable,
    slope,
    solve,
)
from tools.worlds.general import any_line, optimum


@world
def one_variable(draw: Draw) -> Instance:
    """Minimise w²/2 over w ≥ 1. It is the hard margin of x = 1 with no intercept."""
    w = draw.choice(1, draw.number(), draw.number(1, 3))
    X, y = np.ones((1, 1)), np.ones(1)
    return {
        "unknowns": "w",
        "w": w,
        "alpha": draw.number(0, 2),
        "feasible": w >= 1,
        "has_room": w > 1,
        "objective": w * w / 2,
        "optimum": 0.5,
        "mathcal L()": lambda w, a: dual(X, y, np.array([a])) + (w - a) ** 2 / 2,
        "D()": lambda a: dual(X, y, np.array([a])),
    }


@world
def one_variable_feasible(draw: Draw) -> Instance:
    base = one_variable(draw)
    draw.require(base["feasible"])
    return base


@world
def lagrangian(draw: Draw) -> Instance:
    """Any slacks, and any non-negative multipliers."""
    base = any_line(draw)
    n, C = base["n"], base["C"]
    xi, alpha, mu = draw.array(n), draw.array(n, low=0), draw.array(n, low=0)
    fines = alpha @ (1 - xi - base["z_"])
    return base | {
        "xi_": xi,
        "alpha": alpha,
        "mu": mu,
        "mathcal L": base["R"] + (C - mu) @ xi + fines,
    }


@world
def squared_lagrangian(draw: Draw) -> Instance:
    base = lagrangian(draw)
    xi, C = base["xi_"], base["C"]
    return base | {"mathcal L": base["mathcal L"] + xi @ (C * xi - C + base["mu"])}


@world
def dual_problem(draw: Draw) -> Instance:
    X, y = draw.data()
    C = draw.penalty()
    base = dual_candidate(draw, sm.Problem(X, y, C), solve(X, y, C).alpha)
    return multipliers(X, y, C, base["alpha"]) | base


@world
def two_points(draw: Draw) -> Instance:
    """One point of each class, r apart, both with any feasible multiplier a."""
    X, y, C = draw.array(2, 2), np.array([1.0, -1]), draw.penalty()
    draw.require((X[0] != X[1]).any())
    a = C * draw.choice(0, 1, draw.number(0, 1))
    pair = {"x_+": X[0], "x_-": X[1], "r": np.linalg.norm(X[0] - X[1]), "a": a}
    return {"x_": X, "y_": y, "C": C} | multipliers(X, y, C, np.full(2, a)) | pair


@world
def two_points_optimum(draw: Draw) -> Instance:
    base = two_points(draw)
    best = optimum_of(base["x_"], base["y_"], base["C"])
    return base | best | {"a": best["alpha"][0], "hard": best["S"] < 1e-9}


def _hulls(X: Array, y: Array, alpha: Array) -> Instance:
    p, q = (np.average(X[y == s], axis=0, weights=alpha[y == s]) for s in (1, -1))
    a = alpha[y > 0].sum()
    return multipliers(X, y, np.inf, alpha) | {
        "p": p,
        "q": q,
        "a": a,
        "beta": alpha / a,
    }


@world
def hulls(draw: Draw) -> Instance:
    """Balanced multipliers as a total a, and a point in the hull of each class."""
    X, y = draw.data()
    alpha = draw.multipliers(y, 1)
    draw.require(alpha.any())
    return _hulls(X, y, alpha)


@world
def nearest_hulls(draw: Draw) -> Instance:
    X, y, fit = separable(draw)
    return _hulls(X, y, fit.alpha) | {"w": fit.w}


@world
def intercepts(draw: Draw) -> Instance:
    """The optimal w and multipliers, with an intercept that may not be `optimal`."""
    X, y = draw.data()
    C = draw.penalty()
    fit = solve(X, y, C)
    low, high = fit.b_interval
    b = draw.choice(low, high, fit.b, low - 0.01, high + 0.01)
    below, above = fit.alpha < C, fit.alpha > 0
    return line(X, y, C, fit.w, b) | {
        "alpha": fit.alpha,
        "I_low": np.flatnonzero(np.where(y > 0, below, above)) + 1,
        "I_high": np.flatnonzero(np.where(y > 0, above, below)) + 1,
        "optimal": low <= b <= high,
    }


@world
def optimal_intercept(draw: Draw) -> Instance:
    base = intercepts(draw)
    draw.require(base["optimal"])
    return base


@world
def price_above_hard(draw: Draw) -> Instance:
    X, y, hard = separable(draw)
    C = round(hard.objective + draw.penalty(), 2)
    return optimum_of(X, y, C) | {"J_hard": hard.objective}


@world
def dependent_points(draw: Draw) -> Instance:
    """A change v of the multipliers that keeps w and the balance."""
    X, y = draw.data()
    changes = null_space(np.column_stack([X, np.ones(len(y))]).T * y)
    draw.require(changes.size)
    return {"x_": X, "y_": y, "v": changes[:, 0]}


@world
def certificate(draw: Draw) -> Instance:
    """Any line and any feasible multipliers; m is halfway between their weights."""
    X, y = draw.data()
    C = draw.penalty()
    fit = solve(X, y, C)
    alpha = draw.choice(fit.alpha, fit.alpha, 0.9 * fit.alpha, draw.multipliers(y, C))
    w, b = near(draw, fit.w, fit.b)
    m = (w + X.T @ (alpha * y)) / 2
    base = optimum_of(X, y, C) | line(X, y, C, w, b) | multipliers(X, y, C, alpha)
    return base | {"m": m, "h": w - m}


@world
def one_variable_stationary(draw: Draw) -> Instance:
    """The w at which the Lagrangian is least."""
    base = one_variable(draw)
    rate = partial(slope, lambda w: base["mathcal L()"](w, base["alpha"]))
    return base | {"w": brentq(rate, -5, 5)}


@world
def dual_values(draw: Draw) -> Instance:
    """D lists the values of some feasible multipliers, the best among them."""
    base = optimum(draw)
    others = [draw.multipliers(base["y_"], base["C"]) for _ in range(3)]
    return base | {"D": np.array([*map(base["D()"], [base["alpha"], *others])])}


@world
def two_points_hard(draw: Draw) -> Instance:
    base = two_points_optimum(draw)
    draw.require(base["hard"])
    return base


@world
def overlapping_hulls(draw: Draw) -> Instance:
    """A negative point midway between two positives."""
    ends, a = draw.array(2, 2), draw.number(0.1, 5)
    X, y = np.array([*ends, ends.mean(axis=0)]), np.array([1.0, 1, -1])
    return _hulls(X, y, a * np.array([0.5, 0.5, 1]))


@world
def lagrangian_game(draw: Draw) -> Instance:
    """The Lagrangian in one variable, as a game in which each side has a few moves."""
    base = one_variable(draw)
    saddle = draw.choice([], [1.0])
    return {
        "mathcal L()": base["mathcal L()"],
        "range w": [*draw.array(3), *saddle],
        "range alpha": [*draw.array(3, low=0), *saddle],
    }


@world
def dual_matrix(draw: Draw) -> Instance:
    """The dual as a minimum. Q holds the second derivatives of −D."""
    base = dual_problem(draw)
    X, y = base["x_"], base["y_"]
    gradient = partial(slope, lambda alpha: -dual(X, y, alpha), step=1)
    Q = np.array([gradient(e) - gradient(0 * e) for e in np.eye(len(y))])
    negated = {name: -base[name] for name in ("objective", "optimum")}
    return base | negated | {"Q": Q, "y": y, "mathbf 1": np.ones(len(y))}
