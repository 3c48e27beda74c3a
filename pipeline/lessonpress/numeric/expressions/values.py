"""The values of expressions: numbers, text, arrays, and tuples and mappings of those."""

from base64 import b64decode
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import isnan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lessonpress.base.budget import PYTHON_STEP, TooMuchWorkError, reserve, spend
from lessonpress.numeric.numbers import SHOWN_DIGITS, format_number

Value = Any
Array = NDArray[Any]

MAX_BITS = 4096
MAX_NESTING = 8
EXACT_IN_FLOAT = 2**53
SHOWN_ITEMS = 24
KEEPING = 100
"""The cost of each value in a result. Results may be kept, so this is what bounds memory."""


def limit_bits(bits: float) -> None:
    if bits > MAX_BITS:
        raise TooMuchWorkError(f"it needs a whole number of more than {MAX_BITS:,} bits")


def admitted(value: Value, depth: int = 0) -> Value:
    """A result in its plain form, paid for by its size."""
    if isinstance(value, np.ndarray | np.generic):
        if value.dtype.kind == "c":
            raise ValueError("the result is not a real number")
        reserve(*value.shape)
        spend(KEEPING * value.size)
        if value.dtype.kind == "f" and np.isnan(value).any():
            raise ValueError("the result is not a real number")
        if value.ndim and value.dtype.kind in "biuf":
            return value
        value = value.tolist()
    if isinstance(value, int):
        limit_bits(value.bit_length())
    elif isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    elif isinstance(value, complex) or (isinstance(value, float) and isnan(value)):
        raise ValueError("the result is not a real number")
    elif isinstance(value, str):
        # Encoding refuses a lone surrogate, which no report could hold.
        spend(len(value.encode()))
    elif isinstance(value, list | tuple | range | dict):
        if depth > MAX_NESTING:
            raise TooMuchWorkError(f"its lists nest more than {MAX_NESTING} deep")
        spend(10 * PYTHON_STEP * len(value))
        if isinstance(value, dict):
            return {key: admitted(item, depth + 1) for key, item in value.items()}
        return _packed([admitted(item, depth + 1) for item in value])
    return value


def _packed(items: Sequence[Value]) -> Value:
    """An array if the items fit one without loss, else a tuple."""
    shapes = {getattr(item, "shape", ()) for item in items}
    is_numeric = all(
        isinstance(item, float | np.ndarray) or (isinstance(item, int) and abs(item) < 2**62)
        for item in items
    )
    if len(shapes) > 1 or not is_numeric:
        reserve(sum(map(size_of, items)))
        return tuple(items)
    reserve(len(items), *next(iter(shapes), ()))
    spend(KEEPING * sum(map(size_of, items)))
    return np.array(items)


def size_of(value: Value) -> int:
    if isinstance(value, tuple | dict):
        return sum(map(size_of, value.values() if isinstance(value, dict) else value))
    return len(value) if isinstance(value, str) else getattr(value, "size", 1)


def as_array(value: Value) -> Array:
    """As int64 or float64, so that no narrow type wraps around."""
    if isinstance(value, np.ndarray):
        reserve(*value.shape)
        is_whole = value.dtype.kind in "biu" and value.dtype != np.uint64
        return value.astype(np.int64 if is_whole else np.float64, copy=False)
    if isinstance(value, int) and abs(value) < 2**62:
        return np.asarray(int(value))
    if isinstance(value, int | float):
        return np.asarray(float(value))
    if isinstance(value, tuple):
        return np.array([as_array(item) for item in value], np.float64)
    raise TypeError(f"{kind_of(value)} is not a number")


def as_floats(value: Value) -> Array:
    return as_array(value).astype(np.float64, copy=False)


def kind_of(value: Value) -> str:
    kinds = {str: "text", dict: "a mapping", tuple: "a list", np.ndarray: "an array"}
    if isinstance(value, int | float):
        return "a number"
    return "a function" if callable(value) else kinds.get(type(value), type(value).__name__)


def readable(x: float, *, decimal_comma: bool = False) -> str:
    """A large float is not padded with zeros that would read as digits."""
    if isinstance(x, float) and 10**SHOWN_DIGITS <= abs(x) < 10**16:
        if abs(x) >= 10**12 and not (x.is_integer() and abs(x) < EXACT_IN_FLOAT):
            text = np.format_float_scientific(x, SHOWN_DIGITS - 1, trim="-").replace("+", "")
            return text.replace(".", ",") if decimal_comma else text
        x = round(x)
    return format_number(x, decimal_comma=decimal_comma)


def shown(
    value: Value,
    number: Callable[[float], str] | None = None,
    *,
    separator: str = ", ",
    limit: int | None = SHOWN_ITEMS,
) -> str:
    """A value for readers, with at most about `limit` numbers."""
    if isinstance(value, np.ndarray) and value.dtype.kind == "f" and value.size:
        # What rounding leaves of a zero differs between processors.
        largest = np.abs(value[np.isfinite(value)]).max(initial=0)
        noise = min(largest * 10.0 ** -(SHOWN_DIGITS + 4), 1e-12)
        value = np.where(np.abs(value) < noise, 0.0, value)
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, np.ndarray | tuple):
        each = limit and max(1, limit // max(1, min(len(value), limit // 4)))
        items = [shown(item, number, separator=separator, limit=each) for item in value[:limit]]
        return f"[{separator.join(items + ['…'] * (len(value) > len(items)))}]"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return (number or readable)(value)
    return f"“{value[: limit and 40 * limit]}”" if isinstance(value, str) else kind_of(value)


def restored(data: Any) -> Value:
    """A variable of a Python block, from the JSON that computed/child.py made of it."""
    if isinstance(data, list):
        return _packed([restored(item) for item in data])
    if not isinstance(data, dict):
        return data
    if "array" in data:
        return np.frombuffer(b64decode(data["array"]), data["type"]).reshape(data["shape"])
    if "number" in data:
        return int(data["number"], 16) if data["whole"] else float(data["number"])
    return {restored(key): restored(item) for key, item in data["pairs"]}
