"""Commands whose TeX depends on what their arguments hold."""

import re
from collections.abc import Callable

from math_core import LatexError

from lessonpress.readers.latex import quantities
from lessonpress.readers.latex.chemistry import chemical
from lessonpress.readers.latex.scanner import Scanner
from lessonpress.readers.latex.styles import marker, styled

LENGTH = r"\s*(-?(?:\d+\.?\d*|\.\d+))\s*(pt|em|ex|mu|mm|cm|in|px)\s*"


def literal(text: str) -> str:
    return re.sub(r"[{}$%~]|\\", lambda c: {"\\": r"\textbackslash "}.get(c[0], "\\" + c[0]), text)


def length(written: str) -> str:
    """In a unit that both CSS and math-core know. Empty if it is no length."""
    if not (parts := re.fullmatch(LENGTH, written)):
        return ""
    factor, name = {"mu": (1 / 18, "em"), "px": (0.75, "pt")}.get(parts[2], (1, parts[2]))
    return f"{float(parts[1]) * factor:.3f}".rstrip("0").rstrip(".") + name


def quantity_command(name: str, scanner: Scanner) -> str | None:
    if name not in QUANTITIES or (name == "qty" and scanner.peek() not in ("{", "[")):
        return None
    scanner.optional()
    count, write = QUANTITIES[name]
    return f"{{{write(*(scanner.argument() for _ in range(count)))}}}"


def _range(low: str, high: str, units: str | None = None) -> str:
    ends = (quantities.quantity(n, units) if units else quantities.number(n) for n in (low, high))
    return r"\text{–}".join(ends)


QUANTITIES: dict[str, tuple[int, Callable[..., str]]] = {
    "ce": (1, chemical),
    "pu": (1, quantities.physical_unit),
    "num": (1, quantities.number),
    "ang": (1, quantities.angle),
    "numrange": (2, _range),
    **dict.fromkeys(("si", "unit"), (1, quantities.unit)),
    **dict.fromkeys(("SI", "qty"), (2, quantities.quantity)),
    **dict.fromkeys(("SIrange", "qtyrange"), (3, _range)),
}


def composed(name: str, scanner: Scanner) -> str | None:
    """The commands that need more than a template."""
    argument = scanner.argument
    match name:
        case "smash":
            return styled(f"smash:{(scanner.optional() or '')[:2]}", argument())
        case "textcolor":
            model = scanner.optional()
            return f"{{\\color{f'[{model}]' if model else ''}{{{argument()}}}{argument()}}}"
        case "colorbox":
            return styled(f"fill:{argument().strip('# ')}", f"\\text{{{argument()}}}")
        case "fcolorbox":
            frame = f"frame:{argument().strip('# ')}"
            return styled(frame, f"\\colorbox{{{argument()}}}{{{argument()}}}")
        case "bbox":
            scanner.optional()
            return f"\\boxed{{{argument()}}}"
        case "rule":
            scanner.optional()
            return marker(f"rule:{length(argument()) or 0},{length(argument()) or 0}")
        case "multicolumn":
            count, _, inside = argument().strip(), argument(), argument()
            return marker(f"span:{count}") + inside
        case "dv" | "pdv":
            return _derivative(r"\mathrm{d}" if name == "dv" else r"\partial ", scanner)
        case "char" | "unicode":
            code = scanner.matched(r'"[0-9A-Fa-f]{1,5}|\d{1,6}') or argument()
            if digits := re.fullmatch(r'["x]([0-9A-Fa-f]{1,5})|(\d{1,6})', code):
                character = chr(int(digits[1], 16) if digits[1] else int(digits[2]))
                return f"\\text{{{literal(character)}}}" if character.isprintable() else ""
            raise LatexError(f'0: "\\{name}" needs the number of a character.')
    return None


def with_limits(scanner: Scanner) -> str:
    operator = scanner.argument()
    for sign, command in [("_", "underset"), ("^", "overset")] * 2 * scanner.take("\\limits"):
        if scanner.take(sign):
            limit = scanner.argument()
            limit += (
                f"{{{scanner.argument()}}}" if re.fullmatch(r"\\(?:math|text)\w*", limit) else ""
            )
            operator = f"\\{command}{{{limit}}}{{{operator}}}"
    return operator


def _derivative(sign: str, scanner: Scanner) -> str:
    order = scanner.optional()
    power, first = f"^{{{order}}}" if order else "", scanner.argument()
    top, bottom = (first, scanner.argument()) if scanner.peek() == "{" else ("", first)
    return f"\\frac{{{sign}{power}{top}}}{{{sign}{bottom}{power}}}"
