"""The numbers that a lesson has given as rounded. Only a false equation makes us look them up."""

import re
from collections.abc import Iterator
from fractions import Fraction

from lessonpress.checks.claims.printed.judging.equations import Equation
from lessonpress.numeric.numbers import decimal_pattern, read_decimal


class Rounded:
    def __init__(self, decimal_comma: bool) -> None:
        self.decimal_comma = decimal_comma
        self.unread: list[str | Equation] = []
        self.found: set[Fraction] = set()
        self.whole: set[Fraction] = set()

    def enter(self, paragraph: str) -> None:
        self.unread.append(paragraph)

    def note(self, equation: Equation) -> None:
        self.unread.append(equation)

    def values(self) -> set[Fraction]:
        for item in self.unread:
            if isinstance(item, str):
                # A whole number that was rounded in one paragraph is exact in most others.
                self.found -= self.whole
                self.whole.clear()
            for value in self._hedged(item) if isinstance(item, str) else _results(item):
                self.found.add(value)
                if value.denominator == 1:
                    self.whole.add(value)
        self.unread.clear()
        return self.found

    def _hedged(self, text: str) -> Iterator[Fraction]:
        decimal = decimal_pattern(decimal_comma=self.decimal_comma)
        for figures in re.findall(rf"(?:about|roughly|approximately|≈|~) ?\$?({decimal})", text):
            if (number := read_decimal(figures, self.decimal_comma)) and number.digits > 1:
                yield number.value


def _results(equation: Equation) -> Iterator[Fraction]:
    for verdict in equation.verdicts:
        if verdict.is_rounded and not verdict.link.printed.operators:
            yield from (literal.number.value for literal in verdict.link.printed.literals)
