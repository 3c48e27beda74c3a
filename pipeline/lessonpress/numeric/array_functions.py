"""The built-in functions on arrays. `scalars` has those on single numbers.

NumPy's own are wrapped, since they take `out`, `dtype` and sizes that nothing would bound.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any
from warnings import catch_warnings

import numpy as np

from lessonpress import core
from lessonpress.base.budget import reserve, spend
from lessonpress.core.arrays import floats, whole
from lessonpress.numeric import scalars
from lessonpress.numeric.array_operators import (
    OPERATORS,
    broadcast,
    matrix_product,
    multiply,
    raising_errors,
    snapped,
    whole_if_exact,
)
from lessonpress.numeric.arrays import Array, as_array, as_floats, normalized, without_fractions
from lessonpress.numeric.tree import Value

Function = Callable[..., Any]


@raising_errors
def apply(function: Function, values: Sequence[Value], keywords: Mapping[str, Value]) -> Value:
    """Call code that works in floats and arrays: one of these, or one of the project's own."""
    named = {name: without_fractions(value) for name, value in keywords.items()}
    with catch_warnings(action="ignore"):
        return normalized(function(*map(without_fractions, values), **named))


def _axis(axis: Value) -> int | None:
    return None if axis is None else whole(axis, "axis", None)


def _each(function: Function, cost: int = 10) -> Function:
    def apply(x: Value) -> Value:
        array = as_floats(x)
        spend(cost * array.size)
        return function(array)

    return apply


def _to_whole(function: Function) -> Function:
    return lambda x: function(snapped(as_array(x)))


def _along(function: Function, default: int | None = None, cost: int = 2) -> Function:
    def apply(x: Value, axis: Value = default, keepdims: bool = False) -> Value:
        array = as_array(x)
        spend(cost * array.size)
        options = {"keepdims": True} if keepdims else {}
        return whole_if_exact(function(as_floats(array), axis=_axis(axis), **options), array)

    return apply


def _spread(function: Function) -> Function:
    return lambda x, axis=None, keepdims=False, ddof=0: function(
        as_floats(x), axis=_axis(axis), keepdims=bool(keepdims), ddof=whole(ddof, "ddof")
    )


def _total(on_arrays: Function, on_two: Function, start: int) -> Function:
    def apply(x: Value, axis: Value = None, keepdims: bool = False) -> Value:
        is_short = isinstance(x, np.ndarray) and x.ndim == 1 and x.size <= 1000
        if axis is not None or keepdims or not (is_short or isinstance(x, tuple)):
            return _along(on_arrays)(x, axis, keepdims)
        # In Python's numbers, which stay exact beyond 2⁵³.
        spend(600 * len(x))
        result = start
        for item in x if isinstance(x, tuple) else x.tolist():
            result = normalized(on_two(result, item if is_short else _numeric(item)))
        return result

    return apply


def _numeric(value: Value) -> Value:
    if not isinstance(value, int | float):
        raise TypeError("the list must hold numbers, or lists of one length")
    return value


def _extreme(of_array: Function, of_two: Function) -> Function:
    def apply(x: Value, *others: Value, axis: Value = None, keepdims: bool = False) -> Value:
        if not others:
            return _along(of_array)(x, axis, keepdims)
        for other in others:
            x = of_two(*broadcast(x, other))
        return x

    return apply


def _round(x: Value, decimals: int = 0) -> Value:
    decimals = whole(decimals, "decimals", None)
    scalars.limit_bits(abs(decimals))
    return as_array(x).round(decimals)


def _log(x: Value, base: Value = None) -> Value:
    if base is None:
        return np.log(as_floats(x))
    return np.divide(*map(np.log, broadcast(x, base)))


def _arange(start: float, stop: float | None = None, step: float = 1) -> Array:
    start, stop = (0, start) if stop is None else (start, stop)
    reserve(math.ceil((_numeric(stop) - _numeric(start)) / _numeric(step)))
    return as_array(np.arange(start, stop, step))


def _spaced(function: Function) -> Function:
    def apply(start: float, stop: float, num: int = 50) -> Value:
        reserve(whole(num, "num"))
        return function(float(start), float(stop), int(num))

    return apply


def _eye(n: int) -> Array:
    reserve(whole(n, "n"), int(n))
    return np.eye(int(n))


def _diag(x: Value) -> Array:
    array = as_array(x)
    reserve(*array.shape * (2 if array.ndim == 1 else 1))
    return np.diag(array)


def _reshape(x: Value, *shape: Value) -> Array:
    lengths = shape[0] if len(shape) == 1 and np.ndim(shape[0]) else shape
    return as_array(x).reshape([whole(length, "shape", -1) for length in lengths])


def _joined(function: Function) -> Function:
    def apply(arrays: Value, axis: int = 0) -> Value:
        spend(300 * len(arrays))
        return function([as_array(normalized(array)) for array in arrays], axis=_axis(axis))

    return apply


def _repeat(x: Value, repeats: int, axis: Value = None) -> Array:
    reserve(as_array(x).size, whole(repeats, "repeats"))
    return np.repeat(as_array(x), int(repeats), _axis(axis))


def _matrix_power(matrix: Value, exponent: Value) -> Value:
    times = scalars.whole(exponent)
    spend(2 * times.bit_length() * len(matrix) ** 3)
    return np.linalg.matrix_power(as_floats(matrix), times)


def _cubic(function: Function) -> Function:
    def apply(a: Value) -> Value:
        array = as_floats(a)
        spend(array.size * max(array.shape, default=1))
        return function(array)

    return apply


def _solve(a: Value, b: Value) -> Value:
    return matrix_product(_cubic(np.linalg.inv)(a), b)


def _dot(a: Value, b: Value) -> Value:
    return matrix_product(a, b) if np.ndim(a) and np.ndim(b) else multiply(a, b)


def _isclose(a: Value, b: Value, rtol: float = 1e-5, atol: float = 1e-8) -> Value:
    first, second = broadcast(a, b)
    return np.isclose(first, second, float(rtol), float(atol))


def _allclose(a: Value, b: Value, rtol: float = 1e-5, atol: float = 1e-8) -> bool:
    return np.shape(a) == np.shape(b) and bool(np.all(_isclose(a, b, rtol, atol)))


_EACH = "sqrt cbrt exp exp2 expm1 log2 log10 log1p sin cos tan sign degrees radians"

FUNCTIONS: dict[str, Function] = {
    **scalars.FUNCTIONS,
    **{
        name: _each(getattr(np, name))
        for name in [*_EACH.split(), *scalars.INVERSE_TRIGONOMETRY, *scalars.HYPERBOLIC]
    },
    **{
        name: _along(getattr(np, name))
        for name in ("mean", "argmin", "argmax", "cumsum", "cumprod")
    },
    **{name: getattr(core, name) for name in core.__all__},
    "abs": lambda x: np.abs(as_array(x)),
    "floor": _to_whole(np.floor),
    "ceil": _to_whole(np.ceil),
    "int": _to_whole(np.trunc),
    "float": as_floats,
    "round": _round,
    "log": _log,
    "ln": _each(np.log),
    "erf": _each(np.vectorize(math.erf, otypes=[float]), 100),
    "power": OPERATORS["**"],
    "sum": _total(np.sum, lambda a, b: a + b, 0),
    "prod": _total(np.prod, lambda a, b: a * b, 1),
    "min": _extreme(np.min, np.minimum),
    "max": _extreme(np.max, np.maximum),
    "minimum": lambda a, b: np.minimum(*broadcast(a, b)),
    "maximum": lambda a, b: np.maximum(*broadcast(a, b)),
    "arctan2": lambda y, x: np.arctan2(*broadcast(y, x)),
    "hypot": lambda a, b: np.hypot(*broadcast(a, b)),
    "clip": lambda x, low, high: np.clip(*broadcast(x, low, high)),
    "where": lambda condition, a, b: np.where(*broadcast(condition, a, b)),
    "equal": lambda a, b: np.equal(*broadcast(a, b)),
    "isclose": _isclose,
    "allclose": _allclose,
    "all": lambda x, axis=None: np.all(as_array(x), _axis(axis)),
    "any": lambda x, axis=None: np.any(as_array(x), _axis(axis)),
    "var": _spread(np.var),
    "std": _spread(np.std),
    "median": _along(np.median, cost=50),
    "sort": _along(np.sort, -1, cost=50),
    "argsort": _along(lambda x, axis: np.argsort(x, axis, kind="stable"), -1, cost=100),
    "diff": _along(np.diff, -1),
    "flip": _along(np.flip),
    "unique": _along(lambda x, axis: np.unique(x), cost=100),
    "count_nonzero": _along(np.count_nonzero),
    "norm": _along(np.linalg.norm),
    "len": len,
    "shape": lambda x: as_array(x).shape,
    "size": lambda x: as_array(x).size,
    "ndim": lambda x: as_array(x).ndim,
    "array": lambda x: as_array(x),
    "arange": _arange,
    "range": _arange,
    "linspace": _spaced(np.linspace),
    "geomspace": _spaced(np.geomspace),
    "ones": lambda shape: core.zeros(shape) + 1,
    "full": lambda shape, value: core.zeros(shape) + _numeric(value),
    "eye": _eye,
    "diag": _diag,
    "tril": lambda x, k=0: np.tril(_matrices(x), whole(k, "k", None)),
    "triu": lambda x, k=0: np.triu(_matrices(x), whole(k, "k", None)),
    "trace": lambda x: np.trace(as_floats(x)),
    "reshape": _reshape,
    "ravel": lambda x: as_array(x).ravel(),
    "transpose": lambda x: as_array(x).T,
    "stack": _joined(np.stack),
    "concatenate": _joined(np.concatenate),
    "repeat": _repeat,
    "dot": _dot,
    "matmul": matrix_product,
    "outer": lambda a, b: multiply(as_array(a).reshape(-1, 1), as_array(b).reshape(1, -1)),
    "det": _cubic(np.linalg.det),
    "inv": _cubic(np.linalg.inv),
    "matrix_power": _matrix_power,
    "solve": _solve,
}


def _matrices(x: Value) -> Array:
    """NumPy would first spread a vector into a square."""
    return floats(as_array(x), axes=2)
