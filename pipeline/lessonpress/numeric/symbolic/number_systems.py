"""The two kinds of number that a formula can be worked in: floats, and mpmath's long numbers."""

import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from lessonpress.numeric import scalars
from lessonpress.numeric.numbers import Scalar
from lessonpress.numeric.tree import Value

DIGITS = 120
"""Of a long number. A limit is approached to 10⁻⁴⁰, and differences there must keep some."""
_LARGEST_EXPONENT = 10**60
"""Beyond this even a long number's power takes unbounded time."""


class NumberSystem(NamedTuple):
    number: Callable[[Scalar], Value]
    constants: Mapping[str, Value]
    functions: Mapping[str, Callable[..., Value]]
    noise: float
    """What is left of terms that cancel, relative to their size."""


def _float_power(base: float, exponent: float) -> Scalar:
    """The cube root of −8 is −2, as it is on paper."""
    if base < 0 and exponent % 1:
        ratio = Fraction(exponent).limit_denominator(99)
        if not math.isclose(ratio, exponent):
            raise scalars.NotRealError
        return scalars.power(base, ratio)
    return math.pow(base, exponent)


FLOATS = NumberSystem(
    float,
    {"π": math.pi, "pi": math.pi, "e": math.e, "∞": math.inf},
    {
        **scalars.FUNCTIONS,
        "pow": _float_power,
        "sqrt": math.sqrt,
        "cbrt": math.cbrt,
        "negate": operator.neg,
    },
    1e-12,
)


@cache
def long_context() -> Any:
    """A context of our own, since a lesson's Python may use mpmath's."""
    import mpmath

    context = mpmath.mp.clone()
    context.dps = DIGITS
    return context


@cache
def long_numbers() -> NumberSystem:
    """These may be complex."""
    mp = long_context()

    def bounded(function: Callable[..., Value]) -> Callable[..., Value]:
        def call(*arguments: Value) -> Value:
            if abs(arguments[-1]) > _LARGEST_EXPONENT:
                raise OverflowError
            return function(*arguments)

        return call

    same = (*scalars.TRIGONOMETRY, *scalars.INVERSE_TRIGONOMETRY, *scalars.HYPERBOLIC)
    names = {name: name.replace("arc", "a") for name in (*same, "exp", "factorial")}
    names |= {"pow": "power", "comb": "binomial", "floor": "floor", "ceil": "ceil"}
    functions = {name: bounded(getattr(mp, theirs)) for name, theirs in names.items()}
    functions |= {name: getattr(mp, name) for name in ("ln", "log", "log10", "sqrt", "cbrt")}
    functions |= {"abs": abs, "min": min, "max": max, "negate": operator.neg}
    constants = {"π": +mp.pi, "pi": +mp.pi, "e": +mp.e, "∞": mp.inf, "i": mp.j}
    return NumberSystem(mp.convert, constants, functions, 10.0 ** (10 - DIGITS))


def as_float(value: Value) -> float:
    if value.imag:
        raise scalars.NotRealError
    return float(value.real)
