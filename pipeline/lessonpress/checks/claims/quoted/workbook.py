"""A lesson's named values, as cells that know which other cells they were computed from."""

from bisect import bisect_right, insort
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count

from lessonpress.base.budget import MAX_WORK, PYTHON_STEP, Budget
from lessonpress.base.diagnostics import suggest
from lessonpress.checks.claims.quoted.checkfiles import Tolerance
from lessonpress.numeric.expressions.evaluating import Evaluation
from lessonpress.numeric.expressions.functions import CONSTANTS, Function
from lessonpress.numeric.expressions.stating import plain
from lessonpress.numeric.expressions.syntax import (
    Expression,
    ExpressionError,
    invalid,
    parse_expression,
    refused,
)
from lessonpress.numeric.expressions.values import Value, admitted, size_of

LESSON_WORK = 8 * MAX_WORK
MAX_KEPT = 16_000_000
MAX_SUGGESTIONS = 50


@dataclass(eq=False, slots=True)
class Cell:
    """A slot, a Python variable, a `let` or an `expect`."""

    name: str | None
    order: int
    """Higher than that of every cell that it depends on."""
    value: Value = None
    missing: str | None = None
    """Why it has no value. That fault has been reported, so its users stay silent."""
    unusable: str | None = None
    """Why a Python variable cannot be used. That is a fault only if something tries."""
    expression: Expression | None = None
    owner: object = None
    tolerance: Tolerance | None = None
    scope: dict[str, "Cell"] = field(default_factory=dict)
    users: list["Cell"] = field(default_factory=list)
    rests_on_lesson: bool = True
    """False if it comes from nothing but numbers that were typed into checks."""


class MissingValueError(Exception):
    pass


class Workbook:
    def __init__(self, functions: Mapping[str, Function]) -> None:
        self.functions = functions
        self.work_left = LESSON_WORK
        self.incomplete: str | None = None
        """Why names may be lacking, such as a check file that could not be read."""
        self.displayed: set[Cell] = set()
        """The cells that inline values and figures were computed from."""
        self._kept = 0
        self._order = count()
        self._named: dict[str, list[tuple[int, Cell]]] = {}
        self._suggestions = count()
        self._last_overrides: tuple[dict[str, Value], dict[Cell, Value]] = ({}, {})

    @contextmanager
    def bounded(self, work: int = MAX_WORK) -> Iterator[None]:
        with Budget(max(0, min(work, self.work_left))) as budget:
            try:
                yield
            finally:
                self.work_left -= budget.spent

    def given(self, name: str | None, value: Value = None, missing: str | None = None) -> Cell:
        return Cell(name, next(self._order), value, missing)

    def publish(self, cell: Cell, position: int) -> None:
        """Let later checks see the cell."""
        assert cell.name
        insort(self._named.setdefault(cell.name, []), (position, cell), key=_position)

    def lookup(self, name: str, position: int) -> Cell | None:
        """The nearest cell of that name that precedes `position`, else the first."""
        cells = self._named.get(name)
        return cells[max(bisect_right(cells, position, key=_position) - 1, 0)][1] if cells else None

    def link(self, cell: Cell, text: str, position: int, own: Mapping[str, Cell]) -> None:
        """Give the cell its expression, and find the cell behind each name in that."""
        cell.expression = expression = parse_expression(text)
        for name, column in expression.names.items():
            if source := own.get(name) or self.lookup(name, position):
                if source.unusable:
                    hint = "Put the numbers that the check needs in a variable of their own."
                    raise refused(f"{name} cannot be used, as {source.unusable}", hint, column)
                cell.scope[name] = source
                cell.missing = cell.missing or source.missing
            elif name not in CONSTANTS and name not in self.functions:
                if not self.incomplete:
                    raise self._unknown(name, column, name in expression.called, own)
                cell.missing = self.incomplete
        cell.rests_on_lesson = any(source.rests_on_lesson for source in cell.scope.values())

    def _unknown(self, name: str, column: int, called: bool, own: Iterable[str]) -> ExpressionError:
        # Looking for a near spelling is slow, and a file with so many faults has other problems.
        is_early = next(self._suggestions) < MAX_SUGGESTIONS
        known = [*own, *self._named, *self.functions, *CONSTANTS] if is_early else []
        if called:
            hint = suggest(name, known, "Add it to the module that the `functions` option names.")
            return refused(f"{name} is not a function that checks may call", hint, column)
        hint = suggest(name, known, "Make it a {slot} or a `let`, in this check or an earlier one.")
        return invalid(f"nothing is named {name}", hint, column)

    def compute(self, cell: Cell, changes: Mapping[Cell, Value]) -> tuple[Value, Evaluation]:
        assert cell.expression
        names = {name: changes.get(source, source.value) for name, source in cell.scope.items()}
        evaluation = Evaluation(cell.expression, self.functions, cell.owner, cell.tolerance)
        with self.bounded():
            return evaluation.run(names), evaluation

    def keep(self, *values: Value) -> None:
        """Account for results that stay in memory until the lesson is done."""
        kept = self._kept + sum(size_of(plain(value)) for value in values)
        if kept > MAX_KEPT:
            reason = f"the lesson's checks hold more than {MAX_KEPT:,} values in all"
            raise refused(reason, "Use a smaller example, or name fewer large arrays.")
        self._kept = kept

    def evaluate(self, text: str, position: int, overrides: Mapping[str, Value]) -> Value:
        """The value to display at a place in the lesson.

        An override replaces every cell of its name, and what depends on those is computed again.
        """
        given = {name: self.given(name, admitted(value)) for name, value in overrides.items()}
        cell = self.given(None)
        self.link(cell, text, position, given)
        sources = ancestors([cell], stop_at=given) if self.work_left > 0 else []
        self.work_left -= 3 * PYTHON_STEP * len(sources)
        self.displayed.update(source for source in sources if source.name not in given)
        if cell.missing:
            raise MissingValueError(cell.missing)
        # An explorer asks for several values at each point of its grid.
        if not _are_same(overrides, self._last_overrides[0]):
            self._last_overrides = dict(overrides), {}
        changes = self._last_overrides[1]
        for source in sources if given else []:
            if source.name in given:
                changes[source] = given[source.name].value
            elif source not in changes and any(part in changes for part in source.scope.values()):
                changes[source] = self.compute(source, changes)[0]
        return plain(self.compute(cell, changes)[0])


def _are_same(first: Mapping[str, Value], second: Mapping[str, Value]) -> bool:
    return first.keys() == second.keys() and all(first[name] is second[name] for name in first)


def _position(entry: tuple[int, Cell]) -> int:
    return entry[0]


def ancestors(cells: Iterable[Cell], stop_at: Container[str] = ()) -> list[Cell]:
    """All that the cells were computed from, earliest first."""
    found: set[Cell] = set()
    waiting = list(cells)
    while waiting:
        for source in waiting.pop().scope.values():
            if source not in found:
                found.add(source)
                if source.name not in stop_at:
                    waiting.append(source)
    return sorted(found, key=lambda cell: cell.order)
