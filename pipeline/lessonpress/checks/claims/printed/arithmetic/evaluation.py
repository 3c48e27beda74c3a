"""The value of a formula, under the literal reading or a lenient one."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from msgspec import Struct

from lessonpress.checks.claims.printed.arithmetic import functions
from lessonpress.checks.claims.printed.arithmetic.conversion import (
    cancel,
    conversion,
    in_root_units,
    prefix_factor,
    pure_number,
)
from lessonpress.checks.claims.printed.arithmetic.functions import (
    each,
    magnitude,
    pairwise,
    scalar,
    shape,
    whole,
)
from lessonpress.checks.claims.printed.arithmetic.tree import (
    Call,
    Literal,
    Measured,
    Name,
    Node,
    Quantity,
    Scalar,
    Series,
    UnreadableError,
    Value,
    Vector,
)
from lessonpress.checks.claims.printed.arithmetic.units import Units, has_kind, kind_of, multiply
from lessonpress.checks.claims.printed.words import SCALE_LETTERS
from lessonpress.numeric.numbers import Number, read_radix

CONSTANTS = {"π": math.pi, "pi": math.pi, "e": math.e}
_BINARY_SCALES = {1000**power: 1024**power for power in range(1, 5)}


class Reading(Struct, frozen=True):
    """The defaults are the literal reading."""

    units: bool = True
    scales: bool = True
    percents: bool = True
    binary: bool = False
    """A kB is 1024 bytes."""
    letters: bool = False
    """7B is seven billion, and not seven bytes."""
    unit_below: bool = False
    """1/4 ms is 1/(4 ms)."""
    percent_of: bool = False
    """50 + 10% is 55."""
    degrees: bool = False
    differences: bool = False
    """10 °C is a rise of 10 K."""
    as_code: bool = False
    """^ is exclusive or, / of whole numbers drops the remainder, and ties round to even."""
    log_base: int | None = None
    radix: int | None = None
    pi: Fraction | None = None
    nudged: Literal | None = None
    """This number is half a unit of its last digit larger than printed."""


LITERAL = Reading()


def evaluate(node: Node, reading: Reading = LITERAL) -> Quantity:
    """Raises UnreadableError or ZeroDivisionError."""
    try:
        return _evaluate(node, reading)
    except OverflowError:
        raise UnreadableError(functions.TOO_LARGE) from None
    except ValueError:
        raise UnreadableError("a function in it has no real value there") from None


def number_of(literal: Literal, reading: Reading) -> Number:
    """A printed number with its `million` or `%` counted."""
    number, scale = literal.number, literal.scale
    if reading is LITERAL and scale == literal.percent == 1:
        return number
    if reading.radix and literal.form == "decimal":
        if (based := read_radix(literal.text, reading.radix)) is None:
            raise UnreadableError(f"{literal.text} is not in base {reading.radix}")
        number = based
    if reading.nudged is literal and number.step:
        number = Number(number.value + number.step / 2, number.step, number.digits)
    if reading.letters and literal.letter in SCALE_LETTERS:
        scale = SCALE_LETTERS[literal.letter]
    if reading.binary and literal.letter:
        scale = _BINARY_SCALES.get(scale, scale)
    return number.scaled(
        Fraction(scale if reading.scales else 1, literal.percent if reading.percents else 1)
    )


def _evaluate(node: Node, reading: Reading) -> Quantity:
    if isinstance(node, Literal):
        if reading is LITERAL and node.scale == node.percent == 1:
            return Quantity(node.number.value, node.units)
        dropped = not reading.units or (
            reading.letters and node.letter in SCALE_LETTERS and node.scale == 1
        )
        return Quantity(number_of(node, reading).value, {} if dropped else node.units)
    if isinstance(node, Series):
        result = _evaluate(node.first, reading)
        for sign, operand in node.rest:
            other = _evaluate(operand, reading)
            if reading.percent_of and sign in "+-" and getattr(operand, "percent", 1) > 1:
                other = _operate("×", result, other, reading)
            result = _operate(sign, result, other, reading)
        return result
    if isinstance(node, Call):
        return _call(node.name, [_evaluate(part, reading) for part in node.arguments], reading)
    if isinstance(node, Vector):
        values, units = _in_one_unit([_evaluate(part, reading) for part in node.entries], reading)
        if len({shape(value) for value in values}) > 1:
            raise UnreadableError("the rows of its matrix differ in length")
        if (
            len(functions.flatten(tuple(values))) > functions.MAX_ENTRIES
            or len(shape(values[0])) > 2
        ):
            raise UnreadableError("its matrices are too large")
        return Quantity(tuple(values), units)
    if isinstance(node, Measured):
        inner = _evaluate(node.formula, reading)
        return Quantity(inner.value, multiply(inner.units, node.units if reading.units else {}))
    if isinstance(node, Name):
        return Quantity(reading.pi if reading.pi and node.text != "e" else CONSTANTS[node.text], {})
    return node if reading.units else Quantity(node.value, {})


def scaled(value: Value, factor: Scalar) -> Value:
    return value if factor == 1 else pairwise(operator.mul, value, factor)


def _in_one_unit(parts: list[Quantity], reading: Reading) -> tuple[list[Value], Units]:
    """Terms of a sum share the first unit among them. A bare number is taken to be in it."""
    units = next((part.units for part in parts if part.units), {})
    values = []
    for part in parts:
        factor = conversion(part.units, units, binary=reading.binary) if part.units else 1
        unpriced = part.units and has_kind(units, "money") and not has_kind(part.units, "money")
        if factor is None or unpriced:
            raise UnreadableError("it adds or compares quantities of different kinds")
        values.append(part.value if factor == 1 else scaled(part.value, Fraction(factor)))
    return values, units


_SAME_UNIT: dict[str, Callable[[Scalar, Scalar], Scalar]] = {
    "+": functions.add,
    "-": lambda a, b: functions.add(a, -b),
    "mod": operator.mod,
}
_BITWISE = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}


def _operate(sign: str, left: Quantity, right: Quantity, reading: Reading) -> Quantity:
    a, b = left.value, right.value
    if sign == "mod" and reading.as_code:
        return Quantity(Fraction(math.fmod(whole(a), whole(b))), left.units)
    if sign in _SAME_UNIT:
        units = left.units
        if units != right.units:
            (a, b), units = _in_one_unit([left, right], reading)
        return Quantity(pairwise(_SAME_UNIT[sign], a, b), units)
    if sign in ("/", "÷", "//", "fraction", "over"):
        above = sign == "fraction" and not reading.unit_below  # 3/4 cup
        units = multiply(left.units, right.units, 1 if above else -1)
        if isinstance(b, tuple) and len(shape(b)) > 1:
            raise UnreadableError("it divides by a matrix")
        quotient = Quantity(pairwise(operator.truediv, a, b), units)
        if sign == "//" or (reading.as_code and sign in ("/", "fraction")):
            factor, units = cancel(units, binary=reading.binary)
            return _call("floor", [Quantity(scaled(quotient.value, factor), units)], reading)
        return quotient
    if sign in ("<<", ">>"):
        shifted = whole(a) * functions.power(
            Fraction(2), Fraction(whole(b) * (-1) ** (sign == ">>"))
        )
        return Quantity(functions.bounded(Fraction(math.floor(shifted))), left.units)
    if sign in _BITWISE:
        return Quantity(Fraction(_BITWISE[sign](whole(a), whole(b))), {})
    if sign == "choose":
        return _call("binom", [left, right], reading)
    units = multiply(left.units, right.units)
    if isinstance(a, tuple) and isinstance(b, tuple) and sign not in ("*", "⊙"):
        if sign == "×" and (len(shape(a)) == 1 or shape(a)[1] == 1):
            return Quantity(_cross(a, b), units)
        return Quantity(functions.matrix_product(a, b), units)
    return Quantity(pairwise(operator.mul, a, b), units)


def _cross(left: Value, right: Value) -> Value:
    a, b = functions.flatten(left), functions.flatten(right)
    if len(a) != 3 or shape(left) != shape(right):
        raise UnreadableError("× between these vectors could be a product of shapes")
    return tuple(a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3))


def _call(name: str, arguments: list[Quantity], reading: Reading) -> Quantity:
    first = arguments[0]
    if name in ("sqrt", "cbrt") and len(arguments) == 1:
        return _power(first, Fraction(1, 2 if name == "sqrt" else 3))
    if name in ("pow", "^") and len(arguments) == 2:
        exponent = scalar(_unitless(arguments[1], reading))
        if name == "^" and reading.as_code:
            return Quantity(Fraction(whole(first.value) ^ whole(exponent)), {})
        if len(shape(first.value)) > 1:
            raise UnreadableError("it takes a power of a matrix")
        return _power(first, exponent)
    if name in functions.KEEP_UNITS:
        if name in ("floor", "ceil", "round"):
            factor, units = cancel(first.units, binary=reading.binary)
            arguments = [Quantity(scaled(first.value, factor), units), *arguments[1:]]
        values, units = _in_one_unit(arguments, reading)
        if name == "abs" and len(shape(values[0])) > 0:
            raise UnreadableError("bars around a vector or a matrix have several meanings")
        name = "round_even" if name == "round" and reading.as_code else name
        return Quantity(functions.apply(name, values), units)
    if name in functions.TRIGONOMETRY and len(arguments) == 1:
        if kind_of(first.units) == "angle" and next(iter(first.units)).name == "radian":
            arguments = [Quantity(scaled(first.value, prefix_factor(first.units)), {})]
        elif reading.degrees or [unit.name for unit in first.units] == ["degree"]:
            arguments = [Quantity(each(math.radians, first.value), {})]
    values = [_unitless(argument, reading) for argument in arguments]
    if name == "log" and (len(values) == 2 or reading.log_base):
        name, values = "logarithm", [*values, Fraction(reading.log_base or 1)][:2]
    result = (
        functions.apply("logarithm", [values[0], Fraction(2)])
        if (name == "lg" and reading.log_base == 2)
        else functions.apply(name, values)
    )
    if name in functions.INVERSE_TRIGONOMETRY and reading.degrees:
        result = each(math.degrees, result)
    return Quantity(result, {})


def _unitless(quantity: Quantity, reading: Reading) -> Value:
    if (factor := pure_number(quantity.units, binary=reading.binary)) is None:
        raise UnreadableError("it applies a function to a quantity with a unit")
    return scaled(quantity.value, factor)


def _power(base: Quantity, exponent: Scalar) -> Quantity:
    value, units = base.value, base.units
    if not _can_raise(units, exponent):
        factor, units = in_root_units(units)
        value = scaled(value, factor)
    if not _can_raise(units, exponent):
        raise UnreadableError("it takes a root or a high power of a unit")
    units = {unit: int(power * exponent) for unit, power in units.items() if exponent}
    return Quantity(pairwise(functions.power, value, exponent), units)


def _can_raise(units: Units, exponent: Scalar) -> bool:
    return all(n * exponent % 1 == 0 and magnitude(n * exponent) <= 20 for n in units.values())
