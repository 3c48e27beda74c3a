"""The page at an address whose content stands elsewhere."""

from html import escape

from lessonpress.model import addresses
from lessonpress.model.settings import Settings


def redirect_page(settings: Settings, page: str, to: str, title: str, canonical: str) -> bytes:
    """The script keeps the reader's anchor; the refresh serves readers without scripts."""
    url, title = addresses.relative_url(page, to), escape(title)
    return (
        f'<!doctype html><html lang="{escape(settings.theme.language)}"><head>'
        f'<meta charset="utf-8"><title>{title}</title><meta name="robots" content="noindex">'
        f'<link rel="canonical" href="{escape(canonical)}">'
        f'<script>location.replace("{url}"+location.hash)</script>'
        f'<meta http-equiv="refresh" content="0; url={url}"></head>'
        f'<body><p>This page is now <a href="{url}">{title}</a>.</p></body></html>\n'
    ).encode()
