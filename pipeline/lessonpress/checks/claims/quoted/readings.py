"""What a slot can read: a number, a number word, a vector or a matrix."""

import re
from collections.abc import Iterator
from functools import cache

from msgspec import Struct

from lessonpress.base.budget import PYTHON_STEP, spend
from lessonpress.numeric.numbers import Number, decimal_pattern, number_pattern, read_number

MAX_LENGTH = 4000
"""Of one vector or matrix, in characters."""
EVERYDAY_WORD = re.compile(r"(?:one|zero|half|twice|an? .*)", re.IGNORECASE)
"""A number word that is seldom meant as a quantity."""

_FRACTION = r"\\[dt]?frac\{(\d+)\}\{(\d+)\}"
_TIMES = r" ?\\(?:times|cdot) ?"
_OPENING = r"[\[(⟨]|\\begin\{[bpB]?matrix\}"
_TEX_MATRIX = re.compile(r"\\begin\{([bpB]?matrix)\}(.*?)(?:\\\\ ?)?\\end\{\1\}")
_ROW = r"[\[(⟨][^\[\]()⟨⟩\n]++[\])⟩]"
_BRACKETS = re.compile(rf"[\[(] ?(?P<rows>{_ROW}(?: ?[,;]? ?{_ROW})*+) ?[\])]|{_ROW}")
_TEX_SPACE = re.compile(r"\\[,;: !]|\\q?quad")


class Numeral(Struct, frozen=True):
    number: Number
    start: int
    end: int


class Reading(Struct, frozen=True):
    numerals: tuple[Numeral, ...]
    """Row by row."""
    shape: tuple[int, ...]
    start: int
    end: int


@cache
def _patterns(decimal_comma: bool) -> tuple[re.Pattern[str], re.Pattern[str]]:
    decimal = decimal_pattern(decimal_comma=decimal_comma)
    tex = rf"[-−]?(?:{_FRACTION}|{decimal}{_TIMES}10\^(?:\{{[-−]?\d+\}}|\d))"
    number = f"{tex}|{number_pattern(decimal_comma=decimal_comma)}"
    # Where a value may begin: not in the middle of a word, a number or a version.
    return re.compile(number), re.compile(rf"{_OPENING}|(?<![A-Za-z0-9_.])[-+−.\\\w]")


class Reader:
    def __init__(self, text: str, decimal_comma: bool) -> None:
        self.text, self.decimal_comma = text, decimal_comma
        self._number, self._beginning = _patterns(decimal_comma)

    def number(self, start: int, end: int) -> Reading | None:
        """Exactly this stretch, as one number."""
        text = self.text[start:end]
        spend(30 * PYTHON_STEP)
        if "\\" in text:
            text = re.sub(_TIMES, "×", re.sub(_FRACTION, r"\1/\2", text))
        number = text == text.strip() and read_number(text, decimal_comma=self.decimal_comma)
        return Reading((Numeral(number, start, end),), (), start, end) if number else None

    def longest(self, start: int) -> Reading | None:
        if match := self._number.match(self.text, start, start + MAX_LENGTH):
            # "two eight-byte values" begins with a run of number words that is no number.
            end = match.end()
            while end > start and not (reading := self.number(start, end)):
                end = max(self.text.rfind(" ", start, end), self.text.rfind("-", start, end))
            return reading
        return self._array(start)

    def all_between(self, start: int, end: int) -> Iterator[Reading]:
        while beginning := self._beginning.search(self.text, start, end):
            spend(PYTHON_STEP * (10 if beginning[0].isalpha() else 60))
            reading = self.longest(beginning.start())
            start = reading.end if reading else beginning.end()
            if reading:
                yield reading

    def _array(self, start: int) -> Reading | None:
        text, limit = self.text, start + MAX_LENGTH
        spend(40 * MAX_LENGTH if text.startswith("\\begin", start) else 0)
        if match := _TEX_MATRIX.match(text, start, limit):
            rows = [self._row(*row, "&") for row in self._split(*match.span(2), r"\\\\")]
            flat = len(rows) == 1 or all(len(row) == 1 for row in rows)
        elif not (match := _BRACKETS.match(text, start, limit)):
            return None
        elif match["rows"]:
            inner = re.compile(_ROW).finditer(text, *match.span("rows"))
            rows, flat = [self._listed(row.start() + 1, row.end() - 1) for row in inner], False
        else:
            inside = start + 1, match.end() - 1
            parts = [inside] if self.decimal_comma else self._split(*inside, r"(?<!\\);")
            rows = [self._listed(*part) for part in parts]
            flat = len(rows) == 1 or all(len(row) == 1 for row in rows)
        numerals = tuple(numeral for row in rows for numeral in row)
        if not all(rows) or len(set(map(len, rows))) > 1:
            return None
        if text[start] == "(" and len(numerals) == 1:
            return None
        shape = (len(numerals),) if flat else (len(rows), len(rows[0]))
        return Reading(numerals, shape, start, match.end())

    def _listed(self, start: int, end: int) -> list[Numeral]:
        """`[1,200]` has two numbers, and so has `[1,200, 3,400]`."""
        inside = self.text[start:end]
        if self.decimal_comma:
            separators = [mark for mark in (";", ", ") if mark in inside] or [" ", ";"]
        else:
            separators = [mark for mark in (", ", ",") if mark in inside] or [" ", ","]
        rows = (self._row(start, end, separator) for separator in separators)
        return next(filter(None, rows), [])

    def _row(self, start: int, end: int, separator: str) -> list[Numeral]:
        """Empty unless every cell is a number."""
        row: list[Numeral] = []
        for first, last in self._split(*self._trimmed(start, end), rf"(?<!\\){separator}"):
            if not (reading := self.number(*self._trimmed(first, last))):
                return []
            row += reading.numerals
        return row

    def _trimmed(self, start: int, end: int) -> tuple[int, int]:
        cell = _TEX_SPACE.sub(lambda space: " " * len(space[0]), self.text[start:end])
        return end - len(cell.lstrip()), start + len(cell.rstrip())

    def _split(self, start: int, end: int, separator: str) -> list[tuple[int, int]]:
        cuts = [cut.span() for cut in re.compile(separator).finditer(self.text, start, end)]
        starts, ends = [start, *(cut[1] for cut in cuts)], [*(cut[0] for cut in cuts), end]
        return list(zip(starts, ends, strict=True))
