"""What the text around a claim says about how to read it."""

import re
from collections.abc import Callable
from fractions import Fraction

from msgspec import Struct

REACH = 200
"""How many characters on each side of a claim may qualify it."""


class Context(Struct):
    text: str
    start: int
    end: int
    in_code: bool
    rounded: Callable[[], set[Fraction]]
    """Numbers that the lesson has given as rounded."""

    @property
    def words(self) -> str:
        start = self.start
        return self.text[max(0, start - REACH) : min(self.end, start + 5 * REACH) + REACH]

    @property
    def before(self) -> str:
        return self.text[max(0, self.start - REACH) : self.start]

    @property
    def after(self) -> str:
        return self.text[self.end : self.end + REACH]

    def mentions(self, pattern: str) -> bool:
        return re.search(rf"\b(?:{pattern})", self.words, re.IGNORECASE) is not None
