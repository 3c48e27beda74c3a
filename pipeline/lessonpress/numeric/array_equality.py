"""Equality of computed values that no text states: large arrays, text, tuples and mappings."""

import numpy as np

from lessonpress.base.budget import PYTHON_STEP, spend
from lessonpress.numeric.arrays import as_floats
from lessonpress.numeric.comparison import NOISE_OF_ZERO, Tolerance
from lessonpress.numeric.precision import COMPUTED_NOISE
from lessonpress.numeric.scalars import SCALARS
from lessonpress.numeric.tree import Value


def are_equal(left: Value, right: Value, tolerance: Tolerance | None) -> bool:
    spend(PYTHON_STEP)
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and all(
            are_equal(left[key], right[key], tolerance) for key in left
        )
    if isinstance(left, tuple) or isinstance(right, tuple):
        if not all(isinstance(side, tuple | np.ndarray) for side in (left, right)):
            return False
        pairs = zip(_items(left), _items(right), strict=False)
        return len(left) == len(right) and all(are_equal(a, b, tolerance) for a, b in pairs)
    if not all(isinstance(side, (*SCALARS, np.ndarray)) for side in (left, right)):
        return type(left) is type(right) and bool(left == right)
    if np.shape(left) != np.shape(right):
        return False
    if not tolerance and all(np.asarray(side).dtype.kind != "f" for side in (left, right)):
        return bool(np.all(left == right))
    a, b = as_floats(left), as_floats(right)
    spend(20 * a.size)
    if not tolerance and _are_whole(a) and _are_whole(b):
        return bool(np.all(a == b))
    largest = float(np.abs(a[np.isfinite(a)]).max(initial=0))
    share, distance = COMPUTED_NOISE, np.where((a == 0) | (b == 0), NOISE_OF_ZERO, largest * 1e-13)
    if tolerance and tolerance.relative:
        share += float(tolerance.amount)
    elif tolerance:
        distance = distance + float(tolerance.amount)
    return bool(np.isclose(b, a, share, distance).all())


def _items(value: Value) -> list[Value]:
    return value.tolist() if isinstance(value, np.ndarray) and value.ndim == 1 else list(value)


def _are_whole(values: Value) -> bool:
    """Of a size at which noise cannot have made them so."""
    return bool(np.all((np.abs(values) < 1e13) & (values == np.rint(values))))
