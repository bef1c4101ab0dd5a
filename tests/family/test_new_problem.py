"""docs/architecture.md's recipe adds a problem, with no change to the library."""

from dataclasses import replace
from functools import cached_property

import numpy as np
import pytest
from pytest import approx

import softmargin as sm
from softmargin._problems.regression import Tube
from tests.clarabel_qp import minimise


class QuantileProblem(Tube):
    """A residual r has the loss C τ r above the fit, and C (τ − 1) r below it."""

    def __init__(self, X, y, C, tau):
        self._read(X, y, C, kernel=None, weights=None, intercept=True)
        vars(self).update(tau=tau)

    def __repr__(self):
        return self._described(f"C={self.C:g}", f"tau={self.tau:g}")

    @cached_property
    def _dual(self):
        even = self._posed(epsilon=0, nu=None, squared=False)
        shares = np.where(even.y > 0, self.tau, 1 - self.tau)
        return replace(even, upper=even.upper * shares)


rng = np.random.default_rng(0)
X = rng.normal(size=(41, 2))
Y = X @ [2, -1] + rng.normal(size=41)


@pytest.mark.parametrize("tau", [0.1, 0.9])
def test_quantile_regression_is_solved_certified_and_read(tau):
    (fit,) = sm.c_path(QuantileProblem(X, Y, 1, tau), [3])
    A, losses = np.c_[X, np.ones(41)], -np.eye(41)
    G = np.block([[-tau * A, losses], [(1 - tau) * A, losses]])
    curvature, cost = np.arange(44) < 2, 3 * (np.arange(44) > 2)
    x, least = minimise(curvature, cost, G, np.r_[-tau * Y, (1 - tau) * Y])
    assert fit.status == "converged" and fit.objective == approx(least)
    assert [*fit.w, fit.b] == approx(x[:3], abs=1e-5)
    assert fit.slack == approx(np.abs(Y - fit.predict(X)), abs=1e-9)
    is_bound = sm.kinds(fit.problem, fit.alpha) == sm.BOUND
    assert (is_bound == (fit.slack > 1e-9)).all()
