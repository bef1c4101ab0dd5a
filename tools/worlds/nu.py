"""The nu-SVM, the one-class SVM and the enclosing ball. The feature map is x itself."""

import numpy as np

import softmargin as sm
from softmargin.exact._qp import minimise
from tools.worlds import world
from tools.worlds._draw import Array, Draw
from tools.worlds._svm import Instance, near, solve
from tools.worlds.regression import decimals


def _from_C(X: Array, y: Array, C: float) -> Instance:
    """The ordinary SVM's optimum, divided by C."""
    fit = solve(X, y, C)
    alpha, w, b = fit.alpha / C, fit.w / C, fit.b / C
    p, q = (np.average(X[y == s], axis=0, weights=alpha[y == s]) for s in (1, -1))
    return {
        "x_": X,
        "y_": y,
        "n": len(y),
        "K": X @ X.T,
        "nu": alpha.mean(),
        "alpha": alpha,
        "beta": alpha / alpha[y > 0].sum(),
        "p": p,
        "q": q,
        "w": w,
        "b": b,
        "rho": 1 / C,
        "z_": y * (X @ w + b),
    }


@world
def nu_optimum(draw: Draw) -> Instance:
    return _from_C(*draw.data(), draw.penalty())


def _slacks(draw: Draw, shortfall: Array) -> Instance:
    """The least slacks, or those with one entry raised or lowered."""
    extra = np.zeros(len(shortfall))
    extra[draw.index(len(extra))] = draw.choice(0, 0, 0.3, -0.05, -0.05)
    return {"xi_": shortfall.clip(0) + extra, "feasible": extra.min() >= 0}


def _primal(draw: Draw, best: Instance, moves_b: bool) -> Instance:
    w, shift = near(draw, best["w"], 0)
    b, rho = best["b"] + moves_b * shift, best["rho"] + shift / 2
    z = best["y_"] * (best["x_"] @ w + b)
    base = best | {"w": w, "b": b, "rho": rho, "z_": z} | _slacks(draw, rho - z)
    return base | {
        "objective": w @ w / 2 + base["xi_"].sum() - best["alpha"].sum() * rho,
        "optimum": -best["w"] @ best["w"] / 2,
    }


@world
def nu_primal(draw: Draw) -> Instance:
    return _primal(draw, nu_optimum(draw), True) | {"unknowns": "w b rho xi"}


@world
def nu_lagrangian(draw: Draw) -> Instance:
    base = nu_primal(draw)
    alpha, mu = draw.array(2, base["n"], low=0)
    xi = base["xi_"]
    value = base["objective"] + alpha @ (base["rho"] - xi - base["z_"]) - mu @ xi
    return base | {"alpha": alpha, "mu": mu, "mathcal L": value}


def _dual(draw: Draw, best: Instance) -> Instance:
    """The optimal multipliers, or those after a transfer or a change of scale."""
    y, alpha = best["y_"], best["alpha"].copy()
    i, j = draw.rng.permutation(len(y))[:2]
    step, scale = draw.choice(0, 0.1, 0.1, 0.6), draw.choice(1, 1, 1, 0.8)
    alpha[[i, j]] += step, -step
    in_box = alpha.min() > -1e-9 and alpha.max() < 1 + 1e-9
    w = scale * (alpha * y) @ best["x_"]
    return best | {
        "unknowns": "alpha",
        "alpha": scale * alpha,
        "feasible": bool(in_box and scale == 1 and (not step or y[i] == y[j])),
        "objective": w @ w / 2,
        "optimum": best["w"] @ best["w"] / 2,
    }


@world
def nu_dual(draw: Draw) -> Instance:
    return _dual(draw, nu_optimum(draw))


@world
def nu_eight_points(draw: Draw) -> Instance:
    return _from_C(*sm.datasets.eight_points(), 0.5)


@world
def nu_level_stretch(draw: Draw) -> Instance:
    return _from_C(*sm.datasets.eight_points(), draw.choice(0.2, 0.22, 0.25))


@world
def nu_at_two_values(draw: Draw) -> Instance:
    (X, y), C = draw.data(), draw.penalty()
    base: Instance = {}
    for mark, value in [("", C), ("'", round(C + draw.penalty(), 2))]:
        fit = _from_C(X, y, value)
        base[f"C{mark}"], base[f"A{mark}"] = value, fit["alpha"].sum()
        base[f"Q{mark}"] = fit["w"] @ fit["w"] / 2
    return base


def _one_sum(draw: Draw, X: Array, *, is_ball: bool = False) -> Instance:
    n, nu = len(X), draw.choice(0.1, 0.4, 0.5, 0.7)
    rows, total = decimals(X), n * decimals([nu])[0]
    K = rows @ rows.T
    linear = -is_ball * total * K.diagonal() / 2
    alpha = minimise(K, linear, [[1] * n], [total], [1] * n)[0].astype(float)
    return {
        "x_": X,
        "y_": np.ones(n),
        "n": n,
        "K": X @ X.T,
        "phi()": lambda x: x,
        "k()": np.dot,
        "nu": nu,
        "alpha": alpha,
        "w": alpha @ X,
        "b": 0,
        "c": np.average(X, axis=0, weights=alpha),
    }


@world
def one_class(draw: Draw) -> Instance:
    base = _one_sum(draw, (draw.data()[0] + 2).round(1))
    X, w = base["x_"], base["w"]
    rho = (X @ w)[base["alpha"] > 0].max()
    return base | {"rho": rho, "x": draw.array(len(w)), "f()": lambda x: w @ x - rho}


@world
def one_class_primal(draw: Draw) -> Instance:
    return _primal(draw, one_class(draw), False) | {"unknowns": "w rho xi"}


@world
def one_class_dual(draw: Draw) -> Instance:
    return _dual(draw, one_class(draw))


@world
def one_class_trio(draw: Draw) -> Instance:
    """All three points are free, so their sums of kernel values are equal."""
    X = np.arange(3.0)[:, None]
    alpha = np.linalg.solve(sm.kernels.RBF(np.log(2))(X, X), np.ones(3))
    rho = 2 / alpha.sum()
    return {"a": rho * alpha[0], "rho": rho}


@world
def ball(draw: Draw) -> Instance:
    return _one_sum(draw, draw.data()[0], is_ball=True)


@world
def ball_primal(draw: Draw) -> Instance:
    best = ball(draw)
    X, alpha = best["x_"], best["alpha"]
    squares = ((X - best["c"]) ** 2).sum(axis=1)
    c, s = near(draw, best["c"], squares[alpha > 0].min())
    slacks = _slacks(draw, ((X - c) ** 2).sum(axis=1) - s)
    return best | {
        **slacks,
        "unknowns": "c s xi",
        "c": c,
        "s": s,
        "objective": alpha.sum() * s + slacks["xi_"].sum(),
        "optimum": alpha @ squares,
    }


@world
def ball_on_a_sphere(draw: Draw) -> Instance:
    """The ball's centre, and the one-class SVM's w."""
    circle = np.array([(5, 0), (4, 3), (3, 4), (0, 5), (-3, 4), (4, -3)]) / 2
    x, *others = draw.rng.permutation(circle)
    X, seed = np.array(others), draw.seed
    plane, sphere = _one_sum(Draw(seed), X), _one_sum(Draw(seed), X, is_ball=True)
    return sphere | {"w": plane["w"], "x": x, "kappa": x @ x}
