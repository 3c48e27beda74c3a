"""Computed numbers as readers see them."""

import math
from fractions import Fraction

from lessonpress.numeric.numbers import Scalar

SHOWN_DIGITS = 10
"""Few enough that the last bits of a float, which differ between processors, never show."""


def format_number(value: Scalar, *, digits: int = SHOWN_DIGITS, decimal_comma: bool = False) -> str:
    """A computed value for readers. Whole numbers of up to 30 digits are given in full."""
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    exact = Fraction(value) if isinstance(value, float) else value
    if exact.denominator == 1 and abs(exact.numerator) < (
        10**digits if isinstance(value, float) else 10**30
    ):
        text = f"{exact.numerator:,}"
    else:
        from decimal import Context

        context = Context(prec=digits)
        rounded = context.normalize(context.divide(exact.numerator, exact.denominator))
        text = f"{rounded:,f}" if -7 < rounded.adjusted() < 16 else f"{rounded:e}".replace("+", "")
    return text.translate(str.maketrans(",.", ".,")) if decimal_comma else text
