"""No bug in a tuned solver earns a certificate, not even a write to its inputs."""

import inspect
import textwrap
from dataclasses import replace

import numba
import numpy as np
import pytest
from scipy import sparse
from scipy.linalg import blas

import softmargin as sm
from softmargin._driver.methods import METHODS
from softmargin._fast.direct import choice, feature_form, gram_form
from softmargin._fast.kernel import subproblem, working_set
from softmargin._fast.linear import smoothed, tall, wide
from softmargin._gram.gram import Gram
from softmargin._gram.guard import Guard
from softmargin.solvers import Step
from tests.tuned import LINEAR, SOLVERS, as_method

X, y = sm.datasets.gaussian_mixture(100, d=3)
NAMES = [*LINEAR, "direct", "low_rank", "kernel"]
each_solver = pytest.mark.parametrize("name", NAMES)


@pytest.fixture
def status(monkeypatch):
    def run(name, faulty=None):
        kernel = None if name in LINEAR else sm.kernels.Polynomial(2, 0.2)
        points = sparse.csr_array(X) if name == "wide" else X
        monkeypatch.setitem(
            METHODS, name, as_method(faulty or SOLVERS[name], budget=120)
        )
        *_, fit = sm.trace(sm.Problem(points, y, kernel=kernel), name, every=1000)
        return fit.status

    return run


@each_solver
def test_without_a_bug_each_is_certified(name, status):
    assert status(name) == "converged"


OTHER_PROBLEMS = {
    "larger box": lambda d: replace(d, upper=1.01 * d.upper),
    "smaller box": lambda d: replace(d, upper=0.9 * d.upper),
    "margin": lambda d: replace(d, margin=0.95 * d.margin),
    "one label": lambda d: replace(d, y=np.r_[-d.y[0], d.y[1:]]),
    "no balance": lambda d: replace(d, total=None),
    "wrong balance": lambda d: replace(d, total=1e-4),
    "points": lambda d: replace(d, gram=Gram(1.1 * d.gram.X, d.gram.kernel, True)),
}


@each_solver
@pytest.mark.parametrize("change", OTHER_PROBLEMS)
def test_solving_another_problem_is_not_certified(name, change, status):
    def faulty(dual, alpha, tol, cache):
        dual = OTHER_PROBLEMS[change](dual)
        alpha, cache = dual.made_feasible(alpha), type(cache)(dual.gram, cache.limit)
        return SOLVERS[name](dual, alpha, tol, cache)

    assert status(name, faulty) != "converged"


WRONG_ANSWERS = {
    "scaled": lambda step: 0.99 * step.alpha,
    "shifted": lambda step: np.roll(step.alpha, 1),
    "signed": lambda step: step.alpha * y,
    "NaN": lambda step: np.r_[np.nan, step.alpha[1:]],
    "zero": lambda step: 0 * step.alpha,
}


@each_solver
@pytest.mark.parametrize("change", WRONG_ANSWERS)
def test_a_wrong_answer_is_not_certified_whatever_it_claims(name, change, status):
    def faulty(*given):
        for step in SOLVERS[name](*given):
            yield Step(WRONG_ANSWERS[change](step), step.w, estimate=0.0)

    assert status(name, faulty) != "converged"


def by_assignment(array):
    array *= 0.5


@numba.njit
def by_numba(array):
    for index in np.ndindex(array.shape):
        array[index] = 0.5 * array[index]


def by_blas(array):
    blas.dscal(0.5, array.reshape(-1))


def by_clearing_the_flag(array):
    owner = array if array.base is None else array.base
    owner.flags.writeable = True
    owner *= 0.5


def points_of(dual, cache):
    points = dual.gram.points
    return points.data if sparse.issparse(points) else points


def cached_matrix(dual, cache):
    cache.fill()
    return cache.matrix


INPUTS = {
    "points": points_of,
    "labels": lambda dual, cache: dual.y,
    "upper bounds": lambda dual, cache: dual.upper,
    "diagonal": lambda dual, cache: dual.gram.diagonal,
    "matrix": lambda dual, cache: dual.gram.matrix,
    "cache": cached_matrix,
}
REFUSALS = {
    by_assignment: (ValueError, "read-only"),
    by_numba: (numba.TypingError, "readonly"),
    by_blas: (RuntimeError, "wrote to the problem"),
    by_clearing_the_flag: (RuntimeError, "wrote to the problem"),
}


@pytest.mark.parametrize("write", REFUSALS, ids=lambda write: write.__name__)
@pytest.mark.parametrize("target", INPUTS)
def test_a_write_to_an_input_is_refused_or_found(target, write, status):
    for name in NAMES[-1:] if write is by_numba else NAMES:

        def faulty(dual, alpha, tol, cache, name=name):
            write(INPUTS[target](dual, cache))
            yield from SOLVERS[name](dual, alpha, tol, cache)

        with pytest.raises(REFUSALS[write][0], match=REFUSALS[write][1]):
            status(name, faulty)


@pytest.mark.parametrize(
    "write",
    [
        lambda A: np.negative(A, out=A),
        lambda A: np.multiply(A, np.resize([1, -1], (len(A), 1)), out=A),
        lambda A: A.sort(axis=0),
        lambda A: A.__setitem__((1, 1), np.nextafter(A[1, 1], 9)),
    ],
    ids=["negated", "signed", "sorted", "one bit"],
)
@pytest.mark.parametrize("shape", [(4, 2), (1018, 8), (3000, 20)])
def test_the_checksum_sees_what_a_plain_sum_would_miss(shape, write):
    guard, A = Guard(), np.random.default_rng(0).normal(size=shape)
    guard.protect(A)
    guard.verify()
    write(A)
    with pytest.raises(RuntimeError):
        guard.verify()


def test_a_solver_cannot_change_a_fit_after_it_is_judged(monkeypatch):
    problem = sm.Problem(X, y)
    alpha, w = (np.array(v) for v in (sm.solve(problem).alpha, sm.solve(problem).w))
    monkeypatch.setitem(METHODS, "keeper", as_method(lambda *_: iter([Step(alpha, w)])))
    fit = sm.solve(problem, "keeper")
    alpha[:], w[:] = 0, 0
    assert sm.certify(problem, fit.alpha, fit.w).gap < 1e-12


# The solver, the function's owner and name, and a slip in its source.
SLIPS = [
    ("direct", choice, "cheapest_form", "else K", "else K + np.eye(len(K))"),
    ("direct", gram_form.GramForm, "weights", "return c", "return 1.1 * c"),
    ("low_rank", choice, "low_rank_form", "F[:rank].T", "F[: rank - 1].T"),
    ("tall", feature_form.FeatureForm, "weights", "c @ self", "1.1 * c @ self"),
    ("near_margin", tall, "_side_errors", "return error", "return -abs(error)"),
    ("near_margin", tall, "_solve_merged", "share * each", "0.9 * share * each"),
    ("proximal", smoothed.Points, "surplus", "- self.margin", "- 0.9"),
    ("wide", wide._Descent, "__init__", "* dual.intercept", "* 0"),
    (
        "kernel",
        subproblem.Subproblem,
        "refresh",
        "self.dual.target",
        "0.9 * self.dual.y",
    ),
    ("kernel", subproblem.Subproblem, "whole", "dual.ridge.copy()", "dual.ridge + 1"),
    (
        "kernel",
        working_set,
        "improve_all",
        "rows.matrix",
        "rows.square(part.where[::-1].copy())",
    ),
]


@pytest.mark.parametrize(("name", "owner", "function", "right", "wrong"), SLIPS)
def test_a_slip_in_the_source_is_not_certified(
    name, owner, function, right, wrong, status, monkeypatch
):
    source = textwrap.dedent(inspect.getsource(getattr(owner, function)))
    assert source.count(right) == 1
    module, made = inspect.getmodule(owner), {}
    exec(source.replace(right, wrong), vars(module), made)
    monkeypatch.setattr(owner, function, made[function])
    if function == "cheapest_form":
        monkeypatch.setattr(
            "softmargin._fast.direct.solver.cheapest_form", made[function]
        )
    assert status(name) != "converged"
