"""From a chain of sides to assertions: which sides are labels, and which are to be compared."""

from msgspec import Struct
from msgspec.structs import replace

from lessonpress.checks.claims.assertions import Assertion, Context, in_order_of_work, value_of
from lessonpress.checks.claims.printed.chains import Chain
from lessonpress.checks.claims.printed.labels import is_conversion, is_label, uncounted_noun
from lessonpress.checks.claims.printed.remainders import judge_remainder
from lessonpress.checks.claims.verdicts import Verdict, judge
from lessonpress.numeric.prose.sides import Reason, Side


class Equation(Struct):
    sides: list[Side]
    verdicts: list[Verdict]
    """One for each link."""


def judge_chain(chain: Chain, context: Context) -> Equation | None:
    """None where the chain claims nothing: a binding, a definition, a name beside a number."""
    first, last = _without_labels(chain)
    sides = chain.sides[first : last + 1]
    if len(sides) < 2 or all(side.unreadable and not side.is_stated for side in sides):
        return None
    computes = chain.modulus is not None or any(side.computes for side in sides)
    if not computes and not all(map(is_conversion, sides, sides[1:])):
        return None
    verdicts: list[Verdict] = []
    # Later numbers are held against a formula, and not against a rounded copy of its value.
    formula = start = origin = sides[0]
    for index in range(first, last):
        left, right, relation = (
            chain.sides[index],
            chain.sides[index + 1],
            chain.relations[index].text,
        )
        here = replace(context, left=left, right=right, relation=relation, origin=origin)
        here.earlier, here.lead = (chain.sides[index - 1], "") if index else (None, chain.lead)
        here.following = chain.sides[index + 2] if index + 1 < last else None
        # Tolerances do not add up: each approximation is held against the first side.
        approximate = relation in ("≈", "~")
        pair = in_order_of_work(start if approximate else formula, right)
        assertion = Assertion(*pair, here, approximate)
        if noun := uncounted_noun(left, right):
            verdict = Verdict("unchecked", assertion, Reason("noun-with-value", noun))
        elif chain.is_qualified and not here.following:
            verdict = judge_remainder(assertion, chain)
        else:
            verdict = judge(assertion)
        verdicts.append(verdict)
        if here.following and verdict.outcome != "confirmed":
            formula = start = origin = right
        elif here.following:
            start = _with_unit_of_result(start, verdict)
            formula = right if right.computes else _with_unit_of_result(formula, verdict)
            origin = right if approximate else _with_unit_of_result(origin, verdict)
    if len(verdicts) == 1 and relation == "~" and verdicts[0].comparison is None:
        return None  # x ~ N(0, 1) + 2
    return Equation(sides, verdicts)


def _without_labels(chain: Chain) -> tuple[int, int]:
    sides = chain.sides
    first, last = 0, len(sides) - 1
    while first < last and is_label(chain, first):
        first += 1
    # So are the symbolic steps before the numbers go in: ab/2 = 2b = 2 × 3 = 6.
    worked = next((i for i in range(first, last) if not sides[i].unreadable), last)
    if worked < last and sides[worked].computes and not sides[worked + 1].unreadable:
        first = worked
    while first < last and is_label(chain, last):
        last -= 1
    return first, last


def _with_unit_of_result(side: Side, verdict: Verdict) -> Side:
    """In `6/400 = 0.015 s = 15 ms`, the formula is in seconds from the second side on."""
    found = verdict.comparison
    if found and found.target and (own := value_of(side.node, side.names)) and not own.units:
        return replace(side, node=replace(own, units=found.target))
    return side
