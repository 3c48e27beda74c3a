"""Finding every number that a lesson states, and what became of it."""

import re
from collections.abc import Iterator

from lessonpress.checks.claims.non_quantities import Spans, non_quantities
from lessonpress.checks.claims.quoted.prose import Prose
from lessonpress.model.claims import Claim
from lessonpress.model.coverage import Coverage, Role, StatedNumber
from lessonpress.model.document import Document
from lessonpress.numeric.prose.values import EVERYDAY_WORD, ValueReader
from lessonpress.numeric.tree import Literal

POINTING = re.compile(
    r"(?:\b(?:the|these|those|its|their|our|other|first|last|all)|['’]s) "
    r"(?:two|three|four|five|six|seven|eight|nine|ten)\b(?![- ](?:hundred|thousand|[mb]illion))",
    re.IGNORECASE,
)
"""“The two” points back at things, and states no count."""
COEFFICIENT = re.compile(
    r"\d ?(?:[^\W\d_]|\\(?!times|cdot|div|text|mathrm|approx|q?quad|end|right"
    r"|(?:[lgn]eq?|to|pm)\b)[a-z])"
)
"""In maths, the 2 of 2πr is part of a formula."""


def measure_coverage(
    document: Document, claims: list[Claim], *, decimal_comma: bool = False
) -> Coverage:
    """Call it after `judge_claims`, with the claims from there."""
    confirmed = [claim for claim in claims if claim.status == "confirmed"]
    computed = [(edit.start, edit.end) for edit in document.edits]
    filled = set(computed) & {tuple(token.map or ()) for token in document.placeholders}
    results = Spans([*filled, *(span for claim in confirmed for span in claim.results)])
    given = [claim for claim in claims if claim.kind == "input"]
    inputs = Spans(span for claim in confirmed + given for span in claim.inputs)
    on_purpose = Spans(claim.span for claim in claims if claim.waiver)
    prose, numbers = Prose(document), []
    for numeral, is_quantity in _numerals(prose, decimal_comma):
        span = prose.span(numeral.start, numeral.end)
        role: Role = "unchecked"
        if results.overlap(*span):
            role = "confirmed"
        elif inputs.overlap(*span):
            role = "input"
        elif not is_quantity or on_purpose.overlap(*span):
            continue
        text = prose.text(numeral.start, numeral.end)
        numbers.append(StatedNumber(document.locate(span[0]), text, role))
    return Coverage(document.locate(0).path, numbers)


def _numerals(prose: Prose, decimal_comma: bool) -> Iterator[tuple[Literal, bool]]:
    """Each number, and whether it counts even if no claim uses it."""
    text = prose.written
    reader = ValueReader(text, decimal_comma)
    pointing = Spans(match.span() for match in POINTING.finditer(text))
    for passage, start, end in zip(prose.passages, prose.starts, prose.starts[1:], strict=False):
        if not (readings := list(reader.all_between(start, end - 1))):
            continue
        labels = Spans(non_quantities(text[start:end], is_heading=passage.role == "heading"))
        is_symbolic = passage.role == "math" and not re.search(
            r"(?:=|\\approx)[ &]*-?\d", text[start:end]
        )
        for reading in readings:
            for numeral in reading.literals:
                at = numeral.start - start
                is_label = labels.overlap(at, at + 1) or is_symbolic
                is_word = EVERYDAY_WORD.fullmatch(text, numeral.start, numeral.end)
                is_pointing = pointing.overlap(numeral.start, numeral.end)
                is_factor = COEFFICIENT.match(text, numeral.end - 1) and prose.is_math(
                    numeral.start
                )
                yield numeral, not (is_label or is_word or is_pointing or is_factor)
