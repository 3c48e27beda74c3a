"""What the MCP server says of an agent's own text. No Python is run, and no file is read."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from lessonpress.adapters.mcp.tools import Answer
from lessonpress.base.diagnostics import ContentError, Diagnostic, Place
from lessonpress.base.source_edits import with_fixes
from lessonpress.model.constants import written_constants
from lessonpress.model.settings import Options, Settings
from lessonpress.publish import suggest
from lessonpress.publish.check_paths import STAND_IN_URL
from lessonpress.publish.check_text import LessonText, check_text
from lessonpress.publish.discovery import LessonFile


def checked_draft(text: str, checks: str | None, constants: Mapping[str, object]) -> Answer:
    with _draft(text, checks, constants) as draft:
        report = check_text(draft).report
    return {
        "ok": report.ok,
        "diagnostics": [
            {"code": fault.code, "severity": fault.severity, "path": fault.place.path}
            | {"line": fault.place.line, "column": fault.place.column}
            | {"message": fault.message, "hint": fault.hint}
            | {"expected": fault.expected, "found": fault.found}
            for fault in report.diagnostics
        ],
        "claims": [
            {"line": claim.place.line, "column": claim.place.column, "text": claim.text}
            | {"status": claim.status, "kind": claim.kind, "detail": claim.detail}
            for claim in report.claims
        ],
    }


def suggested_formulas(text: str, checks: str | None, constants: Mapping[str, object]) -> Answer:
    with _draft(text, checks, constants) as draft:
        proposal = suggest.suggest_for(draft)
    if proposal.diagnostics:
        raise ContentError(*proposal.diagnostics)
    changed = with_fixes(draft.data, proposal.insertions).decode()
    return suggest.as_data(proposal.suggestions) | {"text": changed, "note": suggest.CAUTION}


@contextmanager
def _draft(text: str, checks: str | None, constants: Mapping[str, object]) -> Iterator[LessonText]:
    """A lesson can include only files of its project, so its project is an empty folder."""
    file = LessonFile("text.md", "text.md", None if checks is None else "text.checks.yml")
    data, check_data = (part.encode(errors="surrogatepass") for part in (text, checks or ""))
    with TemporaryDirectory() as empty:
        settings = Settings(
            root=Path(empty),
            docs_dir=Path(empty),
            site_url=STAND_IN_URL,
            options=Options(constants=_valid(constants)),
            may_run_python=False,
        )
        yield LessonText(file, data, None if checks is None else check_data, settings)


def _valid(constants: Mapping[str, object]) -> dict[str, str]:
    try:
        return written_constants(dict(constants))
    except ValueError as error:
        fault = Diagnostic("usage", Place("constants"), f"{error}.", "Correct it.")
        raise ContentError(fault) from error
