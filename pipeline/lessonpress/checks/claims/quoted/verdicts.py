"""From computed matches to claims.

A match is confirmed only if its own `expect` would fail with another of its numbers. Otherwise its
numbers are inputs, which must matter to a later check, an inline value or a figure.
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from lessonpress.base.diagnostics import Diagnostic
from lessonpress.checks.claims.quoted.matching import Instance, Matcher
from lessonpress.checks.claims.quoted.perturbing import Perturber
from lessonpress.checks.claims.quoted.wording import Wording
from lessonpress.checks.claims.quoted.workbook import Cell, ancestors
from lessonpress.model.claims import Claim, Span
from lessonpress.numeric.expressions.evaluating import Comparison

GIVEN = "These numbers are taken as given."
Index = tuple[int, ...]


@dataclass
class Roles:
    """What changing each of a match's numbers has shown."""

    is_tested: bool = False
    results: list[Span] = field(default_factory=list)
    inputs: list[Span] = field(default_factory=list)
    idle: dict[Cell, list[Index]] = field(default_factory=dict)
    """The numbers that no check would miss."""
    is_unknown: bool = False
    """Some number goes into a check that fails already, or did not run."""


class Judge:
    def __init__(self, matcher: Matcher, decimal_comma: bool) -> None:
        self.workbook, self.wording = matcher.workbook, Wording(decimal_comma)
        instances = matcher.instances + matcher.unmatched
        expects = [cell for instance in instances for cell, _ in instance.expects]
        self.perturber = Perturber(self.workbook, {*expects, *ancestors(expects)})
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
        failed = [run for cell, run in instance.expects if not cell.missing and not cell.value]
        if failed and failed[0]:
            comparison = next((c for c in failed[0].comparisons if not c.holds), None)
            claim.status = "refuted"
            claim.results = tuple(_stated_in(instance, [comparison] if comparison else []))
            self.wording.refutation(claim, failed[0], comparison)
        elif instance.missing:
            claim.detail = f"{instance.missing[0].upper()}{instance.missing[1:]}."
        elif not (roles := self._roles(instance)):
            message = "takes too much work to test by changing its numbers"
            hint = "Move costly steps into `let`, shrink the example, or split the lesson."
            self._report("expression-refused", instance, message, hint)
            claim.detail = f"The check {message}."
        elif roles.idle:
            claim.detail = "The check would pass with other numbers too."
            self._waiting.append((claim, instance, roles))
        else:
            self._settle(claim, instance, roles)
        return claim

    def _roles(self, instance: Instance) -> Roles | None:
        """None if finding out takes too much work."""
        held = [c for _, run in instance.expects if run for c in run.comparisons if c.holds]
        stated, roles = set(_stated_in(instance, held)), Roles()
        for slot, index in _numbers(instance):
            span = slot.value.figures[index].span
            may_confirm = span in stated or (bool(instance.expects) and not stated)
            if may_confirm and self.perturber.refutes(slot, index):
                roles.is_tested = True
                (roles.results if span in stated else roles.inputs).append(span)
                continue
            match self.perturber.effect(slot, index):
                case "too much work":
                    return None
                case "breaks":
                    roles.inputs.append(span)
                case "nothing":
                    roles.idle.setdefault(slot, []).append(index)
                case "unknown":
                    roles.is_unknown = True
        return roles

    def _settle(self, claim: Claim, instance: Instance, roles: Roles) -> None:
        idle = [slot for slot in roles.idle if slot not in self.workbook.displayed]
        for slot in idle:
            self._report_idle(instance, slot, roles.idle[slot])
        if idle:
            return
        roles.inputs += [s.value.figures[i].span for s, some in roles.idle.items() for i in some]
        claim.results, claim.inputs = tuple(roles.results), tuple(sorted(roles.inputs))
        if roles.is_tested or _tests_something_else(instance):
            claim.status, claim.detail = "confirmed", self.wording.confirmation(instance)
        elif roles.inputs or roles.is_unknown or (instance.slots and not instance.expects):
            claim.kind, claim.detail = "input", GIVEN
        else:
            claim.detail = "The check tests none of these numbers."
            message = "cannot fail: it tests no number that is read from the lesson"
            hint = "Put a {slot} in place of each number in the quote, and compare the slots."
            self._report("check-cannot-fail", instance, message, hint)

    def _report_idle(self, instance: Instance, slot: Cell, indices: list[Index]) -> None:
        parts = slot.name
        if len(indices) < slot.value.figures.size:
            named = [f"{slot.name}{list(index)}" for index in indices[:8]]
            parts = ", ".join(named + ["…"] * (len(indices) > 8))
        message = (
            f"cannot fail for {parts}: with other numbers there, “{instance.text}” still passes"
        )
        hint = f"Compare {slot.name} under `expect`, or list what does not matter under `unused`."
        self._report("check-cannot-fail", instance, message, hint)

    def _report(self, code: str, instance: Instance, message: str, hint: str) -> None:
        check = instance.check
        message = f"The check “{check.name}” {message}."
        self._diagnostics.append(Diagnostic(code, check.typed.place(0), message, hint))


def _numbers(instance: Instance) -> Iterator[tuple[Cell, Index]]:
    unused = set(instance.check.unused)
    for name, slot in instance.slots.items():
        for index in np.ndindex(slot.value.figures.shape):
            if not any((name, index[:depth]) in unused for depth in range(len(index) + 1)):
                yield slot, index


def _stated_in(instance: Instance, comparisons: list[Comparison]) -> Iterator[Span]:
    start, end = instance.span
    spans = (figure.span for c in comparisons if c.stated for figure in c.stated.figures.flat)
    return (span for span in spans if start <= span[0] < end)


def _tests_something_else(instance: Instance) -> bool:
    """A sentence without numbers may rest on earlier numbers, or on a function's behaviour."""
    if instance.slots or instance.has_numbers:
        return False
    return any(
        run
        and (cell.rests_on_lesson or run.expression.called)
        and not _is_vacuous(run.expression.tree)
        for cell, run in instance.expects
    )


def _is_vacuous(tree: ast.expr) -> bool:
    return isinstance(tree, ast.Compare) and ast.dump(tree.left) == ast.dump(tree.comparators[0])
