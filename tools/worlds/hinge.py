"""The hinge form, and other ways to write it."""

import numpy as np

import softmargin as sm
from tools.worlds import world
from tools.worlds._draw import Draw
from tools.worlds._svm import (
    Instance,
    line,
    near,
    optimum_of,
    solve,
)
from tools.worlds.general import any_line


@world
def two_margins(draw: Draw) -> Instance:
    z, other = draw.array(2, high=3)
    s = draw.choice(0, 1, draw.number(0, 1), draw.number(0, 1))
    return {"z": z, "z'": other, "s": s, "ell()": sm.losses.hinge}


@world
def hinge_form(draw: Draw) -> Instance:
    X, y = draw.data()
    C = draw.penalty()
    fit = solve(X, y, C)
    base = line(X, y, C, *near(draw, fit.w, fit.b))
    return base | {"unknowns": "w b", "objective": base["J"], "optimum": fit.objective}


@world
def budget(draw: Draw) -> Instance:
    """A candidate, when the budget is what the optimum at some C spends."""
    X, y = draw.data()
    best = optimum_of(X, y, draw.penalty())
    base = line(X, y, best["C"], *near(draw, best["w"], best["b"]))
    return base | {
        "unknowns": "w b",
        "B": best["S"],
        "feasible": base["S"] <= best["S"] + 1e-9,
        "objective": base["R"],
        "optimum": best["R"],
    }


def _convention(draw: Draw, name: str) -> Instance:
    """Any line; `risk` is J rescaled so that its loss is a mean, or a plain sum."""
    base = any_line(draw)
    n, C = base["n"], base["C"]
    return base | {
        "lambda": sm.conventions.from_C(C, name, n=n),
        "risk": base["J"] / C / (n if name.startswith("mean") else 1),
    }


@world
def mean_lambda(draw: Draw) -> Instance:
    return _convention(draw, "mean_lambda")


@world
def mean_half_lambda(draw: Draw) -> Instance:
    return _convention(draw, "mean_half_lambda")


@world
def sum_lambda(draw: Draw) -> Instance:
    return _convention(draw, "sum_lambda")


@world
def sum_half_lambda(draw: Draw) -> Instance:
    return _convention(draw, "sum_half_lambda")


@world
def measured_conventions(draw: Draw) -> Instance:
    """An optimum, with its budget and nu, and rescaled to the nu-SVM's margin rho."""
    base = optimum_of(*draw.data(), draw.penalty())
    nu = base["alpha"].mean() / base["C"]
    return base | {"B": base["S"], "nu": nu}


@world
def mixture_of_weights(draw: Draw) -> Instance:
    """With no intercept: the optimum w, any other v, and a share s of the way there."""
    X, y = draw.data()
    base = optimum_of(X, y, draw.penalty(), intercept=False)
    v, _ = near(draw, base["w"], 0)
    draw.require((v != base["w"]).any())
    s = draw.choice(0, 0.1, 0.3, 0.6, 0.9)
    return base | {"v": v, "Delta": v - base["w"], "s": s}


def without_a_point(draw: Draw) -> tuple[Instance, int, Instance]:
    """With no intercept: an optimum, a support vector, and the optimum without it."""
    X, y = draw.data()
    C = draw.penalty()
    base = optimum_of(X, y, C, intercept=False)
    k = draw.index(np.flatnonzero(base["alpha"]))
    X_rest, y_rest = np.delete(X, k, axis=0), np.delete(y, k)
    draw.require(len(set(y_rest)) == 2)
    return base, k, optimum_of(X_rest, y_rest, C, intercept=False)


@world
def point_deleted(draw: Draw) -> Instance:
    base, k, rest = without_a_point(draw)
    return base | {
        "k": k + 1,
        "w'": rest["w"],
        "J'()": rest["J()"],
        "z'": base["y_"] * (base["x_"] @ rest["w"]),
        "Delta": rest["w"] - base["w"],
    }
