"""From computed matches to claims.

A match is confirmed only if its own `expect` would fail with another of its numbers. Otherwise its
numbers are inputs, which must matter to a later check, an inline value or a figure.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from lessonpress.base.diagnostics import Diagnostic
from lessonpress.base.messages import message
from lessonpress.checks.claims.assertions import EVALUATION_ERRORS
from lessonpress.checks.claims.corrections import correction, is_right_so_far
from lessonpress.checks.claims.quoted.matching import Instance, Matcher
from lessonpress.checks.claims.quoted.sensitivity import Sensitivity
from lessonpress.checks.claims.quoted.wording import explain_confirmation, explain_mismatch
from lessonpress.checks.claims.scope import Cell, ancestors
from lessonpress.checks.claims.verdicts import FALSE, TRUE
from lessonpress.checks.claims.wording import sentence
from lessonpress.checks.claims.workings import comparison_working
from lessonpress.model.claims import Claim, Span
from lessonpress.model.edits import Edit
from lessonpress.numeric.comparison import Terms, compare
from lessonpress.numeric.evaluator import Test
from lessonpress.numeric.expression_parser import Expression
from lessonpress.numeric.readings import LITERAL
from lessonpress.numeric.tree import Relations

Index = tuple[int, ...]


@dataclass
class Roles:
    """What changing each of a match's numbers has shown."""

    is_tested: bool = False
    results: list[Span] = field(default_factory=list)
    inputs: list[Span] = field(default_factory=list)
    idle: dict[Cell, list[tuple[Index, Span]]] = field(default_factory=dict)
    """The numbers that no check would miss."""
    is_unknown: bool = False
    """Some number goes into a check that fails already, or did not run."""


class Judge:
    def __init__(self, matcher: Matcher) -> None:
        self.workbook, self._text = matcher.workbook, matcher.document.text
        self._comma = self.workbook.scope.decimal_comma
        instances = matcher.instances + matcher.unmatched
        expects = [expect.cell for instance in instances for expect in instance.expects]
        self.sensitivity = Sensitivity(self.workbook, {*expects, *ancestors(expects)})
        self._diagnostics: list[Diagnostic] = []
        self._waiting: list[tuple[Claim, Instance, Roles]] = []
        self.claims = [self._claim(instance) for instance in matcher.instances]

    def conclude(self) -> list[Diagnostic]:
        """Call it once the figures are computed: only then is a number known to be idle."""
        while self._waiting:
            self._settle(*self._waiting.pop())
        return self._diagnostics

    def _claim(self, instance: Instance) -> Claim:
        claim = Claim("quoted", "unchecked", instance.text, instance.span, "", instance.check.name)
        claim.workings = [
            comparison_working(expect.cell, test)
            for expect in instance.expects
            for test in expect.tests
        ]
        failed = [e for e in instance.expects if not e.cell.missing and not e.cell.quantity.value]
        if failed:
            test = next((test for test in failed[0].tests if not test.holds), None)
            claim.status, claim.rule = "refuted", FALSE.id
            claim.results = tuple(_stated_in(instance, [test] if test else []))
            explain_mismatch(claim, failed[0], test, self._comma)
            claim.fix = self._correction(instance, test) if test else None
        elif instance.missing:
            claim.detail = message("note.check_missing", reason=instance.missing)
        elif not (roles := self._roles(instance)):
            fault = "takes too much work to test by changing its numbers"
            hint = "Move costly steps into `let`, shrink the example, or split the lesson."
            self._report("expression-refused", instance, fault, hint)
            claim.detail = message("claim.too-large")
        elif roles.idle:
            claim.detail = message("note.check_cannot_fail")
            self._waiting.append((claim, instance, roles))
        else:
            self._settle(claim, instance, roles)
        return claim

    def _correction(self, instance: Instance, test: Test) -> Edit | None:
        stated = test.other.stated
        if not stated or len(list(_stated_in(instance, [test]))) < len(stated.figures):
            return None
        try:
            with self.workbook.bounded():
                found = compare(test.computed, test.other, LITERAL, Terms(exact_shape=True))
        except EVALUATION_ERRORS:
            return None
        return correction(self._text, stated, found, decimal_comma=self._comma)

    def _roles(self, instance: Instance) -> Roles | None:
        """None if finding out takes too much work."""
        held = [test for expect in instance.expects for test in expect.tests if test.holds]
        stated, roles = set(_stated_in(instance, held)), Roles()
        for slot, position, index, span in _numbers(instance):
            may_confirm = span in stated or (bool(instance.expects) and not stated)
            if may_confirm and self.sensitivity.refutes(slot, position, instance.own):
                roles.is_tested = True
                (roles.results if span in stated else roles.inputs).append(span)
                continue
            match self.sensitivity.effect(slot, position):
                case "too much work":
                    return None
                case "breaks":
                    roles.inputs.append(span)
                case "nothing":
                    roles.idle.setdefault(slot, []).append((index, span))
                case "unknown":
                    roles.is_unknown = True
        return roles

    def _settle(self, claim: Claim, instance: Instance, roles: Roles) -> None:
        idle = [slot for slot in roles.idle if not self.workbook.is_used(slot)]
        # What a published number mattered to may not have been published.
        idle = [] if instance.check.matches else idle
        for slot in idle:
            self._report_idle(instance, slot, [index for index, _ in roles.idle[slot]])
        if idle:
            return
        roles.inputs += [span for some in roles.idle.values() for _, span in some]
        claim.results, claim.inputs = tuple(roles.results), tuple(sorted(roles.inputs))
        if roles.is_tested or _tests_something_else(instance):
            claim.status, claim.rule = "confirmed", TRUE.id
            explain_confirmation(claim, instance, self._comma)
            self._apply_rules(claim, instance)
        elif roles.inputs or roles.is_unknown or (instance.slots and not instance.expects):
            claim.kind, claim.detail = "input", message("note.given")
        else:
            claim.detail = message("note.check_cannot_fail")
            fault = "cannot fail: it tests no number that is read from the lesson"
            hint = "Put a {slot} in place of each number in the quote, and compare the slots."
            self._report("check-cannot-fail", instance, fault, hint)

    def _apply_rules(self, claim: Claim, instance: Instance) -> None:
        """The verdict is the one that the same statement gets as a printed equation."""
        excused = [(expect, *found) for expect in instance.expects for found in expect.by_rule]
        for expect, test, verdict in excused:
            if verdict.outcome != "confirmed" and not claim.is_suspect:
                explain_mismatch(claim, expect, test, self._comma)
                claim.status, claim.is_suspect = "unchecked", not is_right_so_far(verdict)
            elif claim.status != "confirmed":
                continue
            claim.rule, claim.detail = (
                verdict.reason.id,
                f"{claim.detail} {sentence(verdict.reason)}",
            )

    def _report_idle(self, instance: Instance, slot: Cell, indices: list[Index]) -> None:
        parts = slot.name
        if len(indices) < np.size(slot.quantity.value):
            named = [f"{slot.name}{list(index)}" for index in indices[:8]]
            parts = ", ".join(named + ["…"] * (len(indices) > 8))
        fault = f"cannot fail for {parts}: with other numbers there, “{instance.text}” still passes"
        hint = f"Compare {slot.name} under `expect`, or list what does not matter under `unused`."
        self._report("check-cannot-fail", instance, fault, hint)

    def _report(self, code: str, instance: Instance, fault: str, hint: str) -> None:
        check = instance.check
        text = f"The check “{check.name}” {fault}."
        self._diagnostics.append(Diagnostic(code, check.typed.place(0), text, hint))


def _numbers(instance: Instance) -> Iterator[tuple[Cell, int, Index, Span]]:
    """Each number that is not `unused`: its slot, its position and index there, and its span."""
    unused = set(instance.check.unused)
    for name, slot in instance.slots.items():
        stated = slot.quantity.stated
        assert stated
        for position, index in enumerate(np.ndindex(stated.shape)):
            if not any((name, index[:depth]) in unused for depth in range(len(index) + 1)):
                literal = stated.figures[position][0]
                yield slot, position, index, (literal.start, literal.end)


def _stated_in(instance: Instance, tests: list[Test]) -> Iterator[Span]:
    stated = (test.other.stated for test in tests if test.relation == "==")
    literals = (literal for each in stated if each for literal, _ in each.figures)
    return ((n.start, n.end) for n in literals if n.start in instance.own)


def _tests_something_else(instance: Instance) -> bool:
    """A sentence without numbers may rest on earlier numbers, or on a function's behaviour."""
    if instance.slots or instance.has_numbers:
        return False
    return any(
        (expect.cell.rests_on_lesson or expect.expression.called)
        and not _is_vacuous(expect.expression)
        for expect in instance.expects
    )


def _is_vacuous(expression: Expression) -> bool:
    tree = expression.tree
    return isinstance(tree, Relations) and tree.first == tree.rest[0][1]
