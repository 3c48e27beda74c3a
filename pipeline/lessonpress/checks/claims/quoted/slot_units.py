"""A quoted check is computed with its slots' units, unless it converts them by hand."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from lessonpress.checks.claims.scope import Cell, ancestors
from lessonpress.numeric.conversion import conversion
from lessonpress.numeric.evaluator import CONSTANTS, Test
from lessonpress.numeric.operations import scaled
from lessonpress.numeric.prose.single_value import suffix_of
from lessonpress.numeric.tree import Measured, Name, Node, Quantity, Stated, walk

REACH = 60


def with_units(text: str, start: int, end: int, plain: Quantity) -> Quantity:
    """The value of the slot that stands there in the text, with its unit, `%` or `million`."""
    currency = text[start - 1] if start and text[start - 1] in "$€£¥₹" else ""
    suffix = suffix_of(text[end : end + REACH].partition("\n")[0], currency=currency)
    if not (suffix.units or suffix.scale > 1 or suffix.percent > 1):
        return plain
    assert plain.stated
    figures = [
        (replace(literal, scale=suffix.scale, percent=suffix.percent, units=suffix.units), factor)
        for literal, factor in plain.stated.figures
    ]
    value = scaled(plain.value, Fraction(suffix.scale, suffix.percent))
    return Quantity(value, suffix.units, None, Stated(figures, plain.stated.shape))


def _nodes(cells: Iterable[Cell]) -> Iterable[Node]:
    return (node for cell in cells if cell.expression for node in walk(cell.expression.tree))


def needs_units(cell: Cell) -> bool:
    """It types a unit, or uses a name that has one. Bare slots beside those would be wrong."""
    cells = [cell, *ancestors([cell])]
    is_typed = any(isinstance(node, Measured) for node in _nodes(cells))
    return is_typed or any(c.written or c.convert or c.quantity.units for c in cells)


def may_convert_by_hand(cell: Cell) -> bool:
    """It types a number, as in `1000 * t == ms`, or uses one such as `GiB`."""
    cells = [cell, *ancestors([cell])]
    given = {name for each in cells for name in each.sources}
    return any(
        isinstance(node, Quantity)
        or (isinstance(node, Name) and node.text in CONSTANTS and node.text not in given)
        for node in _nodes(cells)
    )


def has_only_units(measured: Cell) -> bool:
    """No bare number goes into it, so none can be a conversion factor."""
    return all(cell.quantity.units for cell in ancestors([measured]) if not cell.sources)


def compares_like_with_like(tests: list[Test]) -> bool:
    sides = [(test.computed.units, test.other.units) for test in tests if not test.holds]
    return bool(sides) and all(a and b and conversion(a, b) for a, b in sides)
