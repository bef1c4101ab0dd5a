"""Choose a few hundred points, and improve their multipliers together."""

import numpy as np

from ..._gram.guard import read_only
from ..._types import Indices, Matrix, Vector
from .smo import improve_each_sign, improve_pairs, improve_singles
from .subproblem import Optimality, Subproblem

# Rows of 512 values would all compete for the same places in the processor's cache.
SIZE = 480
# Other points will move too, so a working set only cuts the slope to this share.
REDUCTION = 0.03
MOST_STEPS = 20_000
# A larger matrix stops sooner, to be shrunk, and after reading about this many values.
LARGE_REDUCTION = 0.3
MOST_VALUES = 10_000_000


def choose(part: Subproblem, kkt: Optimality) -> Indices:
    """Return the worst violators on each side, after free points of the last set.

    Without the old points, successive sets undo each other's work.
    """
    c, r, previous = part.c, part.r, part.chosen
    if len(c) <= SIZE:
        return np.arange(len(c))
    rises, falls = c < part.high, c > part.low
    kept = previous[(rises & falls)[previous]][-SIZE // 2 :]
    rises[kept] = falls[kept] = False
    groups = [True] if part.dual.alpha_sum is None else [part.high > 0, part.low < 0]
    room, worst = (SIZE - len(kept)) // len(groups), []
    for group in groups:
        up = _largest(r, np.flatnonzero(rises & group), room // 2)
        falls[up] = False
        worst += [up, _largest(-r, np.flatnonzero(falls & group), room - len(up))]
    fresh = np.concatenate(worst)
    return np.concatenate([kept, fresh[np.argsort(np.abs(r[fresh] - kkt.b))]])


def _largest(values: Vector, among: Indices, count: int) -> Indices:
    if len(among) <= count:
        return among
    return among[np.argpartition(values[among], -count)[-count:]]


def improve_some(part: Subproblem, kkt: Optimality, buffer: Vector) -> float:
    """Improve a working set while the rest stand still; return the objective's gain."""
    part.chosen = choose(part, kkt)
    chosen, size = part.rows.known_first(part.chosen), len(part.chosen)
    K = read_only(part.rows.square(chosen, buffer[: size * size].reshape(size, size)))
    vectors = [v[chosen] for v in (part.ridge, part.c, part.r, part.low, part.high)]
    _smo(part, K, vectors, REDUCTION * kkt.slope, MOST_STEPS)
    part.effort += K.size / 2
    return part.move(chosen, vectors[1])


def improve_all(part: Subproblem, kkt: Optimality) -> float:
    """The same when the whole matrix is at hand, so that no point need be left out."""
    c, r, n = part.c.copy(), part.r.copy(), len(part.c)
    vectors = [part.ridge, part.c, part.r, part.low, part.high]
    enough = kkt.slope * (REDUCTION if n <= SIZE else LARGE_REDUCTION)
    steps = _smo(part, part.rows.matrix, vectors, enough, MOST_VALUES // (n + 50))
    part.effort += steps * n
    return float((part.c - c) @ (r + part.r)) / 2


def _smo(
    part: Subproblem, K: Matrix, vectors: list[Vector], slope: float, most: int
) -> int:
    ridge, c, r, low, high = vectors
    if part.dual.alpha_sum is not None:
        return improve_each_sign(K, ridge, c, r, low, high, slope, most)
    if part.dual.intercept:
        return improve_pairs(K, ridge, c, r, low, high, slope, most)
    return improve_singles(K, ridge, c, r, low, high, slope / 2, most)
