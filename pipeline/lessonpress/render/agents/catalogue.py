"""agents/index.json: every lesson with its hashes. `models.Catalogue` describes it."""

from collections.abc import Iterator
from typing import Any
from zlib import crc32

from lessonpress.base.encoding import json_bytes, sha256
from lessonpress.model import addresses
from lessonpress.model.course import Course
from lessonpress.model.hashes import HASH_SCHEME
from lessonpress.model.summaries import Summary

MAX_LESSONS_PER_FILE = 500
USUAL_PAGE_LENGTH = 200

Listing = dict[str, Any]


def catalogue_files(course: Course, summaries: list[Summary]) -> Iterator[tuple[str, bytes]]:
    settings = course.settings
    lessons = [_listing(course, summary) for summary in summaries]
    pages = []
    if len(lessons) > MAX_LESSONS_PER_FILE:
        for page in _pages(lessons):
            data = json_bytes({"schemaVersion": 1, "lessons": page})
            digest = sha256(data)
            path = f"agents/index/{digest[:16]}.json"
            url = addresses.absolute_url(settings, path)
            pages.append({"url": url, "sha256": digest, "lessonCount": len(page)})
            yield path, data
    catalogue = {
        "schemaVersion": 1,
        "title": settings.site_name,
        "description": settings.site_description,
        "siteUrl": settings.site_url,
        "lessonCount": len(lessons),
        "lessons": [] if pages else lessons,
        "pages": pages,
    }
    yield addresses.CATALOGUE, json_bytes(catalogue)


def _pages(lessons: list[Listing]) -> Iterator[list[Listing]]:
    """IDs decide where pages end, so that a new lesson does not shift every later page."""
    page: list[Listing] = []
    for lesson in lessons:
        page.append(lesson)
        is_last = crc32(lesson["id"].encode()) % USUAL_PAGE_LENGTH == 0
        if is_last or len(page) == MAX_LESSONS_PER_FILE:
            yield page
            page = []
    if page:
        yield page


def _listing(course: Course, summary: Summary) -> Listing:
    settings, entry = course.settings, summary.entry
    return {
        "id": entry.id,
        "slug": entry.slug,
        "aliases": entry.aliases,
        "title": entry.title,
        "description": entry.description,
        "topic": course.topic_of[entry.path].title,
        "version": summary.version,
        "revisionDate": summary.revision_date,
        "prerequisites": [other.id for other in course.find_all(entry.prerequisites)],
        "supersededBy": entry.superseded_by,
        "canonicalUrl": entry.canonical_url,
        "pageUrl": addresses.absolute_url(settings, entry.page),
        "jsonUrl": addresses.absolute_url(settings, addresses.record_file(entry.id)),
        "markdownUrl": addresses.absolute_url(settings, addresses.markdown_file(entry.id)),
        "artifactUrl": addresses.absolute_url(settings, summary.artifact),
        "contentHash": summary.content_hash,
        "recordHash": summary.record_hash,
        "hashScheme": HASH_SCHEME if summary.record_hash_verified else None,
        "foreignDigest": summary.source_digest if entry.foreign else None,
    }
