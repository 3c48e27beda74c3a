"""The feed of revisions and the sitemap. Their dates are the lessons' own, never the clock's."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from email.utils import format_datetime
from html import escape

from lessonpress.model import addresses
from lessonpress.model.settings import Settings
from lessonpress.model.summaries import Summary
from lessonpress.render.course.routes import SITEMAP

FEED_LENGTH = 50
URLS_PER_SITEMAP = 50_000
"""The most that sitemaps.org allows in one file."""
DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _element(name: str, text: str) -> str:
    return text and f"<{name}>{escape(NOT_XML.sub('', text), quote=False)}</{name}>"


def _date(summary: Summary) -> str:
    return (summary.revision_date or summary.published_date or "")[:10]


def _mail_date(day: str) -> str:
    return day and format_datetime(datetime.fromisoformat(day).replace(tzinfo=UTC), usegmt=True)


def _item(settings: Settings, summary: Summary) -> str:
    entry = summary.entry
    url = addresses.absolute_url(settings, entry.page)
    # Readers take a description for HTML, so its text is escaped a second time.
    about = escape(f"Version {summary.version}. {entry.description}".strip(), quote=False)
    revision = escape(NOT_XML.sub("", f"{url}#{summary.version}"))
    return (
        f"<item>{_element('title', entry.title)}{_element('link', url)}"
        f'<guid isPermaLink="false">{revision}</guid>'
        f"{_element('pubDate', _mail_date(_date(summary)))}"
        f"{_element('category', entry.topic or '')}{_element('description', about)}</item>\n"
    )


def feed(settings: Settings, summaries: list[Summary]) -> bytes:
    """RSS, because Atom demands a date of every entry and lessons need not have one."""
    newest = sorted(summaries, key=_date, reverse=True)[:FEED_LENGTH]
    address = escape(addresses.absolute_url(settings, addresses.FEED))
    return (
        f'{DECLARATION}<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom"><channel>\n'
        f"{_element('title', settings.site_name)}{_element('link', settings.site_url)}"
        f"<description>New and revised lessons</description>"
        f'<atom:link rel="self" type="application/rss+xml" href="{address}"/>\n'
        f"{''.join([_item(settings, summary) for summary in newest])}</channel></rss>\n"
    ).encode()


def sitemaps(
    settings: Settings, summaries: list[Summary], other_pages: list[str]
) -> Iterator[tuple[str, bytes]]:
    def document(root: str, row: str, dates: list[tuple[str, str]]) -> bytes:
        rows = [
            f"<{row}><loc>{escape(addresses.absolute_url(settings, page))}</loc>"
            f"{_element('lastmod', day)}</{row}>\n"
            for page, day in dates
        ]
        opening = f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n'
        return f"{DECLARATION}{opening}{''.join(rows)}</{root}>\n".encode()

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
