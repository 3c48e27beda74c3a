"""The feed of revisions and the sitemap. Their dates are the lessons' own, never the clock's."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from email.utils import format_datetime
from html import escape
from xml.etree.ElementTree import Element, SubElement, tostring

from lessonpress.base.messages import message
from lessonpress.model import addresses
from lessonpress.model.settings import Settings
from lessonpress.model.summaries import Summary
from lessonpress.render.course.routes import SITEMAP

FEED_LENGTH = 50
URLS_PER_SITEMAP = 50_000
"""The most that sitemaps.org allows in one file."""
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
"""XML cannot hold these even as references, and ElementTree would write them."""


def _add(parent: Element, name: str, text: str | None, **attributes: str) -> None:
    """Add an element, unless it would be empty."""
    if text:
        SubElement(parent, name, attributes).text = NOT_XML.sub("", text)


def _document(root: Element) -> bytes:
    return (tostring(root, "unicode", xml_declaration=True) + "\n").encode()


def _date(summary: Summary) -> str:
    return (summary.revision_date or summary.published_date or "")[:10]


def _mail_date(day: str) -> str:
    return day and format_datetime(datetime.fromisoformat(day).replace(tzinfo=UTC), usegmt=True)


def feed(settings: Settings, summaries: list[Summary]) -> bytes:
    """RSS, because Atom demands a date of every entry and lessons need not have one."""
    rss = Element("rss", {"version": "2.0", "xmlns:atom": "http://www.w3.org/2005/Atom"})
    channel = SubElement(rss, "channel")
    _add(channel, "title", settings.site_name)
    _add(channel, "link", settings.site_url)
    _add(channel, "description", message("feed.description"))
    address = addresses.absolute_url(settings, addresses.FEED)
    SubElement(channel, "atom:link", rel="self", type="application/rss+xml", href=address)
    for summary in sorted(summaries, key=_date, reverse=True)[:FEED_LENGTH]:
        entry, item = summary.entry, SubElement(channel, "item")
        url = addresses.absolute_url(settings, entry.page)
        about = message("feed.item", version=summary.version, description=entry.description)
        _add(item, "title", entry.title)
        _add(item, "link", url)
        _add(item, "guid", f"{url}#{summary.version}", isPermaLink="false")
        _add(item, "pubDate", _mail_date(_date(summary)))
        _add(item, "category", entry.topic)
        # Feed readers take a description for HTML, so its text is escaped a second time.
        _add(item, "description", escape(about.strip(), quote=False))
    return _document(rss)


def sitemaps(
    settings: Settings, summaries: list[Summary], other_pages: list[str]
) -> Iterator[tuple[str, bytes]]:
    def document(root_name: str, row_name: str, dates: list[tuple[str, str]]) -> bytes:
        root = Element(root_name, xmlns="http://www.sitemaps.org/schemas/sitemap/0.9")
        for page, day in dates:
            row = SubElement(root, row_name)
            _add(row, "loc", addresses.absolute_url(settings, page))
            _add(row, "lastmod", day)
        return _document(root)

    dates = [(page, "") for page in sorted({*other_pages} - {"404.html"})]
    dates += [(summary.entry.page, _date(summary)) for summary in summaries]
    if len(dates) <= URLS_PER_SITEMAP:
        yield SITEMAP, document("urlset", "url", dates)
        return
    parts = []
    for number, start in enumerate(range(0, len(dates), URLS_PER_SITEMAP), 1):
        parts.append((f"sitemap-{number}.xml", ""))
        yield parts[-1][0], document("urlset", "url", dates[start : start + URLS_PER_SITEMAP])
    yield SITEMAP, document("sitemapindex", "sitemap", parts)
