"""The course at a glance: for the home page, a user's own page, and the 404 page."""

from collections.abc import Iterator, Sequence
from html.parser import HTMLParser
from itertools import groupby

from lessonpress.base.messages import message
from lessonpress.base.sources import line_starts
from lessonpress.model import addresses
from lessonpress.model.course import Course, Topic
from lessonpress.model.summaries import Entry
from lessonpress.render.course import routes
from lessonpress.render.course.routes import Link
from lessonpress.render.templates import render

MAX_SHOWN = 24


def runs_by_topic(
    course: Course, lessons: Sequence[Entry]
) -> Iterator[tuple[Topic, int, list[Entry]]]:
    """Each topic in a run of the course, how many of its lessons came earlier, and the others."""
    for _, group in groupby(lessons, lambda entry: course.topic_of[entry.path].page):
        run = list(group)
        topic = course.topic_of[run[0].path]
        yield topic, course.position[run[0].path] - course.position[topic.lessons[0].path], run


def shortcuts(course: Course) -> list[Link]:
    """Links to the course's listings, its map and its feed."""
    links = [routes.all_lessons()]
    if len(course.topics) > 1:
        links.append(routes.all_topics())
    if routes.has_map(course):
        links.append(routes.prerequisite_map())
    return [*links, Link(addresses.FEED, message("nav.feed"))]


def overview(course: Course, root: str) -> str:
    """It reads only each lesson's `Entry`, since MkDocs's pages are cached on those."""
    lessons, topics, more = course.lessons, course.topics, None
    first = min(lessons, key=lambda entry: bool(entry.superseded_by), default=None)
    cards = topics[:MAX_SHOWN] if len(lessons) > MAX_SHOWN and len(topics) > 1 else []
    if len(topics) > MAX_SHOWN:
        more = Link(routes.TOPICS, message("course.see_all_topics", count=len(topics)))
    elif len(lessons) > MAX_SHOWN and not cards:
        more = Link(addresses.COURSE, message("course.see_all_lessons", count=len(lessons)))
    runs = runs_by_topic(course, lessons[:MAX_SHOWN])
    return render("listings.overview", root, course, first, shortcuts(course), cards, runs, more)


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
            html = html[:start] + overview(course, addresses.to_root(page)) + html[end:]
    return html
