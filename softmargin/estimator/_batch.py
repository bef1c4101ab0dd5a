"""Fit the pairs of classes in batches, where overhead would outweigh the work."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy import sparse

from .._certificate import Certificate, model_tolerance
from .._gram.guard import read_only
from .._jit import has_numba
from .._problems.classification import Problem
from .._types import Indices, Matrix, Vector
from ._pairs import Fits, Pair, Training

# Two classes this small are solved exactly in less time than numba takes to load.
SMALLEST = 20
# Above this many points, a single problem is better off without its whole matrix.
LARGEST_ALONE = 2500
# Linear pairs with more points than this to each feature have a quicker solver.
TALL, TALL_FROM = 20, 800

# Solves one pair by itself, from some multipliers.
Finish = Callable[[Pair, Vector], Fits]


def is_worthwhile(data: Training, C: float, cache_bytes: float) -> bool:
    """Whether batches can solve these pairs, within the cache and sooner."""
    sizes = np.bincount(data.codes[data.weights > 0])
    n, d = sum(sorted(sizes[sizes > 0].tolist())[-2:]), data.points.shape[1]
    if np.count_nonzero(sizes) == 2 and not SMALLEST < n <= LARGEST_ALONE:
        return False
    is_large_linear = data.kernel is None and n > TALL_FROM
    if is_large_linear and (n > TALL * d or sparse.issparse(data.points)):
        return False
    if not (np.isfinite(float(C)) and has_numba()):
        return False
    from .._gram.pairs import values_held

    return 8 * values_held(sizes[sizes > 0]) <= cache_bytes


def fit_pairs(data: Training, C: float, tol: float, finish: Finish) -> Iterator[Fits]:
    """Yield the fits of all the pairs, in no fixed order.

    They stand only once the last has been yielded, and the kernel found unchanged.
    """
    from .._certificate.batch import judge_batch
    from .._fast.kernel.batch import solve_pairs
    from .._gram.pairs import batches

    # Of only two classes the second is positive, and a batch's positives come first.
    sign = -1 if len(data.classes) == 2 else 1
    used = np.flatnonzero(data.weights)
    order = used[np.argsort(sign * data.codes[used], kind="stable")]
    codes = data.codes[order]
    sizes = np.bincount(codes)[::sign]
    classes = np.arange(len(sizes))[::sign][sizes > 0]
    # This checks the input once for all the pairs, each of which has its own labels.
    labels, weights = np.where(codes == codes[0], 1.0, -1), data.weights[order]
    whole = Problem(data.points[order], labels, C, kernel=data.kernel, weights=weights)
    gram = whole._gram
    # A kernel that is not convex on all the points may still be so on a pair's.
    is_convex = gram.convexity.verdict == "proved"

    for batch in batches(gram, sizes[sizes > 0]):
        rows, upper, y = order[batch.points], whole.cost[batch.points], batch.y
        limits = tol, model_tolerance(tol)
        c = np.array(solve_pairs(batch.blocks, batch.spans, upper * y, *limits))
        bounds = judge_batch(gram, batch, read_only(upper), c, tol)
        proved, counts = bounds.proved & is_convex, np.diff(batch.spans[:, 4:])[:, 0]
        pair = np.arange(len(counts)).repeat(counts)
        by_row = np.argsort(pair * len(data.codes) + rows, kind="stable")
        positive, negative = (classes[side] for side in batch.classes)
        for k in np.flatnonzero(~proved).tolist():
            own = by_row[slice(*batch.spans[k, 4:])]
            alone = Pair(positive[k], negative[k], rows[own], y[own])
            yield finish(alone, np.nan_to_num(np.abs(c[own])))
        if not proved.any():
            continue
        support = np.flatnonzero((c != 0) & proved[pair])
        n_support = np.bincount(pair[support], minlength=len(counts))[proved]
        w, shift = None, 0.0
        if data.kernel is None:
            w = _weights(c[support], batch.points[support], n_support, gram.points)
            shift = w @ gram.centre
        columns = [column[proved] for column in bounds[1:-1]]
        low, high = columns[-2] - shift, columns[-1] - shift
        violations = bounds.violations[by_row]
        ends = batch.spans[proved, 4:].tolist()
        yield Fits(
            positive[proved],
            negative[proved],
            n_support,
            rows[support],
            c[support],
            w,
            (low + high) / 2,
            np.ones(len(low), int),
            _certificates(*columns[:-2], low, high, [violations[a:b] for a, b in ends]),
            [None] * len(low),
        )
    gram.guard.verify()


def _weights(c: Vector, points: Indices, counts: Indices, X: Matrix) -> Matrix:
    """Return each pair's Σcx."""
    table = c, points, np.append(0, counts.cumsum())
    return sparse.csr_array(table, (len(counts), X.shape[0])) @ X


def _certificates(*columns: Any) -> list[Certificate]:
    """Fill them in directly: a frozen class's ``__init__`` costs as much as a pair."""
    *numbers, violations = columns
    rows = zip(*(column.tolist() for column in numbers), violations, strict=True)
    found = []
    for primal, dual, gap, noise, w_error, model_error, low, high, shares in rows:
        found.append(certificate := object.__new__(Certificate))
        fields = {
            "primal": primal,
            "dual": dual,
            "gap": gap,
            "feasible": True,
            "b_interval": (low, high),
            "violations": shares,
            "_w": None,
            "_b": None,
            "_z": None,
            "_noise": noise,
            "_negative_curvature": False,
            "w_error": w_error,
            "model_error": model_error,
            "convexity": "proved",
        }
        object.__setattr__(certificate, "__dict__", fields)
    return found
