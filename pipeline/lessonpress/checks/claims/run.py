"""Run all of a lesson's numerical examples, in order.

Python blocks come first, since checks use their variables. Inline values are filled in before
printed equations are read, so that an equation may hold one.
"""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from lessonpress.base.diagnostics import Diagnostic
from lessonpress.base.sources import Source
from lessonpress.checks.claims.printed import check_printed
from lessonpress.checks.code.results import CodeOutput, Variable
from lessonpress.checks.code.runnable import is_runnable
from lessonpress.model.claims import Claim, Findings
from lessonpress.model.document import Document
from lessonpress.model.settings import Settings

if TYPE_CHECKING:
    from lessonpress.checks.claims.named_values import NamedValues
    from lessonpress.checks.claims.waivers import Waivers

__all__ = ["CodeOutput", "Examples", "run_examples"]


class Examples(Struct):
    claims: list[Claim] = []
    """In the order of the text."""
    diagnostics: list[Diagnostic] = []
    match_counts: dict[str, int] = {}
    """How often each quoted check matched. The lock records it."""
    inputs: list[Path] = []
    """Other files that a verdict depends on. The cache follows them."""
    volatile: bool = False
    """Python blocks ran. Their own cache knows when that can be spared; a lesson's does not."""
    outputs: dict[int, CodeOutput] = {}
    """What each block that ran has shown, by its `Fence.start`."""
    has_checks: bool = False
    waivers: "Waivers | None" = None
    named: Callable[[], "NamedValues"] | None = None

    def evaluate(
        self, expression: str, offset: int, overrides: Mapping[str, Any] | None = None
    ) -> Any:
        """An expression's value, with the names that a check at `offset` would see.

        It is a number, a bool, text, an array, or a tuple or dict of those. `overrides` add or
        replace names, and each `let` that depends on one is computed again. Any fault raises
        ContentError, placed at `offset`.
        """
        assert self.named
        named = self.named()
        try:
            return named.evaluate(expression, offset, overrides or {})
        finally:
            self.diagnostics += [d for d in named.project.diagnostics if d not in self.diagnostics]
            self._follow(named.project.files)

    def waiver_for_tex(self, tex: str) -> str | None:
        """The reason to publish TeX that could not be converted, if the check file gives one."""
        return self.waivers.for_tex(tex) if self.waivers else None

    def conclude(self) -> list[Diagnostic]:
        """Settle what had to wait for the maths and the figures: unused waivers, idle numbers."""
        faults = list(self.waivers.faults()) if self.waivers else []
        return faults + self.named().conclude() if self.named and self.has_checks else faults

    def _follow(self, files: list[Path]) -> None:
        self.inputs += [file for file in files if file not in self.inputs]

    def _add(self, findings: Findings) -> None:
        self.claims += findings.claims
        self.diagnostics += findings.diagnostics


def run_examples(
    document: Document,
    checks: Source | None,
    settings: Settings,
    *,
    foreign: bool,
    source_path: Path,
) -> Examples:
    examples = Examples()
    variables: list[Variable] = []
    if runnable := [fence for fence in document.fences if is_runnable(fence)]:
        from lessonpress.checks.code.blocks import run_blocks

        ran = run_blocks(document, runnable, settings, foreign=foreign, source_path=source_path)
        examples._add(ran.findings)
        examples._follow(ran.inputs)
        examples.outputs, examples.volatile, variables = ran.outputs, ran.started, ran.variables

    def named() -> "NamedValues":
        from lessonpress.checks.claims.named_values import NamedValues

        return NamedValues(document, settings, variables)

    examples.named = cache(named)
    files = []
    fences = [] if foreign else [fence for fence in document.fences if fence.language == "check"]
    if checks or fences or document.placeholders:
        from lessonpress.checks.claims.quoted.collecting import collect_checks

        values, files = examples.named(), collect_checks(document, fences, checks)
        examples.diagnostics += [fault for file in files for fault in file.diagnostics]
        examples._add(values.run(files))
        examples._follow(values.project.files)
        examples.match_counts, examples.has_checks = values.match_counts, True

    examples._add(check_printed(document, decimal_comma=settings.options.decimal_comma))
    if waivers := [waiver for file in files for waiver in file.waivers]:
        from lessonpress.checks.claims.waivers import Waivers

        examples.waivers = Waivers(waivers, examples.claims, foreign=foreign)
    examples.claims.sort(key=lambda claim: claim.span)
    examples.diagnostics += [
        _refutation(claim, document, foreign=foreign)
        for claim in examples.claims
        if claim.status == "refuted" and claim.waiver is None
    ]
    return examples


def _refutation(claim: Claim, document: Document, *, foreign: bool) -> Diagnostic:
    if foreign:
        hint = "Tell its publisher. To publish it meanwhile, waive the claim in its .checks.yml."
    elif claim.kind == "printed":
        hint = "Correct the numbers, or put <!-- wrong --> after a deliberate mistake."
    elif claim.kind == "quoted":
        hint = "Correct the numbers, or the check. If you rounded by more, give it a `tolerance`."
    else:
        hint = "Correct the code, or what the lesson says that it gives."
    by = f" by the check “{claim.name}”" if claim.name else ""
    text = claim.text if len(claim.text) <= 300 else f"{claim.text[:300]}…"
    # A quote may run over several paragraphs, so point at the number that is wrong.
    offset = claim.results[0][0] if claim.kind == "quoted" and claim.results else claim.span[0]
    message = f"“{text}” is refuted{by}. {claim.detail}"
    return document.diagnostic(
        "claim-refuted", offset, message, hint, "error", claim.expected, claim.found
    )
