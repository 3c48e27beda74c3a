"""Compute a lesson's named values, within its budget of work."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from inspect import signature
from itertools import count

from lessonpress.base.budget import MAX_WORK, PYTHON_STEP, Budget, TooMuchWorkError
from lessonpress.base.diagnostics import suggest
from lessonpress.checks.claims.assertions import EVALUATION_ERRORS
from lessonpress.checks.claims.scope import Cell, Scope
from lessonpress.numeric.array_functions import FUNCTIONS
from lessonpress.numeric.arrays import normalized, size_of, without_fractions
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
from lessonpress.numeric.tree import Apply, Quantity, Value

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
        self._built_in = {*FUNCTIONS, *functions, *CONSTANTS}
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

    def link(self, cell: Cell, text: str, position: int, own: Mapping[str, Cell]) -> None:
        """Give the cell its expression, and find the cell behind each name in that."""
        cell.expression = expression = parse_expression(text)
        for name, column in expression.names.items():
            if source := own.get(name) or self.scope.cell(name, position):
                if source.unusable:
                    hint = "Put the numbers that the check needs in a variable of their own."
                    raise refused(f"{name} cannot be used, as {source.unusable}", hint, column)
                cell.sources[name] = source
                cell.missing = cell.missing or source.missing
            elif name not in self._built_in:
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
        known = [*own, *self.scope.names, *self._built_in] if is_early else []
        if called:
            hint = suggest(name, known, "Add it to the module that the `functions` option names.")
            return refused(f"{name} is not a function that checks may call", hint, column)
        hint = suggest(name, known, "Make it a {slot} or a `let`, in this check or an earlier one.")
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
        evaluator = Evaluator(functions=self.functions, tolerance=cell.tolerance, own=cell.own)
        evaluator.reconsider = reconsider
        try:
            with self.bounded():
                return evaluator.side(cell.expression.tree, names), evaluator.tests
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
                function := {**FUNCTIONS, **self.functions}.get(called.rpartition(".")[2])
            ):
                with suppress(ValueError):
                    hint = f"Its parameters are: {', '.join(signature(function).parameters)}."
        message = f"cannot be computed: {reason}"
        return ExpressionError("expression-failed", message, hint, expression.position(node))

    def keep(self, *quantities: Quantity) -> None:
        """Account for results that stay in memory until the lesson is done."""
        kept = self._kept + sum(size_of(quantity.value) for quantity in quantities)
        if kept > MAX_KEPT:
            reason = f"the lesson's checks hold more than {MAX_KEPT:,} values in all"
            raise refused(reason, "Use a smaller example, or name fewer large arrays.")
        self._kept = kept

    def evaluate(self, text: str, position: int, overrides: Mapping[str, Value]) -> Value:
        """The value to display at a place in the lesson.

        An override replaces every cell of its name, and what depends on those is computed again.
        """
        given = {name: self.new_cell(name, normalized(value)) for name, value in overrides.items()}
        cell = self.new_cell(None)
        self.link(cell, text, position, given)
        sources = ancestors([cell], stop_at=given) if self.work_left > 0 else []
        self.work_left -= 3 * PYTHON_STEP * len(sources)
        self.displayed.update(source for source in sources if source.name not in given)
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
            elif source not in changes and any(s in changes for s in source.sources.values()):
                changes[source] = self.compute(source, changes)[0]
        return without_fractions(self.compute(cell, changes)[0].value)


def ancestors(cells: Iterable[Cell], stop_at: Container[str] = ()) -> list[Cell]:
    """All that the cells were computed from, earliest first."""
    found: set[Cell] = set()
    waiting = list(cells)
    while waiting:
        for source in waiting.pop().sources.values():
            if source not in found:
                found.add(source)
                if source.name not in stop_at:
                    waiting.append(source)
    return sorted(found, key=lambda cell: cell.order)
