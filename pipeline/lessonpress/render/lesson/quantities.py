"""Values in a working, as HTML: numbers with their units, vectors and matrices."""

import re
from fractions import Fraction

from lessonpress.numeric.formats import format_number
from lessonpress.numeric.numbers import Scalar
from lessonpress.numeric.tree import Literal, Quantity, Value
from lessonpress.numeric.unit_names import unit_text
from lessonpress.render.escaping import escaped

EXACT_DIGITS = 12
"""For a number that was typed. No float's noise shows in so few."""
MOST_ENTRIES = 16
"""A larger array goes by its name, or is cut short."""
CURRENCIES = ("$", "€", "£", "¥", "₹")
ROUND_AND_LARGE = re.compile(r"(-?\d)(\d{0,3}?)(0{11,})")


def as_lists(value: Value) -> Value:
    """NumPy's arrays and numbers as Python's own."""
    if isinstance(value, tuple | list):
        return [as_lists(entry) for entry in value]
    return value.tolist() if hasattr(value, "tolist") else value


def entries(value: Value) -> list[Value]:
    """Of nested lists, in order."""
    return [x for part in value for x in entries(part)] if isinstance(value, list) else [value]


def is_small(value: Value) -> bool:
    if getattr(value, "size", 0) > MOST_ENTRIES:
        return False
    found = entries(as_lists(value))
    return len(found) <= MOST_ENTRIES and all(isinstance(x, Scalar | str) for x in found)


def printed_literal(quantity: Quantity | None) -> Literal | None:
    """The number with the most digits among those that the value was read from."""
    figures = quantity.stated.figures if quantity and quantity.stated else []
    return max((literal for literal, _ in figures), key=lambda n: n.number.digits, default=None)


def is_exact(value: Value, digits: int) -> bool:
    """Whether it is shown in full with so many significant digits."""
    numbers = (x for x in entries(as_lists(value)) if isinstance(x, Fraction | float))
    return all(
        format_number(x, digits=digits) == format_number(x, digits=max(digits, EXACT_DIGITS))
        for x in numbers
    )


class QuantityWriter:
    def __init__(self, *, decimal_comma: bool) -> None:
        self._decimal_comma = decimal_comma
        self.separator = "; " if decimal_comma else ", "

    def html(self, quantity: Quantity, digits: int, like: Literal | None = None) -> str:
        """`like` is a printed number whose % or noun it takes."""
        value, unit = as_lists(quantity.value), unit_text(quantity.units)
        if like and like.percent > 1 and isinstance(value, Scalar):
            return self._number(value * like.percent, digits) + (
                "%" if like.percent == 100 else "‰"
            )
        html = self._value(value, digits)
        if unit in CURRENCIES and isinstance(value, Scalar) and value >= 0:
            return unit + html
        if unit.startswith("/"):
            unit = (like.nouns[0] if like and like.nouns else "") + unit
        return html + ("" if unit in ("", "°") else "\N{NO-BREAK SPACE}") + escaped(unit)

    def _value(self, value: Value, digits: int) -> str:
        if isinstance(value, bool):
            return str(int(value))
        if isinstance(value, Scalar):
            return self._number(value, digits)
        if not isinstance(value, list):
            return f"<q>{escaped(value[:80])}</q>" if isinstance(value, str) else "…"
        widths = {len(row) if isinstance(row, list) else 0 for row in value}
        if len(value) > 1 and len(widths) == 1 and (width := widths.pop()) and is_small(value):
            cells = "".join(f"<span>{self._value(x, digits)}</span> " for row in value for x in row)
            return f'<span class="lp-matrix" style="--lp-columns:{width}">{cells}</span>'
        most = 2 if value and isinstance(value[0], list) and not is_small(value) else MOST_ENTRIES
        shown = [self._value(entry, digits) for entry in value[:most]] + ["…"] * (len(value) > most)
        return f"[{self.separator.join(shown)}]"

    def _number(self, value: Scalar, digits: int) -> str:
        text = format_number(value, digits=digits, decimal_comma=self._decimal_comma)
        point, group = ",." if self._decimal_comma else ".,"
        if large := ROUND_AND_LARGE.fullmatch(text.replace(group, "")):
            text = f"{large[1]}{large[2] and point}{large[2]}e{len(large[2] + large[3])}"
        figures, _, power = text.replace("-", "−").replace("inf", "∞").partition("e")
        return (
            f"{figures}\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}10<sup>{power}</sup>"
            if power
            else figures
        )
