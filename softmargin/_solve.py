"""The one driver: budgets, stopping, warnings and progress."""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from ._certificate import Certificate, judge, void_if_not_convex
from ._fast._lift import doubt, lifted
from ._inputs import as_count, as_generator
from ._methods import choose
from ._problem import Problem, check_is_problem
from ._separability import check_separable
from ._solution import Solution
from ._start import starting_point
from .solvers import Step


class ConvergenceWarning(UserWarning):
    """``solve`` returned a fit that is not certified to be within ``tol``.

    >>> import warnings
    >>> warnings.simplefilter("error", ConvergenceWarning)  # Make it an exception.
    """

    __module__ = "softmargin"


def solve(
    problem: Problem,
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
        What to solve.
    method : str
        "auto" picks a tuned solver by the problem's shape. The book's own are "qp",
        "smo", "smo_platt", "smo_simplified", "coordinate" and "interior_point", and
        the primal methods "subgradient", "sgd" and "pegasos", which have no
        multipliers and so are never certified.
    tol : float
        The largest relative duality gap that counts as converged.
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
    run = _Run(problem, method, tol, max_steps, start, seed)
    fit = run.finish(progress)
    warn_unless_converged(fit, method, tol)
    return fit


def trace(
    problem: Problem,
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
    return _Run(problem, method, tol, max_steps, start, seed).fits(
        as_count(every, "every")
    )


class _Run:
    """One method's run on one problem."""

    problem: Problem
    tol: float
    kept: Any
    budget: int
    first: Step
    steps: Iterator[Step]

    def __init__(
        self,
        problem: Problem,
        name: str,
        tol: float,
        budget: Any,
        start: Any,
        seed: int,
        weighted: Problem | None = None,
    ) -> None:
        check_is_problem(problem)
        if not (isinstance(tol, Real) and 0 < float(tol) < 1):
            raise ValueError(f"tol is {tol!r}; pass a relative gap between 0 and 1.")
        # Solvers never see a point without weight.
        self.kept = problem.weights > 0
        solved = weighted or problem._weighted()
        method = choose(name, solved)
        self.problem, self.tol = problem, float(tol)
        self.budget = (
            method.budget(solved) if budget is None else as_count(budget, "max_steps")
        )
        if problem._is_hard:
            check_separable(solved)
        self.first = starting_point(problem, start, method.primal)
        if self.first.alpha is not None:
            self.first = Step(alpha=self.first.alpha[self.kept])
        rng = as_generator(seed)
        self.steps = method.run(solved, self.first, rng, self.tol)

    def finish(self, progress: bool = False) -> Solution:
        if not progress:
            return next(self.fits(None))
        from tqdm import tqdm

        with tqdm(unit=" steps", desc="Solving") as bar:
            return next(self.fits(None, bar))

    def fits(self, every: int | None, bar: Any = None) -> Iterator[Solution]:
        """Yield the fits that are asked for, and the last one."""
        step, count, due = self.first, 0, 1
        fit = waiting = best = None
        for count, step in enumerate(self.steps, 1):
            if waiting is not None:
                yield waiting
            wanted = every is not None and count % every == 0
            promising = step.estimate is None or step.estimate <= self.tol
            fit = waiting = None
            if wanted or (promising and count >= due and step.alpha is not None):
                fit = self.judged(step, count)
                best = _surer(fit, best)
                # A certificate costs many steps, so a long run asks less often.
                due = count + 1 + count // 8 * (step.estimate is None)
            if bar is not None:
                _report(bar, step.estimate if fit is None else fit.gap)
            if count == self.budget or (fit and fit.status == "converged"):
                break
            waiting = self.checked(fit) if fit and wanted else None
        fit = fit or self.judged(step, count)
        if fit.status != "converged" and count < self.budget:
            # Pushed past what float64 allows, a method can end worse than it has been.
            fit = replace(_surer(fit, best), steps=count)
        if fit.status != "converged":
            fit = self.inflated(fit)
        if fit.status != "converged" and count < self.budget:
            fit = replace(fit, status="stalled")
        yield self.checked(fit)

    def judged(self, step: Step, count: int) -> Solution:
        w = None if step.w is None else step.w.copy()
        if step.alpha is None:
            return self.solution(
                None, judge(self.problem, None, w, step.b or 0.0), count
            )
        alpha = np.zeros(len(self.kept))
        alpha[self.kept] = step.alpha
        return self.solution(alpha, judge(self.problem, alpha, w, None), count)

    def solution(self, alpha: Any, certificate: Certificate, count: int) -> Solution:
        return as_solution(self.problem, alpha, certificate, count, self.tol)

    def inflated(self, fit: Solution) -> Solution:
        """Lift margins clear of 1, as at a huge C even a rounding error is dear."""
        if fit.alpha is None or not _is_dear_rounding(fit, self.tol):
            return fit
        alpha, certificate = lifted(self.problem, fit.alpha, fit.w, self.tol)
        return self.solution(alpha, certificate, fit.steps)

    def checked(self, fit: Solution) -> Solution:
        certificate = void_if_not_convex(self.problem, fit.certificate)
        if certificate is fit.certificate:
            return fit
        status = "stalled" if fit.status == "converged" else fit.status
        return replace(fit, certificate=certificate, status=status)


def as_solution(
    problem: Problem, alpha: Any, certificate: Certificate, steps: int, tol: float
) -> Solution:
    for array in (alpha, certificate._w, certificate._z):
        if array is not None:
            array.flags.writeable = False
    status = "converged" if certificate._proves(tol) else "max_steps"
    return Solution(problem, alpha, status, steps, certificate)


def _surer(fit: Solution, earlier: Solution | None) -> Solution:
    """Keep to the latest fit unless an earlier one was far better."""
    if earlier is None or fit.gap is None:
        return fit
    return earlier if doubt(earlier.certificate) < doubt(fit.certificate) / 10 else fit


def _is_dear_rounding(fit: Solution, tol: float) -> bool:
    """Whether the gap would close if the points nearly on their margins were on."""
    slack = fit.slack
    if fit.problem._is_hard or fit.gap is None or not np.isfinite(fit.gap):
        return False
    near = (slack < max(tol, 1e-8)) * slack ** (1 + fit.problem._is_squared)
    return bool(fit.gap - fit.problem.cost @ near / fit.objective < tol)


def _report(bar: Any, gap: float | None) -> None:
    if gap is not None:
        bar.set_postfix_str(f"gap {max(gap, 0):.1e}", refresh=False)
    bar.update()


def warn_unless_converged(fit: Solution, method: str, tol: float) -> None:
    """Warn at the line that called this function's caller."""
    if fit.status != "converged":
        message = f"{method} is not certified: {_diagnosis(fit, method, tol)}"
        warnings.warn(message, ConvergenceWarning, stacklevel=3)


def _diagnosis(fit: Solution, method: str, tol: float) -> str:
    if fit.certificate._negative_curvature:
        return (
            "the kernel shows negative curvature, so the problem is not convex. "
            "Use a symmetric, positive semidefinite kernel."
        )
    if fit.gap is None:
        return (
            f"it took {fit.steps} steps, and a primal method has no lower bound to "
            "stop on. Use method='auto' for a certified fit."
        )
    if (least := doubt(fit.certificate)) < max(10 * fit.certificate._noise, 1e-13):
        return (
            f"float64 resolves this gap only to about {least:.0e}, "
            f"and tol is {tol:g}. Standardise the features, lower C or raise tol."
        )
    other = "" if method == "auto" else ", or use method='auto'"
    where = f"after {fit.steps} steps at a gap of {fit.gap:.2g}, above tol={tol:g}"
    if fit.status == "max_steps":
        return f"it ran out {where}. Raise max_steps, standardise the features{other}."
    return f"it stalled {where}. Standardise the features, lower C{other}."
