"""Put the overview of the course into a user's own page, wherever a comment asks for it."""

from html.parser import HTMLParser

from lessonpress.base.sources import line_starts
from lessonpress.model import addresses
from lessonpress.model.course import Course
from lessonpress.render.templates import render


class _Markers(HTMLParser):
    """Finds the start and end of each `<!-- lessonpress: course -->`."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self._line_starts = line_starts(html)
        self.spans: list[tuple[int, int]] = []
        self.feed(html)

    def handle_comment(self, data: str) -> None:
        if "".join(data.lower().split()) == "lessonpress:course":
            line, column = self.getpos()
            start = self._line_starts[line - 1] + column
            self.spans.append((start, start + len(f"<!--{data}-->")))


def with_overview(course: Course, page: str, html: str) -> str:
    """An ordinary page's HTML, with the overview in place of each marker."""
    if "<!--" in html and "lessonpress" in html.lower():
        for start, end in reversed(_Markers(html).spans):
            overview = render("listings.overview", addresses.to_root(page), course)
            html = html[:start] + overview + html[end:]
    return html
