"""The addresses and names of the pages that list the course."""

from typing import NamedTuple
from urllib.parse import quote

from lessonpress.base.messages import message
from lessonpress.model import addresses
from lessonpress.model.course import Course
from lessonpress.model.summaries import Entry
from lessonpress.render.course.pagination import numbered_page

TOPICS = f"{addresses.COURSE}topics/"
MAP = f"{addresses.COURSE}map/"
SITEMAP = "sitemap.xml"
ITEMS_PER_PAGE = 100
LESSONS_PER_MAP = 300


class Link(NamedTuple):
    page: str
    title: str


def all_lessons() -> Link:
    return Link(addresses.COURSE, message("nav.all_lessons"))


def all_topics() -> Link:
    return Link(TOPICS, message("nav.all_topics"))


def prerequisite_map() -> Link:
    return Link(MAP, message("nav.map"))


def has_map(course: Course) -> bool:
    return any(course.find_all(e.prerequisites) for e in course.lessons if e.prerequisites)


def has_topics(course: Course) -> bool:
    return len(course.topics) > 1 or any(entry.topic for entry in course.lessons)


def map_anchor(entry: Entry) -> str:
    return f"lesson-{entry.slug}"


def place_on_map(course: Course, entry: Entry) -> str:
    """A URL from the site's root."""
    number = course.position[entry.path] // LESSONS_PER_MAP + 1
    return f"{numbered_page(MAP, number)}#{quote(map_anchor(entry))}"
