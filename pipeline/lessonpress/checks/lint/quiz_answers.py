"""A quiz whose reasoning arrives at an option that is not ticked."""

import re
from collections.abc import Iterator

from lessonpress.base.diagnostics import Diagnostic
from lessonpress.model.claims import Claim
from lessonpress.model.document import Document
from lessonpress.model.passages import Passage, find_passages
from lessonpress.model.structures import Quiz
from lessonpress.numeric.numbers import Scalar
from lessonpress.numeric.prose.values import ValueReader

ASKS = re.compile(r"^(?:quiz\d*[:.]?)?(?:what(?:is|'s)|howmuchis|compute|calculate|evaluate)?")
"""The words before a bare calculation, once its spaces are gone."""
SIGNS = str.maketrans("*x·/−’", "×××÷-'", " \n$?=")
TEX_SIGNS = {"\\times": "×", "\\cdot": "×", "\\div": "÷", "{,}": ","}
EXPLAINS_A_MISTAKE = re.compile(
    r"n['’]t\b|\b(?:no|not|never|if|would|could|might|but|only|just|instead|rather|except|false"
    r"|option|choice|distractor|trap|slip|error|first|start"
    r"|(?:wrong|incorrect|mis[a-z]{3}|forg[eo]t|tempt|confus|ignor|omit|overlook)\w*)\b",
    re.IGNORECASE,
)
ENDING = re.compile(r"\W*+(\w*+)\W*+(?:\w++\W*+){0,2}")
"""What may follow the result at which reasoning ends: its unit, and a few words."""


def quiz_answer_faults(
    document: Document, claims: list[Claim], decimal_comma: bool
) -> Iterator[Diagnostic]:
    steps = [c for c in claims if c.results and c.status != "refuted" and c.waiver is None]
    for quiz in document.quizzes if steps else ():
        yield from _QuizText(document, quiz, decimal_comma).faults(steps)


class _QuizText:
    def __init__(self, document: Document, quiz: Quiz, decimal_comma: bool) -> None:
        self.document, self.quiz, self.comma = document, quiz, decimal_comma
        # A copy of the ticked option is no reasoning.
        self.reasoning = self._passages(quiz.reasoning[3 if quiz.states_answer else 0 :])

    def faults(self, claims: list[Claim]) -> Iterator[Diagnostic]:
        runs = [run for passage in self.reasoning for run in passage.runs]
        steps = [c for c in claims if runs and runs[0].offset <= c.span[0] < runs[-1].end_offset]
        if not steps:
            return
        question = self._text(self.quiz.question)
        asked = ASKS.sub("", _calculation(question)).rstrip(".")
        answers = [c for c in steps if asked in map(_calculation, c.text.split("=")[:-1])]
        step = (answers or steps)[-1]
        result = self._numbers(self._result(step))
        options = [(self._text(option.label), option.correct) for option in self.quiz.options]
        ticked = [self._numbers(text) for text, is_ticked in options if is_ticked]
        reached = next((text for text, _ in options if self._numbers(text) == result), None)
        if not result or reached is None or not (ticked and all(ticked)) or result in ticked:
            return
        if answers or self._ends_at(step, reached, ticked, question):
            yield Diagnostic(
                "quiz-answer-mismatch",
                self.document.place(*step.span),
                f"The reasoning arrives at “{reached}”, but that option is not ticked.",
                "Tick it, or end the reasoning with the right answer.",
                # Unless the question is this very calculation, it is a guess.
                self.document.origin.markup_severity if answers else "warning",
                expected=reached,
                found=", ".join(text for text, is_ticked in options if is_ticked),
            )

    def _ends_at(self, step: Claim, option: str, ticked: list[list[Scalar]], question: str) -> bool:
        """Whether the step is the reasoning's conclusion, and nothing speaks for the ticks."""
        text, end = "\n".join(passage.text for passage in self.reasoning), step.results[-1][1]
        ending = ENDING.fullmatch(self.document.text, end, self.reasoning[-1].runs[-1].end_offset)
        if not ending or EXPLAINS_A_MISTAKE.search(f"{question}\n{text}"):
            return False
        units = re.findall(r"[^\W\d]+", option)
        if ending[1] and units and ending[1] not in units:
            return False
        stated = set(self._numbers(text))
        return not any(map(stated.issuperset, ticked))

    def _result(self, step: Claim) -> str:
        """A last side whole, with its sign and its denominator."""
        *worked, last = re.split("[=≈]", step.text)
        return last if worked else self.document.text[step.results[0][0] : step.results[-1][1]]

    def _passages(self, span: range) -> list[Passage]:
        document = self.document
        tokens = document.tokens[span.start : span.stop]
        return [p for p in find_passages(tokens, document.text, document.line_starts) if p.runs]

    def _text(self, span: range) -> str:
        return "\n".join(passage.text for passage in self._passages(span))

    def _numbers(self, text: str) -> list[Scalar]:
        reader = ValueReader(text.replace("{,}", ","), self.comma)
        return [n.number.value for v in reader.all_between(0, len(reader.text)) for n in v.literals]


def _calculation(text: str) -> str:
    """One spelling for its signs, and no spaces."""
    for command, sign in TEX_SIGNS.items():
        text = text.replace(command, sign)
    return text.lower().replace("times", "×").translate(SIGNS)
