"""Scores, distances and the hard margin."""

import numpy as np

from tools.worlds import world
from tools.worlds._draw import Array, Draw
from tools.worlds._svm import (
    Instance,
    line,
    near,
    separable,
)
from tools.worlds.general import any_line


def nearest_with_score(w: Array, b: float, x: Array, score: float) -> Array:
    return x + np.linalg.lstsq(w[None], [score - b - w @ x])[0]


@world
def geometry(draw: Draw) -> Instance:
    """Distances measured by least squares; p is the boundary's nearest point to x."""
    base = any_line(draw)
    X, w, b, x = (base[name] for name in ("x_", "w", "b", "x"))
    draw.require(w.any())
    distances = np.array(
        [np.linalg.norm(point - nearest_with_score(w, b, point, 0)) for point in X]
    )
    low, p, high = (nearest_with_score(w, b, x, score) for score in (-1, 0, 1))
    return base | {
        "p": p,
        "t": np.sign(w @ x + b) * distances[-1],
        "distance": distances[-1],
        "geometric": np.sign(base["z_"]) * distances,
        "width": np.linalg.norm(high - low),
        "half_width": np.linalg.norm(high - p),
    }


@world
def widest_margin(draw: Draw) -> Instance:
    X, y, fit = separable(draw)
    w, b = near(draw, fit.w, fit.b)
    draw.require(w.any())
    feet = np.array([nearest_with_score(w, b, x, 0) for x in X])
    margins = np.sign(y * (X @ w + b)) * np.linalg.norm(X - feet, axis=1)
    return line(X, y, 1, w, b) | {
        "unknowns": "w b",
        "objective": margins.min(),
        "optimum": (2 * fit.objective) ** -0.5,
    }


@world
def hard_primal(draw: Draw) -> Instance:
    X, y, fit = separable(draw)
    w, b = near(draw, fit.w, fit.b)
    scale = draw.choice(1, 1, 0.9, 2)
    base = line(X, y, 1, scale * w, scale * b)
    return base | {
        "unknowns": "w b",
        "feasible": base["S"] < 1e-9,
        "objective": base["J"],
        "optimum": fit.objective,
    }


@world
def hard_optimum(draw: Draw) -> Instance:
    X, y, fit = separable(draw)
    return line(X, y, 1, fit.w, fit.b)


@world
def threshold(draw: Draw) -> Instance:
    """A line under the threshold gamma, and its primed copy under the threshold 1."""
    X, y = draw.data()
    C, gamma = draw.penalty(), draw.number(0.2, 3)
    w, b = draw.array(X.shape[1]), draw.number()
    primed = line(X, y, C / gamma, w, b)
    return line(X, y, C, gamma * w, gamma * b) | {
        "gamma": gamma,
        "w'": w,
        "b'": b,
        "z'": primed["z_"],
        "J'": primed["J"],
        "J": gamma**2 * primed["J"],
    }


@world
def equal_lengths(draw: Draw) -> Instance:
    w = draw.array(3)
    return {"w": w, "w'": draw.rng.permutation(w) * draw.choice(-1, 1)}


@world
def nearest_point(draw: Draw) -> Instance:
    base = hard_optimum(draw)
    return base | {"z": base["z_"].min()}
