"""From a lesson's page to its record."""

from html.parser import HTMLParser


class _Alternates(HTMLParser):
    url: str | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        link = dict(attrs)
        if (tag, link.get("rel"), link.get("type")) == ("link", "alternate", "application/json"):
            self.url = self.url or link.get("href")


def record_of_page(html: bytes) -> str | None:
    """The URL of the page's JSON form, as written in its head."""
    parser = _Alternates()
    parser.feed(html[:65_536].partition(b"</head>")[0].decode(errors="replace").replace("<![", ""))
    return parser.url
