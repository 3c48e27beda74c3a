"""The pages that list the course: their addresses and names, and what falls on each."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import quote

from lessonpress.base.messages import message
from lessonpress.model import addresses
from lessonpress.model.course import Course, Topic
from lessonpress.model.summaries import Entry

T = TypeVar("T")
TOPICS = f"{addresses.COURSE}topics/"
MAP = f"{addresses.COURSE}map/"
HANDOUT = f"{addresses.COURSE}print/"
SITEMAP = "sitemap.xml"
ITEMS_PER_PAGE = 100
LESSONS_PER_MAP = 300
PAGER_REACH = 2


class Link(NamedTuple):
    page: str
    title: str


def all_lessons() -> Link:
    return Link(addresses.COURSE, message("nav.all_lessons"))


def all_topics() -> Link:
    return Link(TOPICS, message("nav.all_topics"))


def prerequisite_map() -> Link:
    return Link(MAP, message("nav.map"))


def handout() -> Link:
    return Link(HANDOUT, message("nav.handout"))


@lru_cache(maxsize=1)
def has_map(course: Course) -> bool:
    """Cached, since each topic's page asks."""
    return any(course.find_all(e.prerequisites) for e in course.lessons if e.prerequisites)


def has_topics(course: Course) -> bool:
    return len(course.topics) > 1 or any(entry.topic for entry in course.lessons)


def map_anchor(entry: Entry) -> str:
    return f"lesson-{entry.slug}"


def place_on_map(course: Course, entry: Entry) -> str:
    """A URL from the site's root."""
    number = course.position[entry.path] // LESSONS_PER_MAP + 1
    return f"{numbered_page(MAP, number)}#{quote(map_anchor(entry))}"


def numbered_page(first: str, number: int) -> str:
    return first if number == 1 else f"{first}page/{number}/"


class ListPage(NamedTuple, Generic[T]):
    """One page of a list. `first` is the site path of the list's first page."""

    first: str
    number: int
    last: int
    start: int
    items: Sequence[T]

    @property
    def page(self) -> str:
        return numbered_page(self.first, self.number)

    def pager(self) -> list[tuple[int, str]]:
        """The number and site path of the first page, the last, and those near this one."""
        near = range(max(1, self.number - PAGER_REACH), self.number + PAGER_REACH + 1)
        numbers = sorted(number for number in {1, *near, self.last} if number <= self.last)
        return [(number, numbered_page(self.first, number)) for number in numbers]


def paginate(first: str, items: Sequence[T], size: int) -> list[ListPage[T]]:
    """An empty list still has its first page."""
    starts = range(0, len(items) or 1, size)
    return [
        ListPage(first, number, len(starts), start, items[start : start + size])
        for number, start in enumerate(starts, 1)
    ]


def runs_by_topic(course: Course, lessons: list[Entry]) -> Iterator[tuple[Topic, int, list[Entry]]]:
    """Each topic in a run of the course, how many of its lessons came earlier, and the others."""
    for topic, group in groupby(lessons, lambda entry: course.topic_of[entry.path]):
        run = list(group)
        yield topic, course.position[run[0].path] - course.position[topic.lessons[0].path], run
