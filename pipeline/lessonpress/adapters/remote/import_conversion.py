"""Turn one source into the file that would be written, and check that file as a build would."""

import posixpath

from msgspec import Struct
from msgspec.structs import replace

from lessonpress.adapters.remote.editable import (
    editable_lesson,
    rebuilding_faults,
    with_front_matter,
)
from lessonpress.adapters.remote.import_sources import ImportSource
from lessonpress.adapters.remote.plain_text import draft_markdown
from lessonpress.adapters.remote.published_checks import check_file, made_editable, merged
from lessonpress.base.diagnostics import ContentError, Diagnostic, Place, has_errors
from lessonpress.base.sources import decode
from lessonpress.model.published_checks import PublishedChecks
from lessonpress.model.settings import Settings
from lessonpress.publish.compile_lesson import check_lesson, compile_lesson
from lessonpress.publish.discovery import LessonFile, shown_prefix
from lessonpress.publish.results import LessonResult
from lessonpress.readers.record import CheckedRecord, check_record


class Conversion(Struct):
    settings: Settings
    editable: bool
    known_ids: set[str]


class Planned(Struct):
    source: ImportSource
    stem: str
    """Where it goes: a path in docs_dir, without its suffix."""
    checks: bytes | None


class Converted(Struct):
    file: LessonFile
    data: bytes = b""
    result: LessonResult | None = None
    """None if it is damaged, and can on no account be written."""
    diagnostics: list[Diagnostic] = []
    checks: bytes | None = None
    """The check file to write beside it, if one is to be written."""


def convert(conversion: Conversion, plan: Planned) -> Converted:
    source, settings = plan.source, conversion.settings
    is_kept = source.is_record and not conversion.editable
    docs_path = plan.stem + (".json" if is_kept else ".md")
    file = LessonFile(
        shown_prefix(settings) + docs_path, docs_path, posixpath.basename(plan.stem) + ".checks.yml"
    )
    # No imported code runs before someone has read it.
    no_python = replace(settings, options=replace(settings.options, run_python=False))
    faults: list[Diagnostic] = []
    data, checks = source.data, plan.checks
    try:
        if not source.is_record:
            data = _draft(decode(source.origin, data).text, source.origin)
        elif conversion.editable:
            original = _verified_record(source)
            record, published = original.record, source.published
            if published:
                text, published = made_editable(published, original.document, record.content)
                record = replace(record, content=text)
            data, faults = editable_lesson(record, source, conversion.known_ids, settings.options)
            checks = _with_published(plan, published, faults)
            rebuilt = check_lesson(file, data, checks, no_python, {}).lesson
            faults += rebuilding_faults(original, replace(rebuilt, settings=settings))
        elif source.is_verified:
            checks = _with_published(plan, source.published, faults)
        else:
            _verified_record(source)
    except ContentError as error:
        return Converted(file, diagnostics=error.diagnostics)
    result, _ = compile_lesson(file, data, checks, no_python, {}, render=False)
    if result.summary is None:
        return Converted(file, diagnostics=result.diagnostics)
    return Converted(file, data, result, faults, source.checks if checks == plan.checks else checks)


def _with_published(
    plan: Planned, published: PublishedChecks | None, faults: list[Diagnostic]
) -> bytes | None:
    """The lesson's check file, with the publisher's checks after the project's own."""
    theirs = check_file(published) if published else None
    if plan.checks is None:
        return theirs
    if (both := merged(plan.checks, theirs)) is None:
        message = "Its checks were not imported, since its check file here is not a plain list."
        hint = "Start each entry of that file with `- ` at the margin, and import again."
        place = Place(plan.source.origin)
        faults.append(Diagnostic("import-checks-dropped", place, message, hint, "warning"))
    return plan.checks if both is None else both


def _verified_record(source: ImportSource) -> CheckedRecord:
    checked = check_record(decode(source.origin, source.data))
    record, faults = checked.record, checked.diagnostics
    if has_errors(faults):
        raise ContentError(*(fault for fault in faults if fault.severity == "error"))
    for key, stated in (("contentHash", record.content_hash), ("recordHash", record.record_hash)):
        if (listed := source.listed.get(key, stated)) != stated:
            message = f"The record is from another build: its {key} is not the catalogue's."
            hint = "Its site may be in the middle of a deployment. Try again later."
            fault = Diagnostic("record-from-another-build", Place(source.origin), message, hint)
            raise ContentError(replace(fault, expected=str(listed), found=stated))
    return checked


def _draft(text: str, origin: str) -> bytes:
    if not text.strip():
        message, hint = "The page has no text.", "Check that this is the right file."
        raise ContentError(Diagnostic("lesson-empty", Place(origin), message, hint))
    origin = origin if "://" in origin else posixpath.basename(origin)
    return with_front_matter({"draft": True}, draft_markdown(text), origin)
