"""The names that formulas can use: the paragraph's symbols first, then the lesson's values."""

from bisect import bisect_right, insort
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from lessonpress.model.claims import Input
from lessonpress.numeric.prose.sides import Reason, Variable
from lessonpress.numeric.scalars import SCALARS
from lessonpress.numeric.tree import Quantity

if TYPE_CHECKING:
    from lessonpress.numeric.comparison import Tolerance
    from lessonpress.numeric.expression_parser import Expression


@dataclass(eq=False, slots=True)
class Cell:
    """A slot, a Python variable, a `let` or an `expect`, which knows what it is computed from."""

    name: str | None
    order: int
    """Higher than that of every cell that it depends on."""
    quantity: Quantity
    missing: str | None = None
    """Why it has no value. That fault has been reported, so its users stay silent."""
    unusable: str | None = None
    """Why a Python variable cannot be used. That is a fault only if something tries."""
    expression: "Expression | None" = None
    own: frozenset[int] = frozenset()
    """The offsets of the numbers that its claim prints."""
    tolerance: "Tolerance | None" = None
    sources: dict[str, "Cell"] = field(default_factory=dict)
    users: list["Cell"] = field(default_factory=list)
    rests_on_lesson: bool = True
    """False if it comes from nothing but numbers that were typed into checks."""
    as_input: Input | None = None
    """How it appears in the working of the formulas that use it."""


class Scope:
    def __init__(self, *, decimal_comma: bool = False) -> None:
        self.decimal_comma = decimal_comma
        self.paragraph: dict[str, Variable] = {}
        """What printed equations have given values to, in the passage that is being read."""
        self._lesson: dict[str, list[tuple[int, Cell]]] = {}

    def enter_paragraph(self) -> None:
        self.paragraph = {}

    def define(self, cell: Cell, position: int) -> None:
        """Give the whole lesson a name. `position` is its offset in the document."""
        assert cell.name
        insort(self._lesson.setdefault(cell.name, []), (position, cell), key=_position)

    def cell(self, name: str, position: int) -> Cell | None:
        """The nearest cell of that name that precedes `position`, else the first."""
        cells = self._lesson.get(name)
        return cells[max(bisect_right(cells, position, key=_position) - 1, 0)][1] if cells else None

    def variable(self, name: str, position: int) -> Variable | None:
        """What a symbol that its paragraph does not define may stand for."""
        cell = self.cell(name, position)
        if cell is None or cell.missing or not isinstance(cell.quantity.value, SCALARS):
            return None
        return Variable(cell.quantity, None, Reason("value-from-check", name))

    @property
    def names(self) -> Iterable[str]:
        return self._lesson


def _position(entry: tuple[int, Cell]) -> int:
    return entry[0]
