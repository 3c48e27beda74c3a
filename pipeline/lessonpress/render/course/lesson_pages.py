"""A lesson's whole page: its own HTML, what the course adds to it, and the theme's frame."""

from msgspec import Struct

from lessonpress.model import addresses
from lessonpress.model.course import Course
from lessonpress.model.summaries import Entry, Summary
from lessonpress.render.course import routes
from lessonpress.render.course.head_tags import lesson_head
from lessonpress.render.course.navigation import Navigation
from lessonpress.render.frames import FrameSource, PageInfo
from lessonpress.render.lesson.rendered import RenderedLesson
from lessonpress.render.templates import render

MAX_FOLLOWERS = 6


class Neighbours(Struct):
    """The other lessons that a lesson's page links to."""

    successors: list[str]
    """The names of those that supersede it, which need not be in this course."""
    published_successors: list[Entry]
    prerequisites: list[Entry]
    related: list[Entry]
    followers: list[Entry]
    previous: Entry | None
    next: Entry | None


class LessonPages:
    def __init__(self, course: Course, frames: FrameSource) -> None:
        self.course, self.frames = course, frames
        self._navigation = Navigation(course)
        self._followers: dict[str, list[Entry]] = {}
        self._successors: dict[str, list[str]] = {}
        for entry in course.lessons:
            for other in course.find_all(entry.prerequisites):
                self._followers.setdefault(other.path, []).append(entry)
            # A foreign record cannot be edited to name the lesson that replaces it.
            for other in course.find_all(entry.supersedes):
                self._successors.setdefault(other.path, []).append(entry.id)

    def html(self, summary: Summary, rendered: RenderedLesson) -> str:
        """May use all of this lesson's summary, but only the `Entry` of any other."""
        entry, settings = summary.entry, self.course.settings
        info = PageInfo(
            "lesson",
            entry.page,
            entry.title,
            entry.description or settings.site_description,
            entry.canonical_url,
            rendered.toc,
            entry.docs_path,
            {"id": entry.id, "topic": entry.topic, "version": summary.version},
        )
        frame, root = self.frames.frame(info), addresses.to_root(entry.page)
        near = self._neighbours(entry)
        on_map = near.prerequisites and routes.place_on_map(self.course, entry)
        head = lesson_head(settings, summary, near.prerequisites, near.previous, near.next)
        content = render("course.lesson_content", root, rendered, near, on_map)
        return frame.html(info, head, content, self._navigation.of_lesson(entry, frame))

    def _neighbours(self, entry: Entry) -> Neighbours:
        course, position = self.course, self.course.position[entry.path]
        successors = [*entry.superseded_by, *self._successors.get(entry.path, ())]
        followers = self._followers.get(entry.path, [])[:MAX_FOLLOWERS]
        return Neighbours(
            successors=successors,
            published_successors=course.find_all(successors),
            prerequisites=course.find_all(entry.prerequisites),
            related=[other for other in course.find_all(entry.related) if other not in followers],
            followers=followers,
            previous=course.lessons[position - 1] if position else None,
            next=course.lessons[position + 1] if position + 1 < len(course.lessons) else None,
        )
