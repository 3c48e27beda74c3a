"""The verdict on one link of a chain: confirming is strict, and refuting is careful."""

from msgspec import Struct

from lessonpress.checks.claims.printed.arithmetic.evaluation import LITERAL, Reading
from lessonpress.checks.claims.printed.arithmetic.functions import TOO_LARGE
from lessonpress.checks.claims.printed.arithmetic.tree import (
    Call,
    Side,
    UnreadableError,
)
from lessonpress.checks.claims.printed.judging.comparison import (
    Comparison,
    Link,
    UnlikeUnitsError,
    compare,
    exactly,
    is_near,
    rule_of,
    try_compare,
)
from lessonpress.checks.claims.printed.judging.context import Context
from lessonpress.checks.claims.printed.judging.lenient import lenient_reading
from lessonpress.model.claims import Status

_EQUALLY_LITERAL = (Reading(letters=True), Reading(unit_below=True))
"""Where the units agree in one of these readings and not in the first, they settle the matter."""


class Verdict(Struct):
    status: Status
    link: Link
    reason: str = ""
    """Why it is unchecked, or what is wrong other than the value."""
    comparison: Comparison | None = None
    outcome: str | None = None
    """What it comes to, where that is more than a value."""

    @property
    def is_rounded(self) -> bool:
        found = self.comparison
        return (
            found is not None
            and self.status != "refuted"
            and not found.holds(exactly)
            and found.holds(is_near)
        )


def holds(link: Link) -> Comparison | None:
    """The comparison, if the link is true as printed."""
    comparison = try_compare(link, LITERAL)
    return comparison if comparison and comparison.holds(rule_of(link)) else None


def judge(link: Link, context: Context, doubt: str | None = None) -> Verdict:
    if unknown := link.computed.unknown or link.printed.unknown:
        return Verdict("unchecked", link, unknown)
    try:
        return _judge(link, context, doubt)
    except UnreadableError as error:
        return Verdict("unchecked", link, str(error))
    except OverflowError:  # a float met an exact number beyond the range of floats
        return Verdict("unchecked", link, TOO_LARGE)


def _judge(link: Link, context: Context, doubt: str | None) -> Verdict:
    rule = rule_of(link)
    doubt = link.computed.doubt or link.printed.doubt or doubt
    literal: Comparison | None
    try:
        literal = compare(link)
    except ZeroDivisionError:
        return Verdict("unchecked" if doubt else "refuted", link, "it divides by zero")
    except UnlikeUnitsError:
        literal = next(filter(None, (try_compare(link, r) for r in _EQUALLY_LITERAL)), None)
    if literal and literal.holds(rule):
        return Verdict("confirmed", link, "", literal)
    shown = literal or try_compare(link, Reading(units=False))
    if reading := lenient_reading(link, literal, context):
        return Verdict("unchecked", link, f"it holds only if {reading}", shown)
    if link.printed.exclaimed:
        factorial = Side(Call("factorial", [link.printed.node]), 0)
        if holds(Link(link.computed, factorial, approximate=False)):
            return Verdict("unchecked", link, "it holds only if its ! is a factorial", shown)
    if doubt:
        return Verdict("unchecked", link, doubt, shown)
    return Verdict("refuted", link, "" if literal else "its units do not agree either", shown)
