"""Find each chain of sides in a lesson's prose, and make it a claim."""

from collections.abc import Iterator
from functools import partial

from lessonpress.base.budget import Budget
from lessonpress.checks.claims.assertions import Context
from lessonpress.checks.claims.printed.candidates import candidate_passages, find_relations
from lessonpress.checks.claims.printed.chains import find_chains
from lessonpress.checks.claims.printed.links import judge_chain
from lessonpress.checks.claims.printed.rounded import RoundedNumbers
from lessonpress.checks.claims.printed.sentences import sentences, with_tex_spaces
from lessonpress.checks.claims.printed.variables import Variables
from lessonpress.checks.claims.scope import Scope
from lessonpress.checks.claims.wording import claim_of
from lessonpress.model.claims import Claim
from lessonpress.model.document import Document
from lessonpress.model.passages import Passage
from lessonpress.numeric.prose.parser import Parser
from lessonpress.numeric.prose.punctuation import punctuate
from lessonpress.numeric.prose.sides import Side
from lessonpress.numeric.prose.tex import tokenize

PASSAGE_WORK = 20_000_000
WORK_PER_CHARACTER = 200_000


def printed_equations(document: Document, scope: Scope) -> Iterator[Claim]:
    rounded = RoundedNumbers(scope.decimal_comma)
    for passage in candidate_passages(document):
        if not passage.distractor and (relations := find_relations(passage)):
            with Budget(PASSAGE_WORK + WORK_PER_CHARACTER * len(passage.text)):
                claims = list(_claims(passage, relations, scope, rounded))
            yield from claims


def _claims(
    passage: Passage, relations: list[int], scope: Scope, rounded: RoundedNumbers
) -> Iterator[Claim]:
    text, comma = with_tex_spaces(passage), scope.decimal_comma
    scope.enter_paragraph()
    rounded.enter(text)
    variables = Variables(text, scope.paragraph)
    farther = partial(scope.variable, position=passage.runs[0].offset)
    for regions in sentences(passage, relations):
        tokens = punctuate(tokenize(text, regions, decimal_comma=comma), decimal_comma=comma)
        for chain in find_chains(Parser(tokens, scope.paragraph, farther)):
            first, last = chain.sides[0], chain.sides[-1]
            variables.note_doubts(chain)
            in_code = tokens[first.first].mode == "code"
            context = Context(text, first.start, last.end, first, last, in_code=in_code)
            context.rounded = rounded.values
            equation = judge_chain(chain, context)
            variables.bind(chain, equation)
            if equation:
                rounded.note(equation.verdicts)
                span = equation.sides[0].start, _end(equation.sides)
                yield claim_of(passage, span, equation.verdicts, decimal_comma=comma)


def _end(sides: list[Side]) -> int:
    """A noun after the result is part of the claim where the operands have nouns too."""
    last = sides[-1]
    counted = any(literal.nouns for side in sides[:-1] for literal in side.literals)
    return max(last.end, last.noun_end) if counted and not last.unit_start else last.end
