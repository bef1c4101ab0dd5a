"""Feature maps, kernels and Gram matrices."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import null_space

import softmargin as sm
from softmargin.kernels import RBF, Polynomial
from tools.worlds import world
from tools.worlds._draw import Array, Draw
from tools.worlds._svm import (
    Instance,
    dual,
    dual_candidate,
    line,
    optimum_of,
    solve,
)


def _between_points(kernel: Callable[..., Array]) -> Callable[[Array, Array], float]:
    return lambda x, other: kernel([x], [other])[0, 0]


def quadratic_features(x: Array) -> Array:
    """The products of two entries of (1, x), scaled by how often each occurs."""
    products = np.outer([1, *x], [1, *x]) * np.sqrt(2 - np.eye(3))
    return products[[0, 0, 0, 1, 2, 1], [0, 1, 2, 1, 2, 2]]


def _quadratic(draw: Draw, X: Array) -> Instance:
    x, kernel = draw.array(2), Polynomial(degree=2)
    return {
        "x_": X,
        "x": x,
        "x'": draw.array(2),
        "x_1": x[0],
        "x_2": x[1],
        "phi()": quadratic_features,
        "k()": _between_points(kernel),
        "K": kernel(X, X),
    }


@world
def squares(draw: Draw) -> Instance:
    return {"x": draw.array(2), "phi()": np.square}


@world
def quadratic_kernel(draw: Draw) -> Instance:
    """Points in the plane, any numbers c, and the eigenvectors of their Gram matrix."""
    X, _ = draw.data(d=2)
    base = _quadratic(draw, X)
    eigenvalues, V = np.linalg.eigh(base["K"])
    c = draw.choice(draw.array(len(X)), V[:, 0])
    eigenvalues = eigenvalues.clip(0)
    roots = {"V": V, "Lambda": np.diag(eigenvalues), "Phi": V * np.sqrt(eigenvalues)}
    return base | roots | {"c": c}


@world
def kernel_optimum(draw: Draw) -> Instance:
    """A linear optimum on explicit features, which the quadratic kernel must match."""
    X, y = draw.data(d=2)
    features = np.array([quadratic_features(x) for x in X])
    C = draw.penalty()
    fit = solve(features.round(12), y, C)
    base = line(features, y, C, fit.w, fit.b) | _quadratic(draw, X)
    return base | {
        "f()": lambda x: quadratic_features(x) @ fit.w + fit.b,
        "alpha": fit.alpha,
        "beta": fit.alpha * y,
        "w_parallel": np.linalg.lstsq(features, features @ fit.w)[0],
    }


@world
def kernel_dual(draw: Draw) -> Instance:
    base = kernel_optimum(draw)
    problem = sm.Problem(base["x_"], base["y_"], base["C"], kernel=Polynomial(degree=2))
    return dual_candidate(draw, problem, base["alpha"]) | {"K": base["K"]}


@world
def xor(draw: Draw) -> Instance:
    """The corners, all with any multiplier a; f is the score of the optimum."""
    X, y = np.array([[1, 1], [-1, -1], [1, -1], [-1, 1.0]]), np.array([1, 1, -1, -1])
    features, a = np.array([quadratic_features(x) for x in X]), draw.number(0, 1)
    fit = solve(features.round(12), y, 1)
    return _quadratic(draw, X) | {
        "a": a,
        "D": dual(features, y, np.full(4, a)),
        "f()": lambda x: quadratic_features(x) @ fit.w + fit.b,
    }


@world
def polynomial_kernel(draw: Draw) -> Instance:
    p, gamma, c = 1 + draw.index(4), draw.number(0.1, 2), draw.number(0, 2)
    x, other = draw.array(2, 1 + draw.index(3))
    k = _between_points(Polynomial(p, gamma, c))
    return {"x": x, "x'": other, "p": p, "gamma": gamma, "c_0": c, "k()": k}


@world
def rbf_kernel(draw: Draw) -> Instance:
    gamma, (x, other) = draw.number(0.1, 1), draw.array(2, 1 + draw.index(3))
    k = _between_points(RBF(gamma))
    return {"x": x, "x'": other, "gamma": gamma, "k()": k, "kernel": k(x, other)}


@world
def projected_weights(draw: Draw) -> Instance:
    """Any w, split into its part in the span of the features and the remainder."""
    X, w = draw.array(2 + draw.index(3), 2), draw.array(6)
    features = np.array([quadratic_features(x) for x in X])
    inside = np.linalg.lstsq(features, features @ w)[0]
    return _quadratic(draw, X) | {"w": w, "w_parallel": inside, "w_perp": w - inside}


@world
def identity_gram(draw: Draw) -> Instance:
    _, y = draw.data()
    return optimum_of(np.eye(len(y)), y, 4)


@world
def wide_bumps(draw: Draw) -> Instance:
    """A small gamma, at which the terms left out are below `approx`."""
    X, y = draw.data()
    gamma, C = 1e-5, draw.penalty()
    alpha = draw.multipliers(y, C) / (2 * gamma)
    distances = ((X[:, None] - X) ** 2).sum(axis=2)
    signed = alpha * y
    D = alpha.sum() + gamma * signed @ distances @ signed / 2
    return {
        "x_": X,
        "y_": y,
        "gamma": gamma,
        "C": C / (2 * gamma),
        "K": RBF(gamma)(X, X),
        "approx": (gamma * distances.max()) ** 2,
        "alpha": alpha,
        "alpha'": 2 * gamma * alpha,
        "scaled": 2 * gamma * D,
    }


@world
def vanishing_bumps(draw: Draw) -> Instance:
    """Heights c whose bumps cancel at the point tv; s holds the projections on v."""
    X, _ = draw.data()
    gamma, v, t = draw.number(0.1, 0.5), draw.array(X.shape[1]), draw.number(-1, 1)
    c = null_space(RBF(gamma)([t * v], X))[:, 0]
    return {"x_": X, "gamma": gamma, "v": v, "t": t, "s": X @ v, "c": c}


@world
def identity_gram_positive(draw: Draw) -> Instance:
    base = identity_gram(draw)
    return base | {"i": base["y_"].argmax() + 1}


@world
def identity_gram_negative(draw: Draw) -> Instance:
    base = identity_gram(draw)
    return base | {"i": base["y_"].argmin() + 1}
