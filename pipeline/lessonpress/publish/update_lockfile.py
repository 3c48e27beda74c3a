"""Write lessons.lock, for a project that passes its checks."""

from contextlib import suppress

from msgspec.structs import replace

from lessonpress.base.atomic_write import replace_file
from lessonpress.base.diagnostics import ContentError, Diagnostic
from lessonpress.model.lockfile import Pin, lock_bytes, pin_of, read_lock
from lessonpress.model.settings import Settings
from lessonpress.publish.project import check_project
from lessonpress.publish.report import Report

MENDED_BY_LOCKING = ("record-hash-unverifiable", "lock-values-unpinned")


def lock_project(settings: Settings, *, accept: bool = False) -> tuple[Report, bool]:
    """The report, and whether the file changed. Raises ContentError if it cannot be written."""
    report = check_project(settings)
    report.strict = False
    if accept:
        report.diagnostics = [_accepted(settings, fault) for fault in report.diagnostics]
    if not report.ok:
        return report, False
    before: dict[str, Pin] | None = None
    # The check has reported a lock file that cannot be read.
    with suppress(ContentError):
        before = read_lock(settings.lock_file).pins
    pins = {s.entry.id: pin_of(s) for s in report.summaries if not s.entry.draft}
    if before and not accept:
        # Otherwise a published lesson could change unseen while it is a draft.
        drafts = {s.entry.id for s in report.summaries if s.entry.draft}
        pins = {name: pin for name, pin in before.items() if name in drafts} | pins
    data = lock_bytes(pins.values())
    is_stale = before is None or settings.lock_file.read_bytes().replace(b"\r\n", b"\n") != data
    if is_stale:
        replace_file(settings.lock_file, data)
    report.diagnostics = [d for d in report.diagnostics if d.code not in MENDED_BY_LOCKING]
    return report, is_stale


def _accepted(settings: Settings, fault: Diagnostic) -> Diagnostic:
    is_about_lock = fault.code.startswith("lock-") or fault.place.path == settings.lock_file.name
    if not is_about_lock or fault.code == "lock-version-newer":
        return fault
    return replace(fault, severity="note", hint="--accept allows this.")
