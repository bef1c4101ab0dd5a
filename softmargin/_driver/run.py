"""Run a method: take its steps, judge the promising ones, and stop."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from .._certificate import rescale
from .._certificate.judge import checked, judge
from .._fast.auto import Options
from .._gram.cache import KernelCache
from .._gram.twins import cache_for
from .._inputs import as_count, as_generator
from .._problems.base import BaseProblem, check_is_problem
from .._problems.classification import Problem
from .._problems.separability import check_separable
from .._solution import Solution
from .._threads import repeatable
from ..solvers import Step
from .certify import extended, scattered
from .methods import Call, choose
from .start import starting_point


class Run:
    """One method's run on one problem. Runs on one Gram matrix may share a cache."""

    problem: BaseProblem
    part: BaseProblem
    tol: float
    budget: int
    search_last: bool
    start: Step
    cache: KernelCache
    steps: Iterator[Step]

    @repeatable()
    def __init__(
        self,
        problem: BaseProblem,
        options: Options,
        method: str = "auto",
        max_steps: Any = None,
        start: Any = None,
        seed: int = 0,
        cache: KernelCache | None = None,
    ) -> None:
        check_is_problem(problem)
        tol = options.tol
        if not (isinstance(tol, Real) and 0 < float(tol) < 1):
            raise ValueError(f"tol is {tol!r}; pass a relative gap between 0 and 1.")
        self.problem, self.tol = problem, float(tol)
        self.part = part = problem._weighted()
        chosen, n = choose(method, part), len(part.y)
        budget = chosen.budget(n) if max_steps is None else max_steps
        self.budget = as_count(budget, "max_steps")
        # The direct solver ends soon in any case, and seldom needs the search.
        self.search_last = method == "auto" and n <= options.direct_up_to
        with np.errstate(all="ignore"):
            if not self.search_last:
                self._check_separable()
            self.start = starting_point(problem, part, start, chosen.primal)
        self.cache = cache or cache_for(part._dual.gram, options.cache_bytes)
        call = Call(part, self.start, as_generator(seed), options, self.cache)
        self.steps = chosen.run(call)

    @repeatable()
    def proved(self) -> Solution | None:
        """Return the start as a fit of one step, if it is certified as it stands."""
        fit = self._judged(self.start, 1)
        return published(self.problem, fit) if fit.status == "converged" else None

    @repeatable()
    def finish(self, progress: bool = False) -> Solution:
        if not progress:
            return next(self.fits(None))
        from tqdm import tqdm

        with tqdm(unit=" steps", desc="Solving") as bar:

            def report(gap: float | None) -> None:
                if gap is not None:
                    bar.set_postfix_str(f"gap {max(gap, 0):.1e}", refresh=False)
                bar.update()

            return next(self.fits(None, report))

    def fits(
        self, every: int | None, report: Callable[[Any], None] = lambda gap: None
    ) -> Iterator[Solution]:
        """Yield the fits that are asked for, and the last one."""
        step, count, due = self.start, 0, 1
        fit = waiting = None
        for count, step in enumerate(iter(self._next_step, None), 1):
            if waiting is not None:
                yield waiting
            wanted = every is not None and count % every == 0
            promising = step.estimate is None or step.estimate <= self.tol
            fit = None
            if wanted or (promising and count >= due and step.alpha is not None):
                fit = self._judged(step, count)
                self.part._check_optimum(fit.alpha, fit.certificate)
                # A certificate costs many steps, so a long run asks less often.
                due = count + 1 + count // 8 * (step.estimate is None)
            report(step.estimate if fit is None else fit.gap)
            if count == self.budget or (fit and fit.status == "converged"):
                break
            waiting = published(self.problem, fit) if fit and wanted else None
        fit = fit or self._judged(step, count)
        self.part._check_optimum(fit.alpha, fit.certificate)
        fit = fit if fit.status == "converged" else self._last(fit)
        yield published(self.problem, fit)

    def _check_separable(self) -> None:
        if isinstance(self.part, Problem) and self.part._is_hard:
            check_separable(self.part)

    # Some processors raise floating-point flags for no reason, so values are checked.
    @np.errstate(all="ignore")
    def _next_step(self) -> Step | None:
        return next(self.steps, None)

    @np.errstate(all="ignore")
    def _judged(self, step: Step, count: int, is_last: bool = False) -> Solution:
        """Judge a copy of a step, so that the solver cannot change it afterwards."""
        dual, tol, w = self.part._dual, self.tol, step.w
        w = None if w is None or self.part.kernel is not None else np.array(w, float)
        if step.alpha is None:
            found = judge(dual, None, w, (step.b or 0.0) * dual.intercept)
            return Solution(self.part, None, "max_steps", count, found)
        alpha = np.array(step.alpha, float)
        scores = self.cache.expansion(alpha * dual.y) if self.cache.filled else None
        found = judge(dual, alpha, w, scores=scores, tol=tol, is_last=is_last)
        may_rescale = not found._proves(tol) and (
            is_last or rescale.is_C_huge(dual, alpha, found, tol)
        )
        if may_rescale and rescale.would_help(dual, found, tol):
            alpha, found = rescale.rescaled(dual, alpha, found, tol)
            found = judge(dual, alpha, found._w, tol=tol, is_last=is_last)
        status = "converged" if found._proves(tol) else "max_steps"
        return Solution(self.part, alpha, status, count, found)

    @np.errstate(all="ignore")
    def _last(self, fit: Solution) -> Solution:
        """Make the most of a run that has ended without a certificate."""
        count = fit.steps
        is_gap_met = fit.certificate._gap_with_rounding <= self.tol
        if is_gap_met or rescale.would_help(self.part._dual, fit.certificate, self.tol):
            fit = self._judged(Step(fit.alpha, fit.w), count, is_last=True)
        if fit.status != "converged" and self.search_last:
            self._check_separable()
        is_stalled = fit.status != "converged" and count < self.budget
        return replace(fit, status="stalled") if is_stalled else fit


def published(problem: BaseProblem, fit: Solution) -> Solution:
    """Check a fit to the dual of a problem's weighted points, and read it out."""
    part = fit.problem
    found = checked(part._dual, fit.alpha, fit.certificate)
    is_void = found._negative_curvature and fit.status == "converged"
    alpha, found = part._from_dual(fit.alpha, found)
    status = "stalled" if is_void else fit.status
    return on_all_points(problem, Solution(part, alpha, status, fit.steps, found))


def on_all_points(problem: BaseProblem, fit: Solution) -> Solution:
    """Extend a fit to the points that have no weight."""
    part, alpha = fit.problem, fit.alpha
    found = extended(problem, part, alpha, fit.certificate)
    alpha = alpha if part is problem else scattered(alpha, problem.weights > 0)
    for array in (alpha, found._w, found._z):
        if array is not None:
            array.flags.writeable = False
    return Solution(problem, alpha, fit.status, fit.steps, found)
