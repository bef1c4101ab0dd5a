"""What is particular to the tuned linear solvers."""

import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from scipy import sparse

import softmargin as sm
from softmargin._fast.linear.tall import solve_near_margin


def dense(n, d, noise=0.5):
    rng = np.random.default_rng(0)
    X = rng.standard_normal((n, d))
    scores = X.sum(axis=1) / d**0.5 + 0.5 + noise * rng.standard_normal(n)
    return X, np.sign(scores)


def words(n, d, per_row=10):
    rng = np.random.default_rng(0)
    columns = (d * rng.random(n * per_row) ** 3).astype(int)
    rows = np.arange(n * per_row) // per_row
    X = sparse.csr_array((np.ones(len(rows)), (rows, columns)), (n, d))
    return X, np.sign(X @ rng.standard_normal(d) + 2 + rng.standard_normal(n))


@pytest.mark.parametrize("loss", ["hinge", "squared_hinge"])
@pytest.mark.parametrize("shape", [(30_000, 10), (60_000, 3)])
def test_newton_finds_the_margin_well_enough_for_a_few_steps(loss, shape):
    fit = sm.solve(sm.Problem(*dense(*shape), loss=loss), tol=1e-11)
    assert fit.steps <= 3


@pytest.mark.parametrize("end", [0, -1])
def test_one_point_assumed_on_the_wrong_side_is_found_in_one_round(end):
    problem = sm.Problem(*dense(600, 3))
    truth = sm.solve(problem)
    z = truth.z.copy()
    i = np.argsort(z)[end]
    z[i] = 2 - z[i]
    first, last = solve_near_margin(problem._dual, z - 1, size=200)
    assert first.w != pytest.approx(truth.w) and last.w == pytest.approx(truth.w)


def test_a_far_point_on_the_wrong_side_is_found_though_the_near_ones_are_right():
    problem = sm.Problem(*dense(10_000, 3))
    truth = sm.solve(problem)
    z = truth.z.copy()
    z[z.argmin()] = 9
    first, *_, last = solve_near_margin(problem._dual, z - 1, size=200)
    assert first.estimate == 0 and first.w != pytest.approx(truth.w)
    assert last.w == pytest.approx(truth.w)


def test_a_tall_fit_has_no_more_free_points_than_unknowns():
    fit = sm.solve(sm.Problem(*dense(30_000, 10)), tol=1e-11)
    assert 1 <= np.count_nonzero((fit.alpha > 0) & (fit.alpha < 1)) <= 11


def test_a_tall_hard_margin_rests_on_its_nearest_points():
    fit = sm.solve(sm.Problem(*dense(5000, 4, noise=0), np.inf))
    assert fit.z.min() == pytest.approx(1) and np.count_nonzero(fit.alpha) == 5


def test_coordinate_descent_does_not_penalise_b():
    # Empty rows can only be served by b, and most of them are positive.
    X, y = words(1000, 2000)
    X, y = sparse.vstack([0 * X, X]), np.append(np.ones(1000), y)
    fit = sm.solve(sm.Problem(X, y, 1e-4), tol=1e-9)
    assert fit.b == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("C", [1e-8, 1, 1e10])
@pytest.mark.parametrize("loss", ["hinge", "squared_hinge"])
def test_wide_sparse_data_is_certified_at_every_C(C, loss):
    assert sm.solve(sm.Problem(*words(3200, 8000), C, loss=loss)).gap <= 1e-6


def test_one_raw_column_among_the_words_does_not_defeat_auto():
    X, y = words(3200, 2000, per_row=4)
    year = np.random.default_rng(0).integers(1990, 2020, (3200, 1))
    assert sm.solve(sm.Problem(sparse.hstack([X, year]), y, 0.1)).gap <= 1e-6


def peak_bytes(X, y):
    tracemalloc.start()
    try:
        sm.solve(sm.Problem(X, y))
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("offset", [0, 100])
def test_a_dense_fit_takes_at_most_four_times_its_data(offset):
    X, y = dense(50_000, 20)
    assert peak_bytes(X + offset, y) <= 4 * X.nbytes


def test_a_sparse_fit_takes_at_most_four_times_its_data():
    sm.solve(sm.Problem(*words(900, 900)))  # Compiling is not part of a fit.
    X, y = words(5000, 20_000, per_row=50)
    assert peak_bytes(X, y) <= 4 * (X.data.nbytes + X.indices.nbytes)


def run_python(code):
    prelude = "import warnings, numpy as np, softmargin as sm\n"
    prelude += "warnings.simplefilter('error', sm.ConvergenceWarning)\n"
    command = [sys.executable, "-c", code.format(prelude=prelude)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_a_small_fit_does_not_load_numba():
    code = """import sys
{prelude}
X, y = sm.datasets.gaussian_mixture(600, d=5, seed=0)
for kernel in None, sm.kernels.RBF(1.0):
    sm.solve(sm.Problem(X, y, kernel=kernel))
print('numba' in sys.modules)"""
    assert run_python(code) == "False\n"
