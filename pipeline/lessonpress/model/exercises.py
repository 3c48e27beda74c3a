"""Exercises, their hints and solutions, and the answers that readers may type.

A `range` holds indices into `Document.tokens`.
"""

from typing import Literal

from markdown_it.token import Token
from msgspec import Struct

from lessonpress.model.claims import Span
from lessonpress.numeric.numbers import Scalar
from lessonpress.numeric.units import Units


class Fold(Struct):
    """A hint or a solution."""

    kind: Literal["hint", "solution"]
    tokens: range
    body: range
    span: Span
    """All of it in the text, with its tags."""
    title: str = ""
    """Its summary, where that says more than its kind."""
    label: str = ""
    """Of the exercise that it names."""


class Exercise(Struct):
    tokens: range
    """With the folds that follow the question, but not those that stand apart."""
    question: range
    opening: list[Token]
    """The inline tokens of its first paragraph, between the title and the label."""
    title: list[Token]
    number: str
    """The author's own, if any."""
    label: str
    folds: list[Fold] = []

    @property
    def solutions(self) -> list[Fold]:
        return [fold for fold in self.folds if fold.kind == "solution"]


class AnswerKey(Struct, frozen=True):
    """A confirmed answer that is one number. `%` and `million` are multiplied out."""

    printed: Scalar
    exact: Scalar
    """What was computed, before rounding."""
    units: Units
    nouns: tuple[str, ...]
    is_percent: bool
