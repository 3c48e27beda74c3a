"""What a page says about its lesson, in the byline and in the panel at the end."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from msgspec import Struct

from lessonpress.base.messages import listed, message
from lessonpress.model import addresses
from lessonpress.model.lesson import Lesson
from lessonpress.model.structures import Work
from lessonpress.render.lesson.marks import calculations
from lessonpress.render.lesson.urls import safe_url

SOURCE_HEADINGS = ("sources", "references", "bibliography", "further reading")


class Link(NamedTuple):
    url: str
    """Empty where the text stands alone."""
    text: str


class Date(NamedTuple):
    iso: str
    """Empty where the text is no date."""
    text: str


class About(Struct):
    published: Date | None
    revised: Date | None
    publisher: Link | None
    counts: str
    """Of its calculations by verdict. Empty if it has none."""
    works: list[tuple[Work, Link]]
    scope: list[str]
    sources: list[tuple[str, str, str]]
    """The URL, title and host of each."""
    licence: Link | None
    record_url: str
    markdown_url: str
    data_url: str


def about(lesson: Lesson, artifact: str) -> About:
    record, original, scope = lesson.record, lesson.original_url, lesson.record.evidence_scope
    works = sorted(lesson.document.cited, key=lambda w: (w.label.casefold(), w.year, w.anchor))
    licence = record.license or (record.rights_url and message("about.terms"))
    is_revised = record.revision_date != record.published_date
    if not scope or scope.partition("\n")[0] in record.content:
        scope = ""
    return About(
        published=_date(record.published_date),
        revised=_date(record.revision_date) if is_revised else None,
        publisher=Link(safe_url(original), _host(original)) if original else None,
        counts=_counts(lesson),
        works=[(work, Link(safe_url(work.url), work.title)) for work in works],
        scope=scope.split("\n\n") if scope else [],
        sources=_sources(lesson),
        licence=Link(safe_url(record.rights_url or ""), licence) if licence else None,
        record_url=addresses.relative_url(lesson.page, addresses.record_file(record.id)),
        markdown_url=addresses.relative_url(lesson.page, addresses.markdown_file(record.id)),
        data_url=addresses.relative_url(lesson.page, artifact),
    )


def _date(text: str | None) -> Date | None:
    if not text:
        return None
    try:
        day = date.fromisoformat(text[:10])
    except ValueError:
        return Date("", text)
    month = message(f"month.{day.month}")
    return Date(str(day), message("format.date", day=day.day, month=month, year=str(day.year)))


def _counts(lesson: Lesson) -> str:
    counts = Counter(claim.status for claim in calculations(lesson.claims))
    return listed(
        message(f"claim_count.{status}", count=counts[status])
        for status in ("confirmed", "unchecked", "refuted")
        if counts[status] or (counts and status == "confirmed")
    )


def _sources(lesson: Lesson) -> list[tuple[str, str, str]]:
    """The outside pages that it links to, unless the lesson has its own list."""
    document, site = lesson.document, lesson.settings.site_url
    if document.cited or any(h.title.lower() in SOURCE_HEADINGS for h in document.headings):
        return []
    return [
        (url, citation.title or url, _host(url))
        for citation in lesson.record.citations
        if (url := citation.url).startswith(("https://", "http://"))
        and not (site and url.startswith(site))
    ]


def _host(url: str) -> str:
    return url.partition("//")[2].partition("/")[0] or url
