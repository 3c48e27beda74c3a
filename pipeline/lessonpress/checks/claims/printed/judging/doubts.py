"""Why a link may not be the arithmetic that it looks like. A link in doubt is never refuted."""

import re

from lessonpress.checks.claims.printed.arithmetic.conversion import prefix_factor
from lessonpress.checks.claims.printed.arithmetic.tree import Literal, Side
from lessonpress.checks.claims.printed.arithmetic.units import find_unit, kind_of
from lessonpress.checks.claims.printed.judging.context import Context
from lessonpress.checks.claims.printed.judging.lookalikes import is_conversion, lone
from lessonpress.checks.claims.printed.judging.notations import (
    are_shapes,
    is_key,
    is_notation,
    is_range,
    is_share,
    may_be_algebra,
    rising_pair,
)
from lessonpress.checks.claims.printed.syntax.chains import Chain
from lessonpress.checks.claims.printed.words import CONNECTIVES

_CHEMICAL = re.compile("(?:[A-Z][a-z]?(?:_?[2-9])?)+")
_DENIED_BEFORE = re.compile(r"\b(?:not true|not the case|false|untrue) that\W{1,3}$")
_DENIED_AFTER = re.compile(
    r"\W{1,3}(?:which )?(?:is|would be) (?:false|wrong|incorrect|untrue|not (?:true|correct))\b"
)
_FALSE_IN_CODE = re.compile(r"\W{1,5}(?:(?:is|returns|gives|prints|evaluates to) )?[Ff]alse\b")
_CONVENTION = re.compile(r"\W{1,3}by convention")
_COUNTING = r"choos|chosen|combinat|binomial|ways\b|pairs\b|subsets|hands\b"
_DIVISIONS = frozenset(["/", "÷"])
_RANGE = "its dash may mark a range"
_LETTER = "the letter after a number may be a variable"
_SHARE = "its fraction may be a share of something"


def doubt_about(chain: Chain, index: int, context: Context) -> str | None:
    """About the link between side `index` and the next."""
    left, right = chain.sides[index : index + 2]
    if doubt := _about_relation(chain.relations[index].text, left, right, context):
        return doubt
    if doubt := _about_wording(context) or _about_name(chain, index):
        return doubt
    if "C(" in context.text[left.start : right.end] and not context.mentions(_COUNTING):
        return "C may not count combinations"
    if right is chain.sides[-1] and _may_be_unknown_x(left, context):
        return "x may be a variable"
    if right is chain.sides[-1] and rising_pair(right, "-"):
        return _RANGE
    if left.juxtaposed and not all(number.units for number in left.bound_literals):
        return "its letters may be one name"
    number, result = lone(left), lone(right)
    if not result and may_be_algebra(left, right):
        return _LETTER  # 9N = 4N + 35
    if is_share(left) and not result and any(n.units or n.nouns for n in right.literals):
        return _SHARE
    if number and result and number.units and result.units and is_conversion(left, right):
        return _about_conversion(number, result, context)
    if number:
        if index == 0 and is_key(number, right, context):
            return "its first number may be a code for what follows"
        plain = number.form == "decimal" and number.percent == 1
        if index == 0 and chain.lead and (plain or chain.lead in CONNECTIVES):
            return f"its first number may belong to “{chain.lead}”"
        if result:
            return _about_two_numbers(number, result, is_conversion(left, right), context)
        unmatched = number.units and not (right.unit_start or any(n.units for n in right.literals))
        named = number.nouns or number.percent > 1 or unmatched
        return "its first number may name a quantity" if named else None
    if result:
        return _about_result(left, result, context, negative=right.node is not result)
    if are_shapes(left, right, context):
        return "it may be about shapes"
    return None


def is_denied(relation: str, context: Context) -> bool:
    """`0.1 + 0.2 == 0.3` is true here, but the text is right to call it False in floats."""
    return relation == "==" and _FALSE_IN_CODE.match(context.after) is not None


def _about_wording(context: Context) -> str | None:
    if _DENIED_BEFORE.search(context.before) or _DENIED_AFTER.match(context.after):
        return "the text says that it is false"
    return "it is given as a convention" if _CONVENTION.match(context.after) else None


def _may_be_unknown_x(left: Side, context: Context) -> bool:
    """The x of `10/2 = 5x` and of `2 × 3 = 6x faster` means "times as much"."""
    if not re.match(r" ?x\b", context.after):
        return False
    ratio = _DIVISIONS & {*left.operators[-1:]} or re.match(r" ?x \w", context.after)
    return not ratio or context.mentions("x ?=")


def _about_name(chain: Chain, index: int) -> str | None:
    """In `3 + 1 for x = 0` and `size=3x4 depth=8`, the sign belongs to the word before it."""
    left, relation = chain.sides[index], chain.relations[index]
    earlier = chain.sides[index - 1] if index else None
    if earlier and earlier.unknown and earlier.operators and lone(left):
        return "its first number may be the value of one factor"  # a=2 × b=3 = 6
    nouns = left.literals[-1].nouns if left.literals else ()
    if not nouns:
        return None
    symbol = not (nouns[-1].isalpha() and nouns[-1][1:].islower())
    bound = symbol and len(nouns) > 1 and nouns[-2] in ("for", "with", "at")
    setting = earlier and earlier.name and not chain.relations[index - 1].gap
    if bound or (setting and not relation.gap and len(left.literals[0].nouns) < len(nouns)):
        return f"its sign may give a value to “{nouns[-1]}”"
    return None


def _about_relation(relation: str, left: Side, right: Side, context: Context) -> str | None:
    if relation == "≡":
        return "≡ may mean a congruence"
    if relation == "==" and context.mentions("false"):
        return "it may be a test that is meant to fail"
    if relation == "≈" and right.operators and left.operators == right.operators:
        return "it estimates with rounded operands"
    if relation == "~":
        result = lone(right)
        if not result or result.nouns or result.percent > 1 or not left.operators:
            return "it may not be an equation"
    return None


def _about_result(left: Side, result: Literal, context: Context, *, negative: bool) -> str | None:
    operands = left.literals
    if not result.units and any(number.units for number in left.bound_literals):
        return "its variables have units and its result has none"
    if any(n.form == "decimal" and re.match("0[0-9]", n.text) for n in operands):
        return "a number with leading zeros may be part of a date or a code"
    if may_be_algebra(left) and not (result.units or result.scale > 1):
        return _LETTER
    if result.percent > 1 and any(n.units for n in operands) and not _DIVISIONS & {*left.operators}:
        return "its percentage may be of something else"
    resistors = all(n.letter or kind_of(n.units) == "resistance" for n in operands)
    if "//" in left.operators and resistors:
        return "// may mean “in parallel with”"
    if not negative and is_range(left, result, context):
        return _RANGE
    if result.units or result.nouns:
        if is_notation(left, result):
            return "its slash may not mean division"
        kind = kind_of(operands[1].units) if rising_pair(left, "/") else None
        if kind and kind_of(result.units) not in (None, kind):  # 1/2 cup = 120 g
            return "its numbers measure different things"
        if is_share(left) and result.number.value > result.percent:  # 1/4 = 5 students
            return _SHARE
    if {*left.operators} == {"+"} and all(n.nouns and not n.units for n in operands):
        if result.units:
            return "it may give what these things cost or measure"
        if operands and all(_CHEMICAL.fullmatch(n.nouns[0]) for n in operands):
            return "it may be a chemical reaction"
    return None


def _about_conversion(number: Literal, result: Literal, context: Context) -> str | None:
    on_paper = number.units in map(find_unit, ("inch", "cm")) and number.number.value == 1
    outdoors = (
        result.units in map(find_unit, ("mile", "km", "m", "ft")) and result.number.value >= 1
    )
    if (on_paper and outdoors) or context.mentions(r"scale\b|map\b|blueprint|drawing"):
        return "it may be the scale of a drawing"
    if number.units == find_unit("bit") and 8 <= number.number.value <= 128:
        size = result.number.value * prefix_factor(result.units, binary=True)
        if size == 2**number.number.value:
            return "it may give how much those bits can address"
    return "it may compare two different things" if number.nouns else None


def _about_two_numbers(
    number: Literal, result: Literal, converts: bool, context: Context
) -> str | None:
    if number.nouns[:1] != result.nouns[:1] and (number.nouns or converts):
        return "its numbers count different things"
    if number.units != result.units:
        return "its numbers measure different things"
    if number.letter or (number.percent > result.percent and result.number.step == 1):
        return "it may pair two different quantities"  # 4K = 3840, 25% = 10
    share, other = (number, result) if number.percent > 1 else (result, number)
    figures = {re.sub(r"\D", "", n.text).strip("0") for n in (share, other)}
    apart = share.number.value <= share.percent and other.number.value >= 1 and len(figures) > 1
    if share.percent > 1 and apart:
        return "it may pair two different quantities"  # 95% = 1.96
    stored = result.number.step not in (None, 1) or context.mentions("address|offset|float|memory")
    if number.form == "radix" and stored:
        return "it may give what is stored there, or what the bits encode"
    return None
