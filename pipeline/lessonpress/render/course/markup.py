"""The small pieces of HTML that listings and lesson pages share."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import quote

from lessonpress.model import addresses
from lessonpress.model.course import Course, Topic
from lessonpress.model.summaries import Entry

T = TypeVar("T")
PAGER_REACH = 2
MAX_DESCRIPTION = 300


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def link(root: str, page: str, title: str) -> str:
    return f'<a href="{root}{quote(page)}">{escape(title)}</a>'


def links(root: str, items: Iterable[Entry | Topic]) -> str:
    return ", ".join([link(root, item.page, item.title) for item in items])


def lesson_rows(root: str, lessons: Iterable[Entry], start: int = 1) -> str:
    rows = []
    for entry in lessons:
        state = "Draft" if entry.draft else "Superseded" if entry.superseded_by else ""
        badge = state and f' <span class="lp-state">{state}</span>'
        about = escape(shortened(entry.description, MAX_DESCRIPTION))
        about = about and f"<p>{about}</p>"
        rows.append(f"<li>{link(root, entry.page, entry.title)}{badge}{about}</li>")
    return f'<ol class="lp-lessons" start="{start}">{"".join(rows)}</ol>'


def rows_by_topic(course: Course, root: str, lessons: Sequence[Entry]) -> str:
    """`lessons` are a run of the course, which may start or end inside a topic."""
    html, done = [], 0
    while done < len(lessons):
        topic = course.topic_of[lessons[done].path]
        skipped = course.position[lessons[done].path] - course.position[topic.lessons[0].path]
        run = lessons[done : done + len(topic.lessons) - skipped]
        if len(course.topics) > 1:
            continued = ", continued" * bool(skipped)
            html.append(f"<h2>{link(root, topic.page, topic.title)}{continued}</h2>")
        html.append(lesson_rows(root, run, skipped + 1))
        done += len(run)
    return "".join(html)


def numbered_page(first: str, number: int) -> str:
    return first if number == 1 else f"{first}page/{number}/"


class Leaf(NamedTuple, Generic[T]):
    """One page of a list that is spread over several."""

    first: str
    number: int
    last: int
    start: int
    items: Sequence[T]

    @property
    def page(self) -> str:
        return numbered_page(self.first, self.number)

    def pager(self) -> str:
        if self.last == 1:
            return ""
        root, here = addresses.to_root(self.page), self.number
        near = range(max(1, here - PAGER_REACH), min(self.last, here + PAGER_REACH) + 1)
        html, previous = [], 0
        for number in sorted({1, *near, self.last}):
            if number > previous + 1:
                html.append("<span>…</span>")
            url = root + quote(numbered_page(self.first, number))
            current = ' aria-current="page"' * (number == here)
            html.append(f'<a href="{url}" aria-label="Page {number}"{current}>{number}</a>')
            previous = number
        return f'<nav class="lp-pager" aria-label="Pages">{"".join(html)}</nav>'


def leaves(first: str, items: Sequence[T], size: int) -> list[Leaf[T]]:
    """An empty list still has its first page."""
    starts = range(0, len(items) or 1, size)
    return [
        Leaf(first, number, len(starts), start, items[start : start + size])
        for number, start in enumerate(starts, 1)
    ]
