"""Everything in a lesson that has names: quoted checks, inline values, and what figures ask for.

This is the way in to NumPy, so it is imported only for a lesson that needs it.
"""

from collections.abc import Mapping

from lessonpress.base.diagnostics import ContentError, Diagnostic
from lessonpress.checks.claims.quoted.checkfiles import CheckFile
from lessonpress.checks.claims.quoted.matching import Matcher
from lessonpress.checks.claims.quoted.verdicts import Judge
from lessonpress.checks.claims.quoted.workbook import LESSON_WORK, MissingValueError, Workbook
from lessonpress.checks.code.project_functions import project_functions
from lessonpress.checks.code.results import Variable
from lessonpress.model.claims import Findings
from lessonpress.model.document import Document
from lessonpress.model.settings import Settings
from lessonpress.numeric.expressions.functions import FUNCTIONS
from lessonpress.numeric.expressions.syntax import ExpressionError
from lessonpress.numeric.expressions.values import Value, restored
from lessonpress.numeric.formats import printed, split_format
from lessonpress.readers.markdown.parser import refresh_titles


class NamedValues:
    def __init__(self, document: Document, settings: Settings, variables: list[Variable]) -> None:
        self.document, self.decimal_comma = document, settings.options.decimal_comma
        self.project = project_functions(settings)
        self.workbook = Workbook(FUNCTIONS | self.project.functions)
        if self.project.diagnostics:
            self.workbook.incomplete = "the project's functions could not be loaded"
        for variable in variables:
            cell = self.workbook.given(variable.name, restored(variable.value), variable.missing)
            cell.unusable = variable.unusable
            self.workbook.publish(cell, variable.position)
        self.match_counts: dict[str, int] = {}
        self._has_names = bool(variables)
        self._judge: Judge | None = None

    def run(self, files: list[CheckFile]) -> Findings:
        checks = [check for file in files for check in file.checks]
        if any(file.diagnostics for file in files):
            self.workbook.incomplete = "one of the lesson's checks could not be read"
        matcher = Matcher(self.document, self.workbook, self.decimal_comma)
        for check in checks:
            matcher.run(check)
        self.match_counts = matcher.counts
        self._has_names |= bool(checks)
        unprinted = self._fill_placeholders()
        self._judge = Judge(matcher, self.decimal_comma)
        # Figures get a budget of their own.
        self.workbook.work_left = LESSON_WORK
        faults = matcher.diagnostics + unprinted + self.project.diagnostics
        return Findings(self._judge.claims, faults)

    def conclude(self) -> list[Diagnostic]:
        return self._judge.conclude() if self._judge else []

    def _fill_placeholders(self) -> list[Diagnostic]:
        document, diagnostics = self.document, []
        for token in document.placeholders:
            assert token.map
            offset, (text, spec) = token.map[0], split_format(token.info)
            try:
                value = self.workbook.evaluate(text, offset, {})
                document.fill(token, printed(value, spec, decimal_comma=self.decimal_comma))
            except (ExpressionError, MissingValueError) as error:
                if self._has_names or getattr(error, "code", "") in ("", "expression-failed"):
                    diagnostics.append(self._diagnostic(error, token.info, offset))
                    continue
                # With nothing to compute from, this is more likely another tool's template.
                message = f"{token.content} is shown as typed, because it {error}."
                hint = "Define its names in a check, or write \\{{ or a code span for plain braces."
                diagnostics.append(
                    document.diagnostic("value-as-typed", offset, message, hint, "warning")
                )
        if document.placeholders:
            refresh_titles(document)
        return diagnostics

    def evaluate(self, expression: str, offset: int, overrides: Mapping[str, Value]) -> Value:
        try:
            return self.workbook.evaluate(expression, offset, overrides)
        except (ExpressionError, MissingValueError) as error:
            raise ContentError(self._diagnostic(error, expression, offset)) from None

    def _diagnostic(self, error: Exception, text: str, offset: int) -> Diagnostic:
        subject = f"The expression {text[:200].strip()}"
        if isinstance(error, ExpressionError):
            return self.document.diagnostic(error.code, offset, f"{subject} {error}.", error.hint)
        message = f"{subject} has no value, because {error}."
        return self.document.diagnostic("value-missing", offset, message, "Mend that first.")
