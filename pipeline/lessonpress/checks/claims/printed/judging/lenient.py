"""Readings other than the literal one. A claim that only these make true is left unchecked."""

import math
import re
from collections.abc import Iterator
from fractions import Fraction

from lessonpress.checks.claims.printed.arithmetic.evaluation import LITERAL, Reading
from lessonpress.checks.claims.printed.arithmetic.functions import (
    INVERSE_TRIGONOMETRY,
    TRIGONOMETRY,
    magnitude,
)
from lessonpress.checks.claims.printed.arithmetic.tree import Scalar
from lessonpress.checks.claims.printed.judging import unsaid
from lessonpress.checks.claims.printed.judging.comparison import (
    Comparison,
    Link,
    rule_of,
    try_compare,
)
from lessonpress.checks.claims.printed.judging.context import Context
from lessonpress.checks.claims.printed.judging.rounding import (
    estimate,
    is_estimate,
    is_rounded_or_cut,
    loose_rounding,
)
from lessonpress.numeric.numbers import Number

Readings = Iterator[tuple[Reading, str]]
_RADIX_NAMES = {2: "binary|base.two", 8: "octal|base.eight", 16: "hex|base.sixteen"}
_NAMED_MODULUS = r"(?:\bmod(?:ul[ou]s?)?|GF|ℤ|\bZ\W{0,2}_)\W{0,3}(\d{1,9})"


def lenient_reading(link: Link, literal: Comparison | None, context: Context) -> str | None:
    """How the link could be true, to follow "holds only if". `literal` is None for unlike units."""
    strict = rule_of(link)

    def loosely(printed: Number, computed: Scalar) -> bool:
        return strict(printed, computed) or loose_rounding(printed, computed) is not None

    if literal and literal.holds(loosely):
        return next(filter(None, map(loose_rounding, literal.printed, literal.computed)))
    for reading, reason in (*_of_labels(link, literal), *_of_operations(link, context)):
        if (other := try_compare(link, reading)) and other.holds(loosely):
            return reason
    if reason_of_units := _off_by_a_factor(link, literal):
        return reason_of_units
    if literal is None:
        return None
    if unsaid.has_customary_factor(literal):
        return "a rounded or customary conversion factor is used"
    if unsaid.counts_working_time(link, literal):
        return "it counts working time"
    if unsaid.counts_larger_things(link, literal):
        return "its result counts larger things than its operands do"
    if _adds_powers(link, literal):
        return "the powers that its decibels stand for are added"
    return (
        _as_percentage(link, literal)
        or estimate(link, literal, context)
        or _in_other_arithmetic(link, literal, context)
    )


def _of_labels(link: Link, literal: Comparison | None) -> Readings:
    numbers, kinds = link.literals, {unit.kind for unit in link.units}
    if "information" in kinds or any(n.letter for n in numbers):
        yield Reading(binary=True), "k, M and G are powers of 1024"
        yield Reading(letters=True), "the letter after a number is a multiplier"
    if len(scales := {n.scale for n in numbers}) == 2 and 1 in scales:
        yield Reading(scales=False), "a multiplier such as “million” is a label"
    if any(n.percent > 1 for n in numbers):
        if _percent_may_be_label(link, literal):
            yield Reading(percents=False), "% is a label"
        yield Reading(percent_of=True), "the percentage is of the amount before it"
    if literal is None:
        for counted in True, False:
            yield Reading(units=False, scales=counted), "its units, which do not agree, are ignored"
    elif unsaid.converts_by_hand(link):
        yield Reading(units=False), "its units are labels, and its numbers do the converting"
    if kinds and "/" in link.computed.operators:
        yield Reading(unit_below=True), "the unit after its fraction is below the line"
    if "temperature" in kinds:
        yield Reading(differences=True), "its temperatures are differences"


def _of_operations(link: Link, context: Context) -> Readings:
    operators = {*link.computed.operators, *link.printed.operators}
    if operators & {"log", "lg"}:
        for base in (10, 2):
            yield Reading(log_base=base), f"the logarithm is to base {base}"
    if operators & {*TRIGONOMETRY, *INVERSE_TRIGONOMETRY}:
        yield Reading(degrees=True), "its angles are in degrees"
    if {"π", "pi"} & {*link.computed.constants}:
        for pi in ("3.14", "22/7", "3.142", "3.1416"):
            yield Reading(pi=Fraction(pi)), f"π is {pi}"
    if context.in_code or operators & {"round", "mod"}:
        yield Reading(as_code=True), "its operators work as in a programming language"
    radixes = {radix for radix, names in _RADIX_NAMES.items() if context.mentions(names)}
    radixes.update(map(int, re.findall(r"\b[Bb]ase.(\d\d?)\b", context.words)))
    if not any(n.text.strip("01") or n.nouns or n.units for n in link.literals):
        radixes.add(2)
    for radix in sorted(radixes - {0, 1, 10}):
        yield Reading(radix=radix), f"its numbers are in base {radix}"


def _off_by_a_factor(link: Link, literal: Comparison | None) -> str | None:
    rules = rule_of(link), is_rounded_or_cut, is_estimate
    readings = [LITERAL, Reading(binary=True)] if literal else [Reading(units=False)]
    if any(n.letter and n.units for n in link.computed.literals):
        readings.append(Reading(letters=True))
    for reading in readings:
        if other := try_compare(link, reading):
            factors = [*unsaid.unsaid_prefixes(link, other)]
            factors += unsaid.unsaid_units(link, other) if literal else ()
            for factor, reason in factors:
                if any(other.holds(rule, factor) for rule in rules):
                    return reason
    return None


def _percent_may_be_label(link: Link, literal: Comparison | None) -> bool:
    """`20/80 × 100 = 25%` is everyday shorthand; `7/8 = 0.875%` is a mistake."""
    operands, operators = link.computed.literals, {*link.computed.operators}
    if any(n.number.value == 100 for n in operands):
        return True
    if any(n.percent > 1 for n in operands):
        return not operators & {"×", "*", "·", "of"}
    share = operators & {"/", "÷"} and literal and magnitude(literal.computed[0]) <= 1
    return bool(operators) and not share


def _as_percentage(link: Link, literal: Comparison) -> str | None:
    if not any(n.percent > 1 for n in link.printed.literals):
        return None
    by_hundred = any(n.number.value == 100 for n in link.computed.literals)
    if by_hundred and literal.holds(is_rounded_or_cut, Fraction(1, 100)):
        return "its × 100 only turns a share into a percentage"
    change = magnitude(literal.computed[0] - 1)  # 120/100 = 20% more
    if link.printed.literals[-1].nouns and is_rounded_or_cut(literal.printed[0], change):
        return "its percentage is the change, and not the ratio"
    return None


def _adds_powers(link: Link, literal: Comparison) -> bool:
    """60 dB + 60 dB = 63 dB"""
    levels = link.computed.literals
    if {*link.computed.operators} != {"+"} or any(n.number.value > 300 for n in levels):
        return False
    if not levels or not all(n.nouns and n.nouns[0].startswith("dB") for n in levels):
        return False
    total = 10 * math.log10(sum(10 ** float(n.number.value / 10) for n in levels))
    return is_rounded_or_cut(literal.printed[0], total)


def _in_other_arithmetic(link: Link, literal: Comparison, context: Context) -> str | None:
    printed = literal.printed[0].value
    absorbed = any(n.number.value == printed for n in link.computed.literals)
    if absorbed and context.mentions(r"float|b?fp?(8|16|32|64)|precision|boolean|logic|saturat"):
        return "it is worked in floating point, or in logic"
    difference = printed - Fraction(literal.computed[0])
    for size in _moduli(link, printed, context):
        # The numerator is enough: modulo 7, a third is 5.
        if size > 1 and difference.numerator % size == 0:
            return "it wraps around, as in modular arithmetic"
    return None


def _moduli(link: Link, printed: Fraction, context: Context) -> Iterator[int]:
    for number in link.computed.literals:
        if number.form == "radix":  # a register as wide as the digits that are shown
            width = len(re.sub("^0[xb]|_[({]?2[)}]?$|₂$|_", "", number.text))
            yield (16 if number.text.startswith("0x") else 2) ** width
    if context.mentions(r"overflow|underflow|wrap|u?int(8|16|32|64)|(un)?signed|complement"):
        yield 256
    for bits in re.findall(r"\b(\d\d?).bit\b", context.words):
        if magnitude(printed) < (size := 2 ** max(int(bits), 4)):
            yield size
    if context.mentions(r"carry(ing)?( the| of| a)? (\d|one)\b") and printed < 10:
        yield 10
    if context.in_code:
        yield 2**32
    if any(unit.name == "degree" for unit in link.units):
        yield 360
    if context.mentions(r"xor|parity|carry.?less"):
        yield 2
    if context.mentions(r"clock\b(?! (rate|speed|cycle|freq|period))|[ap]\.m\b|\d [ap]m\b"):
        yield 12
    yield from map(int, re.findall(_NAMED_MODULUS, context.words))
