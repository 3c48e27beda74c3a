"""A line under each checked number, a button after it, and the note that the button opens."""

import re
from bisect import bisect_right
from itertools import pairwise

from msgspec import Struct

from lessonpress.model.claims import Claim
from lessonpress.render.escaping import escaped

VERDICTS = {"refuted": "Refuted", "unchecked": "Not checked", "confirmed": "Confirmed"}
"""A button that serves several claims shows the first of their verdicts."""
LONGEST_QUOTE = 240
SHARING_DISTANCE = 40
"""Results of one claim that stand this close share a button."""
REST_OF_WORD = re.compile(r"(?:\\?\]|%|-?[^\W\d_]){0,24}")
"""A button does not split "[4, 1]" or "16-byte"."""


def calculations(claims: list[Claim]) -> list[Claim]:
    """A check that only reads inputs recomputes nothing. A tick would vouch for those inputs."""
    return [c for c in claims if c.kind != "input"]


class Mark(Struct, order=True):
    end: int
    start: int
    """The same as `end` for a button."""
    status: str


class Marks:
    def __init__(self, claims: list[Claim], text: str) -> None:
        self._claims = claims
        self._claims_at: dict[int, list[int]] = {}
        self._placed: list[int] = []
        marks = []
        for index, claim in enumerate(claims):
            results = sorted(set(claim.results))
            marks += [Mark(end, start, claim.status) for start, end in results if start < end]
            ends = [
                end for (_, end), (start, _) in pairwise(results) if start - end > SHARING_DISTANCE
            ]
            for end in [*ends, results[-1][1] if results else claim.span[1]]:
                rest = REST_OF_WORD.match(text, end)
                end += len(rest[0]) if rest and rest[0].isascii() else 0
                self._claims_at.setdefault(end, []).append(index)
        for end, indices in self._claims_at.items():
            statuses = {claims[index].status for index in indices}
            marks.append(Mark(end, end, next(status for status in VERDICTS if status in statuses)))
        self._marks = sorted(marks)
        self.ends = [mark.end for mark in self._marks]

    def within(self, start: int, end: int) -> list[Mark]:
        """The marks that end in a stretch of the document, the last one first."""
        return self._marks[bisect_right(self.ends, start) : bisect_right(self.ends, end)][::-1]

    def buttons(self, marks: list[Mark]) -> str:
        """A button opens its note with no script."""
        html = []
        for mark in marks:
            if mark.start == mark.end:
                self._placed.append(mark.end)
                html.append(
                    f'<span class="lp-marker"><button type="button"'
                    f' class="lp-mark lp-{mark.status}" popovertarget="lp:claim-{mark.end}"'
                    f' aria-label="{VERDICTS[mark.status]}: see why"></button></span>'
                )
        return "".join(html)

    def notes(self) -> str:
        """Call it when all marks have been placed, as with `unplaced`."""
        return "".join(
            f'<div popover id="lp:claim-{end}" class="lp-claim" role="note">'
            f"{'<hr>'.join(_explained(self._claims[i]) for i in self._claims_at[end])}</div>"
            for end in self._placed
        )

    def unplaced(self) -> list[str]:
        """The claims with no mark, such as one that would give away a quiz's answer."""
        placed = {index for end in self._placed for index in self._claims_at[end]}
        return [_explained(c) for index, c in enumerate(self._claims) if index not in placed]


def underlined(mark: Mark, html: str) -> str:
    is_line = html and mark.start < mark.end
    return f'<span class="lp-result lp-{mark.status}">{html}</span>' if is_line else html


def _explained(claim: Claim) -> str:
    text = claim.text if len(claim.text) <= LONGEST_QUOTE else claim.text[:LONGEST_QUOTE] + "…"
    check = f" <small>by the check “{escaped(claim.name)}”</small>" if claim.name else ""
    waiver = "" if claim.waiver is None else f"<p>Published anyway: {escaped(claim.waiver)}</p>"
    # TeX source says nothing that the formula beside the mark does not say better.
    quote = "" if "\\" in text else f"<p><q>{escaped(text)}</q></p>"
    return (
        f'<p><strong class="lp-{claim.status}">{VERDICTS[claim.status]}</strong>{check}</p>'
        f"{quote}<p>{escaped(claim.detail)}</p>{waiver}"
    )
