"""Where a number has an author's formula, and is also part of a claim that needs no markup."""

import re
from collections.abc import Sequence

from lessonpress.model.claims import Claim

_RELATION = re.compile(r"[=≈≃≅≒≡~∼＝]|\\(?:approx|sim)|\bequal")


def merge_claims(formulas: Sequence[Claim], others: list[Claim]) -> list[Claim]:
    """The author's formula decides, unless the printed arithmetic is false whatever it says."""
    authored = {end: claim for claim in formulas for _, end in claim.results}

    def stands(claim: Claim) -> bool:
        rivals = [authored[end] for _, end in claim.results if end in authored]
        if len(rivals) < max(1, len(claim.results)):
            return True
        if _is_equation(claim):
            for rival in rivals:
                rival.fix = None
            if claim.status == "refuted":
                return True
        return claim.status == "confirmed" and all(r.status == "confirmed" for r in rivals)

    # Of two claims that start together, a `wrong` or `skip` mark goes to the later.
    return [*filter(stands, others), *formulas]


def spare_equations(claims: list[Claim]) -> None:
    """Either side of a printed equation may be the slip, so no number in one is corrected."""
    printed = {end for c in claims if _is_equation(c) for _, end in (*c.results, *c.inputs)}
    for claim in claims:
        if claim.fix and any(end in printed for _, end in claim.results):
            claim.fix = None


def _is_equation(claim: Claim) -> bool:
    return claim.kind == "printed" and _RELATION.search(claim.text) is not None
