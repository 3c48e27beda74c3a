"""Another publisher's record cannot be edited, so its check file may excuse a fault in it."""

from msgspec.structs import replace

from lessonpress.base.diagnostics import Diagnostic
from lessonpress.checks.claims.quoted.check_files import Waiver
from lessonpress.checks.claims.quoted.prose import fold
from lessonpress.model.claims import Claim
from lessonpress.model.lesson import ParsedLesson


def apply_waivers(
    waivers: list[Waiver], claims: list[Claim], lesson: ParsedLesson
) -> tuple[list[Claim], dict[int, str], list[Diagnostic]]:
    """The claims with their waivers, the reasons to publish bad TeX, and the waivers' faults."""
    if lesson.document.origin.is_editable:
        message = "Only another publisher's record can have a waiver."
        hint = "Correct the lesson, or put <!-- wrong --> after a deliberate mistake."
        places = [waiver.typed.place(0) for waiver in waivers]
        return claims, {}, [Diagnostic("waiver-refused", at, message, hint) for at in places]

    reasons = {_folded(waiver.typed.text): waiver.reason for waiver in waivers}
    claims, tex_waivers, used = list(claims), dict[int, str](), set()
    for index, claim in enumerate(claims):
        for label in (
            (claim.name or "", claim.text) if claim.status == "refuted" or claim.is_suspect else ()
        ):
            if (wanted := _folded(label)) in reasons:
                claims[index] = replace(claim, waiver=reasons[wanted])
                used.add(wanted)
    for key, formula in lesson.formulas.items():
        tex = _folded(formula.token.content) if formula.fault else ""
        for wanted in (wanted for wanted in reasons if (wanted.strip("$") or "$") in tex):
            tex_waivers.setdefault(key, reasons[wanted])
            used.add(wanted)

    message = "This waiver matches no refuted claim and no bad TeX."
    hint = "Delete it: the record may have been corrected."
    if standing := [c.text for c in claims if c.status == "refuted" and c.waiver is None]:
        hint = f"Give a claim's whole text, such as “{standing[0]}”, or delete it."
    places = [waiver.typed.place(0) for waiver in waivers if _folded(waiver.typed.text) not in used]
    faults = [Diagnostic("waiver-unused", at, message, hint, "warning") for at in places]
    return claims, tex_waivers, faults


def _folded(text: str) -> str:
    return fold(text).replace(" ", "")
