"""Line two values up for comparison: the same shape, the same unit, and the printed precision."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from lessonpress.base.budget import PYTHON_STEP, spend
from lessonpress.numeric.conversion import (
    ONE,
    cancel,
    conversion,
    convert_temperature,
    pure_number,
    without_calendar,
)
from lessonpress.numeric.numbers import Number, Rational, Scalar, magnitude
from lessonpress.numeric.operations import UnitError, scaled
from lessonpress.numeric.precision import (
    COMPUTED_NOISE,
    Agreement,
    distance,
    equals,
    equals_or_truncates,
    is_about,
    is_exact,
)
from lessonpress.numeric.readings import Reading
from lessonpress.numeric.scalars import SCALARS
from lessonpress.numeric.tree import Quantity, Stated, Value
from lessonpress.numeric.units import Units, kind_of

NOISE_OF_ZERO = 1e-12


class UnlikeUnitsError(UnitError):
    """The two sides measure different things."""


class ShapeError(ValueError):
    pass


class Tolerance(Struct, frozen=True):
    """An author's own bound, in place of the printed precision."""

    amount: Rational
    relative: bool
    text: str

    def agreement(self, unit: Rational) -> Agreement:
        """`unit` is what the printed number has been multiplied by."""

        def agrees(printed: Number, computed: Scalar) -> bool:
            reach = self.amount * (magnitude(computed) if self.relative else unit)
            is_near = distance(printed.value, computed) <= reach * (1 + COMPUTED_NOISE)
            return is_near or is_exact(printed, computed)

        return agrees


class Comparison(Struct, gc=False):
    """The entries of two sides, row by row."""

    printed: list[Number]
    computed: list[Scalar]
    """In the units of the printed side, but with its `million` or `%` multiplied out."""
    agreement: Agreement
    shape: tuple[int, ...]
    source: Units
    target: Units
    margins: Sequence[tuple[Scalar, Scalar]] = ()
    """How much lower and higher each difference may be, given the intervals of both sides."""

    def holds(self, agreement: Agreement | None = None, factor: Scalar = 1) -> bool:
        computed = self.computed if factor == 1 else (value * factor for value in self.computed)
        return all(map(agreement or self.agreement, self.printed, computed))

    def overlaps(self) -> bool:
        """Whether each printed number's interval meets that of the computed one."""
        return bool(self.margins) and all(
            2 * max(value + down - number.value, number.value - value - up) <= (number.step or 0)
            for number, value, (down, up) in zip(
                self.printed, self.computed, self.margins, strict=True
            )
        )


class Terms(Struct, frozen=True, gc=False):
    """How two sides are to be compared."""

    approximate: bool = False
    tolerance: Tolerance | None = None
    noisy: bool = False
    """NumPy took part, so what rounding leaves of a zero is zero."""
    subtracts: bool = False
    """A temperature is then a difference, and not a thermometer's reading."""
    exact_shape: bool = False
    """Otherwise a row, a column and a flat vector are alike, as they are on paper."""


def compare(source: Quantity, target: Quantity, reading: Reading, terms: Terms) -> Comparison:
    """`source` is the computed side. Raises ShapeError or UnitError."""
    (computed, shape), (values, other) = entries(source.value), entries(target.value)
    if shape != other and (terms.exact_shape or _squeezed(shape) != _squeezed(other)):
        raise ShapeError(f"its shape is {list(shape)}, not {list(other)}")
    stated = target.stated
    printed = _printed_numbers(stated, values, reading)
    agreement = _agreement(stated, terms)
    factor: Scalar = 1
    if source.units and source.units != target.units:
        is_temperature = kind_of(source.units) == kind_of(target.units) == "temperature"
        if is_temperature and not (terms.subtracts or reading.differences):
            units = (*source.units, *target.units)
            computed = [convert_temperature(Fraction(value), *units) for value in computed]
        else:
            factor = _factor(source.units, target.units, reading)
            if not target.units and factor != (daily := _daily_factor(source.units, reading)):
                factor = daily if agreement(printed[0], computed[0] * daily) else factor
            computed = [scaled(value, factor) for value in computed]
    if terms.noisy:
        pairs = zip(printed, computed, strict=True)
        computed = [0 if not n.value and magnitude(x) < NOISE_OF_ZERO else x for n, x in pairs]
    comparison = Comparison(printed, computed, agreement, shape, source.units, target.units)
    if source.interval or target.interval:
        comparison.margins = [
            (down * factor - up_there, up * factor - down_there)
            for (down, up), (down_there, up_there) in zip(
                *map(_reach, (source, target)), strict=True
            )
        ]
    return comparison


def entries(value: Value) -> tuple[list[Scalar], tuple[int, ...]]:
    """A value's numbers, row by row, and its shape."""
    if isinstance(value, SCALARS):
        return [value], ()
    if isinstance(value, tuple):
        parts = [entries(part) for part in value]
        if len({shape for _, shape in parts}) != 1:
            raise ShapeError("its rows differ in length")
        return [x for numbers, _ in parts for x in numbers], (len(parts), *parts[0][1])
    if not hasattr(value, "shape"):
        raise ShapeError("it is not a number")
    spend(10 * PYTHON_STEP * value.size)
    return value.ravel().tolist(), value.shape


def _squeezed(shape: tuple[int, ...]) -> list[int]:
    return [length for length in shape if length > 1]


def _reach(side: Quantity) -> list[tuple[Scalar, Scalar]]:
    ends = (entries(value)[0] for value in (side.value, *(side.interval or [side.value] * 2)))
    return [(low - value, high - value) for value, low, high in zip(*ends, strict=True)]


def _printed_numbers(stated: Stated | None, values: list[Scalar], reading: Reading) -> list[Number]:
    if not stated:
        return [Number(value) for value in values]
    numbers = [reading.number(literal).scaled(factor) for literal, factor in stated.figures]
    if len(numbers) == 1:
        return numbers
    # In [0.09, 0.24, 0.00] the places are the vector's, so each entry is as precise as the best.
    digits = {n.step: n.digits for n in sorted(numbers, key=lambda number: number.digits)}
    return [
        Number(value)  # it has been converted to the unit of another entry
        if not is_exact(Number(n.value), value)
        else Number(n.value, n.step, digits[n.step] if n.has_decimals else n.digits, n.has_decimals)
        for n, value in zip(numbers, values, strict=True)
    ]


def _agreement(stated: Stated | None, terms: Terms) -> Agreement:
    literal, factor = stated.figures[-1] if stated and stated.figures else (None, 1)
    if terms.tolerance:
        return terms.tolerance.agreement(magnitude(factor))
    if terms.approximate or (literal and literal.hedged):
        return is_about
    return equals_or_truncates if literal and literal.cut else equals


def _factor(source: Units, target: Units, reading: Reading) -> Fraction:
    if target:
        if (factor := conversion(source, target, binary=reading.binary)) is None:
            raise UnlikeUnitsError("its sides measure different things")
        return factor
    # A bare result is in the units of the operands, once those that cancel are gone.
    if len(source) == 1:
        return ONE
    factor, left = cancel(source, binary=reading.binary)
    if len({unit.kind for unit in left}) < len(without_calendar(left)):
        raise UnitError("its operands mix units and its result has none")
    return factor * (pure_number(left, binary=reading.binary) or ONE)


def _daily_factor(source: Units, reading: Reading) -> Fraction:
    """In `8 hours a day × 5 = 40`, the days have been counted."""
    if without_calendar(source) == source:
        return _factor(source, {}, reading)
    return cancel(without_calendar(source), binary=reading.binary)[0]
