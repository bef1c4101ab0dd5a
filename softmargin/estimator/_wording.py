"""An audit in words: the problem that a model posed, and what to do about its fit."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import is_classifier, is_regressor
from sklearn.linear_model import SGDClassifier
from sklearn.svm import LinearSVR, NuSVC

from .._types import Matrix, Vector
from ._base import Estimator
from ._reading import LIBSVM, effective_C, fitted_gamma, has_kernel, penalises_b, uses_C

# A ratio of scales beyond which the usual solvers are seen to suffer.
ILL_SCALED = 100
LARGE_C = 1000


def describe(model: Any, X: Matrix, weights: Vector) -> str:
    linear, settings = not has_kernel(model), model.get_params()
    parts = [_loss(model), "linear" if linear else _kernel(model, X)]
    if "nu" in settings:
        parts.append(f"nu = {model.nu:.4g}")
    elif is_regressor(model):
        parts.append(f"epsilon = {model.epsilon:.4g}")
    if uses_C(model):
        parts.append(f"C = {effective_C(model, len(weights)):.4g}")
    if isinstance(model, SGDClassifier):
        parts[-1] += f" (1 / (alpha × {len(weights)} points))"
    if penalises_b(model):
        scale = model.intercept_scaling
        parts.append("b penalised" + f" as b / {scale:g}" * (scale != 1))
    else:
        parts.append("b free" if settings.get("fit_intercept", True) else "b = 0")
    if settings.get("class_weight") and isinstance(model, NuSVC):
        parts.append("class weights ignored")
    elif settings.get("class_weight"):
        parts.append(
            "balanced classes"
            if isinstance(model.class_weight, str)
            else "class weights"
        )
    if (weights != 1).any():
        parts.append("sample weights")
    if is_classifier(model) and (k := len(model.classes_)) > 2:
        parts.append(f"{k} classes, one against {'the rest' if linear else 'one'}")
    return ", ".join(parts)


def is_squared(model: Any) -> bool:
    return bool(getattr(model, "loss", "").startswith("squared"))


def plain_loss(model: Any) -> str:
    return "epsilon_insensitive" if is_regressor(model) else "hinge"


def _loss(model: Any) -> str:
    if not (is_classifier(model) or is_regressor(model)):
        return "one class"
    return f"{'squared ' * is_squared(model)}{plain_loss(model)} loss".replace("_", "-")


def _kernel(model: Any, X: Matrix) -> str:
    if callable(model.kernel):
        return "custom kernel"
    if model.kernel == "linear":
        return "linear"
    settings = {
        "precomputed": "",
        "rbf": " (gamma = {gamma:.4g})",
        "sigmoid": " (gamma = {gamma:.4g}, coef0 = {coef0:g})",
        "poly": " (degree {degree}, gamma = {gamma:.4g}, coef0 = {coef0:g})",
    }[model.kernel]
    gamma = fitted_gamma(model, X)
    values = {"gamma": gamma, "coef0": model.coef0, "degree": model.degree}
    return f"{model.kernel} kernel{settings.format(**values)}"


def distance(excess: float, optimum: float) -> str:
    """Coarse on purpose: an unconverged fit's digits differ between machines."""
    if optimum <= 0 and excess >= 0.95:
        return "far above"
    if not np.isfinite(excess):
        return "infinitely far above"
    if excess >= 0.95:
        ratio = float(f"{1 + excess:.2g}")
        return f"about {ratio:,.10g} times"
    return f"about {float(f'{100 * excess:.1g}'):g}% above"


def remedies(model: Any, X: Matrix) -> list[str]:
    """Return the likely causes of a poor fit, each with its cure."""
    given = getattr(model, "kernel", None) == "precomputed"
    found = [] if given else _scaling(X)
    if _ran_out(model) and not isinstance(model, SGDClassifier):
        found.append(f"It stopped at max_iter={model.max_iter}: raise that.")
    if uses_C(model) and LARGE_C <= effective_C(model, X.shape[0]) < np.inf:
        remedy = "a larger alpha" if isinstance(model, SGDClassifier) else "a smaller C"
        found.append(
            f"A large C is hard to solve for: see if {remedy} predicts as well."
        )
    if isinstance(model, SGDClassifier):
        found.append("SGD nears the optimum slowly: set tol=None and raise max_iter.")
    elif not found:
        found.append(f"Lower its tol from {model.tol:g}.")
    if not isinstance(model, Estimator):
        same = [kind.__name__ for kind in LIBSVM if isinstance(model, kind)]
        tool = f"SoftMargin{same[0]}" if same else "softmargin.solve"
        found.append(f"Or refit with {tool}, which certifies its answer.")
    return found


def how_to_be_standard(model: Any) -> list[str]:
    found = []
    if is_squared(model):
        name = "loss" if is_regressor(model) else "hinge"
        found.append(f"For the plain {name}, pass loss={plain_loss(model)!r}.")
    if penalises_b(model):
        what = "X and y" if is_regressor(model) else "X"
        found.append(
            f"To ease the penalty on b, centre {what} or raise intercept_scaling."
        )
    if model.fit_intercept:
        tool = "SoftMarginSVR" if isinstance(model, LinearSVR) else "SoftMarginSVC"
        found.append(f"{tool}(kernel='linear') solves the standard problem.")
    return found


def too_many_flagged(model: Any, X: Any, weights: Vector) -> list[str]:
    share = weights @ (model.predict(X) < 0) / weights.sum()
    if share <= model.nu * (1 + 1e-12):
        return []
    return [
        f"It flags {100 * share:.3g}% of its training rows, where the optimum flags "
        f"at most {100 * model.nu:.3g}%: rows on the boundary fall either way. "
        "SoftMarginOneClassSVM keeps them inside."
    ]


def _ran_out(model: Any) -> bool:
    return bool(0 < getattr(model, "max_iter", -1) <= np.max(model.n_iter_))


def _scaling(X: Matrix) -> list[str]:
    if sparse.issparse(X):
        mean = X.mean(axis=0)
        spread = np.sqrt(np.maximum(X.multiply(X).mean(axis=0) - mean**2, 0))
    else:
        mean, spread = X.mean(axis=0), X.std(axis=0)
    varying = spread > 1e-14 * np.abs(mean)
    if not varying.any():
        return []
    mean, spread, found = mean[varying], spread[varying], []
    if (np.abs(mean) > ILL_SCALED * spread).any():
        found.append("The data lies far from the origin: subtract each feature's mean.")
    # Rare words have tiny spreads, and do no harm.
    smallest = 1.0 if sparse.issparse(X) else min(1.0, spread.min())
    if spread.max() > ILL_SCALED * smallest:
        found.append("The features are badly scaled: standardise them and retune C.")
    return found
