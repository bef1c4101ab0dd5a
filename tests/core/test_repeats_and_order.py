"""Rows that repeat, or are sorted by class, line up their rounding errors."""

from math import fsum

import numpy as np
import pytest
from pytest import approx
from scipy import sparse

import softmargin as sm
from softmargin import exact
from softmargin._certificate import rounding
from softmargin._gram.cache import KernelCache

DOT = sm.kernels.Polynomial(1, gamma=1, coef0=0)


@pytest.mark.filterwarnings("ignore::softmargin.ConvergenceWarning")
@pytest.mark.parametrize("offset", [2**14, 2**17, 2**20])
def test_repeated_rows_far_from_the_origin_do_not_lift_the_dual(offset):
    for seed in range(6):
        X = offset + np.random.default_rng(seed).integers(-8, 9, (4, 2))
        y, loss = np.array([1, -1, 1, -1]), "squared_hinge"
        least = float(exact.solve(X, y, 256, loss=loss).objective)
        fit = sm.solve(
            sm.Problem(X.repeat(256, 0), y.repeat(256), kernel=DOT, loss=loss)
        )
        assert fit.certificate.dual <= least * (1 + 1e-6)
        assert fit.status != "converged" or fit.objective == approx(least)


def sorted_by_class(repeats):
    """Return points far from the origin, labels, multipliers and their Σαyx."""
    rng, n = np.random.default_rng(0), 2048
    X = 1e4 + rng.normal(size=(n // repeats, 3)).repeat(repeats, 0)
    y, alpha = np.repeat([1, -1], n // 2), np.full(n, 0.3)
    return X, y, alpha, np.array([0.3 * fsum(y * column) for column in X.T])


@pytest.mark.parametrize("repeats", [1, 256])
def test_kernel_scores_are_about_as_accurate_as_estimated(repeats):
    X, y, alpha, w = sorted_by_class(repeats)
    dual = sm.Problem(X, y, kernel=DOT)._dual
    (cache := KernelCache(dual.gram, 2**30)).fill()
    error, _ = rounding.errors(dual, alpha, None, 0.0)
    for source in (dual.gram, cache):
        assert np.mean(abs(source.expansion(alpha * y) - X @ w) / error) < 2


@pytest.mark.parametrize("repeats", [1, 256])
@pytest.mark.parametrize("container", [np.array, sparse.csr_array])
def test_linear_weights_are_about_as_accurate_as_estimated(repeats, container):
    X, y, alpha, w = sorted_by_class(repeats)
    dual = sm.Problem(container(X), y, intercept=False)._dual
    _, error = rounding.errors(dual, alpha, w, 0.0)
    assert (abs(dual.gram.weights(alpha * y) - w) < 3 * error).all()


def test_the_interior_point_does_not_cycle():
    X = np.array([[2, 5], [-5, -4], [8, 6], [-4, -3], [-5, 2], [-3, 5]]) / 4
    y, counts = np.resize([1, -1], 6), [20, 20, 3, 1, 20, 3]
    known = exact.solve(X, y, 10_000, weights=counts, loss="squared_hinge")
    rows = X.repeat(counts, 0), y.repeat(counts)
    fit = sm.solve(sm.Problem(*rows, 10_000, loss="squared_hinge"))
    assert fit.status == "converged" and fit.w == approx(np.array(known.w, float))


def test_a_witness_with_very_uneven_weights_is_found():
    X = [[-4, 0], [2, -11], [0, 0], [-3, 0], [0, 12], [0, -9], [0, 0], [4, -9], [8, -4]]
    y, counts = np.resize([1, -1], 9), [1, 50, 1, 50, 50, 3, 20, 50, 50]
    with pytest.raises(ValueError, match="no hard margin"):
        sm.solve(sm.Problem(np.repeat(X, counts, 0), y.repeat(counts), np.inf))


def test_the_dual_allows_for_rounding_where_no_margin_is_found():
    for seed in range(20):
        # No threshold separates these, and the dual is at most Σα.
        X = 1e9 + np.sort(np.random.default_rng(seed).random(4))
        problem = sm.Problem(X, [1, -1, 1, -1], np.inf, kernel=DOT)
        assert sm.certify(problem, np.ones(4), b=0).dual <= 4


def categories(threshold, n=600):
    """Three columns of three values each, so most rows occur with both labels."""
    rng = np.random.default_rng(0)
    X = rng.integers(-1, 2, (n, 3))
    return X, np.where(X @ [0.5, -0.3, 0.2] + rng.normal(size=n) > threshold, 1, -1)


def test_a_constant_model_is_certified_where_copies_cancel():
    fit = sm.solve(sm.Problem(*categories(2), C=1e4, kernel=sm.kernels.RBF(0.5)))
    assert fit.status == "converged"
    assert fit.decision_function(fit.problem.X) == approx(-1)


def test_copies_of_a_point_pin_its_score_together():
    X, y = categories(0, n=800)
    kernel = sm.kernels.Polynomial(3, gamma=0.5)
    rows, counts = np.unique(np.c_[X, y], axis=0, return_counts=True)
    merged = sm.Problem(rows[:, :3], rows[:, 3], 1e5, kernel=kernel, weights=counts)
    fit = sm.solve(sm.Problem(X, y, 1e5, kernel=kernel))
    assert fit.status == "converged" and fit.certificate.model_error < 5e-4
    scores = sm.solve(merged).decision_function(X)
    assert fit.decision_function(X) == approx(scores, abs=1e-4)
