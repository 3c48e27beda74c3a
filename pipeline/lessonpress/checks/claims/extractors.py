"""Find the claims that need no markup. To find a new kind, add its function to EXTRACTORS."""

from collections.abc import Callable, Iterable

from lessonpress.checks.claims.marks import apply_marks
from lessonpress.checks.claims.printed.equations import printed_equations
from lessonpress.checks.claims.scope import Scope
from lessonpress.model.claims import Claim, Findings
from lessonpress.model.document import Document

Extractor = Callable[[Document, Scope], Iterable[Claim]]
"""It makes assertions, has `judge` decide them, and gives the verdicts to `claim_of`."""

EXTRACTORS: tuple[Extractor, ...] = (printed_equations,)


def find_claims(document: Document, scope: Scope) -> Findings:
    claims = [claim for extractor in EXTRACTORS for claim in extractor(document, scope)]
    claims.sort(key=lambda claim: claim.span)
    return Findings(claims, apply_marks(document, claims))
