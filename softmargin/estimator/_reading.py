"""Work out which problems a fitted model was solving, and what it answered."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.base import is_regressor
from sklearn.linear_model import SGDClassifier
from sklearn.svm import SVC, SVR, LinearSVC, LinearSVR, NuSVC, NuSVR, OneClassSVM
from sklearn.utils.class_weight import compute_class_weight

from .._problems.base import BaseProblem
from .._problems.classification import LOSSES, Problem
from .._problems.nu import NuProblem
from .._types import Indices, Matrix, Vector
from . import _data, _kernels, _pairs
from ._base import Estimator
from ._nu_svc import SoftMarginNuSVC, usable_nu

LIBSVM = SVC, NuSVC, SVR, NuSVR, OneClassSVM
NOT_ITS_DATA = "pass the X, y and sample_weight it was fitted on, in the same order."


class Answer(NamedTuple):
    """One problem, with the model's w (or, under a kernel, alpha) and b."""

    name: str
    problem: BaseProblem
    alpha: Vector | None
    w: Vector | None
    b: float


def has_kernel(model: Any) -> bool:
    return isinstance(model, (*LIBSVM, Estimator))


def uses_C(model: Any) -> bool:
    """LIBSVM's ν classifier and one-class SVM have an attribute C that is unused."""
    return is_regressor(model) or "nu" not in model.get_params()


def check_supported(model: Any) -> None:
    name = type(model).__name__
    if has_kernel(model) or isinstance(model, LinearSVR):
        return
    if not isinstance(model, LinearSVC | SGDClassifier):
        raise ValueError(
            f"audit does not know which problem a {name} solves; pass a fitted SVM "
            "from sklearn.svm or softmargin.estimator, or an SGDClassifier, or use "
            "softmargin.certify."
        )
    if reason := _obstacle(model):
        raise ValueError(f"This {name} cannot be audited: {reason}.")


def _obstacle(model: Any) -> str | None:
    if model.penalty != "l2":
        return f"its penalty is {model.penalty!r}, and an SVM's is 'l2'"
    if model.loss not in LOSSES:
        return f"its loss is {model.loss!r}, not 'hinge' or 'squared_hinge'"
    if isinstance(model, LinearSVC):
        joint = model.multi_class == "crammer_singer"
        return "'crammer_singer' is not made of two-class problems" if joint else None
    if model.alpha == 0:
        return "with alpha=0 it has no penalty, and so no margin to maximise"
    if model.early_stopping:
        return "early_stopping held out some rows, and it does not record which"
    if model.learning_rate in ("pa1", "pa2"):
        return "passive-aggressive steps do not minimise an SVM's objective"
    return None


def effective_C(model: Any, n: int) -> float:
    """Return C. SGDClassifier minimises alpha ½‖w‖² plus the mean loss."""
    if isinstance(model, SGDClassifier):
        return 1 / (model.alpha * n)
    return model.C_ if hasattr(model, "C_") else model.C


def fitted_gamma(model: Any, X: Matrix) -> float:
    """Return a kernel model's gamma. SVC has no public record, and ignores weights."""
    if isinstance(model, Estimator):
        return model._gamma
    return _kernels.gamma_value(model, X, np.ones(X.shape[0]))


def penalises_b(model: Any) -> bool:
    return isinstance(model, LinearSVC | LinearSVR) and model.fit_intercept


def with_constant(
    model: Any, X: Matrix, W: Matrix, bs: Vector
) -> tuple[Matrix, Matrix, Vector]:
    """LIBLINEAR appends a constant feature, and b is its weight times its value."""
    column = np.full((X.shape[0], 1), float(model.intercept_scaling))
    X = sparse.hstack([X, column]) if sparse.issparse(X) else np.hstack([X, column])
    return X, np.column_stack([W, bs / model.intercept_scaling]), np.zeros(len(W))


def one_against_rest(
    model: Any, X: Matrix, codes: Indices, weights: Vector, standard: bool = False
) -> Iterator[Answer]:
    """Read a LinearSVC or an SGDClassifier.

    With ``standard``, pair its answers with the plain hinge and a free b instead.
    """
    labels = model.classes_.tolist()
    factors = compute_class_weight(
        model.class_weight,
        classes=model.classes_,
        y=model.classes_[codes],
        # "balanced" counts weights in LinearSVC, but rows in SGDClassifier.
        sample_weight=weights if isinstance(model, LinearSVC) else None,
    )
    W = _data.dense(model.coef_).astype(float)
    bs = np.broadcast_to(model.intercept_, len(W))
    C, intercept = effective_C(model, len(codes)), model.fit_intercept
    if penalises_b(model) and not standard:
        (X, W, bs), intercept = with_constant(model, X, W, bs), False
    for own, w, b in zip([1] if len(W) == 1 else range(len(W)), W, bs, strict=True):
        # With three or more classes, "the rest" lose their class weights.
        rest = factors[0] if len(W) == 1 else 1.0
        problem = Problem(
            X,
            np.where(codes == own, 1, -1),
            C,
            weights=weights * np.where(codes == own, factors[own], rest),
            loss="hinge" if standard else model.loss,
            intercept=intercept,
        )
        yield Answer(f"{labels[own]!r} against the rest", problem, None, w, float(b))


def one_against_one(
    model: Any, X: Matrix, codes: Indices, weights: Vector
) -> Iterator[Answer]:
    """Read an SVC, a NuSVC or one of this package's classifiers."""
    labels, dual_coef = model.classes_.tolist(), _data.dense(model.dual_coef_)
    if isinstance(model, LIBSVM) and len(model.n_support_) < len(labels):
        raise ValueError(
            "A class has zero weight, so SVC's attributes do not match its classes_; "
            "drop that class's rows and refit."
        )
    support = support_rows(model, X, weights, codes)
    points, kernel = _kernels.points_and_kernel(model, X, fitted_gamma(model, X))
    # NuSVC takes class weights, and ignores them.
    factors = model.class_weight_[codes] ** (not isinstance(model, NuSVC))
    weights = weights * factors
    W = _data.dense(model.coef_) if kernel is None else None
    weighted = np.bincount(codes, weights) > 0
    for pair in _pairs.pairs(np.where(weighted[codes], codes, -1), len(labels)):
        index = _pairs.position(pair.positive, pair.negative, len(labels))
        rows, y = pair.rows, pair.y
        given: dict[str, Any] = {"kernel": kernel, "weights": weights[rows]}
        alpha, rho = y * _pairs.unpack(support, dual_coef, codes, pair), 1.0
        problem: BaseProblem
        if isinstance(model, NuSVC | SoftMarginNuSVC):
            own = np.where(weights[rows] > 0, factors[rows], 1)
            nu = usable_nu(model.nu, y, weights[rows], own)
            problem = NuProblem(_pairs.take(points, rows), y, nu, **given)
            # The model was divided by ρ, and its multipliers with it.
            rho = nu * weights[rows].sum() / alpha.sum()
        else:
            given["loss"] = getattr(model, "loss", "hinge")
            given["intercept"] = getattr(model, "fit_intercept", True)
            C = effective_C(model, len(codes))
            problem = Problem(_pairs.take(points, rows), y, C, **given)
        if (rho * alpha > problem._dual.upper * problem._unit * (1 + 1e-9)).any():
            raise ValueError(f"The model has a multiplier above C; {NOT_ITS_DATA}")
        name = f"{labels[pair.positive]!r} against {labels[pair.negative]!r}"
        b = rho * float(model.intercept_[index])
        if W is None:
            yield Answer(name, problem, rho * alpha, None, b)
        else:
            yield Answer(name, problem, None, rho * W[index], b)


def support_rows(
    model: Any, X: Matrix, weights: Vector, codes: Indices | None = None
) -> Indices:
    """Return the support vectors' rows, having checked that they are in X."""
    if X.shape[0] != model.shape_fit_[0]:
        raise ValueError(
            f"X has {X.shape[0]} rows, but the model saw {model.shape_fit_[0]}; "
            + NOT_ITS_DATA
        )
    support, vectors = model.support_, model.support_vectors_
    if isinstance(model, LIBSVM) and len(support) and not weights.all():
        if not vectors.shape[0]:
            raise ValueError(
                "With a zero sample_weight and a precomputed or callable kernel, "
                f"{type(model).__name__} predicts from the wrong rows; "
                "drop those rows and refit."
            )
        # LIBSVM drops the rows without weight, and numbers those that are left.
        support = np.flatnonzero(weights).take(support, mode="clip")
    same = codes is None or np.array_equal(
        codes[support], np.arange(len(model.classes_)).repeat(model.n_support_)
    )
    if same and vectors.shape[0]:
        # A Pipeline's transform may round differently from its fit_transform.
        same = abs(X[support] - vectors).max() <= 1e-6 * abs(vectors).max()
    if not same:
        raise ValueError(f"The model's support vectors are not in X, y; {NOT_ITS_DATA}")
    return support
