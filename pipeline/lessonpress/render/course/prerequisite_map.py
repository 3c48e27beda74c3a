"""The map of prerequisites. A long course is drawn in parts that each fit a screen or so."""

from collections.abc import Iterator, Sequence
from urllib.parse import quote

from lessonpress.model import addresses
from lessonpress.model.course import Course
from lessonpress.model.summaries import Entry
from lessonpress.render.course import routes
from lessonpress.render.course.graph_drawing import Stop, draw
from lessonpress.render.course.markup import Leaf, link, links

ROWS_PER_PART = 36
MIN_ROWS_PER_PART = 12
MAX_FROM_ELSEWHERE = 12
"""For one lesson. The text under the drawing lists every prerequisite."""
MAX_TOPICS_DRAWN = 30
KEY = "Read downward: a line runs from a lesson to each one that builds on it."
HOLLOW_KEY = " A hollow stop is a prerequisite whose own place is elsewhere on the map."


class _Part:
    def __init__(self, course: Course, root: str) -> None:
        self.course, self.root = course, root
        self.stops: list[Stop] = []
        self.lessons: list[Entry] = []
        self._rows: dict[str, int] = {}
        self._in_words: list[str] = []

    def is_full_before(self, entry: Entry) -> bool:
        """A part ends with a topic where it can."""
        topic, rows = self.course.topic_of[entry.path], len(self.stops)
        if entry is topic.lessons[0] and rows >= MIN_ROWS_PER_PART:
            return rows + len(topic.lessons) > ROWS_PER_PART
        return rows >= ROWS_PER_PART

    def add(self, entry: Entry) -> None:
        course, root = self.course, self.root
        topic = course.topic_of[entry.path]
        if len(course.topics) > 1 and (entry is topic.lessons[0] or not self.stops):
            self.stops.append(Stop("heading", topic.title, root + quote(topic.page)))
        needed = course.find_all(entry.prerequisites)
        for other in [e for e in needed if e.path not in self._rows][:MAX_FROM_ELSEWHERE]:
            self._rows[other.path] = len(self.stops)
            url = root + routes.place_on_map(course, other)
            self.stops.append(Stop("elsewhere", other.title, url))
        after = [self._rows[other.path] for other in needed if other.path in self._rows]
        self._rows[entry.path] = len(self.stops)
        url = root + quote(entry.page)
        self.stops.append(Stop("here", entry.title, url, after, routes.map_anchor(entry)))
        self.lessons.append(entry)
        if needed:
            name = link(root, entry.page, entry.title)
            self._in_words.append(f"<li>{name} builds on {links(root, needed)}.</li>")

    def html(self) -> str:
        first, last = (self.course.position[self.lessons[i].path] + 1 for i in (0, -1))
        name = f"Lessons {first:,} to {last:,}" if last > first else f"Lesson {first:,}"
        heading = f"<h2>{name}</h2>" * (len(self.lessons) < len(self.course.lessons))
        return (
            heading + draw(self.stops, f"{name} and their prerequisites") + _words(self._in_words)
        )


def _words(rows: list[str]) -> str:
    if not rows:
        return ""
    return (
        '<details class="lp-map-text"><summary>The same in words</summary>'
        f"<ul>{''.join(rows)}</ul></details>"
    )


def _parts(course: Course, root: str, lessons: Sequence[Entry]) -> Iterator[_Part]:
    part = _Part(course, root)
    for entry in lessons:
        if part.is_full_before(entry):
            yield part
            part = _Part(course, root)
        part.add(entry)
    yield part


def _topic_map(course: Course, root: str) -> str:
    """Each topic, after the earlier topics that its lessons build on."""
    rows = {topic.page: row for row, topic in enumerate(course.topics)}
    stops, in_words = [], []
    for row, topic in enumerate(course.topics):
        needed = course.find_all(name for entry in topic.lessons for name in entry.prerequisites)
        after = sorted({rows[course.topic_of[e.path].page] for e in needed} & set(range(row)))
        url = root + routes.place_on_map(course, topic.lessons[0])
        stops.append(Stop("here", topic.title, url, after))
        if after:
            earlier = links(root, (course.topics[index] for index in after))
            in_words.append(f"<li>{link(root, topic.page, topic.title)} builds on {earlier}.</li>")
    if not in_words:
        return ""
    return "<h2>Topics</h2>" + draw(stops, "Topics and those they build on") + _words(in_words)


def map_html(course: Course, leaf: Leaf[Entry]) -> str:
    root = addresses.to_root(leaf.page)
    drawn = list(_parts(course, root, leaf.items))
    has_hollow = any(stop.kind == "elsewhere" for part in drawn for stop in part.stops)
    parts = [part.html() for part in drawn]
    if leaf.number == 1 and len(parts) > 1 and len(course.topics) <= MAX_TOPICS_DRAWN:
        parts.insert(0, _topic_map(course, root))
    return f"<p>{KEY}{HOLLOW_KEY * has_hollow}</p>" + "".join(parts)
