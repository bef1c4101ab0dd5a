"""The certificate, the intercept's interval and the kinds of point."""

import numpy as np
import pytest
from pytest import approx

import softmargin as sm
from softmargin.datasets import eight_points, five_points, six_points

X, y = eight_points()
EIGHT = sm.Problem(X, y)


def optimal_alpha(t):
    return np.array([0, 0.5 + t, 0.75 - t, 1, t, 0.25 - t, 1, 1])


@pytest.mark.parametrize("t", [0, 0.125, 0.25])
def test_every_member_of_the_optimal_family_closes_the_gap(t):
    bounds = sm.certify(EIGHT, optimal_alpha(t))
    assert (bounds.primal, bounds.dual) == approx((4.25, 4.25))
    assert bounds.b_interval == approx((-1.5, -1.5))
    assert bounds.violations == approx(0, abs=1e-12)


@pytest.mark.parametrize(
    "alpha", [np.full(8, 1.01), np.full(8, -0.01), np.eye(8)[0], optimal_alpha(0) * y]
)
def test_an_infeasible_alpha_proves_nothing(alpha):
    bounds = sm.certify(EIGHT, alpha)
    assert (bounds.feasible, bounds.dual, bounds.gap) == (False, -np.inf, np.inf)
    assert "infeasible" in repr(bounds)


def test_a_given_w_and_b_are_judged_as_they_are():
    bounds = sm.certify(EIGHT, optimal_alpha(0), w=[0, 0], b=0.5)
    assert (bounds.primal, bounds.dual, bounds.gap) == approx((8, 4.25, 3.75 / 8))
    alone = sm.certify(EIGHT, w=[0.5, 0.5])
    assert (alone.primal, alone.dual, alone.gap) == (approx(4.25), None, None)


@pytest.mark.parametrize(
    "problem, ends",
    [
        (sm.Problem(X, y, 0.05), (-1, -1 / 8)),
        (sm.Problem(*five_points()), (-29 / 25, -1 / 5)),
        (sm.Problem([0, 0, 0], [-1, -1, 1], weights=[0.1, 0.2, 0.3]), (-1, 1)),
    ],
)
def test_with_no_free_point_b_is_the_middle_of_an_interval(problem, ends):
    fit = sm.solve(problem, tol=1e-10)
    assert fit.certificate.b_interval == approx(ends)
    assert fit.b == approx(np.mean(ends))
    for end, outward in zip(ends, (-0.01, 0.01), strict=True):
        assert sm.certify(problem, w=fit.w, b=end).primal == approx(fit.objective)
        assert sm.certify(problem, w=fit.w, b=end + outward).primal > fit.objective


def test_under_the_hard_margin_w_is_scaled_until_it_is_feasible():
    problem = sm.Problem(*six_points(), np.inf)
    assert sm.certify(problem, w=[0.1, 0.1]).primal == approx(4 / 9)
    assert not sm.certify(problem, w=[-1, 0]).feasible


def indefinite(A, B):
    return np.tanh(A @ B.T - 1)


@pytest.mark.parametrize("method", ["auto", "smo", "smo_platt", "qp"])
def test_a_kernel_with_negative_curvature_is_never_certified(method):
    with pytest.warns(sm.ConvergenceWarning, match="negative curvature"):
        fit = sm.solve(sm.Problem(X, y, kernel=indefinite), method)
    assert (fit.status, fit.gap) == ("stalled", np.inf)
    with pytest.raises(ValueError, match="may have no maximum"):
        sm.solve(sm.Problem(X, y, kernel=indefinite, loss="squared_hinge"), method)


@pytest.mark.parametrize(
    "problem, given, message",
    [
        (EIGHT, {}, "nothing to certify"),
        (EIGHT, {"alpha": [1, 1]}, "pass 8 values"),
        (EIGHT, {"w": [1]}, "one per feature"),
        (EIGHT, {"w": [1, 1], "b": np.nan}, "NaN"),
        (sm.Problem(X, y, kernel=sm.kernels.RBF(1)), {"w": [1, 1]}, "has no w"),
        (sm.Problem(X, y, intercept=False), {"w": [1, 1], "b": 1}, "no intercept"),
    ],
)
def test_certify_refuses_what_does_not_fit_the_problem(problem, given, message):
    with pytest.raises(ValueError, match=message):
        sm.certify(problem, **given)


def test_kinds_follow_each_points_own_bound():
    Z, F, B = sm.ZERO, sm.FREE, sm.BOUND
    alpha = optimal_alpha(0)
    assert sm.kinds(EIGHT, alpha).tolist() == [Z, F, F, B, Z, F, B, B]
    halved = sm.Problem(X, y, weights=[1, 0.5, 1, 2, 0, 1, 1, 1])
    assert sm.kinds(halved, alpha).tolist() == [Z, B, F, F, Z, F, B, B]
    assert B not in sm.kinds(sm.Problem(X, y, loss="squared_hinge"), alpha)


def test_kinds_are_relative_to_the_size_of_the_multipliers():
    assert (
        sm.kinds(sm.Problem([-1e9, 1e9], [-1, 1]), [5e-19] * 2).tolist() == ["free"] * 2
    )
    nearly = optimal_alpha(0).clip(1e-7, 1 - 1e-7)
    assert set(sm.kinds(EIGHT, nearly)) == {sm.FREE}
    assert (
        sm.kinds(EIGHT, nearly, tol=1e-6) == sm.kinds(EIGHT, optimal_alpha(0))
    ).all()


def test_kinds_refuses_signed_or_missing_multipliers():
    with pytest.raises(ValueError, match="without the labels' signs"):
        sm.kinds(EIGHT, optimal_alpha(0) * y)
    with pytest.raises(ValueError, match="dual method"):
        sm.kinds(EIGHT, None)


@pytest.mark.parametrize("heavy", [1e9, 1e13, 1e17])
@pytest.mark.parametrize("kernel", [None, sm.kernels.Polynomial(1, coef0=0)])
@pytest.mark.parametrize("b", [0, None])
def test_multipliers_that_cancel_do_not_hide_a_broken_constraint(heavy, kernel, b):
    # The optimum is w = 0 and b = 1. This alpha gives w = 1, with Σαy = 1.
    weights = [heavy, heavy, 1]
    problem = sm.Problem([0, 0, 1], [1, -1, 1], 2, kernel=kernel, weights=weights)
    bounds = sm.certify(problem, [2 * heavy, 2 * heavy, 1], b=b)
    assert bounds.dual <= 4 * heavy and bounds.w_error >= 1


def test_multipliers_that_cancel_do_not_hide_one_outside_its_box():
    # The optimum has w = 0.2. This alpha gives w = 1, by exceeding C fivefold.
    X, weights = [0, 0, -1, 1], [1e14, 1e14, 1, 1]
    problem = sm.Problem(X, [1, -1, -1, 1], 0.1, weights=weights)
    bounds = sm.certify(problem, [1e13, 1e13, 0.5, 0.5], b=0)
    assert bounds.dual <= 2e13 + 0.185 and bounds.w_error >= 0.8


@pytest.mark.parametrize("C", [2.0**30, 2.0**40])
def test_a_huge_C_does_not_hide_a_broken_constraint_in_a_regression(C):
    # K = I, so the optimal alpha is the centred targets, (−2, −1, 3), and J = 7.
    kernel = sm.kernels.RBF(1.0)
    problem = sm.NuRegressionProblem([0, 100, 200], [0, 1, 5], C, 1, kernel=kernel)
    bounds = sm.certify(problem, [-1, 0, 4])
    assert bounds.dual <= 7 and bounds.w_error >= 3**0.5


def test_the_dual_allows_for_its_own_rounding_however_poor_the_primal():
    # Kernel values near 1e16 cancel in ‖w‖², which is never negative.
    for seed in range(20):
        points = 1e4 + np.random.default_rng(seed).normal(size=4) / 1e6
        problem = sm.Problem(points, [1, -1, 1, -1], kernel=sm.kernels.Polynomial(2))
        assert sm.certify(problem, np.ones(4), b=1e12).dual <= 4


def test_a_sum_that_no_one_multiplier_can_make_up_is_allowed_for():
    # At nu = 1 every alpha is 1, so w = 2⁻²⁸. This alpha gives half of that.
    problem = sm.OneClassProblem([1, 1, -2 + 2**-28], nu=1)
    bounds = sm.certify(problem, [1 - 2**-30, 1 - 2**-30, 1])
    assert bounds.dual <= -(2.0**-57) and bounds.w_error >= 2**-29


@pytest.mark.parametrize(
    ("scales", "tol"), [((1, 1, 1e4), 1e-12), ((1e-6, 1e-6, 1e3), 1e-6)]
)
def test_a_rough_estimate_of_rounding_does_not_stand_in_the_way_of_a_proof(scales, tol):
    rng = np.random.default_rng(2)
    X = rng.normal(size=(60, 3))
    y = np.where(X[:, 0] + X[:, 2] + rng.normal(size=60) > 0, 1, -1)
    assert sm.solve(sm.NuProblem(X * scales, y, nu=0.6), tol=tol).status == "converged"
