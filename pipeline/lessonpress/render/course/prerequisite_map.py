"""The map of prerequisites. A long course is drawn in parts that each fit a screen or so."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lessonpress.base.messages import message
from lessonpress.model import addresses
from lessonpress.model.course import Course, Topic
from lessonpress.model.summaries import Entry
from lessonpress.render.course import routes
from lessonpress.render.course.graph_layout import Graph, Node, lay_out
from lessonpress.render.course.pagination import ListPage
from lessonpress.render.escaping import quoted
from lessonpress.render.templates import render

ROWS_PER_PART = 36
MIN_ROWS_PER_PART = 12
MAX_FROM_ELSEWHERE = 12
"""For one lesson. The text under the drawing lists every prerequisite."""
MAX_TOPICS_DRAWN = 30


class Part(NamedTuple):
    heading: str
    label: str
    graph: Graph
    dependencies: Sequence[tuple[Entry | Topic, Sequence[Entry | Topic]]]
    """Each lesson or topic that builds on others, with those others."""


class _PartBuilder:
    def __init__(self, course: Course) -> None:
        self.course = course
        self.nodes: list[Node] = []
        self._lessons: list[Entry] = []
        self._rows: dict[str, int] = {}
        self._dependencies: list[tuple[Entry, list[Entry]]] = []

    def is_full_before(self, entry: Entry) -> bool:
        """A part ends with a topic where it can."""
        topic, rows = self.course.topic_of[entry.path], len(self.nodes)
        if entry is topic.lessons[0] and rows >= MIN_ROWS_PER_PART:
            return rows + len(topic.lessons) > ROWS_PER_PART
        return rows >= ROWS_PER_PART

    def add(self, entry: Entry) -> None:
        course, nodes = self.course, self.nodes
        topic = course.topic_of[entry.path]
        if len(course.topics) > 1 and (entry is topic.lessons[0] or not nodes):
            nodes.append(Node("heading", topic.title, quoted(topic.page)))
        needed = course.find_all(entry.prerequisites)
        for other in [e for e in needed if e.path not in self._rows][:MAX_FROM_ELSEWHERE]:
            self._rows[other.path] = len(nodes)
            nodes.append(Node("elsewhere", other.title, routes.place_on_map(course, other)))
        after = [self._rows[other.path] for other in needed if other.path in self._rows]
        self._rows[entry.path] = len(nodes)
        nodes.append(Node("here", entry.title, quoted(entry.page), after, routes.map_anchor(entry)))
        self._lessons.append(entry)
        if needed:
            self._dependencies.append((entry, needed))

    def finish(self) -> Part:
        first, last = (self.course.position[self._lessons[i].path] + 1 for i in (0, -1))
        if last > first:
            heading = message("map.lessons", first=first, last=last)
            label = message("map.lessons_label", first=first, last=last)
        else:
            heading = message("map.lesson", number=first)
            label = message("map.lesson_label", number=first)
        is_whole = len(self._lessons) == len(self.course.lessons)
        return Part("" if is_whole else heading, label, lay_out(self.nodes), self._dependencies)


def _lesson_parts(course: Course, lessons: Sequence[Entry]) -> Iterator[Part]:
    builder = _PartBuilder(course)
    for entry in lessons:
        if builder.is_full_before(entry):
            yield builder.finish()
            builder = _PartBuilder(course)
        builder.add(entry)
    yield builder.finish()


def _topic_part(course: Course) -> Part:
    """Each topic, after the earlier topics that its lessons build on."""
    rows = {topic.page: row for row, topic in enumerate(course.topics)}
    nodes, dependencies = [], []
    for row, topic in enumerate(course.topics):
        needed = course.find_all(name for entry in topic.lessons for name in entry.prerequisites)
        after = sorted({rows[course.topic_of[e.path].page] for e in needed} & set(range(row)))
        nodes.append(
            Node("here", topic.title, routes.place_on_map(course, topic.lessons[0]), after)
        )
        if after:
            dependencies.append((topic, [course.topics[index] for index in after]))
    return Part(message("map.topics"), message("map.topics_label"), lay_out(nodes), dependencies)


def map_html(course: Course, list_page: ListPage[Entry]) -> str:
    parts = list(_lesson_parts(course, list_page.items))
    has_hollow = any(row.node.kind == "elsewhere" for part in parts for row in part.graph.rows)
    shows_topics = list_page.number == 1 and len(parts) > 1
    if shows_topics and len(course.topics) <= MAX_TOPICS_DRAWN:
        topics = _topic_part(course)
        parts = [topics, *parts] if topics.dependencies else parts
    return render("map.page", addresses.to_root(list_page.page), parts, has_hollow)
