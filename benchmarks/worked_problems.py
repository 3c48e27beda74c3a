"""GSM8K's problems as lessons, with the working of each step taken out."""

import json
import re
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from lessonpress.numeric.prose.values import ValueReader

HALF = 1500
UNIT_FACTORS = (3, 7, 12, 16, 24, 60, 100, 1000, 3600)
ANNOTATION = re.compile(r"<<([^=>]*)=([^>]*)>>")
FIGURES = re.compile(r"\d+(?:\.\d+)?|\.\d+")
RESULT = re.compile(r"\$?\s*(-?(?:\d[\d,]*(?:\.\d+)?|\.\d+)(?<!,))")
PRINTED = re.compile(r"\(*\$?(?:\d[\d,]*(?:\.\d+)?|\.\d+)")
OPERATOR = re.compile(r"[-+*/×÷–=]|\bx\b|(?<=\d)x|x(?=\d)")


@dataclass
class Step:
    start: int
    """Of its result, in the lesson."""
    operands: list[Fraction]
    is_stated: bool
    """It has several operands, and the text before it states each."""


@dataclass
class Problem:
    text: str
    solution_start: int
    steps: list[Step]


def read_problems(shared: Path, half: str) -> list[Problem]:
    lines = (shared / "corpora/gsm8k/train-3000.jsonl").read_text("utf-8").splitlines()
    chosen = lines[:HALF] if half == "tuning" else lines[HALF:]
    return [as_problem(**json.loads(line)) for line in chosen]


def as_problem(question: str, answer: str) -> Problem:
    text = f"# Problem\n\n{' '.join(question.split())}\n\n"
    solution_start, steps = len(text), []
    for line in answer.partition("####")[0].splitlines():
        position = 0
        for annotation in ANNOTATION.finditer(line):
            operands = [Fraction(figures) for figures in FIGURES.findall(annotation[1])]
            text += without_working(line[position : annotation.start()], operands)
            position = annotation.end()
            if result := RESULT.match(line, position):
                is_stated = len(operands) > 1 and set(operands) <= stated_in(text)
                start = len(text) + result.start(1) - position
                # In “he eats 32 because 2 × 16 = 32”, nothing is left to say after “because”.
                own_line = text.rfind("\n") + 1
                figures = re.escape(result[1])
                if said := re.search(
                    rf"(?<![\d.,])({figures})(?![.,]?\d).*?( because \$?)$", text[own_line:]
                ):
                    start, position = own_line + said.start(1), result.end()
                    text = text[: own_line + said.start(2)]
                    is_stated = len(operands) > 1 and set(operands) <= stated_in(text[:start])
                steps.append(Step(start, operands, is_stated))
        text += line[position:] + "\n\n"
    # A dollar here is money, and a star is never emphasis.
    return Problem(text.replace("*", "×"), solution_start, steps)


def without_working(lead: str, operands: list[Fraction]) -> str:
    """“sold 48/2 = ” becomes “sold ”. The working starts at the first of its last numbers."""
    body, equals, tail = lead.rpartition("=")
    if not equals or re.search(r"\w", tail):
        return lead
    numbers = list(PRINTED.finditer(body))
    first = max(len(numbers) - max(len(operands), 1), 0)
    while first and OPERATOR.search(gap := body[numbers[first - 1].end() : numbers[first].start()]):
        if len(gap.split()) > 5:
            break
        first -= 1
    while first < len(numbers) - 1 and not OPERATOR.search(
        body[numbers[first].end() : numbers[first + 1].start()].replace(" of ", "*")
    ):
        first += 1
    return (body[: numbers[first].start()] if numbers else f"{body}= ") + tail.lstrip()


def stated_in(text: str) -> set[Fraction]:
    values = set()
    for printed in ValueReader(text, False).all_between(0, len(text)):
        values |= {Fraction(literal.number.value) for literal in printed.literals}
    return values


def is_same_working(step: Step, inputs: list[str], formula: str) -> bool:
    """Whether a suggestion's numbers are the annotated operands, no more and no fewer.

    A number may be spelled another way: 20% as 20, 0.2 or 20/100, and half as 2, 0.5 or 1/2.
    The factor between two units need not be among the inputs.
    """
    if len(inputs) == 1 and re.fullmatch(r"\w+ (?:\+ \w+|\*\* 2)", formula):
        inputs, formula = inputs * 2, ""
    typed = re.findall(r"(?<![\w.])\d+(?:\.\d+)?", formula)
    spellings = [_spellings(text) for text in inputs] + [[[Fraction(n)], []] for n in typed]
    if len(inputs) == 1 and re.fullmatch(r"\w+", formula):
        spellings.append([[Fraction(factor)] for factor in UNIT_FACTORS])
    return _uses_up(sorted(step.operands), spellings)


def _spellings(text: str) -> list[list[Fraction]]:
    printed = ValueReader(text, False).longest(0)
    value = Fraction(printed.literals[0].number.value) if printed else Fraction(0)
    found = [[value]]
    if text.endswith("%"):
        found += [[value / 100], [value, Fraction(100)], [value, Fraction(1, 100)]]
        value /= 100
    if value.denominator > 1:
        found.append([Fraction(value.numerator), Fraction(value.denominator)])
        found += [[1 / value]] * (value.numerator == 1)
    return found


def _uses_up(operands: list[Fraction], spellings: list[list[list[Fraction]]]) -> bool:
    if not spellings:
        return not operands
    for spelling in spellings[0]:
        rest = list(operands)
        if all(n in rest and not rest.remove(n) for n in spelling) and _uses_up(
            rest, spellings[1:]
        ):
            return True
    return False
