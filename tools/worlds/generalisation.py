"""The perceptron, random signs, unlucky samples and leaving one point out."""

from itertools import product

import numpy as np
from scipy.linalg import null_space

import softmargin as sm
from tools.worlds import world
from tools.worlds._draw import Array, Draw
from tools.worlds._svm import Instance, optimum_of, slope, solve


def _data(draw: Draw) -> tuple[Array, Array]:
    """Sometimes orthogonal points, which attain most of the bounds."""
    X, y = draw.data()
    return draw.choice(X, X, 2 * np.eye(len(y))), y


def _radius(X: Array) -> float:
    return np.linalg.norm(X, axis=1).max()


def _signs(n: int) -> Array:
    return np.array([*product([-1.0, 1.0], repeat=n)])


def _ramp(z: Array) -> Array:
    return sm.losses.hinge(z) - sm.losses.hinge(z + 1)


def _perceptron(X: Array, y: Array, u: Array, passes: int) -> Instance:
    w, mistakes = np.zeros(len(u)), 0
    for signed in np.tile(y[:, None] * X, (passes, 1)):
        if signed @ w <= 0:
            w, mistakes = w + signed, mistakes + 1
    slack = sm.losses.hinge(y * (X @ u))
    data = {"x_": X, "y_": y, "R": _radius(X)}
    return data | {"u": u, "xi_": slack, "w": w, "M": mistakes}


@world
def perceptron_run(draw: Draw) -> Instance:
    """Some passes through separable points; u has a least margin of one."""
    X, y = _data(draw)
    u = np.linalg.lstsq(X, y)[0]
    least = (y * (X @ u)).min()
    draw.require(least > 0.01)
    return _perceptron(X, y, u / least, passes=1 + draw.index(5))


@world
def perceptron_mistake(draw: Draw) -> Instance:
    """Any w, and a point i that it gets wrong."""
    base = perceptron_run(draw)
    w = draw.choice(0, 1, 1) * draw.array(len(base["u"]))
    wrong = np.flatnonzero(base["y_"] * (base["x_"] @ w) <= 0)
    return base | {"w": w, "i": 1 + draw.index(wrong)}


@world
def perceptron_pass(draw: Draw) -> Instance:
    X, y = _data(draw)
    u = draw.choice(np.linalg.lstsq(X, y)[0], draw.array(X.shape[1]))
    return _perceptron(X, y, u, passes=1)


@world
def unlucky_sample(draw: Draw) -> Instance:
    """Of many samples, the one whose gap only a share delta of them exceed.

    Each point is one of h unit vectors, labelled by a coin. The N candidates have
    weights of either sign, and w is the one that fits best. Its true error is a half.
    """
    n, h = draw.choice(20, 50, 200), draw.choice(1, 2, 8)
    delta = draw.choice(0.01, 0.05, 0.3)
    counts = draw.rng.multinomial(n, [1 / (2 * h)] * (2 * h), size=1000)
    mistakes = np.minimum(counts[:, :h], counts[:, h:]).sum(axis=1)
    wrong = np.sort(mistakes)[int(delta * len(mistakes))]
    return {
        "n": n,
        "h": h,
        "N": 2**h,
        "delta": delta,
        "w": np.ones(h),
        "R": 1,
        "B": np.sqrt(h),
        "k": np.floor(np.sqrt(h)) + 1,
        "xi_": np.repeat([2, 0], [wrong, n - wrong]),
        "err()": lambda w: 0.5,
        "err_train()": lambda w: wrong / n,
        "G": 0.5 - wrong / n,
        "mathbb E()": lambda G: 0.5 - mistakes.mean() / n,
    }


@world
def one_point_too_many(draw: Draw) -> Instance:
    d = 1 + draw.index(3)
    X = draw.array(d + 1, d)
    return {"x_": X, "c": null_space(X.T)[:, 0], "w": draw.array(d)}


def _ball(X: Array, B: float) -> Instance:
    """The ball is given by its best member for each choice of signs."""
    signs = _signs(len(X))
    lengths = np.linalg.norm(signs @ X, axis=1)
    best = B * (signs @ X) / lengths.clip(1e-12)[:, None]
    return {
        "x_": X,
        "n": len(X),
        "R": _radius(X),
        "B": B,
        "rangesigma": signs,
        "rangew": best,
        "mathcal W": best,
        "Rad()": lambda W: (signs @ X @ W.T).max(axis=1).mean() / len(X),
    }


@world
def random_signs(draw: Draw) -> Instance:
    return _ball(_data(draw)[0][: draw.choice(2, 2, 3)], draw.number(0.5, 3))


@world
def shattered_points(draw: Draw) -> Instance:
    """B is long enough to give every labelling a margin of one."""
    n = 2 + draw.index(2)
    X = draw.choice(draw.array(n, n), 2 * np.eye(n))
    draw.require(abs(np.linalg.det(X)) > 0.1)
    return _ball(X, _radius(np.linalg.solve(X, _signs(n).T).T))


@world
def few_weights(draw: Draw) -> Instance:
    """Small positive weights keep every margin on the ramp's slope."""
    n, y = 3, draw.rng.choice([-1.0, 1.0], 3)
    X, W = draw.choice(
        (draw.array(n, 2), draw.array(3, 2)),
        (np.diag(y), draw.array(3, n, low=0, high=1)),
    )
    return {
        "x_": X,
        "y_": y,
        "n": n,
        "z": draw.number(),
        "r()": _ramp,
        "rangesigma": _signs(n),
        "rangew": W,
        "mathcal W": W,
    }


@world
def two_samples(draw: Draw) -> Instance:
    """Every sample of one or two from two equally likely values of yx, on a line."""
    values, W, n = draw.array(2), draw.array(2), draw.choice(1, 1, 1, 2)
    samples = np.array([*product(values, repeat=n)])

    def L(w: float) -> float:
        return _ramp(w * values).mean()

    return {
        "n": n,
        "S": samples[draw.index(len(samples))],
        "rangeS": samples,
        "rangeT": samples,
        "rangesigma": _signs(n),
        "rangew": W,
        "mathcal W": W,
        "r_()": lambda w, point: _ramp(w * point),
        "L()": L,
        "G()": lambda S: max(L(w) - _ramp(w * S).mean() for w in W),
    }


def _leaving_out(draw: Draw) -> tuple[Instance, list[Instance]]:
    """The optimum, and those without each point, whose multiplier is then zero."""
    (X, y), C = _data(draw), draw.penalty()
    draw.require(min((y > 0).sum(), (y < 0).sum()) > 1)
    others = []
    for i in range(len(y)):
        fit = solve(np.delete(X, i, 0), np.delete(y, i), C, intercept=False)
        alpha = np.insert(fit.alpha, i, 0)
        others.append(
            {"i": i + 1, "w'": fit.w, "alpha'": alpha, "z'_": y * (X @ fit.w)}
        )
    return optimum_of(X, y, C, intercept=False) | {"R": _radius(X)}, others


@world
def each_left_out(draw: Draw) -> Instance:
    base, others = _leaving_out(draw)
    margins = np.diag([other["z'_"] for other in others])
    return base | {"err_LOO": np.mean(margins < 1e-9)}


@world
def one_left_out(draw: Draw) -> Instance:
    base, others = _leaving_out(draw)
    return base | draw.choice(*others)


@world
def logistic_step(draw: Draw) -> Instance:
    X, y = draw.data()
    w, eta = draw.array(X.shape[1]), draw.number(0.1, 1)

    def L(w: Array) -> float:
        return np.logaddexp(0, -y * (X @ w)).sum()

    step = {"w": w, "eta": eta, "L()": L, "w_new": w - eta * slope(L, w)}
    return step | {"x_": X, "y_": y, "z_": y * (X @ w)}
