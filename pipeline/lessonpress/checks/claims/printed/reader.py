"""The printed equations of one passage, as claims."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from lessonpress.checks.claims.printed.arithmetic.tree import Side
from lessonpress.checks.claims.printed.judging.context import Context
from lessonpress.checks.claims.printed.judging.equations import Equation, judge_chain
from lessonpress.checks.claims.printed.judging.rounded import Rounded
from lessonpress.checks.claims.printed.judging.variables import Variables
from lessonpress.checks.claims.printed.judging.wording import computed_text, explain, quoted
from lessonpress.checks.claims.printed.syntax.chains import find_chains
from lessonpress.checks.claims.printed.syntax.punctuation import punctuate
from lessonpress.checks.claims.printed.syntax.tokens import Region, tokenize
from lessonpress.model.claims import Claim, Span
from lessonpress.model.passages import Passage

_SENTENCE_END = re.compile(r"[.?](?<!\b[A-Za-z]\.)\s+(?=[A-Z][a-z ])")
_OPENING_WORDS = re.compile(r"\s*(?:[A-Za-z]++,? (?=(?:[A-Za-z]++,? ){4}))++")
"""Words too far ahead of any number or sign to matter."""

_DELIMITED_TEX = re.compile(r"\${1,2}((?:[^$\\]|\\.)++)\${1,2}|\\\((.+)\\\)|\\\[(.+)\\\]")
"""A code span that shows how a formula is typed is read as that formula."""


class Reader:
    """Reads the passages of one lesson in order, remembering which numbers were rounded."""

    def __init__(self, *, decimal_comma: bool) -> None:
        self.decimal_comma = decimal_comma
        self.rounded = Rounded(decimal_comma)

    def claims(self, passage: Passage, relations: list[int]) -> Iterator[tuple[Claim, Span]]:
        """Each claim, with its place in the passage's text."""
        text = _with_tex_spaces(passage)
        variables = Variables(text)
        self.rounded.enter(text)
        for regions in _sentences(passage, relations):
            tokens = tokenize(text, regions, decimal_comma=self.decimal_comma)
            tokens = punctuate(tokens, decimal_comma=self.decimal_comma)
            for chain in find_chains(tokens, variables.bindings):
                for side in chain.sides:
                    if (side.variables and not side.name) or side.juxtaposed:
                        side.doubt = side.doubt or variables.doubt(side, chain.sides[-1].end)
                start, end = chain.sides[0].start, chain.sides[-1].end
                in_code = tokens[chain.sides[0].first].mode == "code"
                context = Context(text, start, end, in_code, self.rounded.values)
                equation = judge_chain(chain, context)
                variables.bind(chain, equation)
                if equation:
                    self.rounded.note(equation)
                    yield self._claim(passage, equation)

    def _claim(self, passage: Passage, equation: Equation) -> tuple[Claim, Span]:
        text, sides, verdict = passage.text, equation.sides, equation.verdict
        start, end = sides[0].start, _end(sides)
        computed = computed_text(verdict, text, decimal_comma=self.decimal_comma)
        results = {(n.start, n.end) for n in equation.results}
        numbers = {(n.start, n.end) for side in sides for n in side.literals + side.bound_literals}
        claim = Claim(
            "printed",
            verdict.status,
            " ".join(text[start:end].split()),
            passage.span(start, end),
            explain(verdict, computed, text),
            results=tuple(passage.span(*span) for span in sorted(results)),
            inputs=tuple(passage.span(*span) for span in sorted(numbers - results)),
        )
        if verdict.status == "refuted":
            claim.expected, claim.found = computed, quoted(verdict.link.printed, text)
        return claim, (start, end)


def _with_tex_spaces(passage: Passage) -> str:
    r"""Between \( and \), which Markdown does not know, TeX's `\,` has lost its backslash."""
    if "\\" not in passage.text:
        return passage.text
    characters = list(passage.text)
    for run in passage.runs:
        escaped = (run.end - run.start, run.end_offset - run.offset) == (1, 2)
        if escaped and characters[run.start] in ",;:!":
            characters[run.start] = "\N{THIN SPACE}"
    return "".join(characters)


def _end(sides: list[Side]) -> int:
    """A noun after the result is part of the claim where the operands have nouns too."""
    last = sides[-1]
    counted = any(literal.nouns for side in sides[:-1] for literal in side.literals)
    return max(last.end, last.noun_end) if counted and not last.unit_start else last.end


def _sentences(passage: Passage, relations: list[int]) -> Iterator[list[Region]]:
    """The sentences that hold a relation sign, each cut where code or TeX starts or ends."""
    text = passage.text
    special = [run for run in passage.runs if run.kind in ("code", "math")]
    starts = [run.start for run in special]
    cuts = [0]
    for stop in _SENTENCE_END.finditer(text):
        at = stop.start()
        if not (begun := bisect_right(starts, at)) or special[begun - 1].end <= at:
            cuts.append(at + 1)
        if cuts[-1] > relations[-1]:
            break
    for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True):
        if bisect_left(relations, start) == bisect_left(relations, end):
            continue
        regions: list[Region] = []
        runs = special[bisect_right(starts, start - 1) : bisect_right(starts, end - 1)]
        if prose := _OPENING_WORDS.match(text, start, runs[0].start if runs else end):
            start = prose.end()
        for run in runs:
            tex = _DELIMITED_TEX.fullmatch(text, run.start, run.end) if run.kind == "code" else None
            inside = (*tex.span(tex.lastindex or 0), "math") if tex else None
            regions += [(start, run.start, "text"), inside or (run.start, run.end, run.kind)]
            start = run.end
        yield [*regions, (start, end, "text")]
