"""Numbers of the prose inside an expression, and which side of `==` is the one that is stated."""

from fractions import Fraction

import numpy as np
from msgspec import Struct

from lessonpress.base.budget import PYTHON_STEP, spend
from lessonpress.model.claims import Span
from lessonpress.numeric.expressions.values import Array, Value, admitted
from lessonpress.numeric.numbers import Number, without_trailing_zeros

UNIT_FACTORS = frozenset(Fraction(base) ** n for base in (10, 1024) for n in range(-24, 25))


class Figure(Struct, frozen=True):
    """One number in the prose."""

    number: Number
    span: Span
    unit: Fraction = Fraction(1)
    """What the printed number has been multiplied by. A tolerance is multiplied too."""


def as_stated(number: Number, *, hedged: bool) -> Number:
    """With the precision that a reader would give it. It is hedged after a word like "about"."""
    if number.step is None or number.step < 1:
        return number
    if hedged and not number.value:
        return Number(number.value, number.step / 10)
    if hedged:
        return without_trailing_zeros(number)
    # Nobody reads a plain "4" as a rounded 3.5.
    return number if number.digits >= 2 else Number(number.value)


class Written(Struct, frozen=True):
    """A value that is still as the prose states it, or that times a constant."""

    value: Value
    figures: Array
    """Of `Figure`, in the value's shape."""
    owner: object
    """The match that it was read from."""
    factor: Fraction = Fraction(1)


def written(figures: Array, owner: object, factor: Fraction = Fraction(1)) -> Written:
    def plain(part: Value) -> Value:
        return part.number.value if isinstance(part, Figure) else [plain(item) for item in part]

    return Written(admitted(plain(figures.tolist())), figures, owner, factor)


def plain(value: Value) -> Value:
    return value.value if isinstance(value, Written) else value


def scaled(side: Written, factor: Fraction) -> Written:
    spend(20 * PYTHON_STEP * side.figures.size)
    figures = [
        Figure(f.number.scaled(factor), f.span, f.unit * abs(factor)) for f in side.figures.flat
    ]
    shaped = np.array(figures, object).reshape(side.figures.shape)
    return written(shaped, side.owner, side.factor * abs(factor))


def listed(items: list[Value]) -> Value:
    value = admitted([plain(item) for item in items])
    if (
        not all(isinstance(item, Written) for item in items)
        or len({item.figures.shape for item in items}) != 1
    ):
        return value
    figures = np.stack([item.figures for item in items])
    owner = items[0].owner if len({id(item.owner) for item in items}) == 1 else object()
    factors = [item.factor for item in items]
    return Written(
        value, figures, owner, max(factors, key=lambda f: (f not in UNIT_FACTORS, f != 1))
    )


def rank(side: Value, owner: object) -> int:
    """How surely this is what the match states. At 0 it is only computed."""
    if not isinstance(side, Written):
        return 0
    return (3 if side.owner is owner else 1) - (side.factor != 1)


def _restates(side: Value, owner: object) -> bool:
    return rank(side, owner) >= 2 and side.factor in UNIT_FACTORS and side.figures.size > 0


def _is_multiplied_count(side: Written) -> bool:
    """`rows * 1000` is more likely a product than a rounded number of thousands."""
    figure = side.figures.flat[0]
    return bool(side.factor > 1 and (figure.number.step or figure.unit) >= figure.unit)


def is_left_stated(left: Value, right: Value, owner: object) -> bool:
    """The stated side lends its precision. It is the right one unless the left clearly is."""
    # `size * GiB` restates a number, while `rows * 8` computes one.
    if not rank(left, owner) or left.factor not in UNIT_FACTORS:
        return False
    if all(_restates(side, owner) for side in (left, right)):
        # A later number may round an earlier one, but not the other way.
        is_later = bool(left.figures.flat[0].span > right.figures.flat[0].span)
        if not _is_multiplied_count(left if is_later else right):
            return is_later
    return rank(left, owner) > rank(right, owner)
