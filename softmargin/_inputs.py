"""Turn what people pass into read-only float64 copies, or say what is wrong."""

from collections.abc import Hashable, Mapping, Sequence
from datetime import date, timedelta
from numbers import Real
from typing import Any

import numpy as np
from scipy import sparse

from ._types import Mask, Matrix, Vector

# Squares of sums of such values still fit in a float64.
LARGEST = 1e100
# One against one makes half a million problems of this many classes.
MAX_CLASSES = 1000


def column_names(X: Any) -> list[Hashable] | None:
    return list(X.columns) if hasattr(X, "columns") else None


def as_features(X: Any) -> Matrix:
    """Return X with one row per point. A flat sequence is a single feature."""
    names = column_names(X)
    check_entries(X)
    X = _as_sparse(X) if sparse.issparse(X) else _as_floats(X, "X", names)
    if X.ndim == 1:
        X = X.reshape(-1, 1)
    if X.ndim != 2:
        raise ValueError(f"X has shape {X.shape}; pass a table with a row per point.")
    if X.shape[0] == 0:
        raise ValueError("X has no rows; pass a table with a row per point.")
    if X.shape[1] == 0:
        raise ValueError("X has no columns; pass at least one feature.")
    check_finite(X, names)
    for part in (X.data, X.indices, X.indptr) if sparse.issparse(X) else (X,):
        part.flags.writeable = False
    return X


def as_new_points(X: Any, d: int, names: Sequence[Hashable] | None) -> Matrix:
    """Return points to predict, with the columns that the fit was made on."""
    if names is not None:
        X = in_order(X, list(names))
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
    check_present(values, name)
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
    check_present(y, "y")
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


def as_targets(y: Any, n: int) -> Vector:
    check_present(y, "y")
    check_entries(y, "y")
    y = as_vector(y, "y", n)
    if np.abs(y).max() > LARGEST:
        raise ValueError(f"y exceeds {LARGEST:g}; rescale it.")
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
    if y.min() > 0:
        if not counted.any():
            raise ValueError("Every weight is zero; give some point a positive one.")
    elif not ((counted & (y > 0)).any() and (counted & (y < 0)).any()):
        raise ValueError(
            "one class has no weight; give some point of each class a positive weight."
        )
    return weights


def as_C(C: Any) -> float:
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


def check_class_count(count: int, name: str) -> None:
    if count > MAX_CLASSES:
        raise ValueError(
            f"{name} has {count} classes, and the limit is {MAX_CLASSES}. If it is a "
            "measurement or an identifier, pass the column of classes; otherwise "
            "merge the rare ones."
        )


def check_present(values: Any, name: str) -> None:
    """Refuse labels or weights that have a missing value."""
    missing = _missing(values, name)
    if missing.ndim and missing.any():
        titles = column_names(values) or [getattr(values, "name", None)]
        if len(titles) == 1 and titles[0] is not None:
            name = f"Column {titles[0]!r} of {name}"
        row = missing.argmax()
        raise ValueError(f"{name} is missing in row {row}; fill it or drop the row.")


def check_entries(X: Any, name: str = "X") -> None:
    """Refuse what a conversion to floats would hide: masks, NaT and dates."""
    if sparse.issparse(X) or _holds_only_numbers(X):
        return
    names, missing = column_names(X), _missing(X, name)
    if missing.ndim not in (1, 2):
        return
    if missing.any():
        row, column = np.argwhere(missing.reshape(len(missing), -1))[0]
        raise _missing_error(f"{_column(column, names)} of {name}", row)
    # The first row shows each column's type.
    first = X.iloc[:1].astype(object) if hasattr(X, "iloc") else _as_array(X, name)[:1]
    for column, value in enumerate(np.ravel(first)):
        if isinstance(value, date | timedelta | np.datetime64 | np.timedelta64):
            raise ValueError(
                f"{_column(column, names)} holds {str(value)!r}, a date or a "
                "duration; pass a number, such as the days since some start."
            )


def _holds_only_numbers(X: Any) -> bool:
    types = getattr(X, "dtypes", None) if hasattr(X, "columns") else None
    if types is None:
        types = [getattr(X, "dtype", None)]
    plain = all(isinstance(each, np.dtype) and each.kind in "biuf" for each in types)
    return plain and not np.ma.is_masked(X)


def _missing(values: Any, name: str) -> Mask:
    """Mark NaN, None, NaT, pandas' NA and masked entries."""
    if hasattr(values, "isna"):
        return np.asarray(values.isna())
    array = _as_array(values, name)
    is_list = isinstance(values, list | tuple)
    if is_list and array.dtype.kind in "US":
        # Beside text, NumPy turns NaN into the word "nan".
        array = np.array(values, dtype=object)
    if array.dtype.kind in "OT":
        found = map(_is_missing, array.flat)
        missing = np.fromiter(found, bool, array.size).reshape(array.shape)
    else:
        missing = np.asarray(array != array)
    if np.ma.isMaskedArray(values):
        return missing | np.ma.getmaskarray(values)
    if is_list and any(map(np.ma.isMaskedArray, values)):
        return missing | np.array([np.ma.getmaskarray(row) for row in values])
    return missing


def _is_missing(value: Any) -> bool:
    try:
        return value is None or value is np.ma.masked or bool(value != value)
    except TypeError:  # pandas' NA has no truth value.
        return True
    except ValueError:  # An array, which is refused later as not a number.
        return False


def _missing_error(where: str, row: int) -> ValueError:
    return ValueError(
        f"{where} is missing (NaN) in row {row}; fill it or drop the row."
    )


def in_order(X: Any, names: list[Hashable]) -> Any:
    """Put the columns of a table, or the entries of labelled rows, in this order."""
    if isinstance(X, list | tuple):
        return [in_order(row, names) if hasattr(row, "iloc") else row for row in X]
    given = column_names(X)
    if given is None and hasattr(X, "iloc") and len(names) > 1:
        given = list(X.index)
        if set(given) != set(names) and X.index.dtype.kind in "iu":
            return X  # These are positions, not names.
    if given is None or given == names:
        return X
    if set(given) != set(names):
        raise ValueError(f"X has columns {given}; pass the fit's own, {names}.")
    return X[names]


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


def _as_array(values: Any, name: str) -> Matrix:
    try:
        return np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name} has rows of unequal length; fill them.") from error


def _as_floats(values: Any, name: str, names: list[Hashable] | None = None) -> Matrix:
    array = _as_array(values, name)
    if array.dtype.kind in "cmM":
        raise ValueError(f"{name} holds {array.dtype} values; pass real numbers.")
    try:
        return np.array(array, dtype=float, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        place, value = next(p for p in np.ndenumerate(array) if not _is_number(p[1]))
        where = _column(place[1], names) if len(place) == 2 else name
        raise ValueError(
            f"{where} holds {str(value)!r}, which is not a number; "
            "encode text as numbers, and fill or drop missing values."
        ) from error


def _column(index: int, names: list[Hashable] | None) -> str:
    return f"Column {names[index]!r}" if names else f"Column {index}"


def check_finite(X: Matrix, names: list[Hashable] | None) -> None:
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
        raise _missing_error(where, row)
    if np.isinf(values[first]):
        raise ValueError(
            f"{where} holds infinity in row {row}; replace it or drop the row."
        )
    raise ValueError(f"{where} exceeds {LARGEST:g} in row {row}; rescale the column.")
