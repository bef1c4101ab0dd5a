"""The running examples: the eight, six and five points."""

import numpy as np

import softmargin as sm
from softmargin.datasets import eight_points, five_points, six_points
from tools.worlds import world
from tools.worlds._draw import Draw
from tools.worlds._svm import (
    Instance,
    line,
    multipliers,
    near,
    objective,
    optimum_of,
    slope,
    solve,
)

EIGHT, SIX, FIVE = eight_points(), six_points(), five_points()


def _on_eight(C: float) -> Instance:
    base = optimum_of(*EIGHT, C)
    return base | {"u": base["w"][0], "s_": EIGHT[0].sum(axis=1)}


@world
def six_hard(draw: Draw) -> Instance:
    fit = solve(*SIX, np.inf)
    return line(*SIX, 1, fit.w, fit.b) | {"u": fit.w[0]}


@world
def six_any_line(draw: Draw) -> Instance:
    """A line near the hard margin. It is `clear` if points 2, 3 and 4 have no slack."""
    fit = solve(*SIX, np.inf)
    v = np.append(fit.w, fit.b) * draw.choice(1, 1, 1.5)
    v[draw.seed % 3] += (0, 0.1, -0.1)[draw.seed // 3 % 3]  # Each nudge in turn.
    base = line(*SIX, 1, v[:2], v[2])
    return base | {"clear": base["xi_"][1:4].sum() < 1e-9}


@world
def six_feasible(draw: Draw) -> Instance:
    base = six_any_line(draw)
    draw.require(base["S"] < 1e-9)
    return base


@world
def eight_any_line(draw: Draw) -> Instance:
    fit = solve(*EIGHT, 1)
    return line(*EIGHT, draw.penalty(), *near(draw, fit.w, fit.b))


@world
def eight_at_one(draw: Draw) -> Instance:
    """The optimum at C = 1 with the symmetric multipliers; s is that of point 5."""
    base = _on_eight(1)
    return base | {"s": base["alpha"][4]}


@world
def eight_cancelling(draw: Draw) -> Instance:
    """At C = 1, the best multipliers that leave out points 5 and 6 and build w = 0."""
    X, y = EIGHT
    alpha = np.array([0, 0, 0, 1, 0, 0, 1, 1.0])
    alpha[1:3] = np.linalg.solve(X[1:3].T, X.T @ (alpha * y))
    return {"x_": X, "y_": y} | multipliers(X, y, 1, alpha)


def _family(C: float, t: float) -> Instance:
    """The multipliers with alpha_5 = t that are stationary for the optimal line."""
    (X, y), base = EIGHT, _on_eight(C)
    alpha, unknown = base["alpha"].copy(), [1, 2, 5]
    alpha[unknown], alpha[4] = 0, t
    rows = np.column_stack([X, np.ones(8)]).T * y
    alpha[unknown] = np.linalg.solve(rows[:, unknown], [*base["w"], 0] - rows @ alpha)
    in_box = sm.certify(sm.Problem(X, y, C), alpha).feasible
    return base | {"alpha": alpha, "t": t, "allowed": in_box}


@world
def eight_family_at_one(draw: Draw) -> Instance:
    return _family(1, draw.number(0, 0.25))


@world
def eight_family(draw: Draw) -> Instance:
    """Any C on the last piece, and a t that may leave the box."""
    C = draw.choice(0.3, 0.4, 1, 4)
    return _family(C, draw.choice(-0.01, 0, 0.04, 0.06, 0.14, 0.16, 0.21, 0.25, 0.26))


@world
def point_seven_slides(draw: Draw) -> Instance:
    X, s = EIGHT[0].copy(), draw.choice(-0.5, -0.2, 0.3, 0.8, 1)
    X[6] = s
    base = optimum_of(X, EIGHT[1], 1)
    return base | {"s": s, "p": base["alpha"][1], "q": base["alpha"][4]}


@world
def eight_path(draw: Draw) -> Instance:
    return _on_eight(draw.choice(0.05, 0.1, 0.15, 0.21, 0.24, 0.3, 1))


@world
def eight_second_piece(draw: Draw) -> Instance:
    return _on_eight(draw.choice(0.09, 0.12, 0.15, 0.2))


@world
def eight_third_piece(draw: Draw) -> Instance:
    return _on_eight(draw.choice(0.2, 0.21, 0.24, 0.25))


@world
def eight_last_piece(draw: Draw) -> Instance:
    return _on_eight(draw.choice(0.25, 0.3, 1, 10))


@world
def eight_on_the_slide(draw: Draw) -> Instance:
    return _on_eight(0.24)


@world
def five_left_of_corner(draw: Draw) -> Instance:
    """No intercept, and a slope between 1/2 and 1."""
    C, w = draw.penalty(), draw.number(0.55, 0.95)
    J = objective(*FIVE, C)
    return {"C": C, "w": w, "dJ/dw": slope(lambda w: J([w]), w)}


@world
def seventh_point(draw: Draw) -> Instance:
    """Any line. It is `clear` if point 7 has no slack."""
    base = line(*EIGHT, 1, draw.array(2, low=0), draw.number(-2, 0))
    return base | {"clear": base["xi_"][6] < 1e-9}


@world
def mirror_pair(draw: Draw) -> Instance:
    """A negative at -1 and a positive at 1, with no intercept."""
    X, w = np.array([[-1.0], [1]]), draw.number()
    return line(X, X[:, 0], draw.penalty(), np.array([w]), 0) | {"w": w}
