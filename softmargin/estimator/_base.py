"""What the two classifiers share: problems in, SVC's attributes and predictions out."""

import warnings
from collections.abc import Callable, Iterator
from numbers import Integral, Real
from typing import Any, ClassVar

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils._param_validation import Interval, StrOptions
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.validation import check_is_fitted, validate_data

from .._problem import Problem
from .._solution import Solution
from .._solve import ConvergenceWarning, _diagnosis, _Run
from .._space import Space
from .._tiles import Tiles, kernel_tiles
from .._types import Matrix, Vector
from . import _batch, _data, _kernels, _pairs
from ._pairs import Training


class Classifier(ClassifierMixin, BaseEstimator):
    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {
        "kernel": [StrOptions(_kernels.NAMES), callable],
        "degree": [Interval(Integral, 1, None, closed="left")],
        "gamma": [
            StrOptions({"scale", "auto"}),
            Interval(Real, 0, None, closed="neither"),
        ],
        "coef0": [Interval(Real, None, None, closed="neither")],
        "tol": [Interval(Real, 0, 1, closed="neither")],
        "cache_size": [Interval(Real, 0, None, closed="neither")],
        "class_weight": [StrOptions({"balanced"}), dict, None],
        "decision_function_shape": [StrOptions({"ovr", "ovo"})],
        "break_ties": ["boolean"],
    }

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.kernel == "precomputed"
        tags.input_tags.sparse = self.kernel != "precomputed"
        return tags

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "support_")

    def _read(self, X: Any, y: Any, sample_weight: Any) -> tuple[Matrix, Any, Vector]:
        self._validate_params()
        if self.break_ties and self.decision_function_shape == "ovo":
            raise ValueError("break_ties needs decision_function_shape='ovr'.")
        points = _data.read_features(X)
        validate_data(self, X, skip_check_array=True)
        n = points.shape[0]
        return points, _data.read_labels(y, n), _data.read_weights(sample_weight, n)

    def _training(self, X: Matrix, y: Any, weights: Vector) -> Training:
        classes, codes = np.unique(y, return_inverse=True)
        _data.check_classes(classes, codes, weights)
        factors = compute_class_weight(
            self.class_weight, classes=classes, y=y, sample_weight=weights
        )
        if not (np.isfinite(factors) & (factors > 0)).all():
            raise ValueError(
                f"class_weight is {self.class_weight}; give each class a positive one."
            )
        gamma = _kernels.gamma_value(self, X, weights)
        points, kernel = _kernels.points_and_kernel(self, X, gamma)
        weights = weights * factors[codes]
        return Training(points, kernel, gamma, classes, codes, factors, weights)

    @property
    def _cache_bytes(self) -> int:
        return int(self.cache_size * 2**20)

    def _problem(self, data: Training, pair: _pairs.Pair, C: float) -> Problem:
        X, weights = _pairs.take(data.points, pair.rows), data.weights[pair.rows]
        problem = Problem(X, pair.y, C, kernel=data.kernel, weights=weights)
        problem._space.cache_bytes = self._cache_bytes
        if len(data.classes) > 2:
            problem._space.direct_up_to = _batch.DIRECT_UP_TO
        return problem

    def _solve(
        self,
        data: Training,
        C: float,
        max_steps: int | None = None,
        progress: bool = False,
    ) -> None:
        pairs, fits, doubts = data.pairs(), [], []
        batch: Iterator[Solution] = iter(())
        if _batch.is_worthwhile(data, C, self._cache_bytes):
            batch = _batch.fit_pairs(data, pairs, C, self.tol, progress)
        for pair in pairs:
            fit = next(batch, None)
            if fit is None or fit.status != "converged":
                problem, start = self._problem(data, pair, C), fit and fit.alpha
                run = _Run(problem, "auto", self.tol, max_steps, start, 0)
                fit = run.finish(progress)
            fits.append(_pairs.keep(pair, fit))
            if fit.status != "converged":
                doubts.append(_diagnosis(fit, "auto", self.tol))
        self._store(data, fits)
        if doubts:
            share = f" on {len(doubts)} of {len(fits)} pairs of classes"
            warnings.warn(
                f"{type(self).__name__} is not certified{share * (len(fits) > 1)}: "
                + doubts[0].replace("max_steps", "max_iter"),
                ConvergenceWarning,
                stacklevel=3,
            )

    def _store(self, data: Training, fits: list[_pairs.PairFit]) -> None:
        k, n = len(data.classes), len(data.codes)
        support, self.dual_coef_ = _pairs.pack(fits, data.codes, k)
        self.classes_, self.class_weight_ = data.classes, data.class_weight
        self.support_ = support.astype(np.int32)
        self.n_support_ = np.bincount(data.codes[support], minlength=k).astype(np.int32)
        self.intercept_ = np.array([fit.b for fit in fits])
        self.n_iter_ = np.array([fit.steps for fit in fits])
        self.fit_status_ = int(not all(fit.certified for fit in fits))
        self.certificates_ = [fit.certificate for fit in fits]
        self.certificate_ = max(fits, key=_doubt).certificate
        self._gamma = data.gamma
        self._coef = np.array([fit.w for fit in fits]) if data.kernel is None else None
        if isinstance(data.kernel, _kernels.Lookup):
            self._kernel, self.shape_fit_ = None, (n, n)
            self.support_vectors_ = np.empty((0, 0))
        else:
            self._kernel, self.shape_fit_ = data.kernel, data.points.shape
            self.support_vectors_ = data.points[support]

    @property
    def coef_(self) -> Matrix:
        """The weights w of each pair of classes, under the linear kernel."""
        check_is_fitted(self)
        if self._coef is None:
            raise AttributeError("coef_ exists only when kernel='linear'.")
        return self._coef

    def decision_function(self, X: Any) -> Matrix:
        """Return the scores of the rows of X.

        With two classes, the shape is (n,) and a positive score means
        ``classes_[1]``. With more, see ``decision_function_shape``.
        """
        scores = self._pair_scores(X)
        if len(self.classes_) == 2:
            return scores[:, 0]
        if self.decision_function_shape == "ovo":
            return scores
        return np.add(*_pairs.tally(scores, len(self.classes_)))

    def predict(self, X: Any) -> Any:
        """Return, for each row of X, the class that wins the most pairs."""
        votes, tie_breaker = _pairs.tally(self._pair_scores(X), len(self.classes_))
        ranks = votes + tie_breaker if self.break_ties else votes
        return self.classes_[ranks.argmax(axis=1)]

    def _pair_scores(self, X: Any) -> Matrix:
        check_is_fitted(self)
        points = _data.read_features_for(self, X)
        if self._coef is not None:
            return points @ self._coef.T + self.intercept_
        tiles, m = self._tiles(points), points.shape[0]
        sums = _pairs.expansions(tiles, m, self.n_support_, self.dual_coef_)
        return sums + self.intercept_

    def _tiles(self, X: Matrix) -> Callable[[slice], Tiles]:
        """Return a function for the kernel between X and a run of support vectors."""
        if self._kernel is None:
            whole = slice(None)
            return lambda span: iter([(whole, whole, X[:, self.support_[span]])])
        vectors = self.support_vectors_
        # Dense support vectors would be centred, and that would fill a sparse X.
        vectors = sparse.csr_array(vectors) if sparse.issparse(X) else vectors
        space = Space(vectors, self._kernel, intercept=False)
        moved = space.moved(X)
        return lambda span: kernel_tiles(self._kernel, moved, space.points[span])


def _doubt(fit: _pairs.PairFit) -> tuple[bool, float]:
    return not fit.certified, fit.certificate.gap or 0.0
