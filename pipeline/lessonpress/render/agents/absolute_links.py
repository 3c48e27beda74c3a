"""Another publisher's text, made readable away from that publisher's page."""

from contextlib import suppress
from html import escape
from urllib.parse import urljoin

from lessonpress.base.diagnostics import Place
from lessonpress.model.edits import Edit, Edited
from lessonpress.model.origin import VERBATIM
from lessonpress.readers.markdown.parser import parse_markdown


def with_absolute_links(content: str, base_url: str) -> str:
    document = parse_markdown(content, lambda offset: Place(base_url), origin=VERBATIM)
    edits = []
    for link in document.links:
        # A URL that cannot be split leads nowhere from any base, and stays as it is.
        with suppress(ValueError):
            if link.destination:
                url = urljoin(base_url, link.url).replace("(", "%28").replace(")", "%29")
                is_html = link.token.type.startswith("html")
                edits.append(Edit(*link.destination, escape(url) if is_html else url))
    return Edited(document.text, edits).text
