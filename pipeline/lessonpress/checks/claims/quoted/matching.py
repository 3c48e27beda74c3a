"""Each match of each check, with its slots read and its expressions computed."""

import re
from dataclasses import dataclass, field

import numpy as np

from lessonpress.base.budget import TooMuchWorkError, spend
from lessonpress.base.diagnostics import Diagnostic
from lessonpress.checks.claims.quoted.checkfiles import Check, Typed
from lessonpress.checks.claims.quoted.nearest import nearest_text
from lessonpress.checks.claims.quoted.prose import Prose
from lessonpress.checks.claims.quoted.quotes import MATCH_WORK, Finder, Match, Quote
from lessonpress.checks.claims.quoted.readings import EVERYDAY_WORD, Reader, Reading
from lessonpress.checks.claims.quoted.workbook import LESSON_WORK, Cell, Workbook
from lessonpress.model.claims import Span
from lessonpress.model.document import Document
from lessonpress.numeric.expressions.evaluating import Evaluation, is_true
from lessonpress.numeric.expressions.stating import Figure, as_stated, plain, written
from lessonpress.numeric.expressions.syntax import ExpressionError

MAX_COMPARED = 4_000_000
"""Characters that are searched for nearest texts, over all of a lesson's lost quotes."""
HEDGE = re.compile(
    r"(?:\b(?:about|around|roughly|approximately|nearly|almost|approx)\.?|[≈~]) ?\$?$", re.I
)


@dataclass(eq=False)
class Instance:
    """One match of a check, which is one claim."""

    check: Check
    text: str
    span: Span
    slots: dict[str, Cell] = field(default_factory=dict)
    expects: list[tuple[Cell, Evaluation | None]] = field(default_factory=list)
    missing: str | None = None
    """Why it could not be computed."""

    @property
    def has_numbers(self) -> bool:
        readings = Reader(self.text, decimal_comma=False).all_between(0, len(self.text))
        return any(map(str.isdigit, self.text)) or not all(
            EVERYDAY_WORD.fullmatch(self.text, reading.start, reading.end) for reading in readings
        )


class Matcher:
    def __init__(self, document: Document, workbook: Workbook, decimal_comma: bool) -> None:
        self.document, self.workbook = document, workbook
        self.prose = Prose(document)
        self.finder = Finder(self.prose, decimal_comma)
        self.instances: list[Instance] = []
        self.unmatched: list[Instance] = []
        """Stand-ins for checks that did not run, whose inputs may well matter."""
        self._compared = 0
        self.counts: dict[str, int] = {}
        self.diagnostics: list[Diagnostic] = []

    def run(self, check: Check) -> None:
        stand_in = Instance(check, "", (check.position, check.position))
        matches = self._find(check, check.quote) if check.quote and check.is_sound else []
        if not matches and (check.quote or not check.is_sound):
            stand_in.missing = f"the check “{check.name}” did not run"
            self.unmatched.append(stand_in)
        # A check sees earlier checks' names, and not those of its own other matches.
        named = [self._compute(stand_in, None)] if not matches else []
        for match in matches:
            span = self.prose.span(match.start, match.end)
            self.instances.append(Instance(check, self._text(match), span))
            named.append(self._compute(self.instances[-1], match))
        for position, cells in named:
            for cell in cells.values():
                self.workbook.publish(cell, position)

    def _text(self, match: Match) -> str:
        """Without what its gaps skip, for which the claim does not vouch."""
        edges = [match.start, *(edge for gap in match.gaps for edge in gap), match.end]
        parts = [self.prose.text(*edges[index : index + 2]) for index in range(0, len(edges), 2)]
        for index, gap in reversed(list(enumerate(match.gaps, 1))):
            skipped = self.prose.text(*gap)
            parts.insert(index, " …" + " " * skipped.endswith(" ") if skipped.strip() else skipped)
        return "".join(parts)

    def _report(self, code: str, check: Check, message: str, hint: str, **shown: str) -> None:
        place, message = check.typed.place(0), f"The check “{check.name}” {message}."
        self.diagnostics.append(Diagnostic(code, place, message, hint, "error", **shown))

    def _find(self, check: Check, quote: Quote) -> list[Match]:
        try:
            with self.workbook.bounded(LESSON_WORK // 2):
                matches = self.finder.matches(quote)
                spend(MATCH_WORK * len(matches) * (len(check.lets) + len(check.expects)))
        except TooMuchWorkError:
            hint = "Quote words that are rarer in the lesson, or split the lesson."
            self._report("expression-refused", check, "takes too much work to match", hint)
            return []
        self.counts[check.name] = len(matches)
        nearest = None
        if not matches and self._compared < MAX_COMPARED:
            self._compared += len(self.prose.folded)
            nearest = nearest_text(self.prose, quote)
        if nearest:
            line = self.document.locate(self.prose.span(*nearest)[0]).line
            text = self.prose.text(*nearest)
            message = f"matches nothing. Nearest is “{text}”, at line {line} of the lesson"
            hint = (
                "Copy the lesson's words into the quote, with any % or unit that follows a number "
                "and without Markdown's marks. {...} skips a citation or an aside."
            )
            self._report("quote-not-found", check, message, hint, expected=quote.text, found=text)
        elif not matches:
            hint = "Copy the lesson's words into the quote, or delete the check."
            self._report("quote-not-found", check, "matches nothing", hint, expected=quote.text)
        elif check.count not in (None, len(matches)):
            lines = [
                self.document.locate(self.prose.span(m.start, m.end)[0]).line for m in matches[:9]
            ]
            message = (
                f"should match {check.count} time{'s' * (check.count != 1)}, but matches "
                f"{len(matches)}: at line{'s' * (len(lines) > 1)} "
                f"{', '.join(map(str, lines))} of the lesson"
            )
            hint = "Restore the wording of each copy, or change `count` if you meant this."
            shown = {"expected": str(check.count), "found": str(len(matches))}
            self._report("quote-count", check, message, hint, **shown)
        return matches

    def _compute(self, instance: Instance, match: Match | None) -> tuple[int, dict[str, Cell]]:
        check, workbook = instance.check, self.workbook
        for index, name in enumerate(check.quote.slots if check.quote else []):
            instance.slots[name] = cell = workbook.given(name, missing=instance.missing)
            if match:
                self._read(cell, match.readings[index], instance)
        own = dict(instance.slots)
        for name, typed in check.lets.items():
            own[name] = self._formula(name, typed, instance, own)[0]
        instance.expects = [self._formula(None, typed, instance, own) for typed in check.expects]
        cells = [*own.values(), *(cell for cell, _ in instance.expects)]
        instance.missing = next((cell.missing for cell in cells if cell.missing), instance.missing)
        return instance.span[0], own

    def _read(self, cell: Cell, reading: Reading, instance: Instance) -> None:
        hedged = bool(HEDGE.search(self.prose.folded[max(0, reading.start - 20) : reading.start]))
        figures = [
            Figure(as_stated(n.number, hedged=hedged), self.prose.span(n.start, n.end))
            for n in reading.numerals
        ]
        try:
            cell.value = written(np.array(figures, object).reshape(reading.shape), instance)
        except (OverflowError, TooMuchWorkError):
            cell.missing = f"the number in {cell.name} is too large"
            message = f"is refused: {cell.missing}"
            self._report("expression-refused", instance.check, message, "Use a smaller example.")

    def _formula(
        self, name: str | None, typed: Typed, instance: Instance, own: dict[str, Cell]
    ) -> tuple[Cell, Evaluation | None]:
        check, evaluation = instance.check, None
        cell = self.workbook.given(name, missing=instance.missing)
        cell.owner, cell.tolerance = instance, check.tolerance
        try:
            self.workbook.link(cell, typed.text, instance.span[0], own)
            if not cell.missing:
                value, run = self.workbook.compute(cell, {})
                sides = (side for c in run.comparisons for side in (c.computed, c.other))
                self.workbook.keep(value, *sides)
                cell.value, evaluation = value if name else _verdict(plain(value)), run
        except ExpressionError as error:
            cell.missing = f"an expression of the check “{check.name}” {error.message}"
            if check.is_sound:
                where = f", on “{instance.text}”," if error.code == "expression-failed" else ""
                message = f"An expression of the check “{check.name}”{where * bool(instance.text)}"
                place = typed.place(error.position or 0)
                self.diagnostics.append(
                    Diagnostic(error.code, place, f"{message} {error.message}.", error.hint)
                )
        for source in cell.scope.values():
            source.users.append(cell)
        return cell, evaluation


def _verdict(value: object) -> bool:
    try:
        return is_true(value)
    except TypeError as error:
        hint = "Write `computed == slot`, with no commas inside numbers."
        raise ExpressionError("expression-invalid", f"is no test: {error}", hint) from None
