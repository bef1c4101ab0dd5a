"""Say why a fit is not certified, and what to do about it."""

import warnings

from .._certificate import model_tolerance
from .._problems.nu import ReducedHull
from .._solution import Solution


class ConvergenceWarning(UserWarning):
    """``solve`` returned a fit that is not certified to be within ``tol``.

    >>> import warnings
    >>> warnings.simplefilter("error", ConvergenceWarning)  # Make it an exception.
    """

    __module__ = "softmargin"


def warn_unless_converged(fit: Solution, method: str, tol: float) -> None:
    """Warn at the line that called this function's caller."""
    if fit.status != "converged":
        message = f"{method} is not certified: {diagnosis(fit, method, tol)}"
        warnings.warn(message, ConvergenceWarning, stacklevel=3)


def diagnosis(fit: Solution, method: str, tol: float) -> str:
    found, least = fit.certificate, fit.certificate._gap_with_rounding
    if found._negative_curvature:
        return (
            "the kernel shows negative curvature, so the problem is not convex. "
            "Use a symmetric, positive semidefinite kernel, computed in float64."
        )
    if fit.gap is None:
        return (
            f"it took {fit.steps} steps, and a primal method has no lower bound to "
            "stop on. Use method='auto' for a certified fit."
        )
    if isinstance(fit.problem, ReducedHull) and found.primal >= 0:
        return (
            f"after {fit.steps} steps it has no better model than w = 0, which may be "
            "the optimum. Raise nu"
            + ", or max_steps" * (fit.status == "max_steps")
            + "."
        )
    remedy, scales = "lower C", "bring C and the weights nearer to 1"
    if isinstance(fit.problem, ReducedHull):
        remedy, scales = "raise nu", "raise the kernel's gamma"
    where = f"after {fit.steps} steps at a gap of {fit.gap:.2g}, above tol={tol:g}"
    is_rounding = least < max(10 * found._noise, 1e-13)
    if least <= tol:
        loose = f"bounds the model's relative error only by {found.model_error:.2g}"
        loose += f", above {model_tolerance(tol):.2g}"
        where = f"after {fit.steps} steps at a gap that meets tol but {loose}"
        if is_rounding:
            return (
                f"the gap meets tol, but float64 {loose}. Standardise the features, "
                f"or {scales}."
            )
        if fit.status == "stalled":
            return (
                f"it stalled {where}. The best model may be nearly constant: "
                "try a larger C or gamma, balance the classes, or raise tol."
            )
    elif is_rounding:
        return (
            f"float64 resolves this gap only to about {least:.0e}, "
            f"and tol is {tol:g}. Standardise the features, {remedy} or raise tol."
        )
    other = "" if method == "auto" else ", or use method='auto'"
    if fit.status == "max_steps":
        return f"it ran out {where}. Raise max_steps, standardise the features{other}."
    return f"it stalled {where}. Standardise the features, {remedy}{other}."
