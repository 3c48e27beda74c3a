"""Whether a quoted number matters: change it, and see whether any check notices."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from heapq import heappop, heappush
from typing import Literal

from msgspec import structs

from lessonpress.base.budget import MAX_WORK, PYTHON_STEP, TooMuchWorkError
from lessonpress.checks.claims.quoted.workbook import Workbook
from lessonpress.checks.claims.scope import Cell
from lessonpress.numeric.evaluator import is_true
from lessonpress.numeric.expression_parser import ExpressionError
from lessonpress.numeric.numbers import Number, simplest
from lessonpress.numeric.stated import quantity_of
from lessonpress.numeric.tree import Quantity, Value

Effect = Literal["breaks", "nothing", "unknown", "too much work"]
"""`breaks`: a check fails, or cannot be computed. `unknown`: one fails already, or did not run."""


def other_values(number: Number, *, in_array: bool) -> Iterator[Fraction]:
    """Near and far. A lone positive number stays positive, so that `total > 0` checks nothing."""
    value = Fraction(number.value)
    is_whole = value.denominator == 1 and (number.step or 1) >= 1
    step = min(number.step or 1, 1) if value else 1
    candidates = [value * Fraction(3, 2) + step, value / 2, value + step, value - step]
    for factor in (10, 1000):
        candidates += (
            [value / factor, value * factor] if value else [value + factor, value - factor]
        )
    if value < 0 or in_array:
        candidates += [-value, -1000 * value]
    seen = {value}
    for candidate in candidates:
        # A count that became a fraction would fail for a reason that checks nothing.
        other = Fraction(round(candidate)) if is_whole else candidate
        if other <= 0 < value and not in_array:
            other = min(value, Fraction(1))
        if other not in seen:
            seen.add(other)
            yield other


class Sensitivity:
    def __init__(self, workbook: Workbook, tested: set[Cell]) -> None:
        self.workbook = workbook
        self.tested = tested
        """The expectations, and all that they are computed from."""

    def refutes(self, slot: Cell, index: int, own: frozenset[int]) -> bool:
        """Whether another number there makes an `expect` of the slot's own match false."""
        for value in self._changed(slot, index):
            effect = self._spread(slot, value, own)
            if effect in ("breaks", "too much work"):
                return effect == "breaks"
        return False

    def effect(self, slot: Cell, index: int) -> Effect:
        outcome: Effect = "nothing"
        for value in self._changed(slot, index):
            effect = self._spread(slot, value)
            if effect in ("breaks", "too much work"):
                return effect
            outcome = effect if effect == "unknown" else outcome
        return outcome

    def _changed(self, slot: Cell, index: int) -> Iterator[Quantity]:
        if slot not in self.tested and slot.measured not in self.tested:
            return
        stated = slot.quantity.stated
        assert stated
        literals = [literal for literal, _ in stated.figures]
        original = literals[index]
        for value in other_values(original.number, in_array=bool(stated.shape)):
            number = structs.replace(original.number, value=simplest(value))
            literals[index] = structs.replace(original, number=number)
            self.workbook.work_left -= 3 * PYTHON_STEP * len(literals)
            with suppress(OverflowError, TooMuchWorkError):
                yield quantity_of(literals, stated.shape)

    def _spread(self, slot: Cell, value: Quantity, within: frozenset[int] | None = None) -> Effect:
        """Within one match only a false `expect` counts: an error compares nothing."""
        changes = {slot: value}
        if slot.add_units and slot.measured and slot.measured in self.tested:
            changes[slot.measured] = slot.add_units(value)
        given, queued = set(changes), set(changes)
        waiting = [(cell.order, cell) for cell in changes]
        outcome: Effect = "nothing"
        while waiting:
            cell = heappop(waiting)[1]
            if cell not in given:
                if cell.missing or (cell.name is None and not cell.quantity.value):
                    outcome = "unknown"
                    continue
                try:
                    changes[cell] = self.workbook.compute(cell, changes)[0]
                except ExpressionError as error:
                    if error.code == "expression-refused":
                        return "too much work" if self.workbook.work_left < MAX_WORK else outcome
                    if not within:
                        return "breaks"
                    if cell.name:
                        return outcome
                    continue
                if cell.name is None and not _holds(changes[cell].value):
                    return "breaks"
            self.workbook.work_left -= PYTHON_STEP * len(cell.users)
            for user in cell.users:
                if (
                    user in self.tested
                    and user not in queued
                    and (not within or within is user.own)
                ):
                    queued.add(user)
                    heappush(waiting, (user.order, user))
        return outcome


def _holds(value: Value) -> bool:
    try:
        return is_true(value)
    except TypeError:
        return False
