"""Compute a lesson's named values, within its budget of work. NumPy is loaded on need."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from inspect import signature
from itertools import count

from lessonpress.base.budget import MAX_WORK, PYTHON_STEP, Budget, TooMuchWorkError
from lessonpress.base.diagnostics import suggest
from lessonpress.checks.claims.assertions import EVALUATION_ERRORS
from lessonpress.checks.claims.scope import Cell, Scope, ancestors
from lessonpress.checks.claims.workings import as_input
from lessonpress.numeric import scalars
from lessonpress.numeric.conversion import cancel
from lessonpress.numeric.evaluator import (
    CONSTANTS,
    Evaluator,
    FunctionAsValueError,
    Functions,
    Test,
)
from lessonpress.numeric.expression_parser import (
    Expression,
    ExpressionError,
    invalid,
    parse_expression,
    refused,
)
from lessonpress.numeric.operations import scaled
from lessonpress.numeric.tree import Apply, Quantity, Value
from lessonpress.numeric.units import find_unit, has_kind

LESSON_WORK = 8 * MAX_WORK
MAX_KEPT = 16_000_000
MAX_SUGGESTIONS = 50


class MissingValueError(Exception):
    pass


class Workbook:
    def __init__(self, scope: Scope, functions: Functions) -> None:
        """`functions` are the project's own."""
        self.scope, self.functions = scope, functions
        self.work_left = LESSON_WORK
        self.incomplete: str | None = None
        """Why names may be lacking, such as a check file that could not be read."""
        self.lacks_functions = False
        """The project's functions were not loaded, so an unknown one may be among them."""
        self.displayed: set[Cell] = set()
        """The cells that inline values and figures were computed from."""
        self.shown_at: dict[int, set[Cell]] = {}
        """The same, by the offset of each."""
        self.used: set[Cell] = set()
        """The cells that formula comments were computed from."""
        self._kept = 0
        self._order = count()
        self._suggestions = count()
        self._last_overrides: tuple[dict[str, Value], dict[Cell, Quantity]] = ({}, {})

    @contextmanager
    def bounded(self, work: int = MAX_WORK) -> Iterator[None]:
        with Budget(max(0, min(work, self.work_left))) as budget:
            try:
                yield
            finally:
                self.work_left -= budget.spent

    def new_cell(self, name: str | None, value: Value = None, missing: str | None = None) -> Cell:
        return Cell(name, next(self._order), Quantity(value), missing)

    def is_constant(self, name: str) -> bool:
        return name in CONSTANTS

    def _is_built_in(self, name: str) -> bool:
        is_scalar = name in CONSTANTS or name in scalars.FUNCTIONS or name in ("sqrt", "cbrt")
        return is_scalar or name in self.functions or name in _array_functions()

    def link(self, cell: Cell, text: str, position: int | None, own: Mapping[str, Cell]) -> None:
        """Give the cell its expression, and find the cell behind each name in that.

        With no position, `own` has all that the lesson gives it.
        """
        cell.expression = expression = parse_expression(text)
        for name, column in expression.names.items():
            if source := own.get(name) or (
                None if position is None else self.scope.cell(name, position)
            ):
                if source.unusable:
                    hint = "Put the numbers that the check needs in a variable of their own."
                    raise refused(f"{name} cannot be used, as {source.unusable}", hint, column)
                cell.sources[name] = source
                cell.missing = cell.missing or source.missing
            elif not self._is_built_in(name):
                if self.lacks_functions and name in expression.called:
                    cell.missing = "the project's functions are run only for saved files"
                    continue
                if not self.incomplete:
                    raise self._unknown(name, column, name in expression.called, own)
                cell.missing = self.incomplete
        cell.rests_on_lesson = any(source.rests_on_lesson for source in cell.sources.values())

    def _unknown(self, name: str, column: int, called: bool, own: Iterable[str]) -> ExpressionError:
        # Looking for a near spelling is slow, and a file with so many faults has other problems.
        is_early = next(self._suggestions) < MAX_SUGGESTIONS
        built_in = [*_array_functions(), *self.functions, *CONSTANTS]
        known = [*own, *self.scope.names, *built_in] if is_early else []
        if called:
            hint = suggest(name, known, "Add it to the module that the `functions` option names.")
            return refused(f"{name} is not a function that checks may call", hint, column)
        hint = suggest(
            name, known, "Name it with <!-- as NAME -->, or make it a {slot} or a `let`."
        )
        return invalid(f"nothing is named {name}", hint, column)

    def compute(
        self,
        cell: Cell,
        changes: Mapping[Cell, Quantity],
        reconsider: Callable[[Test], bool] | None = None,
    ) -> tuple[Quantity, list[Test]]:
        """Raises ExpressionError."""
        assert cell.expression
        names = {name: changes.get(s, s.quantity) for name, s in cell.sources.items()}
        if any(has_kind(value.units, "information") for value in names.values()):
            # Beside a size that has a unit, MiB is that unit and not the number 1,048,576.
            sizes = (
                name for name in cell.expression.names if name in CONSTANTS and name[-1] == "B"
            )
            names = {name: Quantity(1, find_unit(name) or {}) for name in sizes} | names
        evaluator = Evaluator(functions=self.functions, tolerance=cell.tolerance, own=cell.own)
        evaluator.reconsider = reconsider
        try:
            with self.bounded():
                value = evaluator.side(cell.expression.tree, names)
                return cell.convert(value) if cell.convert else value, evaluator.tests
        except (*EVALUATION_ERRORS, RecursionError, MemoryError) as error:
            raise self._fault(error, cell.expression, evaluator) from None

    def _fault(self, error: Exception, expression: Expression, run: Evaluator) -> ExpressionError:
        node = run.failed_at or expression.tree
        reason = str(error.args[-1] if error.args else "it needs too much memory").rstrip(".")
        if isinstance(error, TooMuchWorkError | RecursionError | MemoryError):
            hint = "Use a smaller example, or move the work into the project's own functions."
            return refused(reason, hint, expression.position(node))
        if isinstance(error, FunctionAsValueError):
            hint = "Call it, or give a {slot} or a `let` that name."
            reason = f"{expression.source(node)} is a function, not a value"
            return invalid(reason, hint, expression.position(node))
        hint = "Check the numbers in the lesson, and the order and shapes of the arguments."
        if isinstance(node, Apply):
            called = expression.source(node.function)
            # Python's message names the wrapper, and not the function that the author knows.
            reason, is_misuse = re.subn(r"^\S+\(\) ", "", reason)
            reason = f"{called}{' ' if is_misuse else ': '}{reason}"
            if is_misuse and (
                function := {**_array_functions(), **self.functions}.get(called.rpartition(".")[2])
            ):
                with suppress(ValueError):
                    hint = f"Its parameters are: {', '.join(signature(function).parameters)}."
        message = f"cannot be computed: {reason}"
        return ExpressionError("expression-failed", message, hint, expression.position(node))

    def with_units(self, cell: Cell) -> Cell:
        """The cell as it is if slots have their units. It is the same cell where none has one."""
        for each in [*ancestors([cell], done=_is_measured), cell] if not cell.measured else ():
            each.measured = each.measured or self._measure(each)
            each.measured.measured = each.measured
        assert cell.measured
        return cell.measured

    def _measure(self, cell: Cell) -> Cell:
        sources = {name: source.measured or source for name, source in cell.sources.items()}
        quantity = cell.add_units(cell.quantity) if cell.add_units else cell.quantity
        if sources == cell.sources and quantity is cell.quantity:
            return cell
        twin = replace(cell, order=next(self._order), quantity=quantity, sources=sources)
        twin.users, twin.as_input, twin.plain = [], None, cell
        if cell.name and cell.expression and not cell.missing:
            try:
                twin.quantity = self.compute(twin, {})[0]
            except ExpressionError as error:
                twin.unusable = f"with the units of its slots it {error.message}"
            twin.unusable = next(
                (s.unusable for s in sources.values() if s.unusable), twin.unusable
            )
            twin.as_input = as_input(twin)
        for source in sources.values() if cell.name else ():
            source.users.append(twin)
        return twin

    def note_use(self, cell: Cell) -> None:
        self.used.update(ancestors([cell], done=self.used.__contains__))

    def is_used(self, slot: Cell) -> bool:
        """By a formula comment, an inline value or a figure."""
        return any(c in self.used or c in self.displayed for c in (slot, slot.measured))

    def keep(self, *quantities: Quantity) -> None:
        """Account for results that stay in memory until the lesson is done."""
        kept = self._kept + sum(_size(quantity.value) for quantity in quantities)
        if kept > MAX_KEPT:
            reason = f"the lesson's checks hold more than {MAX_KEPT:,} values in all"
            raise refused(reason, "Use a smaller example, or name fewer large arrays.")
        self._kept = kept

    def evaluate(self, text: str, position: int, overrides: Mapping[str, Value]) -> Value:
        """The value to display at a place in the lesson. It is a Quantity if it has units.

        An override replaces every cell of its name, and what depends on those is computed again.
        """
        from lessonpress.numeric.arrays import normalized, without_fractions

        given = {name: self.new_cell(name) for name in overrides}
        for name, value in overrides.items():
            named = self.scope.cell(name, position)
            units = named.quantity.units if named and (named.written or named.convert) else {}
            is_plain = not isinstance(value, Quantity)
            given[name].quantity = Quantity(normalized(value), units) if is_plain else value
        cell = self.new_cell(None)
        self.link(cell, text, position, given)
        sources = ancestors([cell], stop_at=given) if self.work_left > 0 else []
        self.work_left -= 3 * PYTHON_STEP * len(sources)
        shown = [source for source in sources if source.name not in given]
        self.displayed.update(shown)
        self.shown_at.setdefault(position, set()).update(shown)
        if cell.missing:
            raise MissingValueError(cell.missing)
        # An explorer asks for several values at each point of its grid.
        last = self._last_overrides[0]
        if last.keys() != overrides.keys() or any(last[n] is not overrides[n] for n in last):
            self._last_overrides = dict(overrides), {}
        changes = self._last_overrides[1]
        for source in sources if given else []:
            if source.name in given:
                changes[source] = given[source.name].quantity
                if source.plain and not changes[source].units:
                    changes[source] = Quantity(changes[source].value, source.quantity.units)
            elif source not in changes and any(s in changes for s in source.sources.values()):
                changes[source] = self.compute(source, changes)[0]
        result = self.compute(cell, changes)[0]
        factor, units = cancel(result.units)
        value = without_fractions(scaled(result.value, factor))
        return Quantity(value, units) if units else value


def _array_functions() -> Functions:
    from lessonpress.numeric.array_functions import FUNCTIONS

    return FUNCTIONS


def _size(value: Value) -> int:
    if isinstance(value, scalars.SCALARS):
        return 1
    from lessonpress.numeric.arrays import size_of

    return size_of(value)


def _is_measured(cell: Cell) -> bool:
    return cell.measured is not None
