"""Coordinate descent, the constant feature and the interior-point method."""

import numpy as np
from scipy.optimize import linprog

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
    objective,
    optimum_of,
    solve,
)


@world
def coordinate_step(draw: Draw) -> Instance:
    """With no intercept: the gain of adding t to alpha_i, and the best alpha_i."""
    X, y = draw.data()
    C, i, t = draw.penalty(), draw.index(len(y)), draw.number()
    draw.require(X[i].any())
    alpha, unit = draw.multipliers(y, C, balanced=False), np.eye(len(y))[i]

    def gain(t: float) -> float:
        return dual(X, y, alpha + t * unit) - dual(X, y, alpha)

    parabola = np.polynomial.Polynomial.fit([-1, 0, 1], [gain(-1), 0, gain(1)], 2)
    peak = parabola.deriv().roots()[0]
    new = np.clip(alpha + peak * unit, 0, C)
    base = line(X, y, C, X.T @ (alpha * y), 0)
    return base | {
        "alpha": alpha,
        "i": i + 1,
        "t": t,
        "gain": gain(t),
        "peak": peak,
        "alpha^new": new,
    }


@world
def unclipped_step(draw: Draw) -> Instance:
    base = coordinate_step(draw)
    return base | {"t": base["peak"]}


@world
def dual_without_intercept(draw: Draw) -> Instance:
    X, y = draw.data()
    C = draw.penalty()
    best = solve(X, y, C, intercept=False).alpha
    base = dual_candidate(draw, sm.Problem(X, y, C, intercept=False), best)
    alpha = base["alpha"]
    return (
        multipliers(X, y, C, alpha, intercept=False) | base | {"w": X.T @ (alpha * y)}
    )


def _with_constant(X: Array, B: float) -> Array:
    return np.column_stack([X, np.full(len(X), B)])


@world
def constant_feature(draw: Draw) -> Instance:
    """The optimum with a constant feature B; the standard one has stars."""
    X, y = draw.data()
    C, B = draw.penalty(), draw.choice(0.5, 1, 2, 3)
    fit = solve(_with_constant(X, B), y, C, intercept=False)
    base = optimum_of(X, y, C) | line(X, y, C, fit.w[:-1], B * fit.w[-1])
    return base | {"B": B, "w_0": fit.w[-1], "optimum": fit.objective}


@world
def penalised_intercept(draw: Draw) -> Instance:
    best = constant_feature(draw)
    X, y, C, B = (best[name] for name in ("x_", "y_", "C", "B"))
    w, b = near(draw, best["w"], best["b"])
    cost = objective(_with_constant(X, B), y, C)(np.append(w, b / B))
    return best | line(X, y, C, w, b) | {"unknowns": "w b", "objective": cost}


@world
def l1_penalty(draw: Draw) -> Instance:
    """A candidate for the L1 problem, whose optimum a linear programme finds."""
    X, y = draw.data()
    C, (n, d), A = draw.penalty(), X.shape, y[:, None] * X
    # The unknowns are b, the positive and negative parts of w, and the slacks.
    costs = np.r_[0, np.ones(2 * d), np.full(n, C)]
    bounds = [(None, None)] + [(0, None)] * (2 * d + n)
    best = linprog(costs, -np.c_[y, A, -A, np.eye(n)], -np.ones(n), bounds=bounds)
    w, b = near(draw, best.x[1 : d + 1] - best.x[d + 1 : 2 * d + 1], best.x[0])
    value = np.linalg.norm(w, 1) + C * sm.losses.hinge(y * (X @ w + b)).sum()
    problem = {"unknowns": "w b", "objective": value, "optimum": best.fun}
    return line(X, y, C, w, b) | problem


def _newton_step(A: Array, C: float, tau: float, point: list[Array]) -> list[Array]:
    """Solve the whole linearised system, with nothing eliminated."""
    v, alpha, s, xi = point
    (n, m), identity = A.shape, np.eye(len(A))
    P, none, tall = np.diag([*np.ones(m - 1), 0]), 0 * identity, 0 * A
    jacobian = np.block(
        [
            [P, -A.T, tall.T, tall.T],
            [A, none, -identity, identity],
            [tall, np.diag(s), np.diag(alpha), none],
            [tall, -np.diag(xi), none, np.diag(C - alpha)],
        ]
    )
    residuals = [P @ v - A.T @ alpha, A @ v - 1 + xi - s]
    residuals += [alpha * s - tau, (C - alpha) * xi - tau]
    step = np.linalg.solve(jacobian, -np.concatenate(residuals))
    return np.split(step, [m, m + n, m + 2 * n])


def _interior(draw: Draw, steps: int) -> Instance:
    X, y = draw.data()
    C, tau, n = draw.penalty(), draw.number(0.05, 0.5), len(y)
    A = y[:, None] * _with_constant(X, 1)
    s, xi = draw.array(2, n, low=0.2)
    point = [draw.array(A.shape[1]), C * draw.array(n, low=0.1, high=0.9), s, xi]
    for _ in range(steps):
        move = _newton_step(A, C, tau, point)
        falls = -np.concatenate([*move[1:], -move[1]])
        room = np.concatenate([*point[1:], C - point[1]])
        length = 0.9 / max(0.9, (falls / room).max())
        point = [old + length * new for old, new in zip(point, move, strict=True)]
    (v, alpha, s, xi), mu = point, C - point[1]
    changes = dict(
        zip(("v", "alpha", "s", "xi"), _newton_step(A, C, tau, point), strict=True)
    )
    base = line(X, y, C, v[:-1], v[-1]) | {f"Delta {k}": d for k, d in changes.items()}
    h = alpha * mu / (s * mu + xi * alpha)
    return base | {
        "A": A,
        "a": A,
        "P": np.diag([*np.ones(X.shape[1]), 0]),
        "v": v,
        "alpha": alpha,
        "mu": mu,
        "Delta mu": -changes["alpha"],
        "s": s,
        "xi_": xi,
        "tau": tau,
        "h": h,
        "H": np.diag(h),
        "r": changes["alpha"] / h + A @ changes["v"],
        "J": base["R"] + C * xi.sum(),
        "D": dual(X, y, alpha),
    }


@world
def newton_step(draw: Draw) -> Instance:
    """Any point inside the box, and Newton's changes from there."""
    return _interior(draw, steps=0)


@world
def central_path(draw: Draw) -> Instance:
    return _interior(draw, steps=25)


@world
def zigzag(draw: Draw) -> Instance:
    """Two points at an angle theta, with errors e in multipliers inside the box."""
    X, y = draw.array(2, 2), draw.choice(np.ones(2), np.array([1, -1]))
    draw.require(abs(np.linalg.det(X)) > 0.1)
    Q, alpha = np.outer(y, y) * (X @ X.T), draw.array(2)
    best = np.linalg.solve(Q, np.ones(2))
    theta = np.ptp(np.arctan2(X[:, 1], X[:, 0]))
    errors = {"alpha": alpha, "alpha^*": best, "e_": alpha - best, "z_": Q @ alpha}
    return {"x_": X, "y_": y, "theta": theta, "q": Q[0, 1]} | errors
