"""Diagnostics for people."""

import re
from collections import Counter
from unicodedata import combining, east_asian_width

from click import style

from lessonpress.base.diagnostics import Diagnostic
from lessonpress.publish.report import Report

COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """A lesson's text must not be able to steer the terminal, or start a line of a CI log."""
    return CONTROL.sub("\ufffd", text).replace("\t", " ").replace("\n", "⏎")


def _width(text: str) -> int:
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def describe(diagnostic: Diagnostic, *, colour: bool = False) -> str:
    def paint(text: str) -> str:
        return style(text, fg=COLOURS[diagnostic.severity], bold=True) if colour else text

    place = diagnostic.place
    where = printable(f"{place.path}:{place.line}:{place.column}")
    label = paint(f"{diagnostic.severity}[{diagnostic.code}]")
    lines = [f"{where}: {label} {printable(diagnostic.message)}"]
    if place.excerpt.strip():
        excerpt = printable(place.excerpt)
        lines += [f"  | {excerpt}", f"  | {' ' * _width(excerpt[: place.caret])}{paint('^')}"]
    details = {
        "at": place.pointer,
        "expected": diagnostic.expected,
        "found": diagnostic.found,
        "hint": diagnostic.hint,
    }
    lines += [f"  {name}: {printable(value)}" for name, value in details.items() if value]
    return "\n".join(lines)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def tally(report: Report) -> str:
    severities = Counter(diagnostic.severity for diagnostic in report.diagnostics)
    faults = ", ".join(counted(severities[kind], kind) for kind in ("error", "warning"))
    if not report.outcomes:
        return f"{faults}."
    claims = report.claims
    verdicts = Counter(
        "waived" if c.waiver is not None else "given" if c.kind == "input" else c.status
        for c in claims
    )
    counts = ", ".join(f"{count:,} {verdict}" for verdict, count in sorted(verdicts.items()))
    claimed = counted(len(claims), "claim") + (f" ({counts})" if claims else "")
    return f"{counted(len(report.outcomes), 'lesson')}, {claimed}: {faults}."


def as_text(report: Report, *, colour: bool = False) -> str:
    described = [describe(diagnostic, colour=colour) for diagnostic in report.diagnostics]
    return "\n\n".join([*described, tally(report)])
