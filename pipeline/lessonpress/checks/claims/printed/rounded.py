"""The numbers that a lesson has given as rounded. Only a false equation makes us look them up."""

import re
from collections.abc import Iterator

from lessonpress.checks.claims.verdicts import Verdict
from lessonpress.numeric.numbers import Scalar, decimal_pattern, read_decimal


class RoundedNumbers:
    def __init__(self, decimal_comma: bool) -> None:
        self.decimal_comma = decimal_comma
        self.unread: list[str | list[Verdict]] = []
        self.found: set[Scalar] = set()
        self.whole: set[Scalar] = set()

    def enter(self, paragraph: str) -> None:
        self.unread.append(paragraph)

    def note(self, verdicts: list[Verdict]) -> None:
        self.unread.append(verdicts)

    def values(self) -> set[Scalar]:
        for item in self.unread:
            if isinstance(item, str):
                # A whole number that was rounded in one paragraph is exact in most others.
                self.found -= self.whole
                self.whole.clear()
            for value in self._hedged(item) if isinstance(item, str) else _results(item):
                self.found.add(value)
                if value % 1 == 0:
                    self.whole.add(value)
        self.unread.clear()
        return self.found

    def _hedged(self, text: str) -> Iterator[Scalar]:
        decimal = decimal_pattern(decimal_comma=self.decimal_comma)
        for figures in re.findall(rf"(?:about|roughly|approximately|≈|~) ?\$?({decimal})", text):
            if (number := read_decimal(figures, self.decimal_comma)) and number.digits > 1:
                yield number.value


def _results(verdicts: list[Verdict]) -> Iterator[Scalar]:
    for verdict in verdicts:
        if verdict.is_rounded and not verdict.assertion.printed.operators:
            yield from (literal.number.value for literal in verdict.assertion.printed.literals)
