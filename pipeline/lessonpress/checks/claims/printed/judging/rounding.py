"""Lenient readings about precision: loosely rounded results, and operands that were rounded."""

import re
from fractions import Fraction

from lessonpress.checks.claims.printed.arithmetic.evaluation import Reading
from lessonpress.checks.claims.printed.arithmetic.functions import magnitude
from lessonpress.checks.claims.printed.arithmetic.tree import Literal, Scalar
from lessonpress.checks.claims.printed.arithmetic.units import has_kind
from lessonpress.checks.claims.printed.judging.comparison import (
    Comparison,
    Link,
    truncates,
    try_compare,
)
from lessonpress.checks.claims.printed.judging.context import Context
from lessonpress.numeric import numbers
from lessonpress.numeric.numbers import Number

MAX_ROUNDED_OPERANDS = 24
_FAMILIAR = re.compile(r"\d*[.,](?:33+|6+[67]|16+7?|17|83+)|3[.,]14|1[.,](?:41|73)|2[.,]72|0[.,]69")
"""Decimals that usually stand for a fraction or a constant."""
_NINES = re.compile(r"(?:0|99)[.,]9+")
_RATE = re.compile(r"(?:1[.,][01]|0[.,]9)\d")
"""Chosen, not measured: an uptime of 99.9%, the 1.05 of `1.05^10`."""


def is_rounded_or_cut(printed: Number, computed: Scalar) -> bool:
    return bool(printed.value) and (
        numbers.rounds_to(printed, computed) or truncates(printed, computed)
    )


def loose_rounding(printed: Number, computed: Scalar) -> str | None:
    if printed.step is None:
        return None
    error = magnitude(printed.value - Fraction(computed))
    if isinstance(computed, float) and numbers.is_exact(printed.value, computed) and printed.value:
        return "its last digits are right, and they are more than we compute"
    if numbers.rounds_to(printed, computed):
        return "its result is rounded to one digit"
    if truncates(printed, computed):
        return "its result is cut off and not rounded"
    if printed.step == 1 and error < 1:
        return "its result is rounded to a whole number the other way"
    if is_estimate(printed, computed):
        return "the trailing zeros of its result are not significant"
    return None


def is_estimate(printed: Number, computed: Scalar) -> bool:
    """7 × 7 = 50 and 2¹⁰ = 1000 are slips; 123 × 456 = 56,000 and 1000/3 = 330 are estimates."""
    if printed.step is None:
        return False
    error = magnitude(printed.value - Fraction(computed))
    short = numbers.without_trailing_zeros(printed)
    zeros = printed.digits - short.digits
    estimate = not _lands(printed, computed) or (
        error > printed.step and zeros >= (2 if short.digits > 1 else 5)
    )
    near = error * 20 <= magnitude(computed)
    return estimate and near and printed.step >= 1 and is_rounded_or_cut(short, computed)


def _lands(printed: Number, computed: Scalar) -> bool:
    """Whether the computed value needs no rounding to be printed as this number is."""
    return printed.step is not None and Fraction(computed) % printed.step == 0


def estimate(link: Link, literal: Comparison, context: Context) -> str | None:
    printed, computed = literal.printed[0], literal.computed[0]
    error = magnitude(printed.value - Fraction(computed))
    if has_kind(literal.target, "money") and printed.step and error < printed.step:
        return "its result is rounded up"
    if error <= magnitude(computed) / 10**15 and printed.step and printed.step < 1:
        return "it is worked in floating point"
    if link.approximate and printed.step is None and _is_magnitude(printed.value, computed):
        return "it gives an order of magnitude"
    hedged = link.computed.hedged or (
        context.mentions(r"approximately\)|rounded|or so\b") and not _lands(printed, computed)
    )
    if hedged and literal.holds(numbers.is_about):
        return "it is meant as an estimate"
    if _operands_explain(link, literal, context):
        return "its operands are themselves rounded"
    return None


def _is_magnitude(printed: Fraction, computed: Scalar) -> bool:
    decade = str(printed.numerator * printed.denominator).rstrip("0") == "1"
    return decade and printed / 4 < computed < printed * 4


def _operands_explain(link: Link, literal: Comparison, context: Context) -> bool:
    """Add up how far the sides can drift apart when each rounded operand moves by half a unit."""
    operands = link.computed.literals + link.computed.bound_literals
    operands += link.printed.literals if link.printed.operators else []
    lands = _lands(literal.printed[0], literal.computed[0])
    compounds = not {"^", "pow"}.isdisjoint(link.computed.operators)
    rounded = [n for n in operands if _may_be_rounded(n, context, lands=lands, compounds=compounds)]
    gaps = _gaps(literal)
    margins: list[Scalar] = [(number.step or 0) / Fraction(2) for number in literal.printed]
    for number in rounded[:MAX_ROUNDED_OPERANDS]:
        if nudged := try_compare(link, Reading(nudged=number)):
            # 0.66 for 2/3 is cut off, and so may be a whole unit out.
            width = 2 if _FAMILIAR.fullmatch(number.text) else 1
            for index, gap in enumerate(_gaps(nudged)):
                margins[index] += width * magnitude(gap - gaps[index])
    return bool(rounded) and all(magnitude(g) <= m for g, m in zip(gaps, margins, strict=True))


def _gaps(comparison: Comparison) -> list[Fraction]:
    pairs = zip(comparison.printed, comparison.computed, strict=True)
    return [printed.value - Fraction(computed) for printed, computed in pairs]


def _may_be_rounded(literal: Literal, context: Context, *, lands: bool, compounds: bool) -> bool:
    """Most operands are exact. Taking all for rounded would excuse `1.5 × 7 = 10.6`."""
    number = literal.number
    if number.step is None:
        return False
    if number.value in context.rounded():
        return True
    if has_kind(literal.units, "money") and literal.scale == 1:
        return False
    if _FAMILIAR.fullmatch(literal.text) and (number.value < 4 or not lands):
        return True
    if number.digits < 2 or _NINES.fullmatch(literal.text):
        return False
    if compounds and _RATE.fullmatch(literal.text):
        return False
    if literal.form == "scientific" or literal.scale > 1:
        return not lands
    if number.value.denominator in (1, 2, 4, 8):
        return False
    if number.step < Fraction(1, 100):
        return True
    return not lands and (number.digits > 2 or number.step < Fraction(1, 10))
