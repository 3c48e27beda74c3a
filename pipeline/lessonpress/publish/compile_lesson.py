"""All the work on one lesson: read, parse, record, check, render. It runs in a worker."""

import re
from pathlib import Path

from msgspec import Struct

from lessonpress.base.diagnostics import ContentError, Diagnostic, Place
from lessonpress.base.encoding import json_bytes, sha256
from lessonpress.base.sources import Source, decode
from lessonpress.checks.claims.run import run_examples
from lessonpress.model import addresses, hashes
from lessonpress.model.edits import Edited
from lessonpress.model.lesson import Lesson
from lessonpress.model.settings import Settings
from lessonpress.model.summaries import Entry, Summary
from lessonpress.publish.discovery import LessonFile, checks_path
from lessonpress.publish.results import Bundle, ClaimRow, Outcome
from lessonpress.readers import authored
from lessonpress.readers.bibliography import bibliography_of
from lessonpress.readers.front_matter import FrontMatter, read_front_matter
from lessonpress.readers.link_resolution import ResolvedLinks, Resolver, resolve_links
from lessonpress.readers.markdown.parser import parse_markdown
from lessonpress.render.agents.lesson_data import artifact_bytes
from lessonpress.render.lesson.page import prepare_page, render_page

RELATION = re.compile("[=≈]")


class Loaded(Struct):
    lesson: Lesson
    source_digest: str
    diagnostics: list[Diagnostic]


def study(
    file: LessonFile,
    data: bytes,
    checks: bytes | None,
    settings: Settings,
    slugs: dict[str, str],
    *,
    render: bool,
) -> tuple[Outcome, Bundle | None]:
    try:
        loaded = load_lesson(file, data, checks, settings, slugs)
    except ContentError as error:
        return Outcome(diagnostics=error.diagnostics), None
    lesson = loaded.lesson
    record, document = lesson.record, lesson.document
    parts = prepare_page(lesson)
    lesson.examples.diagnostics += lesson.examples.conclude()
    artifact = artifact_bytes(lesson, parts.structure)
    artifact_path = addresses.artifact_file(lesson.slug, sha256(artifact))
    if not lesson.foreign:
        if parts.explorer_anchor and not record["interactiveUrl"]:
            record["interactiveUrl"] = f"{record['canonicalUrl']}#{parts.explorer_anchor}"
        record["artifactUrl"] = addresses.absolute_url(settings, artifact_path)
        record["recordHash"] = hashes.record_hash(record)

    outcome = Outcome(
        _summarise(file, loaded, artifact_path, parts.anchors),
        loaded.diagnostics + document.diagnostics + lesson.examples.diagnostics + parts.diagnostics,
        [
            ClaimRow(
                document.locate(c.span[0]), c.text, c.status, c.kind, c.name, c.detail, c.waiver
            )
            for c in lesson.examples.claims
        ],
        list(lesson.links.references.values()),
        [str(path) for path in lesson.examples.inputs],
    )
    outcome.volatile = lesson.examples.volatile
    if settings.coverage:
        from lessonpress.checks.claims.coverage import measure_coverage

        claims, comma = lesson.examples.claims, settings.options.decimal_comma
        outcome.coverage = measure_coverage(document, claims, decimal_comma=comma)
    if not render:
        return outcome, None
    rendered = render_page(lesson, parts, artifact_path)
    files = {
        addresses.record_file(record["id"]): data if lesson.foreign else json_bytes(record),
        addresses.markdown_file(record["id"]): record["content"].encode(),
        artifact_path: artifact,
    }
    return outcome, Bundle(rendered, files)


def load_lesson(
    file: LessonFile, data: bytes, checks: bytes | None, settings: Settings, slugs: dict[str, str]
) -> Loaded:
    source = decode(file.path, data)
    check_source = None if checks is None else decode(checks_path(file), checks)
    location = settings.docs_dir / file.docs_path
    slug = addresses.slug_of_file(file.docs_path)
    if file.path.lower().endswith(".json"):
        return _load_foreign(source, check_source, location, _checked(slug, file), settings)
    front = read_front_matter(source)
    slug = _checked(front.values.get("slug", slug), file)
    page = addresses.lesson_page(settings, slug)
    document = authored.parse_body(source, front.body_offset, bibliography_of(settings, page))
    if not document.text:
        message, hint = "The lesson has no text.", "Write a `# Title` line, or delete the file."
        place = source.place(front.body_offset)
        raise ContentError(*front.diagnostics, Diagnostic("lesson-empty", place, message, hint))
    examples = run_examples(document, check_source, settings, foreign=False, source_path=location)
    links = resolve_links(document, Resolver(settings, slugs, file.docs_path, page))
    edits = [*document.edits, *links.edits, *authored.without_checks(document)]
    content = Edited(document.text, edits)
    record = authored.describe(front.values, slug, document, settings)
    record |= authored.content_fields(record["id"], document, content, links, settings)
    lesson = Lesson(
        settings, slug, page, False, record, front.values, document, examples, links, content.offset
    )
    faults = [*front.diagnostics, *_front_matter_claims(source, front, settings)]
    return Loaded(lesson, authored.source_digest(document), faults)


def _front_matter_claims(
    source: Source, front: FrontMatter, settings: Settings
) -> list[Diagnostic]:
    """Pages and records show these values too, so a wrong number in one is an error."""
    faults = []
    for key in ("title", "description", "objective", "evidenceScope"):
        if RELATION.search(text := front.values.get(key, "")):
            place = source.place(front.offsets[key])
            document = parse_markdown(text, lambda _, at=place: at, authored=False)  # type: ignore[misc]
            examples = run_examples(document, None, settings, foreign=True, source_path=Path())
            faults += [fault for fault in examples.diagnostics if fault.code == "claim-refuted"]
    return faults


def _checked(slug: str, file: LessonFile) -> str:
    if not addresses.is_name(slug):
        message = "The file's name is too long, or has nothing in it that a URL can hold."
        raise ContentError(
            Diagnostic("slug-invalid", Place(file.path), message, "Rename the file.")
        )
    return slug


def _load_foreign(
    source: Source, checks: Source | None, location: Path, slug: str, settings: Settings
) -> Loaded:
    from lessonpress.readers.record import check_record, record_offsets

    checked = check_record(source)
    record, document = checked.record, checked.document
    examples = run_examples(document, checks, settings, foreign=True, source_path=location)
    page, offsets = addresses.lesson_page(settings, slug), record_offsets(record)
    lesson = Lesson(
        settings, slug, page, True, record, {}, document, examples, ResolvedLinks(), offsets
    )
    return Loaded(lesson, checked.digest, checked.diagnostics)


def _summarise(file: LessonFile, loaded: Loaded, artifact: str, anchors: list[str]) -> Summary:
    lesson = loaded.lesson
    record, front = lesson.record, lesson.front
    entry = Entry(
        path=file.path,
        docs_path=file.docs_path,
        slug=lesson.slug,
        page=lesson.page,
        id=record["id"],
        title=record["title"],
        description=record["description"],
        topic=record["topic"],
        foreign=lesson.foreign,
        draft=front.get("draft", False),
        canonical_url=record["canonicalUrl"],
        prerequisites=front.get("prerequisites", []),
        related=record["related"],
        supersedes=record["supersedes"],
        superseded_by=record["supersededBy"],
        aliases=front.get("aliases", []),
    )
    return Summary(
        entry=entry,
        version=record["version"],
        published_date=record["publishedDate"],
        revision_date=record["revisionDate"],
        author=record["author"],
        content_hash=record["contentHash"],
        record_hash=record["recordHash"],
        record_hash_verified=record.get("hashScheme") == hashes.HASH_SCHEME,
        source_digest=loaded.source_digest,
        match_counts=lesson.examples.match_counts,
        artifact=artifact,
        anchors=anchors,
        silence=front.get("silence", []),
        license=record["license"],
    )
