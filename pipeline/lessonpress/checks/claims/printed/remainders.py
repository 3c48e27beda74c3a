"""Results with a modulus or a remainder: `3 + 5 = 1 (mod 7)` and `17 ÷ 5 = 3 remainder 2`."""

from fractions import Fraction

from msgspec.structs import replace

from lessonpress.base.messages import message
from lessonpress.checks.claims.assertions import Assertion, value_of_side
from lessonpress.checks.claims.printed.chains import Chain
from lessonpress.checks.claims.verdicts import FALSE, TRUE, Verdict, judge
from lessonpress.numeric.numbers import Rational
from lessonpress.numeric.operations import DIVISIONS
from lessonpress.numeric.prose.sides import Reason, Side
from lessonpress.numeric.tree import Literal, Series


def judge_remainder(assertion: Assertion, chain: Chain) -> Verdict:
    computed, modulus = assertion.computed, chain.modulus
    node = computed.node
    sign, divisor = node.rest[-1] if isinstance(node, Series) and node.rest else ("", node)
    left, right = map(_exact_value, (computed, assertion.printed))
    if modulus is not None:
        if left is None or right is None or not modulus or left % 1 or right % 1:
            return Verdict(
                "unchecked", assertion, computed.unreadable or Reason("unsupported", "mod")
            )
        is_true = (left - right) % modulus == 0
        text = message("note.modulo", value=str(left % modulus), modulus=str(modulus))
    elif left is not None and sign in DIVISIONS and isinstance(divisor, Literal):
        whole, rest = left // 1, left % 1 * divisor.number.value
        is_true = (whole, rest) == (right, chain.remainder)
        text = message("note.remainder", value=str(whole), remainder=str(rest))
    else:
        doubted = replace(computed, doubt=Reason("ambiguous-word", "remainder"))
        return judge(assertion.with_sides(doubted, assertion.printed))
    if is_true:
        return Verdict("confirmed", assertion, TRUE, value_text=text)
    if computed.doubt:
        return Verdict("unchecked", assertion, computed.doubt)
    return Verdict("refuted", assertion, FALSE, value_text=text)


def _exact_value(side: Side) -> Rational | None:
    quantity = value_of_side(side)
    return quantity.value if quantity and isinstance(quantity.value, int | Fraction) else None
