"""Reading a finished record, and recomputing all that it says about itself."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct, ValidationError, convert
from msgspec.structs import asdict, replace

from lessonpress.base.diagnostics import ContentError, Diagnostic
from lessonpress.base.jsonfiles import JsonPlaces, read_json
from lessonpress.base.sources import Source
from lessonpress.model import hashes
from lessonpress.model.addresses import MAX_NAME_BYTES, is_name
from lessonpress.model.document import Document
from lessonpress.model.front_matter import FrontMatter
from lessonpress.model.lesson import ParsedLesson
from lessonpress.model.origin import REPUBLISHED
from lessonpress.model.record import Citation, Record, citations_of, sections_of
from lessonpress.model.schemas.validation import schema_faults
from lessonpress.model.settings import Settings
from lessonpress.readers.lessons import lesson_slug, parsed_lesson
from lessonpress.readers.markdown.links import normalize_link
from lessonpress.readers.markdown.parser import parse_markdown

SCHEMA_VERSION = 1
RESTORE = "The record has changed since it was published. Get it again from its publisher."


class CheckedRecord(Struct):
    record: Record
    document: Document
    digest: str
    """Of all its fields, known or not. The lock file pins it."""
    diagnostics: list[Diagnostic]


def read_record(source: Source, docs_path: str, settings: Settings) -> ParsedLesson:
    slug = lesson_slug(front := FrontMatter(), docs_path, source.path)
    checked = check_record(source)
    lesson = parsed_lesson(slug, front, checked.document, checked.diagnostics)
    return replace(lesson, record=checked.record, record_digest=checked.digest)


def check_record(source: Source) -> CheckedRecord:
    """Raises ContentError where the file is not a record at all."""
    fields, places = read_json(source), JsonPlaces(source)
    if faults := newer_version(fields, places) or schema_faults("record", fields, places):
        raise ContentError(*faults)
    if not is_name(fields["id"]):
        message = f"The ID takes more than {MAX_NAME_BYTES} bytes, so it cannot name a file."
        raise ContentError(Diagnostic("schema-invalid", places.of("id"), message, RESTORE))
    try:
        digest = hashes.record_digest(fields)
        # Not strict, since JSON Schema takes 5.0 for a whole number.
        record = convert(fields, Record, strict=False)
    except ValidationError as error:
        message = f"A whole number in the record is too large: {error}."
        raise ContentError(Diagnostic("schema-invalid", places.of(), message, RESTORE)) from error
    except ValueError as error:
        message = f"The record has no RFC 8785 form: {error}."
        raise ContentError(Diagnostic("json-invalid", places.of(), message, RESTORE)) from error
    document = parse_markdown(record.content, places.inside("content"), origin=REPUBLISHED)
    faults = list(_content_faults(record, document, places))
    if faults:
        # Its publisher may have listed the sections and links without reading Material's syntax.
        basic = parse_markdown(record.content, origin=REPUBLISHED, is_basic=True)
        faults = min(faults, list(_content_faults(record, basic, places)), key=len)
    faults += _record_hash_faults(fields, places)
    return CheckedRecord(record, document, digest, faults)


def newer_version(record: Any, places: JsonPlaces) -> list[Diagnostic]:
    version = record.get("schemaVersion") if isinstance(record, dict) else None
    if not isinstance(version, int) or version <= SCHEMA_VERSION:
        return []
    message = f"This file has schemaVersion {version}, which is newer than this Lessonpress."
    place, hint = places.of("schemaVersion"), "Upgrade Lessonpress."
    return [Diagnostic("schema-version-newer", place, message, hint, "error", "1", str(version))]


def _mismatch(
    code: str, places: JsonPlaces, path: tuple[str | int, ...], expected: object, found: object
) -> Diagnostic:
    message = f"{'/'.join(map(str, path))} does not agree with the content."
    return Diagnostic(code, places.of(*path), message, RESTORE, "error", str(expected), str(found))


def _content_faults(record: Record, document: Document, places: JsonPlaces) -> Iterator[Diagnostic]:
    content, stated = record.content, record.content_hash
    actual = hashes.content_hash(content)
    if actual != stated:
        with_lf = content.replace("\r\n", "\n")
        candidates = (with_lf, with_lf.replace("\n", "\r\n"))
        is_line_ends = stated in map(hashes.content_hash, candidates)
        message = (
            "The content's line ends were changed between LF and CRLF, which changes its hash."
            if is_line_ends
            else "The content does not hash to contentHash."
        )
        place = places.of("contentHash")
        yield Diagnostic("content-hash-mismatch", place, message, RESTORE, "error", actual, stated)
        if is_line_ends:
            return
    in_units = record.offset_converter()
    if (length := in_units(len(content))) != record.content_length:
        code = "content-length-mismatch"
        yield _mismatch(code, places, ("contentLength",), length, record.content_length)
    citations = [Citation(item.title, normalize_link(item.url)) for item in record.citations]
    for code, field, computed, listed in (
        ("section-mismatch", "sections", sections_of(document, in_units), record.sections),
        ("citation-mismatch", "citations", citations_of(document, str), citations),
    ):
        for path, expected, found in _differences(computed, listed):
            yield _mismatch(code, places, (field, *path), expected, found)
            # Changed content, or a lost entry, shifts all that follows: one fault says it.
            if actual != stated or len(computed) != len(listed):
                break


def _differences(
    computed: Sequence[Struct], listed: Sequence[Struct]
) -> Iterator[tuple[tuple[str | int, ...], object, object]]:
    if computed == listed:
        return
    for index, (ours, theirs) in enumerate(
        zip(map(asdict, computed), map(asdict, listed), strict=False)
    ):
        yield from (
            ((index, key), ours[key], theirs[key]) for key in ours if ours[key] != theirs[key]
        )
    if len(computed) != len(listed):
        yield (), f"{len(computed)} entries", f"{len(listed)} entries"


def _record_hash_faults(record: dict[str, Any], places: JsonPlaces) -> Iterator[Diagnostic]:
    scheme, stated = record.get("hashScheme"), record["recordHash"]
    if scheme != hashes.HASH_SCHEME:
        cause = f"its hashScheme, {scheme}, is unknown" if scheme else "it names no hashScheme"
        yield Diagnostic(
            "record-hash-unverifiable",
            places.of("recordHash"),
            f"The recordHash of this record cannot be verified: {cause}.",
            "Run `lessonpress lock` to pin the record, so that any later change is an error.",
            "warning",
        )
    elif (actual := hashes.record_hash(record)) != stated:
        message, place = "The record does not hash to recordHash.", places.of("recordHash")
        yield Diagnostic("record-hash-mismatch", place, message, RESTORE, "error", actual, stated)
