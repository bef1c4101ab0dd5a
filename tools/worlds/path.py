"""The path of optima as C rises."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

import softmargin as sm
from tools.worlds import world
from tools.worlds._draw import Array, Draw
from tools.worlds._svm import (
    Instance,
    line,
    optimum_of,
    solve,
)
from tools.worlds.general import optimum


@world
def piece(draw: Draw) -> Instance:
    """C and C' inside one piece, and the value a share t of the way between."""
    X, y = draw.data()
    chosen = draw.choice(*sm.exact.path(X, y).pieces)
    end = min(chosen.end, chosen.start + 2)
    tenths = 1 + draw.index(9)
    C, between, high = (
        chosen.start + (end - chosen.start) * Fraction(10 + k, 30)
        for k in (0, tenths, 10)
    )

    def at(formulas: Sequence[Any], C: Fraction | float) -> Array:
        return np.array([formula(Fraction(C)) for formula in formulas], float)

    base = line(X, y, float(C), at(chosen.w, C), float(chosen.b(Fraction(C))))
    for suffix, value in (("", C), ("_t", between), ("'", high)):
        base[f"C{suffix}"] = float(value)
        base[f"alpha{suffix}"] = at(chosen.alpha, value)
        base[f"b{suffix}"] = float(chosen.b(Fraction(value)))
    rise = chosen.objective(Fraction(high)) - chosen.objective(Fraction(2 * C - high))
    return base | {
        "t": tenths / 10,
        "w()": lambda C: solve(X, y, C).w,
        "w^(0)": at(chosen.w, 0),
        "w^(1)": at(chosen.w, 1) - at(chosen.w, 0),
        "J^*": float(chosen.objective(Fraction(C))),
        "dJ^*/dC": float(rise / (2 * (high - C))),
    }


@world
def pattern(draw: Draw) -> Instance:
    """An optimum, the points E on the edge and I inside, and a point i of E."""
    base = optimum(draw)
    shortfall = (1 - base["z_"]).round(9)
    edge, inside = np.flatnonzero(shortfall == 0) + 1, np.flatnonzero(shortfall > 0) + 1
    return base | {"E": edge, "I": inside, "i": draw.index(edge)}


@world
def least_slack(draw: Draw) -> Instance:
    """An optimum, and the two terms R_0 and S_0 of a line from the last piece."""
    base = optimum(draw)
    X, y = base["x_"], base["y_"]
    last = optimum_of(X, y, float(sm.exact.path(X, y).pieces[-1].start) + 1)
    return base | {"R_0": last["R"], "S_0": last["S"]}


@world
def start_of_path(draw: Draw) -> Instance:
    """Equal classes, at a C near the first breakpoint; it may be `on_first`."""
    X, y = draw.data()
    v = X.T @ y
    draw.require(y.sum() == 0 and v.round(9).any())
    C = float(sm.exact.path(X, y).pieces[0].end) * draw.choice(0.5, 0.99, 1.01, 2)
    base = optimum_of(X, y, C)
    extremes = {"M": (X @ v)[y > 0].max(), "m": (X @ v)[y < 0].min()}
    return (
        base | extremes | {"v": v, "on_first": np.allclose(base["alpha"], C, 1e-9, 0)}
    )


@world
def first_piece(draw: Draw) -> Instance:
    base = start_of_path(draw)
    draw.require(base["on_first"])
    return base


@world
def last_piece(draw: Draw) -> Instance:
    base = least_slack(draw)
    draw.require(base["C"] >= sm.exact.path(base["x_"], base["y_"]).pieces[-1].start)
    return base
