"""What changed in a course's numbers between two reports: inputs, results and verdicts."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest

from msgspec import Struct

from lessonpress.publish.report import Report
from lessonpress.publish.results import ClaimRow

_NUMBER = re.compile(r"[-−]?\d[\d.,]*")


class Change(Struct):
    path: str
    old: ClaimRow | None
    new: ClaimRow | None
    """One is None where the claim was added or removed."""


def changed_claims(old: Report, new: Report) -> list[Change]:
    """Lessons are paired by their ID, so one that was only moved has no changes."""
    before, after = _by_lesson(old), _by_lesson(new)
    _follow_renames(before, after)
    changes = []
    for lesson in dict.fromkeys([*after, *before]):
        for was, now in _paired(before.get(lesson, []), after.get(lesson, [])):
            if (row := now or was) and _state(was) != _state(now):
                changes.append(Change(row.place.path, was, now))
    return changes


def _by_lesson(report: Report) -> dict[str, list[ClaimRow]]:
    """Ordinary pages have no ID, and go by their paths."""
    rows = {r.summary.entry.id: r.claims for r in report.results if r.summary}
    for row in (row for page in report.pages for row in page.claims):
        rows.setdefault(f"/{row.place.path}", []).append(row)
    return rows


def _follow_renames(before: dict[str, list[ClaimRow]], after: dict[str, list[ClaimRow]]) -> None:
    """A lesson whose ID is new takes the place of one that has gone and had the same claims."""
    gone = {tuple(map(_identity, rows)): key for key, rows in before.items() if key not in after}
    for key in sorted(after.keys() - before.keys()):
        if old := gone.pop(tuple(map(_identity, after[key])), None):
            before[key] = before.pop(old)


def _state(row: ClaimRow | None) -> object:
    if row is None:
        return None
    # Reworded prose moves no number, but another unit does.
    printed = _NUMBER.findall(row.text) if row.kind == "quoted" else row.text
    return printed, row.status, row.waiver, row.formula, row.value


def _identity(row: ClaimRow) -> tuple[str, str]:
    """What stays of a claim when its numbers change."""
    return row.kind, row.name or _NUMBER.sub("#", row.formula or row.text)


def _paired(
    old: list[ClaimRow], new: list[ClaimRow]
) -> Iterator[tuple[ClaimRow | None, ClaimRow | None]]:
    """Claims that are unchanged anchor the rest, which are paired in order by their identity."""
    before, after = ([(_identity(row), row.text) for row in rows] for rows in (old, new))
    unpaired: dict[tuple[str, str], tuple[list[ClaimRow], list[ClaimRow]]] = {}
    pairs: list[tuple[ClaimRow | None, ClaimRow | None]] = []
    for tag, a, b, c, d in SequenceMatcher(None, before, after).get_opcodes():
        if tag == "equal":
            pairs += zip(old[a:b], new[c:d], strict=True)
            continue
        for side, rows in enumerate((old[a:b], new[c:d])):
            for row in rows:
                unpaired.setdefault(_identity(row), ([], []))[side].append(row)
    pairs += (pair for sides in unpaired.values() for pair in zip_longest(*sides))
    yield from sorted(
        pairs,
        key=lambda pair: (row.place.line, row.place.column) if (row := pair[1] or pair[0]) else (),
    )
