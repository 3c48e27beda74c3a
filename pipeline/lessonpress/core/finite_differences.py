"""Gradients by finite differences, to test the ones that were derived."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lessonpress.base.budget import ARRAY_CALL, spend
from lessonpress.core.arrays import Floats, floats, shaped

Function = Callable[[Floats], ArrayLike]


def numerical_gradient(
    function: Function, x: ArrayLike, upstream: ArrayLike | None = None, step: float = 1e-5
) -> Floats:
    """Central differences of `function(x)`, or of `sum(function(x) * upstream)` for an array."""
    point, step = floats(x), float(step)
    weights = floats(1.0 if upstream is None else upstream, "upstream")
    spend(2 * point.size * (point.size + ARRAY_CALL))

    def moved(index: tuple[int, ...], distance: float) -> float:
        there = point.copy()
        there[index] += distance
        y = floats(function(there), "the function's value")
        if y.shape != weights.shape:
            raise ValueError(f"upstream must have the function's shape, {list(y.shape)}")
        return float((y * weights).sum())

    gradient = np.empty_like(point)
    for index in np.ndindex(point.shape):
        gradient[index] = (moved(index, step) - moved(index, -step)) / (2 * step)
    return gradient


def gradcheck(
    function: Function,
    x: ArrayLike,
    gradient: ArrayLike,
    upstream: ArrayLike | None = None,
    step: float = 1e-5,
    tolerance: float = 1e-6,
) -> bool:
    """Whether `gradient` is within `tolerance * (1 + |n|)` of each numerical derivative n."""
    numerical = numerical_gradient(function, x, upstream, step)
    error = np.abs(shaped(gradient, numerical.shape, "gradient") - numerical)
    is_near = error <= float(tolerance) * (1 + np.abs(numerical))
    return bool((is_near & np.isfinite(numerical)).all())
