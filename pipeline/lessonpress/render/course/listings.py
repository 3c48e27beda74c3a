"""The pages that list the course. Long lists are spread over pages, so none grows without bound."""

from collections.abc import Callable, Iterator
from functools import partial
from html import escape
from typing import Any, NamedTuple

from lessonpress.model import addresses
from lessonpress.model.course import Course, Topic
from lessonpress.model.summaries import Entry, Summary
from lessonpress.render.course import routes
from lessonpress.render.course.head_tags import open_graph, site_links
from lessonpress.render.course.markup import Leaf, counted, leaves, lesson_rows, link, rows_by_topic
from lessonpress.render.course.navigation import Navigation
from lessonpress.render.course.overview import overview, size_of, topic_cards
from lessonpress.render.course.prerequisite_map import map_html
from lessonpress.render.frames import FrameSource, Layout, PageFacts


class Listing(NamedTuple):
    layout: Layout
    title: str
    leaf: Leaf[Any]
    body: Callable[[Course, Leaf[Any]], str]


def _home(course: Course, leaf: Leaf[Entry]) -> str:
    about = escape(course.settings.site_description)
    return (about and f'<p class="lp-site-about">{about}</p>') + overview(course, "./")


def _index(course: Course, leaf: Leaf[Entry]) -> str:
    rows = rows_by_topic(course, addresses.to_root(leaf.page), leaf.items)
    return f'<p class="lp-ways">{size_of(course)}, in reading order</p>{rows}'


def _topics(course: Course, leaf: Leaf[Topic]) -> str:
    cards = topic_cards(addresses.to_root(leaf.page), leaf.items)
    return f'<p class="lp-ways">{size_of(course)}</p>{cards}'


def _topic(topic: Topic, has_map: bool, course: Course, leaf: Leaf[Entry]) -> str:
    root = addresses.to_root(leaf.page)
    ways = link(root, routes.TOPICS, routes.TOPICS_TITLE)
    if has_map:
        ways += f'<a href="{root}{routes.place_on_map(course, leaf.items[0])}">On the map</a>'
    size, rows = (
        counted(len(topic.lessons), "lesson"),
        lesson_rows(root, leaf.items, leaf.start + 1),
    )
    return f'<p class="lp-ways"><span>{size}</span>{ways}</p>{rows}'


def _listings(course: Course) -> Iterator[Listing]:
    size, has_map = routes.ITEMS_PER_PAGE, routes.has_map(course)
    yield Listing("home", course.settings.site_name, Leaf("", 1, 1, 0, ()), _home)
    for leaf in leaves(addresses.COURSE, course.lessons, size):
        yield Listing("index", routes.INDEX_TITLE, leaf, _index)
    if has_map:
        for leaf in leaves(routes.MAP, course.lessons, routes.LESSONS_PER_MAP):
            yield Listing("listing", routes.MAP_TITLE, leaf, map_html)
    if routes.has_topics(course):
        for some in leaves(routes.TOPICS, course.topics, size):
            yield Listing("listing", routes.TOPICS_TITLE, some, _topics)
        for topic in course.topics:
            for leaf in leaves(topic.page, topic.lessons, size):
                yield Listing("listing", topic.title, leaf, partial(_topic, topic, has_map))


def generated_pages(course: Course) -> list[str]:
    """Their site paths, for links to be checked against."""
    return [listing.leaf.page for listing in _listings(course)]


def listing_files(
    course: Course,
    summaries: list[Summary],
    frames: FrameSource,
    ordinary_pages: list[str],
    taken: set[str],
) -> Iterator[tuple[str, bytes]]:
    """`summaries` are in reading order. `taken` holds the user's own files, which replace ours."""
    from lessonpress.render.course.feeds import feed, sitemaps

    settings, navigation, pages = course.settings, Navigation(course), list(ordinary_pages)
    for layout, title, leaf, body in _listings(course):
        page = leaf.page
        if addresses.file_of(page) in taken:
            continue
        pages.append(page)
        url = addresses.absolute_url(settings, page)
        facts = PageFacts(layout, page, title, settings.site_description, url)
        frame = frames.frame(facts)
        head = site_links(addresses.to_root(page)) + open_graph(settings, "website", title, "", url)
        which = f" <small>page {leaf.number} of {leaf.last}</small>" * (leaf.last > 1)
        content = (
            f'<h1 class="lp-title">{escape(title)}{which}</h1>{body(course, leaf)}{leaf.pager()}'
        )
        html = frame.html(facts, head, content, navigation.of_listing(leaf.first, page, frame))
        yield addresses.file_of(page), html.encode()
    if addresses.FEED not in taken:
        yield addresses.FEED, feed(settings, summaries)
    if routes.SITEMAP not in taken:
        yield from sitemaps(settings, summaries, pages)
