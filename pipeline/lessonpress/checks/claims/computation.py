"""What came of a lesson's code, quoted checks, inline values and figures."""

from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from lessonpress.checks.claims.scope import Cell, Scope
from lessonpress.model.claims import Claim, Findings
from lessonpress.model.lesson import Values

if TYPE_CHECKING:
    from lessonpress.checks.claims.formulas.comments import Formulas
    from lessonpress.checks.claims.quoted.check_files import Waiver
    from lessonpress.checks.claims.quoted.matching import Instance


class Computation(Struct, frozen=True):
    scope: Scope
    values: Values
    findings: Findings
    inputs: list[Path] = []
    """The files that its code declares, and the project's functions if it loaded them."""
    ran_python: bool = False
    """The project's own code ran. It may have read anything, so the result is not cached."""
    match_counts: dict[str, int] = {}
    """How often each quoted check matched. The lock records it."""
    waivers: "list[Waiver]" = []
    shows_results: bool = False
    """It has an inline value, a figure or a block to run. That follows from its text alone."""
    pinned_files: list[Path] = []
    """The inputs that those rest on."""
    comment_claims: list[Claim] = []
    """Apart from `findings`, since marks and printed equations bear on them."""
    formulas: "Formulas | None" = None
    instances: "list[Instance]" = []
    figure_cells: dict[int, set[Cell]] = {}
    """These three tell what each claim and figure needs, so that no more is published."""
    skips: list[tuple[int, str]] = []
    """The `skip` comments that a record's check file restores, by offset."""
    figure_formulas: list[str] = []
    """The formulas in checks that its figures rest on."""
