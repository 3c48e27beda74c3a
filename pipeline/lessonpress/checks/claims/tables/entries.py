"""What each search of a table yields: a cell, and the formula that it should equal."""

from msgspec import Struct

from lessonpress.checks.claims.tables.cells import Cell
from lessonpress.checks.claims.terms import Term
from lessonpress.numeric.prose.sides import Reason
from lessonpress.numeric.tree import Literal


class Entry(Struct):
    cell: Cell
    term: Term
    doubt: Reason | None
    """The reason that makes it only suspect if it is false. With none, it is refuted."""
    rounded: list[Literal] = []
    """The operands that may have been rounded."""
