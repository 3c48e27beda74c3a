"""A foreign record cannot be edited, so its check file may excuse a refuted claim or bad TeX."""

from collections.abc import Iterator

from lessonpress.base.diagnostics import Diagnostic
from lessonpress.checks.claims.quoted.checkfiles import Waiver
from lessonpress.checks.claims.quoted.prose import fold
from lessonpress.model.claims import Claim


def _squeezed(text: str) -> str:
    return fold(text).replace(" ", "")


class Waivers:
    def __init__(self, waivers: list[Waiver], claims: list[Claim], *, foreign: bool) -> None:
        """Marks the claims that are waived."""
        self._waivers = [(_squeezed(waiver.typed.text), waiver) for waiver in waivers]
        self._foreign = foreign
        self._used: set[str] = set()
        self._refuted = [claim for claim in claims if claim.status == "refuted" and foreign]
        reasons = {wanted: waiver.reason for wanted, waiver in self._waivers}
        for claim in self._refuted:
            for label in map(_squeezed, (claim.name or "", claim.text)):
                if label in reasons:
                    claim.waiver = reasons[label]
                    self._used.add(label)

    def for_tex(self, tex: str) -> str | None:
        text, reason = _squeezed(tex), None
        for wanted, waiver in self._waivers if self._foreign else []:
            if (wanted.strip("$") or "$") in text:
                self._used.add(wanted)
                reason = reason or waiver.reason
        return reason

    def faults(self) -> Iterator[Diagnostic]:
        standing = next((claim.text for claim in self._refuted if claim.waiver is None), None)
        for wanted, waiver in self._waivers:
            place = waiver.typed.place(0)
            if not self._foreign:
                message = "Only another publisher's record can have a waiver."
                hint = "Correct the lesson, or put <!-- wrong --> after a deliberate mistake."
                yield Diagnostic("waiver-refused", place, message, hint)
            elif wanted not in self._used:
                message = "This waiver matches no refuted claim and no bad TeX."
                hint = "Delete it: the record may have been corrected."
                if standing:
                    hint = f"Give a claim's whole text, such as “{standing}”, or delete it."
                yield Diagnostic("waiver-unused", place, message, hint, "warning")
