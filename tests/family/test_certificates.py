"""The certificate tells the truth about the family's problems too."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy.linalg import blas

import softmargin as sm
from softmargin._driver.methods import METHODS
from softmargin._gram.twins import cache_for
from softmargin.kernels import RBF
from softmargin.solvers import Step
from tests.tuned import SOLVERS, as_method

X, labels = sm.datasets.gaussian_mixture(60, d=3)
targets = np.sin(X).sum(axis=1) + labels
PROBLEMS = {
    "regression": lambda **given: sm.RegressionProblem(X, targets, **given),
    "nu regression": lambda **given: sm.NuRegressionProblem(X, targets, **given),
    "nu": lambda **given: sm.NuProblem(X, labels, 0.7, **given),
    "one class": lambda **given: sm.OneClassProblem(X + 3, **given),
}
each_problem = pytest.mark.parametrize("kind", PROBLEMS)
each_solver = pytest.mark.parametrize("name", ["direct", "kernel"])


@pytest.fixture
def status(monkeypatch):
    def run(kind, solver):
        monkeypatch.setitem(METHODS, "planted", as_method(solver, budget=100))
        problem = PROBLEMS[kind](kernel=RBF(0.3))
        return [*sm.trace(problem, "planted", every=1000)][-1].status

    return run


def other_sums(dual):
    if dual.alpha_sum:
        return replace(dual, alpha_sum=1.001 * dual.alpha_sum)
    return replace(dual, total=1.001 * dual.total + 1e-4)


OTHER_PROBLEMS = {
    "the same": lambda dual: dual,
    "larger box": lambda dual: replace(dual, upper=1.01 * dual.upper),
    "smaller box": lambda dual: replace(dual, upper=0.9 * dual.upper),
    "margins": lambda dual: replace(dual, margin=np.linspace(0, 1, len(dual.y))),
    "sums": other_sums,
}


@each_problem
@each_solver
@pytest.mark.parametrize("change", OTHER_PROBLEMS)
def test_only_a_solution_of_this_problem_is_certified(kind, name, change, status):
    def solver(dual, alpha, tol, cache):
        dual = OTHER_PROBLEMS[change](dual)
        cache, alpha = cache_for(dual.gram, cache.limit), dual.made_feasible(alpha)
        for step in SOLVERS[name](dual, alpha, tol, cache):
            yield Step(step.alpha, estimate=0.0)

    assert (status(kind, solver) == "converged") == (change == "the same")


@each_problem
@pytest.mark.parametrize(
    "part", ["points", "margin", "upper", "matrix", "sums", "totals"]
)
def test_a_write_to_an_input_is_found(kind, part, status):
    def solver(dual, alpha, tol, cache):
        gram = getattr(dual.gram, "single", dual.gram)
        array = getattr(dual if hasattr(dual, part) else gram, part)
        if not (array.any() and array.flags.c_contiguous):
            array = dual.upper
        blas.dscal(0.5, array.reshape(-1))
        yield from SOLVERS["direct"](dual, alpha, tol, cache)

    with pytest.raises(RuntimeError, match="wrote to the problem"):
        status(kind, solver)


@each_problem
@pytest.mark.parametrize("factor", [1.001, 0.999, -1])
def test_scaled_multipliers_are_not_certified(kind, factor):
    problem = PROBLEMS[kind]()
    assert sm.certify(problem, factor * sm.solve(problem).alpha).gap > 1e-6


@each_problem
def test_a_function_that_is_not_a_kernel_is_not_certified(kind):
    problem = PROBLEMS[kind](kernel=lambda A, B: np.tanh(A @ B.T - 1))
    with pytest.warns(sm.ConvergenceWarning, match="negative curvature"):
        assert sm.solve(problem).certificate.convexity == "refuted"


@pytest.mark.parametrize("make", [sm.RegressionProblem, sm.NuRegressionProblem])
@pytest.mark.parametrize("kernel", [None, RBF(0.5)])
def test_one_wild_target_does_not_loosen_the_model(make, kernel):
    """It adds a constant to J, and leaves the optimal model as it was."""
    rng = np.random.default_rng(0)
    points = rng.normal(size=(900, 3))
    y, scores = np.sin(points).sum(axis=1) + rng.normal(size=900) / 4, []
    for y[0], tol in ((100, 1e-10), (1e9, 1e-6)):
        fit = sm.solve(make(points, y, kernel=kernel), tol=tol)
        scores.append(fit.predict(points))
    assert scores[1] == approx(scores[0], abs=0.01 * scores[0].std())


def test_a_wide_kernel_does_not_loosen_the_one_class_model():
    """Its values are all near 1, which adds a constant to J."""
    points = np.random.default_rng(0).exponential(size=(900, 3))
    problem = sm.OneClassProblem(points, 0.1, kernel=RBF(1e-8))
    even = sm.certify(problem, np.full(900, 0.1))
    assert even.gap < 1e-6 and even.model_error > 0.1
    # As gamma falls, the boundary tends to the smallest ball's.
    ball = sm.solve(sm.OneClassProblem(points, 0.1, kernel=RBF(1e-5)), tol=1e-12).z
    z = sm.solve(problem).z * 1000
    assert z == approx(ball, abs=0.02 * ball.std())


@each_problem
def test_a_fit_that_is_cut_short_says_so(kind, monkeypatch):
    monkeypatch.setitem(METHODS, "smo alone", as_method(SOLVERS["small_working_sets"]))
    with pytest.warns(sm.ConvergenceWarning, match="max_steps"):
        sm.solve(PROBLEMS[kind](kernel=RBF(0.3)), "smo alone", max_steps=1)
