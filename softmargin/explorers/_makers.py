"""The explorers."""

from functools import partial
from math import ceil, inf, log10
from typing import Any

import numpy as np

from .. import _inputs
from . import _presets, _stills
from ._data import in_range, on_slider, own_or_presets, own_or_series
from ._explorer import Explorer

_RULES = ("random", "largest_error", "maximal_violating", "second_order")


def simple(X: Any = None, y: Any = None, C: float = 1.0) -> Explorer:
    """Drag points and slide C, with nothing on show but the boundary and its margin.

    It prints the margin width, the count of mistakes and J. ``margin`` shows the rest.

    Parameters
    ----------
    X, y : optional
        As for ``margin``. By default, the eight points.
    C : float
        From 0.01 to 100.

    Examples
    --------
    >>> simple()
    <Simple explorer: 8 points>
    """
    data, C = own_or_presets(X, y, _presets.running_examples()), on_slider(C, "C")
    still = partial(_stills.margin, data, C, slack=False)
    return Explorer("Simple explorer", "simple", data, {"C": C}, still)


def margin(
    X: Any = None, y: Any = None, C: float = 1.0, *, breakpoints: bool = False
) -> Explorer:
    """Edit points and slide C, and watch the linear SVM respond.

    The controls are the presets "Eight points" and "Six points" (they leave C
    alone), the C slider, a "Hard margin" tick box, the selected point's boxes, and
    the buttons "Add" (one for each class), "Relabel" and "Delete".

    It draws the boundary, the margin, the slack bars and, for up to twelve points,
    each one's number (from 1) and its α, unless that is zero. It prints
    w, b, the width, J, the total slack, the gap, the counts of support vectors and
    mistakes, and a table of each point's kind, α, z and ξ. Where b is
    an interval, it gives the ends in place of the counts, and draws a green strip. It
    says when w = 0, when no hard margin exists and when a class is missing. Of
    several optimal α it shows the shortest: on the eight points, the symmetric one.

    Parameters
    ----------
    X : table of shape (n, 2), optional
        Up to 300 points, which become the one preset "Your data". A DataFrame's
        columns name the axes. By default, the eight points.
    y : sequence of length n, optional
        Any two labels. The one that sorts last is +1.
    C : float
        From 0.01 to 100, or ``float("inf")`` for the hard margin.
    breakpoints : bool
        Mark on the slider the breakpoints that ``exact.path`` finds, and list up to
        six. The marks are found afresh after each edit.

    Examples
    --------
    >>> margin([[0, 0], [2, 1], [3, 3]], ["ham", "spam", "spam"]).y
    array([-1.,  1.,  1.])
    """
    data = own_or_presets(X, y, _presets.running_examples())
    hard = _inputs.as_C(C) == inf
    C = inf if hard else on_slider(C, "C", ", or float('inf') for the hard margin")
    settings = {"C": None if hard else C, "breakpoints": bool(breakpoints)}
    still = partial(_stills.margin, data, C)
    return Explorer("Margin explorer", "margin", data, settings, still)


def smo(
    X: Any = None, y: Any = None, C: float = 1.0, *, rule: str = "random"
) -> Explorer:
    """Step through SMO from α = 0, a pair at a time.

    The controls are "Rewind", "Back", "Step", "Play" and "End", a "Selection rule"
    menu, the C slider, and the presets "Eight points", "Six points" and "Two clouds"
    (30 overlapping points). Changing the rule, C or the preset starts a new run.

    It shows the pair i, j and the boundary; the pair's segment in the box, with L,
    H, η and the old, unclipped and new αⱼ; and w, b, J, the dual and the gap, with
    the gap's curve. A short step is magnified. b is the best intercept for the current
    w. Every step moves. A run ends at a gap of 1e-6, or uncertified after 2,000 steps.

    Parameters
    ----------
    X, y : optional
        As for ``margin``. By default, the eight points.
    C : float
        From 0.01 to 100.
    rule : str
        "random" ("Random partner") takes the points in turn as i, and draws j from
        those that can improve the dual with it, the same on every run.
        "largest_error" ("Largest Eᵢ − Eⱼ") takes instead the one whose error differs
        most, which is Platt's second choice. "maximal_violating" ("Maximal violating
        pair") takes the two extreme errors. "second_order" ("Second order") is the
        rule of ``solve(method="smo")``. Ties go to the first point.

    Examples
    --------
    >>> list(smo().presets)
    ['Eight points', 'Six points', 'Two clouds']
    """
    data, C = own_or_presets(X, y, _presets.with_clouds()), on_slider(C, "C")
    if rule not in _RULES:
        raise ValueError(f"rule is {rule!r}; choose among {list(_RULES)}.")
    still = partial(_stills.smo, data, C)
    return Explorer("SMO stepper", "smo", data, {"C": C, "rule": rule}, still)


def losses(X: Any = None, y: Any = None, *, C: float = 1.0) -> Explorer:
    """Drag an outlier, and watch the fits under four losses part ways.

    Each fit minimises ½‖w‖² + C Σ loss(z), under the hinge, the squared hinge, the
    logistic loss (natural logarithm) or the exponential loss. There are ten points
    of each class, which x₁ = 0 separates, and last the outlier, of class −1.

    The controls are the C slider, the selected point's boxes, and presets that put
    the outlier "Far" at (5, 4), where it starts, "Near" at (1.5, 3), or "At home" at
    (−3, 3). Any point can be dragged. For the selected point under each fit, a table
    gives z, the loss's "value" and "steepness" (minus its slope), and the
    "turn" (the angle between the fits with and without it), and a dot marks it on
    the loss's curve. "The four fits" unfolds to w, b, J and the count of mistakes.

    Parameters
    ----------
    X, y : optional
        As for ``margin``. The last point is the outlier.
    C : float
        From 0.01 to 100.

    Examples
    --------
    >>> losses().X[-1]
    array([5., 4.])
    """
    data, C = own_or_presets(X, y, _presets.outliers()), on_slider(C, "C")
    still = partial(_stills.four_losses, data, C)
    return Explorer("Loss explorer", "losses", data, {"C": C}, still)


def kernel(
    X: Any = None, y: Any = None, C: float = 1.0, *, gamma: float = 0.5
) -> Explorer:
    """Slide C and γ, and watch an SVM with the RBF kernel respond.

    The controls are the two sliders, the presets "Moons" (50 points, the start),
    "Rings" (50), "XOR" (48) and "Eight points", which leave the sliders alone, and
    the same editing of points as in ``margin``.

    It draws the boundary, the curves f = ±1 and the support vectors, of which the
    bound ones are crossed. It prints the counts of support vectors, free and bound
    points and training mistakes, J, b, the gap, and the selected point's kind, α and z.

    Parameters
    ----------
    X, y : optional
        As for ``margin``. Standardise the features, so that the slider's γ suit them.
    C, gamma : float
        Each from 0.01 to 100.

    Examples
    --------
    >>> X, y = kernel().presets["Rings"]
    >>> X.shape
    (50, 2)
    """
    data = own_or_presets(X, y, _presets.curved())
    C, gamma = on_slider(C, "C"), on_slider(gamma, "gamma")
    still = partial(_stills.kernel, data, C, gamma)
    return Explorer("Kernel explorer", "kernel", data, {"C": C, "gamma": gamma}, still)


def tube(
    x: Any = None, y: Any = None, C: float = 1.0, *, epsilon: float = 0.5
) -> Explorer:
    """Drag points and slide C and ε, and watch a regression's tube respond.

    The fit minimises ½w² + C Σ max(0, abs(y − wx − b) − ε). It draws the line, its
    tube, the slack bars and the least-squares line. It prints w, b, the least-squares
    slope, J, the total slack, the gap, and a table of each point's kind, signed
    multiplier, residual and slack. Where b is an interval it gives the ends, and of
    several optimal multipliers it shows the shortest.

    Parameters
    ----------
    x, y : sequences of length n, optional
        One feature and the target, for up to 300 points. By default, the preset "Six
        points": x = 0, …, 5 and y = (0, 2, 1, 3, 4, 9).
    C : float
        Positive.
    epsilon : float
        The tube's half-width, zero or more. Its slider reaches a tube that holds
        every point.

    Examples
    --------
    >>> tube().y
    array([0., 2., 1., 3., 4., 9.])
    """
    data, C = own_or_series(x, y, _presets.series()), on_slider(C, "C")
    epsilon = in_range(epsilon, "epsilon", 0, 1e100)
    spreads = [float(np.ptp(targets)) / 2 for _, targets in data.presets.values()]
    needed = max(epsilon, *spreads) or 1.0
    power = 10.0 ** ceil(log10(needed))
    widest = next(power / k for k in (5, 2, 1) if power / k >= needed * (1 - 1e-12))
    settings = {"C": C, "epsilon": epsilon, "widest": widest}
    still = partial(_stills.tube, data, C, epsilon)
    return Explorer("Tube explorer", "tube", data, settings, still)


def hulls(X: Any = None, y: Any = None, *, nu: float = 0.75) -> Explorer:
    """Slide ν, and watch the two reduced convex hulls shrink and part.

    A class's reduced hull holds its weighted means with no weight above 2/(νn), the
    "largest share". The presets are those of ``smo``, and points are edited as in
    ``margin``.

    It draws each class's hull and reduced hull, the nearest points of the two, and
    the ν-SVM's boundary and margin. It prints that, the distance between the reduced
    hulls, the counts of margin errors and support vectors, the C or range of C that
    ν stands for, and w and b on that C's scale. It says when the reduced hulls meet,
    and when ν is too large for the smaller class.

    Parameters
    ----------
    X, y : optional
        As for ``margin``. By default, the eight points.
    nu : float
        From 0.01 to 1.

    Examples
    --------
    >>> hulls(nu=9 / 16)
    <Hull explorer: 8 points>
    """
    data, nu = own_or_presets(X, y, _presets.with_clouds()), in_range(nu, "nu", 0.01, 1)
    still = partial(_stills.hulls, data, nu)
    return Explorer("Hull explorer", "hulls", data, {"nu": nu}, still)
