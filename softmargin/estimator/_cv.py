"""Choose C by cross-validation, along a warm path."""

import warnings
from numbers import Integral
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.metrics import check_scoring
from sklearn.model_selection import check_cv
from sklearn.utils._param_validation import Interval
from sklearn.utils.parallel import Parallel, delayed

from .._c_path import c_path
from .._inputs import as_price
from .._types import Indices, Matrix, Vector
from . import _pairs
from ._base import Classifier
from ._svc import SoftMarginSVC


class SoftMarginSVCCV(Classifier):
    """A ``SoftMarginSVC`` that chooses C by cross-validation, then refits.

    In each fold, the fits share their kernel values and each starts from the last.
    A scaler placed before this classifier in a Pipeline sees every fold; to keep
    it inside the folds, or to tune gamma as well, use ``GridSearchCV``.

    Parameters
    ----------
    Cs : int or sequence of floats
        The values of C, or how many to space logarithmically from 0.001 to 1000.
    cv : int, splitter or iterable of (train, test)
        As in scikit-learn. A number means that many stratified folds, unshuffled.
    scoring : str or callable, optional
        As in scikit-learn. The default is accuracy.
    n_jobs : int, optional
        How many folds to run at once.
    kernel, degree, gamma, coef0, tol, cache_size, class_weight
        As in ``SoftMarginSVC``.
    decision_function_shape, break_ties
        As in ``SoftMarginSVC``.

    Attributes
    ----------
    Cs_ : array
        The values tried, in increasing order.
    scores_ : array of shape (folds, prices)
        The held-out scores.
    C_ : float
        The smallest C with the best mean score. The other attributes, those of
        ``SoftMarginSVC``, describe the fit to all the data at this C.
    best_score_ : float
        That mean. It was used to choose, so it flatters the model.
    at_edge_ : bool
        Whether ``C_`` is an end of the grid, with values of C beyond it untried.
        ``fit`` warns if so.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> model = SoftMarginSVCCV(Cs=[0.001, 1, 1000], kernel="linear")
    >>> model = model.fit(*load_iris(return_X_y=True))
    >>> model.C_, model.scores_.shape, model.at_edge_
    (1.0, (5, 3), False)
    """

    __module__ = "softmargin.estimator"

    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {
        **Classifier._parameter_constraints,
        "Cs": [Interval(Integral, 2, None, closed="left"), "array-like"],
        "cv": ["cv_object"],
        "scoring": [str, callable, None],
        "n_jobs": [Integral, None],
    }

    def __init__(
        self,
        *,
        Cs: Any = 13,
        cv: Any = 5,
        scoring: Any = None,
        n_jobs: int | None = None,
        kernel: Any = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        tol: float = 1e-6,
        cache_size: float = 200,
        class_weight: Any = None,
        decision_function_shape: str = "ovr",
        break_ties: bool = False,
    ) -> None:
        self.Cs = Cs
        self.cv = cv
        self.scoring = scoring
        self.n_jobs = n_jobs
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.tol = tol
        self.cache_size = cache_size
        self.class_weight = class_weight
        self.decision_function_shape = decision_function_shape
        self.break_ties = break_ties

    def fit(
        self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None
    ) -> Self:
        """Score every C on every fold, and refit at the best.

        Parameters
        ----------
        X, y, sample_weight
            As in ``SoftMarginSVC.fit``. The weights count in the scores too.
        groups : sequence of length n, optional
            For a splitter that keeps groups together, such as ``GroupKFold``.
        """
        X, y, weights = self._read(X, y, sample_weight)
        data, Cs = self._training(X, y, weights), _grid(self.Cs)
        folds = list(check_cv(self.cv, y, classifier=True).split(X, y, groups))
        _check_folds(folds, y, weights)
        shared = SoftMarginSVC().get_params().keys() & self.get_params().keys()
        model = {name: getattr(self, name) for name in shared}
        scorer = check_scoring(self, self.scoring)
        scores = Parallel(n_jobs=self.n_jobs)(
            delayed(_score_path)(model, Cs, scorer, X, y, weights, train, test)
            for train, test in folds
        )
        self.Cs_, self.scores_ = Cs, np.array(scores, dtype=float)
        self._choose()
        self._solve(data, self.C_)
        return self

    def _choose(self) -> None:
        Cs, means = self.Cs_, self.scores_.mean(axis=0)
        if np.isnan(means).any():
            raise ValueError(
                "A fold's score is NaN; use fewer folds, so that each holds every "
                "class, or another scoring."
            )
        # Means that differ only by the order of their sums are ties.
        tied = np.isclose(means, means.max(), rtol=1e-12, atol=0)
        best = int(tied.argmax())
        self.C_, self.best_score_ = float(Cs[best]), float(means[best])
        self.at_edge_ = best in (0, len(Cs) - 1) and bool(np.isfinite(self.C_))
        if self.at_edge_:
            advice = f"add {'larger' if best else 'smaller'} values to Cs"
            if tied.all():
                advice = "every C scored the same, so widen Cs or try another scoring"
            message = f"The best C, {self.C_:g}, is at the edge of the grid; {advice}."
            warnings.warn(message, UserWarning, stacklevel=3)


def _grid(Cs: Any) -> Vector:
    if isinstance(Cs, Integral):
        return np.logspace(-3, 3, int(Cs))
    if len(Cs) == 0:
        raise ValueError("Cs is empty; pass values of C, such as [0.1, 1, 10].")
    return np.unique([as_price(C) for C in Cs])


def _check_folds(folds: list[Any], y: Any, weights: Vector) -> None:
    if not folds:
        raise ValueError("cv gave no folds; pass a list, as a generator runs out.")
    for train, _ in folds:
        if len(lost := np.setdiff1d(y, y[train][weights[train] > 0]).tolist()):
            raise ValueError(
                f"A fold has no point of the class {lost[0]!r} to train on; "
                "use stratified folds, or drop or merge a class that rare."
            )


def _score_path(
    parameters: dict[str, Any],
    Cs: Vector,
    scorer: Any,
    X: Matrix,
    y: Any,
    weights: Vector,
    train: Indices,
    test: Indices,
) -> list[float]:
    """Return one fold's held-out score at each C."""
    model = SoftMarginSVC(**parameters)
    X_train, X_test = X[train], X[test]
    if model.kernel == "precomputed":
        X_train, X_test = X_train[:, train], X_test[:, train]
    data = model._training(X_train, y[train], weights[train])
    paths = []
    for pair in data.pairs():
        path = c_path(model._problem(data, pair, Cs[0]), Cs, model.tol)
        paths.append([_pairs.keep(pair, fit) for fit in path])
    # Not every scorer takes weights, so pass them only where they matter.
    weighting = {} if (weights == 1).all() else {"sample_weight": weights[test]}
    scores = []
    for C, fits in zip(Cs, zip(*paths, strict=True), strict=True):
        model.C = float(C)
        model._store(data, list(fits))
        scores.append(scorer(model, X_test, y[test], **weighting))
    return scores
