"""Notations that borrow the signs of arithmetic: legends, ranges, shares, shapes and `24/7`."""

import math
import re

from lessonpress.checks.claims.printed.arithmetic.tree import Literal, Side, Vector
from lessonpress.checks.claims.printed.arithmetic.units import has_kind
from lessonpress.checks.claims.printed.judging.context import Context


def is_key(number: Literal, meaning: Side, context: Context) -> bool:
    """An entry of a legend: `0 = off, 1 = 25%, 2 = 640x480`."""
    if number.number.step != 1 or number.percent > 1 or number.number.value > 99:
        return False
    key = int(number.number.value)
    if context.mentions(rf"(?:^|(?<=[,;:(\n])|(?<=[,;:] ))(?:{key - 1}|{key + 1}) ?="):
        return True
    size = re.fullmatch(r"\d+[x×]\d+", context.text[meaning.start : meaning.end])
    return bool(size) and all(key < n.number.value for n in meaning.literals)


def may_be_algebra(*sides: Side) -> bool:
    """`2k + 3` and `4k/2` may hold a variable. `128k/4` hardly does."""
    lettered = [n.number.value for side in sides for n in side.literals if n.letter]
    adds = any(sign in ("+", "-") for side in sides for sign in side.operators)
    return bool(lettered) and (adds or max(lettered) <= 20)


def is_range(side: Side, result: Literal, context: Context) -> bool:
    if side.operators != ["-"] or len(side.literals) != 2:
        return False
    first, last = side.literals
    low, high = first.number.value, last.number.value
    if last.start - first.end > 1:  # 32 - 63 queues = 1 class
        counted = last.nouns and result.nouns and last.nouns[0][:3] != result.nouns[0][:3]
        return low < high and not first.nouns and bool(counted)
    if low < high:  # pages 10-20 = 11 pages
        # In 5-8 = 3 a minus sign is missing.
        dash = context.text[first.end] != "−" and result.number.value != high - low
        return bool(result.units or result.nouns or dash)
    shift = has_kind(result.units, "time") and low <= 12 and result.number.value == high + 12 - low
    return shift or (1900 <= low < 2100 and high == (low + 1) % 100)  # 9-5, 2023-24


def is_notation(side: Side, result: Literal) -> bool:
    """`24/7 = 168 hours`, `4/4 = 4 beats`: no slip in dividing gives a number so large."""
    if side.operators != ["/"] or len(side.literals) != 2:
        return False
    above, below = side.literals
    if below.start - above.end > 1 or not (above.text + below.text).isdigit():
        return False
    a, b, stated = above.number.value, below.number.value, result.number.value
    return b > 1 and (a == b > 2 or a % b != 0) and stated >= a >= b and result.number.step == 1


def is_share(side: Side) -> bool:
    pair = rising_pair(side, "/")
    plain = not any(n.units for n in side.literals)
    return pair is not None and plain and pair[1] <= 12 and math.gcd(*pair) == 1


def rising_pair(side: Side, sign: str) -> tuple[int, int] | None:
    """Two numbers with just this sign between them, the smaller first."""
    if side.operators != [sign] or len(side.literals) != 2:
        return None
    low, high = side.literals
    rising = high.start - low.end == 1 and low.number.value < high.number.value
    return (int(low.number.value), int(high.number.value)) if rising else None


def are_shapes(left: Side, right: Side, context: Context) -> bool:
    if any(n.number.step != 1 for n in left.literals + right.literals):
        return False
    kept = {n.text for n in right.literals} <= {n.text for n in left.literals}
    if not context.mentions("shape|broadcast|dimension|matri"):  # (2×3) × (3×4) = (2×4)
        sizes = [n.text for n in left.literals]
        return kept and right.operators == ["×"] and len(sizes) == 4 and sizes[1] == sizes[2]
    return kept if isinstance(right.node, Vector) else right.operators == ["×"]
