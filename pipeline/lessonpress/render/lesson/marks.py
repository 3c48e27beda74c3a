"""Where claims are marked: a line under each checked number, and a button after it."""

import re
from bisect import bisect_right
from itertools import pairwise

from msgspec import Struct

from lessonpress.base.messages import message
from lessonpress.model.claims import Claim
from lessonpress.render.escaping import escaped

VERDICTS = ("refuted", "unchecked", "confirmed")
"""A button that serves several claims shows the first of their verdicts."""
SHARING_DISTANCE = 40
"""Results of one claim that stand this close share a button."""
REST_OF_WORD = re.compile(r"(?:\\?\]|%|-?[^\W\d_]){0,24}")
"""A button does not split "[4, 1]" or "16-byte"."""


class Mark(Struct, order=True):
    end: int
    start: int
    """The same as `end` for a button."""
    status: str


class Marks:
    def __init__(self, claims: list[Claim], text: str) -> None:
        # A check that only reads inputs recomputes nothing. A tick would vouch for those inputs.
        self.claims = claims = [claim for claim in claims if claim.kind != "input"]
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
        buttons = [mark for mark in marks if mark.start == mark.end]
        self._placed += [mark.end for mark in buttons]
        return "".join(map(_button, buttons))

    def placed(self) -> list[tuple[int, list[Claim]]]:
        """The offset and the claims of each button written so far."""
        return [(end, [self.claims[i] for i in self._claims_at[end]]) for end in self._placed]

    def unplaced(self) -> list[Claim]:
        """The claims with no mark, such as one that would give away a quiz's answer."""
        placed = {index for end in self._placed for index in self._claims_at[end]}
        return [claim for index, claim in enumerate(self.claims) if index not in placed]


def _button(mark: Mark) -> str:
    """It opens its note with no script."""
    label = escaped(message(f"mark.{mark.status}"))
    return (
        f'<span class="lp-marker"><button type="button" class="lp-mark lp-{mark.status}"'
        f' popovertarget="lp:claim-{mark.end}" aria-label="{label}"></button></span>'
    )


def underlined(mark: Mark, html: str) -> str:
    is_line = html and mark.start < mark.end
    return f'<span class="lp-result lp-{mark.status}">{html}</span>' if is_line else html
