"""What `==` means: equal shapes, then values that agree at the precision they were printed with."""

import math
from fractions import Fraction

import numpy as np

from lessonpress.base.budget import PYTHON_STEP, spend
from lessonpress.checks.claims.quoted.checkfiles import Tolerance
from lessonpress.numeric.expressions.stating import Figure
from lessonpress.numeric.expressions.values import EXACT_IN_FLOAT, Value, as_floats
from lessonpress.numeric.numbers import Number, is_exact, rounds_to, without_trailing_zeros

RELATIVE_NOISE = 1e-9
"""Between two computed floats, neither of which was printed."""
TRUSTED_DIGITS = 13


def agrees(figure: Figure, computed: float, tolerance: Tolerance | None) -> bool:
    number = figure.number
    if isinstance(computed, float) and not math.isfinite(computed):
        return False
    exact: Fraction | float = computed if isinstance(computed, float) else Fraction(computed)
    if number.digits > TRUSTED_DIGITS and number.step == 1:
        is_round = without_trailing_zeros(number).digits <= TRUSTED_DIGITS
        if (
            isinstance(computed, float)
            and abs(computed) >= EXACT_IN_FLOAT
            and not (is_round or tolerance)
        ):
            raise ValueError(
                "floats and arrays are not exact beyond 2⁵³, so use single whole numbers, "
                "such as 10**9 for 1e9"
            )
        # The allowance for a float's noise would hide a wrong last digit.
        exact = Fraction(str(computed + 0))
    if is_exact(number.value, exact):
        return True
    if tolerance:
        reach = tolerance.amount * (abs(Fraction(exact)) if tolerance.relative else figure.unit)
        return rounds_to(Number(number.value, 2 * reach), exact)
    return rounds_to(number, exact)


def _items(value: Value) -> list[Value] | None:
    if isinstance(value, np.ndarray):
        return list(value) if value.ndim > 1 else value.tolist()
    return list(value) if isinstance(value, tuple) else None


def equals_figures(figures: Value, computed: Value, tolerance: Tolerance | None) -> bool:
    """`figures` is one `Figure`, or nested lists of them."""
    spend(10 * PYTHON_STEP)
    if isinstance(figures, Figure):
        return isinstance(computed, int | float) and agrees(figures, computed, tolerance)
    if not isinstance(computed, np.ndarray | tuple) or len(computed) != len(figures):
        return False
    pairs = zip(figures, _items(computed) or [], strict=True)
    return all(equals_figures(part, item, tolerance) for part, item in pairs)


def _are_whole(values: Value) -> bool:
    """Of a size at which noise cannot have made them so."""
    return bool(np.all((np.abs(values) < 10**TRUSTED_DIGITS) & (values == np.rint(values))))


def equals(left: Value, right: Value, tolerance: Tolerance | None) -> bool:
    spend(PYTHON_STEP)
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and all(
            equals(left[key], right[key], tolerance) for key in left
        )
    if isinstance(left, tuple) or isinstance(right, tuple):
        first, second = _items(left), _items(right)
        if first is None or second is None or len(first) != len(second):
            return False
        return all(equals(a, b, tolerance) for a, b in zip(first, second, strict=True))
    if not all(isinstance(side, int | float | np.ndarray) for side in (left, right)):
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
    share = RELATIVE_NOISE
    distance = np.where((a == 0) | (b == 0), 1e-12, largest * 1e-13)
    if tolerance and tolerance.relative:
        share += float(tolerance.amount)
    elif tolerance:
        distance = distance + float(tolerance.amount)
    return bool(np.isclose(b, a, share, distance).all())
