"""Read the links, anchors and text of a page that MkDocs has rendered."""

import posixpath
import re
from collections.abc import Iterator
from html import unescape
from urllib.parse import unquote, urlsplit

from mkdocs.structure.pages import Page

from lessonpress.base.diagnostics import Place
from lessonpress.base.sources import Source
from lessonpress.checks.links.loaded_files import in_srcset
from lessonpress.model.settings import Settings
from lessonpress.model.summaries import Reference
from lessonpress.publish.discovery import shown_prefix
from lessonpress.publish.search import SearchDocument
from lessonpress.publish.shell import OrdinaryPage
from lessonpress.readers.markdown.links import ABSOLUTE

TAG_OR_HIDDEN = re.compile(
    r"<!--.*?-->|<script\b(?=([^>]*>)).*?</script>|<[a-zA-Z][^>]*>", re.DOTALL
)
URL_ATTRIBUTES = ("href", "src", "srcset", "poster", "data")
ATTRIBUTE = re.compile(
    rf"""\s({"|".join(URL_ATTRIBUTES)}|id|name)=(?:"([^"]*)"|'([^']*)'|([^\s>]+))"""
)
NOT_FOR_SEARCH = re.compile(
    r'<a class="headerlink".*?</a>|<(span|div) class="arithmatex">.*?</\1>', re.DOTALL
)


def _attributes(html: str, *names: str) -> Iterator[str]:
    for tag in TAG_OR_HIDDEN.finditer(html):
        if not tag[0].startswith("<!--"):
            for name, *values in ATTRIBUTE.findall(tag[1] or tag[0]):
                if name in names:
                    value = unescape("".join(values))
                    yield from in_srcset(value) if name == "srcset" else (value,)


def _target(settings: Settings, page: str, url: str) -> tuple[str, str] | None:
    """The site path and anchor that a URL on `page` leads to; None if it leaves the site."""
    if ABSOLUTE.match(url):
        return None
    rest, _, anchor = url.partition("#")
    path, base = unquote(rest.partition("?")[0]), unquote(urlsplit(settings.site_url).path)
    if not path:
        return page, unquote(anchor)
    if path.startswith("/"):
        return (path.removeprefix(base), unquote(anchor)) if path.startswith(base) else None
    target = posixpath.normpath(posixpath.join(posixpath.dirname(page), path))
    if target.partition("/")[0] == ".." and base != "/":
        return None
    return "" if target == "." else target + "/" * path.endswith("/"), unquote(anchor)


def plain_title(settings: Settings, page: Page) -> str:
    return unescape(re.sub(r"<[^>]*>", "", str(page.title or ""))) or settings.site_name


def read_page(settings: Settings, page: Page, html: str) -> OrdinaryPage:
    site_path, content = unquote(page.url), page.content or ""
    source = Source(shown_prefix(settings) + page.file.src_uri, page.file.content_string)
    references = []
    for url in dict.fromkeys(_attributes(content, "href", "src", "srcset", "poster")):
        if found := _target(settings, site_path, url):
            written, place = _as_written(source, url, *found)
            references.append(Reference(written, None, *found, place))
    uses = (_target(settings, site_path, u) for u in _attributes(html, *URL_ATTRIBUTES))
    options = page.meta.get("search")
    is_indexed = not (isinstance(options, dict) and options.get("exclude"))
    title = plain_title(settings, page)
    return OrdinaryPage(
        page.file.src_uri,
        site_path,
        list(_attributes(html, "id", "name")),
        references,
        sorted({found[0] for found in uses if found}),
        SearchDocument(site_path, title, NOT_FOR_SEARCH.sub("", content)) if is_indexed else None,
    )


def _as_written(source: Source, url: str, target: str, anchor: str) -> tuple[str, Place]:
    """MkDocs keeps no positions, and rewrites the links that it can follow."""
    for text in (url, anchor and f"#{anchor}", posixpath.basename(target.rstrip("/"))):
        if text and (offset := source.text.find(text)) >= 0:
            return url, source.place(offset)
    return url, Place(source.path)
