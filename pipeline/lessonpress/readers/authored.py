"""From an authored lesson to its record."""

import re
from collections.abc import Iterator
from typing import Any

from lessonpress.base.diagnostics import Place
from lessonpress.base.sources import Source
from lessonpress.model import addresses, hashes
from lessonpress.model.document import Document
from lessonpress.model.edits import Edit, Edited
from lessonpress.model.record_fields import citations_of, sections_of
from lessonpress.model.settings import Settings
from lessonpress.readers.bibliography import Bibliography
from lessonpress.readers.link_resolution import ResolvedLinks
from lessonpress.readers.markdown.parser import parse_markdown


def parse_body(
    source: Source, body_offset: int, bibliography: Bibliography | None = None
) -> Document:
    body = source.text[body_offset:]
    start = body_offset + len(body) - len(body.lstrip())

    def locate(offset: int) -> Place:
        return source.place(start + offset)

    return parse_markdown(body.strip(), locate, bibliography=bibliography)


def without_checks(document: Document) -> Iterator[Edit]:
    """Take out each `check` block, and leave one blank line between its neighbours."""
    text = document.text
    for fence in document.fences:
        if fence.language != "check":
            continue
        line_start = text.rfind("\n", 0, fence.start) + 1
        prefix = text[line_start : fence.start]
        previous_line = text[text.rfind("\n", 0, max(0, line_start - 1)) + 1 : line_start]
        if prefix.strip(" \t>") or previous_line.strip(" \t>\n"):
            yield Edit(line_start, fence.end, prefix.rstrip() + "\n")
        else:
            # Blank lines of an outer quote still separate what follows.
            blank = re.compile(f"(?:{re.escape(prefix.rstrip())}[ \t]*\n)*").match(text, fence.end)
            yield Edit(line_start, blank.end() if blank else fence.end, "")


def source_digest(document: Document) -> str:
    """What the lock pins: the author's own words, before links and values are filled in."""
    return hashes.content_hash(Edited(document.text, without_checks(document)).text)


def describe(
    front: dict[str, Any], slug: str, document: Document, settings: Settings
) -> dict[str, Any]:
    """A record's descriptive fields, from front matter and defaults."""
    options = settings.options
    first_heading = next((h.title for h in document.headings if h.level == 1 and h.title), None)
    defaults: dict[str, Any] = {
        "schemaVersion": 1,
        "id": slug,
        "title": first_heading or slug.replace("-", " ").replace("_", " ").capitalize(),
        "category": "learning",
        "format": "Lesson",
        "description": "",
        "canonicalUrl": addresses.absolute_url(settings, addresses.lesson_page(settings, slug)),
        "publishedDate": None,
        "revisionDate": None,
        "author": options.author,
        "topic": None,
        "series": None,
        "license": options.license,
        "rightsUrl": options.rights_url,
        "version": "1.0.0",
        "status": "Draft" if front.get("draft") else "Published",
        "evidenceScope": None,
        "contentCoverage": "published-lesson",
        "artifactUrl": None,
        "interactiveUrl": None,
        "related": [],
        "supersedes": [],
        "supersededBy": [],
    }
    return {key: front.get(key, default) for key, default in defaults.items()}


def content_fields(
    lesson_id: str, document: Document, content: Edited, links: ResolvedLinks, settings: Settings
) -> dict[str, Any]:
    """All the other fields. recordHash is filled in last, once artifactUrl is known."""
    return {
        "contentHash": hashes.content_hash(content.text),
        "contentLength": len(content.text),
        "jsonUrl": addresses.absolute_url(settings, addresses.record_file(lesson_id)),
        "markdownUrl": addresses.absolute_url(settings, addresses.markdown_file(lesson_id)),
        "sections": sections_of(document, content.offset),
        "citations": citations_of(document, links.in_content),
        "hashScheme": hashes.HASH_SCHEME,
        "recordHash": "",
        "contentFormat": "text/markdown",
        "content": content.text,
    }
