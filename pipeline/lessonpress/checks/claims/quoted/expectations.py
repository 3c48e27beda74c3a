"""Compute a check's `let`s and `expect`s, with or without the units of its slots."""

from dataclasses import dataclass, field

from lessonpress.checks.claims.assertions import authored_assertion
from lessonpress.checks.claims.quoted import slot_units
from lessonpress.checks.claims.quoted.workbook import Workbook
from lessonpress.checks.claims.scope import Cell
from lessonpress.checks.claims.verdicts import Verdict, judge
from lessonpress.numeric.evaluator import Test, is_true
from lessonpress.numeric.expression_parser import Expression, ExpressionError, refused
from lessonpress.numeric.tree import Quantity


@dataclass(eq=False)
class Expectation:
    cell: Cell
    tests: list[Test] = field(default_factory=list)
    by_rule: list[tuple[Test, Verdict]] = field(default_factory=list)
    """The equalities that are false as printed, but that a rule accepts or excuses."""

    @property
    def expression(self) -> Expression:
        assert self.cell.expression
        return self.cell.expression


def compute_let(workbook: Workbook, cell: Cell) -> Expectation:
    if slot_units.needs_units(cell):
        cell = workbook.with_units(cell)
    return _computed(workbook, cell)


def compute_expectation(workbook: Workbook, cell: Cell) -> Expectation:
    """With the slots' units or without, whichever its author meant."""
    if slot_units.needs_units(cell):
        return _computed(workbook, workbook.with_units(cell))
    plain, is_by_hand = _computed(workbook, cell), slot_units.may_convert_by_hand(cell)
    holds = plain.cell.quantity.value
    if (holds and is_by_hand) or (twin := workbook.with_units(cell)) is cell:
        return plain
    try:
        measured = _computed(workbook, twin)
    except ExpressionError:
        return plain
    if twin.quantity.value:
        return plain if holds and len(plain.by_rule) <= len(measured.by_rule) else measured
    is_meant = not is_by_hand and slot_units.compares_like_with_like(measured.tests)
    return measured if is_meant and (not holds or slot_units.has_only_units(twin)) else plain


def _computed(workbook: Workbook, cell: Cell) -> Expectation:
    result = Expectation(cell)

    def reconsider(test: Test) -> bool:
        verdict = judge(authored_assertion(test, workbook.functions))
        if is_excused := verdict.comparison is not None and verdict.outcome != "refuted":
            result.by_rule.append((test, verdict))
        return is_excused

    for name, source in cell.sources.items():
        if source.unusable:
            raise refused(f"{name} cannot be used, as {source.unusable}", "Check the units.")
    is_open = not cell.name and not cell.tolerance
    value, result.tests = workbook.compute(cell, {}, reconsider if is_open else None)
    workbook.keep(value, *(q for t in result.tests for q in (t.computed, t.other)))
    cell.quantity = value if cell.name else Quantity(_verdict(value.value))
    return result


def _verdict(value: object) -> bool:
    try:
        return is_true(value)
    except TypeError as error:
        hint = "Write `computed == slot`, with no commas inside numbers."
        raise ExpressionError("expression-invalid", f"is no test: {error}", hint) from None
