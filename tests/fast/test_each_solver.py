"""Every tuned solver finds the optimal model, on any problem that has the one dual."""

from functools import cache
from itertools import islice

import numpy as np
import pytest
from pytest import approx

import softmargin as sm
from softmargin import exact
from softmargin._certificate.judge import judge
from softmargin._driver.methods import METHODS
from softmargin._dual import DualQP
from softmargin._gram.cache import KernelCache
from softmargin._gram.gram import Gram
from tests.clarabel_qp import minimise
from tests.theory.oracle import reference_objective, reference_scores
from tests.tuned import LINEAR, SOLVERS, TUNED


@pytest.fixture(autouse=True)
def register(monkeypatch):
    for name, method in TUNED.items():
        monkeypatch.setitem(METHODS, name, method)


@cache
def lattice(seed):
    """Ties, duplicates and optima with w = 0 are the rule."""
    rng = np.random.default_rng(seed)
    n, d = rng.integers(2, 11), rng.integers(1, 4)
    X, y = rng.integers(-2, 3, (n, d)), np.append([1, -1], rng.choice([-1, 1], n - 2))
    options = {
        "C": float(rng.choice([1e-4, 0.1, 0.25, 1, 10])),
        "loss": str(rng.choice(["hinge", "hinge", "squared_hinge"])),
        "intercept": bool(rng.random() < 0.7),
        "weights": np.append([1, 2], rng.integers(0, 4, n - 2)),
    }
    return sm.Problem(X, y, **options), exact.solve(X, y, **options)


@pytest.mark.parametrize("name", TUNED)
def test_the_exact_model_is_within_the_certified_distance(name):
    for seed in range(40):
        problem, truth = lattice(seed)
        fit, w = sm.solve(problem, name), np.array(truth.w, float)
        assert fit.objective == approx(float(truth.objective), rel=1.01e-6), seed
        assert np.linalg.norm(fit.w - w) <= fit.certificate.w_error, seed
        assert fit.w == approx(w, rel=0.01, abs=1e-3 * min(1, problem.C)), seed


OPTIONS = {
    "hinge": {},
    "squared": {"loss": "squared_hinge"},
    "without_b": {"intercept": False},
    "weighted": {"weights": 1 + np.arange(120) % 4},
    "small_C": {"C": 1e-3},
    "hard": {"C": np.inf},
}


@cache
def clouds(label, kernel):
    X, y = sm.datasets.gaussian_mixture(
        120, d=6, separation=7 if label == "hard" else 2
    )
    return sm.Problem(X, y, kernel=kernel, **OPTIONS[label])


@pytest.mark.parametrize("label", OPTIONS)
@pytest.mark.parametrize("name", TUNED)
def test_every_step_is_feasible_and_the_last_is_clarabels_model(name, label):
    problem = clouds(label, None if name in LINEAR else sm.kernels.RBF(0.2))
    every = 20 if name == "small_working_sets" else 1
    *_, fit = fits = list(sm.trace(problem, name, every=every, tol=1e-9))
    assert all(each.certificate.feasible for each in fits)
    assert fit.status == "converged"
    assert fit.objective == approx(reference_objective(problem), rel=1e-7)
    scores = reference_scores(problem)
    assert fit.z * problem.y - fit.b == approx(scores, abs=1e-3 * scores.std())


X = np.random.default_rng(0).normal(size=(30, 3)) + 1
VALUES = X @ [1, -2, 0.5] + 3 + np.random.default_rng(1).normal(size=30)
ONES, ZEROS = np.ones(60), np.zeros(60)
SIDES = np.repeat([1.0, -1.0], 30)
# Each is the points, signs, margins, upper bounds and total, and a feasible start.
OTHER_DUALS = {
    "regression": (
        np.r_[X, X],
        SIDES,
        SIDES * np.r_[VALUES, VALUES] - 0.3,
        2 * ONES,
        0.0,
        ZEROS,
    ),
    "one_class": (X, ONES[:30], ZEROS[:30], ONES[:30], 6.6, 0.22 * ONES[:30]),
}


@pytest.mark.parametrize("kind", OTHER_DUALS)
@pytest.mark.parametrize("name", SOLVERS)
@np.errstate(all="ignore")
def test_other_targets_and_totals_are_solved_and_certified(name, kind):
    points, y, margin, upper, total, start = OTHER_DUALS[kind]
    gram, (n, d) = Gram(points, None, False), points.shape
    dual = DualQP(gram, y, margin, upper, 0 * y, total)
    for step in islice(SOLVERS[name](dual, start, 1e-9, KernelCache(gram, 1e6)), 3000):
        if (found := judge(dual, step.alpha, step.w, tol=1e-9))._proves(1e-9):
            break
    G = np.block(
        [
            [-y[:, None] * np.c_[points, ONES[:n]], -np.eye(n)],
            [np.zeros((n, d + 1)), -np.eye(n)],
        ]
    )
    curvature, cost = np.arange(d + 1 + n) < d, np.r_[ZEROS[:d], total, upper]
    x, least = minimise(curvature, cost, G, np.r_[-margin, ZEROS[:n]])
    assert found._proves(1e-9) and found.primal == approx(least, rel=1e-8)
    assert [*found._w, found._b] == approx(x[: d + 1], abs=1e-3)
