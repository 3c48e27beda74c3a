"""Compare a lesson before and after comments were inserted, to find those that do not work."""

from bisect import bisect_left, bisect_right
from itertools import accumulate, zip_longest

from lessonpress.checks.claims.non_quantities import Spans
from lessonpress.checks.claims.suggestions.comments import Comments
from lessonpress.checks.claims.suggestions.derivations import Derivation
from lessonpress.model.claims import Claim, Span
from lessonpress.model.document import Document


class Trial:
    def __init__(self, comments: Comments, before: Document, after: Document) -> None:
        self._comments, self._before, self._after = comments, before, after
        self._offsets = sorted(comments.insertions)
        self._shifts = [0, *accumulate(len(comments.insertions[at]) for at in self._offsets)]

    def _moved(self, span: Span) -> Span:
        shift = self._shifts[bisect_right(self._offsets, span[0])]
        return span[0] + shift, span[1] + shift

    def unconfirmed(self, claims: list[Claim]) -> set[Derivation]:
        """A column that fails in a row gives a diagnostic, and is found by that."""
        own = [claim for claim in claims if claim.kind == "formula"]
        confirmed = Spans(claim.span for claim in own if claim.status == "confirmed")
        unsound = {claim.formula for claim in own if claim.status != "confirmed"}
        return {
            derivation
            for derivation, formula in self._comments.formulas.items()
            if (span := derivation.target.span)
            and (
                formula in unsound
                if derivation.target.first_cell
                else not confirmed.overlap(*self._moved(span))
            )
        }

    def changing_the_text(self) -> set[Derivation]:
        """A comment beside a star or a dollar sign can change what Markdown makes of it."""
        touched: set[int] = set()
        for old, new in zip_longest(self._before.passages, self._after.passages):
            if old is None or new is None:
                return set(self._comments.formulas)
            if old.text != new.text and old.runs:
                first = bisect_left(self._offsets, old.runs[0].offset)
                last = bisect_right(self._offsets, old.runs[-1].end_offset + 5)
                touched.update(self._offsets[first:last])
        return {
            derivation
            for derivation in self._comments.formulas
            if any(m.comment_at in touched for m in (derivation.target, *derivation.operands))
        }
