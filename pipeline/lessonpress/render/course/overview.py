"""The course at a glance: for the home page, a user's own page, and the 404 page."""

import re
from collections.abc import Iterable
from html import escape
from urllib.parse import quote

from lessonpress.model import addresses
from lessonpress.model.course import Course, Topic
from lessonpress.render.course import routes
from lessonpress.render.course.markup import counted, link, rows_by_topic

MARKER = re.compile(r"<!--\s*lessonpress\s*:\s*course\s*-->", re.IGNORECASE)
MAX_SHOWN = 24
LESSONS_PER_CARD = 4


def size_of(course: Course) -> str:
    topics = f" in {counted(len(course.topics), 'topic')}" * (len(course.topics) > 1)
    return counted(len(course.lessons), "lesson") + topics


def topic_cards(root: str, topics: Iterable[Topic]) -> str:
    cards = []
    for topic in topics:
        first = topic.lessons[:LESSONS_PER_CARD]
        rows = "".join([f"<li>{link(root, entry.page, entry.title)}</li>" for entry in first])
        rest = len(topic.lessons) - len(first)
        more = f"<p>{link(root, topic.page, f'and {rest:,} more')}</p>" if rest else ""
        title = link(root, topic.page, topic.title)
        cards.append(f"<section><h2>{title}</h2><ol>{rows}</ol>{more}</section>")
    return f'<div class="lp-topics">{"".join(cards)}</div>'


def ways_in(course: Course, root: str) -> str:
    ways = [(addresses.COURSE, routes.INDEX_TITLE)]
    if len(course.topics) > 1:
        ways.append((routes.TOPICS, routes.TOPICS_TITLE))
    if routes.has_map(course):
        ways.append((routes.MAP, routes.MAP_TITLE))
    ways.append((addresses.FEED, "Feed of revisions"))
    return "".join([link(root, *way) for way in ways])


def overview(course: Course, root: str) -> str:
    """It reads only each lesson's `Entry`, since MkDocs's pages are cached on those."""
    if not course.lessons:
        return "<p>There are no lessons yet.</p>"
    first = next((e for e in course.lessons if not e.superseded_by), course.lessons[0])
    if len(course.lessons) > MAX_SHOWN and len(course.topics) > 1:
        shown, whole = topic_cards(root, course.topics[:MAX_SHOWN]), len(course.topics)
        more = link(root, routes.TOPICS, f"All {whole:,} topics")
    else:
        shown, whole = rows_by_topic(course, root, course.lessons[:MAX_SHOWN]), len(course.lessons)
        more = link(root, addresses.COURSE, f"All {whole:,} lessons")
    return (
        '<div class="lp-overview" data-search-exclude>'
        f'<p><a class="md-button md-button--primary" href="{root}{quote(first.page)}">'
        f"Start: {escape(first.title)}</a></p>"
        f'<p class="lp-ways"><span>{size_of(course)}</span>{ways_in(course, root)}</p>'
        f"{shown}{f'<p>{more}</p>' * (whole > MAX_SHOWN)}</div>"
    )


def with_overview(course: Course, page: str, html: str) -> str:
    return MARKER.sub(lambda _: overview(course, addresses.to_root(page)), html)
