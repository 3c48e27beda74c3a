"""Arithmetic on numbers, vectors and matrices: exact where it can be, and bounded in size."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import reduce

from lessonpress.checks.claims.printed.arithmetic.tree import Scalar, UnreadableError, Value

MAX_BITS = 4096
MAX_ENTRIES = 400
_CANCELLED = 1e-14
"""What is left of floats that cancel, relative to their size, is rounding error."""
TOO_LARGE = "a number in it is too large"
_SHAPES = "its vectors or matrices do not fit together"


def bounded(value: Scalar) -> Scalar:
    if isinstance(value, float):
        if not math.isfinite(value):
            raise UnreadableError(TOO_LARGE)
    elif value.numerator.bit_length() + value.denominator.bit_length() > MAX_BITS:
        raise UnreadableError(TOO_LARGE)
    return value


def magnitude(value: Scalar) -> Scalar:
    return -value if value < 0 else value


def flatten(value: Value) -> list[Scalar]:
    return [x for entry in value for x in flatten(entry)] if isinstance(value, tuple) else [value]


def shape(value: Value) -> tuple[int, ...]:
    return (len(value), *shape(value[0])) if isinstance(value, tuple) else ()


def scalar(value: Value) -> Scalar:
    if isinstance(value, tuple):
        raise UnreadableError(_SHAPES)
    return value


def whole(value: Value) -> int:
    if scalar(value) != (rounded := round(scalar(value))):
        raise UnreadableError("it needs a whole number where it has a fraction")
    return rounded


def each(function: Callable[[Scalar], Scalar], value: Value) -> Value:
    if isinstance(value, tuple):
        return tuple(each(function, entry) for entry in value)
    return bounded(function(value))


def pairwise(function: Callable[[Scalar, Scalar], Scalar], left: Value, right: Value) -> Value:
    if not isinstance(right, tuple):
        if isinstance(left, tuple):
            return each(lambda entry: function(entry, right), left)
        return bounded(function(left, right))
    if not isinstance(left, tuple):
        return each(lambda entry: function(left, entry), right)
    if shape(left) != shape(right):
        raise UnreadableError(_SHAPES)
    return tuple(pairwise(function, a, b) for a, b in zip(left, right, strict=True))


def add(left: Scalar, right: Scalar) -> Scalar:
    total = left + right
    if isinstance(total, float) and magnitude(total) < _CANCELLED * magnitude(left):
        return 0.0
    return total


def power(base: Scalar, exponent: Scalar) -> Scalar:
    if isinstance(base, Fraction) and isinstance(exponent, Fraction):
        size = max(base.numerator.bit_length(), base.denominator.bit_length()) - 1
        if exponent.denominator == 1 and size * magnitude(exponent) <= MAX_BITS:
            return (
                base**exponent.numerator
                if size or magnitude(exponent) < 4
                else _unit_power(base, exponent)
            )
        if base < 0 and exponent.denominator % 2:
            return power(-base, exponent) * (-1 if exponent.numerator % 2 else 1)
        if base > 0 and 1 < exponent.denominator < 10 and size < 1000:
            degree = exponent.denominator
            root = Fraction(*(round(part ** (1 / degree)) for part in base.as_integer_ratio()))
            if root**degree == base:
                return power(root, Fraction(exponent.numerator))
    result = math.pow(base, exponent)
    if base and not result:
        raise UnreadableError("a number in it is too small")
    return result


def _unit_power(base: Fraction, exponent: Fraction) -> Fraction:
    """A power of 0, 1 or −1, however large the exponent."""
    return base ** ((2 + exponent.numerator % 2) * (1 if exponent > 0 else -1))


def transpose(value: Value) -> Value:
    if not isinstance(value, tuple):
        raise UnreadableError("it transposes a number")
    return tuple(zip(*map(flatten, value), strict=True)) if len(shape(value)) == 2 else value


def matrix_product(left: Value, right: Value) -> Value:
    if not isinstance(left, tuple) or not isinstance(right, tuple) or len(shape(right)) > 2:
        raise UnreadableError(_SHAPES)
    if len(shape(left)) > 1:
        if shape(left)[1:] == shape(right)[1:] == (1,):  # two columns
            return matrix_product(tuple(flatten(left)), tuple(flatten(right)))
        if len(left) * shape(right)[-1] > MAX_ENTRIES:
            raise UnreadableError("its matrices are too large")
        return tuple(matrix_product(row, right) for row in left)
    if len(left) != len(right):
        raise UnreadableError(_SHAPES)
    terms = (pairwise(operator.mul, a, b) for a, b in zip(left, right, strict=True))
    return reduce(lambda a, b: pairwise(add, a, b), terms)


def logarithm(value: Scalar, base: Scalar) -> Scalar:
    if base == 1:
        raise ValueError
    result = math.log(value) / math.log(base)
    exact = isinstance(base, Fraction) and magnitude(result) < 1000
    return (
        Fraction(round(result))
        if exact and power(base, Fraction(round(result))) == value
        else result
    )


def _counted(function: Callable[..., int]) -> Callable[..., Value]:
    def call(*arguments: Value) -> Value:
        if any(whole(argument) > 10**4 for argument in arguments):
            raise UnreadableError(TOO_LARGE)
        return bounded(Fraction(function(*map(whole, arguments))))

    return call


def _round(value: Value, places: Value = Fraction(0), *, even: bool = False) -> Value:
    unit = power(Fraction(10), Fraction(-whole(places)))
    if even:
        return each(lambda x: round(x / unit) * unit, value)
    return each(
        lambda x: math.floor(magnitude(x) / unit + Fraction(1, 2)) * unit * (-1) ** (x < 0), value
    )


def _periodic(function: Callable[[Scalar], float]) -> Callable[[Scalar], Scalar]:
    def call(angle: Scalar) -> Scalar:
        result = function(angle)
        if magnitude(result) > 1 / _CANCELLED or magnitude(angle) > 10**4:
            raise ValueError
        return 0.0 if magnitude(result) < _CANCELLED * magnitude(angle) else result

    return call


def _softmax(values: list[Scalar]) -> Value:
    top = max(values)
    weights = [math.exp(value - top) for value in values]
    total = math.fsum(weights)
    return tuple(weight / total for weight in weights)


def _total(values: list[Scalar]) -> Scalar:
    return reduce(lambda a, b: bounded(add(a, b)), values)


def _nearly_whole(value: Scalar) -> Scalar:
    """Floors must not hang on a float's last bit."""
    return round(value, 11) if isinstance(value, float) else value


TRIGONOMETRY: dict[str, Callable[[Scalar], Scalar]] = {
    "sin": _periodic(math.sin),
    "cos": _periodic(math.cos),
    "tan": _periodic(math.tan),
    "cot": _periodic(lambda x: math.cos(x) / math.sin(x)),
    "csc": _periodic(lambda x: 1 / math.sin(x)),
}
INVERSE_TRIGONOMETRY: dict[str, Callable[[Scalar], Scalar]] = {
    prefix + name: getattr(math, "a" + name)
    for name in ("sin", "cos", "tan")
    for prefix in ("a", "arc")
}
UNBRACKETED: dict[str, Callable[[Scalar], Scalar]] = {
    **TRIGONOMETRY,
    **INVERSE_TRIGONOMETRY,
    "ln": math.log,
    "log": math.log,
    "lg": lambda x: logarithm(x, Fraction(10)),
    "exp": lambda x: power(math.e, x),
    "sqrt": lambda x: power(x, Fraction(1, 2)),
    "cbrt": lambda x: power(x, Fraction(1, 3)),
    "sinh": math.sinh,
    "cosh": math.cosh,
    "tanh": math.tanh,
}
"""These may be written without brackets: `ln 5`."""
ELEMENTWISE: dict[str, Callable[[Scalar], Scalar]] = {
    **UNBRACKETED,
    "negate": lambda x: -x,
    "abs": magnitude,
    "floor": lambda x: Fraction(math.floor(_nearly_whole(x))),
    "ceil": lambda x: Fraction(math.ceil(_nearly_whole(x))),
    "sigmoid": lambda x: 1 / (1 + math.exp(-x)),
    "relu": lambda x: max(x, Fraction(0)),
}
LIST_FUNCTIONS: dict[str, Callable[[list[Scalar]], Value]] = {
    "min": min,
    "max": max,
    "sum": _total,
    "mean": lambda values: _total(values) / len(values),
    "norm": lambda values: power(_total([x * x for x in values]), Fraction(1, 2)),
    "gcd": lambda values: Fraction(math.gcd(*map(whole, values))),
    "lcm": lambda values: reduce(
        lambda a, b: bounded(Fraction(math.lcm(whole(a), whole(b)))), values
    ),
    "softmax": _softmax,
}
OTHER_FUNCTIONS: dict[str, tuple[tuple[int, ...], Callable[..., Value]]] = {
    "round": ((1, 2), _round),
    "round_even": ((1, 2), lambda *arguments: _round(*arguments, even=True)),
    "factorial": ((1,), _counted(math.factorial)),
    "binom": ((2,), _counted(math.comb)),
    "comb": ((2,), _counted(math.comb)),
    "logarithm": ((2,), lambda x, base: pairwise(logarithm, x, base)),
    "transpose": ((1,), transpose),
    "dot": ((2,), matrix_product),
}
"""Each with the numbers of arguments that it takes."""
FUNCTIONS = frozenset([*ELEMENTWISE, *LIST_FUNCTIONS, *OTHER_FUNCTIONS, "pow"])
KEEP_UNITS = frozenset(["negate", "abs", "floor", "ceil", "round", "round_even", "relu"]) | {
    *("min", "max", "sum", "mean", "norm", "transpose")
}


def apply(name: str, arguments: list[Value]) -> Value:
    if name in LIST_FUNCTIONS:
        return each(lambda x: x, LIST_FUNCTIONS[name](flatten(tuple(arguments))))
    if name in ELEMENTWISE and len(arguments) == 1:
        return each(ELEMENTWISE[name], arguments[0])
    if name in OTHER_FUNCTIONS and len(arguments) in OTHER_FUNCTIONS[name][0]:
        return OTHER_FUNCTIONS[name][1](*arguments)
    raise UnreadableError(f"{name} does not take {len(arguments)} arguments")
