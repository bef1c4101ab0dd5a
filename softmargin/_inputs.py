"""Turn what people pass into read-only float64 copies, or say what is wrong."""

from collections.abc import Hashable, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
from scipy import sparse

from ._types import Matrix, Vector

# Squares of sums of such values still fit in a float64.
LARGEST = 1e100


def column_names(X: Any) -> list[Hashable] | None:
    return list(X.columns) if hasattr(X, "columns") else None


def as_features(X: Any) -> Matrix:
    """Return X with one row per point. A flat sequence is a single feature."""
    names = column_names(X)
    X = _as_sparse(X) if sparse.issparse(X) else _as_floats(X, "X", names)
    if X.ndim == 1:
        X = X.reshape(-1, 1)
    if X.ndim != 2:
        raise ValueError(f"X has shape {X.shape}; pass a table with a row per point.")
    if X.shape[0] == 0:
        raise ValueError("X has no rows; pass a table with a row per point.")
    if X.shape[1] == 0:
        raise ValueError("X has no columns; pass at least one feature.")
    _check_finite(X, names)
    for part in (X.data, X.indices, X.indptr) if sparse.issparse(X) else (X,):
        part.flags.writeable = False
    return X


def as_new_points(X: Any, d: int, names: Sequence[Hashable] | None) -> Matrix:
    """Return points to predict, with the columns that the fit was made on."""
    given = column_names(X)
    if names is not None and given is not None and given != list(names):
        if set(given) != set(names):
            raise ValueError(f"X has columns {given}; pass the fit's own, {names}.")
        X = X[list(names)]
    points = as_features(X)
    if points.shape == (d, 1) and np.ndim(X) == 1:
        return points.T
    if points.shape[1] != d:
        raise ValueError(
            f"X has shape {np.shape(X)}, but the fit has {d} features; "
            "pass a row per point, with the same columns."
        )
    return points


def as_vector(values: Any, name: str, length: int, per: str = "row of X") -> Vector:
    """Return a finite vector, given as a sequence, a row or a column."""
    vector = _as_floats(values, name)
    if vector.size != length or np.squeeze(vector).ndim > 1:
        raise ValueError(
            f"{name} has shape {vector.shape}; pass {length} values, one per {per}."
        )
    vector = vector.ravel()
    if not np.isfinite(vector).all():
        raise ValueError(
            f"{name} holds NaN or infinity at position "
            f"{np.argmin(np.isfinite(vector))}; replace or drop it."
        )
    vector.flags.writeable = False
    return vector


def as_labels(y: Any, n: int) -> Vector:
    given = np.asarray(y)
    if given.dtype.kind in "OUS" and not all(map(_is_number, given.flat)):
        found = sorted({str(label) for label in given.flat})
        raise ValueError(_wrong_labels([repr(label) for label in found]))
    y = as_vector(y, "y", n)
    if y.min() == y.max():
        raise ValueError("y has one class; pass points of both classes, -1 and +1.")
    if ((y != 1) & (y != -1)).any():
        raise ValueError(_wrong_labels([f"{label:g}" for label in np.unique(y)]))
    return y


def as_weights(weights: Any, y: Vector) -> Vector:
    if isinstance(weights, str | Mapping):
        raise ValueError(
            f"weights is {weights!r}; pass one weight per point, such as "
            "np.where(y > 0, 5, 1), or give SoftMarginSVC a class_weight."
        )
    if weights is None:
        ones = np.ones_like(y)
        ones.flags.writeable = False
        return ones
    weights = as_vector(weights, "weights", len(y))
    if weights.min() < 0:
        raise ValueError(
            f"weights is negative at position {weights.argmin()}; "
            "pass 0 to leave a point out."
        )
    if weights.max() > LARGEST:
        raise ValueError(f"weights exceeds {LARGEST:g}; rescale it.")
    counted = weights > 0
    if not ((counted & (y > 0)).any() and (counted & (y < 0)).any()):
        raise ValueError(
            "one class has no weight; give some point of each class a positive weight."
        )
    return weights


def as_price(C: Any) -> float:
    if not (_is_number(C) and float(C) > 0):
        raise ValueError(
            f"C is {C!r}; pass a positive number, or float('inf') for the hard margin."
        )
    if not (1 / LARGEST <= float(C) <= LARGEST or float(C) == np.inf):
        raise ValueError(
            f"C is {C!r}; keep it between {1 / LARGEST:g} and {LARGEST:g}, "
            "or pass float('inf') for the hard margin."
        )
    return float(C)


def as_count(value: Any, name: str) -> int:
    if not (isinstance(value, Real) and 1 <= float(value) < np.inf and value % 1 == 0):
        raise ValueError(f"{name} is {value!r}; pass a positive whole number.")
    return int(float(value))


def as_generator(seed: Any) -> np.random.Generator:
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError) as error:
        raise ValueError(f"seed is {seed!r}; pass 0, 1, 2, ...") from error


def _wrong_labels(found: list[str]) -> str:
    need = "but Problem needs -1 and +1"
    if found == ["0", "1"]:
        return f"y holds 0 and 1, {need}; pass 2 * y - 1."
    if len(found) == 2:
        first, second = found
        return (
            f"y holds {first} and {second}, {need}; "
            f"pass np.where(np.asarray(y) == {second}, 1, -1)."
        )
    shown = ", ".join(found[:5]) + (", ..." if len(found) > 5 else "")
    return (
        f"y holds {shown}, {need}; for other labels or more classes use "
        "softmargin.estimator.SoftMarginSVC."
    )


def _is_number(value: Any) -> bool:
    try:
        float(value)
    except (TypeError, ValueError, OverflowError):
        return False
    return True


def _as_sparse(X: Matrix) -> Matrix:
    if X.dtype.kind == "c":
        raise ValueError("X holds complex numbers; pass real ones.")
    X = sparse.csr_array(X if X.ndim == 2 else X.reshape(-1, 1), dtype=float, copy=True)
    X.sum_duplicates()
    return X


def _as_floats(values: Any, name: str, names: list[Hashable] | None = None) -> Matrix:
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name} has rows of unequal length; fill them.") from error
    if array.dtype.kind in "cmM":
        raise ValueError(f"{name} holds {array.dtype} values; pass real numbers.")
    try:
        floats = np.array(array, dtype=float, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        place, value = next(p for p in np.ndenumerate(array) if not _is_number(p[1]))
        where = _column(place[1], names) if len(place) == 2 else name
        raise ValueError(
            f"{where} holds {str(value)!r}, which is not a number; "
            "encode text as numbers, and fill or drop missing values."
        ) from error
    if np.ma.is_masked(values):
        floats[values.mask] = np.nan
    return floats


def _column(index: int, names: list[Hashable] | None) -> str:
    return f"Column {names[index]!r}" if names else f"Column {index}"


def _check_finite(X: Matrix, names: list[Hashable] | None) -> None:
    values = X.data if sparse.issparse(X) else X.ravel()
    with np.errstate(all="ignore"):
        # One pass clears nearly every table.
        if values @ values < LARGEST**2 or (fine := np.abs(values) <= LARGEST).all():
            return
    first = int(np.argmin(fine))
    if sparse.issparse(X):
        row, column = (
            int(np.searchsorted(X.indptr, first, "right")) - 1,
            X.indices[first],
        )
    else:
        row, column = divmod(first, X.shape[1])
    where = f"{_column(column, names)} of X"
    if np.isnan(values[first]):
        raise ValueError(
            f"{where} is missing (NaN) in row {row}; fill it or drop the row."
        )
    if np.isinf(values[first]):
        raise ValueError(
            f"{where} holds infinity in row {row}; replace it or drop the row."
        )
    raise ValueError(f"{where} exceeds {LARGEST:g} in row {row}; rescale the column.")
