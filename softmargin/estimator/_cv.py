"""Choose C by cross-validation, along a warm path."""

import warnings
from numbers import Integral
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn import get_config
from sklearn.metrics import check_scoring
from sklearn.model_selection import check_cv
from sklearn.utils.metadata_routing import (
    MetadataRouter,
    MethodMapping,
    process_routing,
)
from sklearn.utils.parallel import Parallel, delayed

from .._driver.solve import path
from .._inputs import as_C
from .._types import Indices, Vector
from . import _data, _pairs
from ._classifier import Classifier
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
        As in scikit-learn. The default is accuracy. A scorer gets the held-out
        rows as they were given, so a DataFrame keeps its names.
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
    scores_ : array of shape (folds, values of C)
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
        self,
        X: Any,
        y: Any,
        sample_weight: Any = None,
        groups: Any = None,
        **metadata: Any,
    ) -> Self:
        """Score every C on every fold, and refit at the best.

        Parameters
        ----------
        X, y, sample_weight
            As in ``SoftMarginSVC.fit``. The weights count in the scores too. Under
            scikit-learn's metadata routing, a scorer says whether it wants them.
        groups : sequence of length n, optional
            For a splitter that keeps groups together, such as ``GroupKFold``.
        metadata
            Under metadata routing, keywords that the scorer or the splitter requests.
        """
        with self._unchanged_on_error():
            points, labels, weights = self._read(X, y, sample_weight)
            data, Cs = self._training(points, labels, weights), _grid(self.Cs)
            given = None if sample_weight is None else weights
            for_scorer, for_splitter = self._route(given, groups, metadata)
            splitter = check_cv(self.cv, labels, classifier=True)
            folds = list(splitter.split(X, labels, **for_splitter))
            _check_folds(folds, labels, data.weights)
            shared = SoftMarginSVC().get_params().keys() & self.get_params().keys()
            parameters = {name: getattr(self, name) for name in shared}
            if isinstance(self.class_weight, dict):
                # A partial dict would be refused by a fold that misses its class.
                factors = zip(data.classes, data.class_weight, strict=True)
                parameters["class_weight"] = dict(factors)
            search = _Search(
                parameters,
                Cs,
                check_scoring(self, self.scoring),
                for_scorer,
                X if hasattr(X, "shape") else points,
                _as_given(y, labels),
                weights,
            )
            paths = Parallel(n_jobs=self.n_jobs)(
                delayed(_score_path)(search, train, test) for train, test in folds
            )
            failures = [failure for _, found in paths for failure in found]
            self._warn(failures, "fits to the folds", stacklevel=2)
            self.Cs_ = Cs
            self.scores_ = np.array([scores for scores, _ in paths], dtype=float)
            self._choose()
            self._solve(data, self.C_)
        return self

    def get_metadata_routing(self) -> MetadataRouter:
        """Return what scikit-learn's metadata routing sends the splitter and scorer."""
        router = MetadataRouter(owner=type(self).__name__).add_self_request(self)
        to_split = MethodMapping().add(caller="fit", callee="split")
        router.add(splitter=self.cv, method_mapping=to_split)
        if callable(self.scoring):
            to_score = MethodMapping().add(caller="fit", callee="score")
            router.add(scorer=self.scoring, method_mapping=to_score)
        return router

    def _route(
        self, weights: Vector | None, groups: Any, metadata: dict[str, Any]
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """Return the scorer's and the splitter's keyword arguments."""
        weighting = {} if weights is None else {"sample_weight": weights}
        if not get_config()["enable_metadata_routing"]:
            if metadata:
                raise ValueError(
                    f"fit takes {sorted(metadata)} only under metadata routing; call "
                    "sklearn.set_config(enable_metadata_routing=True)."
                )
            return weighting, {"groups": groups}
        grouping = {} if groups is None else {"groups": groups}
        routed = process_routing(self, "fit", **weighting, **grouping, **metadata)
        if callable(self.scoring):
            weighting = dict(routed.scorer.score)
        elif self.scoring is None:
            requests = super().get_metadata_routing().score.requests
            weighting = {} if requests.get("sample_weight") is False else weighting
        return weighting, dict(routed.splitter.split)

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


def _as_given(y: Any, labels: Any) -> Any:
    """Keep a Series and its index. Scorers refuse numbers that are held as objects."""
    if not (hasattr(y, "iloc") and y.ndim == 1):
        return labels
    return y.infer_objects() if labels.dtype != object else y


def _grid(Cs: Any) -> Vector:
    if isinstance(Cs, Integral):
        return np.logspace(-3, 3, int(Cs))
    if len(Cs) == 0:
        raise ValueError("Cs is empty; pass values of C, such as [0.1, 1, 10].")
    return np.unique([as_C(C) for C in Cs])


def _check_folds(folds: list[Any], y: Any, weights: Vector) -> None:
    if not folds:
        raise ValueError("cv gave no folds; pass a list, as a generator runs out.")
    for train, _ in folds:
        if len(kept := np.unique(y[train][weights[train] > 0])) < 2:
            lost = np.setdiff1d(y[weights > 0], kept).tolist()
            raise ValueError(
                f"A fold has no point of the class {lost[0]!r} to train on; "
                "use stratified folds, or drop or merge a class that rare."
            )


class _Search(NamedTuple):
    """What the folds share. X and y are as the caller gave them."""

    parameters: dict[str, Any]
    Cs: Vector
    scorer: Any
    metadata: dict[str, Any]
    X: Any
    y: Any
    weights: Vector


def _score_path(
    search: _Search, train: Indices, test: Indices
) -> tuple[list[float], list[str | None]]:
    """Return one fold's held-out score at each C, and why any fit is uncertified."""
    model = SoftMarginSVC(**search.parameters)
    X_train, X_test = (
        _data.take_points(search.X, rows, train, model.kernel == "precomputed")
        for rows in (train, test)
    )
    y_train, y_test = (_data.take_rows(search.y, rows) for rows in (train, test))
    data = model._training(*model._read(X_train, y_train, search.weights[train]))
    paths: list[list[_pairs.Fits]] = [[] for _ in search.Cs]
    failures = []
    for pair in data.pairs():
        problem = model._problem(data, pair, search.Cs[0])
        solved = path(problem, search.Cs, model._pair_options(data))
        for fits, fit in zip(paths, solved, strict=True):
            failures.append(model._failure(fit))
            fits.append(_pairs.keep(pair, fit, failures[-1]))
    metadata = {
        name: _data.take_rows(value, test)
        if np.shape(value)[:1] == search.weights.shape
        else value
        for name, value in search.metadata.items()
    }
    scores = []
    for C, fits in zip(search.Cs, paths, strict=True):
        model.C = float(C)
        model._store(data, _pairs.joined(fits))
        scores.append(_score(search.scorer, model, X_test, y_test, metadata))
    return scores, failures


def _score(scorer: Any, model: Any, X: Any, y: Any, metadata: dict[str, Any]) -> float:
    """As a grid search does, warn and go on if the scorer takes no weights."""
    try:
        return scorer(model, X, y, **metadata)
    except TypeError as error:
        if "sample_weight" not in metadata or "'sample_weight'" not in str(error):
            raise
    if (metadata.pop("sample_weight") != 1).any():
        message = "The scoring takes no sample_weight, so the scores are unweighted."
        warnings.warn(message, UserWarning, stacklevel=2)
    return scorer(model, X, y, **metadata)
