"""Many classes, and the hinge in ranking and structured prediction."""

import numpy as np

import softmargin as sm
from softmargin.multiclass import crammer_singer, onto_simplex
from tools.worlds import world
from tools.worlds._draw import Array, Draw
from tools.worlds._svm import (
    Instance,
    slope,
)


@world
def class_sizes(draw: Draw) -> Instance:
    m = draw.choice(2, 3, 5, 10, 100)
    return {"m": m, "n": m * (1 + draw.index(20))}


def _classes(X: Array, labels: Array, C: float, W: Array) -> Instance:
    """Weights W with their best slacks. Classes, like points, count from one."""
    Y = np.eye(len(W))[labels]
    scores = X @ W.T
    leads = (scores * Y).sum(axis=1) - np.where(Y, -np.inf, scores).max(axis=1)
    xi = sm.losses.hinge(leads)
    return {
        "x_": X,
        "y_": labels + 1,
        "C": C,
        "w_": W,
        "Y": Y,
        "Delta": 1 - Y,
        "xi_": xi,
        "g": 1 - Y + scores,
        "J": (W * W).sum() / 2 + C * xi.sum(),
    }


def _labelled(draw: Draw) -> tuple[Array, Array, float]:
    m = 2 + draw.index(2)
    labels = np.append(np.arange(m), draw.rng.integers(m, size=draw.index(3)))
    return draw.array(len(labels), 1 + draw.index(2)), labels, draw.penalty()


@world
def multiclass_primal(draw: Draw) -> Instance:
    X, labels, C = _labelled(draw)
    fit = crammer_singer(X, labels, C=min(C, 0.7), tol=1e-11)
    W = fit.W + draw.choice(0, 0.1, 1) * draw.array(*fit.W.shape)
    base, change = _classes(X, labels, min(C, 0.7), W), draw.choice(0, 0, 0.5, -0.1)
    base["xi_"][draw.index(len(X))] += change
    cost = base["J"] + base["C"] * change
    candidate = {"J": cost, "objective": cost, "optimum": fit.objective}
    return base | candidate | {"unknowns": "W xi", "feasible": change >= 0}


@world
def multiclass_lagrangian(draw: Draw) -> Instance:
    """Any weights, and multipliers that add up to C for each point."""
    X, labels, C = _labelled(draw)
    m = labels.max() + 1
    base = _classes(X, labels, C, draw.array(m, X.shape[1]))
    alpha = np.array([onto_simplex(row, C) for row in C * draw.array(len(X), m)])
    own = (base["g"] * base["Y"]).sum(axis=1)
    room = (own + base["xi_"])[:, None] - base["g"]
    return base | {"alpha": alpha, "mathcal L": base["J"] - (alpha * room).sum()}


@world
def multiclass_dual(draw: Draw) -> Instance:
    """The weights that alpha builds, and a change delta to the row of point i."""
    base = multiclass_lagrangian(draw)
    X, Y, C, alpha = (base[name] for name in ("x_", "Y", "C", "alpha"))
    i, delta = draw.index(len(X)), draw.array(Y.shape[1])
    draw.require(X[i].any())

    def D(alpha: Array) -> float:
        signed = C * Y - alpha
        return (alpha * (1 - Y)).sum() - np.trace(signed.T @ X @ X.T @ signed) / 2

    def gain(delta: Array) -> float:
        return D(alpha + np.outer(np.eye(len(X))[i], delta)) - D(alpha)

    gradient = slope(gain, 0 * delta, 1)
    curvature = -(gain(np.ones_like(delta)) + gain(-np.ones_like(delta))) / len(delta)
    return _classes(X, base["y_"] - 1, C, (C * Y - alpha).T @ X) | {
        "alpha": alpha,
        "D": D(alpha),
        "D()": D,
        "i": i + 1,
        "delta": delta,
        "gain": gain(delta),
        "v": alpha[i] + gradient / curvature,
    }


@world
def simplex(draw: Draw) -> Instance:
    """The library's projection a of v, and another point u of the simplex."""
    (v, other), C = draw.array(2, 2 + draw.index(4)), draw.penalty()
    a = onto_simplex(v, C)
    return {
        "v": v,
        "a": a,
        "u": onto_simplex(other, C),
        "C": C,
        "theta": (v - a).max(),
        "r": (r := 1 + draw.index(len(v))),
        "S_r": np.sort(v)[-r:].sum(),
    }


@world
def ranking(draw: Draw) -> Instance:
    """Item i should rank above item j, and its slack may be `enough`."""
    X, w, xi = draw.array(2, 2), draw.array(2, low=-1, high=1), np.zeros((2, 2))
    change = draw.choice(0, 0.1, -0.1)
    xi[0, 1] = sm.losses.hinge(np.subtract(*(X @ w))) + change
    draw.require(xi[0, 1] > 0.1)
    return {"x_": X, "w": w, "xi_": xi, "i": 1, "j": 2, "enough": change >= 0}


@world
def structured(draw: Draw) -> Instance:
    """The multiclass slack, with each class's features in a block of their own."""
    base = multiclass_lagrangian(draw)
    W = base["w_"]
    return base | {
        "w": W.ravel(),
        "range y": range(1, len(W) + 1),
        "phi()": lambda x, y: np.kron(np.eye(len(W))[y - 1], x),
        "Delta()": lambda label, y: float(label != y),
    }
