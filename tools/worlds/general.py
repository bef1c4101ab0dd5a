"""The worlds that most pages share: any line, any feasible pair, an optimum."""

import numpy as np

import softmargin as sm
from tools.worlds import world
from tools.worlds._draw import Array, Draw
from tools.worlds._svm import (
    Instance,
    dual,
    line,
    multipliers,
    near,
    optimum_of,
    slope,
    solve,
)


@world
def any_line(draw: Draw) -> Instance:
    X, y = draw.data()
    return line(X, y, draw.penalty(), draw.array(X.shape[1]), draw.number())


@world
def optimum(draw: Draw) -> Instance:
    return optimum_of(*draw.data(), draw.penalty())


@world
def optimum_without_intercept(draw: Draw) -> Instance:
    return optimum_of(*draw.data(), draw.penalty(), intercept=False)


@world
def feasible_pair(draw: Draw) -> Instance:
    """Any line, slacks that may be wasteful, and any feasible multipliers."""
    X, y = draw.data()
    C = draw.penalty()
    fit = solve(X, y, C)
    primal = line(X, y, C, *near(draw, fit.w, fit.b))
    waste = draw.choice(0, 0, 1) * draw.array(len(y), low=0)
    alpha = draw.choice(fit.alpha, draw.multipliers(y, C))
    xi, hinge_form = primal["xi_"] + waste, primal["J()"]

    def J(w: Array, b: float, slack: Array | None = None) -> float:
        excess = 0 if slack is None else slack - sm.losses.hinge(y * (X @ w + b))
        return hinge_form(w, b) + C * np.sum(excess)

    cost = J(primal["w"], primal["b"], xi)
    room = primal["z_"] - 1 + xi
    return {
        **optimum_of(X, y, C),
        **primal,
        **multipliers(X, y, C, alpha),
        "xi": xi,
        "xi_": xi,
        "J": cost,
        "J()": J,
        "mathcal L": cost - alpha @ room - (C - alpha) @ xi,
        "dD/dalpha": slope(lambda alpha: dual(X, y, alpha), alpha),
    }


@world
def any_multipliers(draw: Draw) -> Instance:
    """Feasible multipliers, the weights that they build, and any intercept."""
    X, y = draw.data()
    C = draw.penalty()
    alpha = draw.multipliers(y, C)
    return {
        **line(X, y, C, X.T @ (alpha * y), draw.number()),
        **multipliers(X, y, C, alpha),
        "dD/dalpha": slope(lambda alpha: dual(X, y, alpha), alpha),
    }
