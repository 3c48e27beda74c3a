"""Units on the numbers in an author's formula, such as `1.5 kW`, which Python's syntax lacks."""

import re
from fractions import Fraction
from typing import NamedTuple

from lessonpress.numeric.numbers import SCALE_WORDS, SUPERSCRIPTS, Rational
from lessonpress.numeric.units import Units, find_unit, multiply

_WORD = r"(?:°?[^\W\d_²³]+|°)"
_NUMBER = re.compile(
    r"""'[^']*'|"[^"]*"|"""
    r"(?P<currency>[$€£¥₹])?(?<![\w.])(?P<digits>(?:\d[\d_]*+\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?+)"
    rf"(?P<scale> (?:{'|'.join(SCALE_WORDS)})\b)?(?P<percent> ?%(?= *(?:$|[*/+,=<>)\]]|- )))?"
)
_UNIT = re.compile(
    rf"(?P<sign> ?|[/·])(?P<word>{_WORD})(?P<power>(?:\^|\*\*)-?\d(?![\d.])|⁻?[²³¹])?(?![\w(])"
)


class Attached(NamedTuple):
    units: Units
    factor: Rational
    """From `million` or `%`."""
    length: int
    """Of the digits."""
    end: int


def split_units(text: str) -> tuple[str, dict[int, Attached]]:
    """The text with spaces in place of the units, and those by the start of their number."""
    characters, found = list(text), {}
    for number in _NUMBER.finditer(text):
        if not number["digits"]:
            continue
        units, end = _units_at(text, number.end(), find_unit(number["currency"] or "") or {})
        (first, last), start = number.span("digits"), number.start()
        if (start, end) == (first, last):
            continue
        scale = SCALE_WORDS[number["scale"].strip()] if number["scale"] else 1
        factor = Fraction(scale, 100) if number["percent"] else scale
        found[start] = Attached(units, factor, last - first, end)
        characters[start:end] = number["digits"].ljust(end - start)
    return "".join(characters), found


def _units_at(text: str, position: int, units: Units) -> tuple[Units, int]:
    """`kg·m/s^2`. With a space before it, or no unit before that, a `/` divides."""
    direction, start = 1, position
    while (part := _UNIT.match(text, position)) and (unit := find_unit(part["word"])):
        is_joined = part["sign"] in ("/", "·")
        if is_joined != (position > start) and not (is_joined and units):
            break
        direction = -1 if part["sign"] == "/" else direction
        power = int((part["power"] or "1").lstrip("^*").translate(SUPERSCRIPTS))
        units, position = multiply(units, unit, direction * power), part.end()
    return units, position
