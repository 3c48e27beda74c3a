"""A verdict in words, for readers and authors."""

import re
from collections.abc import Iterator
from fractions import Fraction

from lessonpress.checks.claims.printed.arithmetic.tree import Literal, Side, Value, as_printed
from lessonpress.checks.claims.printed.judging.comparison import FLOAT_DIGITS
from lessonpress.checks.claims.printed.judging.verdicts import Verdict
from lessonpress.numeric.numbers import SHOWN_DIGITS, format_number

MAX_QUOTED = 80


def quoted(side: Side, text: str) -> str:
    return " ".join(text[side.start : side.end].split())


def explain(verdict: Verdict, computed: str | None, text: str) -> str:
    """One sentence."""
    if verdict.status == "confirmed":
        return f"Recomputed: {computed}."
    if verdict.status == "unchecked":
        value = f"as printed it comes to {computed}, and " if computed else ""
        return f"Not checked: {value}{verdict.reason}."
    formula, printed = quoted(verdict.link.computed, text), quoted(verdict.link.printed, text)
    formula = formula if len(formula) < MAX_QUOTED else "The formula"
    if computed is None:
        return f"{verdict.reason.capitalize()}."
    instead = f", not {printed}" if len(printed) < MAX_QUOTED else ", which is not its other side"
    return f"{formula} comes to {computed}{instead}{verdict.reason and ', and '}{verdict.reason}."


def computed_text(verdict: Verdict, text: str, *, decimal_comma: bool) -> str | None:
    """The computed value, written as the printed side is: in its unit, `%` or `million`."""
    if (comparison := verdict.comparison) is None:
        return verdict.outcome
    side = verdict.link.printed
    written = as_printed(side.node)
    literal = written[-1][1] if written else None
    values = comparison.computed
    if literal and literal.percent != literal.scale:
        values = [value * Fraction(literal.percent, literal.scale) for value in values]
    most = FLOAT_DIGITS if float in map(type, values) else 30
    digits = min(max(SHOWN_DIGITS, comparison.printed[0].digits + 2), most)
    entries = [format_number(x, digits=digits, decimal_comma=decimal_comma) for x in values]
    figures = _laid_out(comparison.value, iter(entries), "; " if decimal_comma else ", ")
    return _with_label(figures, literal, side, text) if literal and len(values) == 1 else figures


def _laid_out(value: Value, entries: Iterator[str], comma: str) -> str:
    if isinstance(value, tuple):
        return "[" + comma.join(_laid_out(part, entries, comma) for part in value) + "]"
    return next(entries)


def _with_label(figures: str, literal: Literal, side: Side, text: str) -> str:
    if literal.form == "radix":
        return f"{figures} in decimal"
    before, after = text[side.start : literal.start], text[literal.end : side.end]
    currency = before and "".join(mark for mark in before if mark in "$€£¥₹")
    if "\\" in after or "}" in after:  # of TeX, keep the words
        after = re.sub(r"\^\{?\\circ", "°", after)
        after = re.sub(r"\\[ ,;:]|~|\\(?:text|mathrm)\{", " ", after)
        after = re.sub(r"\s+", " ", re.sub(r"[{}\\]", "", after)).rstrip()
    return currency + figures + ("" if literal.cut else after.lstrip(")]"))
