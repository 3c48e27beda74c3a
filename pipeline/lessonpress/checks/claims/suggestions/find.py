"""Every derivation that is worth suggesting for a lesson, in the order of the text."""

from collections.abc import Iterator, Mapping
from itertools import islice

from lessonpress.checks.claims.non_quantities import Spans
from lessonpress.checks.claims.suggestions.columns import column_derivations
from lessonpress.checks.claims.suggestions.derivations import Derivation
from lessonpress.checks.claims.suggestions.evidence import rarity
from lessonpress.checks.claims.suggestions.forms import RESTATED
from lessonpress.checks.claims.suggestions.functions import function_derivations
from lessonpress.checks.claims.suggestions.mentions import Mention, Sentence
from lessonpress.checks.claims.suggestions.reading import is_in_range, read_sentences
from lessonpress.checks.claims.suggestions.search import CONFIDENCE, Choice, Search, is_equation
from lessonpress.checks.claims.suggestions.wording import stems, words_of
from lessonpress.model.claims import Claim
from lessonpress.model.constants import constant_value
from lessonpress.model.document import Document
from lessonpress.numeric.prose.single_value import whole_value
from lessonpress.numeric.scalars import SCALARS
from lessonpress.numeric.units import find_unit

MAX_CONSTANTS = 200
RESTATED_RARITY = 2.7
"""Less if the first number is a result, or if the same words stand near both."""


def find_derivations(
    document: Document, claims: list[Claim], constants: Mapping[str, str], decimal_comma: bool
) -> list[Derivation]:
    sentences = list(read_sentences(document, decimal_comma))
    known = list(_as_mentions(constants))
    columns = list(column_derivations(document, sentences, known))
    choices = Search(known, claims).choices(sentences)
    found = {d.target: d for d in filter(None, map(_worth_suggesting, choices))}
    found |= {d.target: d for d in function_derivations(sentences)}
    settled = Spans(_settled(claims, document))
    # The checks may infer a column's formula from its numbers, but only the author's guards it.
    authored = Spans(span for c in claims if c.kind in ("formula", "quoted") for span in c.results)
    return sorted(
        (
            derivation
            for derivation in (*columns, *found.values())
            if (span := (target := derivation.target).first_cell or target.span)
            if not (authored if target.first_cell else settled).overlap(*span)
            if all(m.comment_at or m.name for m in (target, *derivation.operands))
        ),
        key=lambda derivation: derivation.target.span or (),
    )


def _as_mentions(constants: Mapping[str, str]) -> Iterator[Mention]:
    for name, text in islice(constants.items(), MAX_CONSTANTS):
        quantity, side = constant_value(text), whole_value(text)
        if side and isinstance(quantity.value, SCALARS) and is_in_range(quantity.value):
            words = stems(words_of(name))
            yield Mention(name, quantity, Sentence(), side.literals[0], name=name, near=words)


def _settled(claims: list[Claim], document: Document) -> Iterator[tuple[int, int]]:
    """What a check, a comment or an inline value already speaks for."""
    yield from ((edit.start, edit.end) for edit in document.edits)
    for claim in claims:
        if is_equation(claim) or claim.waiver or claim.kind in ("formula", "input"):
            yield claim.span
        elif claim.status != "unchecked" or claim.is_suspect or claim.kind != "printed":
            yield from claim.results


def _worth_suggesting(choice: Choice) -> Derivation | None:
    best, target = choice.best, choice.target
    if not best or choice.confidence < CONFIDENCE:
        return None
    if best.form is RESTATED and not _restates(target, best.operands[0]):
        return None
    derivation = Derivation(target, best.form.template, best.operands)
    return next(filter(Derivation.holds, derivation.with_unspoken_periods()), None)


def _restates(target: Mention, original: Mention) -> bool:
    """Equal numbers are common. To tie two together, the text must speak of the same thing."""
    if original.sentence is target.sentence or not target.label or target.label != original.label:
        return False
    if original.span is None:
        return rarity(target) > 1.5 or not original.near.isdisjoint(target.sentence.stems)
    shared = {w for w in original.near & target.near if w != target.noun and not find_unit(w)}
    needed = RESTATED_RARITY - 0.5 * (min(len(shared), 2) + original.is_result)
    return rarity(target) > needed
