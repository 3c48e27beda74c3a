"""What an author's markup says about a claim: wrong on purpose, or garbled by emphasis."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from lessonpress.base.diagnostics import Diagnostic
from lessonpress.model.claims import Claim, Span
from lessonpress.model.document import Document
from lessonpress.model.passages import Passage

WRONG = re.compile(r"wrong(?:\s*:\s*(.*))?", re.IGNORECASE | re.DOTALL)
_WRONG_IN_SOURCE = re.compile(r"<!--[\s>]*wrong\s*(?::|-->)", re.IGNORECASE)
Placed = list[tuple[Claim, Span]]


class WrongMarks:
    """Applies each `<!-- wrong -->`, given the passages in order."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.searched = 0
        """Comments come without their offsets. None before this one is still to be placed."""

    def apply(self, passage: Passage, placed: Placed, before: Placed) -> Iterator[Diagnostic]:
        """A mark that is a block of its own marks the last claim of the block before it."""
        starts = [span[0] for _, span in placed]
        alone = not passage.text.strip()
        for position, comment in passage.comments:
            if not (mark := WRONG.fullmatch(comment)):
                continue
            offset = self._offset(passage, position)
            earlier = bisect_left(starts, position)
            claim = (
                placed[earlier - 1][0] if earlier else before[-1][0] if alone and before else None
            )
            if claim is None or claim.waiver:
                yield self.document.diagnostic(
                    "wrong-mark-unused",
                    offset,
                    "This mark says that an equation is wrong on purpose, but follows none.",
                    "Put the mark just after the equation, in the same paragraph, or remove it.",
                    severity="warning",
                )
            elif claim.status == "confirmed":
                yield self.document.diagnostic(
                    "wrong-mark-on-true-claim",
                    claim.span[0],
                    f"{claim.text} is marked as wrong on purpose, but it is true.",
                    "Remove the mark, or move it to just after the equation that is wrong.",
                    severity="warning",
                )
            elif claim.status == "refuted":
                claim.waiver = " ".join((mark[1] or "").split()) or "Wrong on purpose."

    def _offset(self, passage: Passage, position: int) -> int:
        if position:
            self.searched = max(self.searched, passage.span(position - 1, position)[0])
        if not (found := _WRONG_IN_SOURCE.search(self.document.text, self.searched)):
            return self.searched
        self.searched = found.end()
        return found.start()


def check_markup(document: Document, passage: Passage, placed: Placed) -> Iterator[Diagnostic]:
    runs = [run for run in passage.runs if run.kind in ("stars", "struck")]
    ends = [run.end for run in runs]
    for claim, (start, end) in placed if runs else ():
        inside = runs[bisect_right(ends, start) : bisect_left(ends, end) + 1]
        inside = [run for run in inside if run.start < end]
        if claim.status == "refuted" and any(run.kind == "struck" for run in inside):
            claim.waiver = "Struck through."
        if stars := next((run for run in inside if run.kind == "stars"), None):
            yield document.diagnostic(
                "stars-shown-as-emphasis",
                stars.offset,
                f"Markdown takes stars in {claim.text} for emphasis, so readers will not see them.",
                "Write × instead, put spaces around each *, or put the equation in backticks.",
                severity="warning",
            )
