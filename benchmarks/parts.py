"""What each optional part of the solvers gains, by a fit with it and one without."""

import time
import warnings
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np
from sklearn.datasets import load_iris
from threadpoolctl import threadpool_limits

import softmargin as sm
from softmargin.estimator import SoftMarginSVC
from softmargin.kernels import RBF, Polynomial

from .kernel import GRID, clusters
from .linear import correlated, documents
from .race import header, line

# The two sides take turns for this many seconds, and at least once.
SECONDS = 4.0
KERNEL = RBF(1 / 20)

# Fits something, and says whether that was certified.
Fit = Callable[[], bool]


class Part(NamedTuple):
    """Giving ``value`` to the package's ``name`` switches the part off."""

    title: str
    name: str
    value: Any
    workload: str
    prepare: Callable[[], Fit]


def _solving(
    data: Callable[..., Any], *shape: int, kind: Any = sm.Problem, **options: Any
) -> Callable[[], Fit]:
    def prepare() -> Fit:
        given = data(*shape)
        return lambda: sm.solve(kind(*given, **options)).status == "converged"

    return prepare


def _path() -> Fit:
    problem = sm.Problem(*clusters(1600), kernel=KERNEL)
    return lambda: all(f.status == "converged" for f in sm.c_path(problem, GRID, 1e-11))


def _iris() -> Fit:
    X, y = load_iris(return_X_y=True)
    return lambda: SoftMarginSVC().fit(X, y).fit_status_ == 0


def _noisy(n: int, d: int, threshold: int) -> tuple[Any, Any]:
    rng = np.random.default_rng(0)
    X = rng.standard_normal((n, d))
    return X, np.where(X[:, 0] + 2 * rng.standard_normal(n) > threshold, 1, -1)


def _unlabelled(n: int) -> tuple[Any]:
    return clusters(n)[:1]


def _nothing(*given: Any) -> None:
    return None


rbf = partial(_solving, clusters, kernel=KERNEL)
# fmt: off
PARTS = [
    Part("Active set", "_fast.direct.solver.pivot", _nothing,
         "RBF 800 × 20", rbf(800)),
    Part("Low-rank factor", "_fast.auto.low_rank_form", _nothing,
         "Cubic 4,000 × 5, C = 1,000",
         _solving(_noisy, 4000, 5, 0, C=1000, kernel=Polynomial(3))),
    Part("Tall solver", "_fast.auto.solve_tall", lambda dual: (),
         "Linear 100,000 × 50", _solving(correlated, 100_000, 50)),
    Part("Wide solver", "_fast.auto.WIDE_PATIENCE", 0,
         "Sparse 10,000 × 10,000", _solving(documents, 10_000, 10_000)),
    Part("Whole matrix", "_fast.kernel.solver.WHOLE_FROM_THE_START", 0,
         "RBF 2,000 × 784", _solving(clusters, 2000, 784, kernel=RBF(1 / 784))),
    Part("Shrinking", "_fast.kernel.subproblem.SET_UP", np.inf,
         "RBF 5,000 × 20, C = 100", rbf(5000, C=100)),
    Part("Newton step", "_fast.kernel.newton.LARGEST", 0,
         "RBF 1,600 × 20, 20 values of C to 1e-11", _path),
    Part("Deflation", "_fast.kernel.deflated.principal_components", _nothing,
         "RBF 4,000 × 5, a rare class, γ = 0.01, C = 0.1",
         _solving(_noisy, 4000, 5, 4, C=0.1, kernel=RBF(0.01))),
    Part("First guess", "_fast.first_guess.SMALL", np.inf,
         "One class, RBF 10,000 × 20",
         _solving(_unlabelled, 10_000, kind=sm.OneClassProblem, kernel=KERNEL)),
    Part("Vector code", "_gram.tiles.COMPILED_FROM", np.inf,
         "RBF 10,000 × 20", rbf(10_000)),
    Part("Batches", "estimator._batch.is_worthwhile", _nothing, "Iris", _iris),
]
# fmt: on


def _timed(fit: Fit) -> tuple[float, bool]:
    start = time.process_time()
    is_certified = fit()
    return time.process_time() - start, is_certified


def row(part: Part, seconds: float = SECONDS) -> list[str]:
    times: list[tuple[float, float]] = []
    with (
        threadpool_limits(1),
        warnings.catch_warnings(action="ignore", category=sm.ConvergenceWarning),
    ):
        fit = part.prepare()
        if not fit():  # This run is not timed, because it may compile.
            raise RuntimeError(f"{part.workload} is not certified.")
        while not times or np.sum(times) < seconds:
            on, _ = _timed(fit)
            with patch(f"softmargin.{part.name}", part.value):
                off, is_certified = _timed(fit)
            times.append((on, off))
    ratio = f"{median(off / on for on, off in times):.1f}×"
    without = ratio if is_certified else f"{ratio}, and not certified"
    return [part.title, part.workload, f"{median(on for on, _ in times):.3g}", without]


def report() -> str:
    columns = ("Part", "Workload", "With it (s)", "Without it")
    return "\n".join([header(columns), *(line(row(p), len(columns)) for p in PARTS)])
