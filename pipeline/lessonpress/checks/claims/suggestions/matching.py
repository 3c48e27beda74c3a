"""The formulas over earlier numbers that give a number, whether by chance or not."""

from collections.abc import Iterator
from math import inf, isclose

from lessonpress.checks.claims.suggestions import evidence, forms
from lessonpress.checks.claims.suggestions.forms import CONVERTED, RESTATED, Form
from lessonpress.checks.claims.suggestions.mentions import Mention
from lessonpress.numeric.conversion import conversion
from lessonpress.numeric.numbers import magnitude
from lessonpress.numeric.units import Unit, kind_of

NOISE = 1e-9
"""The relative error of floats."""


def _margin(target: Mention) -> float:
    """How far a result may be from the number, relative to it. The engine may allow less."""
    assert target.literal
    number = target.literal.number
    if target.literal.hedged:
        return 0.05
    if not number.step or number.digits < 2:
        return NOISE
    return float(number.step / magnitude(number.value)) / 2 + NOISE


def formulas_giving(
    target: Mention, known: list[Mention], most_operands: int
) -> dict[tuple[Form, tuple[Mention, ...]], tuple[float, bool]]:
    """Those that give the target, with their relative error, and whether units were converted."""
    found, margin = {}, _margin(target)
    printed, sizes = [m.value for m in known], [m.size for m in known]
    passes = [(sizes, target.size, True)]
    if sizes != printed or target.size != target.value:
        passes.insert(0, (printed, target.value, False))
    for values, wanted, scaled in passes:
        for form, pick, error in forms.matches(values, wanted, margin, most_operands):
            operands = tuple(known[index] for index in pick)
            if form.order == "any":
                operands = tuple(sorted(operands, key=lambda operand: operand.span or (inf,)))
            if form is RESTATED and not isclose(operands[0].value, target.value):
                form = CONVERTED
            if _is_sensible(form, operands, target, error):
                found[form, operands] = error, scaled
    for form, operands, result in _conversions_and_lists(target, known):
        if (error := abs(result / target.value - 1)) <= margin:
            found[form, operands] = error, True
    return dict(sorted(found.items(), key=lambda item: len(item[0][1])))


def _is_sensible(form: Form, operands: tuple[Mention, ...], target: Mention, error: float) -> bool:
    if not any(operand.literal for operand in operands):
        return False
    if any(operands[n].literal is None or operands[n].text == "twice" for n in form.alike):
        return False
    if form.share is not None:
        share = (*operands, target)[form.share]
        if not share.is_share and (share is target or not 0 < share.value < 1):
            return False
    if any(operand.literal is None for operand in operands) and _converts(operands, target):
        return False
    units = target.quantity.units
    if form is CONVERTED and (not units or operands[0].quantity.units in ({}, units)):
        return False
    if error >= NOISE and form is not RESTATED and any(m.value == target.value for m in operands):
        return False
    # Among so many long formulas, one is nearly always close.
    return error < NOISE or len(operands) < 3 or evidence.rarity(target) > 1.5


def _converts(operands: tuple[Mention, ...], target: Mention) -> bool:
    """Hours become minutes by their units, and need no factor of 60."""
    margin = _margin(target)
    return any(isclose(m.size, target.size, rel_tol=margin) for m in operands if m.quantity.units)


def _conversions_and_lists(
    target: Mention, known: list[Mention]
) -> Iterator[tuple[Form, tuple[Mention, ...], float]]:
    """What the sieve misses: feet as metres, and the total or mean of a long list."""
    units = target.quantity.units
    earlier = sorted((m for m in known if m.span), key=lambda mention: mention.order)
    for mention in earlier[-2:]:
        other = mention.quantity.units
        is_alike = other != units and [*map(_kind, other.items())] == [*map(_kind, units.items())]
        if is_alike and kind_of(units) != "temperature" and (factor := conversion(other, units)):
            yield CONVERTED, (mention,), mention.value * float(factor)
    for sentence in dict.fromkeys(mention.sentence for mention in earlier[-6:]):
        listed = [mention for mention in earlier if mention.sentence is sentence]
        for run in (tuple(listed), tuple(listed[1:])):
            if len(run) > 3:
                yield forms.total(len(run)), run, sum(mention.value for mention in run)
                yield forms.mean(len(run)), run, sum(mention.value for mention in run) / len(run)


def _kind(factor: tuple[Unit, int]) -> tuple[str, int]:
    return factor[0].kind, factor[1]
