"""Whether a printed side agrees with a computed one, under one reading."""

import math
from collections.abc import Callable
from fractions import Fraction

from msgspec import Struct

from lessonpress.checks.claims.printed.arithmetic.conversion import (
    ONE,
    cancel,
    conversion,
    convert_temperature,
    pure_number,
    without_calendar,
)
from lessonpress.checks.claims.printed.arithmetic.evaluation import (
    LITERAL,
    Reading,
    evaluate,
    number_of,
)
from lessonpress.checks.claims.printed.arithmetic.functions import (
    INVERSE_TRIGONOMETRY,
    bounded,
    flatten,
    shape,
)
from lessonpress.checks.claims.printed.arithmetic.tree import (
    Call,
    Literal,
    Node,
    Quantity,
    Scalar,
    Side,
    UnreadableError,
    Value,
    as_printed,
)
from lessonpress.checks.claims.printed.arithmetic.units import Unit, Units, kind_of
from lessonpress.numeric import numbers
from lessonpress.numeric.numbers import Number

FLOAT_DIGITS = 12
_RADIANS = {Unit("radian", "angle"): 1}
Rule = Callable[[Number, Scalar], bool]


class UnlikeUnitsError(Exception):
    """The two sides measure different things."""


class Link(Struct):
    """Two sides that are said to be equal."""

    computed: Side
    printed: Side
    approximate: bool

    @property
    def literals(self) -> list[Literal]:
        return self.computed.literals + self.printed.literals

    @property
    def units(self) -> set[Unit]:
        return {unit for number in self.literals for unit in number.units}


class Comparison(Struct):
    printed: list[Number]
    computed: list[Scalar]
    """In the units of the printed side, but with its `million` or `%` multiplied out."""
    value: Value
    source: Units
    target: Units

    def holds(self, rule: Rule, factor: Scalar = 1) -> bool:
        if factor == 1:
            return all(map(rule, self.printed, self.computed))
        return all(map(rule, self.printed, (value * factor for value in self.computed)))


def exactly(printed: Number, computed: Scalar) -> bool:
    return numbers.is_exact(printed.value, computed) and bool(printed.value or not computed)


def equals(printed: Number, computed: Scalar) -> bool:
    if isinstance(computed, float):
        if not printed.value:
            return not computed
        if printed.digits > FLOAT_DIGITS:
            return False
    return numbers.matches(printed, computed)


def truncates(printed: Number, computed: Scalar) -> bool:
    return printed.step is not None and (
        math.trunc(Fraction(computed) / printed.step) * printed.step == printed.value
    )


def is_near(printed: Number, computed: Scalar) -> bool:
    return numbers.is_about(printed, computed) or truncates(printed, computed)


def rule_of(link: Link) -> Rule:
    if link.approximate:
        return numbers.is_about
    for literal in link.printed.literals:
        if literal.cut:
            return _equals_or_truncates
    return equals


def _equals_or_truncates(printed: Number, computed: Scalar) -> bool:
    return equals(printed, computed) or truncates(printed, computed)


def compare(link: Link, reading: Reading = LITERAL) -> Comparison:
    source, target = evaluate(link.computed.node, reading), evaluate(link.printed.node, reading)
    if target.units and _is_angle(link.computed.node) and not reading.degrees:
        source = Quantity(source.value, _RADIANS if kind_of(target.units) == "angle" else {})
    computed = flatten(source.value)
    if isinstance(source.value, tuple) or isinstance(target.value, tuple):
        shapes = ([n for n in shape(side.value) if n > 1] for side in (source, target))
        if next(shapes) != next(shapes):
            raise UnreadableError("its sides differ in shape")
    printed = _printed_numbers(link.printed.node, target, reading)
    if isinstance(flatten(target.value)[0], float) and not as_printed(link.printed.node):
        computed = [float(value) for value in computed]
    if source.units and source.units != target.units:
        if _is_temperature(link, source, target) and not reading.differences:
            units = (*source.units, *target.units)
            computed = [convert_temperature(Fraction(value), *units) for value in computed]
        else:
            factor = _factor(source, target, printed, rule_of(link), reading)
            computed = [bounded(value * factor) for value in computed]
    return Comparison(printed, computed, source.value, source.units, target.units)


def _is_angle(node: Node) -> bool:
    return isinstance(node, Call) and node.name in INVERSE_TRIGONOMETRY


def try_compare(link: Link, reading: Reading) -> Comparison | None:
    try:
        return compare(link, reading)
    except (UnlikeUnitsError, UnreadableError, ArithmeticError):
        return None


def _printed_numbers(node: Node, quantity: Quantity, reading: Reading) -> list[Number]:
    if isinstance(node, Literal):
        return [number_of(node, reading)]
    values = flatten(quantity.value)
    written = as_printed(node) or []
    if len(written) != len(values):
        return [Number(Fraction(value)) for value in values]
    read = [number_of(literal, reading).scaled(sign) for sign, literal in written]
    return [
        number if number.value == value else Number(Fraction(value))
        for number, value in zip(read, values, strict=True)
    ]


def _is_temperature(link: Link, source: Quantity, target: Quantity) -> bool:
    """A reading of a thermometer, as opposed to a difference between two."""
    both = kind_of(source.units) == kind_of(target.units) == "temperature"
    return both and "-" not in link.computed.operators


def _factor(
    source: Quantity, target: Quantity, printed: list[Number], rule: Rule, reading: Reading
) -> Fraction:
    if target.units:
        factor = conversion(source.units, target.units, binary=reading.binary)
        if factor is None:
            raise UnlikeUnitsError
        return factor
    # A bare result is in the units of the operands, once those that cancel are gone.
    if len(source.units) == 1:
        return ONE
    if without_calendar(source.units) != source.units:  # 8 hours a day × 5 = 40
        factor = cancel(without_calendar(source.units), binary=reading.binary)[0]
        if rule(printed[0], flatten(source.value)[0] * factor):
            return factor
    factor, left = cancel(source.units, binary=reading.binary)
    if len({unit.kind for unit in left}) < len(without_calendar(left)):
        raise UnreadableError("its operands mix units and its result has none")
    return factor * (pure_number(left, binary=reading.binary) or ONE)
