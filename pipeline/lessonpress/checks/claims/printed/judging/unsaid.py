"""Lenient readings about units: ones that are left unsaid, or converted by hand."""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import permutations

from lessonpress.checks.claims.printed.arithmetic.conversion import prefix_factor, pure_number
from lessonpress.checks.claims.printed.arithmetic.functions import magnitude
from lessonpress.checks.claims.printed.arithmetic.tree import Scalar
from lessonpress.checks.claims.printed.arithmetic.units import (
    CALENDAR,
    SUBDIVISIONS,
    Unit,
    Units,
    kind_of,
    multiply,
)
from lessonpress.checks.claims.printed.judging.comparison import Comparison, Link
from lessonpress.checks.claims.printed.words import PREPOSITIONS

Factors = Iterator[tuple[Scalar, str]]
"""Numbers by which a result may be off, each with the reading that explains it."""

_SPREAD = {"month": 0.1, "ounce": 0.1, "ton": 0.13, "cup": 0.06}
_SPREAD |= dict.fromkeys(("gallon", "quart", "pint"), 0.21)
"""How far the sizes in common use differ. Other odd factors are often rounded, by up to 2%."""
_PARTS = SUBDIVISIONS | {("liter", "milliliter"): 1000, ("meter", "centimeter"): 100}
_WORKING_TIME = (Fraction(8, 24), Fraction(5, 7), Fraction(40, 168))


def _pairs(units: Iterable[Unit]) -> list[Units]:
    """Each unit over each other one of its kind."""
    return [{a: 1, b: -1} for a, b in permutations(sorted(units)[:6], 2) if a.kind == b.kind]


def _ratios(link: Link) -> list[Fraction]:
    pairs = _pairs(link.units)
    ratios = {pure_number(pair, binary=binary) for pair in pairs for binary in (False, True)}
    return sorted(ratio for ratio in ratios if ratio)


def _hand_factors(link: Link) -> list[Fraction]:
    """Bare operands that look like conversion factors: the 60 of `3 hours × 60 = 180 minutes`."""
    steps = {60, 1000, 1024} | ({8} if {"bit", "byte"} <= {u.name for u in link.units} else set())
    bare = {n.number.value for n in link.computed.literals[:20] if not n.units} - {0, 1}
    return [
        value
        for ratio in _ratios(link)
        for value in sorted(bare)
        if magnitude(value / ratio - 1) < Fraction(1, 40) or (value in steps and ratio % value == 0)
    ]


def converts_by_hand(link: Link) -> bool:
    operands, operators = link.computed.literals, {*link.computed.operators}
    units = {unit for number in operands for unit in number.units}
    if any(unit.kind == "temperature" for unit in units):
        return any(round(number.number.value) in (32, 273) for number in operands)
    if not units or operators <= {"+", "-"}:
        return False
    if any(unit.name in CALENDAR for unit in units):
        return True  # 5 days × 2 = 10 hours, at two hours a day
    return bool(_hand_factors(link) or (operators & {"^", "pow"} and _ratios(link)))


def unsaid_prefixes(link: Link, comparison: Comparison) -> Factors:
    """`6e9 / 3e11 = 20ms`, `512 × 4 = 2 GB`"""
    source, target = comparison.source, comparison.target
    prefixed = any(unit.tens or unit.twos for unit in link.units) and not (source and target)
    scaled = [any(n.scale > 1 for n in side.literals) for side in (link.computed, link.printed)]
    if not prefixed and scaled != [False, True]:
        return
    reason = "the prefix on one side alone is counted"
    yield prefix_factor(source) / prefix_factor(target), reason
    binary = scaled[1] or any(unit.kind == "information" for unit in link.units)
    for base in (1000, 1024) if binary else (1000,):
        for power in range(1, 6):
            yield Fraction(base**power), reason
            yield Fraction(1, base**power), reason


def unsaid_units(link: Link, comparison: Comparison) -> Factors:
    source, target = comparison.source, comparison.target
    names = {unit.name for unit in multiply(source, target, -1)}
    if "degree" in names and not (source and target):
        yield 180 / math.pi if target else math.pi / 180, "its bare angles are in radians"
    if not source:
        for factor in _bare_operand_factors(link, target):
            yield factor, "its operands are in another unit than its result"
        return
    for ratio in [] if target else _ratios(link):
        yield ratio, "its result is in the other of its units"
    for value in _hand_factors(link):
        for factor in value, 1 / value:
            yield factor, "its units are converted by hand as well"
    if kind_of(source) == kind_of(target) == "time" and names & {"day", "week"}:
        for share in _WORKING_TIME:
            for factor in share, 1 / share:
                yield factor, "it counts working time"


def _bare_operand_factors(link: Link, target: Units) -> Iterator[Fraction]:
    """`30 × 4 = 2 hours`, `3 × 25 = $0.75`, `66/12 = 5 ft 6 in`"""
    if not kind_of(target):
        return
    (unit,) = target
    if unit.kind == "money":
        yield Fraction(100) if unit.tens else Fraction(1, 100)
    if unit.name == "hour":
        yield Fraction(1, 3600)
    compound = any(number.form == "compound" for number in link.printed.literals)
    for (larger, smaller), ratio in _PARTS.items():
        if unit.name == larger:
            yield Fraction(1, ratio)
        if unit.name == smaller and (compound or ratio == 60):
            yield Fraction(ratio)


def counts_working_time(link: Link, literal: Comparison) -> bool:
    """`1 month = 160 hours`, `1 year = 252 days`"""
    long = any(unit.name in ("month", "year") for unit in literal.source)
    if link.computed.operators or not long or literal.source == literal.target:
        return False
    return any(
        literal.holds(lambda n, value: magnitude(n.value - value) * 10 <= value, share)
        for share in _WORKING_TIME[1:]
    )


def counts_larger_things(link: Link, literal: Comparison) -> bool:
    """`1024 × 4 bytes = 1 page`, `32 threads × 4 = 4 warps`"""
    result, operands = link.printed.literals[-1:], link.computed.literals
    if link.printed.operators or not result or not result[0].nouns or result[0].units:
        return False
    noun, count = result[0].nouns[0], literal.printed[0].value
    if not count or any(noun.removesuffix("s") in word for n in operands for word in n.nouns):
        return False
    size = Fraction(literal.computed[0]) / count
    if size.denominator > 1 or size < 4 or not {*link.computed.operators} <= {"×", "*", "·", "+"}:
        return False
    if count == 1:
        return noun not in PREPOSITIONS and not any(w.endswith("s") for w in result[0].nouns[:2])
    named = any(n.nouns or n.units for n in operands)
    return named and size >= 16 and size.numerator.bit_count() == 1


def has_customary_factor(literal: Comparison) -> bool:
    """Months, tons and gallons come in several sizes, and a mile is often 1.6 km."""
    units = multiply(literal.source, literal.target, -1) if literal.source else {}
    spreads = [
        _SPREAD.get(unit.name, 0.02)
        for pair in _pairs(units)
        for unit in pair
        if unit.kind != "information" and 1 not in (pure_number(pair) or 1).as_integer_ratio()
    ]
    return bool(spreads) and literal.holds(
        lambda printed, value: magnitude(printed.value - value) <= max(spreads) * magnitude(value)
    )
