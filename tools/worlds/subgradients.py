"""Subgradients, and the walks of subgradient descent, SGD and Pegasos."""

from itertools import islice

import numpy as np

import softmargin as sm
from tools.worlds import world
from tools.worlds._draw import Array, Draw
from tools.worlds._svm import (
    Instance,
    line,
    near,
    objective,
    optimum_of,
    solve,
)
from tools.worlds.general import any_line


def _subgradient(problem: sm.Problem, v: Array) -> Array:
    g_w, g_b = sm.solvers.loss_subgradient(problem, v[:-1], v[-1])
    return np.append(v[:-1], 0) + len(problem.y) * problem.C * np.append(g_w, g_b)


@world
def subgradient(draw: Draw) -> Instance:
    """The library's subgradient of J at a line v, and another line v'."""
    base = any_line(draw)
    X, y, C, w, b = (base[name] for name in ("x_", "y_", "C", "w", "b"))
    other = line(X, y, C, *draw.choice(near(draw, w, b), (w, b + 0.1)))
    v = np.append(w, b)
    g = _subgradient(sm.Problem(X, y, C), v)
    return base | {
        "F()": lambda v: base["J()"](v[:-1], v[-1]),
        "v": v,
        "v'": np.append(other["w"], other["b"]),
        "w'": other["w"],
        "b'": other["b"],
        "z'": other["z_"],
        "alpha": -C * sm.losses.hinge_subgradient(base["z_"]),
        "g": g,
        "g_w": g[:-1],
        "g_b": g[-1],
    }


@world
def hinge_slopes(draw: Draw) -> Instance:
    """The subdifferential, from the slopes just left and just right of z."""
    z = draw.choice(-1, 0.5, 1, 1.5, 3)
    return {
        "z": z,
        "partial ell()": lambda z: sm.losses.hinge_subgradient([z - 1e-6, z + 1e-6]),
    }


@world
def descent(draw: Draw) -> Instance:
    """Step t of a walk of T steps. One walk in four makes the bounds equalities."""
    X, y = draw.data()
    C, T, first = draw.penalty(), 1 + draw.index(6), draw.number(0.05, 0.9)
    fit = solve(X, y, C)
    start, best = draw.array(X.shape[1] + 1), np.append(fit.w, fit.b)
    if draw.index(4) == 0:  # J is straight in b, and one step lands on the optimum.
        X, y, T = np.zeros((2, 1)), np.array([1.0, -1]), 1
        start, best = np.array([0, 1 + first * C]), np.array([0, 1.0])
    problem, J = sm.Problem(X, y, C), objective(X, y, C)
    eta = first / np.sqrt(np.arange(1, T + 1))
    steps = sm.solvers.subgradient(
        problem, start[:-1], start[-1], step_size=lambda t: eta[t - 1]
    )
    v = np.array([start, *(np.append(s.w, s.b) for s in islice(steps, T))])  # type: ignore[arg-type]
    g = np.array([_subgradient(problem, each) for each in v[:T]])
    r, least = np.linalg.norm(v - best, axis=1), J(best[:-1], best[-1])
    return {
        "x_": X,
        "y_": y,
        "C": C,
        "T": T,
        "t": 1 + draw.index(T),
        "range t": range(1, T + 1),
        "v_": v,
        "v^*": best,
        "g_": g,
        "G": np.linalg.norm(g, axis=1).max(),
        "eta_": eta,
        "r": r[0],
        "r_": r,
        "e_": np.array([J(each[:-1], each[-1]) - least for each in v]),
        "J()": lambda v: J(v[:-1], v[-1]),
        "J^*": least,
    }


def _one_point_estimate(draw: Draw, *, violates: bool) -> Instance:
    base = any_line(draw)
    w = base["w"]
    i = draw.index(np.flatnonzero((base["z_"] < 1) == violates))
    problem = sm.Problem(base["x_"], base["y_"], base["C"])
    g_w, g_b = sm.solvers.loss_subgradient(problem, w, base["b"], np.array([i]))
    scale = 1 / base["lambda"]
    return base | {"i": i + 1, "hat g_w": w + scale * g_w, "hat g_b": scale * g_b}


@world
def drawn_point_violates(draw: Draw) -> Instance:
    return _one_point_estimate(draw, violates=True)


@world
def drawn_point_is_clear(draw: Draw) -> Instance:
    return _one_point_estimate(draw, violates=False)


@world
def pegasos(draw: Draw) -> Instance:
    """T steps from zero with no projection. At step t the drawn point i has slack."""
    X, y = draw.data()
    base = optimum_of(X, y, draw.penalty(), intercept=False)
    problem, T = sm.Problem(X, y, base["C"], intercept=False), 1 + draw.index(8)
    rng, twin = (np.random.default_rng(draw.seed) for _ in range(2))
    steps = sm.solvers.pegasos(problem, 0 * X[0], rng, project=False)
    w = np.array([0 * X[0], *(step.w for step in islice(steps, T))])
    drawn = np.concatenate([twin.integers(len(y), size=1) for _ in range(T)])
    paid = y[drawn] * (X[drawn] * w[:T]).sum(axis=1) < 1
    t = draw.index(np.flatnonzero(paid))
    return {name: base[name] for name in ("x_", "y_", "C", "n", "lambda")} | {
        "T": T,
        "t": t + 1,
        "i": drawn[t] + 1,
        "w_": w,
        "m_": np.bincount(drawn[paid], minlength=len(y)),
    }


@world
def full_batch_pegasos(draw: Draw) -> Instance:
    """With every point in each batch, an expected value is the value itself."""
    X, y = draw.data()
    base = optimum_of(X, y, draw.penalty(), intercept=False)
    problem = sm.Problem(X, y, base["C"], intercept=False)
    lam, T = base["lambda"], draw.choice(1, 1, 2, 3, 8)
    walk, gradients = [0 * X[0]], []
    for t in range(1, T + 1):
        gradients.append(lam * _subgradient(problem, np.append(walk[-1], 0))[:-1])
        walk.append(walk[-1] - gradients[-1] / (lam * t))
    w, g = np.array(walk), np.array(gradients)

    def F(w: Array) -> float:
        return lam * base["J()"](w)

    return {name: base[name] for name in ("x_", "y_", "C", "n", "lambda", "w^*")} | {
        "T": T,
        "t": 1 + draw.index(T),
        "range t": range(1, T + 1),
        "w_": w,
        "g_": g,
        "G": np.linalg.norm(g, axis=1).max(),
        "R": np.linalg.norm(X, axis=1).max(),
        "eta_": 1 / (lam * np.arange(1, T + 1)),
        "r_": np.linalg.norm(w - base["w"], axis=1),
        "F()": F,
        "e_": np.array([F(each) for each in w]) - F(base["w"]),
        "excess": F(w[:T].mean(axis=0)) - F(base["w"]),
    }


@world
def slope_at_kink(draw: Draw) -> Instance:
    """A slope g between those on either side of the kink, and any margin z'."""
    left, right = sm.losses.hinge_subgradient([0.9, 1.1])
    g = draw.choice(left, right, draw.number(left, right))
    return {"g": g, "z'": draw.number(-1, 3), "ell()": sm.losses.hinge}


@world
def zero_subgradient(draw: Draw) -> Instance:
    """The optimal line v, and another line v'."""
    base = optimum_of(*draw.data(), draw.penalty())
    best = base["w"], base["b"]
    lines = {"v": np.append(*best), "v'": np.append(*near(draw, *best))}
    return base | lines | {"J()": lambda v: base["J()"](v[:-1], v[-1])}
