"""The random choices of one instance: short decimals, and often a degenerate case."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
T = TypeVar("T")


class Rejected(Exception):
    """The draw does not meet the world's assumptions."""


class Draw:
    def __init__(self, seed: int) -> None:
        self.seed = seed

    @cached_property
    def rng(self) -> np.random.Generator:
        return np.random.default_rng(self.seed)

    @property
    def is_used(self) -> bool:
        return "rng" in vars(self)

    def require(self, assumption: Any) -> None:
        """Discard this instance unless the assumption holds."""
        if not assumption:
            raise Rejected

    def choice(self, *options: T) -> T:
        return options[self.index(len(options))]

    def index(self, among: int | Sequence[int] | Array) -> int:
        """A position below a number, or one of those listed."""
        self.require(np.size(among))
        return int(self.rng.choice(among))

    def number(self, low: float = -2, high: float = 2) -> float:
        return round(self.rng.uniform(low, high), 2)

    def array(self, *shape: int, low: float = -2, high: float = 2) -> Array:
        return self.rng.uniform(low, high, shape).round(1)

    def penalty(self) -> float:
        return self.choice(0.1, 0.3, 0.7, 1.5, 4.0)

    def data(self, d: int | None = None) -> tuple[Array, Array]:
        """Up to seven points of both classes.

        One set in four lies on a coarse grid, so that margins tie and a point may be
        the origin. Another has a point twice, under either label.
        """
        n, d = 2 + self.index(6), d or 1 + self.index(3)
        y = self.rng.permutation([-1.0, 1.0, *self.rng.choice([-1.0, 1.0], n - 2)])
        X = (self.array(n, d) + 0.6 * y[:, None]).round(1)
        kind = self.choice("general", "general", "grid", "duplicate")
        if kind == "grid":
            X = (X / 1.5).round()
        if kind == "duplicate":
            X[-1] = X[0]
        return X, y

    def multipliers(self, y: Array, C: float, *, balanced: bool = True) -> Array:
        """Feasible multipliers, many of them at an end of the box."""
        alpha = C * self.array(len(y), low=-0.3, high=1.3).clip(0, 1)
        excess = alpha @ y
        if balanced and excess:
            heavier = y * excess > 0
            alpha[heavier] *= alpha[~heavier].sum() / alpha[heavier].sum()
        return alpha
