"""Whether a result with an author's formula is stale, and the edit that mends it."""

import re
from math import isfinite

from lessonpress.checks.claims.verdicts import Verdict
from lessonpress.model.edits import Edit
from lessonpress.numeric.comparison import Comparison
from lessonpress.numeric.precision import equals, is_about
from lessonpress.numeric.rewriting import rewritten
from lessonpress.numeric.tree import Literal, Stated

_SIGN = re.compile(r"[-−+](?=\\?[$€£¥₹]?\Z)")
_PLUS = re.compile(r"(?<![\w)\]}])\+(?=\\?[$€£¥₹]?\Z)")
_CURRENCY = re.compile(r"(?<![\w\\])\\?[$€£¥₹]\Z")
_ORDINAL = re.compile(r"(?:st|nd|rd|th)\b")


def is_right_so_far(verdict: Verdict) -> bool:
    """A decimal, or a number after "about", that is correctly rounded does not fail its check."""
    found = verdict.comparison
    if found is None or verdict.reason.id != "coarse-rounding":
        return verdict.reason.id == "too-many-digits"
    is_hedged = found.agreement is is_about
    return found.holds(lambda n, x: n.has_decimals or (is_hedged and bool(n.value)) or equals(n, x))


def correction(text: str, stated: Stated, found: Comparison, *, decimal_comma: bool) -> Edit | None:
    """`stated` is placed by offsets into `text`. None if a number has no format to keep."""
    edits: dict[int, Edit] = {}
    for (literal, factor), printed, computed in zip(
        stated.figures, found.printed, found.computed, strict=True
    ):
        if found.agreement(printed, computed):
            continue
        start, end = literal.start, literal.end
        if not _stands_at(text, literal) or _ORDINAL.match(text, end):
            return None
        own_sign = text[start] in "-−+"
        start += own_sign
        is_signed = own_sign or factor < 0
        sign = (_SIGN if is_signed else _PLUS).search(text, max(0, start - 3), start)
        if (is_signed and not sign) or (isinstance(computed, float) and not isfinite(computed)):
            return None
        digits = rewritten(
            text[start:end], printed, computed, is_rough=literal.hedged, decimal_comma=decimal_comma
        )
        if digits is None:
            return None
        first = after_sign = _with_currency(text, literal) if computed < 0 else start
        if sign:
            first, after_sign = sign.span()
        minus = sign[0] if sign and sign[0] != "+" else "-"
        new_sign = minus if computed < 0 else "+" * bool(sign and sign[0] == "+")
        edit = Edit(first, end, new_sign + text[after_sign:start] + digits)
        if edits.setdefault(first, edit) != edit:
            return None
    return _joined(text, sorted(edits.values())) if edits else None


def _with_currency(text: str, literal: Literal) -> int:
    """Where a new minus sign goes: before a currency sign, but after the $ that opens a formula."""
    start = literal.start
    is_money = any(unit.kind == "money" for unit in literal.units)
    currency = _CURRENCY.search(text, max(0, start - 2), start) if is_money else None
    return currency.start() if currency and text[literal.end : literal.end + 1] != "$" else start


def _stands_at(text: str, literal: Literal) -> bool:
    """Not so for a number that is written with an entity, or in a formula with `{{ … }}`."""
    start, end = literal.start, literal.end
    there, read = (re.sub(r"\W", "", part) for part in (text[start:end], literal.text))
    is_cut = text[start - 1 : start].isdigit() or text[end : end + 1].isdigit()
    return bool(there) and there.startswith(read) and not is_cut


def _joined(text: str, edits: list[Edit]) -> Edit:
    parts, position = [], edits[0].start
    for edit in edits:
        parts += [text[position : edit.start], edit.text]
        position = edit.end
    return Edit(edits[0].start, position, "".join(parts))
