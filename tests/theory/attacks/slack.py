"""The results of the chapter on slack."""

from tests.theory import draws
from tests.theory.search import attack, case
from tests.theory.svm import margins, optimum, slacks


def two_penalties(rng):
    values = draws.problem(rng)
    return values | case(later=values["C"] * rng.choice([draws.HALF, 2, 3, 50]))


@attack(
    "thm-monotone",
    two_penalties,
    {"C rises": case(X=[[-1], ["1/2"]], y=[1, -1], C="1/4", later="1/8")},
)
def a_higher_price_buys_less_slack_and_no_wider_band(assume, X, y, C, later):
    assume(later > C, "C rises")
    before, after = optimum(X, y, C), optimum(X, y, later)
    totals = [
        [sum(slacks(X, y, fit.w, b)) for b in fit.intercepts] for fit in (before, after)
    ]
    assert max(totals[1]) <= min(totals[0])
    assert after.w @ after.w >= before.w @ before.w  # At w = 0 the width is infinite.


def line_and_slacks(rng):
    values = draws.data(rng)
    values |= case(w=draws.vector(rng, values["X"].shape[1]), b=rng.choice([-1, 0, 1]))
    return values | case(xi=draws.nudged(rng, slacks(**values)))


@attack(
    "thm-slack-bound",
    line_and_slacks,
    {
        "z ≥ 1 − ξ": case(X=[[0], [3]], y=[-1, 1], w=[0], b=0, xi=[1, 0]),
        "ξ ≥ 0": case(X=[[1], [1]], y=[-1, -1], w=[-1], b=-1, xi=[0, -1]),
    },
    cases=300,
    sharp=True,
)
def slack_bounds_the_mistakes(assume, X, y, w, b, xi):
    z = margins(X, y, w, b)
    assume(all(z >= 1 - xi), "z ≥ 1 − ξ")
    assume(all(xi >= 0), "ξ ≥ 0")
    assert sum(z <= 0) <= sum(xi)
    return sum(z <= 0) == sum(xi) > 0
