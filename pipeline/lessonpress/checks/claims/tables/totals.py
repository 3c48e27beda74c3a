"""Find the totals among a table's rows, or among its columns, and what each one covers."""

import re
from collections.abc import Iterator
from itertools import chain
from math import fsum, isclose
from statistics import fmean

from lessonpress.checks.claims.tables.cells import Cell
from lessonpress.checks.claims.tables.covers import (
    LONGEST_SCATTER,
    LONGEST_SEARCH,
    Cover,
    Fit,
    fit_of,
    irregular,
    runs_from,
    runs_up_to,
)
from lessonpress.checks.claims.tables.entries import Entry
from lessonpress.checks.claims.tables.grid import Line, dimension
from lessonpress.checks.claims.terms import series

MAX_TOTALS = 60
"""With more lines named as totals, the word is part of what the table lists."""
TOTAL = re.compile(
    r"(?<!of )\b(?:(?:sub-?)?totals?\b|sums?\b(?! of sq)|overall|combined)|^[Σ∑]$", re.I
)
_BARE_TOTAL = re.compile(
    r"(?:grand |sub-?|row |column )?(?:totals?|sum|[Σ∑])(?: ?\(.*\))?\W*", re.I
)
_DETAIL = re.compile(r"\W*(?:of which|t?hereof|including|incl\.)", re.I)
_NOT_ADDITIVE = re.compile(
    r"average|\bavg|\bmean|median|price|\brates?\b|ratio\b|\bper\b|margin|yield|\blife|\bterm\b"
    r"|\bmax|\bmin\b|minimum|peak|\bnotes?\b|deviation|variance|\bage\b|score|accuracy|\beach\b"
    r"|unit cost|\beps\b|basic|diluted|cumulative|rank|index|speed|density|\bp\d\d\b",
    re.I,
)
_MEASURED = re.compile(r"thousand|illion|round|approx|000s|['’$€£]000|[$€£¥₹]|%", re.I)
_PERCENT = re.compile("%|ercent")
_YEAR = re.compile(r"(?:19|20)\d\d|FY ?\d\d")


class Totals:
    """`lines` are the rows and `across` the columns, or the other way round."""

    def __init__(self, lines: list[Line], across: list[Line], text: str, *, down: bool) -> None:
        self.lines, self.across, self.text, self.down = lines, across, text, down
        self.uncovered: list[Line] = []
        """The lines so far that no total has covered. Totals are among them."""
        self.starts = {line for line in lines if line.follows_heading}
        self.covers: dict[Line, Cover] = {}
        self.is_measured = _MEASURED.search(text) is not None

    def entries(self) -> Iterator[Entry]:
        if sum(map(is_named_total, self.lines)) > MAX_TOTALS:
            return
        for index, line in enumerate(self.lines):
            fit = self._best_fit(index)
            if fit:
                yield from self._entries(line, fit)
                covered = {part for _, part in fit.cover.parts}
                self.uncovered = [other for other in self.uncovered if other not in covered]
                self.covers[line] = fit.cover
            if fit or is_named_total(line):
                self.starts.update(self.lines[index : index + 2])
            if not _DETAIL.match(line.label):
                self.uncovered.append(line)

    def _best_fit(self, index: int) -> Fit | None:
        line = self.lines[index]
        positions = [
            at
            for at, cell in enumerate(line.cells)
            if cell.side and (at or not self.down or cell.says_total)
        ]
        is_named = is_named_total(line)
        is_set_off = self.down and (not line.label or line.cells[0].is_bold)
        if not positions or not (is_named or is_set_off or re.search(r"[^\W\d]{3}", line.label)):
            return None
        lines = _like(line, self.uncovered)

        def best(covers: Iterator[Cover], least: float, more: float) -> Fit | None:
            """`more` is the evidence that a cover needs beyond `least` if it is not natural."""
            fits = (fit_of(cover, line, positions) for cover in covers)
            sound = (f for f in fits if f.exact or f.evidence > 1)
            sound = (f for f in sound if f.evidence >= least + more * (not f.cover.is_natural))
            return max(sound, key=lambda fit: fit.rank, default=None)

        if not is_named:
            covers = runs_up_to(
                lines, self.starts, LONGEST_SEARCH if is_set_off else LONGEST_SCATTER
            )
            covers = (cover for cover in covers if len(cover.parts) > (1 if self.down else 2))
            fit = best(covers, *((2, 2) if is_set_off else (5, 1)))
            is_usual = fit and len(fit.missed) <= (
                len(fit.matched) + is_set_off if self.down else 1
            )
            return fit if is_usual else None
        later = _like(line, self.lines[index + 1 :])
        fit = best(chain(runs_up_to(lines, self.starts, LONGEST_SEARCH), runs_from(later)), 0, 2)
        if fit is None or fit.missed:
            other = best(irregular(lines, _like(line, self.lines[:index])), 0, 4)
            if other and (fit is None or len(other.matched) > len(fit.matched)):
                fit = other
        if fit and (fit.evidence >= 2 or 2 * len(fit.exact) >= len(positions)):
            return fit
        return self._unmatched(line, lines, positions)

    def _unmatched(self, line: Line, lines: list[Line], positions: list[int]) -> Fit | None:
        """A total that nothing explains is held against the run of lines that it closes."""
        first = max((at for at, each in enumerate(lines) if each in self.starts), default=0)
        if all(each in self.covers for each in lines):
            first = 0
        run = [] if any(each in self.covers for each in lines[:first]) else lines[first:]
        if lines and lines[-1] in self.covers and not run:
            run = lines
        is_last = line is self.lines[-1] and self.down
        says_total = any(cell.says_total for cell in line.cells)
        is_bare = says_total or _BARE_TOTAL.fullmatch(line.label)
        is_alone = is_last and len(positions) == 1 and line.label.lower().startswith("total")
        has_blank = any(each.may_follow_blank for each in (*lines, line))
        if len(run) < 2 or has_blank or not (is_bare or is_alone):
            return None
        if any(is_named_total(each) and each not in self.covers for each in run):
            return None
        fit = fit_of(Cover([(1, each) for each in run], is_natural=True), line, positions)
        return fit if len(fit.missed) < 3 else None

    def _entries(self, line: Line, fit: Fit) -> Iterator[Entry]:
        cover, is_named = fit.cover, is_named_total(line)
        is_certain = cover.is_natural or len(fit.matched) > 1 or fit.evidence >= 5
        is_certain &= len(fit.matched) > len(fit.missed) or fit.evidence >= 3
        for at in fit.matched if is_certain else ():
            yield from self._entry(line.cells[at], cover, at, "total-of-other-lines")
        for at in fit.missed:
            # Where a subtotal is wrong, the total may still agree with the lines beneath it.
            beneath = Cover(self._beneath(cover), deducts=cover.deducts)
            if fit_of(beneath, line, [at]).matched:
                yield from self._entry(line.cells[at], beneath, at, "total-of-other-lines")
            elif self._should_add_up(line, fit, at):
                is_plain = is_named and cover.is_natural and len(fit.missed) == 1
                is_proven = is_plain and len(fit.exact) > 1 and self._has_no_reading(line, fit, at)
                doubt = None if is_proven else "total-of-other-lines"
                yield from self._entry(line.cells[at], cover, at, doubt)

    def _beneath(self, cover: Cover) -> list[tuple[int, Line]]:
        return [
            (sign * inner, part)
            for sign, line in cover.parts
            for inner, part in (self.covers[line].parts if line in self.covers else [(1, line)])
        ]

    def _entry(self, cell: Cell, cover: Cover, at: int, doubt: str | None) -> Iterator[Entry]:
        parts = [(sign, part) for sign, part in cover.signed(at) if part.value]
        is_unread = any(line.cells[at].text and not line.cells[at].side for _, line in cover.parts)
        if (
            not parts
            or is_unread
            or len({dimension(part) for _, part in parts} - {frozenset()}) > 1
        ):
            return
        (sign, first), *rest = ((sign, part.term(self.text)) for sign, part in parts)
        term = series(first if sign > 0 else -first, [("+-"[s < 0], t) for s, t in rest])
        # Counts are exact, and so are small whole prices.
        has_decimals = any(part.step < 1 or part.literal.units for _, part in parts)
        is_large = abs(cell.value) >= 100 or cell.is_percent or "illion" in self.text
        is_rounded = has_decimals or (self.is_measured and is_large)
        yield Entry(cell, term, doubt, term.literals if is_rounded else [])

    def _has_twin(self, fit: Fit, at: int) -> bool:
        """Whether the total is right in a column like this one, such as another year's."""
        others = (_kind(self.across[other].label) for other in fit.matched)
        return self.down and _kind(self.across[at].label) in others

    def _should_add_up(self, line: Line, fit: Fit, at: int) -> bool:
        """Rates, averages and changes have a figure in the total's line too."""
        cell, parts, heading = line.cells[at], fit.cover.signed(at), self.across[at].label
        values = [sign * part.value for sign, part in parts]
        if not values or len(fit.missed) > max(len(fit.matched), 2):
            return False
        if cell.is_percent or any(p.is_percent for _, p in parts) or _PERCENT.search(heading):
            is_whole = any(abs(x - 100) <= len(values) / 2 for x in (cell.value, sum(values)))
            others = [other for other in fit.matched if line.cells[other].is_percent]
            return (is_whole and max(values) < 100) or (len(others) > 1 and fit.evidence > 4)
        if self._has_twin(fit, at):
            return True
        if _NOT_ADDITIVE.search(heading) or len(values) < len(fit.cover.parts):
            return False
        if _may_be_average(cell.value, values):
            return len(fit.exact) > 1 and not _is_average(cell, fit, at)
        return is_named_total(line) or len(fit.matched) > 1 or not line.label

    def _has_no_reading(self, line: Line, fit: Fit, at: int) -> bool:
        """The other figures show which lines are covered, and that none is hidden."""
        cell, values = line.cells[at], [part.value for _, part in fit.cover.signed(at)]
        is_whole = len(values) == len(fit.cover.parts) > 1 and not cell.is_percent
        is_alike = self._has_twin(fit, at) or not (self.down and _may_overlap(cell.value, values))
        return (
            is_whole and is_alike and fit.evidence >= 4 and not _may_be_average(cell.value, values)
        )


def _kind(heading: str) -> str:
    """Headings that differ only in their dates are of one kind."""
    is_plain = not (_NOT_ADDITIVE.search(heading) or _PERCENT.search(heading))
    return "" if is_plain and _YEAR.search(heading) else re.sub(r"[\d\W]+", "", heading).lower()


def _may_overlap(total: float, values: list[float]) -> bool:
    """Distinct users, or the time of steps that run side by side, come to less than the sum."""
    return max(values) <= total < sum(values)


def _may_be_average(total: float, values: list[float]) -> bool:
    is_between = min(values) <= total <= max(values) and min(values) * max(values) >= 0
    return is_between and abs(total - sum(values)) > abs(sum(values)) / 4


def _is_average(total: Cell, fit: Fit, at: int) -> bool:
    """It is one of its parts, their mean, or their mean weighted by figures that do add up."""
    values = [line.cells[at].value for _, line in fit.cover.parts]
    weights = [[line.cells[other].value for _, line in fit.cover.parts] for other in fit.exact]
    means = [fmean(values, each) for each in (None, *weights) if each is None or fsum(each)]
    return total.value in values or any(isclose(total.value, x, rel_tol=0.03) for x in means)


def is_named_total(line: Line) -> bool:
    return TOTAL.search(line.label) is not None or any(cell.says_total for cell in line.cells)


def _is_percentage(line: Line) -> bool:
    numbers = [cell for cell in line.cells if cell.value]
    return bool(numbers) and (all(cell.is_percent for cell in numbers) or line.label[:1] == "%")


def _like(total: Line, lines: list[Line]) -> list[Line]:
    """A line of percentages among amounts only comments on them."""
    amounts = [line for line in lines if not _is_percentage(line)]
    return lines if _is_percentage(total) or len(amounts) < 2 else amounts
