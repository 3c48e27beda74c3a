"""From a chain of sides to one verdict: which sides are labels, and which are to be compared."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from lessonpress.checks.claims.printed.arithmetic.evaluation import evaluate
from lessonpress.checks.claims.printed.arithmetic.tree import (
    Literal,
    Measured,
    Node,
    Quantity,
    Series,
    Side,
    UnreadableError,
    as_printed,
)
from lessonpress.checks.claims.printed.arithmetic.units import Units
from lessonpress.checks.claims.printed.judging.comparison import Link
from lessonpress.checks.claims.printed.judging.context import Context
from lessonpress.checks.claims.printed.judging.doubts import doubt_about, is_denied
from lessonpress.checks.claims.printed.judging.lookalikes import (
    is_conversion,
    is_label,
    uncounted_noun,
)
from lessonpress.checks.claims.printed.judging.verdicts import Verdict, holds, judge
from lessonpress.checks.claims.printed.syntax.chains import Chain

_DIVISIONS = frozenset(["/", "÷", "fraction", "over"])
_SEVERITY = {"refuted": 0, "unchecked": 1, "confirmed": 2}


class Equation(Struct):
    sides: list[Side]
    verdicts: list[Verdict]
    """One for each link."""

    @property
    def verdict(self) -> Verdict:
        """The first of the worst; the last where all are confirmed."""
        if len(self.verdicts) == 1:
            return self.verdicts[0]
        worst = min(self.verdicts, key=lambda verdict: _SEVERITY[verdict.status])
        return self.verdicts[-1] if worst.status == "confirmed" else worst

    @property
    def results(self) -> list[Literal]:
        """The numbers that the verdict is about: all that stand alone, and the last side's."""
        sides = [verdict.link.printed for verdict in self.verdicts]
        return [n for s in sides if as_printed(s.node) or s is sides[-1] for n in s.literals]


def value_of(node: Node) -> Quantity | None:
    try:
        return evaluate(node)
    except (UnreadableError, ZeroDivisionError):
        return None


def judge_chain(chain: Chain, context: Context) -> Equation | None:
    """None where the chain claims nothing: a binding, a definition, a name beside a number."""
    sides = chain.sides
    first, last = 0, len(sides) - 1
    while first < last and is_label(chain, first):
        first += 1
    # So are the symbolic steps before the numbers go in: ab/2 = 2b = 2 × 3 = 6.
    worked = next((i for i in range(first, last) if not sides[i].unknown), last)
    if worked < last and _computes(sides[worked]) and not sides[worked + 1].unknown:
        first = worked
    while first < last and is_label(chain, last):
        last -= 1
    sides, relations = sides[first : last + 1], chain.relations[first:last]
    if len(sides) < 2 or all(side.unknown and not as_printed(side.node) for side in sides):
        return None
    computes = chain.modulus is not None or any(map(_computes, sides))
    if not computes and not all(map(is_conversion, sides, sides[1:])):
        return None
    verdicts = []
    anchor = sides[0]
    for index, relation in enumerate(relations):
        previous, side = sides[index], sides[index + 1]
        approximate = relation.text in ("≈", "~")
        link = _link(anchor, side, approximate)
        if noun := uncounted_noun(previous, side):
            verdict = Verdict("unchecked", link, f"“{noun}” may have a value of its own")
        elif index == len(relations) - 1 and chain.is_qualified:
            verdict = _judge_division(link, chain, context)
        else:
            verdict = _judge_link(link, previous, sides[index + 2 : index + 3], context)
        congruence = side is sides[-1] and chain.modulus is not None
        refuted = verdict.status == "refuted" and not congruence
        if refuted and (doubt := doubt_about(chain, first + index, context)):
            verdict = Verdict("unchecked", verdict.link, doubt, verdict.comparison)
        elif verdict.status == "confirmed" and is_denied(relation.text, context):
            verdict = Verdict("unchecked", link, "the text says that it is false in code")
        verdicts.append(verdict)
        if side is not sides[-1]:
            anchor = _next_anchor(anchor, side, verdict)
    if len(verdicts) == 1 and relations[0].text == "~" and verdicts[0].comparison is None:
        return None  # x ~ N(0, 1) + 2
    return Equation(sides, verdicts)


def _computes(side: Side) -> bool:
    return bool(side.operators or side.constants)


def _link(left: Side, right: Side, approximate: bool) -> Link:
    if as_printed(left.node) and not left.variables and _computes(right):
        return Link(right, left, approximate)  # 96 = 2 × 48
    return Link(left, right, approximate)


def _judge_link(link: Link, previous: Side, following: list[Side], context: Context) -> Verdict:
    verdict = judge(link, context)
    if verdict.status == "confirmed" or link.computed.unknown or link.printed.unknown:
        return verdict
    side = max(link.computed, link.printed, key=lambda side: side.start)
    # A step may go on from the rounded number before it: 1/3 ≈ 0.3 = 30%.
    retry = _link(previous, side, link.approximate)
    if previous.start > min(link.computed.start, link.printed.start) and (found := holds(retry)):
        return Verdict("confirmed", retry, "", found)
    # The unit may wait for the end: 2 kg = 2 × 1000 = 2000 g.
    if following and not _units(side) and _units(previous) and (units := _units(following[0])):
        retry = Link(previous, replace(side, node=Measured(side.node, units)), link.approximate)
        if found := holds(retry):
            return Verdict("confirmed", retry, "", found)
    goes_on = _computes(side) and (following or side.operators != ["/"])
    if verdict.status == "refuted" and goes_on and _runs_on(previous, side, context):
        reason = "it holds only as a running chain, where each = means “and then”"
        return Verdict("unchecked", link, reason)
    return verdict


def _runs_on(previous: Side, side: Side, context: Context) -> bool:
    """2 + 3 = 5 + 4 = 9"""
    node = side.node
    while isinstance(node, Series):
        node = node.first
        head = replace(side, node=node, literals=side.literals[:1], operators=[], doubt=None)
        if judge(Link(replace(previous, doubt=None), head, False), context).status != "refuted":
            return True
    heads: list[Node] = [*side.literals[1:4]]
    if isinstance(side.node, Series) and side.node.rest[0][0] == "fraction":
        heads.append(Series(side.node.first, side.node.rest[:1]))
    return any(holds(Link(previous, replace(side, node=head), False)) for head in heads)


def _units(side: Side) -> Units:
    quantity = None if side.unknown else value_of(side.node)
    return quantity.units if quantity else {}


def _next_anchor(anchor: Side, side: Side, verdict: Verdict) -> Side:
    """Later numbers are compared with the last formula, not with a rounded copy of its value."""
    comparison = verdict.comparison
    if _computes(side) or verdict.status != "confirmed" or comparison is None:
        return side
    if comparison.target and not comparison.source:
        node = Measured(anchor.node, comparison.target)
        return replace(anchor, node=value_of(node) or node)
    return anchor


def _judge_division(link: Link, chain: Chain, context: Context) -> Verdict:
    """3 + 5 = 1 (mod 7), and 17 ÷ 5 = 3 remainder 2."""
    node = link.computed.node
    sign, divisor = node.rest[-1] if isinstance(node, Series) and node.rest else ("", node)
    left, right = (_exact_value(side) for side in (link.computed, link.printed))
    if chain.modulus is not None:
        if left is None or right is None or not chain.modulus or left % 1 or right % 1:
            reason = link.computed.unknown or "it is no congruence of whole numbers"
            return Verdict("unchecked", link, reason)
        true = (left - right) % chain.modulus == 0
        outcome = f"{left % chain.modulus} modulo {chain.modulus}"
    elif left is not None and sign in _DIVISIONS and isinstance(divisor, Literal):
        whole, rest = Fraction(left // 1), left % 1 * divisor.number.value
        true = (whole, rest) == (right, chain.remainder)
        outcome = f"{whole} with remainder {rest}"
    else:
        return judge(link, context, "its remainder is not that of a plain division")
    if not true and (doubt := link.computed.doubt):
        return Verdict("unchecked", link, doubt)
    return Verdict("confirmed" if true else "refuted", link, outcome=outcome)


def _exact_value(side: Side) -> Fraction | None:
    quantity = None if side.unknown else value_of(side.node)
    return quantity.value if quantity and isinstance(quantity.value, Fraction) else None
