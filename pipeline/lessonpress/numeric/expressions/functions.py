"""The functions that an expression may call.

NumPy's own are wrapped, since they take `out`, `dtype` and sizes that nothing would bound.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from lessonpress import core
from lessonpress.base.budget import reserve, spend
from lessonpress.core.arrays import floats, whole
from lessonpress.numeric.expressions.arithmetic import (
    broadcast,
    matrix_product,
    multiply,
    power,
    snapped,
    whole_if_exact,
)
from lessonpress.numeric.expressions.values import (
    Array,
    Value,
    admitted,
    as_array,
    as_floats,
    limit_bits,
)

Function = Callable[..., Any]

CONSTANTS: dict[str, Value] = {"pi": math.pi, "e": math.e, "inf": math.inf}
for _power, _prefix in enumerate("KMGTP", 1):
    CONSTANTS[f"{_prefix}iB"] = 1024**_power
    CONSTANTS[f"{_prefix}B".replace("K", "k")] = 1000**_power


def _axis(axis: Value) -> int | None:
    return None if axis is None else whole(axis, "axis", None)


def _each(function: Function, cost: int = 10) -> Function:
    def apply(x: Value) -> Value:
        array = as_floats(x)
        spend(cost * array.size)
        return function(array)

    return apply


def _exact(on_number: Function, on_array: Function) -> Function:
    return lambda x: on_number(x) if isinstance(x, int | float) else on_array(as_array(x))


def _to_whole(on_number: Function, on_array: Function) -> Function:
    return _exact(lambda x: on_number(snapped(x)), lambda x: on_array(snapped(x)))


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
            result = admitted(on_two(result, item if is_short else _numeric(item)))
        return result

    return apply


def _numeric(value: Value) -> Value:
    if not isinstance(value, int | float):
        raise TypeError("the list must hold numbers, or lists of one length")
    return value


def _extreme(of_numbers: Function, of_array: Function, of_two: Function) -> Function:
    def apply(x: Value, *others: Value, axis: Value = None, keepdims: bool = False) -> Value:
        if not others:
            return _along(of_array)(x, axis, keepdims)
        if all(isinstance(value, int | float) for value in (x, *others)):
            return of_numbers(x, *others)
        for other in others:
            x = of_two(*broadcast(x, other))
        return x

    return apply


def _round(x: Value, decimals: int = 0) -> Value:
    decimals = whole(decimals, "decimals", None)
    limit_bits(abs(decimals))
    return round(x, decimals or None) if isinstance(x, int | float) else as_array(x).round(decimals)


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
        return function([as_array(admitted(array)) for array in arrays], axis=_axis(axis))

    return apply


def _repeat(x: Value, repeats: int, axis: Value = None) -> Array:
    reserve(as_array(x).size, whole(repeats, "repeats"))
    return np.repeat(as_array(x), int(repeats), _axis(axis))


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


def _factorial(n: int) -> int:
    limit_bits(whole(n, "n"))
    return math.factorial(int(n))


def _comb(n: int, k: int) -> int:
    n, k = whole(n, "n"), whole(k, "k")
    limit_bits(min(k, n - k) * n.bit_length() // 8)
    spend(3000 * max(0, min(k, n - k)))
    return math.comb(n, k)


_EACH = "sqrt cbrt exp exp2 expm1 log2 log10 log1p sin cos tan arcsin arccos arctan sinh cosh tanh"

FUNCTIONS: dict[str, Function] = {
    **{name: _each(getattr(np, name)) for name in [*_EACH.split(), "sign", "degrees", "radians"]},
    **{
        name: _along(getattr(np, name))
        for name in ("mean", "argmin", "argmax", "cumsum", "cumprod")
    },
    **{name: getattr(core, name) for name in core.__all__},
    "abs": _exact(abs, np.abs),
    "floor": _to_whole(math.floor, np.floor),
    "ceil": _to_whole(math.ceil, np.ceil),
    "int": _to_whole(int, np.trunc),
    "float": _exact(float, as_floats),
    "round": _round,
    "log": _log,
    "ln": _each(np.log),
    "erf": _each(np.vectorize(math.erf, otypes=[float]), 100),
    "power": power,
    "factorial": _factorial,
    "comb": _comb,
    "sum": _total(np.sum, lambda a, b: a + b, 0),
    "prod": _total(np.prod, multiply, 1),
    "min": _extreme(min, np.min, np.minimum),
    "max": _extreme(max, np.max, np.maximum),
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
    "solve": _solve,
}


def _matrices(x: Value) -> Array:
    """NumPy would first spread a vector into a square."""
    return floats(as_array(x), axes=2)
