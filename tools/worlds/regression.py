"""Support vector regression. The book's beta is the library's signed alpha."""

from fractions import Fraction
from typing import Any

import numpy as np
from sklearn.kernel_ridge import KernelRidge

import softmargin as sm
from softmargin.exact._qp import minimise
from tools.worlds import world
from tools.worlds._draw import Array, Draw
from tools.worlds._svm import Instance, near


def decimals(values: Any) -> Array:
    """Short decimals as exact fractions."""
    return np.vectorize(lambda v: Fraction(str(v)), otypes=[object])(values)


def _data(draw: Draw) -> tuple[Array, Array, float, float]:
    X = draw.data()[0][:5]
    return X, draw.array(len(X), high=3), draw.penalty(), draw.choice(0, 0.2, 0.5)


def _solve(
    X: Array, y: Array, above: float, below: float, epsilon: float
) -> tuple[Array, Array, float]:
    """The multipliers, w and b, with a C for each side of the tube."""
    n, signs = len(y), np.repeat([1, -1], len(y))
    rows = decimals(np.vstack([X, -X]))
    linear = decimals([epsilon]) - decimals(np.concatenate([y, -y]))
    limits = decimals(np.repeat([above, below], n))
    a, _ = minimise(rows @ rows.T, linear, [signs.tolist()], [0], limits)
    beta = (a[:n] - a[n:]).astype(float)
    e = y - X @ (beta @ X)

    def cost(b: float) -> float:
        over, under = (e - b - epsilon).clip(0), (b - e - epsilon).clip(0)
        return above * over.sum() + below * under.sum()

    return beta, beta @ X, min([*(e - epsilon), *(e + epsilon)], key=cost)


def _line(X: Array, y: Array, C: float, epsilon: float, w: Array, b: float) -> Instance:
    r = y - X @ w - b
    beyond = r - r.clip(-epsilon, epsilon)
    return {
        "x_": X,
        "y_": y,
        "n": len(y),
        "K": X @ X.T,
        "C": C,
        "varepsilon": epsilon,
        "w": w,
        "b": b,
        "f()": lambda x: np.append(x, 1) @ np.append(w, b),
        "r_": r,
        "r": r[-1],
        "xi_": beyond.clip(0),
        "xi^*_": (-beyond).clip(0),
        "ell_varepsilon()": lambda r: abs(r - np.clip(r, -epsilon, epsilon)),
        "J": sm.certify(sm.RegressionProblem(X, y, C, epsilon), w=w, b=b).primal,
    }


def _dual(base: Instance, beta: Array) -> Instance:
    problem = sm.RegressionProblem(*(base[k] for k in ("x_", "y_", "C", "varepsilon")))
    certificate = sm.certify(problem, beta)
    return {
        "beta": beta,
        "alpha": beta.clip(0),
        "alpha^*": (-beta).clip(0),
        "v": beta @ base["x_"],
        "feasible": certificate.feasible,
        "D": certificate.dual,
    }


def _moved(draw: Draw, base: Instance) -> Instance:
    X, y, C, epsilon = (base[k] for k in ("x_", "y_", "C", "varepsilon"))
    return _line(X, y, C, epsilon, *near(draw, base["w"], base["b"]))


def _feasible(draw: Draw, base: Instance) -> Array:
    signs = np.sign(draw.array(base["n"]) + 0.05)
    return signs * draw.multipliers(signs, base["C"])


@world
def svr_optimum(draw: Draw) -> Instance:
    X, y, C, epsilon = _data(draw)
    beta, w, b = _solve(X, y, C, C, epsilon)
    base = _line(X, y, C, epsilon, w, b)
    return base | _dual(base, beta)


@world
def svr_any_line(draw: Draw) -> Instance:
    X, y, C, epsilon = _data(draw)
    base = _line(X, y, C, epsilon, draw.array(X.shape[1]), draw.number())
    return base | {"s": draw.number(0.1, 3)}


@world
def svr_primal(draw: Draw) -> Instance:
    best = svr_optimum(draw)
    base = _moved(draw, best)
    extra = np.zeros((2, base["n"]))
    extra[draw.index(2), draw.index(base["n"])] = draw.choice(0, 0.3, -0.05, -0.05)
    return base | {
        "unknowns": "w b xi xi^*",
        "xi_": base["xi_"] + extra[0],
        "xi^*_": base["xi^*_"] + extra[1],
        "feasible": extra.min() >= 0,
        "objective": base["J"] + base["C"] * extra.sum(),
        "optimum": best["D"],
    }


@world
def svr_lagrangian(draw: Draw) -> Instance:
    """Any slacks, and any non-negative multipliers."""
    base = svr_any_line(draw)
    n, r, w = base["n"], base["r_"], base["w"]
    xi, (alpha, mu) = draw.array(2, n), draw.array(2, 2, n, low=0)
    excess = np.array([r, -r]) - base["varepsilon"] - xi
    for name, pair in [("xi", xi), ("alpha", alpha), ("mu", mu)]:
        base[f"{name}_"], base[f"{name}^*_"] = pair
    value = w @ w / 2 + np.sum((base["C"] - mu) * xi + alpha * excess)
    return base | {"beta": alpha[0] - alpha[1], "mathcal L": value}


@world
def svr_dual(draw: Draw) -> Instance:
    best = svr_optimum(draw)
    other, lopsided = _feasible(draw, best), best["C"] * draw.array(best["n"]) / 2
    beta = draw.choice(best["beta"], other, other, 1.3 * other, lopsided)
    base = best | _dual(best, beta)
    return base | {"unknowns": "beta", "objective": base["D"], "optimum": best["J"]}


@world
def svr_feasible_pair(draw: Draw) -> Instance:
    best = svr_optimum(draw)
    beta = draw.choice(best["beta"], _feasible(draw, best))
    return _moved(draw, best) | _dual(best, beta)


@world
def svr_doubled(draw: Draw) -> Instance:
    base = svr_dual(draw)
    n, X, y, epsilon = (base[k] for k in ("n", "x_", "y_", "varepsilon"))
    targets = np.concatenate([y - epsilon, y + epsilon])
    return base | {
        "unknowns": "a",
        "a": np.concatenate([base["alpha"], base["alpha^*"]]),
        "s": np.repeat([1, -1], n),
        "t": targets,
        "x_": np.vstack([X, X]),
        "K": np.tile(base["K"], (2, 2)),
        "E": np.tile(y - base["r_"], 2) - targets,
    }


@world
def svr_readings(draw: Draw) -> Instance:
    X, y = np.arange(6.0)[:, None], np.array([0.0, 2, 1, 3, 4, 9])
    return {"beta": _solve(X, y, 0.1, 0.1, 0.5)[0]}


@world
def svr_kernel(draw: Draw) -> Instance:
    X, y, C, epsilon = _data(draw)
    kernel = sm.kernels.RBF(0.5)
    fit = sm.solve(sm.RegressionProblem(X, y, C, epsilon, kernel=kernel))
    return {
        "x_": X,
        "x": draw.array(X.shape[1]),
        "beta": fit.alpha,
        "b": fit.b,
        "k()": lambda x, other: kernel([x], [other])[0, 0],
        "f()": lambda x: fit.decision_function([x])[0],
    }


@world
def svr_nu(draw: Draw) -> Instance:
    """A fit is optimal for the nu that its multipliers add up to."""
    best = svr_optimum(draw)
    X, y, C, epsilon = (best[k] for k in ("x_", "y_", "C", "varepsilon"))
    total = abs(best["beta"]).sum()
    width = draw.choice(epsilon, epsilon, draw.number(0, 1))
    base = _line(X, y, C, width, *near(draw, best["w"], best["b"]))
    return base | {
        "unknowns": "w b varepsilon",
        "nu": total / (C * len(y)),
        "objective": base["J"] + total * width,
        "optimum": best["J"] + total * epsilon,
    }


@world
def svr_ridge(draw: Draw) -> Instance:
    X, y, C, _ = _data(draw)
    beta = KernelRidge(alpha=1 / (2 * C)).fit(X, y).dual_coef_
    w = np.linalg.solve(np.eye(X.shape[1]) + 2 * C * X.T @ X, 2 * C * X.T @ y)
    return _line(X, y, C, 0, w, 0) | {"beta": beta, "y": y, "I": np.eye(len(y))}


@world
def svr_quantile(draw: Draw) -> Instance:
    X, y, above, _ = _data(draw)
    below = draw.choice(above, draw.penalty())
    beta, w, b = _solve(X, y, above, below, 0)
    m = np.sum(y - X @ w - b > 1e-9)
    return {"beta": beta, "C_+": above, "C_-": below, "n": len(y), "m": m}
