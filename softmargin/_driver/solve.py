"""The public ways to run a method."""

from collections.abc import Iterable, Iterator
from typing import Any

from .._fast.auto import Options
from .._gram.twins import cache_for
from .._inputs import as_count
from .._problems.base import BaseProblem, check_is_problem
from .._problems.classification import Problem
from .._problems.regression import NuRegressionProblem, RegressionProblem, Tube
from .._solution import Solution
from .run import Run, on_all_points
from .warning import warn_unless_converged


def solve(
    problem: BaseProblem,
    method: str = "auto",
    tol: float = 1e-6,
    max_steps: int | None = None,
    start: Any = None,
    seed: int = 0,
    progress: bool = False,
) -> Solution:
    """Solve a problem, and warn unless the answer is certified.

    Parameters
    ----------
    problem : Problem
        What to solve: a ``Problem``, or a ``RegressionProblem``, ``NuProblem``,
        ``NuRegressionProblem`` or ``OneClassProblem``, which need "auto".
    method : str
        "auto" picks a tuned solver by the problem's shape. The book's own are "qp",
        "smo", "smo_platt", "smo_simplified", "coordinate" and "interior_point", and
        the primal methods "subgradient", "sgd" and "pegasos", which have no
        multipliers and so are never certified.
    tol : float
        The largest relative duality gap that counts as converged. The certificate's
        ``model_error`` must also be within 1%, or within 10 √tol if that is more.
    max_steps : int, optional
        The budget of steps. Every method has a finite default.
    start : softmargin.Solution or sequence of length n, optional
        An earlier fit to the same points, or multipliers, to start from.
    seed : int
        Seeds the methods that make random choices.
    progress : bool
        Show a progress bar with the gap.

    Examples
    --------
    >>> from softmargin.datasets import eight_points
    >>> solve(Problem(*eight_points(), C=1))
    Solution(converged, objective=4.25, w=(0.5, 0.5), b=-1.5)
    """
    fit = Run(problem, Options(tol), method, max_steps, start, seed).finish(progress)
    warn_unless_converged(fit, method, tol)
    return fit


def trace(
    problem: BaseProblem,
    method: str = "auto",
    max_steps: int | None = None,
    every: int = 1,
    seed: int = 0,
    *,
    tol: float = 1e-6,
    start: Any = None,
) -> Iterator[Solution]:
    """Yield a Solution after every ``every`` steps of a method, and after its last.

    The other arguments are those of ``solve``. There is no warning: a fit on the
    way has the status "max_steps", as if the budget had ended there.

    >>> problem = Problem([0, 1, 3], [-1, -1, 1])
    >>> [fit.status for fit in trace(problem, "smo")][-1]
    'converged'
    """
    run = Run(problem, Options(tol), method, max_steps, start, seed)
    return run.fits(as_count(every, "every"))


def c_path(
    problem: Problem | Tube, Cs: Iterable[float], tol: float = 1e-6
) -> list[Solution]:
    """Return a Solution for each value in ``Cs``, in the order given.

    The problem's own C is ignored. The fits share their kernel values, and each
    starts from the one at the next smaller C. Each is certified as by ``solve``.

    >>> from softmargin.datasets import eight_points
    >>> fits = c_path(Problem(*eight_points()), [10, 0.1, 1])
    >>> [round(fit.objective, 2) for fit in fits]
    [40.25, 0.6, 4.25]
    """
    if not isinstance(problem, Tube):
        check_is_problem(problem, Problem, RegressionProblem, NuRegressionProblem)
    if not isinstance(Cs, Iterable) or isinstance(Cs, str):
        raise ValueError(f"Cs is {Cs!r}; pass a sequence of values of C.")
    problems, part = [problem._with_C(C) for C in Cs], problem._weighted()
    ordered = sorted({each.C for each in problems})
    fits = dict(zip(ordered, path(part, ordered, Options(tol)), strict=True))
    for fit in fits.values():
        warn_unless_converged(fit, "auto", tol)
    return [
        fits[p.C] if part is problem else on_all_points(p, fits[p.C]) for p in problems
    ]


def path(
    problem: Problem | Tube, Cs: Iterable[float], options: Options
) -> Iterator[Solution]:
    """Solve at increasing values of C, each from the last. No weight may be zero."""
    fit, cache = None, cache_for(problem._dual.gram, options.cache_bytes)
    for C in Cs:
        yield (fit := Run(problem._with_C(C), options, start=fit, cache=cache).finish())
