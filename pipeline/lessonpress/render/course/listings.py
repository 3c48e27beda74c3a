"""The pages that list the course. Long lists are spread over pages, so none grows without bound."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from lessonpress.model import addresses
from lessonpress.model.course import Course
from lessonpress.model.summaries import Summary
from lessonpress.render.course import routes
from lessonpress.render.course.head_tags import open_graph, site_links
from lessonpress.render.course.navigation import Navigation
from lessonpress.render.course.pagination import ListPage, paginate
from lessonpress.render.frames import FrameSource, Layout, PageInfo
from lessonpress.render.templates import render

LAYOUTS: dict[str, Layout] = {"home": "home", "lessons": "index"}
"""By the kind of listing. Any other has the layout `listing`."""


class Listing(NamedTuple):
    kind: Literal["home", "lessons", "map", "topics", "topic"]
    title: str
    list_page: ListPage[Any]


def _listings(course: Course) -> Iterator[Listing]:
    size = routes.ITEMS_PER_PAGE
    yield Listing("home", course.settings.site_name, ListPage("", 1, 1, 0, ()))
    for lessons in paginate(addresses.COURSE, course.lessons, size):
        yield Listing("lessons", routes.all_lessons().title, lessons)
    if routes.has_map(course):
        for lessons in paginate(routes.MAP, course.lessons, routes.LESSONS_PER_MAP):
            yield Listing("map", routes.prerequisite_map().title, lessons)
    if routes.has_topics(course):
        for topics in paginate(routes.TOPICS, course.topics, size):
            yield Listing("topics", routes.all_topics().title, topics)
        for topic in course.topics:
            for lessons in paginate(topic.page, topic.lessons, size):
                yield Listing("topic", topic.title, lessons)


def generated_pages(course: Course) -> list[str]:
    """Their site paths, for links to be checked against."""
    return [listing.list_page.page for listing in _listings(course)]


def _body(course: Course, listing: Listing, root: str, has_map: bool) -> str:
    # Imported here, since `check` loads this module for `generated_pages` alone.
    from lessonpress.render.course.overview import overview, runs_by_topic
    from lessonpress.render.course.prerequisite_map import map_html

    list_page, items = listing.list_page, listing.list_page.items
    match listing.kind:
        case "home":
            return render("listings.home", course.settings.site_description, overview(course, root))
        case "lessons":
            return render("listings.all_lessons", root, course, runs_by_topic(course, items))
        case "topics":
            return render("listings.all_topics", root, course, items)
        case "map":
            return map_html(course, list_page)
        case "topic":
            topic = course.topic_of[items[0].path]
            on_map = has_map and routes.place_on_map(course, items[0])
            return render("listings.one_topic", root, topic, list_page, routes.all_topics(), on_map)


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
    has_map = routes.has_map(course)
    for listing in _listings(course):
        kind, title, list_page = listing
        page, root = list_page.page, addresses.to_root(list_page.page)
        if addresses.file_of(page) in taken:
            continue
        pages.append(page)
        url = addresses.absolute_url(settings, page)
        info = PageInfo(LAYOUTS.get(kind, "listing"), page, title, settings.site_description, url)
        frame = frames.frame(info)
        head = site_links(root) + open_graph(settings, "website", title, "", url)
        body = _body(course, listing, root, has_map)
        content = render("listings.page", root, title, list_page, body)
        html = frame.html(info, head, content, navigation.of_listing(list_page.first, page, frame))
        yield addresses.file_of(page), html.encode()
    if addresses.FEED not in taken:
        yield addresses.FEED, feed(settings, summaries)
    if routes.SITEMAP not in taken:
        yield from sitemaps(settings, summaries, pages)
