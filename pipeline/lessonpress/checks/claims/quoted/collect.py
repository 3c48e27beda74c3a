"""All of a lesson's checks: those in its fenced `check` blocks, then those in its check file."""

from lessonpress.base.diagnostics import Diagnostic
from lessonpress.base.sources import Source
from lessonpress.checks.claims.quoted.check_files import CheckFile
from lessonpress.model.document import Document, Fence
from lessonpress.model.fence_source import FenceSource


def collect_checks(document: Document, fences: list[Fence], file: Source | None) -> list[CheckFile]:
    files = [CheckFile(FenceSource(document, fence), fence.start) for fence in fences]
    files += [CheckFile(file)] if file else []
    names: set[str] = set()
    for source in files:
        for check in source.checks:
            if check.quote and not check.matches and check.name in names:
                message = f"Two checks are named “{check.name}”."
                hint = "Give each its own `name`: the lock file counts their matches by name."
                source.diagnostics.append(
                    Diagnostic("check-invalid", check.typed.place(0), message, hint)
                )
            if check.quote:
                names.add(check.name)
    return files
