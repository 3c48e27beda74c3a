"""`check --coverage`, as text, as JSON and as a threshold."""

from collections.abc import Iterable, Iterator
from typing import Any

from lessonpress.base.diagnostic_text import printable
from lessonpress.base.diagnostics import Diagnostic, Place, in_order
from lessonpress.model.coverage import ROLES, Coverage
from lessonpress.publish.report import Report


def add_coverage(report: Report, least_percent: float) -> list[Coverage]:
    """Each lesson's coverage. Those that fall short, drafts aside, become faults of the report."""
    measured = [(o.coverage, o.summary) for o in report.results if o.coverage and o.summary]
    bound = [
        lesson
        for lesson, summary in measured
        if not summary.entry.draft and "coverage-low" not in summary.silence
    ]
    report.diagnostics = in_order([*report.diagnostics, *below_threshold(bound, least_percent)])
    return [lesson for lesson, _ in measured]


def below_threshold(lessons: Iterable[Coverage], percent: float) -> Iterator[Diagnostic]:
    for lesson in lessons:
        if lesson.percent < percent:
            first = next((n.place for n in lesson.numbers if n.role == "unchecked"), None)
            yield Diagnostic(
                "coverage-low",
                first or Place(lesson.path),
                f"Nothing checks {lesson.count('unchecked')} of the lesson's "
                f"{len(lesson.numbers)} numbers; this is the first.",
                "Run `lessonpress suggest`, or write a formula comment or a check for them.",
                expected=f"at least {percent:g}%",
                found=f"{int(lesson.percent)}%",
            )


def coverage_json(lessons: Iterable[Coverage]) -> list[dict[str, Any]]:
    return [
        {
            "path": lesson.path,
            **{role: lesson.count(role) for role in ROLES},
            "percent": int(lesson.percent * 10) / 10,
            "numbers": [
                {"line": n.place.line, "column": n.place.column, "text": n.text, "role": n.role}
                for n in lesson.numbers
            ],
        }
        for lesson in lessons
    ]


def coverage_text(lessons: Iterable[Coverage]) -> str:
    lines = []
    for lesson in lessons:
        confirmed, inputs, unchecked = map(lesson.count, ROLES)
        lines.append(
            f"{lesson.path}: {int(lesson.percent)}% covered "
            f"({confirmed} confirmed, {inputs} inputs, {unchecked} unchecked)"
        )
        for role, label in (("confirmed", "confirmed"), ("input", "inputs")):
            if texts := [number.text for number in lesson.numbers if number.role == role]:
                lines.append(f"  {label}: {'; '.join(texts)}")
        for number in lesson.numbers:
            if number.role == "unchecked":
                place = number.place
                near = place.excerpt[max(0, place.caret - 30) : place.caret + 40].strip()
                lines.append(
                    f"  unchecked at {place.line}:{place.column}: {number.text}  (…{near}…)"
                )
    return "\n".join(map(printable, lines))
