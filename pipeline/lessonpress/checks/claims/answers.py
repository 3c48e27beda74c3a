"""The answers of exercises. Each number in one must be confirmed, so no answer key is wrong."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress

from markdown_it.token import Token

from lessonpress.base.budget import Budget
from lessonpress.base.diagnostics import Diagnostic
from lessonpress.checks.claims.assertions import EVALUATION_ERRORS
from lessonpress.checks.claims.printed.equations import PASSAGE_WORK
from lessonpress.model.claims import Claim, Span, Working
from lessonpress.model.document import Document
from lessonpress.model.exercises import AnswerKey, Exercise
from lessonpress.model.passages import inline_passage
from lessonpress.model.structures import clipped, paragraph_at
from lessonpress.numeric.conversion import conversion
from lessonpress.numeric.evaluator import Evaluator
from lessonpress.numeric.numbers import Scalar
from lessonpress.numeric.prose.cursor import FIGURES
from lessonpress.numeric.prose.parser import Parser
from lessonpress.numeric.prose.punctuation import punctuate
from lessonpress.numeric.prose.sides import Side
from lessonpress.numeric.prose.tex import Region, tokenize
from lessonpress.numeric.tree import Quantity
from lessonpress.numeric.units import Units
from lessonpress.readers.markdown.folds import ANSWER, is_answer

HINT = (
    "Show the calculation, as in 6 × 7 = 42, or put <!-- = FORMULA --> after the number."
    " If it cannot be computed, write it without the label **Answer:**."
)


def check_answers(
    document: Document, claims: list[Claim], decimal_comma: bool
) -> tuple[dict[int, AnswerKey], list[Diagnostic]]:
    """The keys are by the index of the exercise. One with several answers has none."""
    keys, faults, claims = {}, [], sorted(claims, key=_end)
    for number, exercise in enumerate(document.exercises):
        answers = list(_answers(document, exercise, claims, decimal_comma))
        for answer in answers:
            # A published record has lost the comments and checks that confirmed its answers.
            if (span := answer.unconfirmed) and document.origin.is_source:
                message = f"Nothing confirms {document.text[slice(*span)]} in this answer."
                faults.append(
                    Diagnostic("answer-unconfirmed", document.place(*span), message, HINT)
                )
        if len(answers) == 1 and (key := answers[0].key):
            keys[number] = key
    return keys, faults


def _answers(
    document: Document, exercise: Exercise, claims: list[Claim], decimal_comma: bool
) -> Iterator["_Answer"]:
    for solution in exercise.solutions:
        steps = _ending_in(claims, solution.span)
        for index in solution.body:
            if (inline := paragraph_at(document.tokens, index)) and is_answer(inline):
                with Budget(PASSAGE_WORK):
                    answer = _Answer(document, inline, steps, decimal_comma)
                yield answer


class _Answer:
    """One **Answer:** paragraph, held against the claims of its solution."""

    def __init__(self, document: Document, inline: Token, claims: list[Claim], comma: bool) -> None:
        label = ANSWER.match(inline.content)
        assert label
        children = clipped(inline.children or [], label.end())
        self._passage = passage = inline_passage(children, "paragraph", document.text)
        self._claims = claims
        self._computed = [
            (t.map[0], t.map[1]) for t in children if t.type == "placeholder" and t.map
        ]
        self.key: AnswerKey | None = None
        self.unconfirmed: Span | None = None
        if not passage.runs:
            return
        tokens = tokenize(passage.text, self._regions(), decimal_comma=comma)
        parser = Parser(punctuate(tokens, decimal_comma=comma), {})
        numbers = [passage.span(t.start, t.end) for t in parser.tokens if t.kind in FIGURES]
        side = _last_side(parser)
        own = [n for n in numbers if side and _overlaps(n, passage.span(side.start, side.end))]
        key = self._key(side, own[0]) if side and own else None
        open_numbers = [n for n in numbers if not (key and n in own) and not self._is_checked(n)]
        self.unconfirmed = open_numbers[0] if open_numbers else None
        # With several results, no one of them is the answer.
        results = {claim.results[-1] for claim in claims if claim.results} | set(self._computed)
        others = [n for n in numbers if n not in own and any(_overlaps(n, r) for r in results)]
        self.key = None if open_numbers or others else key

    def _regions(self) -> list[Region]:
        regions: list[Region] = []
        start = 0
        for run in self._passage.runs:
            if run.kind in ("code", "math"):
                regions += [(start, run.start, "text"), (run.start, run.end, run.kind)]
                start = run.end
        return [*regions, (start, len(self._passage.text), "text")]

    def _is_checked(self, number: Span) -> bool:
        """It is computed, or part of a confirmed claim. A refuted one is reported already."""
        spans = list(self._computed)
        for claim in self._claims:
            if claim.status == "confirmed" or (claim.status == "refuted" and claim.waiver is None):
                spans += claim.results if claim.kind == "quoted" else [claim.span]
                spans += claim.inputs if claim.results else []
        return any(_overlaps(number, span) for span in spans)

    def _key(self, side: Side, number: Span) -> AnswerKey | None:
        printed = _value_of(side)
        if printed is None:
            return None
        is_computed = any(_overlaps(number, span) for span in self._computed)
        exact = printed.value if is_computed else self._confirmed_value(printed, number)
        if exact is None:
            return None
        last = side.literals[-1]
        return AnswerKey(printed.value, exact, printed.units, last.nouns, last.percent > 1)

    def _confirmed_value(self, printed: Quantity, number: Span) -> Scalar | None:
        """It is the result of a claim, or repeats that of the last claim before it."""
        earlier = [c for c in self._claims if c.kind != "input" and c.span[0] < number[1]]
        own = [c for c in earlier if any(_overlaps(number, result) for result in c.results)]
        if not earlier or (claim := (own or earlier)[-1]).status != "confirmed":
            return None
        workings = [
            w for w in claim.workings if w.result and (not own or _overlaps(number, w.result))
        ]
        working = workings[-1] if workings else Working("", Quantity(None), [], None)
        stated, exact = (_in_units(q, printed.units) for q in (working.printed, working.value))
        if not own and printed.value not in (stated, exact):
            return None
        # A quoted check may compare in units of its own, which show in no number.
        is_rounding = exact is not None and (stated == printed.value or working.printed is None)
        return exact if is_rounding else printed.value


def _end(claim: Claim) -> int:
    return claim.span[1]


def _ending_in(claims: list[Claim], span: Span) -> list[Claim]:
    """They are sorted by their ends. A quotation may start in the question."""
    return claims[bisect_right(claims, span[0], key=_end) : bisect_right(claims, span[1], key=_end)]


def _overlaps(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]


def _last_side(parser: Parser) -> Side | None:
    """The first value after the last = or ≈."""
    tokens = parser.tokens
    start = max((i + 1 for i, token in enumerate(tokens) if token.kind == "relation"), default=0)
    for index in range(start, len(tokens) - 1):
        if parser.is_numeric(index):
            return parser.side_at(index, last=True)
    return None


def _value_of(side: Side) -> Quantity | None:
    """None unless it is one number, or a fraction."""
    is_fraction = len(side.literals) == 2 and set(side.operators) <= {"/", "fraction"}
    if side.unreadable or not (side.lone or is_fraction):
        return None
    with suppress(*EVALUATION_ERRORS):
        found = Evaluator().side(side.node, {})
        return found if isinstance(found.value, Scalar) else None
    return None


def _in_units(quantity: Quantity | None, units: Units) -> Scalar | None:
    """A bare number is taken to be in those units."""
    if quantity is None or not isinstance(quantity.value, Scalar):
        return None
    factor = conversion(quantity.units, units) if quantity.units else 1
    return factor and quantity.value * factor
