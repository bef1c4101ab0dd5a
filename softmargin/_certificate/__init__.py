"""Judge an answer from the problem alone. Pickles name this module's Certificate."""

from dataclasses import dataclass, field
from math import inf

from .._types import Vector

DEFAULT_TOL = 1e-6


@dataclass(frozen=True, eq=False)
class Certificate:
    """Bounds on the optimal objective, ``dual`` ≤ optimum ≤ ``primal``, and the model.

    Attributes
    ----------
    primal : float
        The objective at w and b. Under the hard margin, they are first scaled up
        until they meet every constraint; if no scale does, it is infinite. Where
        rounding could hide over a millionth of it, that much is added.
    dual : float or None
        The dual objective at alpha, or None without an alpha. It allows for rounding
        likewise, and for what alpha misses of its constraints. It is minus infinity
        if alpha is infeasible or the kernel shows negative curvature.
    gap : float or None
        (primal − dual) / abs(primal).
    feasible : bool
        Whether alpha meets the dual's constraints. Without an alpha, whether the
        primal is finite.
    b_interval : pair of floats
        The ends of the interval of intercepts that are best for this w.
    violations : array of shape (n,) or None
        How far each point is from complementary slackness, in units of the
        objective. When w comes from alpha, they add up to primal − dual.
    w_error : float or None
        A bound on the distance from w to the optimal w, in the kernel's feature
        space. None without an alpha.
    model_error : float or None
        ``w_error`` as a share of the length of w or, if it is less, a bound on the
        error of every training score as a share of the scores' standard deviation.
        A w too short to move a score by about 0.01 is measured against one that can.
    convexity : str or None
        The bounds need a convex problem. That is "proved", "refuted", or "assumed"
        for a kernel of your own that passes its test but has over 3,000 points, or
        needs an allowance for float32 rounding.

    Examples
    --------
    >>> import softmargin as sm
    >>> sm.certify(sm.Problem([0, 1], [-1, 1]), alpha=[1, 1]).b_interval
    (-1.0, 0.0)
    """

    primal: float
    dual: float | None
    gap: float | None
    feasible: bool
    b_interval: tuple[float, float]
    violations: Vector | None
    # The model that was judged, and the share of the gap that rounding could hide.
    _w: Vector | None = field(repr=False)
    _b: float = field(repr=False)
    _z: Vector = field(repr=False)
    _noise: float = field(repr=False)
    # A field that a stored certificate lacks reads as its default.
    _negative_curvature: bool = field(repr=False, default=False)
    w_error: float | None = None
    model_error: float | None = None
    convexity: str | None = None
    _rho: float = field(repr=False, default=0.0)

    def __repr__(self) -> str:
        parts = [f"primal={self.primal:.6g}"]
        if self.dual is not None and self.gap is not None:
            # A small gap's digits are rounding error, and differ between machines.
            gap = "gap<1e-06" if self.gap < 1e-6 else f"gap={self.gap:.2g}"
            parts += [f"dual={self.dual:z.6g}", gap]
        if not self.feasible:
            parts.append("infeasible")
        if self._negative_curvature:
            parts.append("the kernel shows negative curvature")
        elif self.convexity == "assumed":
            parts.append("convexity assumed")
        return f"Certificate({', '.join(parts)})"

    @property
    def _gap_without_rounding(self) -> float:
        """``gap`` includes the rounding error only where that is large."""
        included = self._noise if DEFAULT_TOL < self._noise < inf else 0.0
        return inf if self.gap is None else self.gap - included

    @property
    def _gap_with_rounding(self) -> float:
        """The smallest tolerance on the gap that this certificate meets."""
        return abs(self._gap_without_rounding) + self._noise

    def _proves(self, tol: float) -> bool:
        if self.model_error is None or not self._gap_with_rounding <= tol:
            return False
        return self.model_error <= model_tolerance(tol)


def model_tolerance(tol: float) -> float:
    """1% by default. A gap bounds the square of the model's error, hence the root."""
    return 10 * max(tol, DEFAULT_TOL) ** 0.5
