"""`{{ expression | format }}`: a computed value, printed in the prose."""

import re
from decimal import Decimal
from fractions import Fraction

import numpy as np

from lessonpress.numeric.expressions.syntax import invalid
from lessonpress.numeric.expressions.values import (
    EXACT_IN_FLOAT,
    Value,
    kind_of,
    readable,
    shown,
    size_of,
)

MAX_PRINTED = 1000
STEADY_DIGITS = 12
FORMAT = re.compile(r"\+?(?:0[0-9]{1,2})?[,_]?(?:\.(?P<places>[0-9]{1,2}))?(?P<type>[dfeg%bx]?)")
_FORMAT_HINT = "Use a format such as `,` or `.2f`, `,.0f`, `.3g`, `.1e`, `.1%`, `08b` or `x`."


def split_format(text: str) -> tuple[str, str]:
    expression, bar, spec = text.rpartition("|")
    if not bar or any(expression.count(mark) % 2 for mark in "'\""):
        return text, ""
    # In a table's cell the bar is escaped.
    return expression.removesuffix("\\"), spec.strip().strip("'\"").removeprefix(":")


def printed(value: Value, spec: str, *, decimal_comma: bool) -> str:
    if not (parts := FORMAT.fullmatch(spec)):
        raise invalid(f"{spec} is not a number format", _FORMAT_HINT)
    if isinstance(value, str):
        return value
    if not isinstance(value, int | float | np.ndarray | tuple):
        raise invalid(f"{kind_of(value)} cannot be printed", "Print a number, a list or text.")
    if size_of(value) > MAX_PRINTED:
        raise invalid(f"it has more than {MAX_PRINTED:,} values", "Print a slice of it.")

    def number(exact: float) -> str:
        if parts["type"] in ("d", "b", "x") and _steady(exact) % 1:
            raise invalid(f"{readable(exact)} is not a whole number", "Round it with `.0f`.")
        text = _formatted(exact, spec, parts)
        if spec not in ("", ",") and _invents_digits(exact, text, parts["type"]):
            reason = (
                f"{spec} asks for more than the {STEADY_DIGITS} digits that a float is good for"
            )
            raise invalid(reason, "Ask for fewer, as with `.3e`, or compute with whole numbers.")
        if text.startswith("-") and not re.search("[1-9a-z]", text.partition("e")[0]):
            text = text[1:]
        return text.translate(str.maketrans(",.", ".,")) if decimal_comma else text

    if isinstance(value, np.ndarray) and parts["type"] in ("e", "g"):
        # These formats are chosen to show small numbers, which `shown` takes for an array's noise.
        value = _nested(value)
    try:
        return shown(value, number, separator="; " if decimal_comma else ", ", limit=None)
    except (ValueError, OverflowError) as error:
        raise invalid(f"{spec} does not fit this value ({error})", _FORMAT_HINT) from None


def _nested(array: Value) -> Value:
    return tuple(map(_nested, array)) if array.ndim else array


def _steady(x: float) -> float:
    """Without a float's last bits, which differ between processors. A whole number is kept."""
    if isinstance(x, int) or (x.is_integer() and abs(x) < EXACT_IN_FLOAT):
        return x + 0
    return float(f"{x:.{STEADY_DIGITS}g}")


def _formatted(exact: float, spec: str, parts: re.Match[str]) -> str:
    x = _steady(exact)
    if spec in ("", ","):
        return readable(x if abs(x) < 10**STEADY_DIGITS else exact)
    if parts["type"] in ("d", "b", "x") or not (parts["type"] or parts["places"]):
        return format(int(x) if x % 1 == 0 else x, spec)
    return format(Decimal(x) if isinstance(x, int) and parts["type"] == "f" else float(x), spec)


def _invents_digits(exact: float, text: str, kind: str) -> bool:
    """Whether the text is further from the value than its own last digit allows."""
    if kind in ("b", "x"):
        return isinstance(exact, float) and abs(exact) >= EXACT_IN_FLOAT
    stated = Decimal(re.sub("[,_%]", "", text))
    if len(stated.as_tuple().digits) <= STEADY_DIGITS or not stated.is_finite():
        return False
    error = abs(Fraction(stated) - Fraction(str(exact + 0)) * (100 if kind == "%" else 1))
    return error > Fraction(10) ** int(stated.as_tuple().exponent)
