"""Links with letters in them. Most are equations to solve or definitions, and claim nothing."""

import re
from collections import Counter

from msgspec.structs import replace

from lessonpress.checks.claims.assertions import (
    EVALUATION_ERRORS,
    Assertion,
    Context,
    in_order_of_work,
)
from lessonpress.checks.claims.printed.chains import Chain
from lessonpress.checks.claims.printed.failed_steps import (
    DIFFERENTIATES,
    TO_SOLVE,
    FailedStep,
    judge_failed_step,
)
from lessonpress.checks.claims.printed.sections import SectionSymbols
from lessonpress.checks.claims.verdicts import Verdict, judge
from lessonpress.numeric.prose.sides import Reason, Side
from lessonpress.numeric.symbolic.identities import Finding, Identity
from lessonpress.numeric.tree import Vector

_DISTANT = ("value-distant", "definition-distant")
_VECTOR = re.compile(r"\\(?:mathbf|boldsymbol|bm|vec)\W*+[a-hl-zA-Z]|\b[a-z] ?\\times ?[a-z]\b")
_GIVEN = rf"{TO_SOLVE}|equation|if\b|given|suppose|passes|such that|where\b"


def has_letters(side: Side) -> bool:
    """Whether it rests on something that its own paragraph gives no value."""
    is_unknown_function = side.unreadable and side.unreadable.id == "unknown-function"
    return bool(side.unknowns or side.definitions or is_unknown_function)


def judge_steps(chain: Chain, context: Context, symbols: SectionSymbols) -> dict[int, Verdict]:
    """A verdict for each link with letters that claims something, by the index of its left side."""
    verdicts: dict[int, Verdict] = {}
    failed: dict[int, Assertion] = {}
    for index, (left, right) in enumerate(zip(chain.sides, chain.sides[1:], strict=False)):
        relation = chain.relations[index].text
        if not (has_letters(left) or has_letters(right)) or relation in ("~", "=="):
            continue
        if _is_name(left) or not (left.is_readable and right.is_readable):
            continue
        if _has_other_laws(left, right, context, symbols):
            continue
        here = replace(context, left=left, right=right, relation=relation)
        assertion = Assertion(left, right, here, approximate=relation == "≈")
        finding = test_identity(assertion) if left.unknowns or right.unknowns else None
        if finding == "holds":
            verdicts[index] = Verdict("confirmed", assertion, Reason("identity"))
        elif not {*left.unknowns} & {*right.unknowns} and (
            verdict := _with_distant_values(assertion, symbols)
        ):
            is_worked = len(chain.sides) > 2 or "limit" in left.operators
            if verdict.outcome == "confirmed" or not (left.definitions and is_worked):
                verdicts[index] = verdict
        elif finding == "holds-in-part":
            verdicts[index] = Verdict("unchecked", assertion, Reason("identity-in-part"))
        elif finding == "fails" or (finding == "nearly" and not _has_decimals(assertion)):
            failed[index] = assertion
        if index in verdicts and verdicts[index].outcome == "confirmed":
            symbols.confirm(left)
    has_identity = any(verdict.reason.id == "identity" for verdict in verdicts.values())
    is_named = _is_name(chain.sides[0]) or chain.sides[0].defines is not None
    is_single = sum(bool(side.unknowns) for side in chain.sides) < 3
    for index, assertion in failed.items():
        if assertion.approximate or (index == 0 and chain.restated):
            continue
        is_restated = index in chain.restated
        continues = index > 0 and not is_restated and (is_named or _is_row(assertion))
        if is_restated and chain.sides[0].defines:  # a list of functions
            continue
        if not (continues or is_restated or has_identity or is_single):
            continue
        if verdict := judge_failed_step(FailedStep(assertion, symbols, has_identity, continues)):
            verdicts[index] = verdict
    return verdicts


def _has_other_laws(left: Side, right: Side, context: Context, symbols: SectionSymbols) -> bool:
    """Its letters may be vectors, matrices or truth values, and so no numbers."""
    if _VECTOR.search(context.text, max(left.start - 12, 0), right.end):
        return True
    capitals = {name for name in left.unknowns if name.isupper()}
    is_product = "×" in left.operators + right.operators or "^" in left.operators
    return symbols.mentions("Boolean") or (
        len(capitals) > 1 and is_product and symbols.mentions("atri[xc]")
    )


def _is_name(side: Side) -> bool:
    return bool(side.name and not side.operators)


def _is_row(assertion: Assertion) -> bool:
    return "\\\\" in assertion.context.text[assertion.computed.end : assertion.printed.start]


def _has_decimals(assertion: Assertion) -> bool:
    return any(number.number.has_decimals for number in assertion.literals)


def test_identity(assertion: Assertion) -> Finding | None:
    """None where the sides cannot be the same: a letter that occurs just once cannot cancel."""
    left, right = assertion.computed, assertion.printed
    counts = Counter(left.letters + right.letters)
    may_vanish = DIFFERENTIATES & assertion.operators or any(
        not number.number.value for number in left.literals
    )
    if min(counts.values()) < 2 and not (may_vanish or left.definitions or {*counts} == {"i"}):
        return None
    nodes = left.node, right.node
    try:
        findings = [Identity(nodes, counts, log_base=10).test()]
        if findings[0] != "holds" and assertion.operators & {"log", "ln"} == {"log"}:
            findings.append(Identity(nodes, counts).test())
        if findings[0] != "holds" and "i" in counts:
            findings.append(Identity(nodes, counts, is_complex=True).test())
    except EVALUATION_ERRORS:
        return None
    return "holds" if "holds" in findings else findings[0]


def _with_distant_values(assertion: Assertion, symbols: SectionSymbols) -> Verdict | None:
    """Letters get reused, so what is false with such a value is suspect at most."""
    left, right = map(symbols.with_values, (assertion.computed, assertion.printed))
    unknowns = {*assertion.computed.unknowns, *assertion.printed.unknowns}
    # f′(x) = 2x and x² + y² = z claim nothing of a point that was named earlier.
    is_rule = assertion.computed.definitions and assertion.computed.unknowns
    is_general = is_rule or len(unknowns & {*"xyz"}) > 1
    if not left or not right or _is_name(right) or is_general:
        return None
    context = replace(assertion.context, left=left, right=right)
    verdict = judge(Assertion(*in_order_of_work(left, right), context, assertion.approximate))
    if verdict.outcome == "confirmed":
        return verdict
    is_false = (
        verdict.reason.id in _DISTANT and verdict.comparison and not assertion.printed.unknowns
    )
    is_point = isinstance(left.node, Vector)  # (3, f(3)) = (3, 5) gives a value
    if is_false and not is_point and symbols.is_settled(left) and not context.mentions(_GIVEN):
        return replace(verdict, outcome="suspect")
    return None
