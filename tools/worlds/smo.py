"""The steps of SMO, and the rules that choose its pairs."""

import numpy as np

import softmargin as sm
from softmargin import solvers
from tools.worlds import world
from tools.worlds._draw import Array, Draw
from tools.worlds._svm import (
    Instance,
    dual,
    line,
    multipliers,
)
from tools.worlds.cases import one_of
from tools.worlds.general import any_multipliers


def _dual_form(base: Instance) -> solvers.Dual:
    return solvers.Dual(base["K"], base["y_"], np.full(base["n"], base["C"]))


def _pair(base: Instance, i: int, j: int) -> Instance:
    """A pair, with the gain of a step t of alpha_j, found by recomputing D."""
    X, y, alpha, form = base["x_"], base["y_"], base["alpha"], _dual_form(base)
    direction = np.zeros(len(y))
    direction[[i, j]] = -y[j] / y[i], 1
    L, H = solvers.segment(form, alpha, (i, j))
    return base | {
        "i": i + 1,
        "j": j + 1,
        "L": L,
        "H": H,
        "eta": solvers.curvature(form, (i, j)),
        "gain()": lambda t: dual(X, y, alpha + t * direction) - dual(X, y, alpha),
    }


def _moved(base: Instance, new: Array) -> Instance:
    X, y, j = base["x_"], base["y_"], base["j"] - 1
    t = new[j] - base["alpha"][j]
    return base | {
        "alpha^new": new,
        "delta": new - base["alpha"],
        "E^new": X @ X.T @ (new * y) + base["b"] - y,
        "t": t,
        "s": -y[j] * t,
        "gain": base["gain()"](t),
    }


@world
def smo_move(draw: Draw) -> Instance:
    """Any move of a pair along its segment: alpha_j by t, so that j falls by s."""
    base = any_multipliers(draw)
    i, j = map(int, draw.rng.permutation(base["n"])[:2])
    base = _pair(base, i, j)
    target = draw.rng.uniform(base["L"], max(base["L"], base["H"]))
    return _moved(
        base, solvers.move_pair(_dual_form(base), base["alpha"], (i, j), target)
    )


@world
def labels_differ(draw: Draw) -> Instance:
    base = smo_move(draw)
    draw.require(base["y_"][base["i"] - 1] != base["y_"][base["j"] - 1])
    return base


@world
def labels_agree(draw: Draw) -> Instance:
    base = smo_move(draw)
    draw.require(base["y_"][base["i"] - 1] == base["y_"][base["j"] - 1])
    return base


@world
def smo_step(draw: Draw) -> Instance:
    """The library's step on a pair of distinct points; `peak` is the unclipped gain."""
    base = smo_move(draw)
    draw.require(base["eta"] > 1e-9)
    pair = base["i"] - 1, base["j"] - 1
    new = solvers.optimise_pair(_dual_form(base), base["alpha"], base["E_"], pair)
    parabola = np.polynomial.Polynomial.fit(
        [-1, 0, 1], [*map(base["gain()"], (-1, 0, 1))], 2
    )
    return _moved(base, new) | {"peak": parabola(parabola.deriv().roots()[0])}


@world
def smo_intercept(draw: Draw) -> Instance:
    """After a step that leaves point i free, with the errors under the old b."""
    base = smo_step(draw)
    new, errors, pair = base["alpha^new"], base["E^new"], (base["i"] - 1, base["j"] - 1)
    draw.require(0 < new[pair[0]] < base["C"])
    b, _ = solvers.update_b(_dual_form(base), new, base["b"], errors, pair)
    return base | {"E_": errors, "b^new": b}


@world
def first_smo_step(draw: Draw) -> Instance:
    X, y = sm.datasets.eight_points()
    return _pair(line(X, y, 1, np.zeros(2), 0) | {"alpha": np.zeros(8)}, 1, 3)


@world
def quiet_passes(draw: Draw) -> Instance:
    """The chance that q draws among n - 1 partners all miss one, by listing them."""
    n, q = 2 + draw.index(5), 1 + draw.index(4)
    return {"n": n, "q": q, "chance": np.indices([n - 1] * q).all(axis=0).mean()}


@world
def violation(draw: Draw) -> Instance:
    """Multipliers that are not optimal, the second-order pair, and the middle b."""
    X, y = draw.data()
    C = draw.penalty()
    alpha = draw.choice(0, 1, 1) * draw.multipliers(y, C)
    w = X.T @ (alpha * y)
    form, errors = solvers.Dual(X @ X.T, y, np.full(len(y), C)), X @ w - y
    worst = solvers.maximal_violating_pair(form, alpha, errors)
    chosen = solvers.second_order_pair(form, alpha, errors)
    curvatures = ((X[:, None] - X) ** 2).sum(axis=2)[np.triu_indices(len(y), 1)]
    draw.require(worst and curvatures.all())
    assert worst and chosen
    rises, falls = solvers.movable(form, alpha)
    ends = errors[list(worst)]
    base = line(X, y, C, w, -ends.mean()) | multipliers(X, y, C, alpha)
    return _pair(base, *chosen) | {
        "can rise": np.flatnonzero(rises) + 1,
        "can fall": np.flatnonzero(falls) + 1,
        "Delta": np.ptp(ends),
        "eta_min": curvatures.min(),
        "eta_max": curvatures.max(),
        "theta": np.sqrt(curvatures.min() / curvatures.max()),
    }


@world
def smo_run(draw: Draw) -> Instance:
    """Some steps from zero, with every row of K that they read computed once."""
    X, y = draw.data()
    form = solvers.Dual(X @ X.T, y, np.full(len(y), draw.penalty()))
    alpha, rows = np.zeros(len(y)), set[int]()
    for _ in range(30):
        errors = solvers.prediction_errors(form, alpha)
        if pair := solvers.second_order_pair(form, alpha, errors):
            alpha = solvers.optimise_pair(form, alpha, errors, pair)
            rows |= set(pair)
    evaluations = form.K[list(rows)].size
    return {"n": len(y), "n_SV": (alpha > 0).sum(), "kernel evaluations": evaluations}


@world
def rbf_pair(draw: Draw) -> Instance:
    X, gamma = draw.array(2, 2), draw.number(0.1, 1)
    form = solvers.Dual(sm.kernels.RBF(gamma)(X, X), np.array([1, -1]), np.ones(2))
    eta = solvers.curvature(form, (0, 1))
    return {"x_": X, "gamma": gamma, "i": 1, "j": 2, "eta": eta}


@world
def alternating_pairs(draw: Draw) -> Instance:
    X, y = np.array([[0, 0], [2, 0], [1, 2], [0.5, 0]]), np.array([-1, 1, 1, 1])
    a, c = draw.array(2, low=0, high=1)
    alpha = np.array([a + c, a, c, 0])
    base = line(X, y, 10, X.T @ (alpha * y), 0) | multipliers(X, y, 10, alpha)
    return base | {"a": a, "c": c}


@world
def any_pair(draw: Draw) -> Instance:
    """A pair `climbs` if D grows when i rises a little and j falls."""
    base = smo_move(draw)
    return base | {"climbs": base["gain()"](-1e-5 * base["y_"][base["j"] - 1]) > 1e-12}


@world
def idle_pair(draw: Draw) -> Instance:
    """Two points of one class, with no multipliers."""
    base = labels_agree(draw)
    return _pair(base | {"alpha": 0 * base["alpha"]}, base["i"] - 1, base["j"] - 1)


@world
def violation_rising(draw: Draw) -> Instance:
    """Point k can rise."""
    base = violation(draw)
    return base | {"k": draw.index(base["can rise"])}


@world
def violation_falling(draw: Draw) -> Instance:
    base = violation(draw)
    return base | {"k": draw.index(base["can fall"])}


@world
def violation_below_bound(draw: Draw) -> Instance:
    """The multiplier of point k is below C."""
    base = violation(draw)
    return base | {"k": one_of(draw, base["alpha"] < base["C"])}


@world
def violation_above_zero(draw: Draw) -> Instance:
    base = violation(draw)
    return base | {"k": one_of(draw, base["alpha"] > 0)}
