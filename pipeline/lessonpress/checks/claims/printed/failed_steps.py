"""A link with letters that is no identity: an equation to solve, or a step that went wrong?"""

import re
from collections.abc import Callable

from msgspec import Struct

from lessonpress.checks.claims.assertions import EVALUATION_ERRORS, Assertion
from lessonpress.checks.claims.printed.sections import SectionSymbols
from lessonpress.checks.claims.rules.rule import Outcome
from lessonpress.checks.claims.verdicts import Verdict
from lessonpress.numeric.prose.sides import Reason, Side
from lessonpress.numeric.symbolic.slips import correcting_factor
from lessonpress.numeric.tree import Name, walk

DIFFERENTIATES = frozenset(["derivative", "integral"])
TO_SOLVE = r"solv|solution|satisf|intersect|whether|is not|mistake|wrong"
_PRODUCT = re.compile(r"\\(?:cdot|times)")
_PROSE = re.compile(r"(?<![\\\w{])[a-z]{5,}")


class FailedStep(Struct):
    assertion: Assertion
    symbols: SectionSymbols
    beside_identity: bool
    """Another link of its chain holds for all values."""
    continues: bool
    """Its left side is a formula that the chain has given a name or another form already."""

    @property
    def letters(self) -> tuple[set[str], set[str]]:
        return {*self.assertion.computed.letters}, {*self.assertion.printed.letters}


def _is_doubtful(step: FailedStep) -> bool:
    """It may have been misread, it holds words, or its letters are no plain numbers."""
    assertion, (left, right) = step.assertion, step.letters
    text, sides = assertion.context.text, (assertion.computed, assertion.printed)
    has_product = _PRODUCT.search(text, sides[0].start, sides[0].end)
    if ({"i", "j"} <= left | right and has_product) or "d" in left - right:
        return True
    return any(number.nouns for number in assertion.literals) or any(
        (side.doubt and not side.doubt.id.endswith("-distant"))
        or _PROSE.search(text, side.start, side.end)
        for side in sides
    )


def _is_calculus(step: FailedStep) -> bool:
    (left, right), assertion = step.letters, step.assertion
    has_definitions = assertion.computed.definitions or assertion.printed.definitions
    return bool(
        DIFFERENTIATES & assertion.operators and left == right - {"C"} and not has_definitions
    )


def _is_calculus_in_one_letter(step: FailedStep) -> bool:
    """With a second letter it may be implicit differentiation."""
    return _is_calculus(step) and len(step.letters[0]) == 1


def _breaks_its_chain(step: FailedStep) -> bool:
    """Only a unit vector may drop out: other letters may have been given values."""
    left, right = step.letters
    has_same_letters = bool(right) and right <= left <= right | {*"ijk"}
    return step.beside_identity and has_same_letters and not step.assertion.computed.definitions


def _contradicts_a_definition(step: FailedStep) -> bool:
    """`y′ = 2x` may be an equation for another y, but `f′(x) = 2x` is hardly for another f."""
    (left, right), side, symbols = step.letters, step.assertion.computed, step.symbols
    is_worked_out = side.definitions and not step.assertion.printed.definitions and left == right
    is_worked_out = is_worked_out and not {"i", "j"} <= right
    definitions = map(symbols.definition, side.definitions)
    are_functions = all(definition and definition.is_function for definition in definitions)
    is_settled = symbols.is_settled(side) and not symbols.asks_to_solve()
    return bool(is_worked_out) and are_functions and is_settled and not step.beside_identity


def _is_one_slip_away(step: FailedStep) -> bool:
    """Two sides of one form, such as 2x + 3 and 5x + 3, are one slip apart in any equation."""
    assertion, (left, right) = step.assertion, step.letters
    sides = assertion.computed, assertion.printed
    if not (left <= right or right <= left) or any(side.spaced for side in sides):
        return False
    if not right and not any(number.number.value for number in sides[1].literals):
        return False
    if sides[0].definitions and not (right and step.symbols.is_unrivalled(sides[0])):
        return False
    if not (step.continues or sides[0].definitions):
        is_same_form = _form(sides[0]) == _form(sides[1])
        if is_same_form or step.symbols.asks_to_solve() or assertion.context.mentions(TO_SOLVE):
            return False
    try:
        return correcting_factor((sides[0].node, sides[1].node), left | right) is not None
    except EVALUATION_ERRORS:
        return False


def _form(side: Side) -> list[object]:
    """Its operations and letters in order, without its numbers and signs."""
    parts = (getattr(part, "name", part) for part in walk(side.node))
    return [part for part in parts if isinstance(part, str | Name) and part != "negate"]


_SIGNS_OF_AN_IDENTITY: tuple[tuple[Callable[[FailedStep], bool], Outcome, Reason], ...] = (
    (_is_calculus_in_one_letter, "refuted", Reason("calculus-fails")),
    (_is_calculus, "suspect", Reason("calculus-fails")),
    (_breaks_its_chain, "suspect", Reason("step-fails")),
    (_contradicts_a_definition, "suspect", Reason("definition-fails")),
    (_is_one_slip_away, "suspect", Reason("one-slip")),
)


def judge_failed_step(step: FailedStep) -> Verdict | None:
    """A verdict only where the text shows that an identity is meant."""
    if _is_doubtful(step):
        return None
    for applies, outcome, reason in _SIGNS_OF_AN_IDENTITY:
        if applies(step):
            return Verdict(outcome, step.assertion, reason)
    return None
