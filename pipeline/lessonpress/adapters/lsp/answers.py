"""What the server says of a checked buffer: diagnostics, hovers and code actions."""

from collections.abc import Iterator

from lsprotocol import types

from lessonpress.adapters.lsp.buffers import Buffer, Lines
from lessonpress.base.diagnostics import Diagnostic
from lessonpress.model.claims import Claim, Input
from lessonpress.model.lesson import Lesson
from lessonpress.numeric.formats import format_number
from lessonpress.numeric.scalars import SCALARS
from lessonpress.publish.suggest import Proposal

MAX_SUGGESTIONS = 4
"""For one request. Each is tried out on the whole lesson."""
SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Information,
}


def diagnostic(fault: Diagnostic, file: Lines | None) -> types.Diagnostic:
    """With no `file`, the fault is in one that is not open, and is shown at the lesson's top."""
    place, lines = fault.place, [fault.message]
    if fault.expected is not None:
        lines.append(f"Expected {fault.expected}, found {fault.found}.")
    if file:
        where = file.range(place)
    else:
        where = types.Range(types.Position(0, 0), types.Position(0, 0))
        lines[0] = f"{place.path}:{place.line}:{place.column}: {fault.message}"
    message, severity = "\n".join([*lines, fault.hint]), SEVERITIES[fault.severity]
    return types.Diagnostic(where, message, severity, fault.code, source="lessonpress")


def hover(buffer: Buffer, position: types.Position) -> types.Hover | None:
    """In plain text, so that nothing in a lesson is taken for markup."""
    if not (lesson := buffer.checked.lesson):
        return None
    document = lesson.document
    for claim in sorted(lesson.claims, key=lambda claim: claim.span[1] - claim.span[0]):
        place = document.place(*claim.span)
        if buffer.holds(place) and place.line - 1 <= position.line < (place.end_line or place.line):
            where = buffer.lines.range(place)
            if where.start <= position <= where.end:
                text = "\n".join(_working(claim, lesson))
                return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, text), where)
    return None


def _working(claim: Claim, lesson: Lesson) -> Iterator[str]:
    verdict = "given" if claim.kind == "input" else claim.status
    yield f"{verdict.capitalize()}{f' ({claim.name})' if claim.name else ''}. {claim.detail}"
    inputs = {given.name: given for working in claim.workings for given in working.inputs}
    for name, given in inputs.items():
        if name:
            yield f"  {name} = {_as_written(given, lesson)}"


def _as_written(given: Input, lesson: Lesson) -> str:
    if given.span:
        start, end = given.span
        named = (c for c in lesson.claims if c.kind in ("input", "formula"))
        own = next((c.text for c in named if c.span[0] <= start and end <= c.span[1]), None)
        text = own or lesson.document.text[start:end][:200]
        return f"{text} (line {lesson.document.locate(start).line})"
    if given.origin == "constant":
        return f"{lesson.settings.options.constants.get(given.name or '')} (constant)"
    if isinstance(value := given.quantity.value, SCALARS):
        return format_number(value)
    return given.working.source if given.working else "…"


def fixes(buffer: Buffer, uri: str, asked: types.Range) -> Iterator[types.CodeAction]:
    for fault in buffer.checked.report.diagnostics:
        if (fix := fault.fix) and buffer.holds(fix.place):
            shown = diagnostic(fault, buffer.lines)
            if _share_a_line(shown.range, asked):
                edit = types.TextEdit(buffer.lines.range(fix.place, is_point=True), fix.text)
                yield types.CodeAction(
                    fix.title,
                    types.CodeActionKind.QuickFix,
                    [shown],
                    is_preferred=True,
                    edit=types.WorkspaceEdit({uri: [edit]}),
                )


def suggestions(buffer: Buffer, uri: str, asked: types.Range) -> Iterator[types.CodeAction]:
    """For the numbers on those lines, the nearest first."""
    if not (suggester := buffer.suggester):
        return
    placed = [
        (buffer.lines.range(suggester.number(d.target).place), d) for d in suggester.derivations
    ]
    near = [(where, found) for where, found in placed if _share_a_line(where, asked)]
    near.sort(key=lambda item: abs(item[0].start.character - asked.start.character))
    for _, derivation in near[:MAX_SUGGESTIONS]:
        proposal = suggester.propose([derivation])
        for suggestion in proposal.suggestions:
            title = f"Check {suggestion.number.text} as {suggestion.formula}, if you mean that"
            edit = types.WorkspaceEdit({uri: _edits(buffer, proposal)})
            yield types.CodeAction(title, types.CodeActionKind.RefactorRewrite, edit=edit)


def _edits(buffer: Buffer, proposal: Proposal) -> list[types.TextEdit]:
    return [
        types.TextEdit(buffer.lines.range(insertion.place, is_point=True), insertion.text)
        for insertion in proposal.insertions
    ]


def _share_a_line(one: types.Range, other: types.Range) -> bool:
    return one.start.line <= other.end.line and other.start.line <= one.end.line
