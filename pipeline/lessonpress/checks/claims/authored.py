"""Run a lesson's formula comments and quoted checks in one order, so that they share names."""

from collections import deque
from typing import TYPE_CHECKING

from msgspec.structs import replace

from lessonpress.checks.claims.computation import Computation
from lessonpress.checks.claims.formulas.comments import Formulas
from lessonpress.checks.claims.quoted.workbook import Workbook
from lessonpress.model.claims import Findings
from lessonpress.model.document import Document
from lessonpress.model.formula_comments import attached_comments

if TYPE_CHECKING:
    from lessonpress.checks.claims.quoted.check_files import Check
    from lessonpress.checks.claims.quoted.matching import Matcher


def add_comments(computed: Computation, document: Document) -> Computation:
    """For a lesson that has nothing else with names. This alone does not load NumPy."""
    formulas = Formulas(document, Workbook(computed.scope, {}), attached_comments(document))
    for comment in formulas.comments:
        formulas.run(comment)
    findings = Findings(
        computed.findings.claims, computed.findings.diagnostics + formulas.diagnostics
    )
    return replace(computed, findings=findings, comment_claims=formulas.claims, formulas=formulas)


def run_in_order(formulas: Formulas, matcher: "Matcher", checks: "list[Check]") -> None:
    """A check runs where its block stands, or sooner if a comment needs one of its names."""
    waiting = deque(checks)
    giving = {name: check for check in reversed(checks) for name in check.names}
    done: set[int] = set()

    def run_next() -> None:
        done.add(id(waiting[0]))
        matcher.run(waiting.popleft())

    def run_check_for(name: str) -> None:
        while name in giving and id(giving[name]) not in done:
            run_next()

    formulas.run_check_for = run_check_for
    for comment in formulas.comments:
        while waiting and 0 < waiting[0].position < comment.span[0]:
            run_next()
        formulas.run(comment)
    while waiting:
        run_next()
