"""Pick a solver by the problem's shape, and a second one if the first is slow.

The driver stops asking for steps once one is certified. So whatever follows a
``yield from`` here runs only when the solver before it has failed.
"""

from collections.abc import Generator, Iterator
from itertools import islice
from typing import NamedTuple

from scipy import sparse

from .._certificate import DEFAULT_TOL
from .._dual import DualQP
from .._gram.cache import KernelCache
from .._gram.gram import SMALL
from .._jit import has_numba
from .._types import Vector
from ..solvers import Step
from .direct.choice import FACTOR_LIMIT, MOST_FEATURES, fits_in_memory, low_rank_form
from .direct.solver import solve_direct
from .first_guess import is_trivial
from .linear.proximal import solve_proximal
from .linear.tall import solve_tall

# With more features than this, sparse data is quicker by coordinate descent.
TALL_SPARSE = 200
# Coordinate descent that needs more steps than this is badly conditioned.
WIDE_PATIENCE = 30
# Above this relative gap, SMO is still finding the support vectors, at its own pace.
CLOSING = 0.01
# A linear fit needs no kernel rows, so its cache stays near the size of its data.
LINEAR_BYTES = 2**26


class Options(NamedTuple):
    tol: float = DEFAULT_TOL
    # The most memory that kernel values may fill.
    cache_bytes: float = 1000 * 2**20
    # The most points that go straight to the direct solver under a kernel.
    direct_up_to: int = SMALL


def auto(
    dual: DualQP, alpha: Vector, options: Options, cache: KernelCache
) -> Iterator[Step]:
    """Solve any DualQP whose upper bounds are positive, from a feasible alpha."""
    if is_trivial(dual):
        yield Step(alpha=dual.made_feasible(0 * alpha))
    if dual.gram.kernel is not None:
        yield from _kernel(dual, alpha, options, cache)
    elif dual.total or dual.alpha_sum:
        yield from _linear_nu(dual, alpha, options, cache)
    else:
        yield from _linear(dual, alpha, options)


def _linear_nu(
    dual: DualQP, alpha: Vector, options: Options, cache: KernelCache
) -> Iterator[Step]:
    """The primal solvers need margins that are known beforehand."""
    n, d = len(alpha), dual.gram.X.shape[1]
    can_factor = fits_in_memory(dual.gram.points, n)
    if not can_factor or (n > SMALL and d > TALL_SPARSE):
        from .kernel.solver import solve_kernel

        steps = solve_kernel(dual, alpha, options.tol, cache)
        yield from islice(steps, _patience(n) if can_factor else None)
    if can_factor:
        yield from solve_direct(dual, alpha)


def _linear(dual: DualQP, alpha: Vector, options: Options) -> Iterator[Step]:
    X = dual.gram.points
    (n, d), is_sparse = X.shape, sparse.issparse(X)
    if n <= SMALL:
        yield from solve_direct(dual, alpha)
        return
    if d <= TALL_SPARSE or (d <= MOST_FEATURES and not (is_sparse and has_numba())):
        if not (yield from solve_tall(dual)):
            yield from solve_proximal(dual, alpha)
        return
    latest = alpha
    if has_numba() and is_sparse:
        from .linear.wide import solve_wide

        for step in islice(solve_wide(dual, alpha, options.tol), WIDE_PATIENCE):
            yield step
            latest = alpha if step.alpha is None else step.alpha
    elif has_numba():
        from .kernel.solver import solve_kernel

        limit = min(options.cache_bytes, max(X.nbytes, LINEAR_BYTES))
        steps = solve_kernel(dual, alpha, options.tol, KernelCache(dual.gram, limit))
        yield from islice(steps, _patience(n))
        del steps
    yield from (
        solve_direct(dual, alpha) if n <= FACTOR_LIMIT else solve_proximal(dual, latest)
    )


def _kernel(
    dual: DualQP, alpha: Vector, options: Options, cache: KernelCache
) -> Iterator[Step]:
    n, is_convex = len(alpha), dual.gram.convexity.verdict != "refuted"
    if is_convex and (
        n <= options.direct_up_to or (n <= FACTOR_LIMIT and not has_numba())
    ):
        yield from solve_direct(dual, alpha)
        return
    from .kernel.deflated import solve_deflated
    from .kernel.solver import is_provable, solve_kernel

    steps = solve_kernel(dual, alpha, options.tol, cache)
    early = islice(steps, patience := min(_patience(dual.gram.X.shape[0]), 500))
    slow = (yield from _until_slow(early)) if is_convex else None
    if slow is not None and is_provable(dual, options.tol):
        latest = yield from solve_deflated(dual, slow, cache)
        if latest is not None:
            steps = solve_kernel(dual, latest, options.tol, cache)
            early = islice(steps, patience)
            yield from _until_slow(early)
    # SMO crawls where the kernel has a low rank, which makes the direct solver quick.
    if is_convex and n > SMALL and (form := low_rank_form(dual)):
        yield from solve_direct(dual, alpha, form)
    elif is_convex and n <= FACTOR_LIMIT:
        yield from early
        del steps, early
        cache.clear()
        yield from solve_direct(dual, alpha)
    else:
        yield from steps


def _until_slow(steps: Iterator[Step]) -> Generator[Step, None, Vector | None]:
    """Pass steps on until their estimate has long stood, and return that alpha.

    No estimate falls below tol. So this also catches a gap that has closed without
    bounding the model, as where w is nearly 0.
    """
    least, idle = float("inf"), 0
    for step in steps:
        yield step
        assert step.alpha is not None and step.estimate is not None
        idle += 1
        if step.estimate < least / 3:
            least, idle = step.estimate, 0
        if idle > 25 + len(step.alpha) // (400 if least < CLOSING else 100):
            return step.alpha
    return None


def _patience(n: int) -> int:
    """The steps of SMO that cost about as much as the second choice will."""
    return 50 + min(int(50 * (n / 1000) ** 2), n // 5)
